"""Names for squares and board sizes, each with its parser."""

from __future__ import annotations

from knightcore.rules.board import LONGEST_NAME, Board, folded_text, is_number, square_on
from knightcore.rules.errors import bad_input, excerpt


def file_name(col: int) -> str:
    letters = ""
    col += 1
    while col:
        col, letter = divmod(col - 1, 26)
        letters = chr(97 + letter) + letters
    return letters


def cell_name(board: Board, cell: int) -> str:
    row, col = divmod(cell, board.cols)
    return file_name(col) + str(board.rows - row)


def parse_square(board: Board, text: str) -> tuple[int, int]:
    """The square that a name stands for. It may be a hole, but it is on the board."""
    return square_on(board, text)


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
        step, _, name = folded_text(item[: 3 * LONGEST_NAME]).replace("=", ":").partition(":")
        if not (is_number(step) and name):
            raise bad_input("bad_clue", text=excerpt(item))
        square = parse_square(board, name)
        if clues.setdefault(int(step), square) != square:
            raise bad_input("clue_twice", step=step)
    return clues


def parse_size(text: str) -> Board:
    sides = folded_text(text[: 3 * LONGEST_NAME]).replace("×", "x").replace("*", "x").split("x")
    sides = [side.strip() for side in sides]
    if len(sides) > 2 or len(text) > 3 * LONGEST_NAME or not all(map(is_number, sides)):
        raise bad_input("bad_size", text=excerpt(text))
    return Board(int(sides[0]), int(sides[-1]))
