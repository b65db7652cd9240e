"""What is special about a tour."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

import numpy as np

from knightcore.arrays import Cells, move_digits, route_array
from knightcore.rules.board import STEPS, Board, is_move
from knightcore.rules.messages import ENGLISH
from knightcore.rules.position import Position
from knightcore.rules.reasons import Phrase, phrase, sentence

Likeness = Literal["mirror", "half", "quarter"] | None
_Step = tuple[int, int]
_MARGIN = 2


@dataclass(frozen=True)
class Description:
    """A tour that could close is taken as `closed`, with its closing move."""

    closed: bool
    magic: bool
    symmetry: Likeness
    turns: int
    crossings: int

    def __str__(self) -> str:
        return " ".join(
            sentence(s["key"], s["values"], ENGLISH) for s in [*marvels(self), figures(self)]
        )


def marvels(facts: Description) -> list[Phrase]:
    keys = ["closed"] * facts.closed + [facts.symmetry or ""] + ["magic"] * facts.magic
    return [phrase("is_" + key) for key in keys if key]


def figures(facts: Description) -> Phrase:
    return phrase("turns_and_crossings", turns=f"{facts.turns:,}", crossings=f"{facts.crossings:,}")


def description(tour: Position) -> Description:
    board, cells = tour.board, route_array(tour)
    closed = len(cells) > 2 and is_move(board, int(cells[0]), int(cells[-1]))
    line = np.append(cells, cells[:1]) if closed else cells
    digits = move_digits(line, board.cols)
    turns = np.count_nonzero(digits != np.roll(digits, 1) if closed else digits[1:] != digits[:-1])
    steps = np.arange(1, len(cells) + 1, dtype=np.float64)
    sums = [
        np.bincount(lines, steps, count)
        for lines, count in zip(np.divmod(cells, np.int32(board.cols)), (board.rows, board.cols))
    ]
    magic = all(each.min() == each.max() for each in sums)
    return Description(closed, magic, _likeness(board, line), int(turns), _crossings(board, line))


def _likeness(board: Board, line: Cells) -> Likeness:
    grid = np.arange(board.rows * board.cols, dtype=np.int32).reshape(board.rows, board.cols)
    after = np.full(grid.size, -1, np.int32)
    after[line[:-1]] = line[1:]
    images: list[tuple[Likeness, Cells]] = [
        ("quarter", grid.T[::-1]),
        ("half", grid[::-1, ::-1]),
        *(("mirror", each) for each in (grid[::-1], grid[:, ::-1], grid.T, grid.T[::-1, ::-1])),
    ]
    for name, image in images:
        if image.shape == grid.shape:
            moved = image.ravel()[line]
            if ((after[moved[:-1]] == moved[1:]) | (after[moved[1:]] == moved[:-1])).all():
                return name
    return None


def _cross(a: _Step, offset: _Step, b: _Step) -> bool:
    """Whether move `a` from the origin and move `b` from `offset` meet between their ends."""

    def side(step: _Step, row: int, col: int) -> int:
        return step[0] * col - step[1] * row

    row, col = offset
    splits_b = side(a, row, col) * side(a, row + b[0], col + b[1]) < 0
    return splits_b and side(b, -row, -col) * side(b, a[0] - row, a[1] - col) < 0


@cache
def _crossing_pairs() -> list[tuple[int, int, _Step]]:
    """Of the four downward moves. Two moves of one direction never cross."""
    offsets = list(product(range(-_MARGIN, _MARGIN + 1), range(-2 * _MARGIN, 2 * _MARGIN + 1)))
    return [
        (a, b, offset)
        for a in range(4)
        for b in range(a)
        for offset in offsets
        if _cross(STEPS[a], offset, STEPS[b])
    ]


def _crossings(board: Board, line: Cells) -> int:
    rows, cols, edge = board.rows, board.cols, 2 * _MARGIN
    row, col = np.divmod(np.minimum(line[:-1], line[1:]), np.int32(cols))
    drawn = np.zeros((4, rows + 2 * edge, cols + 2 * edge), np.bool_)
    drawn[move_digits(line, cols) % 4, row + edge, col + edge] = True

    def moves(digit: int, down: int = 0, right: int = 0) -> np.ndarray:
        return drawn[digit, edge + down : edge + down + rows, edge + right : edge + right + cols]

    return sum(int(np.count_nonzero(moves(a) & moves(b, *by))) for a, b, by in _crossing_pairs())
