"""A position: whatever passes its checks is safe for every solver and exporter."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from knightcore.rules.board import (
    DIGIT_OF,
    STEPS,
    Board,
    Square,
    as_list,
    cell_of,
    hole_cells,
    is_whole,
    size_name,
    square_on,
    tour_length,
)
from knightcore.rules.errors import (
    RouteError,
    bad_argument,
    bad_input,
    bad_route,
    excerpt,
    over_limit,
)
from knightcore.rules.limits import MAX_CLUED, MAX_SQUARES
from knightcore.rules.notation import cell_name, parse_clues, parse_size, parse_squares
from knightcore.rules.ruleset import ENDINGS, SYMMETRIES, Rules, Symmetry

# How `print` and a notebook show a position. These need numpy, which the page lacks, so
# `knightcore.results` fills them in, and the page shows only the repr.
VIEWS: dict[str, Callable[[Position], str | None]] = {}


class Position:
    """A `board`, the `route` so far, and the rules that the tour must keep."""

    def __init__(
        self,
        board: Board,
        route: Iterable[Square] = (),
        closed: bool = False,
        end: Square | None = None,
        *,
        clues: Mapping[int, Any] | None = None,
        symmetry: Symmetry | None = None,
        magic: bool = False,
    ) -> None:
        if not isinstance(board, Board):
            raise bad_argument("board", "a Board", board)
        last = None if end is None else cell_of(board, end)
        if last is not None and last in hole_cells(board):
            raise bad_input("end_in_hole", name=cell_name(board, last))
        if symmetry is not None and not (isinstance(symmetry, str) and symmetry in SYMMETRIES):
            raise bad_argument("symmetry", "'half', 'quarter' or None", symmetry)
        self._board = board
        self._rules = Rules(
            _flag("closed", closed), last, _clues(board, clues), symmetry, _flag("magic", magic)
        )
        self._cells: Sequence[int] = ()
        self._route: tuple[tuple[int, int], ...] | None = None
        if squares := as_list("route", route):
            self._cells = walk(self, (square_on(board, each) for each in squares))._cells

    @property
    def board(self) -> Board:
        return self._board

    @property
    def closed(self) -> bool:
        return self._rules.closed

    @property
    def end(self) -> tuple[int, int] | None:
        last = self._rules.last
        return None if last is None else divmod(last, self._board.cols)

    @property
    def clues(self) -> dict[int, tuple[int, int]]:
        return {step: divmod(cell, self._board.cols) for step, cell in self._rules.clues}

    @property
    def symmetry(self) -> Symmetry | None:
        return self._rules.symmetry

    @property
    def magic(self) -> bool:
        return self._rules.magic

    @property
    def route(self) -> tuple[tuple[int, int], ...]:
        if self._route is None:
            cols = self.board.cols
            self._route = tuple(divmod(cell, cols) for cell in self._cells)
        return self._route

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and (self.board, self._rules) == (other.board, other._rules)
            and list(self._cells) == list(other._cells)
        )

    def __hash__(self) -> int:
        return hash((self.board, self._rules, len(self._cells)))

    def __reduce__(self) -> tuple[Any, ...]:
        """The cells may be a view of a numpy array, which cannot be pickled."""
        return assembled, (self._board, self._rules, array("i", self._cells))

    def __repr__(self) -> str:
        route = list(self.route) if len(self._cells) <= 100 else f"<{len(self._cells)} squares>"
        more = [f", {rule}={repr(getattr(self, rule))}" for rule in self._rules.beyond(ENDINGS)]  # noqa: RUF010
        ending = f"closed={self.closed}, end={self.end}"
        return f"Position({self.board}, {route}, {ending}{''.join(more)})"

    def __str__(self) -> str:
        return self._view("text") or repr(self)

    def _repr_svg_(self) -> str | None:
        return self._view("svg")

    def _view(self, kind: str) -> str | None:
        return VIEWS[kind](self) if kind in VIEWS else None


def _flag(name: str, value: Any) -> bool:
    """Python's and numpy's booleans, 0, 1 and None. A string or a square is a slip."""
    if value is None or (getattr(value, "ndim", 0) == 0 and value in (0, 1)):
        return bool(value)
    raise bad_argument(name, "True or False", value)


def _clues(board: Board, clues: Any) -> list[tuple[int, int]]:
    """Clues that cannot fit together are no bad input: the solver says why they cannot."""
    if clues is None:
        return []
    if not hasattr(clues, "items"):
        raise bad_argument("clues", "a dict from step numbers to squares", clues)
    if clues and board.rows * board.cols > MAX_CLUED:
        raise over_limit("clues_limit", limit=MAX_CLUED)
    found = []
    for step, square in clues.items():
        if not is_whole(step) or not 1 <= step <= MAX_SQUARES:
            raise bad_argument("A clue's step", "a whole number from 1", step)
        cell = cell_of(board, square)
        if cell in hole_cells(board):
            raise bad_input("clue_in_hole", step=step, name=cell_name(board, cell))
        found.append((int(step), cell))
    return found


def cells_of(position: Position) -> Sequence[int]:
    return position._cells


def rules_of(position: Position) -> Rules:
    return position._rules


def last_of(position: Position) -> int | None:
    """The cell that has to be last, if there is one."""
    return position._rules.last


def assembled(board: Board, rules: Rules, cells: Sequence[int] = ()) -> Position:
    """From parts that the caller knows to fit."""
    position = Position(board)
    position._rules, position._cells = rules, cells
    return position


def with_cells(position: Position, cells: Sequence[int]) -> Position:
    """The same board and rules with another route, which the caller knows to be legal."""
    return assembled(position.board, position._rules, cells)


def with_rules(position: Position, **changes: Any) -> Position:
    return assembled(position.board, position._rules.but(**changes), position._cells)


def may_finish(position: Position, first: int, last: int) -> bool:
    """Whether the rules accept a tour with these two ends."""
    return position._rules.may_finish(position.board, first, last)


def is_won(position: Position) -> bool:
    board, cells = position.board, position._cells
    return len(cells) == tour_length(board) and position._rules.accepts(board, cells)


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
            raise step_fault(with_cells(rules, cells), cell, cell in taken)
        taken.add(cell)
        cells.append(cell)
        row_before, col_before = row, col
    return with_cells(rules, cells)


def off_board(good: Position, text: str) -> RouteError:
    step, size = len(good._cells) + 1, size_name(good.board)
    return bad_route("step_off_board", good, [], step=step, text=text, size=size)


def step_fault(good: Position, cell: int, taken: bool) -> RouteError:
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


def parse_position(
    size: str,
    route: str = "",
    holes: str = "",
    end: str = "",
    closed: bool = False,
    clues: str = "",
    symmetry: Any = None,
    magic: bool = False,
) -> Position:
    """A position from the fields of a readable link, a header or a command line."""
    frame = parse_size(size)
    board = Board(frame.rows, frame.cols, parse_squares(frame, holes))
    squares, given = parse_squares(board, route), parse_clues(board, clues)
    return Position(
        board, squares, closed, end or None, clues=given, symmetry=symmetry or None, magic=magic
    )
