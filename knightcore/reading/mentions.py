"""The ways in which a text can mention squares one after another."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from knightcore.reading.candidates import Square, cut_by, knight_moves
from knightcore.reading.header import Header, Line
from knightcore.rules.board import parse_file

NAME = re.compile(r"(?<![a-z])([a-z]{1,7})([0-9]{1,9})(?![0-9])", re.I)
PAIR = re.compile(r"[(\[{<]\s{0,20}(-?[0-9]{1,9})[\s,;]{1,30}(-?[0-9]{1,9})\s{0,20}[)\]}>]")
_AXIS = r"(?:\b(row|col(?:umn)?|rank|file|[rcxyij])|([行列]))[\"']? {0,3}[:=]? {0,3}(-?[0-9]{1,9})"
_LABELLED = re.compile(_AXIS + r"[^\w(\[{]{1,30}(?:and )?" + _AXIS, re.I)
_JOINED = [
    re.compile(rf"(?<![0-9.])([0-9]{{1,9}}){joint}([0-9]{{1,9}})(?![0-9])")
    for joint in (", ?", "/", r" \. ", "-", "_", ":", r"\]\[", r"行\D{0,3}")
]
_ONE_LETTER = re.compile(r"(?<![a-z])(?:[NK]x?)?([a-z])['\"]?[-,.]? ?([0-9]{1,2})(?![0-9])", re.I)
_NUMBER = re.compile(r"(?<![\w.])-?[0-9]{1,9}(?![0-9]|\.[0-9])", re.A)
_ROW = re.compile(r"\brows?\b|\br\b|\brank\b|行", re.I)
_COLUMN = re.compile(r"\bcol(?:umn)?s?\b|\bc\b|\bfile\b|列", re.I)
_STEP = re.compile(r"step|move|order|\bn[or]?\b|#|步|序", re.I)
_FIRST_TWO_LETTER_N = parse_file("na")


class Mention(NamedTuple):
    square: Square  # of a name, its rank and its file
    label: str  # as the text has it
    line: int
    before: str  # the text since the last mention
    after: str = ""  # the rest of its line, if it is the last there
    step: int | None = None


def _found(
    matches: list[re.Match[str]], line: int, read: Callable[[re.Match[str]], tuple[Square, str]]
) -> list[Mention]:
    """`read` gives a match's square and label."""
    found, done = [], 0
    for match, following in zip(matches, [*matches[1:], None]):
        text, (start, end) = match.string, match.span()
        line += text.count("\n", done, start)
        after, is_last, _ = text[end : following and following.start()].partition("\n")
        after = after if is_last or not following else ""
        found.append(Mention(*read(match), line, text[done:start], after))
        line, done = line + text.count("\n", start, end), end
    return found


def names(text: str, line: int, header: Header) -> Iterator[list[Mention]]:
    matches, frame = list(NAME.finditer(text)), header.frame()
    files = {written: written.lower() for written in {match[1] for match in matches}}
    if not frame or frame.cols <= _FIRST_TWO_LETTER_N:
        if frame or all(len(match[1]) > 1 and match[1][0] in "nN" for match in matches[1:]):
            files = {key: re.sub(r"^nx?(?=[a-z])", "", file) for key, file in files.items()}
    cols = {written: parse_file(file) for written, file in files.items()}
    yield _found(matches, line, lambda m: ((int(m[2]), cols[m[1]]), files[m[1]] + m[2]))
    if len(matches) < 20_000:  # among words that end in a number
        matches = list(_ONE_LETTER.finditer(text))
        yield _found(matches, line, lambda m: ((int(m[2]), parse_file(m[1].lower())), m[0]))


def pairs(text: str, line: int) -> Iterator[list[Mention]]:
    bracketed = 0
    for pattern in (PAIR, *_JOINED):
        matches = list(pattern.finditer(text))
        found = _found(matches, line, lambda m: ((int(m[1]), int(m[2])), f"({m[1]}, {m[2]})"))
        if bracketed and len(found) <= bracketed + 1:
            continue  # the same pairs, and perhaps one that is cut off
        bracketed = len(found) if pattern is PAIR else bracketed
        is_turned = bool(found) and _is_column_first(found[0].before[-80:])
        yield [each._replace(square=each.square[::-1]) for each in found] if is_turned else found


def labelled(text: str, line: int) -> Iterator[list[Mention]]:
    """Such as `row=2 col=0`."""

    def read(match: re.Match[str]) -> tuple[Square, str]:
        first, second = int(match[3]), int(match[6])
        square = (second, first) if _is_column_first(match[0]) else (first, second)
        return square, str(square)

    yield _found(list(_LABELLED.finditer(text)), line, read)


def _is_column_first(heading: str) -> bool:
    heading = re.sub(r"[0-9]", " ", heading)
    row, column = _ROW.search(heading), _COLUMN.search(heading)
    return bool(row and column and column.start() < row.start())


def columns(lines: list[Line]) -> Iterator[list[Mention]]:
    """Tables with a square to a line: by their headings, or else by the knight's rule."""
    filled = [line for line in lines if re.search(r"\w", line.text)]
    for at, line in enumerate(filled[:40]):
        if not _NUMBER.search(line.text) and (named := _under_heading(line, filled[at + 1 :])):
            yield named
            return
    numbered = [(line, _NUMBER.findall(line.text[:300])) for line in filled]
    tables: dict[int, list[tuple[Line, list[str]]]] = {}
    for run in cut_by(numbered, lambda entry: len(entry[1])):
        if 2 <= len(run[0][1]) <= 6 and (len(run) > 1 or len(run[0][1]) in tables):
            tables.setdefault(len(run[0][1]), []).extend(run)
    for width, table in tables.items():
        if width > 3 and len(table) <= 8:
            continue  # more likely a grid
        values = [[int(numbers[n]) for _, numbers in table] for n in range(width)]
        counters = [n for n in range(width) if width > 2 and is_numbering(values[n])]
        counters = [0] if 0 in counters else counters[-1:]
        steps = values[counters[0]] if counters else range(len(table))
        order = sorted(range(len(table)), key=lambda at: steps[at])[:200]
        a, b = max(
            combinations([n for n in range(width) if n not in counters], 2),
            key=lambda pair: knight_moves((values[pair[0]][n], values[pair[1]][n]) for n in order),
        )
        yield [
            Mention((row, col), f"({row}, {col})", line.number, "", "", step if counters else None)
            for (line, _), row, col, step in zip(table, values[a], values[b], steps)
        ]


def is_numbering(numbers: list[int]) -> bool:
    """Each of 0 or 1 and onwards once, in any order."""
    low = min(numbers)
    return low in (0, 1) and sorted(numbers) == list(range(low, low + len(numbers)))


def _under_heading(heading: Line, lines: list[Line]) -> list[Mention]:
    delimiter = next((each for each in "\t|;," if each in heading.text), None)
    titles = heading.text.split(delimiter)
    row, col, step = (
        next((n for n, title in enumerate(titles) if kind.search(title)), None)
        for kind in (_ROW, _COLUMN, _STEP)
    )
    if row is None or col is None or row == col or max(map(len, titles)) > 30:
        return []
    found: list[Mention] = []
    skipped = ""
    for line in lines:
        fields = [each.strip(" \"'()[]") for each in line.text.split(delimiter)]
        fields += [""] * len(titles)  # a short line has blank fields
        if _NUMBER.fullmatch(fields[row]) and _NUMBER.fullmatch(fields[col]):
            square = int(fields[row]), int(fields[col])
            written = "" if step is None else fields[step]
            number = int(written) if _NUMBER.fullmatch(written) else None
            found.append(Mention(square, str(square), line.number, skipped, "", number))
            skipped = ""
        elif _NUMBER.fullmatch(fields[row]) or _NUMBER.fullmatch(fields[col]):
            found.append(Mention((-9, -9), "", line.number, "", line.text))  # a slip, to be named
    return found if 2 * len(found) > len(lines) or len(found) > 8 else []
