"""Deductions that look at the whole graph. Neither recurses: Pyodide's stack is small."""

from collections.abc import Iterator

from knightcore.exact.cover import Contradiction, Cover
from knightcore.jobs.slices import Work


def settle_edges(cover: Cover) -> bool:
    """Drop the edges that no cover uses and fix those that all use. True if there were any.

    Two covers differ by alternating cycles, so an edge can change sides only if it lies
    within one strong component of the residual graph.
    """
    live, mates, side = cover.live, cover.mates, cover.side
    arcs = [
        used if colour else tuple([far for far in options if far not in used])
        for options, used, colour in zip(live, mates, side)
    ]
    component = _strong_components(arcs)
    crossing = [
        (near, far)
        for near, targets in enumerate(arcs)
        for far in targets
        if component[near] != component[far]
    ]
    for near, far in crossing:
        if not side[near]:
            cover.drop(near, far)
    for near, far in crossing:
        if side[near]:
            if far not in live[near]:
                raise Contradiction((near, far))
            cover.fix(near, far)
    return bool(crossing)


def _strong_components(arcs: list[tuple[int, ...]]) -> list[int]:
    """Tarjan's algorithm. Finished vertices get a label above every visiting number."""
    size = len(arcs)
    low = [0] * size
    waiting: list[int] = []
    clock = 0
    for root in range(size):
        if low[root]:
            continue
        clock += 1
        low[root] = clock
        stack = [(root, clock, len(waiting), iter(arcs[root]))]
        waiting.append(root)
        while stack:
            vertex, number, mark, targets = stack[-1]
            for target in targets:
                if not low[target]:
                    clock += 1
                    low[target] = clock
                    stack.append((target, clock, len(waiting), iter(arcs[target])))
                    waiting.append(target)
                    break
                if low[target] < low[vertex]:
                    low[vertex] = low[target]
            else:
                stack.pop()
                if low[vertex] == number:
                    for member in waiting[mark:]:
                        low[member] = size + number
                    del waiting[mark:]
                elif low[vertex] < low[stack[-1][0]]:
                    low[stack[-1][0]] = low[vertex]
    return low


def cuts(cover: Cover, second: int) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """The parts of the graph that share no cycle with the edge from vertex 0 to `second`.

    Each comes after the vertex that cuts it off, as in `((7,), [8, 9])`. The last is the part
    that the search cannot reach without vertex 0, if there is one, and it comes after `()`.
    """
    edges = [fixed + live for fixed, live in zip(cover.fixed, cover.live)]
    number = [0] * len(edges)  # in visiting order, from 1
    low = number[:]  # the lowest number that each vertex's subtree has an edge to
    number[0] = 1
    number[second] = low[second] = clock = 2
    visited = [second]
    stack = [(second, iter(edges[second]), 0)]
    while stack:
        vertex, targets, mark = stack[-1]
        for target in targets:
            if not number[target]:
                clock += 1
                number[target] = low[target] = clock
                stack.append((target, iter(edges[target]), len(visited)))
                visited.append(target)
                break
            if number[target] < low[vertex]:
                low[vertex] = number[target]
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                if low[vertex] >= number[parent]:
                    yield (parent,), visited[mark:]
                    del visited[mark:]
                elif low[vertex] < low[parent]:
                    low[parent] = low[vertex]
    if clock < len(edges):
        yield (), [vertex for vertex, seen in enumerate(number) if not seen]


def check_connected(cover: Cover) -> None:
    """A cycle through everything needs a graph that no single vertex cuts in two."""
    for cut, _ in cuts(cover, (cover.fixed[0] + cover.live[0])[0]):
        raise Contradiction(cut)


def tighten(cover: Cover) -> Work[None]:
    """Deduce all that these rules can, leaving a complete cover."""
    while True:
        cover.propagate()
        yield from cover.complete(range(len(cover.live)))
        if not settle_edges(cover):
            break
        yield
    check_connected(cover)
