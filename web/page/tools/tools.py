"""One of each tool, and which of them a place needs."""

from collections.abc import Callable

from web.page.games.kind import Referee
from web.page.model.game import Game
from web.page.model.navigation import Navigation
from web.page.model.opening import Opener
from web.page.model.ports import Action, Place
from web.page.model.saving.shelf import Shelf
from web.page.model.scene import View
from web.page.model.services import Services
from web.page.tools.editor import Editor
from web.page.tools.intake import Intake
from web.page.tools.lab import Lab
from web.page.tools.sharing import Sharing
from web.page.tools.worksheet import Worksheet


class Tools:
    def __init__(
        self,
        services: Services,
        shelf: Shelf,
        opener: Opener,
        navigation: Navigation,
        start: Callable[[Game], None],
        solve: Action,
    ) -> None:
        def follow(fields: dict[str, str]) -> None:
            navigation.go([])
            opener.follow(fields, is_shared=True)

        self._opener = opener
        self.worksheet = Worksheet(services, shelf)
        self.editor = Editor(services, shelf, start)
        self.intake = Intake(services, self.editor, navigation.open, opener.begin, follow, solve)
        self.lab = Lab(services, opener.begin)
        self.sharing = Sharing(services, shelf)

    def view(self, place: Place) -> View | None:
        views: dict[Place, View | None] = {
            "editor": self.editor,
            "framing": self.intake.framing,
            "preview": self.intake.preview,
            "lab": self.lab,
        }
        return views.get(place)

    def prepare(self, before: list[Place], places: list[Place], referee: Referee) -> list[Place]:
        """As many of the places as can be shown: a reload does not keep a picture or a text."""
        for at, place in enumerate(places):
            if place in before:
                continue
            if place in ("framing", "preview") and not self.view(place):
                return places[:at] + self.prepare(before, places[at + 1 :], referee)
            if place == "editor":
                self.editor.resume()
            elif place == "lab":
                self.lab.open(referee.game)
            elif place == "share":
                game = self.editor.sketch.game() if "editor" in places else referee.game
                self.sharing.open(game, referee.scene().is_line)
            elif place == "worksheet":
                self.worksheet.resume(referee.game)
            elif place == "levels":
                self._opener.load_levels()
            elif place == "carry":
                self.sharing.open_progress()
        return places
