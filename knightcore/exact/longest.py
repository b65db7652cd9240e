"""The longest route that is left. It asks for one square more until that is proved impossible.

A route of a given length leaves out a known number of squares of each colour, so each question
is the exact solver's with a few squares to spare.
"""

from __future__ import annotations

from collections.abc import Callable

from knightcore.exact.cover import Contradiction, Cover
from knightcore.exact.deduce import cuts
from knightcore.exact.finish import Outcome, Strategy
from knightcore.exact.merge import merge_cycles
from knightcore.exact.restarts import Restarts
from knightcore.exact.survey import Survey
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.board import is_dark, tour_length
from knightcore.rules.errors import over_limit
from knightcore.rules.position import Position, cells_of, rules_of
from knightcore.rules.reasons import Reason

MAX_LEFT = 10_000  # free squares
_FIRST_RESTART = 50  # dead ends
_GREEDY_PAUSE = 500  # moves between two pauses


class Best:
    """The longest route so far. It stands if the search is stopped."""

    def __init__(self, position: Position) -> None:
        self.cells = list(cells_of(position))
        self.is_proved = False


class _Sparing(Cover):
    """A cover that may leave out `spare` more vertices of each colour.

    A vertex that is left out is marked by two fixed edges to itself.
    """

    spare: list[int]
    needed: list[bool]

    def copy(self) -> _Sparing:
        twin = _Sparing([], self.side)
        twin.chains, twin.touched, twin.spare = self.chains, self.touched[:], self.spare[:]
        twin.live, twin.fixed, twin.needed = self.live[:], self.fixed[:], self.needed[:]
        twin.mates, twin.far_end = self.mates[:], self.far_end[:]
        return twin

    def is_optional(self, vertex: int) -> bool:
        return not (self.needed[vertex] or self.fixed[vertex]) and self.spare[self.side[vertex]] > 0

    def leave_out(self, vertex: int) -> None:
        if not self.is_optional(vertex):
            raise Contradiction((vertex,))
        for other in self.live[vertex]:
            self.drop(vertex, other)
        self.fixed[vertex] = (vertex, vertex)
        self.spare[self.side[vertex]] -= 1
        if not self.spare[self.side[vertex]]:
            self.touched += range(len(self.live))

    def propagate(self) -> None:
        live, fixed, touched = self.live, self.fixed, self.touched
        while touched:
            vertex = touched.pop()
            options, need = live[vertex], 2 - len(fixed[vertex])
            if len(options) < need:
                self.leave_out(vertex)
            elif need == 0:
                for other in options:
                    self.drop(vertex, other)
            elif len(options) == need and not self.is_optional(vertex):
                self.fix(vertex, options[0])

    def beyond_cuts(self) -> list[int]:
        """The vertices that share no cycle with vertices 0 and 1, which are linked."""
        beyond = [vertex for _, part in cuts(self, 1) for vertex in part]
        return sorted([v for v in beyond if self.fixed[v] != (v, v)])

    def starved(self) -> list[set[int]]:
        """Sets of vertices that lack links, so that one of each set must be left out.

        Leaving out a vertex frees two links at most, which bounds how many must go.
        """
        fixed, mates = self.fixed, self.mates
        lacking = []
        for vertex in range(len(fixed)):
            try:
                while len(fixed[vertex]) + len(mates[vertex]) < 2:
                    self._augment(vertex)
            except Contradiction as stuck:
                lacking.append((2 - len(fixed[vertex]) - len(mates[vertex]), set(stuck.where)))
        groups: list[tuple[int, set[int]]] = []
        for lack, group in lacking:
            for other in [each for each in groups if each[1] & group]:
                groups.remove(other)
                lack, group = lack + other[0], group | other[1]
            groups.append((lack, group))
        spare = self.spare[:]
        for lack, group in groups:
            side = self.side[next(iter(group))]
            spare[side] -= (lack + 1) // 2
            if spare[side] < 0 or sum(map(self.is_optional, group)) < (lack + 1) // 2:
                raise Contradiction(group)
        return [group for _, group in groups]


class _Question:
    """Is there a route of `length` squares from `head`? One or two dummy vertices close it."""

    def __init__(self, survey: Survey, head: int, length: int) -> None:
        board, self._dummies = survey.position.board, 1 if length % 2 else 2
        self._cells = [head] + [-1] * self._dummies + [c for c in survey.cells() if c != head]
        vertex = {cell: at for at, cell in enumerate(self._cells)}
        side = [int(is_dark(board, cell) != is_dark(board, head)) for cell in self._cells]
        side[1], side[self._dummies] = 1, length % 2
        edges = [
            [vertex[n] for n in survey.around(c) if n in vertex] if c >= 0 else []
            for c in self._cells
        ]
        real = range(1 + self._dummies, len(side))
        way_back = [(at, at + 1) for at in range(self._dummies)]
        for a, b in way_back + [(self._dummies, v) for v in real if side[v] != length % 2]:
            edges[a].append(b)
            edges[b].append(a)
        self._size = length + self._dummies
        root = self._root = _Sparing([tuple(each) for each in edges], side)
        root.chains, root.needed = self._size, [False] * len(side)
        root.spare = [side.count(each) - self._size // 2 for each in (0, 1)]
        for a, b in way_back:
            root.fix(a, b)
        self._blame = [1.0] * len(side)

    def answer(self, draw: Callable[[], float]) -> Work[list[int] | None]:
        stack = [self._root] if min(self._root.spare) >= 0 else []
        restarts = Restarts(_FIRST_RESTART, 2)
        while stack:
            cover = stack.pop()
            yield
            try:
                cover.propagate()
                while beyond := cover.beyond_cuts():
                    for vertex in beyond:
                        cover.leave_out(vertex)
                    cover.propagate()
                if not stack:
                    self._root = cover.copy()
                if starved := cover.starved():
                    stack += self._spare_one(cover, starved, draw)
                    continue
                groups = yield from merge_cycles(cover, Progress())
                if len(cycle := cover.cycles()[0]) >= self._size:
                    cycle = cycle[:1] + cycle[:0:-1] if cycle[1] == 1 else cycle
                    return [self._cells[v] for v in cycle if self._cells[v] >= 0]
                stack += self._open_loop(cover, groups, draw)
            except Contradiction as contradiction:
                for vertex in contradiction.where:
                    self._blame[vertex] += 1 / len(contradiction.where)
                restarts.dead_end(stack, self._root)
        return None

    def _spare_one(
        self, cover: _Sparing, groups: list[set[int]], draw: Callable[[], float]
    ) -> list[_Sparing]:
        options = min(
            [[v for v in sorted(group) if cover.is_optional(v)] for group in groups], key=len
        )
        vertex = min(options, key=lambda v: (len(cover.live[v]) - 1 + draw()) / self._blame[v])
        kept = cover.copy()
        kept.needed[vertex] = True
        kept.touched.append(vertex)
        cover.leave_out(vertex)
        return [kept, cover]

    def _open_loop(
        self, cover: _Sparing, groups: list[list[int]], draw: Callable[[], float]
    ) -> list[_Sparing]:
        loops = [set(group) for group in groups if len(group) > 1]
        leaving = min(
            [
                [(a, b) for a in sorted(loop) for b in cover.live[a] if b not in loop]
                for loop in loops
            ],
            key=len,
        )
        if not leaving:
            raise Contradiction
        blame = self._blame
        a, b = max(leaving, key=lambda edge: (blame[edge[0]] + blame[edge[1]]) * (1 + draw()))
        refused = cover.copy()
        refused.drop(a, b)
        cover.fix(a, b)
        return [refused, cover]


def _greedy(
    survey: Survey, before: list[int], head: int, draw: Callable[[], float], best: Best
) -> Work[None]:
    """Warnsdorff's rule, which turns the route's tail round when it is stuck.

    `best` is brought up to date before every pause, since the time may run out at any of them.
    """
    route, free, around = [head], bytearray(survey.free), survey.around
    free[head], turns = 0, 0
    while turns < 40 + len(route) // 4:
        ways = [
            (sum([free[m] for m in around(n)]) or 9, draw(), n)
            for n in around(route[-1])
            if free[n]
        ]
        if ways and (min(ways)[0] < 9 or turns > 20):
            route.append(min(ways)[2])
            free[route[-1]], turns = 0, 0
            if len(route) % _GREEDY_PAUSE:
                continue
        else:
            turns += 1
            if pivots := [n for n in around(route[-1]) if n == head or survey.free[n] > free[n]]:
                at = route.index(pivots[int(draw() * len(pivots))]) + 1
                route[at:] = route[at:][::-1]
        if len(before) + len(route) > len(best.cells):
            best.cells = before + route
        yield


def _guess(position: Position, best: Best, draw: Callable[[], float]) -> Work[None]:
    survey, given = Survey(position), list(cells_of(position))
    heads = given[-1:] or survey.cells()
    for head in heads[:: 1 + len(heads) // 8]:
        yield from _greedy(survey, given[:-1], head, draw, best)


def furthest(position: Position, best: Best, solver: Strategy) -> Work[Best]:
    """`solver` is asked for a whole tour. As that may take all the time, a guess runs beside it."""
    rules_of(position).require("longest", ())
    draw, given = chance(0), list(cells_of(position))
    is_small = tour_length(position.board) - len(given) <= MAX_LEFT
    solving, guessing = solver(position, 0, Progress()), _guess(position, best, draw)
    try:
        while True:
            next(solving)
            if is_small:
                for _ in guessing:  # one slice of it; MicroPython's `next` takes no default
                    break
            yield
    except StopIteration as stop:
        outcome: Outcome = stop.value
    if not isinstance(outcome, Reason):
        best.cells, best.is_proved = list(outcome), True
        return best
    if not is_small:
        raise over_limit("pattern_limit", limit=f"{MAX_LEFT:,}")
    yield from guessing
    survey, before = Survey(position), given[:-1]
    for head in given[-1:] or survey.cells():
        while found := (yield from _longer(survey, head, len(best.cells) - len(before), draw)):
            best.cells = before + found
    best.is_proved = True
    return best


def _longer(
    survey: Survey, head: int, than: int, draw: Callable[[], float]
) -> Work[list[int] | None]:
    if than == 1:
        return next(([head, cell] for cell in survey.around(head) if survey.free[cell]), None)
    return (yield from _Question(survey, head, than + 1).answer(draw))
