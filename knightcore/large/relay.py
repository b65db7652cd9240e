"""From one end of a long, narrow board to the other: a block at each end, and between them one
block again and again. Each block is covered whole before the knight goes on to the next."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from knightcore.arrays import Cells
from knightcore.construct.runs import Run, writing
from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.board import Board, hole_cells
from knightcore.rules.position import Position, cells_of, rules_of
from knightcore.rules.reasons import Reason

Square = tuple[int, int]  # across the board, and along it from the knight's end

_WIDEST, _BLOCK = 12, 12  # lines
_MOST_DISTURBED = 40  # lines at each end that may have moves or holes


def relay(position: Position, seed: int, progress: Progress) -> Work[Cells | None]:
    """A tour, or None if this method finds none. There may be one even so."""
    board, route, last = position.board, cells_of(position), rules_of(position).last
    width, length = sorted((board.rows, board.cols))
    # On a board 4 wide, every tour goes along it twice.
    if position.closed or last is None or not route or width in (1, 2, 4) or width > _WIDEST:
        return None
    if len(route) + len(board.holes) > width * _MOST_DISTURBED:
        return None
    is_upright = board.rows > board.cols
    across, along = (1, board.cols) if is_upright else (board.cols, 1)
    is_backwards = route[-1] // along % length > last // along % length

    def square(cell: int) -> Square:
        line = cell // along % length
        return cell // across % width, length - 1 - line if is_backwards else line

    moves, holes = list(map(square, route)), list(map(square, hole_cells(board)))
    lines = [line for _, line in [*moves, *holes, square(last)]]
    head = max(line for line in [0, *lines] if line < length // 2) + _BLOCK
    tail = length - min(line for line in [length, *lines] if line >= length // 2) + _BLOCK
    times, spare = divmod(length - head - tail, _BLOCK)
    begins = length - tail - spare
    if max(head, tail) > _MOST_DISTURBED + _BLOCK or times < 1:
        return None
    if square(last)[1] < begins or max(line for _, line in moves) >= head:
        return None

    def cover(span: range, given: Iterable[Square], end: Square) -> Work[Cells | None]:
        def within(squares: Iterable[Square]) -> list[Square]:
            return [(row, line - span.start) for row, line in squares if line in span]

        part = Board(width, len(span), within(holes))
        wanted = Position(part, within(given), end=within([end])[0])
        found = yield from solve_exactly(wanted, seed, progress)
        if isinstance(found, Reason):
            return None
        rows, lines = np.divmod(np.array(found, np.int32), np.int32(len(span)))
        lines = length - 1 - span.start - lines if is_backwards else span.start + lines
        cells: Cells = (rows * across + lines * along).astype(np.int32)
        return cells

    # A jump over a seam, from its last line or the one before, and so of either colour.
    for (row, onto), back in product(((0, 1), (1, 0), (2, 1), (1, 2)), (1, 2)):
        ahead = 2 - back
        first = yield from cover(range(head), moves, (row, head - back))
        if first is None:
            continue
        middle = yield from cover(
            range(head, head + _BLOCK), [(onto, head + ahead)], (row, head + _BLOCK - back)
        )
        final = yield from cover(range(begins, length), [(onto, begins + ahead)], square(last))
        if middle is not None and final is not None:
            step = _BLOCK * along * (-1 if is_backwards else 1)
            return (yield from writing([Run(first), Run(middle, 0, step, times), Run(final)]))
    return None
