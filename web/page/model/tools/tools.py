"""One of each tool, and which of them a place needs."""

from collections.abc import Callable

from web.page.model.navigation import Navigation
from web.page.model.opening import Opener
from web.page.model.play.game import Game
from web.page.model.ports import Action, Place
from web.page.model.scene import View
from web.page.model.services import Services
from web.page.model.tools.editor import Editor
from web.page.model.tools.intake import Intake
from web.page.model.tools.lab import Lab
from web.page.model.tools.sharing import Sharing
from web.page.model.tools.worksheet import Worksheet


class Tools:
    def __init__(
        self,
        services: Services,
        opener: Opener,
        navigation: Navigation,
        start: Callable[[Game], None],
        solve: Action,
    ) -> None:
        def follow(fields: dict[str, str]) -> None:
            navigation.go([])
            opener.link(fields)

        self._opener = opener
        self.worksheet = Worksheet(services)
        self.editor = Editor(services, start)
        self.intake = Intake(services, self.editor, navigation.open, start, follow, solve)
        self.lab = Lab(services, start)
        self.sharing = Sharing(services)

    def view(self, place: Place) -> View | None:
        views: dict[Place, View | None] = {
            "editor": self.editor,
            "framing": self.intake.framing,
            "preview": self.intake.preview,
            "lab": self.lab,
        }
        return views.get(place)

    def prepare(self, before: list[Place], places: list[Place], game: Game) -> list[Place]:
        """As many of the places as can be shown: a reload does not keep a picture or a text."""
        for at, place in enumerate(places):
            if place in before:
                continue
            if place in ("framing", "preview") and not self.view(place):
                return places[:at] + self.prepare(before, places[at + 1 :], game)
            if place == "editor":
                self.editor.resume()
            elif place == "lab":
                self.lab.open(game)
            elif place == "share":
                self.sharing.open(self.editor.game() if "editor" in places else game)
            elif place == "levels":
                self._opener.load_levels()
            elif place == "carry":
                self.sharing.open_progress()
        return places
