"""The number of ways to finish a position."""

from knightcore.arrays import free_mask
from knightcore.counting.frontier import Sweep
from knightcore.counting.plan import paths_from_anywhere, paths_from_head, sweep_order
from knightcore.exact.cover import Contradiction
from knightcore.exact.proofs import short_proof
from knightcore.jobs.slices import Work
from knightcore.jobs.timed import Job
from knightcore.large.survey import survey_of
from knightcore.rules.board import tour_length
from knightcore.rules.errors import over_limit
from knightcore.rules.position import (
    Position,
    cells_of,
    is_won,
    last_of,
    rules_of,
    with_cells,
    with_rules,
)
from knightcore.rules.ruleset import ENDINGS
from knightcore.rules.theorems import refute

MAX_STATES = 40_000_000  # about 2 GB at the peak
_MAX_FREE = 20_000


def count_tours(position: Position, max_states: int = MAX_STATES) -> Work[int]:
    rules_of(position).require("sweep", ENDINGS)
    board, route, last = position.board, cells_of(position), last_of(position)
    if is_won(position):
        return 1
    if not route and last is not None:
        # Backwards, these are the tours from that square. Every circuit passes it.
        turned = with_rules(position, last=None)
        cells = [] if position.closed else [last]
        return (yield from count_tours(with_cells(turned, cells), max_states))
    left = tour_length(board) - len(route)
    if refute(position):
        return 0
    if short_proof(survey_of(position)):
        return 0
    if left == 1 or (left == 2 and position.closed and not route):
        return 1
    if left > _MAX_FREE:
        raise over_limit("count_size")
    free = free_mask(position)
    try:
        if route:
            paths = yield from paths_from_head(position, free)
        else:
            paths = paths_from_anywhere(position, free)
    except Contradiction:
        return 0
    order = yield from sweep_order(paths, board.cols)
    try:
        return (yield from Sweep(paths, order, max_states).run())
    except MemoryError:
        raise over_limit("count_size") from None


def counted(job: Job[int]) -> int:
    """Run a count to its end. There is no such thing as a partial count."""
    job.advance()
    if job.value is None:
        raise over_limit("count_time", seconds=f"{job.time_limit:g}")
    return job.value
