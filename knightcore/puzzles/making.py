"""Puzzles: a shape in one piece, with a fixed start and exactly one solution.

The last square of a unique solution can have only one neighbour: any other would let the
route's tail be turned round. A symmetric shape has such squares only in pairs, so a puzzle is a
symmetric shape with one square added or taken away. One search backwards from the last square
then counts the solutions from every start.

No numpy and no clock is involved, so a level and a seed give the same puzzle everywhere. That is
a promise: the daily puzzles before 2027 are made this way.
"""

from collections.abc import Container
from itertools import count, pairwise
from typing import NamedTuple

from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Work
from knightcore.puzzles.catalogue import Kind, fingerprint
from knightcore.puzzles.numbered import numbered_puzzle
from knightcore.puzzles.shapes import Frame, carve, frame_of, members, pick, with_one_dead_end
from knightcore.rules.board import Board
from knightcore.rules.position import Position


class Level(NamedTuple):
    frames: tuple[tuple[int, int], ...]
    squares: range
    decisions: range
    traps: range


class Difficulty(NamedTuple):
    decisions: int  # steps with more than one move that does not strand a square at once
    traps: int  # steps where Warnsdorff's rule can choose a wrong move


LEVELS = {
    "easy": Level(((4, 5), (5, 5), (5, 6), (6, 6)), range(13, 20), range(2, 4), range(3)),
    "medium": Level(((5, 6), (6, 6), (6, 7), (7, 7)), range(19, 26), range(4, 7), range(2, 99)),
    "hard": Level(((6, 7), (6, 8), (6, 8), (7, 8)), range(25, 35), range(7, 99), range(3, 99)),
}
_TRIES_PER_LEVEL = 300
_MOST_NODES = 1500  # a shape that takes longer to count has too many solutions

# A route's head, the squares still free, those with one free neighbour, and the trail before it.
_Trail = tuple[int, int, int, "_Trail | None"]


def unique_solutions(frame: Frame, shape: int, last: int) -> list[list[int]]:
    """The solution of each start that has exactly one; none if there are too many to count."""
    reach, menus = frame.reach, frame.menus
    by_start: dict[int, list[_Trail]] = {}
    stack: list[_Trail] = [(last, shape ^ 1 << last, 0, None)]
    for _ in range(_MOST_NODES):
        if not stack:
            return [_route(trails[0]) for trails in by_start.values() if len(trails) == 1]
        head, free, tight, _before = trail = stack.pop()
        if not free:
            by_start.setdefault(head, []).append(trail)
        options = menus[head][reach[head] & free]
        for _cell, bit, onward in options:
            if (onward & free).bit_count() <= 1:
                tight |= bit
        # A square with one free neighbour is next or is the route's other end.
        spare = 2 - tight.bit_count()
        for cell, bit, _onward in options:
            if tight & bit:
                if spare >= 0:
                    stack.append((cell, free ^ bit, tight ^ bit, trail))
            elif spare > 0:
                stack.append((cell, free ^ bit, tight, trail))
    return []


def _route(trail: _Trail | None) -> list[int]:
    cells = []
    while trail:
        cells.append(trail[0])
        trail = trail[3]
    return cells


def _measure(frame: Frame, solution: list[int]) -> Difficulty:
    free, last = sum(1 << cell for cell in solution), solution[-1]
    decisions = traps = 0
    for head, right in pairwise(solution[:-1]):
        free ^= 1 << head
        onward = {
            cell: (frame.reach[cell] & free).bit_count()
            for cell in frame.jumps[head]
            if free >> cell & 1 and cell != last
        }
        # A square with one onward move is lost unless it is taken now, so that is no decision.
        decisions += len(onward) > 1 and min(onward.values()) > 1
        traps += any(count <= onward[right] for cell, count in onward.items() if cell != right)
    return Difficulty(decisions, traps)


def cropped(frame: Frame, shape: int, start: int) -> Position:
    squares = {divmod(cell, frame.cols) for cell in members(shape)}
    rows, cols = (range(min(line), max(line) + 1) for line in zip(*squares))
    holes = [(r - rows[0], c - cols[0]) for r in rows for c in cols if (r, c) not in squares]
    first = (start // frame.cols - rows[0], start % frame.cols - cols[0])
    return Position(Board(len(rows), len(cols), holes), [first])


def make_puzzle(name: str, seed: int) -> Work[tuple[Position, Difficulty]]:
    level = LEVELS[name]
    draw = chance(seed * len(LEVELS) + list(LEVELS).index(name))
    while True:
        rows, cols = pick(level.frames, draw)
        frame = frame_of(rows, cols) if draw() < 0.5 else frame_of(cols, rows)
        for body in carve(frame, level.squares[1:-1], draw):
            for shape, last in with_one_dead_end(frame, body):
                fitting = [
                    (solution[0], found)
                    for solution in unique_solutions(frame, shape, last)
                    if (found := _measure(frame, solution)).decisions in level.decisions
                    and found.traps in level.traps
                ]
                if fitting:
                    start, difficulty = pick(fitting, draw)
                    return cropped(frame, shape, start), difficulty
        yield


def any_puzzle(kind: Kind, name: str, seed: int) -> Work[Position]:
    if kind == "numbers":
        return (yield from numbered_puzzle(name, seed))
    return (yield from make_puzzle(name, seed))[0]


def unseen_puzzle(kind: Kind, name: str, seed: int, seen: Container[int]) -> Work[Position]:
    """One whose fingerprint is not in `seen`. Small shapes are few, so a level can run out; the
    next one up then stands in."""
    names = list(LEVELS)
    for tries in count():
        level = names[min(names.index(name) + tries // _TRIES_PER_LEVEL, len(names) - 1)]
        position = yield from any_puzzle(kind, level, seed + tries)
        if fingerprint(position) not in seen:
            break
        yield
    return position
