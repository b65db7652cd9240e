"""Cut the lines of a grid into rows of cells, without its titles, borders and labels."""

import re
from typing import NamedTuple

from knightcore.formats.header import Line, stray
from knightcore.rules.board import Board
from knightcore.rules.errors import bad_input
from knightcore.rules.notation import file_name

_DELIMITERS = "\t;,|"
_TO_SPACES = str.maketrans(dict.fromkeys(_DELIMITERS + "\"'[](){}:", " "))
_CELL = re.compile(r"-?[0-9]{1,9}(?:\.0*)?|\S|\.+|-+|_+|#+|[xX]+|\*+|null|None|nan|NaN")
_BORDER = re.compile(r"[-=_+|:~`\s\u2500-\u257f]*")
_RULE = re.compile(r"[+=~`\u2500-\u257f]|---|___")
_QUOTED_THOUSANDS = re.compile(r'"([0-9]{1,3}(?:,[0-9]{3}){1,2})"')


class Row(NamedTuple):
    line: int
    cells: list[str]


def tokens(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def is_border(text: str) -> bool:
    return bool(_BORDER.fullmatch(text) and _RULE.search(text))


def is_row(text: str) -> bool:
    """A row of cells; perhaps with a slip in it, which is for the reader to name."""
    found = tokens(text)
    if _is_file_labels(found):
        return True
    odd = sum(not _CELL.fullmatch(token) for token in found if not token.isdigit())
    if text.lstrip().startswith(("# ", "//")) and odd:
        return False
    return odd == 0 or (len(found) >= 4 and odd == 1)


def split_rows(lines: list[Line], frame: Board | None) -> list[Row]:
    """Rows of equal length. Between delimiters, a cell can be the empty string."""
    lines = [line for line in lines if not is_border(line.text)]
    fits = [is_row(line.text) for line in lines]
    filled = [at for at, line in enumerate(lines) if fits[at] and tokens(line.text)]
    if not filled:
        raise bad_input("text_unknown")
    first, last = filled[0], filled[-1]
    if False in fits[first:last]:
        raise stray(*lines[fits.index(False, first)])
    while first and fits[first - 1]:
        first -= 1
    while last + 1 < len(lines) and fits[last + 1]:
        last += 1
    lines = [
        Line(number, _QUOTED_THOUSANDS.sub(lambda found: found[1].replace(",", ""), text))
        for number, text in lines[first : last + 1]
    ]
    rows = _delimited(lines, frame)
    if rows is None:
        rows = _without_labels([Row(n, found) for n, text in lines if (found := tokens(text))])
    if not rows or not rows[0].cells:
        raise bad_input("text_unknown")
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            length, wanted = len(row.cells), len(rows[0].cells)
            raise bad_input("grid_ragged", line=row.line, found=length, wanted=wanted)
    return rows


def _delimited(lines: list[Line], frame: Board | None) -> list[Row] | None:
    """The rows of a table in which blank cells are squares. None for any other table."""
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line.text for line in lines))
    rows = []
    for number, text in lines:
        fields = [tokens(field) for field in text.split(delimiter)]
        if any(len(field) > 1 for field in fields):
            if delimiter in text or not _is_file_labels(tokens(text)):
                return None
        elif len(fields) > 1 or fields[0]:
            rows.append(Row(number, ["".join(field) for field in fields]))
    if len({len(row.cells) for row in rows if any(row.cells)}) != 1:
        return None
    width = next(len(row.cells) for row in rows if any(row.cells))
    rows = [row for row in rows if len(row.cells) == width]
    used = [col for col in range(width) if any(row.cells[col] for row in rows)]
    packed = [Row(line, [cells[col] for col in used]) for line, cells in rows if any(cells)]
    packed = _without_labels(packed)
    # Blank rows and columns around a full grid are a spreadsheet's margins.
    is_full = all(all(row.cells) for row in packed)
    shape = (len(packed), len(packed[0].cells) if packed else 0)
    if shape == (frame.rows, frame.cols) if frame else is_full and min(shape) > 1:
        return packed
    if delimiter == "|":
        rows = [
            Row(line, cells[not cells[0] : len(cells) - (not cells[-1])]) for line, cells in rows
        ]
        return _without_labels(rows)
    return _without_margins(_without_labels(rows), frame)


def _without_margins(rows: list[Row], frame: Board | None) -> list[Row]:
    """A blank line at the edge could be board or margin. Only the size, or a square, settles it."""
    if not rows or not rows[0].cells:
        return rows
    if frame is None:
        edges = (
            rows[0].cells,
            rows[-1].cells,
            *([row.cells[at] for row in rows] for at in (0, -1)),
        )
        if len(rows) != len(rows[0].cells) and not all(map(any, edges)):
            raise bad_input("text_no_size")
        return rows
    while len(rows) > frame.rows and not any(rows[-1].cells):
        rows.pop()
    if not any(cell for row in rows for cell in row.cells[frame.cols :]):
        rows = [Row(line, cells[: frame.cols]) for line, cells in rows]
    return rows


def _is_file_labels(cells: list[str]) -> bool:
    return len(cells) > 1 and all(cell.lower() == file_name(at) for at, cell in enumerate(cells))


def _is_count(cells: list[str]) -> bool:
    """Numbers that run up or down by one. In a route, such numbers are never side by side."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    low = min(numbers)
    run = list(range(low, low + len(numbers)))
    return low <= 1 and run in (numbers, numbers[::-1])


def _without_labels(rows: list[Row]) -> list[Row]:
    def is_label(line: list[str], rest: list[list[str]]) -> bool:
        line = [cell for cell in line if cell]
        if _is_file_labels(line):
            return True
        if not _is_count(line):
            return False
        # The route has a 1 of its own, unless it has not begun.
        numbers = {cell.lstrip("0") for cells in rest for cell in cells if cell.isdecimal()}
        return "1" in numbers or not numbers

    for edge in (0, -1):
        rest = rows[1:] if edge == 0 else rows[:-1]
        if rest and is_label(rows[edge].cells, [row.cells for row in rest]):
            rows = rest
    for edge, inner in ((0, slice(1, None)), (-1, slice(-1))):
        rest = [Row(line, cells[inner]) for line, cells in rows]
        column = [row.cells[edge] for row in rows if row.cells]
        if all(column) and is_label(column, [row.cells for row in rest]):
            rows = rest
    return rows
