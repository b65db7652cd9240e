"""Puzzles: a shape in one piece, with a fixed start and exactly one solution.

The last square of a unique solution can have only one neighbour: any other would let the
route's tail be turned round. A symmetric shape has such squares only in pairs, so a puzzle is a
symmetric shape with one square added or taken away. One search backwards from the last square
then counts the solutions from every start.

A set of squares is an int, with one bit a cell. No numpy and no clock is involved, so a level
and a seed give the same puzzle everywhere. Changing what it finds changes everyone's daily puzzle.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from knightcore.jobs.chance import chance
from knightcore.jobs.slices import T, Work
from knightcore.rules.board import Board, is_dark, neighbours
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
_MOST_SPURS = 3  # squares that touch the shape on one side only; more look ragged
_CUTS = 400
_MOST_SPARE_MOVES = 20  # moves less squares; with more, a unique solution is very rare
_MOST_NODES = 1500  # a shape that takes longer to count has too many solutions

# A route's head, the squares still free, those with one free neighbour, and the trail before it.
_Trail = tuple[int, int, int, "_Trail | None"]


class _Frame:
    """The tables for one rectangle."""

    def __init__(self, rows: int, cols: int) -> None:
        board = Board(rows, cols)
        self.cols, self.cells = cols, range(rows * cols)
        self.jumps = [neighbours(board, cell) for cell in self.cells]
        self.reach = [sum(1 << other for other in jumps) for jumps in self.jumps]
        self.menus = [self._menus(jumps) for jumps in self.jumps]
        squares = [divmod(cell, cols) for cell in self.cells]
        self.whole = (1 << len(squares)) - 1
        first_col = sum(1 << row * cols for row in range(rows))
        self._not_first, self._not_last = self.whole ^ first_col, self.whole ^ first_col << cols - 1
        self.dark = sum(is_dark(board, cell) << cell for cell in self.cells)
        mirror = [row * cols + cols - 1 - col for row, col in squares]
        flip = [(rows - 1 - row) * cols + col for row, col in squares]
        turn = list(reversed(self.cells))
        groups = [[mirror], [flip], [turn], [mirror, flip, turn]]
        if rows == cols:
            groups.append([[col * cols + row for row, col in squares]])
        # For each symmetry, each cell together with its images.
        self.orbits = [
            [sum({1 << cell, *(1 << image[cell] for image in group)}) for cell in self.cells]
            for group in groups
        ]

    def _menus(self, jumps: list[int]) -> dict[int, tuple[tuple[int, int, int], ...]]:
        """For each set of these cells: its members in order, each with its bit and its reach."""
        menus: dict[int, tuple[tuple[int, int, int], ...]] = {0: ()}
        for cell in jumps:
            bit = 1 << cell
            entry = (cell, bit, self.reach[cell])
            menus |= {cells | bit: (*menu, entry) for cells, menu in menus.items()}
        return menus

    def beside(self, shape: int) -> tuple[int, int, int, int]:
        """The shape moved one square in each of the four directions."""
        left, right = shape >> 1 & self._not_last, shape << 1 & self._not_first
        return left, right, shape >> self.cols, shape << self.cols & self.whole

    def around(self, shape: int) -> int:
        left, right, up, down = self.beside(shape)
        return left | right | up | down


_frame = cache(_Frame)


def _members(shape: int) -> Iterator[int]:
    while shape:
        bit = shape & -shape
        yield bit.bit_length() - 1
        shape ^= bit


def _pick(options: Sequence[T], draw: Callable[[], float]) -> T:
    return options[int(draw() * len(options))]


def _carve(frame: _Frame, squares: range, draw: Callable[[], float]) -> Iterator[int]:
    """Symmetric shapes: cut the frame down to size, then go on cutting and putting back."""
    orbits = _pick(frame.orbits, draw)
    shape = frame.whole
    seen = set()
    for _ in range(_CUTS):
        other = shape ^ _pick(orbits, draw)
        size = other.bit_count()
        if size < squares[0] or (size > squares[-1] and other > shape):
            continue
        if _looks_made(frame, other):
            shape = other
            if size in squares and shape not in seen:
                seen.add(shape)
                yield shape


def _degrees(frame: _Frame, shape: int) -> dict[int, int]:
    return {cell: (frame.reach[cell] & shape).bit_count() for cell in _members(shape)}


def _with_one_dead_end(frame: _Frame, shape: int) -> Iterator[tuple[int, int]]:
    """The shapes within one square of this one that have a single dead end, and that end."""
    if abs(2 * (shape & frame.dark).bit_count() - shape.bit_count()) > 2:
        return
    degrees = _degrees(frame, shape)
    ends = [cell for cell, degree in degrees.items() if degree <= 1]
    if len(ends) > 2 or sum(degrees.values()) // 2 - len(degrees) > _MOST_SPARE_MOVES:
        return
    if not ends:
        border = _members(frame.around(shape) & ~shape)
        ends = [cell for cell in border if (frame.reach[cell] & shape).bit_count() == 1]
    for end in ends:
        other = shape ^ 1 << end
        if abs(2 * (other & frame.dark).bit_count() - other.bit_count()) <= 1:
            left = [cell for cell, degree in _degrees(frame, other).items() if degree <= 1]
            if len(left) == 1 and _looks_made(frame, other):
                yield other, left[0]


def _looks_made(frame: _Frame, shape: int) -> bool:
    """In one piece, with few spurs."""
    left, right, up, down = frame.beside(shape)
    held = left & right | up & down | (left | right) & (up | down)
    if (shape & ~held).bit_count() > _MOST_SPURS:
        return False
    reached, before = shape & -shape, 0
    while reached != before:
        reached, before = (reached | frame.around(reached)) & shape, reached
    return reached == shape


def _unique_solutions(frame: _Frame, shape: int, last: int) -> list[list[int]]:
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


def _measure(frame: _Frame, solution: list[int]) -> Difficulty:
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


def _cropped(frame: _Frame, shape: int, start: int) -> Position:
    squares = {divmod(cell, frame.cols) for cell in _members(shape)}
    rows, cols = (range(min(line), max(line) + 1) for line in zip(*squares))
    holes = [(r - rows[0], c - cols[0]) for r in rows for c in cols if (r, c) not in squares]
    first = (start // frame.cols - rows[0], start % frame.cols - cols[0])
    return Position(Board(len(rows), len(cols), holes), [first])


def make_puzzle(name: str, seed: int) -> Work[tuple[Position, Difficulty]]:
    level = LEVELS[name]
    draw = chance(seed * len(LEVELS) + list(LEVELS).index(name))
    while True:
        rows, cols = _pick(level.frames, draw)
        frame = _frame(rows, cols) if draw() < 0.5 else _frame(cols, rows)
        for body in _carve(frame, level.squares[1:-1], draw):
            for shape, last in _with_one_dead_end(frame, body):
                fitting = [
                    (solution[0], found)
                    for solution in _unique_solutions(frame, shape, last)
                    if (found := _measure(frame, solution)).decisions in level.decisions
                    and found.traps in level.traps
                ]
                if fitting:
                    start, difficulty = _pick(fitting, draw)
                    return _cropped(frame, shape, start), difficulty
        yield
