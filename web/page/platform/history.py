"""Keeps the browser's history in step with what is open, one entry to a level."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import js

from web.page.model.ports import Place
from web.page.platform.dom import attempt, listen

if TYPE_CHECKING:
    from web.page.model.controller import Bookmark

_MARK = "knight:"


def _stored() -> Bookmark | None:
    state = js.history.state
    if not isinstance(state, str) or not state.startswith(_MARK):
        return None
    bookmark: Bookmark = json.loads(state[len(_MARK) :])
    return bookmark


class History:
    def __init__(self, moved: Callable[[list[Place]], object]) -> None:
        """`moved` hears of Back and Forward."""
        self._moved = moved
        stored = _stored()
        self._depth = len(stored["places"]) if stored else 0
        self._is_stepping = False  # our own step back is on its way
        self._wanted: tuple[Bookmark, str] | None = None
        self._written: object = None
        visits = js.performance.getEntriesByType("navigation")
        # A link that is opened again can find the state of its last visit.
        self.bookmark = None if visits.length and visits.at(0).type == "navigate" else stored
        listen(js.window, "popstate", self._popped)

    def _popped(self, _: object) -> None:
        stored = _stored()
        places = stored["places"] if stored else []
        was_ours, self._is_stepping = self._is_stepping, False
        if self._wanted and len(places) < self._depth:  # an earlier entry may be out of date
            places = self._wanted[0]["places"][: len(places)]
        self._depth, self._written = len(places), None
        if not was_ours:
            self._moved(places)
        elif self._wanted:
            self.keep(self._wanted[0], self._wanted[1])

    def keep(self, bookmark: Bookmark, query: str) -> None:
        """Safari allows few calls, so only a change is written."""
        self._wanted, places = (bookmark, query), bookmark["places"]
        if self._is_stepping or self._wanted == self._written:
            return
        if len(places) < self._depth:
            self._is_stepping = bool(attempt(js.history, "go", len(places) - self._depth).ok)
            return
        address = js.location.pathname + ("?" + query if query else "")
        for depth in range(self._depth, len(places) + 1):
            state = _MARK + json.dumps({"game": bookmark["game"], "places": places[:depth]})
            method = "pushState" if depth > self._depth else "replaceState"
            if attempt(js.history, method, state, "", address).ok:
                self._depth = depth
        self._written = self._wanted
