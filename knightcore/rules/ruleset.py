"""What a tour must do beyond visiting every square, as one value that is passed whole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from knightcore.rules.board import Board, is_move, turned_cell
from knightcore.rules.errors import bad_input

Rule: TypeAlias = Literal["closed", "end", "clues", "symmetry", "magic"]
Symmetry: TypeAlias = Literal["half", "quarter"]

ENDINGS: tuple[Rule, ...] = ("closed", "end")  # the rules that ask only where a tour ends
SYMMETRIES: tuple[Symmetry, ...] = ("half", "quarter")


class Rules:
    """Immutable. `last` is a cell, and `clues` are pairs of a step, from 1, and its cell."""

    def __init__(
        self,
        closed: bool = False,
        last: int | None = None,
        clues: Sequence[tuple[int, int]] = (),
        symmetry: Symmetry | None = None,
        magic: bool = False,
    ) -> None:
        self.closed = closed or symmetry is not None
        self.last, self.symmetry, self.magic = last, symmetry, magic
        self.clues = tuple(sorted(clues))
        self.cell_at = dict(self.clues)
        self.step_on = {cell: step for step, cell in self.clues}

    def _parts(self) -> tuple[Any, ...]:
        return self.closed, self.last, self.clues, self.symmetry, self.magic

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def but(self, **changes: Any) -> Rules:
        parts = dict(zip(("closed", "last", "clues", "symmetry", "magic"), self._parts()))
        parts.update(changes)
        return Rules(**parts)

    def beyond(self, honoured: Sequence[Rule] = ()) -> list[Rule]:
        """The rules in force, but for these."""
        in_force: tuple[tuple[Rule, object], ...] = (
            ("magic", self.magic),
            ("symmetry", self.symmetry),
            ("clues", self.clues),
            ("closed", self.closed),
            ("end", self.last is not None),
        )
        return [rule for rule, is_on in in_force if is_on and rule not in honoured]

    def require(self, solver: str, honoured: Sequence[Rule]) -> None:
        """Each solver calls this with the rules that it honours, so that it can ignore none."""
        if ignored := self.beyond(honoured):
            raise bad_input("rule_ignored", solver=solver, rule=ignored[0])

    def may_stand(self, step: int, cell: int) -> bool:
        return self.cell_at.get(step, cell) == cell and self.step_on.get(cell, step) == step

    def may_finish(self, board: Board, first: int, last: int) -> bool:
        return self.last in (None, last) and (not self.closed or is_move(board, first, last))

    def accepts(self, board: Board, tour: Sequence[int]) -> bool:
        """For a route over every square."""
        return (
            self.may_finish(board, tour[0], tour[-1])
            and all(step <= len(tour) and tour[step - 1] == cell for step, cell in self.clues)
            and (not self.symmetry or _is_symmetric(board, tour, self.symmetry))
            and (not self.magic or is_magic(board, tour))
        )


def images(board: Board, symmetry: Symmetry, cell: int) -> list[int]:
    """Where each turn of the board but the whole one takes a cell."""
    turns = (2,) if symmetry == "half" else (1, 2, 3)
    return [turned_cell(board, cell, quarters) for quarters in turns]


def _is_symmetric(board: Board, tour: Sequence[int], symmetry: Symmetry) -> bool:
    if symmetry == "quarter" and board.rows != board.cols:
        return False
    place = {cell: at for at, cell in enumerate(tour)}
    turned = [place.get(images(board, symmetry, cell)[0], -2 * len(tour)) for cell in tour]
    return all(abs(turned[at] - turned[at - 1]) in (1, len(tour) - 1) for at in range(len(tour)))


def is_magic(board: Board, tour: Sequence[int]) -> bool:
    rows, cols = [0] * board.rows, [0] * board.cols
    for step, cell in enumerate(tour, 1):
        rows[cell // board.cols] += step
        cols[cell % board.cols] += step
    return len(set(rows)) == len(set(cols)) == 1
