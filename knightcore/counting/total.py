"""The number of ways to finish a position."""

from collections.abc import Callable
from typing import TypeAlias

from knightcore.arrays import free_mask
from knightcore.counting.frontier import Sweep, slots_short
from knightcore.counting.plan import (
    Paths,
    beam_order,
    cost_of,
    paths_from_anywhere,
    paths_from_head,
    sweep_order,
)
from knightcore.counting.splitting import split
from knightcore.exact.cover import Contradiction
from knightcore.exact.proofs import short_proof
from knightcore.jobs.slices import Work
from knightcore.jobs.timed import Job
from knightcore.large.survey import survey_of
from knightcore.rules.board import Board, tour_length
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
# These are costs, as plan.py guesses them. A sweep of 1e7 takes about half a second.
_WORTH_A_BEAM, _PAST_A_BEAM, _PAST_SPLITTING = 1e7, 2e9, 3e8
_MOST_FOR_A_BEAM = 64  # cells

Report: TypeAlias = Callable[[float], object]  # is told the share of a count that is done, 0 to 1


def count_tours(
    position: Position, max_states: int = MAX_STATES, report: Report | None = None
) -> Work[int]:
    rules_of(position).require("sweep", ENDINGS)
    board, route, last = position.board, cells_of(position), last_of(position)
    if is_won(position):
        return 1
    if not route and last is not None:
        # Backwards, these are the tours from that square. Every circuit passes it.
        turned = with_rules(position, last=None)
        cells = [] if position.closed else [last]
        return (yield from count_tours(with_cells(turned, cells), max_states, report))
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
    try:
        return (yield from _count_paths(paths, board, max_states, report))
    except MemoryError:
        raise over_limit("count_size") from None


def best_order(paths: Paths, cols: int, is_thorough: bool = True) -> Work[list[int]]:
    """The cheapest order that can be swept or, if none can, the narrowest."""

    def rank(order: list[int]) -> tuple[int, float]:
        return max(0, slots_short(paths, order)), cost_of(paths.edges, order)

    order = yield from sweep_order(paths, cols)
    for is_wary in (False, True):
        short, cost = rank(order)
        is_wanted = short > 0 or (cost > _WORTH_A_BEAM and not is_wary)
        if is_thorough and is_wanted and cost < _PAST_A_BEAM and len(order) <= _MOST_FOR_A_BEAM:
            order = min(order, (yield from beam_order(paths.edges, is_wary)), key=rank)
    return order


def _count_paths(whole: Paths, board: Board, max_states: int, report: Report | None) -> Work[int]:
    # A caller that allows less memory wants a quick count or none, so nothing is split for it.
    is_thorough = max_states >= MAX_STATES
    waiting, total = [(whole, 1.0)], 0
    while waiting:
        paths, share = waiting.pop()
        order = yield from best_order(paths, board.cols, is_thorough)
        if slots_short(paths, order) <= 0:
            total += yield from Sweep(paths, order, max_states).run()
        elif is_thorough and cost_of(paths.edges, order) < _PAST_SPLITTING:
            parts = split(paths, board)
            waiting += [(part, share / len(parts)) for part in parts]
        else:
            raise over_limit("count_size")
        if report:
            report(max(0.0, 1 - sum(share for _, share in waiting)))
    return total


def counted(job: Job[int]) -> int:
    """Run a count to its end. There is no such thing as a partial count."""
    job.advance()
    if job.value is None:
        raise over_limit("count_time", seconds=f"{job.time_limit:g}")
    return job.value
