"""The fewest jumps on a board of any size."""

import numpy as np
from numpy.typing import NDArray

from knightcore.games.rings import rings, way_down
from knightcore.rules.board import STEPS, Board, hole_cells, neighbours

_MARGIN = 2  # squares of wall round the board, so that no jump needs a check of its own
_NEAR, _ROOM = 12, 6  # squares: the last stretch is searched, with this much room round it


def distance_table(board: Board, start: int, goal: int | None = None) -> NDArray[np.int32]:
    """A breadth-first search, one whole ring at a time. It stops early once it has the `goal`."""
    rows, cols, width = board.rows, board.cols, board.cols + _MARGIN
    is_free = np.zeros((rows + 2 * _MARGIN + 1, width), np.bool_)
    is_free[_MARGIN + 1 : -_MARGIN, :cols] = True
    table = np.full(is_free.shape, -1, np.int32)
    free, jumps, first = is_free.reshape(-1), table.reshape(-1), (_MARGIN + 1) * width

    def place(cell: int) -> int:
        return first + cell + cell // cols * _MARGIN

    holes = np.fromiter(hole_cells(board), np.intp, len(board.holes))
    free[first + holes + holes // cols * _MARGIN] = False
    offsets = [down * width + right for down, right in STEPS]
    # Looking a ring up in a view that starts at an offset spares an addition for each square.
    views = [(offset, free[offset - min(offsets) :]) for offset in offsets]
    ring, count = np.array([place(start)], np.intp), 0
    free[ring] = False
    while ring.size:
        jumps[ring], count = count, count + 1
        if goal is not None and not free[place(goal)]:
            break
        shifted, parts = ring + min(offsets), []
        for offset, view in views:
            reached = ring.compress(view.take(shifted))
            reached += offset
            free[reached] = False
            parts.append(reached)
        ring = np.concatenate(parts)
    return np.ascontiguousarray(table[_MARGIN + 1 : -_MARGIN, :cols])


def _on_open_plane(down: int, right: int) -> int:
    """The fewest jumps with no edge in the way, to a square that is more than a few away."""
    far, near = max(abs(down), abs(right)), min(abs(down), abs(right))
    least = max((far + 1) // 2, (far + near + 2) // 3)
    return least + (least + far + near) % 2


def _across_open_board(board: Board, start: int, end: int) -> list[int] | None:
    """Each jump is chosen by the formula, and only the last few squares are searched."""
    cols, way = board.cols, [start]
    end_row, end_col = divmod(end, cols)

    def remoteness(cell: int) -> tuple[int, int]:
        down, right = cell // cols - end_row, cell % cols - end_col
        return _on_open_plane(down, right), down * down + right * right

    def is_within(cell: int, reach: int) -> bool:
        return max(abs(cell // cols - end_row), abs(cell % cols - end_col)) <= reach

    def around(cell: int) -> list[int]:
        return [other for other in neighbours(board, cell) if is_within(other, _NEAR + _ROOM)]

    while not is_within(way[-1], _NEAR):
        moves = neighbours(board, way[-1])
        if not moves:
            return None
        way.append(min(moves, key=remoteness))
    jumps = rings(around, end, ())
    return way + way_down(around, jumps, way[-1]) if way[-1] in jumps else None


def shortest_way(board: Board, start: int, end: int) -> list[int] | None:
    if not board.holes:
        return _across_open_board(board, start, end)
    jumps, way = distance_table(board, end, start).reshape(-1), [start]
    if jumps[start] < 0:
        return None
    for left in range(int(jumps[start]) - 1, -1, -1):
        way.append(next(cell for cell in neighbours(board, way[-1]) if jumps[cell] == left))
    return way
