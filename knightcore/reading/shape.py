"""Settles a table's rows and columns from its separators and alignment, and not from its moves."""

import re
from itertools import pairwise
from typing import NamedTuple

from knightcore.reading.cells import (
    CELL,
    DELIMITERS,
    MAP_LINE,
    Row,
    is_file_labels,
    tokens,
    without_labels,
)
from knightcore.reading.header import Header
from knightcore.rules.board import Board
from knightcore.rules.reasons import Phrase

_COMMENT = re.compile(r"(?: (?=\*))?(#|%|\*|--|!) ")
_FULL_FIELD = re.compile(r" *(?:[0-9]+|-1|\.)")
_COUNTS = re.compile(r" *[0-9]+(?:[,;\t]? *\b[0-9]+){0,2} *")  # such as `1` or `8 8`
_MOST_CAPTIONS = 6  # lines above or below a table
_FEWEST_NUMBERS = 9  # a full table of fewer could be a puzzle's clues, lined up by chance


class Table(NamedTuple):
    rows: list[Row]
    # The same table without blank edges that may be no squares, such as a trailing comma's column.
    trimmed: tuple[list[Row], ...] = ()
    assumed: tuple[Phrase, ...] = ()

    def is_regular(self) -> bool:
        return len({len(row.cells) for row in self.rows}) == 1 and bool(self.rows[0].cells)


def table_of(block: list[Row], header: Header) -> Table:
    """The block as it is written. Its rows may differ in length."""
    block = _one_line_each(_uncommented(block))
    frame = header.frame() if header.size else header.given
    drawn = _drawn(block)
    # In a board of one column, `##` is a single square.
    if drawn and (not header.size or (frame and frame.cols == len(drawn[0].cells))):
        return Table(drawn)
    if delimited := _delimited(block, frame):
        return delimited
    spaced = [row for row in block if row.cells]
    return Table(without_labels(_run_together(spaced) or _without_rules(spaced)))


def is_caption(row: Row) -> bool:
    """A line of counts, a title with a number in it, or a line of one sign such as `*****`."""
    is_one_word = len(row.cells) == 1 and row.text.strip(" ") == row.cells[0]
    has_word = any(
        len(cell) > 2 and cell.isalpha() and not CELL.fullmatch(cell) for cell in row.cells
    )
    return is_one_word or has_word or bool(_COUNTS.fullmatch(row.text))


def without_captions(block: list[Row], header: Header) -> Table:
    """Lines at the top and bottom are left out, but only if that gives the rest a regular shape."""
    whole = table_of(block, header)
    if whole.is_regular():
        return whole
    top, bottom = (
        next((at for at, row in enumerate(rows[:_MOST_CAPTIONS]) if not is_caption(row)), 0)
        for rows in (block, block[::-1])
    )
    if not (top or bottom) or len(block) - top - bottom < 3:
        return whole
    table = table_of(block[top : len(block) - bottom], header)
    # `0 0 5` above rows of four cells is more likely a short row than a line of counts.
    counts = [
        row for row in block[:top] + block[len(block) - bottom :] if _COUNTS.fullmatch(row.text)
    ]
    is_apart = table.is_regular() and all(
        len(row.cells) < 3 or len(table.rows[0].cells) > 4 for row in counts
    )
    return table if is_apart else whole


def _uncommented(block: list[Row]) -> list[Row]:
    """Without a sign that begins each row of a full grid, and perhaps ends it."""
    sign = _COMMENT.match(block[0].text)
    if not sign or not all(row.text.startswith(sign[0]) for row in block):
        return block
    texts = [row.text.removeprefix(sign[0]).removesuffix(sign[1]) for row in block]
    rows = [row._replace(cells=tokens(text), text=text) for row, text in zip(block, texts)]
    cells = [cell for row in rows for cell in row.cells]
    return rows if len(cells) > 9 and all(map(str.isdigit, cells)) else block


def _one_line_each(block: list[Row]) -> list[Row]:
    """A roomy ruled table has several lines between two rules, of which one holds the row."""
    starts = [at for at, (a, b) in enumerate(pairwise(block), 1) if b.place - a.place > 1]
    bands = [block[a:b] for a, b in pairwise([0, *starts, len(block)])]
    if len(bands) < 3 or any(len(band) != len(bands[0]) for band in bands):
        return block
    if any(sum(bool(row.cells) for row in band) > 1 for band in bands):
        return block
    return [max(band, key=lambda row: len(row.cells)) for band in bands]


def _drawn(block: list[Row]) -> list[Row] | None:
    """A map drawn one character to a square, with nothing between them, such as `#..S`."""
    if len(block) < 2 or not all(MAP_LINE.fullmatch(row.text) for row in block):
        return None
    words = [word for row in block for word in row.cells]
    widths = {len(word) for word in words if word != "-1"}
    is_spaced = all(len(row.cells) > 1 for row in block)
    is_even = is_spaced and len({len(row.cells) for row in block}) == 1
    if widths <= {1} or (is_even and len(widths) == 1):
        return None
    if is_spaced and any(map(str.isdigit, words)):  # `0 0 10` is three cells
        return None
    margin = min(len(row.text) - len(row.text.lstrip()) for row in block)
    width = max(len(row.text.rstrip()) for row in block)
    return [Row(row.line, list(row.text.rstrip().ljust(width)[margin:])) for row in block]


def _run_together(block: list[Row]) -> list[Row] | None:
    """Numbers that fill their fields and so touch, as `%2d` prints ` 1142710`."""
    texts = [row.text.rstrip() for row in block]
    if len(block) < 3 or any(len(text) != len(texts[0]) for text in texts):
        return None
    longest = max(len(cell) for row in block for cell in row.cells)
    for size in (2, 3):
        count, rest = divmod(len(texts[0]), size)
        if rest or count < 3 or longest <= size or len(block) * count > 10**size:
            continue
        fields = [[text[at : at + size] for at in range(0, len(text), size)] for text in texts]
        if all(_FULL_FIELD.fullmatch(field) for line in fields for field in line):
            return [Row(row.line, [f.strip() for f in line]) for row, line in zip(block, fields)]
    return None


def _without_rules(block: list[Row]) -> list[Row]:
    """Drops a sign that stands between every two numbers of a full table, as in `1 ! 4 ! 7`."""
    for first in (0, 1):
        signs = {cell for row in block for cell in row.cells[1 - first :: 2]}
        if len(signs) == 1 and not signs.pop().isalnum():
            rows = [row._replace(cells=row.cells[first::2]) for row in block]
            cells = [cell for row in rows for cell in row.cells]
            is_full = len(cells) >= _FEWEST_NUMBERS and all(map(str.isdigit, cells))
            if is_full and len(rows) > 1 and len(rows[0].cells) > 1:
                return rows
    return block


def _delimited(block: list[Row], frame: Board | None) -> Table | None:
    """A table with a separator such as `,` or `|`, in which blank cells and rows are squares."""
    delimiter = max(DELIMITERS, key=lambda each: sum(each in row.text for row in block))
    rows = _fields(block, delimiter)
    widths = {len(row.cells) for row in rows if any(row.cells)} or {len(r.cells) for r in rows}
    if len(widths) != 1:
        # Uneven separators do no harm where every cell is written out, as in `1,4,7,` and `8,11,2`.
        has_blanks = any(not all(row.cells[1:-1]) for row in rows)
        counts = {len(row.cells) for row in block if row.cells}
        is_written_out = not has_blanks or (len(counts) == 1 and min(counts) > 2)
        return None if is_written_out else Table(rows)
    [width] = widths
    rows = [
        row if any(row.cells) else row._replace(cells=[""] * width)
        for row in rows
        if 2 * len(row.cells) > width
    ]
    used = [col for col in range(width) if any(row.cells[col] for row in rows)]
    packed = [Row(row.line, [row.cells[col] for col in used]) for row in rows if any(row.cells)]
    packed = without_labels(packed)
    # Blank rows and columns around a full grid are a spreadsheet's margins.
    size = (len(packed), len(packed[0].cells) if packed else 0)
    is_full = all(all(row.cells) for row in packed) and size[0] * size[1] >= _FEWEST_NUMBERS
    if size == (frame.rows, frame.cols) if frame else is_full and min(size) > 1:
        return Table(packed)
    if delimiter == "|" and _is_framed(rows):
        first = 0 if any(row.cells[0] for row in rows) else 1
        rows = [row._replace(cells=row.cells[first:-1]) for row in rows]
        return _with_edges(without_labels(rows), frame, may_trail=False)
    is_padded = all(row.text.endswith("   ") for row in rows if not row.cells[-1])
    return _with_edges(without_labels(rows), frame, may_trail=not is_padded)


def _fields(block: list[Row], delimiter: str) -> list[Row]:
    """Each line cut at the delimiter. It is empty if any field holds two cells."""
    rows = []
    for row in block:
        fields = [tokens(field) for field in row.text.split(delimiter)]
        if any(len(field) > 1 for field in fields):
            if delimiter in row.text or not (is_file_labels(row.cells) or _is_ruler(row.cells)):
                return []
        elif len(fields) > 1 or fields[0]:
            rows.append(row._replace(cells=["".join(field) for field in fields]))
    return rows


def _is_ruler(cells: list[str]) -> bool:
    """Column numbers above a table, such as `1 2 3 4`."""
    return any(cells == [str(n + low) for n in range(len(cells))] for low in (0, 1))


def _is_framed(rows: list[Row]) -> bool:
    """Whether the outer bars are a frame. If they are not, a cell's spaces stand beyond them."""
    if any(row.cells[-1] for row in rows):
        return False
    has_labels = all(row.cells[0] for row in rows)
    has_labels = has_labels and len(without_labels(rows)[0].cells) < len(rows[0].cells)
    is_padded = all(row.text.startswith("  ") and row.text.endswith("  ") for row in rows)
    return has_labels or not (is_padded or any(row.cells[0] for row in rows))


def _with_edges(rows: list[Row], frame: Board | None, may_trail: bool) -> Table:
    """A known size settles the blank edges. Without one, two kinds of them are in doubt.

    These are the column after each line's last separator, and a first row that is set apart,
    as a spreadsheet's spacer or Markdown's empty heading is.
    """
    gaps = [b.place - a.place for a, b in pairwise(rows[:3])]
    has_spacer = len(gaps) == 2 and not any(rows[0].cells)
    has_spacer = has_spacer and (rows[0].is_under_title or gaps[0] > gaps[1])
    if frame:
        rows = rows[has_spacer and len(rows) > frame.rows :]
        while len(rows) > frame.rows and not any(rows[-1].cells):
            rows.pop()
        if not any(cell for row in rows for cell in row.cells[frame.cols :]):
            rows = [row._replace(cells=row.cells[: frame.cols]) for row in rows]
        return Table(rows)
    ways = [rows, rows[1:]] if has_spacer else [rows]
    if may_trail and all(len(row.cells) > 1 and not row.cells[-1] for row in rows):
        ways += [[row._replace(cells=row.cells[:-1]) for row in way] for way in ways]
    return Table(rows, tuple(ways[1:]))
