"""Names for squares and board sizes, each with its parser."""

from __future__ import annotations

from knightcore.rules.board import Board, size_name
from knightcore.rules.errors import bad_input, excerpt

_LONGEST_NAME = 20  # a board at the limit needs 15


def _is_number(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_NAME and not text.strip("0123456789")


def _plain(text: str) -> str:
    """Lower case, with the full-width forms of Chinese keyboards folded to ASCII."""
    folded = [chr(ord(ch) - 0xFEE0) if 0xFF01 <= ord(ch) <= 0xFF5E else ch for ch in text]
    return "".join(folded).replace("\u3000", " ").strip().lower()


def file_name(col: int) -> str:
    letters = ""
    col += 1
    while col:
        col, letter = divmod(col - 1, 26)
        letters = chr(97 + letter) + letters
    return letters


def parse_file(letters: str) -> int:
    col = 0
    for letter in letters:
        col = col * 26 + ord(letter) - 96
    return col - 1


def cell_name(board: Board, cell: int) -> str:
    row, col = divmod(cell, board.cols)
    return file_name(col) + str(board.rows - row)


def parse_square(board: Board, text: str) -> tuple[int, int]:
    """The square that a name stands for. It may be a hole, but it is on the board."""
    name = _plain(text[: 2 * _LONGEST_NAME])
    rank = name.lstrip("abcdefghijklmnopqrstuvwxyz")
    if rank == name or not _is_number(rank) or len(text) > 2 * _LONGEST_NAME:
        raise bad_input("bad_name", text=excerpt(text))
    row, col = board.rows - int(rank), parse_file(name[: -len(rank)])
    if not (0 <= row < board.rows and col < board.cols):
        raise bad_input("off_board", text=name, size=size_name(board))
    return row, col


def _listed(text: str) -> list[str]:
    for separator in ",;，；、":
        text = text.replace(separator, " ")
    return text.split()


def parse_squares(board: Board, text: str) -> list[tuple[int, int]]:
    """A list of names, with commas, semicolons or spaces between them."""
    return [parse_square(board, name) for name in _listed(text)]


def parse_clues(board: Board, text: str) -> dict[int, tuple[int, int]]:
    """Such a list of `9:e3` or `9=e3`."""
    clues: dict[int, tuple[int, int]] = {}
    for item in _listed(text):
        step, _, name = _plain(item[: 3 * _LONGEST_NAME]).replace("=", ":").partition(":")
        if not (_is_number(step) and name):
            raise bad_input("bad_clue", text=excerpt(item))
        square = parse_square(board, name)
        if clues.setdefault(int(step), square) != square:
            raise bad_input("clue_twice", step=step)
    return clues


def parse_size(text: str) -> Board:
    sides = _plain(text[: 3 * _LONGEST_NAME]).replace("×", "x").replace("*", "x").split("x")
    sides = [side.strip() for side in sides]
    if len(sides) > 2 or len(text) > 3 * _LONGEST_NAME or not all(map(_is_number, sides)):
        raise bad_input("bad_size", text=excerpt(text))
    return Board(int(sides[0]), int(sides[-1]))
