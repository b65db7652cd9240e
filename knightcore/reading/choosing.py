"""Chooses among a text's candidates, and says what it holds."""

import re
from itertools import pairwise

from knightcore.formats.clean import clean_tour
from knightcore.formats.own import from_json, linked
from knightcore.reading.candidates import Candidate, Reading
from knightcore.reading.decoding import plain_texts, undressed
from knightcore.reading.header import Header, Line, sections, stray
from knightcore.reading.lists import lists
from knightcore.reading.puzzles import puzzles
from knightcore.reading.strings import digit_strings, number_strings, own_digits
from knightcore.reading.tables import grids
from knightcore.rules.board import STEPS, Board, hole_cells, size_name, tour_length, with_holes
from knightcore.rules.errors import InputError, RouteError, bad_input
from knightcore.rules.position import Position, assembled, cells_of, digits_of, rules_of
from knightcore.rules.reasons import phrase

_CONVINCING = 8  # knight's moves; fewer can come by chance
_LONGEST_PUZZLE = 20_000  # characters
_PLAIN_KINDS = ("grid", "nested", "names", "pairs", "labelled", "columns", "digits", "size")
_FIRMNESS = {"grid": 2, "nested": 2, "names": 1}  # these show which way up the board is


def readings(source: str | bytes, board: Board | None = None, settings: str = "") -> list[Reading]:
    """At least one, in the text's order. `settings` is a header line that overrules its own."""
    if not (board or settings) and (tour := clean_tour(source)):
        return [Reading(tour)]
    if long_route := own_digits(source, board, settings):
        return [long_route]
    refusals = []
    for text in plain_texts(source):
        try:
            return _readings_of(text, board, settings)
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else bad_input("text_encoding")


def _readings_of(text: str, board: Board | None, settings: str) -> list[Reading]:
    refusal = None
    try:
        exact = list(linked(text.strip())) or _json_positions(text)
    except RouteError as fault:
        return [Reading(fault.good, fault)]
    except InputError as error:
        exact, refusal = [], error
    for position in exact:
        if board and (board.rows, board.cols) != (position.board.rows, position.board.cols):
            raise bad_input("text_size", size=size_name(position.board), given=size_name(board))
    if exact:
        return [Reading(position) for position in exact]
    parts = list(sections(undressed(text), board, settings))
    candidates = [each for header, lines in parts for each in _candidates(lines, header)]
    chosen = _chosen(candidates)
    found = [each for header, lines in parts for each in _puzzles(lines, header, len(text))]
    if found and not any(_is_convincing(each) and _is_apart(each, found) for each in chosen):
        chosen = found
    if refusal and not any(each.moves >= _CONVINCING for each in chosen):
        raise refusal
    if not chosen:
        is_digits = re.fullmatch(r"[0-7\s,]{2,}", text.strip())
        raise bad_input("text_no_start" if is_digits else "text_unknown")
    for each in chosen:
        if isinstance(each.outcome, InputError):
            raise each.outcome
    cut = [each.lines[0] for each in candidates if each.kind == "cut short"]
    note = tuple(phrase("assumed_cut_short", line=line) for line in cut[:1])
    return [r._replace(assumed=r.assumed + note) for each in chosen if (r := each.reading)]


def _json_positions(text: str) -> list[Position]:
    if "{" not in text[:100]:
        return []
    try:
        return list(from_json(text))
    except RouteError:
        raise
    except InputError:  # it may have numbers such as 2.0 or np.int64(2)
        return list(from_json(undressed(text)))


def _puzzles(lines: list[Line], header: Header, length: int) -> list[Candidate]:
    is_open = not header.numbers and length <= _LONGEST_PUZZLE
    return puzzles(lines, header) if is_open or header.has_clue_grid() else []


def _is_apart(each: Candidate, others: list[Candidate]) -> bool:
    return all(each.lines[1] < other.lines[0] or other.lines[1] < each.lines[0] for other in others)


def best_guesses(source: str | bytes, in_play: Board, settings: str) -> list[Reading]:
    """For a preview: what is ambiguous is read one way, and that is said."""
    board, assumed, flip = None, [], None
    while True:
        try:
            found = readings(source, board, settings)
            break
        except InputError as error:
            if error.key == "text_no_size" and not board:
                board = in_play
                assumed.append(phrase("assumed_in_play", size=size_name(board)))
            elif error.key == "text_map" and not settings:
                settings = f"hole={error.values['first']}"
                assumed.append(phrase("assumed_hole", symbol=error.values["first"]))
            elif error.key == "text_origin" and not settings:
                settings = "from 1"
                assumed.append(phrase("assumed_origin"))
            elif error.key == "text_edge" and not settings:
                settings, flip = error.values["size"], error.values["other"]
                assumed.append(phrase("assumed_edge", **error.values))
            elif error.key == "text_size" and board:
                raise bad_input("text_no_size") from None
            else:
                raise
    if board and any(each.fault and each.fault.key == "step_off_board" for each in found):
        raise bad_input("text_no_size")
    return [
        each._replace(assumed=(*assumed, *each.assumed), flip=flip or each.flip) for each in found
    ]


def _candidates(lines: list[Line], header: Header) -> list[Candidate]:
    filled = [line for line in lines if line.text.strip(" ")]
    if not filled:
        frame = header.frame() if header.size else None
        empty = frame and Reading(header.rules(frame.rows, frame.cols, []))
        return [Candidate("size", (0, 0), 0, 0, empty)] if empty else []
    if header.has_clue_grid():
        return []
    found = list(grids(lines, header))
    if not (header.size and len(filled) == 1):
        found = [each for each in found if each.height > 1]
    if any(each.kind == "cut short" for each in found):
        return found
    if sum(each.height for each in found if each.is_tour()) >= max(1, len(filled) - 1):
        return found
    has_grid = any(each.moves or (each.reading and each.height > 1) for each in found)
    digits = [each for each in digit_strings(lines, header) if each.is_tour() or not has_grid]
    found = [each for each in found if each.height > 1 or each.reading]
    found = [*digits, *found, *lists(lines, header)]
    if not any(each.is_tour() and each.steps > 1000 for each in found):
        found += number_strings(lines, header)
    text = "".join(line.text for line in filled)
    if text.count("[") > text.count("]") and re.search(r"\[\s*\[", text):
        for each in found:
            if each.lines[1] >= filled[-1].number and not each.is_tour():
                each.outcome = stray(filled[-1].number, filled[-1].text[-25:])  # cut off
    return found


def _chosen(candidates: list[Candidate]) -> list[Candidate]:
    """The best, and whatever else is convincing, lies elsewhere and says something new."""
    ranked = sorted(enumerate(candidates), key=lambda each: _rank(each[1]), reverse=True)
    chosen: list[tuple[int, int, Candidate]] = []
    owners: dict[int, tuple[str, tuple[int, int]]] = {}
    for at, each in ranked:
        lines = range(each.lines[0], each.lines[1] + 1)
        if chosen and not _is_convincing(each):
            continue
        # Routes that were found in the same way can share their lines.
        is_beside = owners.get(lines[0]) == (each.kind, each.lines)
        if is_beside or not any(line in owners for line in lines):
            chosen.append((lines[0], at, _with_known_holes(each, candidates[:50])))
            owners.update(dict.fromkeys(lines, (each.kind, each.lines)))
    kept: list[Candidate] = []
    for _, _, each in sorted(chosen, reverse=True):
        if not (kept and _repeats(each, kept[-1])):
            kept.append(each)
        elif each.is_tour() and _FIRMNESS.get(each.kind, 0) > _FIRMNESS.get(kept[-1].kind, 0):
            kept[-1] = each
    return kept[::-1]


def _rank(each: Candidate) -> tuple[int, ...]:
    """The most knight's moves come first. Among equals, a legal reading of a plain kind does."""
    is_sound, is_plain = each.is_sound(), each.kind in _PLAIN_KINDS
    is_meant = is_sound or each.is_refused("text_stray") or each.height
    moves = each.moves if is_meant or each.moves >= min(_CONVINCING, each.steps / 2) else 0
    is_full = moves > 2 and each.is_full()
    return moves, each.is_tour(), is_full, each.kind == "digits", is_sound and is_plain, is_plain


def _is_convincing(each: Candidate) -> bool:
    if each.is_tour():
        return each.moves > 2
    is_judged = bool(each.reading) or each.is_refused(
        "grid_ragged", "grid_ragged_one", "text_stray"
    )
    return is_judged and each.moves >= max(_CONVINCING, 0.7 * each.steps)


def _with_known_holes(each: Candidate, others: list[Candidate]) -> Candidate:
    """A grid's blanks are holes if they stand just where the puzzle above it has one symbol."""
    if not each.reading or each.reading.fault or len(each.symbols) != 1:
        return each
    maps = [other for other in others if other.moves < each.moves and _is_apart(other, [each])]
    if any(each.symbols[0] in other.symbols for other in maps):
        old = each.reading.position
        board = with_holes(old.board, hole_cells(old.board) | {*each.symbols[0]})
        each.outcome = Reading(assembled(board, rules_of(old), cells_of(old)))
    return each


def _repeats(each: Candidate, later: Candidate) -> bool:
    """An earlier state of the same route, or the same route in another form."""
    if not (each.reading and later.reading) or each.reading.fault or later.reading.fault:
        return False
    ours, theirs = each.reading.position, later.reading.position
    if each.kind != later.kind:
        return _turns(ours) == _turns(theirs)
    cells = list(cells_of(ours))
    is_start = ours.board == theirs.board and cells == list(cells_of(theirs)[: len(cells)])
    return is_start and len(cells) < tour_length(ours.board)


def _turns(position: Position) -> list[int]:
    """How sharply the route turns at each square, which no mirror or turn of the board changes."""
    steps = [STEPS[digit] for digit in digits_of(position)]
    return [a[0] * b[0] + a[1] * b[1] for a, b in pairwise(steps)]
