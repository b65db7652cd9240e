"""The free squares of a position, for the short proofs to look through."""

from knightcore.rules.board import hole_cells, jumps, tour_length
from knightcore.rules.position import Position, cells_of
from knightcore.rules.reasons import MOST_MARKED


class Survey:
    """Looks at every square. `large.survey` does the same for large boards, on numpy."""

    def __init__(self, position: Position) -> None:
        board = position.board
        self.position = position
        self.left = tour_length(board) - len(cells_of(position))
        self.around = jumps(board)
        self.free = self._free_cells(board.rows * board.cols)

    def _free_cells(self, area: int) -> bytearray:
        free = bytearray(b"\1" * area)
        for taken in (hole_cells(self.position.board), cells_of(self.position)):
            for cell in taken:
                free[cell] = 0
        return free

    def cells(self, most: int | None = None) -> list[int]:
        """The first free cells."""
        return [cell for cell, is_free in enumerate(self.free) if is_free][:most]

    def suspects(self) -> list[int]:
        """In order, at least the free cells that have fewer than two free neighbours."""
        return self.cells()

    def unreached(self, origin: int) -> list[int]:
        """Some of the free cells that no chain of free cells joins to `origin`."""
        beyond, around = bytearray(self.free), self.around
        beyond[origin] = 0
        queue = [origin]
        for cell in queue:
            for other in around(cell):
                if beyond[other]:
                    beyond[other] = 0
                    queue.append(other)
        if len(queue) == self.left + 1 - self.free[origin]:
            return []
        return [cell for cell, is_beyond in enumerate(beyond) if is_beyond][:MOST_MARKED]
