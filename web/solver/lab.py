"""The methods at work, for the view that shows how computers solve it."""

from collections.abc import Iterator

from knightcore.arrays import Cells, digit_text, with_array
from knightcore.dispatch.methods import METHODS, Search, tour_stream
from knightcore.jobs.slices import Progress
from knightcore.rules.position import Position, cells_of
from knightcore.rules.reasons import reason_data
from web.solver.wire import Data, Operation, Shelf, Wire

_WATCH_SECONDS = 60.0
_RACE_SECONDS = 3.0
_SLICE = 0.05
_DIGITS_SHOWN = 70


def _figures(search: Search) -> Data:
    result = search.result
    return {
        "status": result and result.status,
        "reason": result and result.reason and reason_data(result.reason),
        "attempts": f"{search.attempts:,}",
        "depth": search.best_depth,
        "seconds": search.elapsed,
    }


class Lab:
    """Keeps one search between requests, so that the page can set the pace."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._search: Search | None = None
        self._tours: Iterator[Cells | None] = iter(())
        self._tours_seen = 0

    def _snapshot(self, position: Position, cells: Cells) -> Data:
        tried = cells[max(len(cells_of(position)) - 1, len(cells) - _DIGITS_SHOWN - 1, 0) :]
        digits = digit_text(tried, position.board.cols)
        return {"digits": digits} | self._shelf.track(with_array(position, cells))

    def watch(self, wire: Wire, method: str, seed: int, steps: int, fresh: bool) -> Operation:
        """Take some single steps, or with 0 a slice at full speed, and show where that leads."""
        position = self._shelf.position(wire)
        if fresh or not self._search:
            self._search = Search(position, method, seed, _WATCH_SECONDS)
        for seconds in [0.0] * steps or [_SLICE]:
            self._search.advance(seconds)
            yield None
        return _figures(self._search) | self._snapshot(position, self._search.cells)

    def tour(self, wire: Wire, number: int) -> Operation:
        """The tour with this number, from 1, in digit order. Paging forward resumes the stream."""
        position = self._shelf.position(wire)
        if number <= 2 or number != self._tours_seen + 1:
            self._tours, self._tours_seen = tour_stream(position, Progress()), 0
        for cells in self._tours:
            self._tours_seen += cells is not None
            if cells is not None and self._tours_seen == number:
                return self._snapshot(position, cells)
            yield None
        return {}

    def race(self, wire: Wire, seed: int) -> Operation:
        """Every method in turn gets a slice, and each is timed on its own work alone."""
        position = self._shelf.position(wire)
        searches = {method: Search(position, method, seed, _RACE_SECONDS) for method in METHODS}

        def standings() -> Data:
            return {"lanes": [[name, _figures(search)] for name, search in searches.items()]}

        while running := [search for search in searches.values() if not search.result]:
            for search in running:
                search.advance(_SLICE)
                yield standings()
        return standings()
