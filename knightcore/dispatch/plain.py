"""Solves a position with no clues or pattern: by theorem, construction, repair or search."""

import numpy as np

from knightcore.arrays import as_cells, route_array
from knightcore.construct.rectangle import build_tour
from knightcore.exact.finish import MAX_VERTICES, Outcome, decide, finish_exactly
from knightcore.exact.proofs import short_proof
from knightcore.jobs.slices import Progress, Work
from knightcore.large.relay import relay
from knightcore.large.repair import repair
from knightcore.large.survey import WideSurvey, survey_of
from knightcore.rules.board import tour_length
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import Reason

_REPAIR_FROM = 2600  # free squares; below this the exact solver is quick on the whole board


def solve_plain(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    return decide(position, seed, progress, _by_size, survey_of)


def _by_size(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    board, route = position.board, cells_of(position)
    if not board.holes and len(route) <= 1 < tour_length(board) and last_of(position) is None:
        progress.attempts += 1
        return as_cells((yield from build_tour(board, route[0] if route else 0, seed)))
    survey = survey_of(position)
    if reason := short_proof(survey):
        return reason
    yield
    if survey.left > _REPAIR_FROM and isinstance(survey, WideSurvey):
        if (tour := (yield from relay(position, seed, progress))) is not None:
            return as_cells(tour)
        outcome = yield from repair(survey, seed, progress)
        if outcome is not None:
            return outcome
    if survey.left > MAX_VERTICES:
        return Reason("too_big", board)
    rest = yield from finish_exactly(position, survey.cells(), seed, progress)
    if isinstance(rest, Reason):
        return rest
    return as_cells(np.concatenate([route_array(position), np.array(rest, np.int32)]))
