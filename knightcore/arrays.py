"""Routes as numpy arrays. Every dtype is stated, since numpy's default is 32 bits on Pyodide."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.rules.board import STEPS, Board, as_list, hole_cells, square_on, tour_length
from knightcore.rules.errors import excerpt
from knightcore.rules.limits import MAX_SQUARES
from knightcore.rules.position import Position, cells_of, off_board, step_fault, walk, with_cells

Cells = NDArray[np.int32]
Mask = NDArray[np.bool_]

_CHUNK = 1 << 16  # cells at a time, so that a long route needs no copies of its own size
_DOWN, _RIGHT = np.array(STEPS, np.int32).T
_DIGIT_OF = np.zeros(25, np.uint8)
_DIGIT_OF[[5 * down + right + 12 for down, right in STEPS]] = range(8)


def route_array(position: Position) -> Cells:
    return np.asarray(cells_of(position), np.int32)


def as_cells(cells: Cells) -> Sequence[int]:
    """A view whose items are Python's ints, for the code that does without numpy."""
    return np.ascontiguousarray(cells, np.int32).data


def with_array(rules: Position, cells: Cells) -> Position:
    """The position shares the array."""
    return with_cells(rules, as_cells(cells))


def move_digits(cells: Cells, cols: int) -> NDArray[np.uint8]:
    digits = np.empty(max(0, len(cells) - 1), np.uint8)
    for at in range(0, len(digits), _CHUNK):
        row, col = np.divmod(cells[at : at + _CHUNK + 1], np.int32(cols))
        place = row * 5 + col
        digits[at : at + _CHUNK] = _DIGIT_OF[place[1:] - place[:-1] + 12]
    return digits


def digit_text(cells: Cells, cols: int) -> str:
    digits = move_digits(cells, cols)
    digits += ord("0")
    return str(digits.data, "ascii")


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


def checked_position(rules: Position, route: Any) -> Position:
    """The route on that board. numpy checks a long one."""
    board = rules.board
    squares = route if isinstance(route, np.ndarray) and route.ndim else as_list("route", route)
    pairs = _whole_pairs(squares) if len(squares) > _CHUNK // 16 else None
    if pairs is None or pairs.min() < -MAX_SQUARES or pairs.max() > MAX_SQUARES:
        return walk(rules, (square_on(board, each) for each in squares))
    row, col = pairs.T.astype(np.int32)
    is_jump = abs(np.diff(row).astype(np.int64) * np.diff(col)) == 2
    return _walked(rules, row, col, 1 + _count_leading(is_jump))


def followed(rules: Position, start: tuple[int, int], digits: NDArray[np.uint8]) -> Position:
    """The route that move digits make. The first fault raises a RouteError."""
    row, col = np.empty((2, len(digits) + 1), np.int32)
    for line, first, steps in ((row, start[0], _DOWN), (col, start[1], _RIGHT)):
        line[0], line[1:] = first, steps.astype(np.int8)[digits]
        np.cumsum(line, dtype=np.int32, out=line)
    return _walked(rules, row, col, len(row))


def _count_leading(is_good: Mask) -> int:
    return len(is_good) if is_good.all() else int(is_good.argmin())


def _walked(rules: Position, row: Cells, col: Cells, good: int) -> Position:
    """Does what `walk` does, where the first `good` squares are known to be a jump apart."""
    board = rules.board
    is_on = (row >= 0) & (row < board.rows) & (col >= 0) & (col < board.cols)
    good = min(good, _count_leading(is_on))
    cells = row[:good] * np.int32(board.cols) + col[:good]
    free = free_mask(with_array(rules, cells))
    if np.count_nonzero(free) != tour_length(board) - good:
        # Written backwards, so that each cell keeps the first step that visits it.
        steps, first_visit = np.arange(good, dtype=np.int32), np.empty(len(free), np.int32)
        first_visit[cells[::-1]] = steps[::-1]
        first_visit[list(hole_cells(board))] = -1
        good = _count_leading(first_visit[cells] == steps)
    position = with_array(rules, cells[:good])
    if good == len(row):
        return position
    square = (int(row[good]), int(col[good]))
    if not is_on[good]:
        raise off_board(position, excerpt(square))
    cell = square[0] * board.cols + square[1]
    raise step_fault(position, cell, not free_mask(position)[cell])


def _whole_pairs(squares: Any) -> NDArray[np.int64] | None:
    if isinstance(squares, np.ndarray):
        is_good = squares.dtype.kind in "iu" and squares.shape[1:] == (2,)
        return squares if is_good else None
    try:
        flat = list(chain.from_iterable(squares))
        if set(map(len, squares)) == {2} and set(map(type, flat)) == {int}:
            return np.array(flat, np.int64).reshape(-1, 2)
    except (TypeError, OverflowError):
        pass
    return None
