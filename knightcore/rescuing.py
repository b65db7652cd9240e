"""Where a lost game went wrong."""

import numpy as np

from knightcore.arrays import Cells, route_array
from knightcore.auto import auto
from knightcore.results import Outcome, Rescue, Tour, out_of_time, status_of
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.reasons import Reason
from knightcore.work import Job, Progress, Work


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
