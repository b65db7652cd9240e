"""The board and how a knight moves on it."""

from knightcore.rules.errors import bad_input, excerpt, over_limit
from knightcore.rules.limits import MAX_SQUARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

# The (row, col) step of each move digit.
STEPS = ((1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2))


def is_whole(value: object) -> bool:
    """True for Python's and numpy's integers, and false for bools."""
    if isinstance(value, int):
        return not isinstance(value, bool)
    return hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0


def as_square(value: "Any") -> "tuple[int, int]":
    try:
        row, col = value
    except (TypeError, ValueError):
        row = col = None
    if not (is_whole(row) and is_whole(col)):
        raise bad_input("bad_square", text=excerpt(repr(value)))
    return int(row), int(col)


def as_list(name: str, squares: "Any") -> "list[Any]":
    try:
        if not isinstance(squares, (str, bytes)):
            return list(squares)
    except TypeError:
        pass
    wanted = "a list of (row, col) squares"
    raise bad_input("bad_argument", name=name, wanted=wanted, text=excerpt(repr(squares)))


class Board:
    """An immutable board of `rows` x `cols` squares, less its `holes`."""

    rows: int
    cols: int
    holes: "frozenset[tuple[int, int]]"
    _gaps: "frozenset[int]"

    def __init__(self, rows: int, cols: int, holes: "Iterable[Sequence[int]]" = ()) -> None:
        for side in (rows, cols):
            if not is_whole(side) or side < 1:
                raise bad_input("bad_side", text=excerpt(repr(side)))
        rows, cols = int(rows), int(cols)
        if rows * cols > MAX_SQUARES:
            raise over_limit("board_limit", size=f"{rows}x{cols}", limit=f"{MAX_SQUARES:,}")
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "cols", cols)
        gaps = frozenset(cell_of(self, hole) for hole in as_list("holes", holes))
        if len(gaps) == rows * cols:
            raise bad_input("all_holes")
        object.__setattr__(self, "_gaps", gaps)
        object.__setattr__(self, "holes", frozenset(divmod(cell, cols) for cell in gaps))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Board is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Board is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return False
        return (self.rows, self.cols, self._gaps) == (other.rows, other.cols, other._gaps)

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, self._gaps))

    def __repr__(self) -> str:
        holes = f", holes={sorted(self.holes)}" if self.holes else ""
        return f"Board({self.rows}, {self.cols}{holes})"


def hole_cells(board: Board) -> "frozenset[int]":
    return board._gaps


def tour_length(board: Board) -> int:
    return board.rows * board.cols - len(board.holes)


def size_name(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def cell_of(board: Board, square: object) -> int:
    row, col = as_square(square)
    if not (0 <= row < board.rows and 0 <= col < board.cols):
        raise bad_input("off_board", text=excerpt((row, col)), size=size_name(board))
    return row * board.cols + col


def is_dark(board: Board, cell: int) -> bool:
    """As in chess, a1 is dark."""
    row, col = divmod(cell, board.cols)
    return (board.rows - row + col) % 2 == 1


def is_move(board: Board, origin: int, target: int) -> bool:
    cols = board.cols
    return abs((origin // cols - target // cols) * (origin % cols - target % cols)) == 2


def neighbours(board: Board, cell: int) -> "list[int]":
    """The cells one move away that are not holes, in digit order."""
    rows, cols, gaps = board.rows, board.cols, board._gaps
    row, col = divmod(cell, cols)
    found = [
        cell + down * cols + right
        for down, right in STEPS
        if 0 <= row + down < rows and 0 <= col + right < cols
    ]
    return [other for other in found if other not in gaps] if gaps else found
