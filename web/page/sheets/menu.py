"""Everything that is kept off the main screen."""

from web.page.dom import el, on, press, show, text
from web.page.model.words import LANGUAGES, t
from web.page.options import SWITCHES
from web.page.sheets.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from web.page.app import App


class Menu(Sheet):
    name = "menu"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        on("open-earlier", self._go, app.resume_earlier)
        on("open-puzzles", self._go, lambda: app.sheet("puzzles").open())
        on("open-import", self._go, lambda: app.sheet("importer").open())
        on("open-copy", self._go, lambda: app.other_mode("editor").open(True))
        on("open-design", self._go, lambda: app.other_mode("editor").open(False))
        on("open-lab", self._go, lambda: app.other_mode("lab").open())
        for switch in SWITCHES:
            on("option-" + switch, app.act, self._toggle, switch, kind="change")
        for language in LANGUAGES:
            on("lang-" + language, app.act, self._speak, language)

    def open(self) -> None:
        self._fill()
        self.show()

    def _fill(self) -> None:
        app = self.app
        show("open-earlier", app.saves.earlier())
        text("earlier-name", t("my_game" if app.saves.link else "earlier_game"))
        for switch in SWITCHES:
            el("option-" + switch).checked = app.options.is_on(switch)
        for language in LANGUAGES:
            press("lang-" + language, language == app.options.language)

    def _go(self, action: "Callable[[], None]") -> None:
        self.close()
        self.app.act(action)

    def _toggle(self, switch: str) -> None:
        self.app.options.turn(switch, bool(el("option-" + switch).checked))
        self.app.play.changed()

    def _speak(self, language: str) -> None:
        self.app.options.speak(language)
        self._fill()
