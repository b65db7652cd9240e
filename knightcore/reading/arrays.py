"""Reads rows of step numbers that a program gives as a list or an array."""

from typing import Any

import numpy as np

from knightcore.formats.clean import grid_tour
from knightcore.reading.candidates import Reading
from knightcore.reading.cells import Row
from knightcore.reading.grid import is_scattered, numbered_cells, read_grid
from knightcore.reading.header import Header
from knightcore.reading.placing import place_pairs
from knightcore.rules.board import Board
from knightcore.rules.errors import bad_argument, bad_input, over_limit
from knightcore.rules.limits import MAX_CLUED

_MOST_CELLS = 4_000_000  # of a grid that is not a whole tour in an integer array


def array_reading(grid: Any, board: Board | None, clues: bool) -> Reading:
    """The array's shape is the board's, unless it is a list of (row, col) pairs."""
    is_array = isinstance(grid, np.ndarray) and grid.ndim == 2 and grid.size > 0
    is_nested = isinstance(grid, list | tuple) and len(grid) > 0
    if not (is_array or (is_nested and all(map(_is_row, grid)))):
        raise bad_argument("text", "str, bytes, or rows of step numbers", grid)
    if is_array and not clues and grid.dtype.kind in "iu":
        tour = grid_tour(grid)
        if tour and board in (None, tour.board):
            return Reading(tour)
    area = sum(map(len, grid))
    if area > _MOST_CELLS:
        raise over_limit("array_limit", limit=f"{_MOST_CELLS:,}")
    header = Header(board, numbers="clues" if clues else "")
    lists = grid.tolist() if is_array else grid
    rows = [Row(line, list(map(_cell, row))) for line, row in enumerate(lists, 1)]
    numbers, symbols = numbered_cells(rows)
    is_two_wide = len(rows) > 2 and all(len(row.cells) == 2 for row in rows)
    has_repeats = len({number for number, _ in numbers}) < len(numbers)
    if is_two_wide and has_repeats and not (symbols or clues or (board and board.cols == 2)):
        steps = {cell: number for number, cell in numbers}
        pairs = [(steps[at], steps[at + 1]) for at in range(0, len(numbers), 2)]
        return place_pairs(pairs, list(map(str, pairs)), header)
    if not clues and area <= MAX_CLUED and is_scattered(numbers, symbols, area):
        raise bad_input("text_is_puzzle")
    return read_grid(rows, numbers, symbols, header)


def _is_row(row: object) -> bool:
    if isinstance(row, np.ndarray):
        return row.ndim == 1 and len(row) > 0
    return isinstance(row, list | tuple) and len(row) > 0


def _cell(value: Any) -> str:
    """None and NaN are blank, and 7.0 is 7."""
    if isinstance(value, float | np.floating):
        value = None if np.isnan(value) else int(value) if value.is_integer() else value
    return "" if value is None else str(value).strip()
