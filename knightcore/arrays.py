"""Routes as numpy arrays. Every dtype is stated, since numpy's default is 32 bits on Pyodide."""

from array import array
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from knightcore.rules.board import STEPS, Board, hole_cells, neighbours
from knightcore.rules.position import Position, cells_of, with_cells

Cells = NDArray[np.int32]
Mask = NDArray[np.bool_]

_DOWN, _RIGHT = np.array(STEPS, np.int32).T
_DIGIT_OF = np.zeros(25, np.uint8)
_DIGIT_OF[[5 * down + right + 12 for down, right in STEPS]] = range(8)


def route_array(position: Position) -> Cells:
    return np.asarray(cells_of(position), np.int32)


def with_array(rules: Position, cells: Cells) -> Position:
    return with_cells(rules, array("i", cells.astype(np.int32, copy=False).tobytes()))


def move_digits(cells: Cells, cols: int) -> NDArray[np.uint8]:
    row, col = np.divmod(cells, np.int32(cols))
    place = row * 5 + col
    digits: NDArray[np.uint8] = _DIGIT_OF[place[1:] - place[:-1] + 12]
    return digits


def digit_text(cells: Cells, cols: int) -> str:
    return (move_digits(cells, cols) + ord("0")).tobytes().decode()


def taken_cells(position: Position) -> Cells:
    """The holes, then the route."""
    holes = np.array(sorted(hole_cells(position.board)), np.int32)
    return np.concatenate([holes, route_array(position)])


def free_mask(position: Position) -> Mask:
    free = np.ones(position.board.rows * position.board.cols, np.bool_)
    free[taken_cells(position)] = False
    return free


def step_numbers(position: Position) -> Cells:
    """For each cell its number in the route, from 1; 0 where free, and -1 for a hole."""
    steps = np.zeros(position.board.rows * position.board.cols, np.int32)
    steps[list(hole_cells(position.board))] = -1
    steps[route_array(position)] = np.arange(1, len(cells_of(position)) + 1, dtype=np.int32)
    return steps


def move_table(board: Board, cells: Cells) -> Cells:
    """For each cell and digit, the cell that the move lands on, or -1 off the board."""
    row, col = np.divmod(cells, np.int32(board.cols))
    row, col = row[:, None] + _DOWN, col[:, None] + _RIGHT
    table: Cells = row * np.int32(board.cols) + col
    table[(row < 0) | (row >= board.rows) | (col < 0) | (col >= board.cols)] = -1
    return table


@lru_cache(maxsize=16)
def jumps(rows: int, cols: int) -> Callable[[int], list[int]]:
    """`neighbours` on a board without holes; from a table, where the board is small."""
    find = partial(neighbours, Board(rows, cols))
    return list(map(find, range(rows * cols))).__getitem__ if rows * cols <= 400 else find
