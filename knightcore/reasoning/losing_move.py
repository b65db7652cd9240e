"""Where a lost game went wrong."""

from collections.abc import Callable
from typing import TypeAlias

from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Work
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.reasons import Reason, status_of

Judge: TypeAlias = Callable[[Position], Work[Outcome]]


def find_loss(
    position: Position, outcome: Outcome, judge: Judge
) -> Work[tuple[int | None, Outcome, Outcome]]:
    """How many squares can be kept, the outcome of those, and that of one square more.

    `outcome` is the whole route's. The length is None if a verdict on the way is unknown.
    A longer route is never easier to finish, so this is a bisection.
    """
    route = cells_of(position)
    won, lost = -1, len(route) + 1
    length = len(route)
    best = loss = outcome
    while True:
        if status_of(outcome) == "unknown":
            return None, outcome, loss
        if isinstance(outcome, Reason):
            lost, loss = length, outcome
            if length == 0:
                return 0, outcome, loss
        else:
            won, best = length, outcome
            while won < len(route) and outcome[won] == route[won]:
                won += 1
        if won >= 0 and lost - won == 1:
            return won, best, loss
        length = (won + lost) // 2
        yield
        outcome = yield from judge(with_cells(position, route[:length]))
