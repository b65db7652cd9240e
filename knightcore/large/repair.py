"""Repairs a constructed tour of the whole rectangle, opening as little of it as will do."""

from collections.abc import Iterator

import numpy as np

from knightcore.arrays import Cells, as_cells, route_array
from knightcore.construct.rectangle import build_tour
from knightcore.exact.cover import Contradiction, Cover
from knightcore.exact.cycle import GaveUp, find_cycle
from knightcore.exact.finish import Outcome
from knightcore.exact.graph import Graph
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.large.nearby import refute_near
from knightcore.large.opening import Opening
from knightcore.large.regions import regions
from knightcore.large.reweave import Setback, reweave
from knightcore.large.survey import WideSurvey
from knightcore.rules.board import Board
from knightcore.rules.position import Position, may_finish
from knightcore.rules.reasons import Reason
from knightcore.rules.theorems import why_no_tour, why_not_from

_MOST_SEARCHED = 6000  # opened squares on which the exact solver is tried too
_NODES_PER_TRY = 120
_WINDOWS = (4, 8, 16)  # radii


def repair(survey: WideSurvey, seed: int, progress: Progress) -> Work[Outcome | None]:
    """A tour or a proof that there is none, or None if this method settles nothing."""
    position = survey.position
    board, route = position.board, route_array(position)
    whole = Board(board.rows, board.cols)
    if why_no_tour(whole, closed=False):
        return None
    start = _start_near(whole, int(route[0] if len(route) else survey.taken[0]))
    base = yield from build_tour(whole, start, seed)
    if not board.holes and np.array_equal(base[: len(route)], route):
        if may_finish(position, int(base[0]), int(base[-1])):
            return as_cells(base)
    for attempt, region in enumerate(regions(survey, base)):
        opening = Opening(base, (yield from region), survey.mask)
        progress.attempts += 1
        found = yield from reweave(position, opening, seed + attempt)
        if not isinstance(found, Setback):
            return as_cells(found)
        if found.is_starved and len(opening.cells) == survey.left:
            return Reason("starved", board, found.cells)
        radius = _WINDOWS[min(attempt, len(_WINDOWS) - 1)]
        if reason := (yield from refute_near(survey, found.cells, radius, progress)):
            return reason
        if len(opening.cells) <= _MOST_SEARCHED and not found.is_starved:
            tour = yield from _search(position, opening, seed + attempt, progress)
            if tour is not None:
                return as_cells(tour)
    return None


def _start_near(board: Board, cell: int) -> int:
    near = (cell + down * board.cols + right for down in (0, -1, 1) for right in (0, -1, 1))
    area = board.rows * board.cols
    return next((each for each in near if 0 <= each < area and not why_not_from(board, each)), 0)


def _search(
    position: Position, opening: Opening, seed: int, progress: Progress
) -> Work[Cells | None]:
    """Solves the region exactly. Each stretch of the tour outside it stands as one fixed chain."""
    draw = chance(seed)
    graph = Graph(position, opening.cells.tolist())
    yield from graph.build(draw)
    first = len(graph.cells) - len(opening.cells)  # the knight's square comes before them
    number = dict(enumerate([len(opening.cells)] * first + list(range(len(opening.cells)))))
    for stretch, at in enumerate(opening.stretches.tolist()):
        number[graph.add_chain(first + at, first + at + 1)[0]] = len(graph.cells) + stretch
    try:
        cover = graph.cover()
        _suggest(cover, (first + at for at in opening.moves.tolist()))
        cycle = yield from find_cycle(cover, draw, progress, _NODES_PER_TRY)
    except (Contradiction, GaveUp):
        return None
    if cycle is None:
        return None
    order = np.array([number[vertex] for vertex in graph.path(cycle) if vertex in number], np.int32)
    route = route_array(position)
    return opening.written(route[:-1], np.concatenate([opening.cells, route[-1:]]), order)


def _suggest(cover: Cover, moves: Iterator[int]) -> None:
    """Start the cover from the old tour, which is right nearly everywhere."""
    fixed, mates = cover.fixed, cover.mates
    for a in moves:
        if a + 1 in cover.live[a] and all(len(fixed[v]) + len(mates[v]) < 2 for v in (a, a + 1)):
            mates[a] += (a + 1,)
            mates[a + 1] += (a,)
