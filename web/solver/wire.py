"""Positions on their way between the page and the worker.

The page sends a position as [link code, squares kept of that code's route, further cells], so
that it never has to walk a long route itself.
"""

from array import array
from collections.abc import Generator
from itertools import chain
from typing import Any

from knightcore.arrays import route_array, step_numbers
from knightcore.formats.links import link_code
from knightcore.jobs.slices import T, Work
from knightcore.jobs.timed import Job
from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.link import Link
from knightcore.rules.position import Position, cells_of, with_cells

Data = dict[str, Any]
Wire = tuple[str, int, list[int]]
Operation = Generator[Data | None, None, Data]

_LONGEST_LIST = 1024  # longer routes go to the page as typed arrays


class Shelf:
    """Remembers the last few codes, since decoding a million moves takes a second."""

    def __init__(self) -> None:
        self._known: dict[str, Position] = {}

    def _remember(self, code: str, position: Position) -> None:
        self._known.pop(code, None)
        self._known = dict(list(self._known.items())[-3:]) | {code: position}

    def position(self, wire: Wire) -> Position:
        code, kept, more = wire
        whole = self._known.get(code) or Link(code, on_page=True).position()
        self._remember(code, whole)
        cells = cells_of(whole)
        if kept == len(cells) and not more:
            return whole
        return with_cells(whole, array("i", chain(cells[:kept], more)))

    def track(self, position: Position, code: str = "") -> Data:
        """A route in the form that the page keeps."""
        code = code or link_code(position)
        self._remember(code, position)
        length = len(cells_of(position))
        if length <= _LONGEST_LIST:
            return {"code": code, "length": length, "list": list(cells_of(position))}
        arrays = {"cells": route_array(position), "steps": step_numbers(position)}
        return {"code": code, "length": length, **arrays}


def error_data(error: InputError | LimitError) -> Data:
    return {"error": {"key": error.key, "values": error.values}}


def within(seconds: float, work: Work[T]) -> Work[T | None]:
    """The work's answer, or None once it has had this long."""
    job = Job(work, seconds)
    while not job.advance(0.01):
        yield
    return job.value
