"""Where a tour's two ends may be."""

from collections.abc import Iterable

from knightcore.rules.board import is_dark, is_move, tour_length
from knightcore.rules.position import Position, cells_of, last_of


def possible_lasts(position: Position, free: Iterable[int]) -> list[int]:
    """The free cells that the rules and the colours allow to be last. Needs a route."""
    board, first, last = position.board, cells_of(position)[0], last_of(position)
    dark = is_dark(board, first) == (tour_length(board) % 2 == 1)
    cells = free if last is None else [cell for cell in free if cell == last]
    if position.closed:
        cells = [cell for cell in cells if is_move(board, first, cell)]
    return [cell for cell in cells if is_dark(board, cell) == dark]
