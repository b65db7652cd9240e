"""Puts a list of squares on a board, whose size and origin the text may not give."""

from collections.abc import Sequence
from itertools import product

from knightcore.reading.candidates import Reading, Square
from knightcore.reading.header import Header
from knightcore.rules.board import Board, is_move, size_name, tour_length
from knightcore.rules.errors import RouteError, bad_input, excerpt
from knightcore.rules.limits import MAX_SQUARES
from knightcore.rules.position import cells_of, off_board, walk, with_rules
from knightcore.rules.reasons import phrase


def _fitting(squares: list[Square], top: int, left: int) -> tuple[int, int] | None:
    """The board that has as many squares as the list, and holds all but a stray one or two."""
    count = len(squares) - (len(squares) > 2 and squares[0] == squares[-1])
    highest = [sorted(set(side), reverse=True)[:3] for side in zip(*squares)]
    for bottom, right in product(*highest):
        rows, cols = bottom + 1 - top, right + 1 - left
        if rows * cols == count and rows > 0:
            off = sum(not (top <= r <= bottom and left <= c <= right) for r, c in squares)
            if not off or (count >= 12 and off <= 1 + count // 50):
                return rows, cols
    return None


def _frame(header: Header, fitting: tuple[int, int] | None) -> Board | None:
    frame = header.frame()
    return None if fitting and not (header.size or header.given) and min(fitting) > 2 else frame


def place_names(places: list[Square], labels: Sequence[str], header: Header) -> Reading:
    """Each place is a rank and a file."""
    fitting = _fitting(places, 1, 0)
    frame, (ranks, last_file) = _frame(header, fitting), map(max, zip(*places))
    rows, cols = (frame.rows, frame.cols) if frame else fitting or (max(1, ranks), last_file + 1)
    squares = [(rows - rank, col) for rank, col in places]
    return play(header, (rows, cols), squares, labels, is_guess=not frame)


def place_pairs(pairs: list[Square], labels: Sequence[str], header: Header) -> Reading:
    lowest = min(map(min, pairs))
    origins = [int(header.origin)] if header.origin else [1, 0] if lowest > 0 else [0, 1]
    fits = [(origin, size) for origin in origins if (size := _fitting(pairs, origin, origin))]
    origin, fitting = fits[0] if fits else (origins[0], None)
    frame, (bottom, right) = _frame(header, fitting), map(max, zip(*pairs))
    if frame and fitting != (frame.rows, frame.cols):
        origin = origins[0]
    is_unsure = bool(frame and lowest > 0 and bottom < frame.rows and right < frame.cols)
    if is_unsure and not header.origin:
        raise bad_input("text_origin")
    extent = (max(1, bottom + 1 - origin), max(1, right + 1 - origin))
    size = (frame.rows, frame.cols) if frame else fitting or extent
    squares = [(row - origin, col - origin) for row, col in pairs] if origin else pairs
    reading = play(header, size, squares, labels, is_guess=not frame)
    return reading._replace(flip=f"from {1 - origin}") if is_unsure else reading


def play(
    header: Header, size: Square, squares: list[Square], labels: Sequence[str], is_guess: bool
) -> Reading:
    """Walks the squares. If the size `is_guess`, they must fill three quarters of it."""
    area = size[0] * size[1]
    if is_guess and (area > MAX_SQUARES or 4 * len(squares) < 3 * area or len(squares) < 2):
        raise bad_input("text_no_size")
    rules = header.rules(*size, [])
    goes_home = len(squares) == tour_length(rules.board) + 1 > 2 and squares[0] == squares[-1]
    fault = None
    try:
        position = walk(rules, squares[: len(squares) - goes_home])
        cells = cells_of(position)
        if goes_home and is_move(rules.board, cells[0], cells[-1]):
            position = with_rules(position, closed=True)
        elif goes_home:
            walk(rules, squares)
    except RouteError as error:
        position, fault = error.good, error
        if error.key == "step_off_board":
            fault = off_board(position, excerpt(labels[len(cells_of(position))]))
    is_assumed = is_guess and (fault or len(cells_of(position)) < tour_length(rules.board))
    assumed = (phrase("assumed_size", size=size_name(rules.board)),) if is_assumed else ()
    return Reading(position, fault, assumed)
