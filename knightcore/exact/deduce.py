"""Deductions that look at the whole graph. Neither recurses: Pyodide's stack is small."""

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


def check_connected(cover: Cover) -> None:
    """A cycle through everything needs a graph that no single vertex cuts in two."""
    edges = [fixed + live for fixed, live in zip(cover.fixed, cover.live)]
    number = [0] * len(edges)
    low = number[:]
    number[0] = low[0] = clock = 1
    stack = [(0, iter(edges[0]))]
    while True:
        vertex, targets = stack[-1]
        for target in targets:
            if not number[target]:
                clock += 1
                number[target] = low[target] = clock
                stack.append((target, iter(edges[target])))
                break
            if number[target] < low[vertex]:
                low[vertex] = number[target]
        else:
            stack.pop()
            if len(stack) <= 1:
                if clock < len(edges):
                    raise Contradiction()
                return
            parent = stack[-1][0]
            if low[vertex] >= number[parent]:
                raise Contradiction((parent,))
            if low[vertex] < low[parent]:
                low[parent] = low[vertex]


def tighten(cover: Cover) -> Work[None]:
    """Deduce all that these rules can, leaving a complete cover."""
    while True:
        cover.propagate()
        yield from cover.complete(range(len(cover.live)))
        if not settle_edges(cover):
            break
        yield
    check_connected(cover)
