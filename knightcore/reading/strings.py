"""Routes that are one string of numbers: cell numbers, a grid on one line, or move digits."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt

import numpy as np

from knightcore.arrays import followed
from knightcore.reading.candidates import (
    Candidate,
    Reading,
    Square,
    cut_by,
    knight_moves,
    outcome_of,
)
from knightcore.reading.cells import Row
from knightcore.reading.grid import numbered_cells, read_grid
from knightcore.reading.header import Header, Line, sections
from knightcore.reading.mentions import NAME, PAIR
from knightcore.reading.placing import place_pairs, play
from knightcore.rules.board import Board, parse_file, tour_length
from knightcore.rules.errors import RouteError, bad_input, over_limit
from knightcore.rules.limits import MAX_TEXT
from knightcore.rules.notation import parse_square
from knightcore.rules.position import cells_of, follow, with_rules

_NUMBER = r"(?!(?<=[\s,;|\[]-)1\b)[0-9]{1,9}(?![\w.])"  # -1 is a blank, and no dash before a 1
_RUN = re.compile(rf"(?<![\w.]){_NUMBER}(?:[-\s,;>|]{{1,20}}{_NUMBER}){{11,}}+")
_OWN = re.compile(
    rb"(?:\xef\xbb\xbf)?([0-9][ -~]*+)\r?\n([a-z]{1,7}[0-9]{1,9}) ([0-7]++)\s*",
)
_SHORTEST_OWN = 2000  # characters
_MOST_LOOSE_DIGITS = 2_000_000  # in any other layout, each takes some 400 bytes to read
_SAMPLE = 60  # steps that are enough to tell a right width from a wrong one


def number_strings(lines: list[Line], header: Header) -> Iterator[Candidate]:
    """Each line by itself, and each paragraph."""
    paragraphs = cut_by(lines, lambda line: not line.text.strip())
    joined = [Line(p[0].number, "\n".join(line.text for line in p)) for p in paragraphs if p[1:]]
    for number, source in [*lines, *joined]:
        done = 0
        for run in _RUN.finditer(source):
            number, done = number + source.count("\n", done, run.start()), run.start()
            span = (number, number + run[0].count("\n"))
            if ("\n" in source) == (span[0] < span[1]):
                numbers = [int(each) for each in re.findall("[0-9]+", run[0])]
                yield from _as_string(numbers, span, header)


def _as_string(numbers: list[int], span: tuple[int, int], header: Header) -> Iterator[Candidate]:
    count = len(numbers) - (numbers[0] == numbers[-1])
    frame, low = header.frame(), min(min(numbers), 1)
    sides = [n for n in range(3, isqrt(count) + 1) if count % n == 0]
    widths = [frame.cols] if frame else sorted({*sides, *(count // n for n in sides)})

    def is_likely(squares: list[Square]) -> bool:
        return 4 * knight_moves(squares) >= 3 * len(squares)

    def listed(kind: str, squares: list[Square]) -> Candidate:
        outcome = outcome_of(place_pairs, squares, list(map(str, squares)), header)
        return Candidate(kind, span, len(squares), knight_moves(squares), outcome)

    # Cell numbers; squares of two digits, such as 11 23; and pairs with nothing to pair them.
    for width, first in dict.fromkeys([(width, low) for width in widths] + [(10, 0)]):
        if is_likely([divmod(n - first, width) for n in numbers[:_SAMPLE]]):
            yield listed(f"cells {width} {first}", [divmod(n - first, width) for n in numbers])
    if is_likely(list(zip(numbers[: 2 * _SAMPLE : 2], numbers[1::2]))) and not len(numbers) % 2:
        yield listed("unpaired", list(zip(numbers[::2], numbers[1::2])))
    if span[0] < span[1] and len(numbers) >= 2000:
        return
    cells = sorted(range(len(numbers)), key=numbers.__getitem__)
    for width in widths:
        if is_likely([divmod(cell, width) for cell in cells[:_SAMPLE]]):
            starts = range(0, len(numbers), width)
            rows = [Row(span[0], list(map(str, numbers[at : at + width]))) for at in starts]
            outcome = outcome_of(read_grid, rows, *numbered_cells(rows), header)
            moves = knight_moves(divmod(cell, width) for cell in cells)
            yield Candidate("folded", span, len(numbers), moves, outcome)


def digit_strings(lines: list[Line], header: Header) -> Iterator[Candidate]:
    """Reads `a6 2134`. Any digits make knight's moves, so they count only if they fill a board."""
    text = "\n".join(line.text for line in lines)
    found_starts = chain(NAME.finditer(text), PAIR.finditer(text))
    # Several starts need ten digits each, so without those it is enough to see a second.
    most = None if re.search("[0-9]{10}", text) else 2
    starts = sorted(islice(found_starts, most), key=re.Match.start)
    number, done = lines[0].number, 0
    for start, following in zip(starts, [*starts[1:], None]):
        after = text[start.end() : following and following.start()]
        if len(starts) == 1:
            before = re.findall(r"[0-9]{2,}(?![0-9.):])", text[: start.start()])[-1:]
            digits = "".join(re.findall(r"[0-9]+", after) or before)
        else:
            digits = "".join(re.findall(r"^[\s:,]{1,9}([0-9]{10,})", after))
        if digits:
            number, done = number + text.count("\n", done, start.start()), start.start()
            outcome = outcome_of(_follow_digits, start, digits, header)
            found = Candidate("digits", (number, number), len(digits) + 1, 0, outcome)
            found.moves = len(digits) * found.is_full()
            yield found


def own_digits(source: str | bytes, board: Board | None, settings: str) -> Reading | None:
    """A long route as the `digits` export writes it: a header line, a start and the digits."""
    if not _SHORTEST_OWN < len(source) <= MAX_TEXT:
        return None
    data = source.encode(errors="replace") if isinstance(source, str) else source
    found = _OWN.fullmatch(data)
    if not found:
        return None
    header, lines = next(sections(found[1].decode(), board, settings))
    frame = header.frame()
    if not frame or lines[0].text.strip():
        return None
    rules = header.rules(frame.rows, frame.cols, [])
    digits = np.frombuffer(found[3], np.uint8) - np.uint8(ord("0"))
    goes_home = len(digits) == tour_length(rules.board)
    try:
        start = parse_square(frame, found[2].decode())
        return Reading(followed(rules, start, digits))
    except RouteError as fault:
        cells = cells_of(fault.good)
        if goes_home and len(cells) == len(digits) and fault.marks == [cells[0]]:
            return Reading(with_rules(fault.good, closed=True))
        return Reading(fault.good, fault)


def _follow_digits(start: re.Match[str], digits: str, header: Header) -> Reading:
    if len(digits) > _MOST_LOOSE_DIGITS:
        raise over_limit("digits_limit", limit=f"{_MOST_LOOSE_DIGITS:,}")
    if wrong := re.search("[89]", digits):
        raise bad_input("text_digit", step=wrong.start() + 2, text=wrong[0])
    frame = header.frame()
    moves = [int(digit) for digit in digits[: frame.rows * frame.cols + 1 if frame else None]]
    labels = [start[0].lower(), *(f"digit {digit}" for digit in moves)]
    if start.re is PAIR:
        origin = int(header.origin or 0)
        squares = list(follow((int(start[1]) - origin, int(start[2]) - origin), moves))
        if not frame and min(map(min, squares)) > 0:  # a whole tour shows its own origin
            return place_pairs(squares, labels, header)
        rows, cols = (max(0, *each) + 1 for each in zip(*squares))
    else:
        path = list(follow((-int(start[2]), parse_file(start[1].lower())), moves))
        rows = frame.rows if frame else max(1, -min(row for row, _ in path))
        squares = [(rows + row, col) for row, col in path]
        cols = max(col for _, col in squares) + 1
    size = (frame.rows, frame.cols) if frame else (rows, cols)
    return play(header, size, squares, labels, is_guess=not frame)
