"""Finds the numbered puzzles in a text. They make few knight's moves, so shape alone decides."""

from collections.abc import Iterator
from dataclasses import replace

from knightcore.reading.candidates import Candidate, Reading, outcome_of
from knightcore.reading.cells import Row, row_blocks
from knightcore.reading.edges import read_table
from knightcore.reading.grid import is_scattered, numbered_cells
from knightcore.reading.header import AS_ROUTE, Header, Line
from knightcore.reading.shape import Table, is_caption, without_captions
from knightcore.reading.tables import at_gaps, unnested
from knightcore.rules.errors import bad_input
from knightcore.rules.limits import MAX_CLUED


def puzzles(lines: list[Line], header: Header) -> list[Candidate]:
    """The tables with scattered numbers. If the header says `clues`, any table will do."""
    is_told = header.has_clue_grid()
    tables: list[tuple[Table, tuple[int, int]]] = []
    for source in (unnested(lines), lines):
        taken = [span for _, span in tables]
        for block in row_blocks(source):
            if not any(a <= block[-1].line and block[0].line <= b for a, b in taken):
                tables += [(t, (t.rows[0].line, t.rows[-1].line)) for t in _tables(block, header)]
    scattered = [each for each in tables if _is_puzzle(each[0])]
    found = []
    for table, span in (scattered or tables) if is_told else scattered:
        outcome = outcome_of(_read, table, replace(header, numbers="clues"))
        if isinstance(outcome, Reading) and not is_told:
            outcome = outcome._replace(flip=outcome.flip or AS_ROUTE, is_unasked_puzzle=True)
        found.append(Candidate("puzzle", span, 0, 0, outcome, len(table.rows)))
    return found


def _read(table: Table, header: Header) -> Reading:
    numbers, symbols = numbered_cells(table.rows)
    has_no_blanks = table.is_regular() and not symbols and numbers[0][0] > 0
    if has_no_blanks and numbers[-1][0] > len(numbers) and not header.size:
        raise bad_input("text_no_blanks")
    return read_table(table, header)


def _is_puzzle(table: Table) -> bool:
    rows = table.rows
    area = len(rows) * len(rows[0].cells)
    if not table.is_regular() or min(len(rows), len(rows[0].cells)) < 3 or area > MAX_CLUED:
        return False
    return is_scattered(*numbered_cells(rows), area)


def _tables(block: list[Row], header: Header) -> Iterator[Table]:
    """The block is one table, unless gaps part it into tables that each hold their numbers."""
    pieces = [piece for piece in next(at_gaps(block)) if not all(map(is_caption, piece))]
    tables = [without_captions(piece, header) for piece in pieces]
    if len(tables) < 2 or not all(map(_stands_alone, tables)):
        tables = [without_captions(block, header)]
    least = 1 if header.size else 2
    for table in tables:
        if len(table.rows) >= least and max(len(row.cells) for row in table.rows) >= least:
            yield table


def _stands_alone(table: Table) -> bool:
    if len(table.rows) < 3 or not table.is_regular():
        return False
    numbers, _ = numbered_cells(table.rows)
    return not numbers or numbers[-1][0] <= len(table.rows) * len(table.rows[0].cells)
