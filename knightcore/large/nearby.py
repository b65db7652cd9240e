"""Proves a position lost from one part of its board.

The squares of a window must have their links, and make no loop. The squares round its rim may do
as they like, which only helps: if even then there is no way, there is none on the whole board.
"""

from collections.abc import Iterable

from knightcore.exact.cover import PAUSE, Contradiction, Cover, without
from knightcore.exact.cycle import GaveUp, find_cycle
from knightcore.exact.graph import Graph
from knightcore.exact.survey import Survey
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import cells_of, last_of
from knightcore.rules.reasons import Reason

_MOST_CENTRES = 400
_MOST_INSIDE = 30_000
_EFFORT = 250_000  # nodes times vertices


class _Window(Cover):
    """A `loose` vertex may have fewer than two edges: its others are outside."""

    is_whole = False
    loose: frozenset[int]

    def copy(self) -> "_Window":
        return _loosened(super().copy(), self.loose)

    def propagate(self) -> None:
        live, fixed, touched = self.live, self.fixed, self.touched
        while touched:
            vertex = touched.pop()
            options, need = live[vertex], 2 - len(fixed[vertex])
            if need == 0:
                for other in options:
                    self.drop(vertex, other)
            elif len(options) <= need and vertex not in self.loose:
                if len(options) < need:
                    raise Contradiction((vertex,))
                self.fix(vertex, options[0])

    def complete(self, order: Iterable[int], pause: int = PAUSE) -> Work[None]:
        return super().complete([vertex for vertex in order if vertex not in self.loose], pause)

    def _augment(self, root: int) -> int:
        """Where no vertex lacks an edge, a loose one gives one up."""
        try:
            return super()._augment(root)
        except Contradiction as stuck:
            donor = next((vertex for vertex in stuck.where if vertex in self.loose), None)
            if donor is None:
                raise
            mates, earlier = self.mates, set(stuck.where[: stuck.where.index(donor)])
            far = next(
                f for f in mates[donor] if earlier.intersection(self.live[f]) - set(mates[f])
            )
            mates[far], mates[donor] = without(mates[far], donor), without(mates[donor], far)
            return super()._augment(root)

    def strays(self, groups: list[list[int]]) -> list[tuple[list[int], list[tuple[int, int]]]]:
        """A loop can also open at a loose vertex."""
        loops = [g for g in groups if len(self.fixed[g[0]] + self.mates[g[0]]) == 2]
        return [
            (g, [(v, far) for v in g if v in self.loose for far in self.mates[v]]) for g in loops
        ]

    def cycles(self) -> list[list[int]]:
        """The loops, and as one more group all the paths, which lead outside."""
        edges = self.chosen()
        group_of = [-1] * len(edges)
        groups: list[list[int]] = []
        for firsts in [
            [v for v, own in enumerate(edges) if len(own) < 2],
            *([v] for v in range(len(edges))),
        ]:
            if firsts and group_of[firsts[0]] < 0:
                for vertex in firsts:
                    group_of[vertex] = len(groups)
                for vertex in firsts:
                    for other in edges[vertex]:
                        if group_of[other] < 0:
                            group_of[other] = len(groups)
                            firsts.append(other)
                groups.append(firsts)
        return groups


def _loosened(cover: Cover, loose: frozenset[int]) -> _Window:
    window = _Window([], cover.side)
    vars(window).update(vars(cover), loose=loose)
    return window


def refute_near(
    survey: Survey, trouble: list[int], radius: int, progress: Progress
) -> Work[Reason | None]:
    """Looks round the trouble, and then round the latest moves too."""
    route = cells_of(survey.position)
    for centres in (trouble[:_MOST_CENTRES], [*trouble[:_MOST_CENTRES], *route[-_MOST_CENTRES:]]):
        if (yield from _is_lost(survey, centres, radius, progress)):
            return Reason("exhausted_near", survey.position.board, trouble[:50])
    return None


def _inside(survey: Survey, centres: list[int], radius: int) -> set[int]:
    board, inside = survey.position.board, set[int]()
    for row, col in {(cell // board.cols // 2 * 2, cell % board.cols // 2 * 2) for cell in centres}:
        left, right = max(0, col - radius), min(board.cols, col + radius + 2)
        for line in range(max(0, row - radius), min(board.rows, row + radius + 2)):
            inside.update(range(line * board.cols + left, line * board.cols + right))
    return {cell for cell in inside if survey.free[cell]}


def _is_lost(survey: Survey, centres: list[int], radius: int, progress: Progress) -> Work[bool]:
    position = survey.position
    route, last = cells_of(position), last_of(position)
    ends = [*route[-1:], *route[: position.closed], *([] if last is None else [last])]
    inside = _inside(survey, centres + ends, radius)
    near = {other for cell in (*inside, *ends) for other in survey.around(cell)}
    rim = {cell for cell in near - inside if survey.free[cell]}
    if len(inside) > _MOST_INSIDE or len(inside) + len(rim) >= survey.left:
        return False
    draw = chance(0)
    graph = Graph(position, sorted(inside | rim))
    yield from graph.build(draw)
    try:
        cover = graph.cover()
        is_end_open = last is None and not position.closed
        loose = [graph.vertex[cell] for cell in rim] + cover.ends * is_end_open
        cover.chains = 2 * len(cover.live)  # so that no loop is ever the whole
        nodes = max(12, _EFFORT // len(cover.live))
        return (
            yield from find_cycle(_loosened(cover, frozenset(loose)), draw, progress, nodes)
        ) is None
    except Contradiction:
        return True
    except GaveUp:
        return False
