"""Finds the lines of a text that are rows of cells, and the labels round a table of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from knightcore.reading.header import Line
from knightcore.rules.notation import file_name

DELIMITERS = "\t;,|&"
TO_SPACES = str.maketrans(dict.fromkeys(DELIMITERS + "\"'[](){}:", " "))
NUMBER = re.compile(r"(?!-[0-9.]+$)[-*<_]*([0-9]{1,9})(?:\.0*|[-*>_!]*)")  # 7, 7.0, *7* or <7>
CELL = re.compile(rf"{NUMBER.pattern}|-1\.?|\S|(?P<run>[^\w\s]|[_xX])(?P=run)+")
MAP_LINE = re.compile(r"[-._?o□⬜#■█⬛x*01skn@马 ]+", re.I)
_BORDER = re.compile(r"[-=_+|:~`\s\u2500-\u257f]*")
_RULE = re.compile(r"[+=~`\u2500-\u257f]|---|___")
_LABEL = re.compile(r"\s*(?://|/\*|>+ )|.{0,80}(?:[^\W\d]{2}[^:]{0,12}|:\d\d)[:=\]]")
_QUOTED_THOUSANDS = re.compile(r'"([0-9]{1,3}(?:,[0-9]{3}){1,2})"')
_NO_VALUE = re.compile(r"\b(?:None|null|nil|nan|NaN|NA)\b")
_BOXED = re.compile(r"(?: *\[ *+\w*+ *\]){3,}+ *")  # such as [ 1][  ][12]


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str = ""
    place: int = 0  # among the lines, blank ones included
    is_under_title: bool = False  # the line above is a spreadsheet's title, such as `Puzzle,,,`


def tokens(text: str) -> list[str]:
    return text.translate(TO_SPACES).split()


def _is_border(text: str) -> bool:
    return bool(_BORDER.fullmatch(text) and _RULE.search(text))


def _as_row(text: str, follows_row: bool) -> str | None:
    """The line without any label, if it is a row. One bad cell is kept, to be named later."""
    if "n" in text or "N" in text:
        text = _NO_VALUE.sub(".", text)
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    text = _QUOTED_THOUSANDS.sub(lambda found: found[1].replace(",", ""), text)
    if _BOXED.fullmatch(text):
        text = re.sub(r"\] *\[|[\[\]]", "|", text.strip())
    found = tokens(text)
    if label and len(found) < 3:
        return None
    if is_file_labels(found) or MAP_LINE.fullmatch(text):
        return text
    odd = [token for token in found if not token.isdigit() and not CELL.fullmatch(token)]
    if len(odd) != 1 or text.lstrip().startswith("# "):
        return None if odd else text
    is_row = len(found) >= 4 or found.count(".") == 2  # as in `start . .`
    return text if is_row or _is_sparse_row(text, odd[0], follows_row) else None


def _is_sparse_row(text: str, odd: str, follows_row: bool) -> bool:
    """`,n/a,22,,` is a row with a bad cell, but `Puzzle,,,,` is a title."""
    fields = max((text.split(delimiter) for delimiter in DELIMITERS), key=len)
    if len(fields) < 3 or any(len(tokens(field)) > 1 for field in fields):
        return False
    if odd in fields[0] and odd.isalpha():
        return follows_row and any(map(tokens, fields[1:]))
    return follows_row or odd not in fields[0] or any(map(str.isdigit, text))


def _blank_looks(text: str) -> set[tuple[str, bool]]:
    """Each cell such as `___` in a line of several, with whether the line has bars."""
    cells = tokens(text) if "___" in text or "---" in text else []
    return {(cell, "|" in text) for cell in cells if len(cells) > 1 and not cell.strip("-_")}


def row_blocks(lines: list[Line]) -> Iterator[list[Row]]:
    """Runs of rows. Prose ends a run, and blank lines and borders only leave gaps in it.

    `___ ___ ___` is a blank row, and no border, if the text has a row like `___ 12 ___`.
    """
    blanks = {
        look for line in lines for look in _blank_looks(line.text) if not _is_border(line.text)
    }
    block: list[Row] = []
    for at, line in enumerate(lines):
        if not line.text.strip(" "):
            continue
        if _is_border(line.text) and not _blank_looks(line.text) & blanks:
            continue
        if (text := _as_row(line.text, bool(block))) is not None:
            is_under_title = not block and at > 0 and lines[at - 1].text.endswith(tuple(",;\t"))
            block.append(Row(line.number, tokens(text), text, at, is_under_title))
        elif block:
            yield block
            block = []
    if block:
        yield block


def is_file_labels(cells: list[str]) -> bool:
    return len(cells) > 1 and all(cell.lower() == file_name(at) for at, cell in enumerate(cells))


def _is_count(cells: list[str]) -> bool:
    """Numbers that run up or down by one. In a route, such numbers are never side by side."""
    cells = [cell.rstrip(".") for cell in cells]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    low = min(numbers)
    run = list(range(low, low + len(numbers)))
    return low <= 1 and run in (numbers, numbers[::-1])


def _is_label(line: list[str], rest: list[Row]) -> bool:
    filled = [cell for cell in line if cell]
    if is_file_labels(filled) or is_file_labels(filled[::-1]):
        return True
    if len(line) - len(filled) > 2 or not _is_count(filled):
        return False
    found = [NUMBER.fullmatch(cell) for row in rest for cell in row.cells]
    numbers = [int(number[1]) for number in found if number]
    # A route has a 1 of its own, unless it has not begun. A puzzle has many blank cells.
    is_sparse = len(filled) > 2 and 4 * sum(map(bool, numbers)) < 3 * len(found)
    return 1 in numbers or not numbers or is_sparse


def without_labels(rows: list[Row]) -> list[Row]:
    """Drops each edge that only names the rows or columns, such as `a b c` or `1 2 3`."""
    for edge in (0, -1):
        rest = rows[1:] if edge == 0 else rows[:-1]
        if rest and _is_label(rows[edge].cells, rest):
            rows = rest
    for edge, inner in ((0, slice(1, None)), (-1, slice(-1))):
        column = [row.cells[edge] for row in rows if row.cells]
        if all(column):
            rest = [row._replace(cells=row.cells[inner]) for row in rows]
            rows = rest if _is_label(column, rest) else rows
    return rows
