"""Which whole rectangles have a tour, and from where.

Closed tours follow Schwenk (1991). The tests hold the rest against the exact solver.
"""

from __future__ import annotations

from knightcore.rules.board import Board, size_name
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import Reason

_NO_OPEN_TOUR = ((3, 3), (3, 5), (3, 6), (4, 4))

# Squares of the right colour that start no tour, as (across, along) the longer side.
_DEAD_STARTS = {(3, 7): ((1, 3),), (3, 8): ((1, 2), (1, 5))}


def _sides(board: Board) -> tuple[int, int]:
    return min(board.rows, board.cols), max(board.rows, board.cols)


def why_no_tour(board: Board, closed: bool) -> Reason | None:
    """For a board without holes."""
    short, long = _sides(board)
    if (short <= 2 and long > 1) or (short, long) in _NO_OPEN_TOUR:
        return Reason("theorem_open", board, size=size_name(board))
    if closed and short * long % 2 and long > 1:
        half = short * long // 2
        return Reason("colour_closed", board, light=half, dark=half + 1)
    if closed and (short in (1, 4) or (short == 3 and long < 10)):
        return Reason("theorem_closed", board, size=size_name(board))
    return None


def why_not_from(board: Board, cell: int) -> Reason | None:
    """Why no tour starts (or ends) on a cell, for a board without holes that has tours."""
    row, col = divmod(cell, board.cols)
    if board.rows * board.cols % 2 and (row + col) % 2:
        return Reason("colour_start", board, [cell])
    if (board.rows == 4 and row in (1, 2)) or (board.cols == 4 and col in (1, 2)):
        return Reason("theorem_inner", board, [cell])
    upright = (row, col) if board.rows <= board.cols else (col, row)
    if upright in _DEAD_STARTS.get(_sides(board), ()):
        return Reason("theorem_start", board, [cell], size=size_name(board))
    return None


def refute(position: Position) -> Reason | None:
    """A theorem that rules the position out, if one does."""
    board = position.board
    if board.holes:
        return None
    reason = why_no_tour(board, position.closed)
    cells = cells_of(position)
    for cell in (cells[0] if cells else None, last_of(position)):
        if reason is None and cell is not None:
            reason = why_not_from(board, cell)
    return reason
