"""One resumable interface over every method, and the rescue of a lost game."""

from collections.abc import Callable, Iterator

import numpy as np

from knightcore.arrays import Cells, route_array
from knightcore.auto import auto
from knightcore.results import Outcome, Rescue, Result, Tour, result_of, status_of
from knightcore.rules.errors import over_limit
from knightcore.rules.position import Position, cells_of, is_won, with_cells
from knightcore.rules.reasons import Reason
from knightcore.search.backtrack import backtrack
from knightcore.search.maze import Maze, check_size
from knightcore.search.table import OutOfRoom, all_tours, table
from knightcore.search.walks import random_walks
from knightcore.search.warnsdorff import warnsdorff
from knightcore.work import Job, Progress, Work

_STEPWISE: dict[str, Callable[[Maze, int, Progress], Work[Outcome]]] = {
    "table": table,
    "random": random_walks,
    "backtrack": backtrack,
    "warnsdorff": warnsdorff,
}
METHODS = ("auto", *_STEPWISE)


def _stepwise(position: Position, method: str, seed: int, progress: Progress) -> Work[Outcome]:
    if is_won(position):
        return route_array(position).copy()
    return (yield from _STEPWISE[method](Maze(position), seed, progress))


def out_of_time(position: Position, seconds: float) -> Reason:
    return Reason("time", position.board, seconds=f"{seconds:.3g}")


class Search:
    """A search under way, from `knightcore.start`. `result` is None until it is over."""

    def __init__(self, position: Position, method: str, seed: int, time_limit: float) -> None:
        self._position = position
        self._progress = Progress()
        self._progress.best_depth = len(cells_of(position))
        if method == "auto":
            work = auto(position, seed, self._progress)
        else:
            check_size(position)
            work = _stepwise(position, method, seed, self._progress)
        self._job = Job(work, time_limit)
        self.result: Result | None = None

    def advance(self, seconds: float = 0.05) -> Result | None:
        """Work for about this long. With 0, take a single step: one move, or one table."""
        self._progress.one_by_one = seconds == 0
        return self.stop() if self._job.advance(seconds) else None

    def stop(self) -> Result:
        """End the search. Unless it had an answer already, that is "unknown"."""
        if self.result is None:
            self._job.stop()
            outcome = self._job.value
            if outcome is None:
                outcome = out_of_time(self._position, min(self.elapsed, self._job.time_limit))
            self.result = result_of(self._position, outcome, self.attempts)
        return self.result

    @property
    def attempts(self) -> int:
        return self._progress.attempts

    @property
    def best_depth(self) -> int:
        """The most squares that any attempt has visited."""
        return (
            len(self.result.tour) if self.result and self.result.tour else self._progress.best_depth
        )

    @property
    def elapsed(self) -> float:
        """Seconds spent working; pauses do not count."""
        return self._job.elapsed

    @property
    def cells(self) -> Cells:
        """The route that is being tried now."""
        if self.result and self.result.tour:
            return self.result.tour.cells
        return self._progress.route() if self._progress.route else route_array(self._position)


def tour_stream(position: Position, progress: Progress) -> Iterator[Cells | None]:
    """Every tour in digit order, with None wherever the work can pause."""
    if is_won(position):
        yield route_array(position).copy()
        return
    try:
        yield from all_tours(Maze(position), progress)
    except OutOfRoom:
        raise over_limit("tours_memory") from None


def find_loss(position: Position, progress: Progress) -> Work[tuple[int | None, Outcome]]:
    """The length of the longest prefix that can be won, and its outcome; None if undecided.

    A longer route is never easier to finish, so this is a bisection.
    """
    route = route_array(position)
    won, lost = -1, len(route) + 1
    length = len(route)
    tour: Cells | None = None
    while True:
        outcome = yield from auto(with_cells(position, cells_of(position)[:length]), 0, progress)
        if status_of(outcome) == "unknown":
            return None, outcome
        if isinstance(outcome, Reason):
            lost = length
            if length == 0:
                return 0, outcome
        else:
            agrees = np.append(outcome[: len(route)] == route, False)
            tour, won = outcome, int(agrees.argmin())
        if tour is not None and lost - won == 1:
            return won, tour
        length = (won + lost) // 2
        yield


def run_rescue(position: Position, time_limit: float) -> Rescue:
    progress = Progress()
    job = Job(find_loss(position, progress), time_limit)
    job.advance()
    kept, outcome = job.value or (None, out_of_time(position, time_limit))
    if isinstance(outcome, Reason):
        return Rescue(status_of(outcome), None, outcome, progress.attempts, kept)
    return Rescue("solved", Tour(position, outcome), None, progress.attempts, kept)
