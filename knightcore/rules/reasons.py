"""Why a position is lost or undecided, and sentences in any language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from knightcore.rules.board import Board
from knightcore.rules.messages import ENGLISH
from knightcore.rules.notation import cell_name

Status: TypeAlias = Literal["solved", "impossible", "unknown"]

MOST_MARKED = 2000  # squares worth listing in a reason
_NAMES_SHOWN = 6
_GAVE_UP = ("time", "too_big", "dead_end")

# Several sentences share one public code.
_CODES = {
    "stuck": "cut_off",
    "trapped": "cut_off",
    "three_ends": "two_ends",
    "wrong_end": "two_ends",
}


class Phrase(TypedDict):
    """A sentence that is not yet in any language. A value may itself be a phrase."""

    key: str
    values: Mapping[str, object]


class Language(Protocol):
    def __getitem__(self, key: str, /) -> str: ...


def phrase(key: str, **values: object) -> Phrase:
    return {"key": key, "values": values}


def sentence(key: str, values: Mapping[str, object], phrases: Language) -> str:
    filled = dict(values)
    for name, value in values.items():
        if isinstance(value, dict):
            clause = sentence(value["key"], value["values"], phrases)
            filled[name] = clause[0].lower() + clause[1:]
    return phrases[key].format(**filled)


def leans_on(said: Phrase, keys: Sequence[str]) -> bool:
    """Whether the sentence, or a clause of it, is one of these."""
    clauses: list[Any] = [value for value in said["values"].values() if isinstance(value, dict)]
    return said["key"] in keys or any(leans_on(clause, keys) for clause in clauses)


def names_of(board: Board, cells: list[int]) -> str:
    names = ", ".join(cell_name(board, cell) for cell in cells[:_NAMES_SHOWN])
    return names + "…" if len(cells) > _NAMES_SHOWN else names


class Reason:
    """A `code` for programs, the `squares` involved, and a sentence from `str()`."""

    def __init__(self, key: str, board: Board, cells: Iterable[int] = (), **values: object):
        self._cells, self._cols = list(cells), board.cols
        values["names"] = names_of(board, self._cells)
        self._phrase: Phrase = {"key": key, "values": values}
        self.code = _CODES.get(key, key)
        for family in (
            "cut_off",
            "colour",
            "theorem",
            "end",
            "exhausted",
            "clue",
            "symmetry",
            "magic",
        ):
            if key.startswith(family):
                self.code = family

    @property
    def squares(self) -> tuple[tuple[int, int], ...]:
        return tuple(divmod(cell, self._cols) for cell in self._cells)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self._phrase, self.squares) == (
            other._phrase,
            other.squares,
        )

    def __hash__(self) -> int:
        return hash((self.code, len(self._cells)))

    def __str__(self) -> str:
        return sentence(self._phrase["key"], self._phrase["values"], ENGLISH)

    def __repr__(self) -> str:
        return f"<Reason {self.code}: {self}>"


def phrase_of(reason: Reason) -> Phrase:
    return reason._phrase


def cells_in(reason: Reason) -> list[int]:
    return reason._cells[:MOST_MARKED]


def status_of(outcome: object) -> Status:
    """An outcome is a tour's cells, or the reason why there is none."""
    if not isinstance(outcome, Reason):
        return "solved"
    return "unknown" if outcome.code in _GAVE_UP else "impossible"


def out_of_time(board: Board, seconds: float) -> Reason:
    return Reason("time", board, seconds=f"{seconds:.3g}")
