"""Finds the blocks of rows in a text, and reads each as a grid.

A block is first taken as wide as it can be. Each of `cuts` then offers other edges for it, and
the knight's rule says whether the pieces are better than the whole.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from knightcore.reading.candidates import (
    Candidate,
    best_division,
    cut_at_gaps,
    cut_by,
    cut_evenly,
    outcome_of,
)
from knightcore.reading.cells import Row, row_blocks
from knightcore.reading.edges import read_table
from knightcore.reading.grid import numbered_cells, read_grid
from knightcore.reading.header import WORD, Header, Line, stray
from knightcore.reading.mentions import NAME
from knightcore.reading.recutting import recuts
from knightcore.reading.shape import Table, table_of, without_captions
from knightcore.rules.board import DIGIT_OF
from knightcore.rules.errors import bad_input
from knightcore.rules.position import cells_of

Pieces = list[list[Row]]

_NEST = re.compile(r"[\[{(]\s*[\[{(]")
_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*)(?:[\]})]|(\Z))")
_SYLLABLE = re.compile(r"[^\s\d,;|&]+")
_MOST_TRIMMED = 120  # rows; a larger grid's title has to differ from it in width


def grids(lines: list[Line], header: Header) -> Iterator[Candidate]:
    cuts = (at_gaps, _by_width, _at_ends, _into_equal)
    sources = {"nested": unnested(lines), "grid": lines, "worded": _without_syllables(lines)}
    for kind, source in sources.items():
        for block in row_blocks(source):
            if len(block) > _MOST_TRIMMED and len(block[-2].cells) == 2 and not header.size:
                continue  # a list of pairs
            whole = []
            for piece in next(at_gaps(block)):
                kept = _whole_rows(piece)
                whole += piece[:kept]
                if cut := piece[kept:]:
                    refusal = bad_input("text_cut_short", line=cut[0].line)
                    yield Candidate("cut short", _span(cut), 0, 0, refusal, len(cut))
            useful = cuts if len({cell for row in whole for cell in row.cells}) > 8 else ()
            if whole:
                yield from best_division(whole, partial(_read, kind, header), useful)


def _whole_rows(rows: list[Row]) -> int:
    """How many rows come before a grid that is cut short, by dots or by the end of a stack."""
    if _is_cut_short(rows):
        return 0
    width, seen = len(rows[0].cells), set[str]()
    for height, row in enumerate(rows[:_MOST_TRIMMED]):
        if len(row.cells) != width:
            break
        # The first grid of a stack has every number once, and the next begins where they recur.
        if seen.intersection(row.cells):
            area, rest = height * width, len(rows) % height
            is_grid = len(seen & set(map(str, range(area + 1)))) == area > 11
            is_cut = is_grid and rest > 1 and seen.issuperset(rows[-2].cells + row.cells)
            return len(rows) - rest * is_cut
        seen.update(row.cells)
    return len(rows)


def _without_syllables(lines: list[Line]) -> list[Line]:
    """The rows of a verse puzzle, where each cell has a word beside its number: `14 la | 9 mi`."""
    if len(lines) > _MOST_TRIMMED:
        return []
    rows = []
    for number, text in lines:
        words = [word for word in _SYLLABLE.findall(text) if any(map(str.isalpha, word))]
        cells = re.findall("[0-9]+", text)
        if len(words) == len(cells) > 2 and not NAME.search(text):
            rows.append(Line(number, " ".join(cells)))
    return rows if len(rows) > 2 else []


def _span(rows: list[Row]) -> tuple[int, int]:
    return rows[0].line, rows[-1].line


def _is_cut_short(rows: list[Row]) -> bool:
    """A row of unvisited squares can be dots too, but it is as wide as the others."""
    has_dots = any(row.cells in (["..."], ["…"], ["⋮"]) for row in rows[1:-1])
    return has_dots and max(len(row.cells) for row in rows) > 3


def unnested(lines: list[Line]) -> list[Line]:
    """Gives each bracketed row of `[[…], […]]` a line, however it was wrapped."""
    text = "\n".join(line.text for line in lines)
    nest = _NEST.search(text)
    if not nest:
        return []
    found: list[Line] = []
    number, done = lines[0].number, 0
    for group in _GROUP.finditer(text, nest.start()):
        between = text[done : group.start()]
        number += between.count("\n")
        if re.search(r"[\]})\w]", between):
            found.append(Line(number, "end of a grid" if WORD.search(between) else ""))
        found.append(Line(number, " ".join(group[1].split())))
        number, done = number + group[0].count("\n"), group.end()
    return found


def at_gaps(rows: list[Row]) -> Iterator[Pieces]:
    yield cut_at_gaps(rows, [b.place - a.place for a, b in pairwise(rows)])


def _by_width(rows: list[Row]) -> Iterator[Pieces]:
    pieces = cut_by(rows, lambda row: len(row.cells))
    if len(pieces) < _MOST_TRIMMED or len(rows) > 2 * len(pieces):  # or it is ragged throughout
        yield pieces


def _at_ends(rows: list[Row]) -> Iterator[Pieces]:
    """A title, a footer, or the empty map of a board above its grid."""
    if 3 < len(rows) < _MOST_TRIMMED:
        yield [rows[:1], rows[1:]]
        yield [rows[:-1], rows[-1:]]
    if len(rows) > 1.5 * len(rows[0].cells):
        yield cut_evenly(rows, len(rows) // 2)


def _into_equal(rows: list[Row]) -> Iterator[Pieces]:
    """Grids one below another, or side by side. They are counted by their 9s: labels end at 8."""
    count = sum(cell.lstrip("0") == "9" for row in rows for cell in row.cells)
    if count < 2:
        return
    yield cut_evenly(rows, len(rows) // count)
    if len({len(row.cells) for row in rows}) == 1:
        parts = [cut_evenly(row.cells, len(row.cells) // count) for row in rows]
        yield [
            [row._replace(cells=cells, text=" ".join(cells)) for row, cells in zip(rows, side)]
            for side in zip(*parts)
        ]


def _ways(block: list[Row], header: Header) -> Iterator[Table]:
    """A table with a regular shape is read only as it is written."""
    table = table_of(block, header)
    if any(row.cells for row in table.rows):
        yield table
    if table.is_regular():
        return
    if (bare := without_captions(block, header)).is_regular():
        yield bare
    yield from recuts(block)


def _read(kind: str, header: Header, block: list[Row]) -> Candidate:
    """A later way has to make more knight's moves, or make sense where an earlier made none."""
    best = Candidate(kind, _span(block), 0, -1, stray(block[0].line, block[0].text))
    for table in _ways(block, header):
        rows = table.rows
        width = max(len(row.cells) for row in rows)
        numbers, symbols = numbered_cells(rows)
        has_blank_zeros = len(numbers) > 1 and not numbers[1][0]
        counted = [each for each in numbers if each[0]] if has_blank_zeros else numbers
        places = {number: divmod(cell, width) for number, cell in counted}
        moves = sum(
            (places[n + 1][0] - row, places[n + 1][1] - col) in DIGIT_OF
            for n, (row, col) in places.items()
            if n + 1 in places
        )
        if moves < best.moves or (moves == best.moves and best.is_full()):
            continue
        if table.trimmed:
            outcome = outcome_of(read_table, table, header)
        else:
            outcome = outcome_of(read_grid, rows, numbers, symbols, header)
        found = Candidate(kind, best.lines, len(counted), moves, outcome, len(rows))
        found.symbols, found.cells = list(symbols.values()), len(rows) * width
        if reading := found.reading:
            found.outcome = reading._replace(assumed=table.assumed + reading.assumed)
            found.steps = max(found.steps, len(cells_of(reading.position)))
        if moves > best.moves or (found.is_sound() and not best.reading):
            best = found
        if best.is_tour():
            break
    best.moves = max(0, best.moves)
    return best
