"""The models behind the sheets and the other views. Their code arrives after the board's."""

from collections.abc import Callable

from web.page.model.editor import Editor
from web.page.model.game import Game
from web.page.model.intake import Intake
from web.page.model.lab import Lab
from web.page.model.ports import Place
from web.page.model.scene import View
from web.page.model.services import Services
from web.page.model.sharing import Sharing


class Tools:
    def __init__(
        self,
        services: Services,
        open_place: Callable[[Place], None],
        start: Callable[[Game], None],
        follow: Callable[[dict[str, str]], None],
    ) -> None:
        self.editor = Editor(services, start)
        self.intake = Intake(services, self.editor, open_place, start, follow)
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
            elif place == "carry":
                self.sharing.open_progress()
        return places
