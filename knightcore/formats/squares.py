"""Read a route given as a list: square names, coordinate pairs, or a start and move digits."""

import re
from collections.abc import Sequence

from knightcore.formats.header import WORD, Header, Line, Reading, stray
from knightcore.rules.board import is_move, tour_length
from knightcore.rules.errors import RouteError, bad_input, excerpt
from knightcore.rules.limits import MAX_SQUARES
from knightcore.rules.notation import parse_file
from knightcore.rules.position import Position, cells_of, follow, off_board, walk, with_cells

Square = tuple[int, int]

NAME = re.compile(r"(?<![a-z])([a-z]{1,7})([0-9]{1,9})(?![0-9])", re.I)
PAIR = re.compile(r"[(\[{] {0,9}(-?[0-9]{1,9})[ ,;\t]{1,9}(-?[0-9]{1,9}) {0,9}[)\]}]")
_LEFT_OVER = re.compile(r"[^\W_]+")
_FIRST_TWO_LETTER_N = parse_file("na")


def _without_titles(lines: list[Line], square: re.Pattern[str]) -> list[Line]:
    """Drop the lines of prose, and the words and labels on the lines that hold squares."""
    kept = []
    for number, text in lines:
        label, colon, rest = text.partition(":")
        if colon and WORD.search(label) and len(square.findall(label)) < 2 and square.search(rest):
            text = rest
        words = len(WORD.findall(text))
        squares = len(square.findall(text)) if words else 0
        is_heading = text.rstrip().endswith(":") and len(lines) > 1
        if not words or (squares and words <= squares + 2 and not is_heading):
            kept.append(Line(number, WORD.sub(" ", text) if words else text))
    return kept


def _find_all(lines: list[Line], square: re.Pattern[str]) -> list[tuple[str, str]]:
    """The squares. Anything else but punctuation and the numbering of the moves is a fault."""
    found: list[tuple[str, str]] = []
    expected: tuple[str, ...] = ("0", "1")
    for number, text in _without_titles(lines, square):
        found += square.findall(text)
        for token in _LEFT_OVER.findall(square.sub(" ", text)):
            plain = token.lstrip("0") or "0"
            if plain not in expected:
                raise stray(number, token)
            expected = (str(int(plain) + 1),)
    return found


def read_names(lines: list[Line], header: Header) -> Reading:
    names = _find_all(lines, NAME)
    if not names:
        raise bad_input("text_unknown")
    frame = header.frame()
    if len(names) > 3 and len(names) % 2 == 0 and names[1:-1:2] == names[2::2]:
        names = names[::2] + names[-1:]  # each move written from-to
    if not frame or frame.cols <= _FIRST_TWO_LETTER_N:
        if frame or all(len(file) > 1 and file[0] in "Nn" for file, _ in names[1:]):
            names = [(re.sub(r"^[Nn]x?(?=[a-zA-Z])", "", file), rank) for file, rank in names]
    files = {file: parse_file(file.lower()) for file in {file for file, _ in names}}
    places = [(int(rank), files[file]) for file, rank in names]
    rows = frame.rows if frame else max(1, *(rank for rank, _ in places))
    cols = frame.cols if frame else max(files.values()) + 1
    labels = [(file + rank).lower() for file, rank in names]
    squares = [(rows - rank, col) for rank, col in places]
    return Reading(_play(header, rows, cols, squares, labels))


def read_bracketed(lines: list[Line], header: Header) -> Reading:
    return read_pairs([(int(a), int(b)) for a, b in _find_all(lines, PAIR)], header)


def read_pairs(pairs: list[Square], header: Header) -> Reading:
    if not pairs:
        raise bad_input("text_unknown")
    frame = header.frame()
    lowest = min(map(min, pairs))
    rows, cols = (max(line) for line in zip(*pairs))
    unsure = lowest > 0 and (
        rows < frame.rows and cols < frame.cols if frame else not _fills(len(pairs), rows, cols)
    )
    if unsure and frame and not header.origin:
        raise bad_input("text_origin")
    origin = int(header.origin or lowest > 0)
    rows, cols = (frame.rows, frame.cols) if frame else (rows + 1 - origin, cols + 1 - origin)
    squares = [(row - origin, col - origin) for row, col in pairs] if origin else pairs
    position = _play(header, max(rows, 1), max(cols, 1), squares, pairs)
    return Reading(position, f"from {1 - origin}" if unsure else None)


def split_digits(lines: list[Line]) -> tuple[re.Match[str], str] | None:
    """The start and the digits, if the text is one square and a string of moves."""
    text = "\n".join(line.text for line in lines)
    starts = [found for square in (NAME, PAIR) for found, _ in zip(square.finditer(text), "12")]
    if len(starts) != 1:
        return None
    start = starts[0]
    before, after = text[: start.start()], text[start.end() :]
    digits = "".join(
        re.findall(r"[0-9]+", after) or re.findall(r"[0-9]{2,}(?![0-9.):])", before)[-1:]
    )
    return (start, digits) if digits else None


def read_digits(start: re.Match[str], digits: str, header: Header) -> Reading:
    if wrong := re.search("[89]", digits):
        raise bad_input("text_digit", step=wrong.start() + 2, text=wrong[0])
    moves = [int(digit) for digit in digits]
    frame = header.frame()
    if frame and len(moves) > frame.rows * frame.cols:
        moves = moves[: frame.rows * frame.cols + 1]  # the fault is within these
    if start.re is PAIR:
        origin = int(header.origin or 0)
        squares = list(follow((int(start[1]) - origin, int(start[2]) - origin), moves))
        if not frame and min(map(min, squares)) > 0:  # a whole tour shows its own origin
            return read_pairs(squares, header)
        rows, cols = (max(0, *each) + 1 for each in zip(*squares))
    else:
        rank, col = int(start[2]), parse_file(start[1].lower())
        path = list(follow((-rank, col), moves))
        rows = frame.rows if frame else max(1, -min(row for row, _ in path))
        squares = [(rows + row, col) for row, col in path]
        cols = max(col for _, col in squares) + 1
    if frame:
        rows, cols = frame.rows, frame.cols
    labels = [start[0].lower(), *(f"digit {digit}" for digit in moves)]
    return Reading(_play(header, rows, cols, squares, labels))


def _fills(length: int, rows: int, cols: int) -> bool:
    """Whether a route is long enough for its own extent to be the board."""
    return 4 * length >= 3 * rows * cols and length > 1


def _play(
    header: Header, rows: int, cols: int, squares: list[Square], labels: Sequence[object]
) -> Position:
    """`labels` are the squares as the text has them, to name one that is off the board."""
    guessed = header.frame() is None
    if guessed and rows * cols > MAX_SQUARES:
        raise bad_input("text_no_size")
    rules = header.rules(rows, cols, [])
    if len(squares) == tour_length(rules.board) + 1 > 2 and squares[0] == squares[-1]:
        # A closed tour, written with its way home.
        position = _play(header, rows, cols, squares[:-1], labels)
        cells = cells_of(position)
        if is_move(rules.board, cells[0], cells[-1]):
            return with_cells(Position(rules.board, (), True, rules.end), cells)
    try:
        position = walk(rules, squares)
    except RouteError as fault:
        if fault.key == "step_off_board":
            raise off_board(fault.good, excerpt(labels[len(cells_of(fault.good))])) from None
        fault.size_guessed = guessed and not _fills(len(squares), rows, cols)
        raise
    if guessed and not _fills(len(squares), rows, cols):
        raise bad_input("text_no_size")
    return position
