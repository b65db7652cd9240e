"""Short proofs that a player can follow. Their cost depends on the route, not on the board."""

import numpy as np

from knightcore.arrays import Mask, jumps, move_table, taken_cells
from knightcore.exact.ends import possible_lasts
from knightcore.rules.board import is_dark, is_move, neighbours, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, last_of
from knightcore.rules.reasons import MOST_MARKED, Reason

_FLOOD_LIMIT = 20_000


def short_proof(position: Position, free: Mask) -> Reason | None:
    """For a position that is not won."""
    return (
        _broken_rule(position, free)
        or _dead_ends(position, free)
        or _cut_off(position, free)
        or _colours(position, free)
    )


def _some_free(free: Mask) -> list[int]:
    found: list[int] = []
    for at in range(0, len(free), 1 << 16):
        found += (np.flatnonzero(free[at : at + (1 << 16)])[:MOST_MARKED] + at).tolist()
        if len(found) >= MOST_MARKED:
            break
    return found[:MOST_MARKED]


def _broken_rule(position: Position, free: Mask) -> Reason | None:
    board, route, last = position.board, cells_of(position), last_of(position)
    if not route:
        return None
    if last is not None and position.closed and not is_move(board, route[0], last):
        return Reason("end_far", board, [last])
    if last is not None and not free[last]:
        return Reason("end_taken", board, [last])
    if position.closed and not any(free[cell] for cell in neighbours(board, route[0])):
        return Reason("cut_off_home", board, [route[0]])
    if not any(free[cell] for cell in neighbours(board, route[-1])):
        return Reason("stuck", board, _some_free(free), head=cell_name(board, route[-1]))
    return None


def _dead_ends(position: Position, free: Mask) -> Reason | None:
    """Squares with no way in, and squares with one, which have to be an end of the tour."""
    board, route = position.board, cells_of(position)
    left = tour_length(board) - len(route)
    if left <= max(MOST_MARKED, 8 * (len(free) - left)):
        suspects = np.flatnonzero(free).astype(np.int32)
    else:  # only a square near a taken one can have lost its ways in
        near = move_table(board, taken_cells(position)).ravel().tolist()
        suspects = np.array(sorted({cell for cell in near if cell >= 0 and free[cell]}), np.int32)
    table = move_table(board, suspects)
    ways = (((table >= 0) & free[table]) | (table == (route[-1] if route else -2))).sum(axis=1)
    if tour_length(board) > 1 and not ways.all():
        key = "cut_off" if route else "cut_off_apart"
        return Reason(key, board, suspects[ways == 0][:MOST_MARKED].tolist())
    ends = suspects[ways == 1][:3].tolist()
    if not route:
        return Reason("three_ends", board, ends) if len(ends) > 2 else None
    if len(ends) > 1:
        return Reason("two_ends", board, ends[:2])
    if ends and not possible_lasts(position, ends):
        return _colours(position, free) or Reason("wrong_end", board, ends)
    return None


def _cut_off(position: Position, free: Mask) -> Reason | None:
    board, route = position.board, cells_of(position)
    queue = [route[-1] if route else int(free.argmax())]
    reached = set(queue)
    around, is_free = jumps(board.rows, board.cols), free.data
    for cell in queue:
        for other in around(cell):
            if other not in reached and is_free[other]:
                reached.add(other)
                queue.append(other)
        if len(queue) > _FLOOD_LIMIT:
            return None
    if len(reached) == tour_length(board) - max(len(route) - 1, 0):
        return None
    beyond = free.copy()
    beyond[queue] = False
    return Reason("cut_off" if route else "cut_off_apart", board, _some_free(beyond))


def _colours(position: Position, free: Mask) -> Reason | None:
    board, route, last = position.board, cells_of(position), last_of(position)
    row, col = np.divmod(taken_cells(position), np.int32(board.cols))
    dark = (len(free) + 1) // 2 - int(np.count_nonzero((board.rows - row + col) % 2))
    light = len(free) - len(row) - dark
    if position.closed and tour_length(board) % 2:
        played_dark = (len(route) + is_dark(board, route[0])) // 2 if route else 0
        light, dark = light + len(route) - played_dark, dark + played_dark
        return Reason("colour_closed", board, light=light, dark=dark)
    # The next square is of the other colour than the head, so that colour may lead by one.
    leads = (-1, 0, 1) if not route else (-1, 0) if is_dark(board, route[-1]) else (0, 1)
    if dark - light not in leads:
        dark_short = dark - light < leads[0]
        scarce = (cell for cell in _some_free(free) if is_dark(board, cell) == dark_short)
        short = "dark" if dark_short else "light"
        return Reason("colour", board, scarce, light=light, dark=dark, short=short)
    if route and last is not None and not possible_lasts(position, [last]):
        return Reason("colour_end", board, [last])
    return None
