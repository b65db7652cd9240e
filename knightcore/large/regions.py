"""The parts of a constructed tour to open: near each disturbance, with corridors between them so
that the colours can balance. Each is given as the places where the tour is in it."""

from collections.abc import Iterator

import numpy as np

from knightcore.arrays import Cells, Mask
from knightcore.jobs.slices import Work
from knightcore.large.survey import WideSurvey
from knightcore.rules.position import cells_of, last_of

Square = tuple[int, int]

_RADII = (3, 6, 12)
_MOST_SPOTS = 1000  # with more it is quicker to open the whole board, where that can be done
_MOST_OPENED = 4_000_000  # squares; each takes about 100 bytes
_WHOLE_TRIES = 2
_CHUNK = 1 << 21


def regions(survey: WideSurvey, base: Cells) -> Iterator[Work[Cells]]:
    """Work that finds each region worth trying, the smallest region first."""
    board, route, last = survey.position.board, cells_of(survey.position), last_of(survey.position)
    is_small = survey.left <= _MOST_OPENED
    # A hole counts for ten squares, since a corridor has to be opened to it. A route's squares
    # are already next to one another.
    spread = len(board.holes) * 10 + len(route)
    if spread <= _MOST_SPOTS * (1 if is_small else 100):
        cells = [int(base[0]), int(base[-1]), *survey.taken.tolist(), *route[:1]]
        cells += [] if last is None else [last]
        if min(board.rows, board.cols) == 4:
            cells.append(int(base[len(base) // 2]))  # where the tour crosses between its halves
        spots = [divmod(cell, board.cols) for cell in cells]
        for radius in _RADII[: 2 if is_small else None]:
            yield _around(spots, radius, base, (board.rows, board.cols))
    for _ in range(_WHOLE_TRIES * is_small):
        yield _places(base, survey.mask)


def _around(spots: list[Square], radius: int, base: Cells, shape: Square) -> Work[Cells]:
    region = np.zeros(shape, np.bool_)
    lines = [(spot, spot) for spot in spots] + (yield from _corridors(spots))
    for (row, col), (row2, col2) in lines:
        top, left = max(min(row, row2) - radius, 0), max(min(col, col2) - radius, 0)
        region[top : max(row, row2) + radius + 1, left : max(col, col2) + radius + 1] = True
    return (yield from _places(base, region.ravel()))


def _places(base: Cells, region: Mask) -> Work[Cells]:
    found = []
    for at in range(0, len(base), _CHUNK):
        found.append(np.flatnonzero(region.take(base[at : at + _CHUNK])).astype(np.int32) + at)
        yield
    return np.concatenate(found)


def _corridors(spots: list[Square]) -> Work[list[tuple[Square, Square]]]:
    """Straight lines that join the spots in a short tree (Prim's algorithm)."""
    hubs = list({(row // 4, col // 4): (row, col) for row, col in spots}.values())
    rows, cols = np.array(hubs, np.int32).T
    far = np.iinfo(np.int32).max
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
