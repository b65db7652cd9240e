"""Sets a weave up on the opened part of a constructed tour, and reads the new tour off it."""

from typing import NamedTuple

import numpy as np

from knightcore.arrays import Cells, move_table, route_array
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Work
from knightcore.large.opening import Opening
from knightcore.large.weave import Weave
from knightcore.rules.board import darkness
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import MOST_MARKED

_PATIENCE = 12  # rounds that join no loop
_MOST_INDEXED = 8_000_000  # squares of a board that gets a table from cell to vertex
_CHUNK = 1 << 17


class Setback(NamedTuple):
    cells: list[int]  # where it went wrong
    is_starved: bool  # they cannot all have two links


class _Loom:
    """The vertices are the opened squares, the route's two ends, the stretches and the way back."""

    def __init__(self, position: Position, opening: Opening) -> None:
        route, board = cells_of(position), position.board
        self._position, self._opening = position, opening
        goes_home = position.closed and position.end is None and len(route) > 1
        ends = [*route[-1:], *route[:goes_home]]
        self.cells = np.concatenate([opening.cells, np.array(ends, np.int32)])
        self.real = len(self.cells)
        self.head = len(opening.cells) if ends else None
        self._order = self._index = None
        if board.rows * board.cols <= _MOST_INDEXED:
            self._index = np.full(board.rows * board.cols + 1, -1, np.int32)
            self._index[self.cells] = np.arange(self.real, dtype=np.int32)
        else:
            self._order = self.cells.argsort().astype(np.int32)
            self._sorted = self.cells[self._order]

    def vertices(self, cells: Cells) -> Cells:
        """Each cell's vertex, or -1 for a cell that has none."""
        if self._index is not None:
            return self._index[cells]
        assert self._order is not None
        at = np.minimum(np.searchsorted(self._sorted, cells), self.real - 1)
        return np.where(self._sorted[at] == cells, self._order[at], -1).astype(np.int32)

    def weave(self) -> Work[Weave]:
        board, opening, real = self._position.board, self._opening, self.real
        around = np.empty((real, 8), np.int32)
        for at in range(0, real, _CHUNK):
            around[at : at + _CHUNK] = self.vertices(
                move_table(board, self.cells[at : at + _CHUNK])
            )
            yield
        mates = np.full((real + len(opening.stretches) + 1, 2), -1, np.int32)
        mates[opening.moves, 1], mates[opening.moves + 1, 0] = opening.moves + 1, opening.moves
        links = np.arange(real, len(mates) - 1, dtype=np.int32)
        mates[links, 0], mates[links, 1] = opening.stretches, opening.stretches + 1
        mates[opening.stretches, 1] = mates[opening.stretches + 1, 0] = links
        row, col = np.divmod(self.cells, np.int32(board.cols))
        return Weave(around, np.stack([row, col], axis=1), darkness(board, row, col) == 1, mates)

    def ends(self) -> list[int]:
        """The vertices that the way back must join, as far as the position says."""
        last = last_of(self._position)
        if last is not None:
            return [len(self._opening.cells), int(self.vertices(np.array([last], np.int32))[0])]
        return list(range(len(self._opening.cells), self.real))


def _tie(mates: Cells, vertex: int) -> None:
    """Links the vertex to the way back, in place of one of its links if need be."""
    way_back, slot = len(mates) - 1, int(mates[vertex].argmin())
    if (old := mates[vertex, slot]) >= 0:
        mates[old, int(mates[old, 0] != vertex)] = -1
    mates[vertex, slot], mates[way_back, int(mates[way_back, 0] >= 0)] = way_back, vertex


def reweave(position: Position, opening: Opening, seed: int) -> Work[Cells | Setback]:
    loom = _Loom(position, opening)
    weave = yield from loom.weave()
    mates, ends = weave.mates, loom.ends()
    is_circuit = position.closed and len(ends) == 1
    for vertex in [] if is_circuit else ends:
        _tie(mates, vertex)
    yield from weave.complete()
    lacking = weave.lacking()
    if len(lacking) > (0 if position.closed else 2 - len(ends)):
        return (yield from _starved(weave, loom.cells))
    if len(lacking) == 2 and lacking[0] == lacking[1] and not weave.spread(int(lacking[0])):
        return Setback([int(loom.cells[lacking[0]])], False)
    for vertex in weave.lacking().tolist():
        _tie(mates, vertex)
    if mates[-1, 0] < 0:  # the squares make loops by themselves
        weave = Weave(weave.around, weave.places, weave.dark, mates[:-1])
    stubborn = yield from weave.join(chance(seed), _PATIENCE)
    if len(stubborn):
        return Setback(loom.cells[stubborn[:MOST_MARKED]].tolist(), False)
    first = max(0, int(mates[-1, 0])) if loom.head is None else loom.head
    before = len(mates) - 1 if mates[-1, 0] >= 0 else int(mates[first, 0])
    order = yield from weave.cycle(first, before)
    order = order[
        (order != len(mates) - 1)
        & (order != (ends[1] if loom.real > len(opening.cells) + 1 else -1))
    ]
    return opening.written(route_array(position)[:-1], loom.cells, order)


def _starved(weave: Weave, cells: Cells) -> Work[Setback]:
    """The smaller of the two sets, one of each colour, that the search could not leave."""
    lacking, found = weave.lacking(), []
    for side in (False, True):
        if len(roots := lacking[weave.dark[lacking] == side]):
            _, reached = yield from weave.search(roots)
            found.append(cells[reached & (weave.dark == side)])
    return Setback(sorted(min(found, key=len)[:MOST_MARKED].tolist()), True)
