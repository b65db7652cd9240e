"""One resumable interface over every method."""

import sys
from collections.abc import Callable, Iterator, Sequence
from numbers import Real

import numpy as np

from knightcore.arrays import Cells
from knightcore.counting.total import MAX_STATES, Report, count_tours
from knightcore.dispatch.patterned import count_patterned, patterned_tours
from knightcore.dispatch.strategy import auto
from knightcore.exact.finish import Outcome, Strategy
from knightcore.jobs.slices import Progress, Work
from knightcore.jobs.timed import Job
from knightcore.results import Result, result_of
from knightcore.rules.board import DIGIT_ORDER
from knightcore.rules.errors import bad_argument, over_limit
from knightcore.rules.position import Position, cells_of, is_won, rules_of
from knightcore.rules.reasons import out_of_time
from knightcore.rules.ruleset import ENDINGS
from knightcore.search.backtrack import backtrack
from knightcore.search.nodes import Nodes, check_size
from knightcore.search.table import OutOfRoom, all_tours, table
from knightcore.search.unpruned import guided, plain
from knightcore.search.walks import random_walks
from knightcore.search.warnsdorff import warnsdorff

_STEPWISE: dict[str, Callable[[Nodes, int, Progress], Work[Outcome]]] = {
    "table": table,
    "random": random_walks,
    "plain": plain,
    "backtrack": backtrack,
    "warnsdorff": warnsdorff,
    "guided": guided,
}
_TAKE_AN_ORDER = ("plain", "backtrack", "guided")
METHODS = ("auto", *_STEPWISE)


def solver_for(position: Position, method: str, order: str = DIGIT_ORDER) -> Strategy:
    if method == "auto":
        return auto
    rules_of(position).require(method, ENDINGS)
    check_size(position)

    def stepwise(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
        if is_won(position):
            return cells_of(position)
        graph = Nodes(position, order if method in _TAKE_AN_ORDER else DIGIT_ORDER)
        return (yield from _STEPWISE[method](graph, seed, progress))

    return stepwise


class Search:
    """A search under way, from `knightcore.start`. `result` is None until it is over."""

    def __init__(self, position: Position, solver: Strategy, seed: int, time_limit: float) -> None:
        def begin() -> Work[Outcome]:
            self._progress = Progress()
            self._progress.best_depth = len(cells_of(position))
            return solver(position, seed, self._progress)

        self._position = position
        self._job = Job(begin, time_limit)
        self.result: Result | None = None

    def advance(self, seconds: float = 0.05) -> Result | None:
        """Work for about this long. With 0, take a single step: one move, or one table."""
        if not (isinstance(seconds, Real) and seconds >= 0):
            raise bad_argument("seconds", "0 or more", seconds)
        self._progress.one_by_one = seconds == 0
        return self.stop() if self._job.advance(min(seconds, sys.float_info.max)) else None

    def stop(self) -> Result:
        """End the search. Unless it had an answer already, that is "unknown"."""
        if self.result is None:
            self._job.stop()
            outcome = self._job.value
            if outcome is None:
                seconds = min(self.elapsed, self._job.time_limit)
                outcome = out_of_time(self._position.board, seconds)
            self.result = result_of(self._position, outcome, self.attempts)
        return self.result

    @property
    def attempts(self) -> int:
        return self._progress.attempts

    @property
    def best_depth(self) -> int:
        """The most squares that any attempt has visited."""
        tour = self.result and self.result.tour
        return len(tour) if tour else self._progress.best_depth

    @property
    def elapsed(self) -> float:
        """Seconds spent working; pauses do not count."""
        return self._job.elapsed

    @property
    def cells(self) -> Cells:
        """A copy of the route that is being tried now."""
        if self.result and self.result.tour:
            return self.result.tour.cells.copy()
        route = self._progress.route
        return np.array(route() if route else cells_of(self._position), np.int32)


def progress_of(search: Search) -> Progress:
    return search._progress


def tour_stream(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour in digit order, known magic ones first, with None wherever the work can pause."""
    if is_won(position):
        yield cells_of(position)
        return
    if rules_of(position).beyond(ENDINGS):
        yield from patterned_tours(position, progress)
        return
    try:
        yield from all_tours(Nodes(position), progress)
    except OutOfRoom:
        raise over_limit("tours_memory") from None


def counting(
    position: Position, max_states: int = MAX_STATES, report: Report | None = None
) -> Work[int]:
    if rules_of(position).beyond(ENDINGS):
        return count_patterned(position, max_states, report)
    return count_tours(position, max_states, report)
