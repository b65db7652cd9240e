"""Finds a level or a day's puzzle in the files that hold them. The page runs this too."""

from __future__ import annotations

from binascii import crc32
from typing import TypedDict

from knightcore.rules.board import Board
from knightcore.rules.dates import day_number
from knightcore.rules.errors import bad_input, excerpt
from knightcore.rules.link import Link
from knightcore.rules.position import Position

FIRST_LISTED = day_number(2026, 1, 1)  # daily.txt has a line for each day from here on
FIRST_GRADED = day_number(2027, 1, 1)  # before it, a day's puzzle is `puzzle("medium", YYYYMMDD)`
GRADED_DAYS = 209 * 7  # whole weeks, so that each puzzle keeps its weekday when they come round
LINE_LENGTH = 64  # all lines are as long, so that one can be found without reading the rest


class Level(TypedDict):
    """In the `map`, `o` is a square, `S` the start, `E` the last square and a space a hole."""

    chapter: str
    name: dict[str, str]
    map: list[str]
    closed: bool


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
    return Position(Board(len(lines), cols, marked[" "]), marked["S"], level["closed"], end)


def daily_position(day: int, listing: bytes) -> Position:
    """From FIRST_LISTED on. Past the end of the list, it comes round again, mirrored."""
    rounds = max(0, day - FIRST_GRADED) // GRADED_DAYS
    at = (day - rounds * GRADED_DAYS - FIRST_LISTED) * LINE_LENGTH
    position = Link(listing[at : at + LINE_LENGTH].decode().rstrip(".\n")).position()
    return turned(position, rounds % 4)


def turned(position: Position, way: int) -> Position:
    """One of the eight mirrors and turns of a puzzle; 0 is itself."""
    rows, cols = position.board.rows, position.board.cols

    def moved(square: tuple[int, int]) -> tuple[int, int]:
        row = rows - 1 - square[0] if way & 1 else square[0]
        col = cols - 1 - square[1] if way & 2 else square[1]
        return (col, row) if way & 4 else (row, col)

    holes = [moved(hole) for hole in position.board.holes]
    board = Board(cols, rows, holes) if way & 4 else Board(rows, cols, holes)
    return Position(board, [moved(square) for square in position.route])


def fingerprint(position: Position) -> int:
    """The same number for a puzzle and all its mirrors and turns."""
    images = [turned(position, way) for way in range(8)]
    texts = [
        str([p.board.rows, p.board.cols, sorted(p.board.holes), list(p.route)]) for p in images
    ]
    return crc32(min(texts).encode()) & 0x3FFFFFFF
