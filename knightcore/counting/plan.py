"""From a position to the graph whose paths are counted, and an order to sweep it in."""

from dataclasses import dataclass

import numpy as np

from knightcore.arrays import Mask
from knightcore.exact.deduce import tighten
from knightcore.exact.ends import possible_lasts
from knightcore.exact.graph import Graph
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Work
from knightcore.rules.board import is_dark, neighbours
from knightcore.rules.position import Position, cells_of

_ONCE, _AGAIN = 2.0, 3.5  # the states of a frontier cell with one swept neighbour, and with more
_BEAM = 100  # orders that are grown side by side
_WARY = (3.0, 4.0)


@dataclass
class Paths:
    """The undirected paths through every cell of `edges`, each worth `weight` tours."""

    edges: dict[int, list[int]]
    start: int | None  # a cell that must be an end
    ends: dict[int, int]  # for each cell that may be an end, its kind: 0 or 1
    quota: tuple[int, int]  # how many ends of each kind a path has
    weight: int = 1


def paths_from_anywhere(position: Position, free: Mask) -> Paths:
    """For a position with no route and no last square."""
    board = position.board
    edges = {cell: neighbours(board, cell) for cell in np.flatnonzero(free).tolist()}
    if position.closed:
        # A circuit less one square is a path between two of that square's neighbours.
        cut = min(edges, key=lambda cell: len(edges[cell]))
        around = edges.pop(cut)
        for cell in around:
            edges[cell].remove(cut)
        return Paths(edges, None, dict.fromkeys(around, 0), (2, 0))
    kinds = {cell: int(is_dark(board, cell)) for cell in edges}
    if len(edges) % 2 == 0:
        return Paths(edges, None, kinds, (1, 1), weight=2)
    major = int(2 * sum(kinds.values()) > len(edges))
    return Paths(edges, None, {cell: 0 for cell in edges if kinds[cell] == major}, (2, 0), weight=2)


def paths_from_head(position: Position, free: Mask) -> Work[Paths]:
    """Without the moves that the exact solver can rule out. May raise its Contradiction."""
    graph = Graph(position, np.flatnonzero(free).tolist())
    yield from graph.build(chance(0))
    cover = graph.cover()
    yield from tighten(cover)
    cells = graph.cells
    usable = [fixed + live for fixed, live in zip(cover.fixed, cover.live)]
    edges = {
        cell: [cells[other] for other in others if other < len(cells)]
        for cell, others in zip(cells, usable)
    }
    lasts = [
        cell
        for cell in possible_lasts(position, cells[1:])
        if len(edges[cell]) < len(usable[graph.vertex[cell]])  # it still leads to a dummy
    ]
    return Paths(edges, cells_of(position)[-1], dict.fromkeys(lasts, 0), (1, 0))


def sweep_order(paths: Paths, cols: int) -> Work[list[int]]:
    """The cheapest of several orders: along rows or columns from any corner, and greedy ones."""
    candidates = []
    for row_sign in (1, -1):
        for col_sign in (1, -1):
            places = {
                cell: (cell // cols * row_sign, cell % cols * col_sign) for cell in paths.edges
            }
            candidates.append(sorted(places, key=places.__getitem__))
            candidates.append(sorted(places, key=lambda cell: places[cell][::-1]))
            yield
    if len(paths.edges) <= 150:
        for guide in candidates[:]:
            candidates.append(_greedy(paths.edges, guide))
            yield
    costs = []
    for order in candidates:
        costs.append(cost_of(paths.edges, order))
        yield
    return candidates[costs.index(min(costs))]


def beam_order(edges: dict[int, list[int]], is_wary: bool) -> Work[list[int]]:
    """Grows many orders side by side, and keeps those that are cheapest so far.

    A wary search charges more for each frontier cell, and so finds a narrower order.
    """
    single, double = _WARY if is_wary else (_ONCE, _AGAIN)
    cells = list(edges)
    around = [sum(1 << cells.index(other) for other in edges[cell]) for cell in cells]
    # For each set of swept cells: the cost, the cells with one swept neighbour or more and with
    # two or more, and the order.
    beam: dict[int, tuple[float, int, int, tuple[int, ...]]] = {0: (0.0, 0, 0, ())}
    for _ in cells:
        grown: dict[int, tuple[float, int, int, tuple[int, ...]]] = {}
        for before, (cost, once, twice, order) in beam.items():
            for at, near in enumerate(around):
                swept = before | 1 << at
                if swept != before:
                    met, again = (once | near) & ~swept, (twice | once & near) & ~swept
                    total = cost + single ** (met ^ again).bit_count() * double ** again.bit_count()
                    if swept not in grown or total < grown[swept][0]:
                        grown[swept] = (total, met, again, (*order, cells[at]))
        beam = dict(sorted(grown.items(), key=lambda item: item[1][0])[:_BEAM])
        yield
    return list(beam.popitem()[1][3])


def _greedy(edges: dict[int, list[int]], guide: list[int]) -> list[int]:
    """Always sweep the cell that adds the fewest to the frontier; `guide` breaks ties."""
    left, order = guide[:], []
    met: set[int] = set()
    while left:
        cell = min(left, key=lambda c: sum(o not in met for o in edges[c]) - (c in met))
        left.remove(cell)
        order.append(cell)
        met.update(edges[cell], [cell])
    return order


def cost_of(edges: dict[int, list[int]], order: list[int]) -> float:
    """A guess at the states to be met: each frontier cell multiplies them, by 2 or by 3.5."""
    swept: set[int] = set()
    frontier: dict[int, float] = {}
    total = 0.0
    for cell in order:
        swept.add(cell)
        frontier.pop(cell, None)
        for other in edges[cell]:
            if other not in swept:
                frontier[other] = _AGAIN if other in frontier else _ONCE
        if len(frontier) > 20:
            return float("inf")
        states = 1.0
        for factor in frontier.values():
            states *= factor
        total += states
    return total
