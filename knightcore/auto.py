"""The `auto` method: a theorem, a construction or the exact solver, whichever fits."""

import numpy as np

from knightcore.arrays import free_mask, route_array
from knightcore.construct.patch import patch_tour
from knightcore.construct.rectangle import build_tour
from knightcore.exact.finish import MAX_VERTICES, finish_exactly
from knightcore.exact.proofs import short_proof
from knightcore.results import Outcome
from knightcore.rules.board import tour_length
from knightcore.rules.position import Position, cells_of, is_won, last_of, with_cells
from knightcore.rules.reasons import Reason
from knightcore.rules.theorems import refute
from knightcore.work import Progress, Work

_PATCH_FROM = 2600  # free squares; below this the exact solver is quick on the whole board

# These proofs speak of the knight and the last square, which are swapped when going backwards.
_TOLD_FORWARDS = ("colour", "cut_off", "two_ends")


def auto(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    board, route, last = position.board, cells_of(position), last_of(position)
    if is_won(position):
        return route_array(position).copy()
    if reason := refute(position):
        return reason
    if not route and (last is not None or position.closed):
        return (yield from _from_the_far_end(position, seed, progress))
    if not board.holes and len(route) <= 1 < tour_length(board) and last is None:
        progress.attempts += 1
        return build_tour(board, route[0] if route else 0, seed)
    free = free_mask(position)
    if reason := short_proof(position, free):
        return reason
    yield
    left = tour_length(board) - len(route)
    if left > _PATCH_FROM:
        tour = yield from patch_tour(position, free, seed, progress)
        if tour is not None:
            return tour
    if left > MAX_VERTICES:
        return Reason("too_big", board)
    return (yield from finish_exactly(position, free, seed, progress))


def _from_the_far_end(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    """With no start given, start on the last square and go backwards.

    A closed tour passes every square, so any square will do as its start.
    """
    board, last = position.board, last_of(position)
    if board.holes and (reason := short_proof(position, free_mask(position))):
        return reason
    first = last if last is not None else int(free_mask(position).argmax()) if board.holes else 0
    turned = with_cells(Position(board, closed=position.closed), [first])
    outcome = yield from auto(turned, seed, progress)
    if last is None or (isinstance(outcome, Reason) and outcome.code not in _TOLD_FORWARDS):
        return outcome
    if isinstance(outcome, Reason):
        return Reason("colour_end" if outcome.code == "colour" else "end_never", board, [last])
    return np.ascontiguousarray(outcome[::-1])
