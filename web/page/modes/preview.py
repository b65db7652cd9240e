"""Shows how an import was read. The game in play is untouched until the player accepts it."""

from knightcore.rules.board import tour_length
from knightcore.rules.link import Link
from web.page.dom import on, show, text
from web.page.model.game import Game
from web.page.model.route import Route, track_from
from web.page.model.scene import Scene
from web.page.model.words import size_text, t, told
from web.page.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from web.page.app import App


class Preview(Mode):
    name, title = "preview", "preview"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        on("preview-use", app.act, lambda: app.new_game(Game(self._route.as_received())))
        on("preview-flip", app.act, lambda: self._read_again(self._data["flip"]))

    def open(self, data: "dict[str, Any]", read_again: "Callable[[str], None]") -> None:
        self._data, self._read_again = data, read_again
        track = track_from(data)
        self._route = Route(Link(data["rules"]).rules, track, track.length)
        self.app.enter(self)

    def escape(self) -> None:
        """Back to the text, which is still there to be mended."""
        super().escape()
        self.app.sheet("importer").open()

    def render(self) -> Scene:
        data, route = self._data, self._route
        board = route.board
        scene = Scene(route, route.length)
        if "error" in data:
            scene.trouble = data["marks"]
            scene.say(t("has_fault"), told(data["error"]), "bad")
        else:
            lead = t("read_tour" if route.is_won() else "read_part", size=size_text(board))
            counts = t(
                "read_counts",
                visited=route.length,
                total=tour_length(board),
                holes=len(board.holes),
            )
            scene.say(lead, t(data["doubt"]) if "doubt" in data else counts)
        text("preview-use", t("use_good_part" if "error" in data else "use_it"))
        show("preview-flip", data.get("flip"))
        return scene
