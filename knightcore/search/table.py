"""Count through the tables of move digits like an odometer, a batch at a time.

A batch is a run of prefixes of one length, in digit order. Each gets every next digit, and a
prefix that dies takes with it every table that begins with it. The stack holds one batch for
each length, so memory does not grow with the number of tables tried.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import Cells, Mask, as_cells
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.reasons import Reason
from knightcore.search.nodes import Nodes

_STACK_BYTES = 64_000_000
_LARGEST_BATCH = 2048
_TAKEN = 255  # in place of a count of neighbours


class OutOfRoom(Exception):  # noqa: N818 (an outcome, not an error)
    """The prefixes are too long, on too large a board, for the stack's allowance."""


@dataclass
class _Level:
    """Prefixes of one length: `nodes[i]` follows survivor `parents[i]` of the batch above."""

    survivors: NDArray[np.intp]  # their rows in that batch
    ways: NDArray[np.uint8]  # for each survivor, each node's free neighbours
    parents: NDArray[np.intp]
    nodes: Cells
    begin: int = 0  # the batch in hand is [begin:end]
    end: int = 0


def table(graph: Nodes, _seed: int, progress: Progress) -> Work[Outcome]:
    try:
        for found in all_tours(graph, progress):
            if found is not None:
                return found
            yield
    except OutOfRoom:
        return Reason("too_big", graph.position.board)
    return graph.exhausted()


def all_tours(graph: Nodes, progress: Progress) -> Generator[Sequence[int] | None, None, None]:
    """Every tour in digit order, with None wherever the work can pause."""
    width = graph.size + 1
    largest = min(_LARGEST_BATCH, max(1, _STACK_BYTES // width**2))
    for first, lasts in graph.openings():
        ways = graph.degrees[None, :].copy()
        ways[:, -1] = _TAKEN
        only = np.zeros(1, np.intp)
        stack = [_Level(only, ways, only, np.array([first], np.int32))]
        while stack:
            level = stack[-1]
            if level.end == len(level.nodes):
                stack.pop()
                continue
            # Small batches first: the first tour often comes before large ones would pay.
            batch = 1 if progress.one_by_one else min(largest, 16 + progress.attempts // 64)
            level.begin, level.end = level.end, min(level.end + batch, len(level.nodes))
            nodes = level.nodes[level.begin : level.end]
            progress.attempts += len(nodes)
            progress.best_depth = max(progress.best_depth, len(graph.given) + len(stack))
            progress.route = partial(_first_route, graph, stack)
            if len(stack) == graph.size:
                yield from _finished(graph, stack, lasts[nodes].nonzero()[0], progress)
                yield None
                continue
            if len(stack) * width > _STACK_BYTES:
                raise OutOfRoom
            yield None
            stack.append(_extend(graph, level, lasts))


def _extend(graph: Nodes, level: _Level, lasts: Mask) -> _Level:
    """Play the batch's moves, and list the legal next digits of the prefixes that live on.

    A prefix is dead once it strands a square: one with a single free neighbour, that is not
    next, has to be last, and only one square can be.
    """
    nodes = level.nodes[level.begin : level.end]
    ways = level.ways[level.parents[level.begin : level.end]]
    rows = np.arange(len(nodes), dtype=np.intp)
    ways[rows, nodes] = _TAKEN
    tight = ways <= 1
    alive = tight.sum(axis=1, dtype=np.int32) <= 1
    alive &= ~(tight & ~lasts).any(axis=1)
    alive &= (ways[:, lasts] <= 8).any(axis=1)
    ways, targets = ways[alive], graph.moves[nodes[alive]]
    rows = rows[: len(ways), None]
    around = ways[rows, targets]
    legal = around <= 8
    ways[rows, targets] = around - legal
    parents, digits = legal.nonzero()
    return _Level(alive.nonzero()[0], ways, parents, targets[parents, digits])


def _routes(graph: Nodes, stack: list[_Level], rows: NDArray[np.intp]) -> Cells:
    """The routes of some rows of the deepest batch, traced up the stack."""
    nodes = np.empty((len(rows), len(stack)), np.int32)
    for depth in reversed(range(len(stack))):
        level = stack[depth]
        nodes[:, depth] = level.nodes[level.begin + rows]
        rows = level.survivors[level.parents[level.begin + rows]]
    given = np.broadcast_to(graph.given, (len(nodes), len(graph.given)))
    return np.concatenate([given, graph.cells[nodes]], axis=1)


def _finished(
    graph: Nodes, stack: list[_Level], rows: NDArray[np.intp], progress: Progress
) -> Generator[Sequence[int], None, None]:
    """The tours in these rows. At each, `attempts` leaves out what the batches hold beyond it."""
    tried, ancestors = progress.attempts, rows
    beyond = np.zeros(len(rows), np.intp)
    for level in reversed(stack):
        beyond += level.end - level.begin - 1 - ancestors
        ancestors = level.survivors[level.parents[level.begin + ancestors]]
    for route, extra in zip(_routes(graph, stack, rows), beyond.tolist()):
        progress.attempts = tried - extra
        yield as_cells(route)
    progress.attempts = tried


def _first_route(graph: Nodes, stack: list[_Level]) -> Sequence[int]:
    return as_cells(_routes(graph, stack, np.zeros(1, np.intp))[0])
