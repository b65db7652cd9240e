"""Which squares each walk of a batch has visited, and so where it may go.

Both kinds work alike: `visit` marks one node for each walk and returns its number of legal
moves, and `choose` then takes each walk's pick among them, in digit order. A walk with no move
goes to the wall, and stays there.
"""

import numpy as np
from numpy.typing import NDArray

from knightcore.search.maze import Maze
from knightcore.work import chance

Words = NDArray[np.uint64]

_HASH_BITS = 10
_NODE_BITS, _COUNT_SHIFT = 7, 60

# For each set of digits, as bits: whether each digit is in it, and the digits with those first.
_MEMBERS = np.arange(256, dtype=np.uint8)[:, None] >> np.arange(8, dtype=np.uint8) & 1
_IN_ORDER = np.argsort(1 - _MEMBERS, axis=1, kind="stable")
_SIZES = _MEMBERS.sum(axis=1, dtype=np.uint64)


def _look_up(table: Words, places: Words) -> Words:
    """No place is ever out of range; "wrap" is just numpy's fastest mode."""
    found: Words = table.take(places.view(np.int64), mode="wrap")
    return found


class BitTrails:
    """One 64-bit word a walk, for up to 64 free squares.

    A multiplication gathers a node's free neighbours into a small perfect hash, as chess
    programs do for sliding pieces. That finds a menu: the legal moves, packed in one word.
    """

    _free: Words
    _menus: Words

    def __init__(self, maze: Maze) -> None:
        bits = np.append(np.uint64(1) << np.arange(maze.size, dtype=np.uint64), np.uint64(0))
        targets = bits[maze.moves]
        self._reach = np.bitwise_or.reduce(targets, axis=1)
        self._magic = np.zeros(maze.size + 1, np.uint64)
        table = np.full((maze.size + 1, 1 << _HASH_BITS), maze.size, np.uint64)
        places = np.arange(8, dtype=np.uint64) * np.uint64(_NODE_BITS)
        draw = chance(0)
        for node in range(maze.size):
            sets = np.flatnonzero(~_MEMBERS[:, targets[node] == 0].any(axis=1))
            words = _MEMBERS[sets].astype(np.uint64) @ targets[node]
            menus = (maze.moves[node][_IN_ORDER[sets]].astype(np.uint64) << places).sum(axis=1)
            menus |= _SIZES[sets] << np.uint64(_COUNT_SHIFT)
            menus[0] = maze.size
            while True:
                self._magic[node] = int(draw() * 2**32) << 32 | int(draw() * 2**32)
                hashes = (words * self._magic[node] >> np.uint64(64 - _HASH_BITS)).astype(np.intp)
                table[node, hashes] = menus
                if np.array_equal(table[node, hashes], menus):
                    break
        self._table = table.ravel()

    def reset(self, count: int) -> None:
        self._free = np.full(count, 2**64 - 1, np.uint64)

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._free, self._menus = self._free.take(rows), self._menus.take(rows)

    def visit(self, nodes: Words) -> Words:
        self._free ^= np.uint64(1) << nodes
        hashes = _look_up(self._reach, nodes)
        hashes &= self._free
        hashes *= _look_up(self._magic, nodes)
        hashes >>= np.uint64(64 - _HASH_BITS)
        hashes += nodes << np.uint64(_HASH_BITS)
        self._menus = _look_up(self._table, hashes)
        return self._menus >> np.uint64(_COUNT_SHIFT)

    def choose(self, picks: Words) -> Words:
        picks *= np.uint64(_NODE_BITS)
        self._menus >>= picks
        self._menus &= np.uint64((1 << _NODE_BITS) - 1)
        return self._menus


class ByteTrails:
    """One byte a square and walk, for any board."""

    _nodes: NDArray[np.intp]
    _legal: NDArray[np.uint8]

    def __init__(self, maze: Maze) -> None:
        self._moves, self._wall = maze.moves, maze.size

    def reset(self, count: int) -> None:
        width = self._wall + 1
        self._free = np.ones(count * width, np.bool_)
        self._free[self._wall :: width] = False
        self._rows = np.arange(count, dtype=np.int32) * width

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._rows = self._rows[rows]
        self._nodes, self._legal = self._nodes[rows], self._legal[rows]

    def visit(self, nodes: Words) -> Words:
        self._nodes = nodes.astype(np.intp)
        self._free[self._rows + self._nodes] = False
        around = self._free.take(self._moves.take(self._nodes, axis=0) + self._rows[:, None])
        self._legal = np.packbits(around.ravel(), bitorder="little")
        counts: Words = _SIZES.take(self._legal)
        return counts

    def choose(self, picks: Words) -> Words:
        targets = self._moves[self._nodes, _IN_ORDER[self._legal, picks.astype(np.intp)]]
        return np.where(self._legal, targets, self._wall).astype(np.uint64)
