"""Each move's number of ways to win, while that is cheap to find."""

from knightcore.dispatch.methods import counting
from knightcore.jobs.slices import Work
from knightcore.reasoning.insight import played
from knightcore.rules.errors import LimitError
from knightcore.rules.position import Position, cells_of, rules_of
from web.answers import Adviser
from web.protocol import Counted

_SECONDS = 2.0
_STATES = 600_000  # keeps a phone's memory, and each slice, small


def count_ways(adviser: Adviser, position: Position, cells: list[int]) -> Work[Counted]:
    ways: dict[int, str] = {}
    for cell in cells:
        twins = [ways[image] for image in _mirror_images(position, cell) if image in ways]
        work = counting(played(position, cell), _STATES)
        try:
            number = twins[0] if twins else (yield from adviser.within(_SECONDS, work))
        except LimitError:
            number = None
        if number is None:
            return {"ways": []}
        ways[cell] = str(number)
    return {"ways": list(ways.items())}


def _mirror_images(position: Position, cell: int) -> list[int]:
    """The starts that must have the same count, on an empty, whole board."""
    board = position.board
    if cells_of(position) or board.holes or rules_of(position).beyond(("closed",)):
        return []
    row, col = divmod(cell, board.cols)
    images = [(r, c) for r in (row, board.rows - 1 - row) for c in (col, board.cols - 1 - col)]
    if board.rows == board.cols:
        images += [(c, r) for r, c in images]
    return [r * board.cols + c for r, c in images]
