"""Depth-first search that drops a move once it strands a square. It pauses at every step."""

from knightcore.arrays import Mask
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.search.nodes import Nodes


def backtrack(graph: Nodes, _seed: int, progress: Progress) -> Work[Outcome]:
    path: list[int] = []
    progress.route = lambda: graph.route(path)
    for first, lasts in graph.openings():
        if (yield from _descend(graph, first, lasts, path, progress)):
            return graph.route(path)
    return graph.exhausted()


def _descend(
    graph: Nodes, first: int, lasts: Mask, path: list[int], progress: Progress
) -> Work[bool]:
    """Pruning is sound: a free square with one free neighbour must be next or last."""
    size, given = graph.size, len(graph.given)
    moves = graph.moves.ravel().data
    ways = bytearray(graph.degrees.tobytes())  # each node's free neighbours
    free = bytearray([1]) * size + bytes(1)
    may_end = lasts.tobytes()
    ends_left = sum(may_end)
    tight = set((graph.degrees[:-1] <= 1).nonzero()[0].tolist())
    untried = [[first]]
    while untried[-1] or path:
        if untried[-1]:
            node = untried[-1].pop()
            path.append(node)
            progress.attempts += 1
            progress.best_depth = max(progress.best_depth, given + len(path))
            if len(path) == size and may_end[node]:
                return True
            free[node] = 0
            ends_left -= may_end[node]
            tight.discard(node)
            doomed = len(tight) > 1 or not ends_left or any(not may_end[each] for each in tight)
            onward = [other for other in moves[8 * node : 8 * node + 8] if free[other]]
            for other in onward:
                ways[other] -= 1
                if ways[other] == 1:
                    tight.add(other)
            progress.is_pruned = doomed
            untried.append([] if doomed else onward[::-1])
        else:
            untried.pop()
            progress.is_pruned = False
            node = path.pop()
            for other in moves[8 * node : 8 * node + 8]:
                if free[other]:
                    ways[other] += 1
                    if ways[other] == 2:
                        tight.remove(other)
            free[node] = 1
            ends_left += may_end[node]
            if ways[node] <= 1:
                tight.add(node)
        yield
    return False
