"""A long, whole tour as a bare grid, CSV, list of names or JSON, read in a few passes of numpy.

Anything else, and any fault, is left for `reading` to find and to name.
"""

import re

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import Cells, with_array
from knightcore.rules.board import Board
from knightcore.rules.limits import MAX_TEXT
from knightcore.rules.position import Position

_SHORTEST = 20_000  # characters
_CLEAN = b"0123456789abcdefghijklmnopqrstuvwxyz ,\t\r\n"
_Bytes = NDArray[np.uint8]


def clean_tour(source: str | bytes) -> Position | None:
    if not (_SHORTEST < len(source) <= MAX_TEXT and source.isascii()):
        return None
    data = source.encode() if isinstance(source, str) else source
    title = re.match(rb"(\d{1,8})x(\d{1,8})\r?\n", data)
    data = data[title.end() :] if title else data
    if data.translate(None, _CLEAN):
        return None
    text = np.frombuffer(b" " + data + b"\n", np.uint8)
    starts, numbers = _words(text, b"0", 10, 0)
    if len(numbers) < 2:
        return None
    found = (
        _of_names(text, starts, numbers)
        if text.max() >= ord("a")
        else _of_grid(text, starts, numbers)
    )
    if not found or (title and tuple(map(int, title.groups())) != found[:2]):
        return None
    return _tour(*found)


def grid_tour(grid: NDArray[np.integer]) -> Position | None:
    """The tour that an array of step numbers shows, from 0 or 1, if it is whole and sound."""
    if not 0 <= grid.min() <= 1 < grid.max() <= grid.size:
        return None
    cells = _in_order(grid.astype(np.int32).ravel())
    return None if cells is None else _tour(grid.shape[0], grid.shape[1], cells)


def without_route(text: str) -> tuple[str, Cells | None]:
    """A long JSON text with its one route emptied, and that route as an array of pairs.

    Python's JSON parser would make a list for each square, which takes ten times as long.
    """
    is_long = len(text) > _SHORTEST and text.count('"route"') == 1
    found = re.search(r'"route": ?\[(\[[][0-9, ]++)', text) if is_long else None
    end = found[1].find("]]") + 1 if found else 0
    if not (found and end):
        return text, None
    data = found[1][:end].encode().replace(b", ", b",")
    _, numbers = _words(np.frombuffer(data, np.uint8), b"0", 10, 0)
    is_pairs = data.translate(None, b"0123456789") + b"," == b"[,]," * (len(numbers) // 2)
    if not is_pairs or len(numbers) % 2 or b"[," in data or b",]" in data:
        return text, None
    return text[: found.start(1)] + text[found.start(1) + end :], numbers.reshape(-1, 2)


def _in_order(steps: Cells) -> Cells | None:
    """The cells in the order of their step numbers, if each number stands once."""
    steps = steps - min(1, steps.min())
    if not _is_once_each(steps):
        return None
    cells = np.empty(len(steps), np.int32)
    cells[steps] = np.arange(len(steps), dtype=np.int32)
    return cells


def _tour(rows: int, cols: int, cells: Cells) -> Position | None:
    row, col = np.divmod(cells, np.int32(cols))
    if not (abs(np.diff(row).astype(np.int64) * np.diff(col)) == 2).all():
        return None
    return with_array(Position(Board(rows, cols)), cells)


def _words(text: _Bytes, first: bytes, base: int, least: int) -> tuple[NDArray[np.intp], Cells]:
    """Where each run of these `base` characters begins, and its value. None, if one is too long."""
    digits = text - np.uint8(first[0])
    is_in = digits < base
    edges = np.flatnonzero(is_in[1:] != is_in[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    lengths, values = ends - starts, np.zeros(len(starts), np.int32)
    longest = int(lengths.max(initial=0))
    if base ** min(longest, 12) > 10**9:
        return starts[:0], values[:0]
    for place in range(longest):
        digit = (digits.take(ends - 1 - place, mode="clip") + np.uint8(least)) * (lengths > place)
        values += digit * np.int32(base**place)
    return starts, values


def _is_once_each(numbers: Cells) -> bool:
    return bool(
        0 <= numbers.min() and numbers.max() < len(numbers) and np.bincount(numbers).max() == 1
    )


def _of_grid(text: _Bytes, starts: NDArray[np.intp], steps: Cells) -> tuple[int, int, Cells] | None:
    widths = np.diff(np.searchsorted(starts, np.flatnonzero(text == ord("\n"))), prepend=0)
    widths = widths[widths > 0]
    commas = np.count_nonzero(text == ord(","))  # one more would be a blank cell
    if widths.min() != widths.max() or commas not in (0, len(steps) - len(widths)):
        return None
    cells = _in_order(steps)
    return None if cells is None else (len(widths), int(widths[0]), cells)


def _of_names(
    text: _Bytes, starts: NDArray[np.intp], ranks: Cells
) -> tuple[int, int, Cells] | None:
    _, files = _words(text, b"a", 26, 1)
    if len(files) != len(ranks) or (text[starts - 1] < ord("a")).any():
        return None
    rows, cols = int(ranks.max()), int(files.max())
    if rows * cols != len(ranks):
        return None
    cells = (rows - ranks) * np.int32(cols) + files - 1
    return (rows, cols, cells) if _is_once_each(cells) else None
