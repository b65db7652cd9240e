"""Coordinate pairs without brackets: a table with a square to a line, or `0,0 1,2 2,0`."""

import re

from knightcore.formats.cells import is_border, tokens
from knightcore.formats.header import WORD, Line, stray

Square = tuple[int, int]

_BARE_PAIR = re.compile(r"(?<![0-9])([0-9]{1,9}), ?([0-9]{1,9})(?![0-9])")
_BETWEEN_PAIRS = re.compile(r"[-\s;>|]*")
_ROW_NAMES, _COLUMN_NAMES = {"row", "r", "行"}, {"col", "column", "c", "列"}


def _is_number(token: str) -> bool:
    return token.isdecimal() and len(token) < 10


def table_pairs(lines: list[Line]) -> list[Square] | None:
    """Two columns; or more, after a step number or under the headings "row" and "col"."""
    table = [
        (line, row) for line in lines if not is_border(line.text) and (row := tokens(line.text))
    ]
    numeric = [row for _, row in table if all(map(_is_number, row))]
    for at, (_, row) in enumerate(table[:10]):
        names = [name.lower() for name in row]
        places = [
            [n for n, name in enumerate(names) if name in kind]
            for kind in (_ROW_NAMES, _COLUMN_NAMES)
        ]
        if all(places) and not any(map(_is_number, row)):
            return _read_columns(table[at + 1 :], places[0][0], places[1][0])
    widths = {len(row) for row in numeric}
    if len(numeric) < 2 or 2 * len(numeric) < len(table):
        return None
    steps = [int(row[0]) for row in numeric]
    is_counted = steps[0] < 2 and steps == list(range(steps[0], steps[0] + len(steps)))
    if widths == {2} or (widths == {3} and is_counted):
        width = len(numeric[0])
        # Prose is a title, but a line as wide as the table with a number in it is a slip.
        rows = [
            entry for entry in table if len(entry[1]) == width and any(map(_is_number, entry[1]))
        ]
        return _read_columns(rows, width - 2, width - 1)
    return None


def _read_columns(table: list[tuple[Line, list[str]]], first: int, second: int) -> list[Square]:
    pairs = []
    for line, row in table:
        if len(row) > max(first, second) and _is_number(row[first]) and _is_number(row[second]):
            pairs.append((int(row[first]), int(row[second])))
        elif any(map(_is_number, row)):
            raise stray(*line)
    return pairs


def listed_pairs(lines: list[Line]) -> list[Square] | None:
    texts = (line.text.rpartition(":")[2] for line in lines)
    text = "\n".join(each for each in texts if not WORD.search(each) or _BARE_PAIR.search(each))
    if _BETWEEN_PAIRS.fullmatch(_BARE_PAIR.sub(" ", text)):
        return [(int(a), int(b)) for a, b in _BARE_PAIR.findall(text)]
    return None
