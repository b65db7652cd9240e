"""Reads a table whose blank edge may be squares, or may be only a trailing separator or spacer."""

from itertools import islice

from knightcore.clues.search import solve_clues
from knightcore.jobs.slices import Progress, Work
from knightcore.reading.candidates import Reading
from knightcore.reading.cells import Row
from knightcore.reading.grid import numbered_cells, read_grid
from knightcore.reading.header import Header
from knightcore.reading.shape import Table
from knightcore.rules.errors import bad_input
from knightcore.rules.position import Position
from knightcore.rules.reasons import phrase, status_of

_MOST_PAUSES = 300  # of the search that tries a puzzle on the smaller board


def read_table(table: Table, header: Header) -> Reading:
    """The table is taken as written, unless it is a square board without its doubtful edge.

    Either way the reading names the other size, if the numbers would fit on it.
    """

    def read(rows: list[Row]) -> Reading:
        return read_grid(rows, *numbered_cells(rows), header)

    rows = table.rows
    if not table.trimmed or len(rows) == len(rows[0].cells):
        return read(rows)
    numbers, _ = numbered_cells(rows)
    highest = numbers[-1][0] if numbers else 0
    smaller = [each for each in table.trimmed if highest <= len(each) * len(each[0].cells)]
    for each in smaller:
        if len(each) == len(each[0].cells) and not _is_refuted((reading := read(each)).position):
            # So few numbers could well miss a row or a column by chance.
            is_weak = 0 < len(reading.position.clues) <= len(each)
            if is_weak and not _is_refuted(read(rows).position):
                raise bad_input("text_edge", size=_size(rows), other=_size(each))
            return _noted(reading, each, rows)
    return _noted(read(rows), rows, smaller[0]) if smaller else read(rows)


def _noted(reading: Reading, taken: list[Row], other: list[Row]) -> Reading:
    note = phrase("assumed_edge", size=_size(taken), other=_size(other))
    return reading._replace(assumed=(note, *reading.assumed), flip=_size(other))


def _size(rows: list[Row]) -> str:
    return f"{len(rows)}x{len(rows[0].cells)}"


def _is_refuted(position: Position) -> bool:
    """Whether a short search proves that no tour fits a puzzle's numbers."""
    verdicts = []

    def search() -> Work[None]:
        verdicts.append(status_of((yield from solve_clues(position, 0, Progress()))))

    if position.clues:
        list(islice(search(), _MOST_PAUSES))
    return verdicts == ["impossible"]
