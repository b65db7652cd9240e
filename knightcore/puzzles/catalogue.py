"""Finds a level or a day's puzzle in the files that hold them. The page runs this too."""

from __future__ import annotations

from binascii import crc32
from typing import Literal, NotRequired, TypeAlias, TypedDict

from knightcore.rules.board import Board, hole_cells, with_holes
from knightcore.rules.dates import day_number
from knightcore.rules.errors import bad_input, excerpt
from knightcore.rules.link import Link
from knightcore.rules.notation import parse_clues
from knightcore.rules.position import Position, assembled, cells_of, rules_of

Kind: TypeAlias = Literal["shape", "numbers"]

KINDS: tuple[Kind, ...] = ("shape", "numbers")
FIRST_LISTED = day_number(2026, 1, 1)  # daily.txt has a line for each day from here on
FIRST_GRADED = day_number(2027, 1, 1)  # before it, a day's puzzle is `puzzle("medium", YYYYMMDD)`
GRADED_DAYS = 209 * 7  # whole weeks, so that each puzzle keeps its weekday when they come round
FIRST_NUMBERED = day_number(2025, 12, 29)  # a Monday, and the first line of numbers.txt
NUMBERED_DAYS = 261 * 7
WEEK = ("easy", "easy", "medium", "medium", "hard", "hard", "hard")  # a numbered daily's grade
PAGE_LINES = 32  # the site serves each listing in parts of this many days
PAGE_END = b"end\n"  # shows that a part came whole


class Level(TypedDict):
    """In the `map`, `o` is a square, `S` the start, `E` the last square and a space a hole."""

    chapter: str
    map: list[str]
    closed: bool
    clues: NotRequired[str]


def level_number(text: str, levels: list[Level]) -> int:
    if not (0 < len(text) < 5 and not text.strip("0123456789") and 1 <= int(text) <= len(levels)):
        raise bad_input("link_level", text=excerpt(text), last=len(levels))
    return int(text)


def level_position(level: Level) -> Position:
    lines = level["map"]
    cols = max(len(line) for line in lines)
    marked: dict[str, list[tuple[int, int]]] = {" ": [], "o": [], "S": [], "E": []}
    for row, line in enumerate(lines):
        for col in range(cols):
            marked[line[col : col + 1] or " "].append((row, col))
    end = marked["E"][0] if marked["E"] else None
    board = Board(len(lines), cols, marked[" "])
    clues = parse_clues(board, level.get("clues", ""))
    return Position(board, marked["S"], level["closed"], end, clues=clues)


def kind_of(text: str) -> Kind:
    """From a link's `kind`."""
    if text not in ("", "shape", "numbers"):
        raise bad_input("link_kind", text=excerpt(text))
    return "numbers" if text == "numbers" else "shape"


def daily_entry(day: int, kind: Kind) -> tuple[str, int, int]:
    """The listing, the line, and the way to turn it: past its end a list comes round again.

    A shaped puzzle is listed from FIRST_LISTED on.
    """
    if kind == "numbers":
        rounds, line = divmod(day - FIRST_NUMBERED, NUMBERED_DAYS)
        return "numbers", line, rounds % 8
    rounds = max(0, day - FIRST_GRADED) // GRADED_DAYS
    return "daily", day - rounds * GRADED_DAYS - FIRST_LISTED, rounds % 4


def listed_puzzle(listing: bytes, line: int, way: int) -> Position:
    return turned(Link(listing.split()[line].decode().rstrip(".")).position(), way)


def turned(position: Position, way: int) -> Position:
    """One of the eight mirrors and turns; 0 is itself."""
    rows, cols, rules = position.board.rows, position.board.cols, rules_of(position)

    def moved(cell: int) -> int:
        row, col = divmod(cell, cols)
        row, col = rows - 1 - row if way & 1 else row, cols - 1 - col if way & 2 else col
        return col * rows + row if way & 4 else row * cols + col

    frame = Board(cols, rows) if way & 4 else Board(rows, cols)
    clues = [(step, moved(cell)) for step, cell in rules.clues]
    return assembled(
        with_holes(frame, map(moved, hole_cells(position.board))),
        rules.but(clues=clues, last=None if rules.last is None else moved(rules.last)),
        [moved(cell) for cell in cells_of(position)],
    )


def fingerprint(position: Position) -> int:
    """The same number for a puzzle and all its mirrors and turns."""
    images = [turned(position, way) for way in range(8)]
    texts = [
        str([p.board.rows, p.board.cols, sorted(p.board.holes), list(rules_of(p).clues or p.route)])
        for p in images
    ]
    return crc32(min(texts).encode()) & 0x3FFFFFFF
