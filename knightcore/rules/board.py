"""The board and how a knight moves on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from knightcore.rules.errors import bad_argument, bad_input, excerpt, over_limit
from knightcore.rules.limits import MAX_SQUARES

# The knight's geometry, from which all else is derived: the (row, col) step of each move digit.
STEPS = ((1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2))
DIGIT_OF = {step: digit for digit, step in enumerate(STEPS)}
DIGIT_ORDER = "01234567"

Square: TypeAlias = Sequence[int] | str  # (row, col), or a name such as "a1"

LONGEST_NAME = 20  # a board at the limit needs 15
_MOST_TABULATED = 400  # squares
_tables: dict[tuple[int, int], list[list[int]]] = {}


def is_whole(value: Any) -> bool:
    """True for Python's and numpy's integers, and false for bools."""
    if isinstance(value, int):
        return not isinstance(value, bool)
    try:
        value.__index__()
    except (AttributeError, TypeError):
        return False
    return True


def as_square(value: Any) -> tuple[int, int]:
    try:
        row, col = value
    except (TypeError, ValueError):
        row = col = None
    if not (is_whole(row) and is_whole(col)):
        raise bad_input("bad_square", text=excerpt(repr(value)))
    return int(row), int(col)


def as_list(name: str, squares: Any) -> list[Any]:
    try:
        if not isinstance(squares, (str, bytes)):
            return list(squares)
    except TypeError:
        pass
    raise bad_argument(name, "a list of squares, each (row, col) or a name", squares)


class Board:
    """An immutable board of `rows` x `cols` squares, less its `holes`."""

    rows: int
    cols: int
    holes: frozenset[tuple[int, int]]
    _gaps: frozenset[int]

    def __init__(self, rows: int, cols: int, holes: Iterable[Square] = ()) -> None:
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

    def moves(self, square: Square) -> list[tuple[int, int]]:
        """The squares a jump away, in digit order."""
        return [divmod(cell, self.cols) for cell in neighbours(self, cell_of(self, square))]


def hole_cells(board: Board) -> frozenset[int]:
    return board._gaps


def tour_length(board: Board) -> int:
    return board.rows * board.cols - len(board.holes)


def size_name(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def is_number(text: str) -> bool:
    return 0 < len(text) <= LONGEST_NAME and not text.strip("0123456789")


def folded_text(text: str) -> str:
    """Lower case, with the full-width forms of Chinese keyboards folded to ASCII."""
    folded = [chr(ord(ch) - 0xFEE0) if 0xFF01 <= ord(ch) <= 0xFF5E else ch for ch in text]
    return "".join(folded).replace("\u3000", " ").strip().lower()


def parse_file(letters: str) -> int:
    col = 0
    for letter in letters:
        col = col * 26 + ord(letter) - 96
    return col - 1


def _named_square(board: Board, text: str) -> tuple[int, int]:
    name = folded_text(text[: 2 * LONGEST_NAME])
    rank = name.lstrip("abcdefghijklmnopqrstuvwxyz")
    if rank == name or not is_number(rank) or len(text) > 2 * LONGEST_NAME:
        raise bad_input("bad_name", text=excerpt(text))
    row, col = board.rows - int(rank), parse_file(name[: -len(rank)])
    if not (0 <= row < board.rows and col < board.cols):
        raise bad_input("off_board", text=name, size=size_name(board))
    return row, col


def square_on(board: Board, value: object) -> tuple[int, int]:
    """The square that a pair such as (0, 0), or a name such as "a1", stands for."""
    return _named_square(board, value) if isinstance(value, str) else as_square(value)


def cell_of(board: Board, square: object) -> int:
    row, col = square_on(board, square)
    if not (0 <= row < board.rows and 0 <= col < board.cols):
        raise bad_input("off_board", text=excerpt((row, col)), size=size_name(board))
    return row * board.cols + col


def darkness(board: Board, row: Any, col: Any) -> Any:
    """1 for a dark square, of numbers or of arrays. As in chess, a1 is dark."""
    return (board.rows - row + col) % 2


def is_dark(board: Board, cell: int) -> bool:
    return bool(darkness(board, cell // board.cols, cell % board.cols))


def dark_squares(board: Board) -> int:
    dark_holes: int = sum(darkness(board, row, col) for row, col in board.holes)
    return (board.rows * board.cols + 1) // 2 - dark_holes


def is_move(board: Board, origin: int, target: int) -> bool:
    cols = board.cols
    return (target // cols - origin // cols, target % cols - origin % cols) in DIGIT_OF


def turned_cell(board: Board, cell: int, quarters: int) -> int:
    """After one to three quarter turns clockwise. An odd number needs a square board."""
    if quarters % 2:
        row, col = divmod(cell, board.cols)
        cell = col * board.cols + board.rows - 1 - row
    return board.rows * board.cols - 1 - cell if quarters > 1 else cell


def with_holes(board: Board, cells: Iterable[int]) -> Board:
    """The same frame, with just these holes."""
    return Board(board.rows, board.cols, [divmod(cell, board.cols) for cell in cells])


def jumps(board: Board) -> Callable[[int], list[int]]:
    """`neighbours` with the holes left in; from a table, where the board is small."""
    size = (board.rows, board.cols)
    if size not in _tables:
        frame = Board(board.rows, board.cols)
        if board.rows * board.cols > _MOST_TABULATED:
            return lambda cell: neighbours(frame, cell)
        if len(_tables) > 64:
            _tables.clear()
        _tables[size] = [neighbours(frame, cell) for cell in range(board.rows * board.cols)]
    table = _tables[size]
    return lambda cell: table[cell]


def neighbours(board: Board, cell: int) -> list[int]:
    """The cells one move away that are not holes, in digit order."""
    rows, cols, gaps = board.rows, board.cols, board._gaps
    row, col = divmod(cell, cols)
    found = [
        cell + down * cols + right
        for down, right in STEPS
        if 0 <= row + down < rows and 0 <= col + right < cols
    ]
    return [other for other in found if other not in gaps] if gaps else found
