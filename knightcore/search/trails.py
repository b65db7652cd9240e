"""Which squares each walk of a batch has visited, and so which digits it may play.

No index is ever out of range; `mode="wrap"` is just numpy's fastest `take`.
"""

import numpy as np
from numpy.typing import NDArray

from knightcore.search.maze import Maze
from knightcore.work import chance

_HASH_BITS = 10


class BitTrails:
    """One 64-bit word a walk, for up to 64 free squares.

    A multiplication gathers a node's free neighbours into a small perfect hash, as chess
    programs do for sliding pieces, and a table turns that into the legal digits.
    """

    def __init__(self, maze: Maze) -> None:
        nodes = np.arange(maze.size, dtype=np.uint64)
        self._bit = np.append(np.uint64(1) << nodes, np.uint64(0))
        targets = self._bit[maze.moves]
        self._reach = np.bitwise_or.reduce(targets, axis=1)
        self._magic = np.zeros(maze.size + 1, np.uint64)
        digits = np.zeros((maze.size + 1, 1 << _HASH_BITS), np.uint8)
        sets = np.arange(256, dtype=np.uint8)
        members = (sets[:, None] >> np.arange(8, dtype=np.uint8) & 1).astype(np.uint64)
        draw = chance(0)
        for node in range(maze.size):
            real = sets[~members[:, targets[node] == 0].any(axis=1)]
            words = members[real] @ targets[node]
            while True:
                magic = np.uint64(int(draw() * 2**32) << 32 | int(draw() * 2**32))
                hashes = (words * magic >> np.uint64(64 - _HASH_BITS)).astype(np.intp)
                digits[node, hashes] = real
                if np.array_equal(digits[node, hashes], real):
                    self._magic[node] = magic
                    break
        self._digits = digits.ravel()

    def reset(self, count: int) -> None:
        self._free = np.full(count, 2**64 - 1, np.uint64)

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._free = self._free[rows]

    def visit(self, nodes: NDArray[np.int64]) -> NDArray[np.uint8]:
        """Mark one node for each walk. Returns each walk's legal digits, as bits."""
        self._free ^= self._bit.take(nodes, mode="wrap")
        words = self._reach.take(nodes, mode="wrap")
        words &= self._free
        words *= self._magic.take(nodes, mode="wrap")
        words >>= np.uint64(64 - _HASH_BITS)
        hashes = words.view(np.int64)
        hashes += nodes << _HASH_BITS
        legal: NDArray[np.uint8] = self._digits.take(hashes, mode="wrap")
        return legal


class ByteTrails:
    """One byte a square and walk, for any board."""

    def __init__(self, maze: Maze) -> None:
        self._moves, self._width = maze.moves, maze.size + 1

    def reset(self, count: int) -> None:
        self._free = np.ones(count * self._width, np.bool_)
        self._free[self._width - 1 :: self._width] = False
        self._rows = np.arange(count, dtype=np.int32) * self._width

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._rows = self._rows[rows]

    def visit(self, nodes: NDArray[np.int64]) -> NDArray[np.uint8]:
        self._free[self._rows + nodes] = False
        around = self._free.take(self._moves.take(nodes, axis=0) + self._rows[:, None])
        return np.packbits(around.ravel(), bitorder="little")
