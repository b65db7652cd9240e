"""The public functions of the other games."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knightcore.games.distances import distance_table, shortest_way
from knightcore.games.pairing import Pairing
from knightcore.rules.board import Board, Square, cell_of, hole_cells, tour_length
from knightcore.rules.errors import bad_argument, bad_input, over_limit
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of

_MOST_PAIRED = 250_000  # squares
_LONGEST_SEARCHED = 100_000  # squares of a side. Each ring costs some calls, however small it is.


@dataclass(frozen=True)
class Duel:
    """The `moves` with which the player to move forces a win, and `pairs`: a largest pairing of
    the free squares, from which they follow."""

    moves: tuple[tuple[int, int], ...]
    pairs: tuple[tuple[tuple[int, int], tuple[int, int]], ...]


def _checked(board: object) -> Board:
    if not isinstance(board, Board):
        raise bad_argument("board", "a Board", board)
    return board


def _standing_on(board: Board, square: Square) -> int:
    cell = cell_of(board, square)
    if cell in hole_cells(board):
        raise bad_input("square_is_hole", name=cell_name(board, cell))
    return cell


def _check_searchable(board: Board) -> None:
    if max(board.rows, board.cols) > _LONGEST_SEARCHED:
        raise over_limit("search_limit", limit=f"{_LONGEST_SEARCHED:,}")


def duel(board: Board | Position, route: Iterable[Square] = ()) -> Duel:
    """Two players take turns to move one knight, and whoever cannot move loses. With no route, the
    first move places the knight."""
    given = board.route if isinstance(board, Position) else ()
    frame = _checked(board.board if isinstance(board, Position) else board)
    if tour_length(frame) > _MOST_PAIRED:
        raise over_limit("duel_limit", limit=f"{_MOST_PAIRED:,}")
    cells, cols = cells_of(Position(frame, route)) or cells_of(Position(frame, given)), frame.cols
    pairing = Pairing(frame, cells)
    moves = pairing.winning_moves(cells[-1] if cells else None)
    pairs = tuple((divmod(a, cols), divmod(b, cols)) for a, b in pairing.pairs())
    return Duel(tuple(divmod(cell, cols) for cell in moves), pairs)


def distances(board: Board, start: Square) -> NDArray[np.int32]:
    """The fewest jumps from `start` to each square, and -1 for a hole or a square out of reach."""
    cell = _standing_on(_checked(board), start)
    _check_searchable(board)
    return distance_table(board, cell)


def shortest(board: Board, start: Square, end: Square) -> list[tuple[int, int]] | None:
    """A way with the fewest jumps, both ends included, or None if there is no way."""
    first, last = (_standing_on(_checked(board), square) for square in (start, end))
    if board.holes:
        _check_searchable(board)
    way = shortest_way(board, first, last)
    return [divmod(cell, board.cols) for cell in way] if way else None
