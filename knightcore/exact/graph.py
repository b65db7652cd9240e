"""A position as a graph in which the wanted path is a cycle.

The vertices are the knight's square and the free squares. Dummy vertices lead from each
possible last square back to the first, as many as the colours require.
"""

from collections.abc import Callable

from knightcore.exact.cover import Cover, Edges
from knightcore.exact.ends import possible_lasts
from knightcore.jobs.slices import Work
from knightcore.rules.board import dark_squares, is_dark, jumps, tour_length
from knightcore.rules.position import Position, cells_of


class Graph:
    """`cells` names the first vertices, the knight's square first; the rest are dummies."""

    def __init__(self, position: Position, free: list[int]) -> None:
        self._position = position
        route = cells_of(position)
        self._has_head = len(route) > 0
        self.cells = [route[-1]] + free if self._has_head else free
        self.vertex = {cell: vertex for vertex, cell in enumerate(self.cells)}
        self._edges: list[list[int]] = []
        self._side: list[int] = []
        self._forced: list[tuple[int, int]] = []
        self._way_back: list[int] = []

    def build(self, draw: Callable[[], float]) -> Work[None]:
        """Add the moves, in an order that the seed decides, and the way back."""
        board, vertex = self._position.board, self.vertex
        around = jumps(board)
        for count, cell in enumerate(self.cells):
            edges = [vertex[other] for other in around(cell) if other in vertex]
            turn = int(draw() * len(edges))
            self._edges.append(edges[turn:] + edges[:turn])
            self._side.append(int(is_dark(board, cell)))
            if count % 500 == 499:
                yield
        real = range(len(self.cells))
        if self._has_head:
            firsts = [0]
            lasts = [vertex[cell] for cell in possible_lasts(self._position, self.cells[1:])]
        else:
            major = int(2 * dark_squares(board) > tour_length(board))
            firsts = [each for each in real if self._side[each] == major]
            others = [each for each in real if self._side[each] != major]
            lasts = firsts if tour_length(board) % 2 else others
        turn = int(draw() * len(lasts))
        lasts = lasts[turn:] + lasts[:turn]
        way_back = [self._add_dummy(firsts)]
        is_even = bool(lasts) and self._side[lasts[0]] != self._side[firsts[0]]
        for _ in range(1 if is_even else 0 if self._has_head else 2):
            way_back.append(self._add_dummy(way_back[-1:]))
        self._join(way_back[-1], lasts)
        self._forced += zip([0] * self._has_head + way_back, way_back[not self._has_head :])
        self._way_back = way_back

    def _add_dummy(self, others: list[int]) -> int:
        dummy = len(self._edges)
        self._edges.append([])
        self._side.append(1 - self._side[others[0]])
        self._join(dummy, others)
        return dummy

    def _join(self, vertex: int, others: list[int]) -> None:
        self._edges[vertex] += others
        for other in others:
            self._edges[other].append(vertex)

    def add_chain(self, a: int, b: int) -> list[int]:
        """Stand for a fixed stretch of route between two vertices. Returns its dummies."""
        dummies = [self._add_dummy([a])]
        if self._side[a] != self._side[b]:
            dummies.append(self._add_dummy(dummies))
        self._join(dummies[-1], [b])
        self._forced += zip([a] + dummies, dummies + [b])
        return dummies

    def cover(self) -> Cover:
        """The state to search from. Raises Contradiction if the forced edges clash."""
        cover = Cover([tuple(edges) for edges in self._edges], self._side)
        cover.ends = self._way_back[-1:] + self._way_back[: not self._has_head]
        for a, b in self._forced:
            cover.fix(a, b)
        return cover

    def links(self, edges: Edges) -> list[tuple[int, int]]:
        """Those of a cover's edges that are moves."""
        cells = self.cells
        return [
            (cells[a], cells[b]) for a, ends in enumerate(edges) for b in ends if a < b < len(cells)
        ]

    def path(self, cycle: list[int]) -> list[int]:
        """Cut a cycle open at the way back, and start it at the knight if there is one."""
        at = cycle.index(self._way_back[0])
        path = [vertex for vertex in cycle[at:] + cycle[:at] if vertex not in self._way_back]
        return path[::-1] if self._has_head and path[0] != 0 else path
