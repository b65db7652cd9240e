"""What is left of a position, numbered for the step-by-step methods.

The free squares are nodes 0 to size - 1, in cell order. Node `size` is the wall: every move
off the board, into a hole or onto the route lands there.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import Cells, Mask, as_cells, free_mask, move_table, route_array
from knightcore.rules.board import DIGIT_ORDER, darkness
from knightcore.rules.errors import over_limit
from knightcore.rules.position import Position, last_of, may_finish, rules_of
from knightcore.rules.reasons import MOST_MARKED, Reason
from knightcore.rules.ruleset import ENDINGS

MAX_METHOD_SQUARES = 1_000_000


def check_size(position: Position) -> None:
    if position.board.rows * position.board.cols > MAX_METHOD_SQUARES:
        raise over_limit("method_limit", limit=f"{MAX_METHOD_SQUARES:,}")


class Nodes:
    def __init__(self, position: Position, order: str = DIGIT_ORDER) -> None:
        """`order` is the order of the digits in `moves` and `firsts`."""
        rules_of(position).require("step by step", ENDINGS)
        board = position.board
        self._order = [int(digit) for digit in order]
        self.position = position
        self.given = route_array(position)
        self.cells: Cells = np.flatnonzero(free_mask(position)).astype(np.int32)
        self.size = len(self.cells)
        self._node = np.full(board.rows * board.cols + 1, self.size, np.int32)
        self._node[self.cells] = np.arange(self.size, dtype=np.int32)
        self.moves: Cells = np.full((self.size + 1, 8), self.size, np.int32)
        self.moves[:-1] = self._targets(self.cells)
        self.degrees: NDArray[np.uint8] = (self.moves < self.size).sum(axis=1, dtype=np.uint8)
        row, col = np.divmod(self.cells, np.int32(board.cols))
        self._colour = darkness(board, row, col)

    def _targets(self, cells: Cells) -> Cells:
        targets: Cells = self._node[move_table(self.position.board, cells)[:, self._order]]
        return targets

    def _around(self, cell: int) -> Cells:
        nodes: Cells = self._targets(np.array([cell], np.int32))[0]
        return nodes[nodes < self.size]

    def firsts(self) -> Cells:
        """The nodes that may come next: the knight's moves in order, or every start."""
        if len(self.given):
            return self._around(int(self.given[-1]))
        return np.arange(self.size, dtype=np.int32)

    def lasts(self, first: int) -> Mask:
        """The nodes that the rules allow to be last, after `first` has come next."""
        allowed = np.ones(self.size + 1, np.bool_)
        if self.position.closed:
            start = self.given[0] if len(self.given) else self.cells[first]
            allowed[:] = False
            allowed[self._around(int(start))] = True
        if (last := last_of(self.position)) is not None:
            allowed &= np.arange(self.size + 1, dtype=np.int32) == self._node[last]
        allowed[-1] = False
        return allowed

    def openings(self) -> Iterator[tuple[int, Mask]]:
        """Each first node with its possible lasts: none, where the colours cannot alternate."""
        for first in self.firsts().tolist():
            lasts = self.lasts(first)
            alike = self._colour == self._colour[first]
            lasts[:-1] &= alike == (self.size % 2 == 1)
            if np.count_nonzero(alike) != (self.size + 1) // 2:
                lasts[:] = False
            yield first, lasts

    def may_end(self, first: int, last: int) -> bool:
        start = self.given[0] if len(self.given) else self.cells[first]
        return may_finish(self.position, int(start), int(self.cells[last]))

    def route(self, nodes: Sequence[int] | Cells) -> Sequence[int]:
        return as_cells(np.concatenate([self.given, self.cells[np.asarray(nodes, np.int32)]]))

    def exhausted(self, key: str = "exhausted_pruned") -> Reason:
        if rules_of(self.position).beyond():
            key = "exhausted_ending"
        return Reason(key, self.position.board, self.cells[:MOST_MARKED].tolist())
