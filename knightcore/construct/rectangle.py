"""A tour of a whole rectangle: a core block at the start, and wings grafted on its sides.

The board is seen upright, no wider than tall. Wings to the left and right make the core a
band across the board; wings above and below make the band the board. A wing is described
by two strides in cells: `out`, away from its host, and `across`, away from the port's corner.
"""

from functools import lru_cache
from itertools import count

import numpy as np

from knightcore.arrays import Cells
from knightcore.construct.blocks import core_block, guest_block
from knightcore.construct.runs import Port, Run, find_move, graft, shifted, write, writing
from knightcore.jobs.slices import Work
from knightcore.rules.board import Board
from knightcore.rules.theorems import why_no_tour

_WIDEST_BLOCK = 11


def build_tour(board: Board, start: int, seed: int) -> Work[Cells]:
    """From a start that the theorems allow. The tour is closed wherever a closed one exists."""
    height, width, down, right = board.rows, board.cols, board.cols, 1
    row, col = divmod(start, board.cols)
    if width > height:
        height, width, down, right, row, col = width, height, right, down, col, row
    closed = why_no_tour(board, closed=True) is None
    top, rows = _core_span(height, row, width)
    left, cols = _core_span(width, col, rows) if width > 4 else (0, width)
    sides = ((left, -right, 0), (width - left - cols, right, (cols - 1) * right))
    ends = ((top, -down, 0), (height - top - rows, down, (rows - 1) * down))
    for attempt in count():
        core_row, core_col = _core(rows, cols, row - top, col - left, closed, seed, attempt)
        core = (core_row + top) * down + (core_col + left) * right
        ports = _ports(core, sides, top * down + left * right, rows, down, seed)
        if ports is None:
            continue
        band = write(graft(core, ports))
        ports = _ports(band, ends, top * down, width, right, seed)
        if ports is not None:
            return (yield from writing(graft(band, ports)))
    raise AssertionError("unreachable")


def _core_span(length: int, at: int, width: int) -> tuple[int, int]:
    """The first line and the size of a small core around `at`, leaving room for whole wings."""

    def is_wing(depth: int) -> bool:
        return depth % 4 == 0 if width <= 4 else depth == 0 or (depth >= 6 and depth % 2 == 0)

    margin = int(width == 4)  # there every corner of the core is a port, so none may be the start
    for size in range({3: 9, 4: 7}.get(width, 5), length):
        for first in range(min(at - margin, length - size), max(at + margin - size, -1), -1):
            if is_wing(first) and is_wing(length - first - size):
                return first, size
        for first, clear in (
            (0, at < size - margin),
            (length - size, at >= length - size + margin),
        ):
            if clear and is_wing(length - size):
                return first, size
    return 0, length


def _core(
    rows: int, cols: int, row: int, col: int, closed: bool, seed: int, attempt: int
) -> tuple[Cells, Cells]:
    """An end of the path can take away a port's move, so each attempt gives another path."""
    if not closed:
        return core_block(rows, cols, (row, col), False, seed + (attempt << 40))
    core_row, core_col = core_block(rows, cols, (0, 0), True, seed + (attempt // 2 << 40))
    at = int(((core_row == row) & (core_col == col)).argmax())
    direction = -1 if (attempt + seed) % 2 else 1
    order = (at + direction * np.arange(rows * cols, dtype=np.int32)) % (rows * cols)
    return core_row[order], core_col[order]


def _ports(
    host: Cells,
    wings: tuple[tuple[int, int, int], ...],
    origin: int,
    width: int,
    across: int,
    seed: int,
) -> list[Port] | None:
    """Ports for wings given as (depth, out, the host's edge). None if the host lacks a move."""
    ports = []
    needed = 2 if width == 4 else 1
    for depth, out, edge in wings:
        if not depth:
            continue
        first = origin + edge
        usable = [
            (corner, corner - out + 2 * inward, inward)
            for corner, inward in ((first, across), (first + (width - 1) * across, -across))
            if find_move(host, corner, corner - out + 2 * inward)
        ]
        if len(usable) < needed:
            return None
        for corner, inner, inward in usable[:needed]:
            wing = _wing(depth, width, out, inward, seed)
            ports.append(Port(corner, inner, shifted(wing, corner + out)))
    return ports


def _wing(depth: int, width: int, out: int, across: int, seed: int) -> list[Run]:
    """A guest of any depth: a stack of equal slabs, out through one part and back the other."""
    unit = 4 if width <= 4 else 6
    pairs, rest = divmod(depth - unit, 2 * unit)
    tip = Run(_slab(unit + rest, width, out, across, seed), pairs * 2 * unit * out)
    if not pairs:
        return [tip]
    # A graft may reverse its guest, but two in a row never do.
    pair = _slab(2 * unit, width, out, across, seed)
    corner, step = (2 * unit - 1) * out, 2 * unit * out
    found = find_move(pair, corner, corner - out + 2 * across)
    assert found and found[1]
    outward = Run(pair[: found[0]], 0, step, pairs)
    return [outward, tip, Run(pair[found[0] :], (pairs - 1) * step, -step, pairs)]


@lru_cache(maxsize=96)
def _slab(depth: int, width: int, out: int, across: int, seed: int) -> Cells:
    """A guest at most three blocks deep, with its first corner at cell 0."""
    unit = 4 if width <= 4 else 6
    if depth >= 2 * unit:
        corner = (unit - 1) * out
        guest = [Run(_slab(depth - unit, width, out, across, seed), unit * out)]
        port = Port(corner, corner - out + 2 * across, guest)
        return write(graft(_slab(unit, width, out, across, seed), [port]))
    first = width if width <= _WIDEST_BLOCK else 6 + width % 2
    row, col = guest_block(depth, first, seed)
    block: Cells = row * out + col * across
    if first == width:
        return block
    corner = (first - 1) * across
    guest = shifted(_wing(width - first, depth, across, out, seed), first * across)
    return write(graft(block, [Port(corner, corner - across + 2 * out, guest)]))
