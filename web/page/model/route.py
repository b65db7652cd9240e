"""A route on the page: part of a track that came as a link code, then the player's own moves."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Sequence

from knightcore.rules.board import hole_cells, neighbours, tour_length
from knightcore.rules.link import Link, encode
from knightcore.rules.position import Position, cells_of, is_won, may_finish, rules_of, with_cells
from knightcore.rules.ruleset import ENDINGS
from web.protocol import TrackData, Wire

LONGEST_OPENED_HERE = 12_000  # squares; MicroPython would stall on more, so the worker opens those
_LONGEST_COMPARED = 2000


class Track:
    """A route with its link code. A long one lives in JavaScript's arrays, and is never walked."""

    def __init__(self, code: str, length: int) -> None:
        self.code, self.length = code, length
        self.cells: Sequence[int] | None = None if length else ()
        self.typed_steps: Sequence[int] | None = None
        self._steps: dict[int, int] = {}

    def fill(self, cells: Sequence[int], steps: Sequence[int] | None = None) -> Track:
        self.cells, self.typed_steps = cells, steps
        self._steps = {cell: step for step, cell in enumerate(cells, 1)} if steps is None else {}
        return self

    def load(self) -> bool:
        """Open the code if it is short enough. False if the worker has to."""
        if self.cells is None and self.length <= LONGEST_OPENED_HERE:
            self.fill(cells_of(Link(self.code).position()))
        return self.cells is not None

    def unload(self) -> None:
        """A long track takes megabytes, and its code can bring it back."""
        if self.typed_steps is not None:
            self.cells = self.typed_steps = None

    def step_of(self, cell: int) -> int:
        return self._steps.get(cell, 0) if self.typed_steps is None else self.typed_steps[cell]


def track_from(data: TrackData) -> Track:
    return Track(data["code"], data["length"]).fill(data["cells"], data.get("steps"))


class Route:
    """Immutable. `blank` is the board and its rules with no move made. `replay_from` is the step
    at which the solver or a link took over, or 0 if neither did."""

    def __init__(
        self,
        blank: Position,
        track: Track,
        kept: int,
        more: tuple[int, ...] = (),
        replay_from: int = 0,
    ) -> None:
        self.blank, self.board, self.rules = blank, blank.board, rules_of(blank)
        self.track, self.kept, self.more = track, kept, more
        self.length = kept + len(more)
        self.replay_from = replay_from
        self._more_steps: dict[int, int] | None = None

    def is_open(self) -> bool:
        """False until the worker has unpacked a long track."""
        return not self.kept or self.track.load()

    def cell(self, index: int) -> int:
        if index >= self.kept:
            return self.more[index - self.kept]
        assert self.track.cells is not None
        return self.track.cells[index]

    def head(self) -> int | None:
        return self.cell(self.length - 1) if self.length else None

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

    def moves_from(self, cell: int, shown: int) -> list[int]:
        return [other for other in neighbours(self.board, cell) if self.is_free(other, shown)]

    def legal(self, shown: int) -> list[int]:
        """The knight's moves after the first `shown` squares. Before the first, none is listed."""
        return self.moves_from(self.cell(shown - 1), shown) if shown else []

    def is_full(self) -> bool:
        return self.length == tour_length(self.board)

    def is_won(self) -> bool:
        if not self.is_full():
            return False
        if self.is_open() and self.rules.beyond(ENDINGS):
            return is_won(self.position())
        return not self.is_open() or may_finish(
            self.blank, self.cell(0), self.cell(self.length - 1)
        )

    def begins_with(self, other: Route) -> bool:
        """For a route of the same game. Two different long tracks are taken to differ."""
        shared = min(self.kept, other.kept) if self.track.code == other.track.code else 0
        if not 0 <= other.length - shared <= min(self.length - shared, _LONGEST_COMPARED):
            return False
        if not (self.kept == other.kept == shared or (self.is_open() and other.is_open())):
            return False
        return all(self.cell(at) == other.cell(at) for at in range(shared, other.length))

    def prefix(self, length: int) -> Route:
        kept = min(length, self.kept)
        return Route(self.blank, self.track, kept, self.more[: length - kept])

    def as_received(self, to_watch: bool = False) -> Route:
        """Someone else's route. A whole one, or one to watch, is replayed from its start."""
        is_replay = self.length > 1 and (to_watch or self.is_full())
        return Route(self.blank, self.track, self.kept, self.more, int(is_replay))

    def extend(self, cell: int) -> Route:
        self._more_steps = None  # only the state in play needs its index
        return Route(self.blank, self.track, self.kept, self.more + (cell,))

    def checksum(self, length: int) -> int:
        """Tells one short beginning from another."""
        return crc32(str([self.cell(at) for at in range(length)]).encode()) & 0x3FFFFFFF

    def cells(self) -> list[int]:
        return [self.cell(index) for index in range(self.length)]

    def wire(self) -> Wire:
        return self.track.code, self.kept, list(self.more)

    def position(self) -> Position:
        return with_cells(self.blank, self.cells())


def route_of(position: Position) -> Route:
    blank = with_cells(position, ())
    return Route(blank, Track(encode(blank), 0), 0, tuple(cells_of(position)))


def route_from(blank: Position, data: TrackData, replay_from: int = 0) -> Route:
    return Route(blank, track_from(data), data["length"], (), replay_from)
