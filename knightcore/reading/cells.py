"""The ways to cut a block's lines into cells, without its labels and margins."""

import re
from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from knightcore.reading.header import Header
from knightcore.rules.board import Board
from knightcore.rules.notation import file_name
from knightcore.rules.reasons import Phrase, phrase

_DELIMITERS = "\t;,|"
_TO_SPACES = str.maketrans(dict.fromkeys(_DELIMITERS + "\"'[](){}:&", " "))
NUMBER = re.compile(r"(?!-[0-9.]+$)[-*<_]*([0-9]{1,9})(?:\.0*|[-*>_!]*)")  # perhaps marked out
_CELL = re.compile(rf"{NUMBER.pattern}|-1\.?|\S|(?P<run>[^\w\s]|[_xX])(?P=run)+|null|None|nan|NaN")
_MAP_LINE = re.compile(r"[-._?o□⬜#■█⬛x*01skn@马 ]+", re.I)
_BORDER = re.compile(r"[-=_+|:~`\s\u2500-\u257f]*")
_RULE = re.compile(r"[+=~`\u2500-\u257f]|---|___")
_LABEL = re.compile(r"\s*(?://|/\*|>+ )|.{0,80}(?:[^\W\d]{2}[^:]{0,12}|:\d\d)[:=\]]")
_QUOTED_THOUSANDS = re.compile(r'"([0-9]{1,3}(?:,[0-9]{3}){1,2})"')
_COMMENT = re.compile(r"(?: (?=\*))?(#|%|\*|--|!) ")
_MOST_ALIGNED = 20_000  # cells


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str = ""
    place: int = 0  # among the lines, blank ones included


def tokens(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def is_border(text: str) -> bool:
    return bool(_BORDER.fullmatch(text) and _RULE.search(text))


def as_row(text: str) -> str | None:
    """The line without any label, if it is a row; perhaps with a slip, for the reader to name."""
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    text = _QUOTED_THOUSANDS.sub(lambda found: found[1].replace(",", ""), text)
    found = tokens(text)
    if label and len(found) < 3:
        return None
    if _is_file_labels(found) or _MAP_LINE.fullmatch(text):
        return text
    odd = sum(not _CELL.fullmatch(token) for token in found if not token.isdigit())
    is_comment = text.lstrip().startswith("# ")
    return text if not odd or (odd == 1 and len(found) >= 4 and not is_comment) else None


def layouts(block: list[Row], header: Header) -> Iterator[tuple[list[Row], tuple[Phrase, ...]]]:
    """The likeliest first, each with what it assumes."""
    block = _uncommented(block)
    spaced = [row for row in block if row.cells]
    drawn = None if header.size else _drawn(block)
    delimited = drawn or _delimited(block, header.frame() if header.size else header.given)
    rows = delimited or _without_labels(spaced)
    if any(row.cells for row in rows):
        yield rows, ()
    if sum(len(row.cells) for row in spaced) > _MOST_ALIGNED or len(spaced) < 3:
        return
    for other in (_without_labels(spaced), _without_rules(spaced), _run_together(spaced)):
        if other != rows and any(row.cells for row in other):
            yield other, ()
    for notched in filter(None, (_aligned(spaced), *_padded(spaced))):
        yield notched, (phrase("assumed_gaps"),)


def _padded(block: list[Row]) -> Iterator[list[Row]]:
    """Short rows filled out with holes, if that leaves a place for just the numbers there are."""
    width, cells = max(len(row.cells) for row in block), [c for row in block for c in row.cells]
    is_whole = len(set(cells) & set(map(str, range(len(cells) + 1)))) == len(cells)
    is_whole = is_whole and not {"0", str(len(cells))} <= set(cells)
    for left in (0, 1, 2) if is_whole and len(cells) < width * len(block) else ():
        gaps = [["#"] * (width - len(row.cells)) for row in block]
        cuts = [len(gap) * left // 2 for gap in gaps]
        yield [
            Row(row.line, gap[:at] + row.cells + gap[at:])
            for row, gap, at in zip(block, gaps, cuts)
        ]


def _uncommented(block: list[Row]) -> list[Row]:
    """Without a sign that begins each row of a full grid, and perhaps ends it."""
    sign = _COMMENT.match(block[0].text)
    if not sign or not all(row.text.startswith(sign[0]) for row in block):
        return block
    texts = [row.text.removeprefix(sign[0]).removesuffix(sign[1]) for row in block]
    rows = [row._replace(cells=tokens(text), text=text) for row, text in zip(block, texts)]
    cells = [cell for row in rows for cell in row.cells]
    return rows if len(cells) > 9 and all(map(str.isdigit, cells)) else block


def _drawn(block: list[Row]) -> list[Row] | None:
    """A map drawn one character to a square, with nothing between them."""
    if len(block) < 2 or not all(_MAP_LINE.fullmatch(row.text) for row in block):
        return None
    widths = {len(word) for row in block for word in row.cells if word != "-1"}
    is_even = all(len(row.cells) == len(block[0].cells) > 1 for row in block)
    if widths <= {1} or (is_even and len(widths) == 1):
        return None  # cells with spaces between them
    margin = min(len(row.text) - len(row.text.lstrip()) for row in block)
    width = max(len(row.text.rstrip()) for row in block)
    return [Row(row.line, list(row.text.rstrip().ljust(width)[margin:])) for row in block]


def _aligned(block: list[Row]) -> list[Row] | None:
    """Columns that line up, with gaps in them. A single gap is taken for a slip."""
    spans = [
        [m.span() for m in re.finditer(r"\S+", row.text.translate(_TO_SPACES))] for row in block
    ]
    for side in (1, 0):
        edges = {span[side] for line in spans for span in line}
        first = min(edges)
        pitch = gcd(*(edge - first for edge in edges))
        width = (max(edges) - first) // max(pitch, 1) + 1
        if pitch > 1 and 1 < width * len(block) - sum(map(len, spans)) and width < 200:
            rows = [Row(row.line, [""] * width) for row in block]
            for row, old, line in zip(rows, block, spans):
                for cell, span in zip(old.cells, line):
                    row.cells[(span[side] - first) // pitch] = cell
            return [
                Row(row.line, [cell or "#" for cell in row.cells]) for row in _without_labels(rows)
            ]
    return None


def _run_together(block: list[Row]) -> list[Row]:
    """Numbers in fields that they fill, as from `%2d`."""
    length = len(block[0].text.rstrip())
    if any(len(row.text.rstrip()) != length for row in block):
        return []
    size = next((n for n in (2, 3) if length % n == 0 and len(block) * length // n < 10**n), 0)
    starts = range(0, length, size) if size else ()
    return [Row(row.line, [row.text[at : at + size].strip() for at in starts]) for row in block]


def _without_rules(block: list[Row]) -> list[Row]:
    """Only the numbers, for a grid that is ruled with some other character."""
    rows = [Row(row.line, [cell for cell in row.cells if NUMBER.fullmatch(cell)]) for row in block]
    return _without_labels([row for row in rows if row.cells])


def _delimited(block: list[Row], frame: Board | None) -> list[Row] | None:
    """The rows of a table in which blank cells are squares. None for any other table."""
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in row.text for row in block))
    rows = []
    for line, cells, text, _ in block:
        fields = [tokens(field) for field in text.split(delimiter)]
        if any(len(field) > 1 for field in fields):
            if delimiter in text or not _is_file_labels(cells):
                return None
        elif len(fields) > 1 or fields[0]:
            rows.append(Row(line, ["".join(field) for field in fields]))
    if len({len(row.cells) for row in rows if any(row.cells)}) != 1:
        return None
    width = next(len(row.cells) for row in rows if any(row.cells))
    rows = [row for row in rows if len(row.cells) == width]
    used = [col for col in range(width) if any(row.cells[col] for row in rows)]
    packed = [Row(row.line, [row.cells[col] for col in used]) for row in rows if any(row.cells)]
    packed = _without_labels(packed)
    # Blank rows and columns around a full grid are a spreadsheet's margins.
    is_full = all(all(row.cells) for row in packed)
    shape = (len(packed), len(packed[0].cells) if packed else 0)
    if shape == (frame.rows, frame.cols) if frame else is_full and min(shape) > 1:
        return packed
    if delimiter == "|":
        inner = [row.cells[not row.cells[0] : width - (not row.cells[-1])] for row in rows]
        return _without_labels([Row(row.line, cells) for row, cells in zip(rows, inner)])
    rows = _without_labels(rows)
    while frame and len(rows) > frame.rows and not any(rows[-1].cells):
        rows.pop()
    if frame and not any(cell for row in rows for cell in row.cells[frame.cols :]):
        rows = [Row(row.line, row.cells[: frame.cols]) for row in rows]
    return rows


def _is_file_labels(cells: list[str]) -> bool:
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


def _without_labels(rows: list[Row]) -> list[Row]:
    def is_label(line: list[str], rest: list[Row]) -> bool:
        line = [cell for cell in line if cell]
        if _is_file_labels(line) or _is_file_labels(line[::-1]):
            return True
        if not _is_count(line):
            return False
        # The route has a 1 of its own, unless it has not begun.
        found = (NUMBER.fullmatch(cell) for row in rest for cell in row.cells)
        numbers = {int(number[1]) for number in found if number}
        return 1 in numbers or not numbers

    for edge in (0, -1):
        rest = rows[1:] if edge == 0 else rows[:-1]
        if rest and is_label(rows[edge].cells, rest):
            rows = rest
    for edge, inner in ((0, slice(1, None)), (-1, slice(-1))):
        column = [row.cells[edge] for row in rows if row.cells]
        if all(column):
            rest = [Row(row.line, row.cells[inner]) for row in rows]
            rows = rest if is_label(column, rest) else rows
    return rows
