"""Verdicts, blame and odds for the game in play. What a first hint can do without loads later."""

import numpy as np

from knightcore.arrays import Cells, free_mask, route_array, with_array
from knightcore.dispatch.strategy import auto
from knightcore.formats.links import link_code
from knightcore.jobs.slices import Progress, Work
from knightcore.rescuing import find_loss
from knightcore.results import Outcome, out_of_time, status_of
from knightcore.rules.board import neighbours
from knightcore.rules.errors import LimitError
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.reasons import Reason, reason_data
from web.solver.wire import Data, Operation, Shelf, Wire, within

_JUDGE_SECONDS = 15.0
_MOVE_SECONDS = 2.0
_COUNT_SECONDS = 2.0
_COUNT_STATES = 600_000  # keeps a phone's memory, and each slice, small


class Coach:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._last: tuple[Position, Cells] | None = None

    def _decide(self, position: Position, seconds: float) -> Work[Outcome]:
        """A player who follows the hints stays on one tour, and gets each of them at once."""
        rules, route = with_cells(position, ()), route_array(position)
        if (
            self._last
            and self._last[0] == rules
            and np.array_equal(self._last[1][: len(route)], route)
        ):
            return self._last[1]
        outcome = yield from within(seconds, auto(position, 0, Progress()))
        return out_of_time(position, seconds) if outcome is None else outcome

    def judge(self, wire: Wire, whole: bool = False) -> Operation:
        """The verdict, with a winning move; and with the whole tour, if that is asked for."""
        position = self._shelf.position(wire)
        outcome = yield from self._decide(position, _JUDGE_SECONDS)
        if isinstance(outcome, Reason):
            return {"status": status_of(outcome), "reason": reason_data(outcome)}
        self._last = (with_cells(position, ()), outcome)
        played = len(cells_of(position))
        data = {"status": "solved", "next": outcome[played : played + 1].tolist()}
        return data | self._shelf.track(with_array(position, outcome)) if whole else data

    def blame(self, wire: Wire) -> Operation:
        """How many squares of a lost game can be kept: None if undecided or beyond saving."""
        work = find_loss(self._shelf.position(wire), Progress())
        kept, outcome = (yield from within(_JUDGE_SECONDS, work)) or (None, None)
        return {"kept": None if isinstance(outcome, Reason) else kept}

    def moves(self, wire: Wire, count: bool = False) -> Operation:
        """Each legal move's verdict and then, while that is cheap, its number of ways to win."""
        position = self._shelf.position(wire)
        route, free = cells_of(position), free_mask(position)
        options = neighbours(position.board, route[-1]) if route else range(len(free))
        after = {
            cell: with_array(position, np.append(route_array(position), np.int32(cell)))
            for cell in options
            if free[cell]
        }
        found: dict[int, str] = {}
        for cell, child in after.items():
            found[cell] = status_of((yield from self._decide(child, _MOVE_SECONDS)))
        data: Data = {"moves": list(found.items())}
        if not count:
            return data
        yield data
        ways: dict[int, str] = {}
        for cell, child in after.items():
            if found[cell] != "impossible":
                twin = next((c for c in _mirror_images(position, cell) if c in ways), None)
                number = ways[twin] if twin is not None else (yield from _count(child))
                if number is None:
                    return data
                ways[cell] = number
        return data | {"ways": list(ways.items())}

    def puzzle(self, level: str, seed: int) -> Operation:
        from knightcore.puzzles.making import make_puzzle

        position, _ = yield from make_puzzle(level, seed)
        return {"code": link_code(position)}


def _count(position: Position) -> Work[str | None]:
    """As text, because JavaScript's numbers would round a large count."""
    from knightcore.counting.total import count_tours

    try:
        number = yield from within(_COUNT_SECONDS, count_tours(position, _COUNT_STATES))
    except LimitError:
        return None
    return None if number is None else str(number)


def _mirror_images(position: Position, cell: int) -> list[int]:
    """The starts that must have the same count, on an empty, whole board."""
    board = position.board
    if cells_of(position) or board.holes or position.end:
        return []
    row, col = divmod(cell, board.cols)
    images = [(r, c) for r in (row, board.rows - 1 - row) for c in (col, board.cols - 1 - col)]
    if board.rows == board.cols:
        images += [(c, r) for r, c in images]
    return [r * board.cols + c for r, c in images]
