"""Find one cycle through every vertex, or prove that there is none."""

from collections.abc import Callable

from knightcore.exact.cover import PAUSE, Contradiction, Cover
from knightcore.exact.deduce import tighten
from knightcore.exact.merge import merge_cycles
from knightcore.exact.restarts import Restarts
from knightcore.jobs.slices import Progress, Work

_FIRST_RESTART = 12  # dead ends
_STACK_VERTICES = 4_000_000  # summed over the saved states: about 130 MB


class GaveUp(Exception):  # noqa: N818 (an outcome, not an error)
    """The search passed its allowance of nodes or memory."""


def find_cycle(
    root: Cover, draw: Callable[[], float], progress: Progress, max_nodes: float = float("inf")
) -> Work[list[int] | None]:
    """The vertices in cycle order, from vertex 0; None is a proof that no cycle exists."""
    max_nodes += progress.attempts
    blame = [0.0] * len(root.live)  # how often each vertex took part in a contradiction
    restarts = Restarts(_FIRST_RESTART, 4)
    stack = [root]
    while stack:
        cover = stack.pop()
        progress.attempts += 1
        if progress.attempts > max_nodes or len(stack) * len(blame) > _STACK_VERTICES:
            raise GaveUp
        try:
            groups = yield from _settle(cover, progress)
            if len(groups) == 1:
                return cover.cycles()[0]
            near, fars = _branch(cover, groups, blame, draw)
        except Contradiction as contradiction:
            for vertex in contradiction.where:
                blame[vertex] += 1 / len(contradiction.where)
            restarts.dead_end(stack, root)
            continue
        if not stack:
            root = cover.copy()  # all that is known for certain, kept across restarts
        refused = cover.copy()
        for far in fars:
            refused.drop(near, far)
        if len(fars) == 1:
            cover.fix(near, fars[0])
        else:
            for far in [each for each in cover.live[near] if each not in fars]:
                cover.drop(near, far)
        stack += (refused, cover)
    return None


def _settle(cover: Cover, progress: Progress) -> Work[list[list[int]]]:
    """Most states merge into one cycle at once, so the dearer deductions come second."""
    progress.cover, progress.loops = cover.chosen, 0
    cover.propagate()
    yield
    yield from cover.complete(range(len(cover.live)), 0 if progress.one_by_one else PAUSE)
    groups = yield from merge_cycles(cover, progress)
    if len(groups) > 1 and cover.is_whole:
        progress.loops = 0
        yield from tighten(cover)
        groups = yield from merge_cycles(cover, progress)
    return groups


def _branch(
    cover: Cover, groups: list[list[int]], blame: list[float], draw: Callable[[], float]
) -> tuple[int, list[int]]:
    """A way out of the cycle that has the fewest, preferring where trouble has been.

    That is one edge or, for an end of the route, all the edges that would put it across the divide.
    Which room an end is in matters far more than which square.
    """
    live, ends = cover.live, cover.ends
    best: list[tuple[int, int]] = []
    best_ends: list[tuple[int, list[int]]] = []
    best_score = float("inf")
    for group, breaks in cover.strays(groups):
        inside = set(group)
        leaving = [(near, far) for near in group for far in live[near] if far not in inside]
        leaving += breaks
        if not leaving:
            raise Contradiction(group)
        trouble = sum(blame[near] + blame[far] for near, far in leaving) / len(leaving)
        across = [(e, [far for far in live[e] if (far in inside) != (e in inside)]) for e in ends]
        across = [each for each in across if len(each[1]) > 1]
        ways = len(leaving) - sum(len(fars) - 1 for _, fars in across)
        score = ways / (1 + trouble)
        if score < best_score:
            best, best_ends, best_score = leaving, across, score
    if best_ends:
        return best_ends[int(draw() * len(best_ends))]
    near, far = max(best, key=lambda edge: (1 + blame[edge[0]] + blame[edge[1]]) * (1 + draw()))
    return near, [far]
