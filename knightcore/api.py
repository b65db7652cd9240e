"""The public functions. They check their arguments, so that nothing further in has to."""

import datetime
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from numbers import Real
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from knightcore.coercion import Clues, Squares, Subject, position_of
from knightcore.counting.total import counted
from knightcore.dispatch.methods import METHODS, Search, counting, solver_for, tour_stream
from knightcore.dispatch.strategy import auto
from knightcore.exact.finish import Outcome
from knightcore.exact.longest import Best, furthest
from knightcore.formats.links import link_code
from knightcore.formats.writing import MAX_EXPORT, STYLES, WRITERS, write
from knightcore.games.answers import Duel, distances, duel, shortest
from knightcore.jobs.slices import Progress, Work, finish
from knightcore.jobs.timed import Job, within
from knightcore.patterns.describing import Description, description
from knightcore.puzzles.catalogue import KINDS, Kind
from knightcore.puzzles.making import LEVELS, any_puzzle
from knightcore.puzzles.shipped import daily_puzzle
from knightcore.reading.arrays import array_reading
from knightcore.reading.candidates import Reading
from knightcore.reading.choosing import readings
from knightcore.reading.outcome import notes_of, only_reading
from knightcore.reasoning import insight
from knightcore.reasoning.losing_move import find_loss
from knightcore.reasoning.steps import Step, point_of
from knightcore.results import Explanation, Longest, Rescue, Result, Tour, result_of
from knightcore.rules.board import DIGIT_ORDER, Board, Square, is_whole, tour_length
from knightcore.rules.dates import day_number
from knightcore.rules.errors import InputError, LimitError, bad_argument, bad_input, over_limit
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.reasons import Reason, out_of_time
from knightcore.rules.ruleset import Symmetry
from knightcore.search.nodes import check_size
from knightcore.vision.scanning import Scan, scan_pixels

__all__ = ["Board", "Duel", "InputError", "LimitError", "Position", "Reason", "Step"]
__all__ += ["distances", "duel", "shortest"]

Text = str | bytes | NDArray[Any] | Sequence[Sequence[int | None]]
Style = Literal["numbers", "line"]


def _require(is_good: bool, name: str, wanted: str, value: object) -> None:
    if not is_good:
        raise bad_argument(name, wanted, value)


def _one_of(name: str, value: str, choices: Collection[str]) -> str:
    _require(
        isinstance(value, str) and value in choices, name, f"one of {', '.join(choices)}", value
    )
    return value


def _seed(seed: int) -> int:
    _require(is_whole(seed), "seed", "a whole number", seed)
    return int(seed)


def _order(order: str) -> str:
    is_good = isinstance(order, str) and sorted(order) == list(DIGIT_ORDER)
    _require(is_good, "order", "the digits 0 to 7, once each", order)
    return order


def _seconds(limit: float | None) -> float:
    if limit is None:
        return float("inf")
    _require(isinstance(limit, Real) and limit >= 0, "time_limit", "0 or more seconds", limit)
    return float("inf") if limit > sys.float_info.max else float(limit)


def start(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = 10.0,
    *,
    order: str = DIGIT_ORDER,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Search:
    """The same search as `solve`, to be advanced in slices, watched and stopped."""
    position = position_of(board, route, closed, end, clues, symmetry, magic)
    solver = solver_for(position, _one_of("method", method, METHODS), _order(order))
    return Search(position, solver, _seed(seed), _seconds(time_limit))


def solve(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = 10.0,
    *,
    order: str = DIGIT_ORDER,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Result:
    """Finish the route, prove that it cannot be finished, or give up after `time_limit`."""
    position = position_of(board, route, closed, end, clues, symmetry, magic)
    search = start(position, method=method, seed=seed, time_limit=time_limit, order=order)
    search.advance(float("inf"))
    return search.stop()


def rescue(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 10.0,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Rescue:
    """The longest prefix of the route that can still be finished, and a tour from there."""
    position, seconds = (
        position_of(board, route, closed, end, clues, symmetry, magic),
        _seconds(time_limit),
    )
    progress = Progress()

    def judge(each: Position) -> Work[Outcome]:
        return auto(each, 0, progress)

    def work() -> Work[tuple[int | None, Outcome, Outcome]]:
        return (yield from find_loss(position, (yield from judge(position)), judge))

    kept, outcome, _ = within(seconds, work) or (None, out_of_time(position.board, seconds), None)
    found = result_of(position, outcome, progress.attempts)
    return Rescue(found.status, found.tour, found.reason, found.attempts, kept)


def explain(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 10.0,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Explanation:
    """A winning move or, in a lost game, the move that lost it; and why, step by step."""
    position, seconds = (
        position_of(board, route, closed, end, clues, symmetry, magic),
        _seconds(time_limit),
    )
    found = within(
        seconds, lambda: insight.explain(position, lambda each: auto(each, 0, Progress()))
    ) or insight.Insight("unknown", [point_of(out_of_time(position.board, seconds))])
    square = None if found.cell is None else divmod(found.cell, position.board.cols)
    steps = tuple(Step(position.board, each) for each in found.steps)
    return Explanation(found.status, square, found.deduced, steps)


def tours(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Iterator[Tour]:
    """Every tour that begins with the route, lazily, in digit order (by start, if it is empty).

    The known magic tours come before any that need a search.
    """
    position = position_of(board, route, closed, end, clues, symmetry, magic)
    check_size(position)
    stream = tour_stream(position, Progress())
    return (Tour(position, cells) for cells in stream if cells is not None)


def count(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 60.0,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
    progress: Callable[[float], object] | None = None,
) -> int:
    """The move sequences that finish the route; if closed with no route, distinct circuits.

    A count that is split into parts calls `progress` after each, with the share done, up to 1.
    """
    _require(progress is None or callable(progress), "progress", "a function", progress)
    position = position_of(board, route, closed, end, clues, symmetry, magic)
    return counted(Job(lambda: counting(position, report=progress), _seconds(time_limit)))


def longest(board: Subject, route: Squares = (), time_limit: float | None = 10.0) -> Longest:
    """The longest route that begins with this one. Out of time, it is the best so far."""
    position = position_of(board, route)
    if tour_length(position.board) > MAX_EXPORT:  # the answer is tuples, at 100 bytes a square
        raise over_limit("pattern_limit", limit=f"{MAX_EXPORT:,}")
    best = Best(position)
    within(_seconds(time_limit), lambda: furthest(position, best, auto))
    return Longest(position.board, with_cells(position, best.cells).route, best.is_proved)


def describe(tour: Tour | Position | Result) -> Description:
    """What is special about a tour."""
    position = position_of(tour)
    length, total = len(cells_of(position)), tour_length(position.board)
    if length < total:
        raise bad_input("not_a_tour", text=f"it visits {length:,} of {total:,} squares.")
    return description(position)


def _kind(kind: Kind) -> Kind:
    _one_of("kind", kind, KINDS)
    return kind


def puzzle(level: str, seed: int = 0, *, kind: Kind = "shape") -> Position:
    """A shaped board with a start, or a plain one with some numbers. It has one solution."""
    return finish(any_puzzle(_kind(kind), _one_of("level", level, LEVELS), _seed(seed)))


def daily(date: datetime.date, *, kind: Kind = "shape") -> Position:
    """The puzzle of a day: the same for everyone, with exactly one solution."""
    _require(isinstance(date, datetime.date), "date", "a datetime.date", date)
    return daily_puzzle(day_number(date.year, date.month, date.day), _kind(kind))


def _readings(text: Text, board: Board | None, clues: bool) -> list[Reading]:
    _require(board is None or isinstance(board, Board), "board", "a Board", board)
    if not isinstance(text, str | bytes):
        return [array_reading(text, board, clues)]
    found = readings(text, board, "clues" if clues else "")
    if any(each.is_unasked_puzzle for each in found):
        raise bad_input("text_is_puzzle")
    return found


def _told(reading: Reading) -> Position:
    """Warns of whatever the reading assumed."""
    for note in notes_of(reading):
        warnings.warn(note, stacklevel=3)
    return reading.position


def read(text: Text, board: Board | None = None, *, clues: bool = False) -> Position:
    """A position from a grid, a list of squares, move digits, a map, JSON, a link or a file."""
    return _told(only_reading(_readings(text, board, clues)))


def read_all(text: Text, board: Board | None = None, *, clues: bool = False) -> list[Position]:
    """Every position in the text, in order."""
    found, positions = _readings(text, board, clues), []
    for number, each in enumerate(found, 1):
        if each.fault and len(found) > 1:
            raise bad_input("route_of", n=number, total=len(found), text=str(each.fault))
        positions.append(_told(only_reading([each])))
    return positions


def scan(pixels: NDArray[np.uint8]) -> Scan:
    """The game in a screenshot, given as height x width x 3 or 4."""
    is_picture = isinstance(pixels, np.ndarray) and pixels.shape[2:] in ((3,), (4,))
    shape = (
        f"{pixels.dtype}{list(pixels.shape)}" if isinstance(pixels, np.ndarray) else type(pixels)
    )
    _require(
        is_picture and pixels.dtype == np.uint8, "pixels", "uint8, height x width x 3 or 4", shape
    )
    return scan_pixels(pixels)


def to_link(
    board: Subject,
    route: Squares = (),
    closed: bool = False,
    end: Square | None = None,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> str:
    """The value of `?t=`."""
    return link_code(position_of(board, route, closed, end, clues, symmetry, magic))


@overload
def export(item: Subject, format: Literal["png"], *, style: Style = ...) -> bytes: ...
@overload
def export(
    item: Subject,
    format: Literal["grid", "names", "digits", "csv", "json", "svg"] = ...,
    *,
    style: Style = ...,
) -> str: ...
def export(item: Subject, format: str = "grid", *, style: Style = "numbers") -> str | bytes:
    """A tour or a position in a form that `read` takes back."""
    _require(isinstance(item, Subject), "item", "a Tour or a Position", item)
    kind = _one_of("format", format, WRITERS)
    return write(position_of(item), kind, _one_of("style", style, STYLES))
