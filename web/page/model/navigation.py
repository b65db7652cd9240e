"""What is open over the board: sheets, and the views that take the board's place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from web.page.games.kind import EDITED, KINDS, bundle_of
from web.page.model.downloads import MORE
from web.page.model.ports import Action, Place, ViewName
from web.page.model.services import Services

_VIEWS: tuple[ViewName, ...] = ("editor", "framing", "preview", "lab")


class Navigation:
    def __init__(
        self, services: Services, prepare: Callable[[list[Place], list[Place]], list[Place]]
    ) -> None:
        """`prepare` is given the places before and after, and returns those that can be shown."""
        self._services, self._prepare = services, prepare
        self.places: list[Place] = []  # the innermost last
        self.bound_for: list[Place] = []  # while their code is on its way
        self._waiter: Action | None = None

    def view_name(self) -> ViewName | Literal["play"]:
        views = [view for place in self.places for view in _VIEWS if view == place]
        return views[-1] if views else "play"

    def open(self, place: Place) -> None:
        """A sheet opens over what is there. A view takes the place of the sheets that led to it."""
        under = self.places[: self.places.index(place)] if place in self.places else self.places
        if place in _VIEWS:
            under = [each for each in under if each in _VIEWS or each == "import"]
        if place == "editor":  # the frame has done its work
            under = [each for each in under if each != "framing"]
        self.go(under + [place])

    def close_sheets(self) -> None:
        places = list(self.places)
        while places and places[-1] not in _VIEWS:
            places.pop()
        self.go(places)

    def go(self, places: list[Place], first: Action = lambda: None) -> None:
        """Also for the browser's Back and Forward. `first` is called once their code is here."""

        def arrive() -> None:
            if self.bound_for is places:
                self.bound_for = []
                first()
                if places != self.places:
                    self._services.solver.cancel("sheet", "link", "warning")
                self.places = self._prepare(self.places, places) if places else []

        def fetch_next() -> None:
            missing = [name for name in self._bundles_for(places) if not downloads.has(name)]
            if missing:
                downloads.need(missing[0], fetch_next)
            else:
                arrive()

        downloads, self.bound_for = self._services.downloads, places
        downloads.drop(self._waiter)
        self._waiter = fetch_next
        fetch_next()

    def _bundles_for(self, places: list[Place]) -> list[str]:
        lobby = self._services.tab.get("lobby")
        kinds = [lobby] if "lobby" in places and KINDS.get(lobby) else []
        if "editor" in places:
            kinds += EDITED
        return [MORE] + [bundle_of(kind) for kind in kinds] if places else []
