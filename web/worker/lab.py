"""The methods at work, for the view that shows how computers solve it."""

import time
from collections.abc import Generator, Iterator, Sequence
from typing import get_args

import numpy as np

from knightcore.arrays import Cells, digit_text, free_mask, with_array
from knightcore.dispatch.methods import Search, progress_of, solver_for, tour_stream
from knightcore.exact.finish import solve_exactly
from knightcore.exact.proofs import stranding
from knightcore.exact.survey import Survey
from knightcore.jobs.slices import Progress, Work
from knightcore.reasoning.steps import Point, point, point_of
from knightcore.rules.board import tour_length
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.reasons import phrase
from web.protocol import Figures, Mapped, Method, NextTour, Raced, Snapshot, Trial, Watch
from web.worker.positions import Positions

_RACERS: tuple[Method, ...] = get_args(Method)
_WATCH_SECONDS, _RACE_SECONDS, _SLICE = 60.0, 2.0, 0.05
_DIGITS_SHOWN = 64
_MOST_EXPLAINED = 900  # squares
_MAP_LIMIT = 20_000  # attempts, and not seconds, so that the map is the same on every device


def _figures(search: Search, position: Position, method: Method) -> Figures:
    given = len(cells_of(position))
    retreats = ""
    if method in ("plain", "backtrack", "guided"):
        placed = len(search.cells) - given
        is_start_free = method != "backtrack" and not given and placed > 0
        retreats = f"{max(0, search.attempts - placed + is_start_free):,}"
    return {
        "status": search.result.status if search.result else None,
        "attempts": f"{search.attempts:,}",
        "retreats": retreats,
        "depth": search.best_depth,
        "seconds": search.elapsed,
    }


def _search(position: Position, trial: Trial, method: Method, seconds: float) -> Search:
    return Search(position, solver_for(position, method, trial["order"]), trial["seed"], seconds)


class Lab:
    """Keeps one search between requests, so that the page can set the pace."""

    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        self._search: Search | None = None
        self._tours: Iterator[Sequence[int] | None] = iter(())
        self._tours_progress = Progress()
        self._tours_seen = 0

    def _snapshot(self, position: Position, cells: Cells, figures: Figures) -> Snapshot:
        tried = cells[max(len(cells_of(position)) - 1, len(cells) - _DIGITS_SHOWN - 1, 0) :]
        return {
            "figures": figures,
            "track": self._positions.track(with_array(position, cells)),
            "digits": digit_text(tried, position.board.cols),
            "links": [],
            "note": None,
        }

    def watch(self, asked: Watch) -> Work[Snapshot]:
        trial = asked["trial"]
        position, method = self._positions.position(trial["wire"]), trial["method"]
        is_explained = tour_length(position.board) <= _MOST_EXPLAINED
        if asked["fresh"] or not self._search:
            self._search = _search(position, trial, method, _WATCH_SECONDS)
            if method == "auto" and is_explained:  # a construction would leave nothing to watch
                self._search = Search(position, solve_exactly, trial["seed"], _WATCH_SECONDS)
        search = self._search
        for seconds in [0.0] * asked["steps"] or [_SLICE]:
            search.advance(seconds)
            yield
        snapshot = self._snapshot(position, search.cells, _figures(search, position, method))
        progress = progress_of(search)
        if search.result:
            snapshot["note"] = point_of(search.result.reason) if search.result.reason else None
        elif is_explained:
            snapshot["links"] = progress.links() if progress.links else []
            snapshot["note"] = _remark(with_array(position, search.cells), method, progress)
        return snapshot

    def tour(self, asked: NextTour) -> Work[Snapshot]:
        """The tour with this number, from 1, in digit order. Paging forward resumes the stream."""
        position, number = self._positions.position(asked["wire"]), asked["number"]
        if number <= 2 or number != self._tours_seen + 1:
            self._tours_progress, self._tours_seen = Progress(), 0
            self._tours = tour_stream(position, self._tours_progress)
        began, found = time.perf_counter(), None
        for cells in self._tours:
            self._tours_seen += cells is not None
            if cells is not None and self._tours_seen == number:
                found = cells
                break
            yield
        figures: Figures = {
            "status": "impossible" if found is None else "solved",
            "attempts": f"{self._tours_progress.attempts:,}",
            "retreats": "",
            "depth": tour_length(position.board),
            "seconds": time.perf_counter() - began,
        }
        return self._snapshot(position, np.array(found or (), np.int32), figures)

    def race(self, trial: Trial) -> Generator[Raced, None, Raced]:
        """Every method in turn gets a slice, and each is timed on its own work alone."""
        position = self._positions.position(trial["wire"])
        for method in _RACERS:  # so that none is charged for what a first call loads
            _search(position, trial, method, 0.01).advance(0.01)
            yield {"lanes": []}
        searches = {method: _search(position, trial, method, _RACE_SECONDS) for method in _RACERS}

        def standings() -> Raced:
            return {"lanes": [(m, _figures(each, position, m)) for m, each in searches.items()]}

        while running := [search for search in searches.values() if not search.result]:
            for search in running:
                search.advance(_SLICE)
                yield standings()
        return standings()

    def effort(self, trial: Trial) -> Generator[Mapped | None, None, Mapped]:
        rules = with_cells(self._positions.position(trial["wire"]), ())
        mapped: Mapped = {"starts": [], "limit": _MAP_LIMIT}
        for cell in np.flatnonzero(free_mask(rules)).tolist():
            search = _search(with_cells(rules, [cell]), trial, trial["method"], float("inf"))
            while not search.advance(0.005) and search.attempts <= _MAP_LIMIT:
                yield None
            status = search.stop().status if search.attempts <= _MAP_LIMIT else "unknown"
            mapped["starts"].append((cell, status, min(search.attempts, _MAP_LIMIT)))
            yield mapped
        return mapped


def _remark(tried: Position, method: Method, progress: Progress) -> Point | None:
    """Why a branch is about to be dropped, or what the exact solver is doing."""
    if method == "auto":
        key = ("lab_linking", "lab_one_loop", "lab_loops")[min(2, progress.loops)]
        return point(phrase(key, n=progress.loops))
    is_over = len(cells_of(tried)) == tour_length(tried.board)
    reason = stranding(Survey(tried)) if progress.is_pruned and not is_over else None
    return point_of(reason) if reason else None
