"""Where a tour that has begun may end."""

from collections.abc import Iterable

from knightcore.rules.board import is_dark, is_move, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import Phrase, phrase


def _ends_on_dark(position: Position) -> bool:
    board = position.board
    return is_dark(board, cells_of(position)[0]) == (tour_length(board) % 2 == 1)


def possible_lasts(position: Position, free: Iterable[int]) -> list[int]:
    """The free cells that the rules and the colours allow to be last."""
    board, first, last = position.board, cells_of(position)[0], last_of(position)
    dark = _ends_on_dark(position)
    cells = free if last is None else [cell for cell in free if cell == last]
    if position.closed:
        cells = [cell for cell in cells if is_move(board, first, cell)]
    return [cell for cell in cells if is_dark(board, cell) == dark]


def why_not_last(position: Position, cell: int) -> Phrase | None:
    if possible_lasts(position, [cell]):
        return None
    board, last = position.board, last_of(position)
    if last is not None and last != cell:
        return phrase("why_other_last", last=cell_name(board, last))
    if position.closed and not is_move(board, cells_of(position)[0], cell):
        return phrase("why_far_from_home")
    return phrase("why_ends_dark" if _ends_on_dark(position) else "why_ends_light")


def shades(position: Position) -> tuple[Phrase, Phrase]:
    """The colours of the first square and of the last."""
    first, last = is_dark(position.board, cells_of(position)[0]), _ends_on_dark(position)
    return phrase("dark" if first else "light"), phrase("dark" if last else "light")
