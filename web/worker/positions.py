"""Positions on their way between the page and the worker."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias, cast

import numpy as np

from knightcore.arrays import route_array, step_numbers, with_array
from knightcore.formats.links import link_code
from knightcore.rules.link import Link
from knightcore.rules.position import Position, cells_of

if TYPE_CHECKING:
    from web.protocol import Answer, TrackData, Wire

# It yields None where it can pause, or news on the way.
Operation: TypeAlias = Generator["Answer | None", None, "Answer"]

_LONGEST_LIST = 1024  # longer routes go to the page as typed arrays


class Positions:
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
        return with_array(whole, np.append(route_array(whole)[:kept], np.array(more, np.int32)))

    def track(self, position: Position, code: str = "") -> TrackData:
        """A route in the form that the page keeps."""
        code = code or link_code(position)
        self._remember(code, position)
        length = len(cells_of(position))
        if length <= _LONGEST_LIST:
            return {"code": code, "length": length, "cells": list(cells_of(position))}
        cells, steps = (cast("list[int]", make(position)) for make in (route_array, step_numbers))
        return {"code": code, "length": length, "cells": cells, "steps": steps}
