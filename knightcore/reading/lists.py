"""Reads a run of mentions as a route: finds its order, its titles and its board."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise

from knightcore.reading.candidates import (
    Candidate,
    best_division,
    cut_at_gaps,
    cut_by,
    cut_evenly,
    knight_moves,
    outcome_of,
)
from knightcore.reading.header import WORD, Header, Line, stray
from knightcore.reading.mentions import Mention, columns, is_numbering, labelled, names, pairs
from knightcore.reading.placing import place_names, place_pairs
from knightcore.rules.errors import InputError

Pieces = list[list[Mention]]

_LEFT_OVER = re.compile(r"[0-9A-Za-z]+")
_WHOLE_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}(?![0-9])")
_SHAPELESS = re.compile(r"[0-9\s]+")


def lists(lines: list[Line], header: Header) -> Iterator[Candidate]:
    text, first = "\n".join(line.text for line in lines), lines[0].number
    for kind, streams in (
        ("names", names(text, first, header)),
        ("pairs", pairs(text, first)),
        ("labelled", labelled(text, first)),
        ("columns", columns(lines)),
    ):
        for way, stream in enumerate(streams):
            if not stream:
                continue
            read = partial(_read, kind + "'" * way, header)  # each way is a kind of its own
            found = best_division(stream, read, (_at_gaps, _by_line, _into_tours))
            yield from found
            if all(each.is_tour() for each in found) and len(stream) > 1000:
                return


def _at_gaps(block: list[Mention]) -> Iterator[Pieces]:
    lines = cut_by(block, lambda each: each.line)
    pieces = cut_at_gaps(lines, [b[0].line - a[0].line for a, b in pairwise(lines)])
    yield [[each for line in piece for each in line] for piece in pieces]


def _by_line(block: list[Mention]) -> Iterator[Pieces]:
    """A route to a line. Short lines are its titles."""
    lines = cut_by(block, lambda each: each.line)
    is_clear = all(len(line) > 10 or _words(line) for line in lines)
    if is_clear and any(len(line) > 10 for line in lines):
        yield lines


def _into_tours(block: list[Mention]) -> Iterator[Pieces]:
    if (squares := len({each.square for each in block})) > 10:
        yield max((cut_evenly(block, squares + home) for home in (0, 1)), key=len)


def _words(line: list[Mention]) -> frozenset[str]:
    around = line[0].before.rpartition("\n")[2] + " " + line[-1].after
    return frozenset(WORD.findall(around))


def _without_titles(block: list[Mention]) -> list[Mention]:
    """A title has few squares, and words that the other lines lack."""
    lines = cut_by(block, lambda each: each.line)
    words = [_words(line) for line in lines]
    counts, longest = Counter(words), max(map(len, lines))
    kept = [
        line
        for line, own in zip(lines, words)
        if not own
        or len(line) > 3
        or len(line) == longest == len(block) - len(lines) + 1 > 1
        or counts[own] > max(1, len(lines) // 8)
    ]
    return [each for line in kept for each in line] or block


def _numbering(gaps: Iterable[str], which: int) -> list[int]:
    """The first or last number of each gap, if every gap has one and they count the steps."""
    steps = []
    for gap in gaps:
        if not (numbers := _WHOLE_NUMBER.findall(gap)):
            return []
        steps.append(int(numbers[which]))
    return steps if is_numbering(steps) else []


def _in_order(block: list[Mention]) -> list[Mention]:
    """Sorts the mentions by any step numbers. Moves such as `a1-b3 b3-c5` give each square once."""
    if len(block) > 3 and block[0].square == block[1].square and block[2].square != block[3].square:
        block = block[1:]  # the start was echoed
    steps = [each.step for each in block if each.step is not None]
    if len(steps) < len(block):
        steps = _numbering((each.before.rpartition("\n")[2] for each in block), -1) or _numbering(
            (each.after or then.before for each, then in pairwise([*block, block[-1]])), 0
        )
    if steps and len(set(steps)) > 0.9 * len(steps):
        return [block[at] for at in sorted(range(len(block)), key=lambda at: steps[at])]
    first = [each.square for each in block[:5] if each.line == block[0].line]
    if len(first) == 4 and first[:2] == first[2:]:  # a table may give each move twice
        block = [each for line in cut_by(block, lambda each: each.line) for each in line[:2]]
    once = [next(same) for _, same in groupby(block, lambda each: each.square)]
    is_from_to = len(block) > 3 and len(block) - len(once) >= 0.75 * (len(block) // 2 - 1)
    return once if is_from_to else block


def _slip(block: list[Mention]) -> InputError | None:
    """Names a stray token between the squares, such as `q`. Words and numbering are not stray."""
    gaps = [
        (n, each.line, each.before.rpartition("\n")[2].rpartition(":")[2])
        for n, each in enumerate(block)
    ]
    gaps += [(n, each.line, each.after) for n, each in enumerate(block) if each.after]
    gaps = [(n, line, WORD.sub(" ", gap)) for n, line, gap in gaps if _LEFT_OVER.search(gap)]
    shapes = Counter(_SHAPELESS.sub("", gap) for _, _, gap in gaps)
    for n, line, gap in gaps:
        left = _LEFT_OVER.findall(gap)
        if left not in ([], [str(n)], [str(n + 1)]) and shapes[_SHAPELESS.sub("", gap)] < 2:
            return stray(line, left[0])
    return None


def _read(kind: str, header: Header, block: list[Mention]) -> Candidate:
    if broken := next((each for each in block if not each.label), None):
        span, moves = (block[0].line, block[-1].line), knight_moves(each.square for each in block)
        return Candidate(kind, span, len(block), moves, stray(broken.line, broken.after))
    best = _as_route(kind, block, header)
    body = block if best.is_tour() else _without_titles(block)
    if len(body) < len(block):
        other, seen = _as_route(kind, body, header), {each.square for each in body}
        # A last line that differs may be the faulty step, unless the rest does without it.
        is_spare = other.is_full() or block[-1].square in seen
        if is_spare and other.moves + 2 * other.is_full() >= best.moves:
            best, block = other, body
    if not best.is_full() and (slip := _slip(block)):
        best.outcome = slip
    return best


def _as_route(kind: str, block: list[Mention], header: Header) -> Candidate:
    route = _in_order(block)
    squares, labels = [each.square for each in route], [each.label for each in route]
    place = place_names if kind.startswith("names") else place_pairs
    span, outcome = (block[0].line, block[-1].line), outcome_of(place, squares, labels, header)
    return Candidate(kind, span, len(squares), knight_moves(squares), outcome)
