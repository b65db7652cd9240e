"""Random walks, thousands in lockstep. A walk that meets a dead end is simply over.

Each walk has a stream of random numbers of its own, fixed by the seed and the walk's number.
So the result does not depend on the batch size, and a walk's route need not be stored: it is
played again when someone asks.
"""

from functools import partial

import numpy as np

from knightcore.arrays import Cells
from knightcore.results import Outcome
from knightcore.rules.position import may_finish
from knightcore.rules.reasons import Reason
from knightcore.search.maze import Maze
from knightcore.search.trails import BitTrails, ByteTrails, Words
from knightcore.work import Progress, Work, chance

_LARGEST_BATCH = 16_000
_COMPACT_BELOW = 0.7  # of a batch still walking; before that, dropping the rest costs more
_BATCH_BYTES = 16_000_000
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's 64-bit generator


def _streams(base: int, first: int, count: int) -> Words:
    """Well-spread starting states for a run of walks (the SplitMix64 mixer)."""
    state = np.arange(first, first + count, dtype=np.uint64)
    state = state * np.uint64(0x9E3779B97F4A7C15) + np.uint64(base)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


def _roll(streams: Words, sides: Words | np.uint64) -> Words:
    streams *= np.uint64(_MULTIPLIER)
    streams += np.uint64(_INCREMENT)
    rolls = streams >> np.uint64(24)
    rolls *= sides
    rolls >>= np.uint64(40)
    return rolls


def _replay(maze: Maze, stream: int, steps: int) -> Cells:
    """The first `steps` moves of the walk that starts with this stream."""
    path: list[int] = []
    seen = {maze.size}
    options = maze.firsts().tolist()
    while options and len(path) < steps:
        stream = (stream * _MULTIPLIER + _INCREMENT) % 2**64
        path.append(options[(stream >> 24) * len(options) >> 40])
        seen.add(path[-1])
        options = [node for node in maze.moves[path[-1]].tolist() if node not in seen]
    return maze.route(path)


def random_walks(maze: Maze, seed: int, progress: Progress) -> Work[Outcome]:
    """Never says "impossible": only the time limit ends an unlucky search."""
    if not len(maze.firsts()):
        return Reason("dead_end", maze.position.board, maze.given[-1:].tolist())
    base = int(chance(seed)() * 2**53) << 11
    trails = BitTrails(maze) if maze.size <= 64 else ByteTrails(maze)
    largest = min(_LARGEST_BATCH, max(1, _BATCH_BYTES // (maze.size + 1)))
    while True:
        tried = progress.attempts
        batch = 1 if progress.one_by_one else min(largest, 1024 + tried)
        streams = _streams(base, tried, batch)
        for walk in (yield from _lockstep(maze, trails, streams, progress)):
            tour = _replay(maze, int(streams[walk]), maze.size)
            if may_finish(maze.position, int(tour[0]), int(tour[-1])):
                progress.attempts = tried + walk + 1
                return tour
        progress.attempts = tried + batch
        yield


def _lockstep(
    maze: Maze,
    trails: BitTrails | ByteTrails,
    starts: Words,
    progress: Progress,
) -> Work[list[int]]:
    """The walks of a batch that visit every square."""
    firsts = maze.firsts()
    streams = starts.copy()
    walks = np.arange(len(starts), dtype=np.int32)
    nodes = firsts[_roll(streams, np.uint64(len(firsts))).astype(np.intp)].astype(np.uint64)
    trails.reset(len(walks))
    for depth in range(1, maze.size):
        legal = trails.visit(nodes)
        progress.best_depth = max(progress.best_depth, len(maze.given) + depth)
        progress.route = partial(_replay, maze, int(starts[walks[0]]), depth)
        yield
        can_move = legal != 0
        alive = np.count_nonzero(can_move)
        if not alive:
            return []
        if alive < _COMPACT_BELOW * len(legal) or depth == maze.size - 1:
            keep = can_move.nonzero()[0]
            legal, streams, walks = legal.take(keep), streams.take(keep), walks.take(keep)
            trails.keep(keep)
        nodes = trails.choose(_roll(streams, legal))
    progress.best_depth = len(maze.given) + maze.size
    found: list[int] = walks.tolist()
    return found
