"""What rules a tour out before any search: the board's size, the start, a symmetry or magic.

Closed tours follow Schwenk (1991). The tests hold the rest against the exact solver.
"""

from __future__ import annotations

from knightcore.rules.board import Board, hole_cells, is_dark, size_name, tour_length
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import Reason
from knightcore.rules.ruleset import Symmetry, images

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


def can_slide(board: Board, symmetry: Symmetry) -> bool:
    """Whether the colours let the turn move every step the same way along the tour."""
    swaps = is_dark(board, 0) != is_dark(board, images(board, symmetry, 0)[0])
    return swaps == bool(slide_of(board, symmetry) % 2)


def slide_of(board: Board, symmetry: Symmetry) -> int:
    """How many places such a turn moves each step: 9 for a quarter turn of the 6x6."""
    return tour_length(board) // (2 if symmetry == "half" else 4)


def _why_not_symmetric(board: Board, symmetry: Symmetry) -> Reason | None:
    if symmetry == "quarter" and board.rows != board.cols:
        return Reason("symmetry_board", board)
    holes = hole_cells(board)
    lonely = [hole for hole in holes if not holes.issuperset(images(board, symmetry, hole))]
    if lonely:
        return Reason("symmetry_board", board, sorted(lonely))
    if not holes and board.rows * board.cols % 2:
        return Reason("colour_turn", board)
    # With one odd side and one even, a half turn may reverse the tour instead.
    if board.rows % 2 == board.cols % 2 and not can_slide(board, symmetry):
        return Reason("symmetry_colour", board, n=slide_of(board, symmetry))
    return None


def _why_not_magic(board: Board) -> Reason | None:
    total = tour_length(board)
    if not board.holes and total > 1 and (board.rows % 2 or board.cols % 2):
        return Reason("magic_odd", board)
    if not board.holes and board.rows % 4 == board.cols % 4 == 2:
        return Reason("magic_even", board)
    whole = total * (total + 1) // 2
    if whole % board.rows or whole % board.cols:
        return Reason("magic_share", board, total=total)
    return None


def _why_no_pattern(position: Position) -> Reason | None:
    board, symmetry = position.board, position.symmetry
    if position.magic and symmetry == "quarter" and not board.holes:
        return Reason("magic_quarter", board)
    reason = _why_not_magic(board) if position.magic else None
    return reason or (_why_not_symmetric(board, symmetry) if symmetry else None)


def refute(position: Position) -> Reason | None:
    """A theorem that rules the position out, if one does. Every solver asks this first."""
    board, reason = position.board, _why_no_pattern(position)
    if reason or board.holes:
        return reason
    reason = why_no_tour(board, position.closed)
    cells = cells_of(position)
    for cell in (cells[0] if cells else None, last_of(position)):
        if reason is None and cell is not None:
            reason = why_not_from(board, cell)
    return reason
