"""Other ways to cut rows that have no regular shape. Each is a guess, which the reading states."""

import re
from collections.abc import Iterator
from math import gcd

from knightcore.reading.cells import NUMBER, TO_SPACES, Row, without_labels
from knightcore.reading.shape import Table
from knightcore.rules.reasons import phrase

_MOST_CELLS = 20_000


def recuts(block: list[Row]) -> Iterator[Table]:
    """The likeliest first."""
    block = [row for row in block if row.cells]
    if sum(len(row.cells) for row in block) > _MOST_CELLS or len(block) < 3:
        return
    numbers = _only_numbers(block)
    if numbers and len({len(row.cells) for row in numbers}) == 1:
        size = f"{len(numbers)}x{len(numbers[0].cells)}"
        yield Table(numbers, assumed=(phrase("assumed_numbers_only", size=size),))
    for notched in filter(None, (_aligned(block), *_padded(block))):
        yield Table(notched, assumed=(phrase("assumed_gaps"),))


def _only_numbers(block: list[Row]) -> list[Row]:
    """For a grid that is framed with some unusual character."""
    rows = [Row(row.line, [cell for cell in row.cells if NUMBER.fullmatch(cell)]) for row in block]
    return without_labels([row for row in rows if row.cells])


def _aligned(block: list[Row]) -> list[Row] | None:
    """Columns that line up, with gaps in them. A single gap is taken for a slip."""
    spans = [
        [m.span() for m in re.finditer(r"\S+", row.text.translate(TO_SPACES))] for row in block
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
                Row(row.line, [cell or "#" for cell in row.cells]) for row in without_labels(rows)
            ]
    return None


def _padded(block: list[Row]) -> Iterator[list[Row]]:
    """Short rows filled out with holes, if that leaves a place for just the numbers there are."""
    width, cells = max(len(row.cells) for row in block), [c for row in block for c in row.cells]
    is_whole = len(set(cells) & set(map(str, range(len(cells) + 1)))) == len(cells)
    is_whole = is_whole and not {"0", str(len(cells))} <= set(cells)
    if not is_whole or len(cells) == width * len(block):
        return
    for left in (0, 1, 2):  # halves of the padding that go on the left
        gaps = [["#"] * (width - len(row.cells)) for row in block]
        cuts = [len(gap) * left // 2 for gap in gaps]
        yield [
            Row(row.line, gap[:at] + row.cells + gap[at:])
            for row, gap, at in zip(block, gaps, cuts)
        ]
