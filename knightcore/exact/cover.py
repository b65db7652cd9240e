"""The state of the search for one cycle through every vertex of a two-coloured graph.

Glossary:
    fixed edge  one that the cycle must use
    live edge   one that is still undecided
    chain       a path of fixed edges
    cover       two edges at every vertex, all the fixed ones among them: one or more cycles
    mates       the live edges that the current cover uses
"""

from collections.abc import Iterable
from typing import TypeAlias

from knightcore.jobs.slices import Work

Edges: TypeAlias = list[tuple[int, ...]]

PAUSE = 1000  # vertices looked at between two slices


class Contradiction(Exception):  # noqa: N818 (the search's normal way back, not an error)
    """No cycle is possible from this state. `where` are the vertices that showed it."""

    def __init__(self, where: Iterable[int] = ()) -> None:
        self.where = list(where)


def without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


class Cover:
    """Each vertex's edges are a tuple, so that a copy for a branch is a few flat list copies."""

    is_whole = True  # and not a window on a larger graph

    def __init__(self, live: Edges, side: list[int]) -> None:
        size = len(live)
        self.side = side
        self.live = live
        self.fixed: Edges = [()] * size
        self.mates: Edges = [()] * size
        self.far_end = list(range(size))  # of the chain that ends at each vertex
        self.ends: list[int] = []  # dummies with one edge to choose: to an end of the route
        self.chains = size
        self.touched = list(range(size))  # vertices for `propagate` to look at

    def copy(self) -> "Cover":
        twin = Cover([], self.side)
        twin.ends, twin.chains, twin.touched = self.ends, self.chains, self.touched[:]
        twin.live, twin.fixed = self.live[:], self.fixed[:]
        twin.mates, twin.far_end = self.mates[:], self.far_end[:]
        return twin

    def drop(self, a: int, b: int) -> None:
        live, mates = self.live, self.mates
        live[a], live[b] = without(live[a], b), without(live[b], a)
        if b in mates[a]:
            mates[a], mates[b] = without(mates[a], b), without(mates[b], a)
        self.touched += (a, b)

    def fix(self, a: int, b: int) -> None:
        fixed, mates, far_end = self.fixed, self.mates, self.far_end
        if len(fixed[a]) == 2 or len(fixed[b]) == 2:
            raise Contradiction((a, b))
        self.drop(a, b)
        for vertex, other in ((a, b), (b, a)):
            fixed[vertex] += (other,)
            if len(fixed[vertex]) + len(mates[vertex]) > 2:
                spare, mates[vertex] = mates[vertex][0], mates[vertex][1:]
                mates[spare] = without(mates[spare], vertex)
        first, last = far_end[a], far_end[b]
        if first == b:
            if self.chains > 1:
                raise Contradiction((a, b))
            return
        far_end[first], far_end[last] = last, first
        self.chains -= 1
        if self.chains > 1 and last in self.live[first]:
            self.drop(first, last)  # it would close a short cycle

    def propagate(self) -> None:
        """Apply "every vertex has exactly two edges" until nothing more follows."""
        live, fixed, touched = self.live, self.fixed, self.touched
        while touched:
            vertex = touched.pop()
            options, need = live[vertex], 2 - len(fixed[vertex])
            if len(options) < need:
                raise Contradiction((vertex,))
            if need == 0:
                for other in options:
                    self.drop(vertex, other)
            elif len(options) == need:
                self.fix(vertex, options[0])

    def complete(self, order: Iterable[int], pause: int = PAUSE) -> Work[None]:
        """Give every vertex in `order` two edges, or name a set that cannot have them."""
        fixed, mates = self.fixed, self.mates
        effort = 0
        for vertex in order:
            while len(fixed[vertex]) + len(mates[vertex]) < 2:
                effort += self._augment(vertex)
                if effort > pause:
                    effort = 0
                    yield

    def _augment(self, root: int) -> int:
        """Flip the shortest alternating path from `root` to a vertex that also lacks an edge."""
        live, fixed, mates = self.live, self.fixed, self.mates
        came_from = {root: root}
        queue = [root]
        for near in queue:
            used = mates[near]
            for far in live[near]:
                if far in used or far in came_from:
                    continue
                came_from[far] = near
                if len(fixed[far]) + len(mates[far]) < 2:
                    self._flip(far, came_from)
                    return len(queue)
                for onward in mates[far]:
                    if onward not in came_from:
                        came_from[onward] = far
                        queue.append(onward)
        raise Contradiction(queue)

    def _flip(self, far: int, came_from: dict[int, int]) -> None:
        mates = self.mates
        while True:
            near = came_from[far]
            mates[near] += (far,)
            mates[far] += (near,)
            far = came_from[near]
            if far == near:
                return
            mates[near], mates[far] = without(mates[near], far), without(mates[far], near)

    def strays(self, groups: list[list[int]]) -> list[tuple[list[int], list[tuple[int, int]]]]:
        """The cycles to branch on, each with any ways to open it other than by joining another."""
        return [(group, []) for group in sorted(groups, key=len)[:-1]]

    def chosen(self) -> Edges:
        return [fixed + mates for fixed, mates in zip(self.fixed, self.mates)]

    def cycles(self) -> list[list[int]]:
        """The cycles of a complete cover, each in order."""
        fixed, mates = self.fixed, self.mates
        seen = [False] * len(fixed)
        found = []
        for first, done in enumerate(seen):
            if done:
                continue
            cycle = []
            before, vertex = -1, first
            while not seen[vertex]:
                seen[vertex] = True
                cycle.append(vertex)
                one, other = fixed[vertex] + mates[vertex]
                before, vertex = vertex, (other if one == before else one)
            found.append(cycle)
        return found
