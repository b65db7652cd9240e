"""A position: whatever passes its checks is safe for every solver and exporter."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from knightcore.rules.board import (
    DIGIT_OF,
    STEPS,
    Board,
    as_list,
    as_square,
    cell_of,
    hole_cells,
    is_move,
    size_name,
    tour_length,
)
from knightcore.rules.errors import RouteError, bad_input, bad_route, excerpt
from knightcore.rules.notation import cell_name, parse_size, parse_square, parse_squares


class Position:
    """A `board`, the `route` so far, and whether the tour must be `closed` or `end` somewhere."""

    def __init__(
        self,
        board: Board,
        route: Iterable[Sequence[int]] = (),
        closed: bool = False,
        end: Sequence[int] | None = None,
    ) -> None:
        if not isinstance(board, Board):
            text = excerpt(repr(board))
            raise bad_input("bad_argument", name="board", wanted="a Board", text=text)
        self._board, self._closed = board, _as_flag(closed)
        self._last = None if end is None else cell_of(board, end)
        if self._last is not None and self._last in hole_cells(board):
            raise bad_input("end_in_hole", name=cell_name(board, self._last))
        self._cells: Sequence[int] = ()
        self._route: tuple[tuple[int, int], ...] | None = None
        squares = as_list("route", route)
        if squares:
            self._cells = walk(self, map(as_square, squares))._cells

    @property
    def board(self) -> Board:
        return self._board

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def end(self) -> tuple[int, int] | None:
        return None if self._last is None else divmod(self._last, self._board.cols)

    @property
    def route(self) -> tuple[tuple[int, int], ...]:
        if self._route is None:
            cols = self.board.cols
            self._route = tuple(divmod(cell, cols) for cell in self._cells)
        return self._route

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and (self.board, self.closed, self.end) == (other.board, other.closed, other.end)
            and list(self._cells) == list(other._cells)
        )

    def __hash__(self) -> int:
        return hash((self.board, self.closed, self.end, len(self._cells)))

    def __repr__(self) -> str:
        route = list(self.route) if len(self._cells) <= 100 else f"<{len(self._cells)} squares>"
        return f"Position({self.board}, {route}, closed={self.closed}, end={self.end})"

    def _repr_svg_(self) -> str | None:
        return illustrators[0](self) if illustrators else None


illustrators: list[Callable[[Position], str | None]] = []  # the public face adds one, for Jupyter


def _as_flag(closed: Any) -> bool:
    """Python's and numpy's booleans, 0, 1 and None. A string or a square is a slip."""
    if closed is None or (getattr(closed, "ndim", 0) == 0 and closed in (0, 1)):
        return bool(closed)
    text = excerpt(repr(closed))
    raise bad_input("bad_argument", name="closed", wanted="True or False", text=text)


def cells_of(position: Position) -> Sequence[int]:
    return position._cells


def last_of(position: Position) -> int | None:
    """The cell that has to be last, if there is one."""
    return position._last


def with_cells(rules: Position, cells: Sequence[int]) -> Position:
    """The same board and rules with another route, which the caller knows to be legal."""
    position = Position(rules.board, (), rules.closed, rules.end)
    position._cells = cells
    return position


def may_finish(rules: Position, first: int, last: int) -> bool:
    """Whether the rules accept a tour with these two ends."""
    if rules.closed and not is_move(rules.board, first, last):
        return False
    return rules._last is None or rules._last == last


def is_won(position: Position) -> bool:
    cells = position._cells
    return len(cells) == tour_length(position.board) and may_finish(position, cells[0], cells[-1])


def walk(rules: Position, squares: Iterable[tuple[int, int]]) -> Position:
    """Play the squares on an empty board. The first fault raises a RouteError."""
    board = rules.board
    rows, cols = board.rows, board.cols
    cells = array("i")
    taken = set(hole_cells(board))
    row_before = col_before = 0
    for row, col in squares:
        cell = row * cols + col
        if not (0 <= row < rows and 0 <= col < cols):
            raise off_board(with_cells(rules, cells), excerpt((row, col)))
        if cell in taken or (cells and (row - row_before, col - col_before) not in DIGIT_OF):
            raise _fault(with_cells(rules, cells), cell, cell in taken)
        taken.add(cell)
        cells.append(cell)
        row_before, col_before = row, col
    return with_cells(rules, cells)


def off_board(good: Position, text: str) -> RouteError:
    step, size = len(good._cells) + 1, size_name(good.board)
    return bad_route("step_off_board", good, [], step=step, text=text, size=size)


def _fault(good: Position, cell: int, taken: bool) -> RouteError:
    board, cells = good.board, good._cells
    step, name = len(cells) + 1, cell_name(board, cell)
    if taken:
        key = "step_in_hole" if cell in hole_cells(board) else "step_repeats"
        return bad_route(key, good, [cell], step=step, name=name)
    before = cell_name(board, cells[-1])
    return bad_route("step_illegal", good, [cell], step=step, name=name, before=before)


def follow(start: tuple[int, int], digits: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The squares that move digits lead to, legal or not, the start first."""
    row, col = start
    yield start
    for digit in digits:
        down, right = STEPS[digit]
        row += down
        col += right
        yield row, col


def digits_of(position: Position) -> bytes:
    """The route's moves, as one byte of 0-7 each."""
    cells, cols = position._cells, position.board.cols
    return bytes(
        DIGIT_OF[cells[i] // cols - cells[i - 1] // cols, cells[i] % cols - cells[i - 1] % cols]
        for i in range(1, len(cells))
    )


def parse_position(size: str, route: str, holes: str, end: str, closed: bool) -> Position:
    """A position from the fields of a readable link or a command line."""
    frame = parse_size(size)
    board = Board(frame.rows, frame.cols, parse_squares(frame, holes))
    last = parse_square(board, end) if end else None
    return Position(board, parse_squares(board, route), closed, last)
