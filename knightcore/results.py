"""What the solvers return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from knightcore.arrays import Cells, as_cells, digit_text, step_numbers, with_array
from knightcore.exact.finish import Outcome
from knightcore.formats.svg import notebook_svg
from knightcore.formats.text import printed
from knightcore.reasoning.steps import Step
from knightcore.rules.board import Board, tour_length
from knightcore.rules.errors import over_limit
from knightcore.rules.notation import cell_name
from knightcore.rules.position import VIEWS, Position, assembled, with_cells
from knightcore.rules.reasons import Reason, Status, status_of
from knightcore.rules.ruleset import Rules

MAX_ROUTE = 25_000_000  # squares; as tuples they take over 100 bytes each

VIEWS.update(text=printed, svg=notebook_svg)


class Tour:
    """A whole tour. `cells` holds row * cols + col for each square, in visiting order."""

    def __init__(self, rules: Position, cells: Sequence[int] | Cells) -> None:
        self._rules = with_cells(rules, ())
        self.board = rules.board
        self.cells: Cells = np.ascontiguousarray(cells, np.int32)

    @property
    def digits(self) -> str:
        return digit_text(self.cells, self.board.cols)

    @property
    def route(self) -> tuple[tuple[int, int], ...]:
        if len(self) > MAX_ROUTE:
            raise over_limit("route_limit", limit=f"{MAX_ROUTE:,}")
        return as_position(self).route

    @property
    def names(self) -> list[str]:
        return [cell_name(self.board, row * self.board.cols + col) for row, col in self.route]

    @property
    def grid(self) -> Cells:
        """Each square's step, from 1. A hole has 0."""
        steps: Cells = np.maximum(step_numbers(as_position(self)), 0)
        return steps.reshape(self.board.rows, self.board.cols)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return (divmod(cell, self.board.cols) for cell in as_cells(self.cells))

    @overload
    def __getitem__(self, at: int) -> tuple[int, int]: ...
    @overload
    def __getitem__(self, at: slice) -> list[tuple[int, int]]: ...
    def __getitem__(self, at: int | slice) -> tuple[int, int] | list[tuple[int, int]]:
        if isinstance(at, slice):
            return [divmod(cell, self.board.cols) for cell in self.cells[at].tolist()]
        return divmod(int(self.cells[at]), self.board.cols)

    def __str__(self) -> str:
        return printed(assembled(self.board, Rules(), as_cells(self.cells))) or repr(self)

    def __len__(self) -> int:
        return len(self.cells)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tour):
            return NotImplemented
        return self.board == other.board and np.array_equal(self.cells, other.cells)

    def __hash__(self) -> int:
        return hash((self.board, self.cells[:: 1 + len(self) // 256].tobytes()))

    def __repr__(self) -> str:
        return f"<Tour of {len(self)} squares on {self.board!r}>"

    def _repr_svg_(self) -> str | None:
        return as_position(self)._repr_svg_()


def as_position(tour: Tour) -> Position:
    return with_array(tour._rules, tour.cells)


@dataclass(frozen=True)
class Result:
    """Solved, with a `tour`; or impossible (proved) or unknown (gave up), with a `reason`."""

    status: Status
    tour: Tour | None
    reason: Reason | None
    attempts: int

    def __str__(self) -> str:
        return f"{self.status}\n{self.tour}" if self.tour else f"{self.status}: {self.reason}"

    def _repr_svg_(self) -> str | None:
        return self.tour._repr_svg_() if self.tour else None


@dataclass(frozen=True)
class Rescue(Result):
    """A result for the longest prefix that can be won. `kept` is its length, None if unknown."""

    kept: int | None


@dataclass(frozen=True)
class Explanation:
    """A winning `square`, or the one that lost. If `deduced`, the `steps` alone prove it."""

    status: Status
    square: tuple[int, int] | None
    deduced: bool
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps)) or self.status


@dataclass(frozen=True)
class Longest:
    """The longest `route` that was found on the `board`. If `proved`, there is none longer."""

    board: Board
    route: tuple[tuple[int, int], ...]
    proved: bool

    def __str__(self) -> str:
        claim = "the most there can be" if self.proved else "not proved the most"
        heading = f"{len(self.route)} of {tour_length(self.board)} squares, {claim}"
        return f"{heading}\n{Position(self.board, self.route)}"


def result_of(position: Position, outcome: Outcome, attempts: int) -> Result:
    if isinstance(outcome, Reason):
        return Result(status_of(outcome), None, outcome, attempts)
    return Result("solved", Tour(position, outcome), None, attempts)
