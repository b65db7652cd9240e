"""The duel, in which two players move one knight and whoever cannot move loses.

Pair off as many free squares as possible, each pair a jump apart. A move wins just when some
largest pairing leaves its square out: from then on, the winner answers each move by jumping to
its partner. (Fraenkel, Scheinerman and Ullman, 1993.) The page runs this too.
"""

from __future__ import annotations

from collections.abc import Sequence

from knightcore.rules.board import Board, hole_cells, jumps


class Pairing:
    """A largest pairing of the squares that a route has left free. `partner` holds each pair both
    ways round. It starts from the pairs of `earlier` that are still free, which is much quicker."""

    def __init__(self, board: Board, route: Sequence[int], earlier: Pairing | None = None) -> None:
        self._around, self._cols = jumps(board), board.cols
        self.free = set(range(board.rows * board.cols)) - hole_cells(board) - set(route)
        self.partner: dict[int, int] = {}
        for cell in sorted(self.free):
            other = earlier.partner.get(cell) if earlier else self._in_block(cell)
            if other is not None and other in self.free:
                self.partner[cell] = other
        hopeless: set[int] = set()
        for cell in sorted(self.free):
            if cell not in self.partner:
                self._pair(cell, hopeless)

    def _in_block(self, cell: int) -> int | None:
        """A block of 2 rows and 4 columns pairs off by itself, in a way that can be remembered."""
        row, col = divmod(cell, self._cols)
        return (row ^ 1) * self._cols + (col ^ 2) if col ^ 2 < self._cols else None

    def _pair(self, start: int, hopeless: set[int]) -> bool:
        """Finds `start` a partner by swapping pairs along a path that ends on an unpaired square.
        Squares that a failed search has reached can help no later one, and join `hopeless`."""
        partner, queue, came_from = self.partner, [start], {}
        for cell in queue:
            for other in self._around(cell):
                if other not in self.free or other in came_from or other in hopeless:
                    continue
                came_from[other] = cell
                if other in partner:
                    queue.append(partner[other])
                    continue
                while other >= 0:
                    cell, before = came_from[other], partner.get(came_from[other], -1)
                    partner[cell], partner[other], other = other, cell, before
                return True
        hopeless.update(came_from)
        return False

    def give_back(self, cell: int) -> bool:
        """Frees the knight's square. True if that makes one more pair, which is just when the
        player who has to move from there can force a win."""
        self.free.add(cell)
        return self._pair(cell, set())

    def left_out(self) -> set[int]:
        """Every square that some largest pairing leaves out."""
        queue = [cell for cell in self.free if cell not in self.partner]
        found = set(queue)
        for cell in queue:
            for other in self._around(cell):
                if other in self.partner and self.partner[other] not in found:
                    found.add(self.partner[other])
                    queue.append(self.partner[other])
        return found

    def winning_moves(self, head: int | None) -> list[int]:
        """From the knight's square, or the squares on which to place it."""
        squares = self.left_out()
        return sorted(squares if head is None else squares & set(self._around(head)))

    def pairs(self) -> list[tuple[int, int]]:
        return sorted([(a, b) for a, b in self.partner.items() if a < b])


def chances(board: Board, route: Sequence[int]) -> list[bool]:
    """Whether the player to move could force a win, before each move and after the last."""
    pairing = Pairing(board, route)
    backwards = [pairing.give_back(route[at]) for at in range(len(route) - 1, -1, -1)]
    return [len(pairing.partner) < len(pairing.free)] + backwards[::-1]
