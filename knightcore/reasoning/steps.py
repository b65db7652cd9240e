"""One step of an explanation."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from knightcore.rules.board import Board
from knightcore.rules.messages import ENGLISH
from knightcore.rules.reasons import Phrase, Reason, cells_in, phrase_of, sentence


class Point(TypedDict):
    """A step as plain data: what to say, the cells that it is about, and what to draw."""

    said: Phrase
    cells: list[int]
    links: list[tuple[int, int]]
    numbers: list[tuple[int, int]]  # each step that it places, with its cell


def point(
    said: Phrase,
    cells: Iterable[int] = (),
    links: Iterable[tuple[int, int]] = (),
    numbers: Iterable[tuple[int, int]] = (),
) -> Point:
    return {"said": said, "cells": list(cells), "links": list(links), "numbers": list(numbers)}


def point_of(reason: Reason) -> Point:
    """Marks the reason's squares, unless they are merely all of the many that are left."""
    said, cells = phrase_of(reason), cells_in(reason)
    is_all = reason.code == "exhausted" or said["key"] == "stuck"
    return point(said, [] if is_all and len(cells) > 3 else cells)


class Step:
    """The `squares` that a step is about, and a sentence from `str()`."""

    def __init__(self, board: Board, made: Point) -> None:
        self._said = made["said"]
        self.squares = tuple(divmod(cell, board.cols) for cell in made["cells"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and (self._said, self.squares) == (
            other._said,
            other.squares,
        )

    def __hash__(self) -> int:
        return hash(self.squares)

    def __str__(self) -> str:
        return sentence(self._said["key"], self._said["values"], ENGLISH)

    def __repr__(self) -> str:
        return f"<Step: {self}>"
