"""Why a position is lost or undecided."""

from knightcore.rules.board import Board
from knightcore.rules.messages import ENGLISH
from knightcore.rules.notation import cell_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_MARKED = 2000  # squares worth listing in a reason
_NAMES_SHOWN = 6

# Several sentences share one public code.
_CODES = {
    "stuck": "cut_off",
    "three_ends": "two_ends",
    "wrong_end": "two_ends",
    "end_taken": "end",
    "end_far": "end",
    "end_never": "end",
}


class Reason:
    """A `code` for programs, the `squares` involved, and a sentence from `str()`."""

    def __init__(self, key: str, board: Board, cells: "Iterable[int]" = (), **values: object):
        involved = list(cells)
        names = ", ".join(cell_name(board, cell) for cell in involved[:_NAMES_SHOWN])
        values["names"] = names + "…" if len(involved) > _NAMES_SHOWN else names
        self._key, self._values, self._cells = key, values, involved
        self.squares = tuple(divmod(cell, board.cols) for cell in involved)
        self.code = _CODES.get(key, key)
        for family in ("cut_off", "colour", "theorem"):
            if key.startswith(family):
                self.code = family

    def __str__(self) -> str:
        return sentence(self._key, self._values, ENGLISH)

    def __repr__(self) -> str:
        return f"<Reason {self.code}: {self}>"


def sentence(key: str, values: "dict[str, object]", phrases: "dict[str, str]") -> str:
    """A message in the language of `phrases`."""
    if "short" in values:
        values = dict(values)
        values["short"] = phrases[str(values["short"])]
    return phrases[key].format(**values)


def reason_data(reason: Reason) -> "dict[str, object]":
    """A reason as plain data, for the page to translate and draw."""
    return {"key": reason._key, "values": reason._values, "cells": reason._cells[:MOST_MARKED]}
