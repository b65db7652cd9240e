"""One state of a game: part of a route that came as a link code, then the player's own moves."""

from knightcore.rules.board import hole_cells, neighbours, tour_length
from knightcore.rules.link import Link, encode
from knightcore.rules.position import Position, cells_of, may_finish, with_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

LONGEST_OPENED_HERE = 12_000  # squares; MicroPython would stall on more, so the worker opens those


class Track:
    """A route with its link code. A long one lives in JavaScript's arrays, and is never walked."""

    def __init__(self, code: str, length: int) -> None:
        self.code, self.length = code, length
        self.cells: Sequence[int] | None = None if length else ()
        self.is_typed = False
        self._steps: Any = {}

    def fill(self, data: "dict[str, Any]") -> "Track":
        """Take the route from the worker's answer."""
        self.is_typed = "list" not in data
        if self.is_typed:
            self.cells, self._steps = data["cells"], data["steps"]
        else:
            self.cells = data["list"]
            self._steps = {cell: step for step, cell in enumerate(data["list"], 1)}
        return self

    def load(self) -> bool:
        """Open the code if it is short enough. False if the worker has to."""
        if self.cells is None and self.length <= LONGEST_OPENED_HERE:
            self.fill({"list": cells_of(Link(self.code).position())})
        return self.cells is not None

    def unload(self) -> None:
        if self.length:
            self.cells, self._steps, self.is_typed = None, {}, False

    def step_of(self, cell: int) -> int:
        return int(self._steps[cell] if self.is_typed else self._steps.get(cell, 0))


def track_from(data: "dict[str, Any]") -> Track:
    return Track(data["code"], data["length"]).fill(data)


class Route:
    """Immutable. `replay_from` is where the solver or a link took over; 0 if neither did."""

    def __init__(
        self,
        rules: Position,
        track: Track,
        kept: int,
        more: "tuple[int, ...]" = (),
        replay_from: int = 0,
    ) -> None:
        self.rules, self.board = rules, rules.board
        self.track, self.kept, self.more = track, kept, more
        self.length = kept + len(more)
        self.replay_from = replay_from
        self._more_steps: dict[int, int] | None = None

    def cell(self, index: int) -> int:
        if index >= self.kept:
            return self.more[index - self.kept]
        assert self.track.cells is not None
        return self.track.cells[index]

    def step_of(self, cell: int) -> int:
        """The cell's number in the route, from 1, or 0."""
        step = self.track.step_of(cell) if self.kept else 0
        if 0 < step <= self.kept:
            return step
        if self._more_steps is None:
            self._more_steps = {each: at for at, each in enumerate(self.more, self.kept + 1)}
        return self._more_steps.get(cell, 0)

    def is_free(self, cell: int, shown: int) -> bool:
        return cell not in hole_cells(self.board) and not 0 < self.step_of(cell) <= shown

    def moves_from(self, cell: int, shown: int) -> "list[int]":
        return [other for other in neighbours(self.board, cell) if self.is_free(other, shown)]

    def legal(self, shown: int) -> "list[int]":
        """The knight's moves after the first `shown` squares. Before the first, none is listed."""
        return self.moves_from(self.cell(shown - 1), shown) if shown else []

    def is_won(self) -> bool:
        if self.length < tour_length(self.board):
            return False
        return may_finish(self.rules, self.cell(0), self.cell(self.length - 1))

    def prefix(self, length: int) -> "Route":
        kept = min(length, self.kept)
        return Route(self.rules, self.track, kept, self.more[: length - kept])

    def as_received(self, to_watch: bool = False) -> "Route":
        """Someone else's route. A whole one, or one to watch, is replayed from its start."""
        is_replay = self.length > 1 and (to_watch or self.length == tour_length(self.board))
        return Route(self.rules, self.track, self.kept, self.more, int(is_replay))

    def extend(self, cell: int) -> "Route":
        self._more_steps = None  # only the state in play needs its index
        return Route(self.rules, self.track, self.kept, self.more + (cell,))

    def wire(self) -> "list[object]":
        """The form in which the worker takes a position."""
        return [self.track.code, self.kept, list(self.more)]

    def position(self) -> Position:
        return with_cells(self.rules, [self.cell(index) for index in range(self.length)])


def empty_route(rules: Position) -> Route:
    return Route(rules, Track(encode(with_cells(rules, ())), 0), 0)


def route_of(position: Position) -> Route:
    rules, cells = with_cells(position, ()), tuple(cells_of(position))
    return Route(rules, empty_route(rules).track, 0, cells)
