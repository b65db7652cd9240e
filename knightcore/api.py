"""The public functions. They check their arguments, so that nothing further in has to."""

import datetime
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Real
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import checked_position, with_array
from knightcore.counting.total import count_tours, counted
from knightcore.dispatch.methods import METHODS, Search, solver_for, tour_stream
from knightcore.dispatch.strategy import auto
from knightcore.exact.finish import Outcome
from knightcore.formats.links import link_code
from knightcore.formats.svg import notebook_svg
from knightcore.formats.writing import WRITERS, write
from knightcore.jobs.slices import Progress, Work, finish
from knightcore.jobs.timed import Job, within
from knightcore.puzzles.making import LEVELS, make_puzzle
from knightcore.puzzles.shipped import daily_puzzle
from knightcore.reading.candidates import Reading
from knightcore.reading.choosing import readings
from knightcore.reasoning import insight
from knightcore.reasoning.losing_move import find_loss
from knightcore.reasoning.steps import Step, point_of
from knightcore.results import Explanation, Rescue, Result, Tour, as_position, result_of
from knightcore.rules.board import DIGIT_ORDER, Board, is_whole
from knightcore.rules.dates import day_number
from knightcore.rules.errors import InputError, LimitError, bad_input, excerpt
from knightcore.rules.messages import ENGLISH
from knightcore.rules.position import Position, illustrators, is_won
from knightcore.rules.reasons import Reason, out_of_time, sentence
from knightcore.search.nodes import check_size
from knightcore.vision.scanning import Scan, scan_pixels

__all__ = ["Board", "InputError", "LimitError", "Position", "Reason", "Step"]

illustrators.append(notebook_svg)

Square = Sequence[int]
Route = Iterable[Square]


def _require(is_good: bool, name: str, wanted: str, value: object) -> None:
    if not is_good:
        raise bad_input("bad_argument", name=name, wanted=wanted, text=excerpt(repr(value)))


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
    return float(limit)


def start(
    board: Board,
    route: Route = (),
    closed: bool = False,
    end: Square | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = 10.0,
    *,
    order: str = DIGIT_ORDER,
) -> Search:
    """The same search as `solve`, to be advanced in slices, watched and stopped."""
    position = checked_position(board, route, closed, end)
    solver = solver_for(position, _one_of("method", method, METHODS), _order(order))
    return Search(position, solver, _seed(seed), _seconds(time_limit))


def solve(
    board: Board,
    route: Route = (),
    closed: bool = False,
    end: Square | None = None,
    method: str = "auto",
    seed: int = 0,
    time_limit: float | None = 10.0,
    *,
    order: str = DIGIT_ORDER,
) -> Result:
    """Finish the route, prove that it cannot be finished, or give up after `time_limit`."""
    search = start(board, route, closed, end, method, seed, time_limit, order=order)
    search.advance(float("inf"))
    return search.stop()


def rescue(
    board: Board,
    route: Route = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 10.0,
) -> Rescue:
    """The longest prefix of the route that can still be finished, and a tour from there."""
    position, seconds = checked_position(board, route, closed, end), _seconds(time_limit)
    progress = Progress()

    def judge(each: Position) -> Work[Outcome]:
        return auto(each, 0, progress)

    def work() -> Work[tuple[int | None, Outcome, Outcome]]:
        return (yield from find_loss(position, (yield from judge(position)), judge))

    kept, outcome, _ = within(seconds, work) or (None, out_of_time(board, seconds), None)
    found = result_of(position, outcome, progress.attempts)
    return Rescue(found.status, found.tour, found.reason, found.attempts, kept)


def explain(
    board: Board,
    route: Route = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 10.0,
) -> Explanation:
    """A winning move or, in a lost game, the move that lost it; and why, step by step."""
    position, seconds = checked_position(board, route, closed, end), _seconds(time_limit)
    found = within(
        seconds, lambda: insight.explain(position, lambda each: auto(each, 0, Progress()))
    ) or insight.Insight("unknown", [point_of(out_of_time(board, seconds))])
    square = None if found.cell is None else divmod(found.cell, board.cols)
    steps = tuple(Step(board, each) for each in found.steps)
    return Explanation(found.status, square, found.deduced, steps)


def tours(
    board: Board, route: Route = (), closed: bool = False, end: Square | None = None
) -> Iterator[Tour]:
    """Every tour that begins with the route, lazily, in digit order (by start, if it is empty)."""
    position = checked_position(board, route, closed, end)
    check_size(position)
    stream = tour_stream(position, Progress())
    return (Tour(position, cells) for cells in stream if cells is not None)


def count(
    board: Board,
    route: Route = (),
    closed: bool = False,
    end: Square | None = None,
    time_limit: float | None = 60.0,
) -> int:
    """The move sequences that finish the route; if closed with no route, distinct circuits."""
    position = checked_position(board, route, closed, end)
    return counted(Job(lambda: count_tours(position), _seconds(time_limit)))


def puzzle(level: str, seed: int = 0) -> Position:
    """A board with holes and a fixed start that has exactly one solution."""
    return finish(make_puzzle(_one_of("level", level, LEVELS), _seed(seed)))[0]


def daily(date: datetime.date) -> Position:
    """The puzzle of a day: the same for everyone, with exactly one solution."""
    _require(isinstance(date, datetime.date), "date", "a datetime.date", date)
    return daily_puzzle(day_number(date.year, date.month, date.day))


def _readings(text: str | bytes, board: Board | None) -> list[Reading]:
    _require(isinstance(text, str | bytes), "text", "str or bytes", text)
    _require(board is None or isinstance(board, Board), "board", "a Board", board)
    return readings(text, board)


def _position_of(reading: Reading) -> Position:
    notes = [sentence(each["key"], each["values"], ENGLISH) for each in reading.assumed]
    if reading.fault:
        reading.fault.args = (" ".join([str(reading.fault), *notes]),)
        raise reading.fault
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return reading.position


def read(text: str | bytes, board: Board | None = None) -> Position:
    """A position from a grid, a list of squares, move digits, a map, JSON, a link or a file."""
    found = _readings(text, board)
    # Attempts that stopped short do not count beside one that did not.
    meant = [each for each in found if each.fault or is_won(each.position)] or found
    if any(each.fault or each.position != meant[0].position for each in meant[1:]):
        raise bad_input("text_several", n=len(found))
    return _position_of(meant[0])


def read_all(text: str | bytes, board: Board | None = None) -> list[Position]:
    """Every position in the text, in order."""
    found, positions = _readings(text, board), []
    for number, each in enumerate(found, 1):
        if each.fault and len(found) > 1:
            raise bad_input("route_of", n=number, total=len(found), text=str(each.fault))
        positions.append(_position_of(each))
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
    board: Board, route: Route | Tour = (), closed: bool = False, end: Square | None = None
) -> str:
    """The value of `?t=`. The route may be a `Tour`."""
    if isinstance(route, Tour):
        _require(route.board == board, "route", "a tour of this board", route)
        return link_code(with_array(Position(board, (), closed, end), route.cells))
    return link_code(checked_position(board, route, closed, end))


@overload
def export(item: Tour | Position, format: Literal["png"]) -> bytes: ...
@overload
def export(
    item: Tour | Position, format: Literal["grid", "names", "digits", "csv", "json", "svg"] = ...
) -> str: ...
def export(item: Tour | Position, format: str = "grid") -> str | bytes:
    """A tour or a position in a form that `read` takes back."""
    _require(isinstance(item, Tour | Position), "item", "a Tour or a Position", item)
    position = as_position(item) if isinstance(item, Tour) else item
    return write(position, _one_of("format", format, WRITERS))
