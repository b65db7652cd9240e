"""Random walks, thousands in lockstep. A walk that meets a dead end is simply over.

Each walk has a stream of random numbers of its own, fixed by the seed and the walk's number.
So the result does not depend on the batch size, and a walk's route need not be stored: it is
played again when someone asks.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from knightcore.arrays import Cells
from knightcore.exact.finish import Outcome
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import may_finish
from knightcore.rules.reasons import Reason
from knightcore.search.nodes import Nodes
from knightcore.search.trails import BitTrails, ByteTrails, Words

_COMPACT_BELOW = 0.7  # of a batch still walking; before that, dropping the rest costs more
_SAMPLE = 512  # walks, which are enough to judge that by

# A draw is a 60-bit fraction. Times the number of legal moves, its whole part is the pick, and
# the rest serves for the next move. Ten moves use at most 30 of its bits.
_BITS, _MOVES_PER_DRAW = 60, 10
_FRACTION = (1 << _BITS) - 1
_DRAWS_PER_WALK = 1 << 17  # enough for the largest board
_GOLDEN = 0x9E3779B97F4A7C15


def _keys(base: int, first: int, count: int) -> Words:
    """Where each of a run of walks begins in the seed's stream."""
    walks = np.arange(first, first + count, dtype=np.uint64)
    return walks * np.uint64(_GOLDEN * _DRAWS_PER_WALK % 2**64) + np.uint64(base)


def _draws(keys: Words, number: int) -> Words:
    """Each walk's draw of this number, by SplitMix64."""
    state = keys + np.uint64(_GOLDEN * number % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state ^= state >> np.uint64(shift)
        state *= np.uint64(factor)
    state >>= np.uint64(64 - _BITS)
    return state


def _starts(graph: Nodes, keys: Words) -> Cells:
    """The first square has a draw to itself, since it can be any of a million."""
    firsts = graph.firsts()
    picks = (_draws(keys, 0) >> np.uint64(_BITS - 40)) * np.uint64(len(firsts)) >> np.uint64(40)
    return firsts.take(picks.astype(np.intp))


def _replay(graph: Nodes, key: int, steps: int) -> Sequence[int]:
    """The first `steps` squares of one walk."""
    keys = np.array([key], np.uint64)
    path = [int(_starts(graph, keys)[0])]
    seen = {graph.size, path[0]}
    draw = 0
    for move in range(steps - 1):
        options = [node for node in graph.moves[path[-1]].tolist() if node not in seen]
        if not options:
            break
        if move % _MOVES_PER_DRAW == 0:
            draw = int(_draws(keys, 1 + move // _MOVES_PER_DRAW)[0])
        pick, draw = divmod(draw * len(options), 1 << _BITS)
        path.append(options[pick])
        seen.add(path[-1])
    return graph.route(path)


def random_walks(graph: Nodes, seed: int, progress: Progress) -> Work[Outcome]:
    """Never says "impossible": only the time limit ends an unlucky search."""
    if not len(graph.firsts()):
        return Reason("dead_end", graph.position.board, graph.given[-1:].tolist())
    base = int(chance(seed)() * 2**53) << 11
    board = graph.position.board
    trails = BitTrails(graph) if board.rows * board.cols <= 64 else ByteTrails(graph)
    while True:
        tried = progress.attempts
        batch = 1 if progress.one_by_one else min(trails.largest_batch, 1024 + tried)
        keys = _keys(base, tried, batch)
        progress.attempts = tried + 1  # a walk counts from its first move
        for walk in (yield from _lockstep(graph, trails, keys, progress)):
            tour = _replay(graph, int(keys[walk]), graph.size)
            if may_finish(graph.position, tour[0], tour[-1]):
                progress.attempts = tried + walk + 1
                return tour
        progress.attempts = tried + batch
        yield


def _lockstep(
    graph: Nodes, trails: BitTrails | ByteTrails, keys: Words, progress: Progress
) -> Work[list[int]]:
    """The walks of a batch that visit every square."""
    walks = np.arange(len(keys), dtype=np.intp)
    trails.reset(_starts(graph, keys))
    for move in range(graph.size - 1):
        if move % _MOVES_PER_DRAW == 0:
            draws = _draws(keys.take(walks), 1 + move // _MOVES_PER_DRAW)
        legal = trails.visit()
        progress.best_depth = max(progress.best_depth, len(graph.given) + move + 1)
        progress.route = partial(_replay, graph, int(keys[walks[0]]), move + 1)
        yield
        sample = legal[:_SAMPLE]
        if np.count_nonzero(sample) < _COMPACT_BELOW * len(sample) or move == graph.size - 2:
            keep = (legal != 0).nonzero()[0]
            if not len(keep):
                return []
            legal, draws, walks = legal.take(keep), draws.take(keep), walks.take(keep)
            trails.keep(keep)
        draws *= legal
        picks = np.right_shift(draws, np.uint64(_BITS), out=legal)
        draws &= np.uint64(_FRACTION)
        trails.choose(picks)
    progress.best_depth = len(graph.given) + graph.size
    found: list[int] = walks.tolist()
    return found
