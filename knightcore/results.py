"""What the solvers return."""

from dataclasses import dataclass
from typing import Literal

from knightcore.arrays import Cells, digit_text, with_array
from knightcore.rules.position import Position
from knightcore.rules.reasons import Reason

Status = Literal["solved", "impossible", "unknown"]

# What a search ends with: a tour's cells, or why there is none.
Outcome = Cells | Reason

_GAVE_UP = ("time", "too_big", "dead_end")


class Tour:
    """A whole tour. `cells` holds row * cols + col for each square, in visiting order."""

    def __init__(self, rules: Position, cells: Cells) -> None:
        self._rules = rules
        self.board = rules.board
        self.cells = cells

    @property
    def digits(self) -> str:
        return digit_text(self.cells, self.board.cols)

    @property
    def route(self) -> tuple[tuple[int, int], ...]:
        return as_position(self).route

    def __len__(self) -> int:
        return len(self.cells)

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

    def _repr_svg_(self) -> str | None:
        return self.tour._repr_svg_() if self.tour else None


@dataclass(frozen=True)
class Rescue(Result):
    """A result for the longest prefix that can be won. `kept` is its length, None if unknown."""

    kept: int | None


def status_of(outcome: Outcome) -> Status:
    if not isinstance(outcome, Reason):
        return "solved"
    return "unknown" if outcome.code in _GAVE_UP else "impossible"


def result_of(position: Position, outcome: Outcome, attempts: int) -> Result:
    if isinstance(outcome, Reason):
        return Result(status_of(outcome), None, outcome, attempts)
    return Result("solved", Tour(position, outcome), None, attempts)


def out_of_time(position: Position, seconds: float) -> Reason:
    return Reason("time", position.board, seconds=f"{seconds:.3g}")
