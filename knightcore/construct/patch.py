"""A large board with a route, holes or a last square: solve exactly only around those.

Take a constructed tour of the whole rectangle and reopen a region: the squares near each
disturbance, and corridors between them that let the colours balance. Outside the region the
tour stays as it is, and each stretch of it becomes one fixed chain in the solver's graph.
"""

from itertools import pairwise

import numpy as np

from knightcore.arrays import Cells, Mask, move_table, route_array, taken_cells
from knightcore.construct.rectangle import build_tour
from knightcore.exact.cover import Contradiction, Cover
from knightcore.exact.cycle import GaveUp, find_cycle
from knightcore.exact.finish import MAX_VERTICES
from knightcore.exact.graph import Graph
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.board import Board
from knightcore.rules.position import Position, cells_of, last_of, may_finish
from knightcore.rules.theorems import why_no_tour, why_not_from

_RADII = (3, 4, 6, 9, 14, 22)
_NODES_PER_TRY = 120
_MOST_SPOTS = 20_000


def patch_tour(position: Position, free: Mask, seed: int, progress: Progress) -> Work[Cells | None]:
    """None proves nothing: the stretches that were kept may be what is in the way."""
    board, route = position.board, route_array(position)
    whole = Board(board.rows, board.cols)
    if why_no_tour(whole, closed=False):
        return None
    taken = taken_cells(position)
    base = build_tour(whole, _start_near(whole, int(route[0] if len(route) else taken[0])), seed)
    if not board.holes and np.array_equal(base[: len(route)], route):
        if may_finish(position, int(base[0]), int(base[-1])):
            return base
    yield
    spots = _spots(position, free, taken, base)
    if len(spots) > _MOST_SPOTS:
        return None
    corridors = yield from _corridors(board, spots)
    for radius in _RADII:
        region = np.zeros((board.rows, board.cols), np.bool_)
        for (row, col), (row2, col2) in [(spot, spot) for spot in spots] + corridors:
            top, left = max(min(row, row2) - radius, 0), max(min(col, col2) - radius, 0)
            region[top : max(row, row2) + radius + 1, left : max(col, col2) + radius + 1] = True
        region.ravel()[taken] = True
        yield
        if np.count_nonzero(region) - len(taken) > MAX_VERTICES:
            break
        try:
            tour = yield from _resolve(
                position, free, base, region.ravel(), seed + radius, progress
            )
        except (Contradiction, GaveUp):
            continue
        if tour is not None:
            return tour
    return None


def _start_near(board: Board, cell: int) -> int:
    near = (cell + down * board.cols + right for down in (0, -1, 1) for right in (0, -1, 1))
    area = board.rows * board.cols
    return next((each for each in near if 0 <= each < area and not why_not_from(board, each)), 0)


def _spots(position: Position, free: Mask, taken: Cells, base: Cells) -> list[tuple[int, int]]:
    """The squares around which the constructed tour cannot stay."""
    board, last = position.board, last_of(position)
    cells = [int(base[0]), int(base[-1]), *cells_of(position)[:1], *cells_of(position)[-1:]]
    if last is not None:
        cells.append(last)
    if min(board.rows, board.cols) == 4:
        cells.append(int(base[len(base) // 2]))  # where the tour crosses between its halves
    table = move_table(board, taken)
    cells += taken[((table >= 0) & free[table]).any(axis=1)][:_MOST_SPOTS].tolist()
    return [divmod(cell, board.cols) for cell in cells]


def _corridors(
    board: Board, spots: list[tuple[int, int]]
) -> Work[list[tuple[tuple[int, int], tuple[int, int]]]]:
    """Straight lines that join the spots in a short tree (Prim's algorithm)."""
    hubs = list({(row // 4, col // 4): (row, col) for row, col in spots}.values())
    rows, cols = np.array(hubs, np.int32).T
    far = board.rows + board.cols
    distance = np.full(len(hubs), far, np.int32)
    nearest = np.zeros(len(hubs), np.int32)
    outside = np.ones(len(hubs), np.bool_)
    lines = []
    hub = 0
    for _ in hubs[1:]:
        outside[hub], distance[hub] = False, far
        gap = abs(rows - rows[hub]) + abs(cols - cols[hub])
        closer = outside & (gap < distance)
        distance[closer], nearest[closer] = gap[closer], hub
        hub = int(distance.argmin())
        origin, target = hubs[nearest[hub]], hubs[hub]
        bend = (origin[0], target[1])
        lines += [(origin, bend), (bend, target)]
        yield
    return lines


def _resolve(
    position: Position, free: Mask, base: Cells, region: Mask, seed: int, progress: Progress
) -> Work[Cells | None]:
    places = np.flatnonzero(region[base]).tolist()  # where the base tour is in the region
    cells = base[places].tolist()
    draw = chance(seed)
    graph = Graph(position, [cell for cell in cells if free[cell]])
    yield from graph.build(draw)
    stretches = {}
    old_moves = []
    for (at, a), (until, b) in pairwise(zip(places, cells)):
        if until > at + 1:
            # The region reaches a move beyond each taken square, so a and b are free.
            for dummy in graph.add_chain(graph.vertex[a], graph.vertex[b]):
                stretches[dummy] = (a, base[at + 1 : until])
        elif a in graph.vertex and b in graph.vertex:
            old_moves.append((graph.vertex[a], graph.vertex[b]))
    yield
    cover = graph.cover()
    _suggest(cover, old_moves)
    cycle = yield from find_cycle(cover, draw, progress, _NODES_PER_TRY)
    if cycle is None:
        return None
    pieces: list[Cells | list[int]] = [route_array(position)[:-1]]
    run: list[int] = []
    for vertex in graph.path(cycle):
        if vertex not in stretches:
            run.append(graph.cells[vertex])
        elif run:
            first, stretch = stretches[vertex]
            pieces += [run, stretch if run[-1] == first else stretch[::-1]]
            run = []
    return np.concatenate([np.asarray(piece, np.int32) for piece in [*pieces, run]])


def _suggest(cover: Cover, moves: list[tuple[int, int]]) -> None:
    """Start the cover from the old tour, which is right nearly everywhere."""
    fixed, mates = cover.fixed, cover.mates
    for a, b in moves:
        if b in cover.live[a] and all(len(fixed[v]) + len(mates[v]) < 2 for v in (a, b)):
            mates[a] += (b,)
            mates[b] += (a,)
