"""Where each walk of a batch stands and has been, and so where it may go.

Both kinds work alike: `visit` marks each walk's square and returns its number of legal moves,
and `choose` then takes each walk's pick among them, in digit order. A walk with no move goes to
the wall, and stays there.
"""

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import Cells
from knightcore.jobs.chance import chance
from knightcore.rules.board import STEPS
from knightcore.search.nodes import Nodes

Words = NDArray[np.uint64]

_BATCH_BYTES = 16_000_000
_HASH_BITS = 10
_SHIFT_BITS, _COUNT_AT = 7, 60
_WALL = 64  # shifted this far, a word is empty

# For each set of digits, as bits: whether each digit is in it, and the digits with those first.
_MEMBERS = np.arange(256, dtype=np.uint8)[:, None] >> np.arange(8, dtype=np.uint8) & 1
_IN_ORDER = np.argsort(1 - _MEMBERS, axis=1, kind="stable")
_SIZES = _MEMBERS.sum(axis=1, dtype=np.uint64)


class BitTrails:
    """One 64-bit word a walk, for a board of up to 64 squares.

    A walk's place is the shift that brings its square to one fixed bit, and so its neighbours to
    eight others. A multiplication gathers those into a small perfect hash, as chess programs do
    for sliding pieces. Place and hash find a menu: the legal moves, packed in one word.
    """

    largest_batch = 32_000  # so that a step's arrays stay in the cache
    _free: Words
    _places: Words
    _menus: Words
    _spare: Words

    def __init__(self, graph: Nodes) -> None:
        board = graph.position.board
        anchor = 62 - 2 * board.cols  # leaves room above it for the longest move
        self._wraps = anchor < board.rows * board.cols - 1  # so the word has to be rotated
        anchor = 63 if self._wraps else anchor
        self._anchor = np.uint64(1 << anchor)
        self._place_of = np.append(anchor - graph.cells, _WALL).astype(np.uint64)
        spots = [(anchor + down * board.cols + right) % 64 for down, right in STEPS]
        bits = np.uint64(1) << np.array(spots, np.uint64)
        self._stencil = np.bitwise_or.reduce(bits)
        words = np.bitwise_or.reduce(_MEMBERS * bits, axis=1)
        self._magic, hashes = _perfect_hash(words)
        # A move off the board meets some other square's bit, so each node has its own menus.
        seems_free = np.packbits(words[:, None] & bits != 0, axis=1, bitorder="little")[:, 0]
        table = np.full((_WALL + 1, 1 << _HASH_BITS), _WALL, np.uint64)
        fields = np.arange(8, dtype=np.uint64) * np.uint64(_SHIFT_BITS)
        for place, moves in zip(self._place_of[:-1].tolist(), graph.moves):
            legal = seems_free & np.packbits(moves < graph.size, bitorder="little")
            menus = (self._place_of[moves][_IN_ORDER[legal]] << fields).sum(axis=1)
            menus |= _SIZES[legal] << np.uint64(_COUNT_AT)
            table[place, hashes] = np.where(legal, menus, np.uint64(_WALL))
        self._table = table.ravel()

    def reset(self, nodes: Cells) -> None:
        self._free = np.full(len(nodes), 2**64 - 1, np.uint64)
        self._places = self._place_of.take(nodes)
        self._menus, self._spare = np.empty((2, len(nodes)), np.uint64)

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._free, self._menus = self._free.take(rows), self._menus.take(rows)
        self._places, self._spare = self._places[: len(rows)], self._spare[: len(rows)]

    def visit(self) -> Words:
        """All in place: fresh arrays of this size would cost page faults."""
        places, word = self._places, self._spare
        self._free ^= np.right_shift(self._anchor, places, out=word)
        np.left_shift(self._free, places, out=word)
        if self._wraps:
            word |= self._free >> (np.uint64(64) - places)
        word &= self._stencil
        word *= self._magic
        word >>= np.uint64(64 - _HASH_BITS)
        places <<= np.uint64(_HASH_BITS)
        word += places
        # No index is ever out of range; "clip" is just numpy's fastest mode.
        self._table.take(word.view(np.int64), mode="clip", out=self._menus)
        return np.right_shift(self._menus, np.uint64(_COUNT_AT), out=word)

    def choose(self, picks: Words) -> None:
        picks *= np.uint64(_SHIFT_BITS)
        np.right_shift(self._menus, picks, out=self._places)
        self._places &= np.uint64((1 << _SHIFT_BITS) - 1)


def _perfect_hash(words: Words) -> tuple[np.uint64, NDArray[np.intp]]:
    """A multiplier under which different words have different top bits, and those bits."""
    draw, wanted = chance(0), len(set(words.tolist()))
    while True:
        magic = np.uint64(int(draw() * 2**32) << 32 | int(draw() * 2**32))
        hashes = (words * magic >> np.uint64(64 - _HASH_BITS)).astype(np.intp)
        if len(set(hashes.tolist())) == wanted:
            return magic, hashes


class ByteTrails:
    """One byte a square and walk, for any board."""

    _nodes: Cells
    _legal: NDArray[np.uint8]

    def __init__(self, graph: Nodes) -> None:
        self._moves, self._wall = graph.moves, graph.size
        # Fewer than on bitboards, or the walks' bytes would fall out of the cache.
        self.largest_batch = min(16_000, max(1, _BATCH_BYTES // (graph.size + 1)))

    def reset(self, nodes: Cells) -> None:
        width = self._wall + 1
        self._nodes = nodes
        self._free = np.ones(len(nodes) * width, np.bool_)
        self._free[self._wall :: width] = False
        self._rows = np.arange(len(nodes), dtype=np.int32) * width

    def keep(self, rows: NDArray[np.intp]) -> None:
        self._rows = self._rows[rows]
        self._nodes, self._legal = self._nodes[rows], self._legal[rows]

    def visit(self) -> Words:
        self._free[self._rows + self._nodes] = False
        around = self._free.take(self._moves.take(self._nodes, axis=0) + self._rows[:, None])
        self._legal = np.packbits(around.ravel(), bitorder="little")
        counts: Words = _SIZES.take(self._legal)
        return counts

    def choose(self, picks: Words) -> None:
        targets = self._moves[self._nodes, _IN_ORDER[self._legal, picks.astype(np.intp)]]
        self._nodes = np.where(self._legal, targets, np.int32(self._wall))
