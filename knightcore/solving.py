"""One resumable interface over every method."""

from collections.abc import Callable, Iterator

from knightcore.arrays import Cells, route_array
from knightcore.auto import auto
from knightcore.results import Outcome, Result, out_of_time, result_of
from knightcore.rules.errors import over_limit
from knightcore.rules.position import Position, cells_of, is_won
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
        tour = self.result and self.result.tour
        return len(tour) if tour else self._progress.best_depth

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
