"""Numbered puzzles: take numbers off a tour for as long as a player's reasoning puts them back.

So a puzzle has one solution, and needs no guess. No numpy and no clock is involved, so a grade
and a seed give the same puzzle everywhere.
"""

from collections.abc import Callable
from typing import NamedTuple

from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Work
from knightcore.puzzles.shapes import pick
from knightcore.reasoning.numbers import NumberLogic
from knightcore.rules.board import Board, neighbours
from knightcore.rules.position import Position, with_rules


class Grade(NamedTuple):
    """The puzzle needs reasoning of this tier, and none higher."""

    tier: int
    rows: int
    cols: int


GRADES = {
    "easy": (Grade(1, 5, 5),),
    "medium": (Grade(2, 6, 6),),
    "hard": (Grade(3, 7, 7), Grade(3, 8, 8)),
}
_TURNS_PER_SQUARE = 12
_LONGEST_GAP = {1: 4, 2: 6, 3: 9}  # jumps between two given numbers, for each tier


def random_tour(board: Board, draw: Callable[[], float]) -> list[int]:
    """A random tour. Warnsdorff's rule hugs the edge, so the tour's tail is reversed many times."""
    area = board.rows * board.cols
    around = [neighbours(board, cell) for cell in range(area)]
    tour: list[int] = []
    while len(tour) < area:
        tour, free = [], set(range(area))
        moves = sorted(free)
        while moves:
            ways = [sum(other in free for other in around[cell]) * bool(tour) for cell in moves]
            tour.append(pick([cell for cell, n in zip(moves, ways) if n == min(ways)], draw))
            free.remove(tour[-1])
            moves = [cell for cell in around[tour[-1]] if cell in free]
    for _ in range(_TURNS_PER_SQUARE * area):
        at = tour.index(pick(around[tour[-1]], draw)) + 1
        tour[at:] = reversed(tour[at:])
        if draw() < 0.3:
            tour.reverse()
    return tour


def is_finished_by(logic: NumberLogic, clues: dict[int, int], total: int, tier: int) -> Work[bool]:
    known = dict(clues)
    for step in range(1, total + 1):
        facts = yield from logic.chain(known, step, tier)
        if facts is None:
            return False
        known.update(number for fact in facts for number in fact["numbers"])
    return True


def graded_puzzle(grade: Grade, draw: Callable[[], float]) -> Work[Position]:
    """The first and the last number are always given."""
    board = Board(grade.rows, grade.cols)
    logic, total = NumberLogic(board), grade.rows * grade.cols
    while True:
        clues = dict(enumerate(random_tour(board, draw), 1))
        for step in sorted(range(2, total), key=lambda _: draw()):
            cell = clues.pop(step)
            gap = min(n for n in clues if n > step) - max(n for n in clues if n < step)
            is_wide = gap > _LONGEST_GAP[grade.tier]
            if is_wide or (yield from logic.chain(clues, step, grade.tier)) is None:
                clues[step] = cell
            yield
        is_sound = yield from is_finished_by(logic, clues, total, grade.tier)
        if is_sound and not (yield from is_finished_by(logic, clues, total, grade.tier - 1)):
            return with_rules(Position(board), clues=list(clues.items()))


def numbered_puzzle(level: str, seed: int) -> Work[Position]:
    draw = chance(seed * len(GRADES) + list(GRADES).index(level))
    return graded_puzzle(pick(GRADES[level], draw), draw)
