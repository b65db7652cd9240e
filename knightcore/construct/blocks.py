"""Paths through small blocks, found by the exact solver and remembered."""

from functools import lru_cache

import numpy as np

from knightcore.arrays import Cells
from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress, finish
from knightcore.rules.board import Board
from knightcore.rules.position import Position
from knightcore.rules.reasons import Reason

Square = tuple[int, int]


def _solve(position: Position, seed: int) -> tuple[Cells, Cells]:
    cells = finish(solve_exactly(position, seed, Progress()))
    assert not isinstance(cells, Reason), f"the layout asked for a block with no tour: {position}"
    row, col = np.divmod(np.array(cells, np.int32), np.int32(position.board.cols))
    return row, col


@lru_cache(maxsize=1024)
def core_block(rows: int, cols: int, start: Square, closed: bool, seed: int) -> tuple[Cells, Cells]:
    """The rows and columns of a tour."""
    return _solve(Position(Board(rows, cols), [start], closed), seed)


@lru_cache(maxsize=256)
def guest_block(depth: int, width: int, seed: int) -> tuple[Cells, Cells]:
    """A path that can be grafted on the corner (-1, 0) and its inner cell (-2, 2).

    A tour of a board 4 wide covers two halves one after the other, so there a guest is one
    half: the outer squares of one colour and the inner squares of the other.
    """
    if width != 4:
        return _solve(Position(Board(depth, width), [(0, 2)], end=(0, 1)), seed)
    other_half = [
        (row, col) for row in range(depth) for col in range(4) if (row + col) % 2 == (col in (1, 2))
    ]
    return _solve(Position(Board(depth, 4, other_half), [(0, 2)], end=(0, 3)), seed)
