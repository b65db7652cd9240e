"""Tools and settings."""

from web.page.model.ports import Switch
from web.page.model.settings import SWITCHES
from web.page.model.words import LANGUAGES
from web.page.platform.dom import el, press
from web.page.ui.sheets.sheet import Sheet


class Menu(Sheet):
    name = "menu"

    def wire(self) -> None:
        self.on("open-lab", lambda: self.controller.open("lab"))
        self.on("open-carry", lambda: self.controller.open("carry"))
        for switch in SWITCHES:
            self._wire_switch(switch)
        for language in LANGUAGES:
            self._wire_language(language)

    def _wire_switch(self, switch: Switch) -> None:
        def turn() -> None:
            self.services.settings.turn(switch, bool(el("option-" + switch).checked))
            self.controller.play.advise_again()

        self.on("option-" + switch, turn, "change")

    def _wire_language(self, language: str) -> None:
        self.on("lang-" + language, lambda: self.controller.speak(language))

    def show(self) -> None:
        settings = self.services.settings
        for switch in SWITCHES:
            el("option-" + switch).checked = settings.is_on(switch)
        for language in LANGUAGES:
            press("lang-" + language, language == settings.language)
