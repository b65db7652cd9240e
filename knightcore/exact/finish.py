"""The exact solver's way in: from a position to a tour or a proof."""

import numpy as np

from knightcore.arrays import Mask, route_array
from knightcore.exact.cover import Contradiction
from knightcore.exact.cycle import GaveUp, find_cycle
from knightcore.exact.graph import Graph
from knightcore.results import Outcome
from knightcore.rules.position import Position, cells_of
from knightcore.rules.reasons import Reason
from knightcore.work import Progress, Work, chance

MAX_VERTICES = 65_536


def finish_exactly(position: Position, free: Mask, seed: int, progress: Progress) -> Work[Outcome]:
    """For a position that `short_proof` let pass. Without a route, it must have no other rule."""
    cells = np.flatnonzero(free).tolist()
    route = route_array(position)
    if len(cells) == 1:
        return np.append(route, np.int32(cells[0]))
    draw = chance(seed)
    graph = Graph(position, cells)
    yield from graph.build(draw)
    try:
        cycle = yield from find_cycle(graph.cover(), draw, progress)
    except GaveUp:
        return Reason("too_big", position.board)
    if cycle is None:
        starved = yield from _starved_cells(position, graph)
        return Reason("starved" if starved else "exhausted", position.board, starved or cells)
    rest = np.array([graph.cells[vertex] for vertex in graph.path(cycle)], np.int32)
    return np.concatenate([route[:-1], rest])


def _starved_cells(position: Position, graph: Graph) -> Work[list[int]]:
    """A set of squares whose neighbours cannot give each a way in and a way out, if any."""
    found = []
    for colour in (0, 1):
        cover = graph.cover()
        try:
            yield from cover.complete(v for v, side in enumerate(cover.side) if side == colour)
        except Contradiction as stuck:
            cells = [graph.cells[v] for v in stuck.where if v < len(graph.cells)]
            # A dummy in the set is the way home, which competes for the same neighbours.
            has_dummy = len(cells) < len(stuck.where)
            if has_dummy and position.closed:
                cells += cells_of(position)[:1]
            if cells:
                found.append((has_dummy, len(cells), sorted(set(cells))))
    return min(found)[2] if found else []
