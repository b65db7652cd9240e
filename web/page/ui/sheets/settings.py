"""The settings."""

from web.page.model.ports import Switch
from web.page.model.storage.settings import SWITCHES
from web.page.model.words import t
from web.page.platform.dom import el, press, text
from web.page.ui.sheets.sheet import Sheet

_NUMBERS = ("none", "onward", "ways")


class SettingsSheet(Sheet):
    name = "settings"

    def wire(self) -> None:
        self.on("open-carry", lambda: self.controller.open("carry"))
        for switch in SWITCHES[2:]:
            self._wire_switch(switch)
        self.choice(["option-" + each for each in _NUMBERS], self._choose_numbers)
        for language, name in sorted(self.services.settings.languages.items()):
            self._add_language(language, name)

    def _choose_numbers(self, at: int) -> None:
        for switch in SWITCHES[:2]:
            self.services.settings.turn(switch, switch == _NUMBERS[at])
        self.controller.referee.advise_again()

    def _wire_switch(self, switch: Switch) -> None:
        def turn() -> None:
            self.services.settings.turn(switch, bool(el("option-" + switch).checked))
            self.controller.referee.advise_again()

        self.on("option-" + switch, turn, "change")

    def _add_language(self, language: str, name: str) -> None:
        button = self.button(el("languages"), name, lambda: self.services.settings.speak(language))
        button.id, button.lang = "lang-" + language, language

    def show(self) -> None:
        settings = self.services.settings
        chosen = (
            "ways" if settings.is_on("ways") else "onward" if settings.is_on("onward") else "none"
        )
        for each in _NUMBERS:
            press("option-" + each, each == chosen)
        text("numbers-about", t("numbers_about_" + chosen))
        unused = [t("option_" + name) for name in self.controller.referee.unused_settings()]
        text(
            "settings-note",
            t("settings_unused", names=t("list_mark").join(unused)) if unused else "",
        )
        for switch in SWITCHES[2:]:
            el("option-" + switch).checked = settings.is_on(switch)
        for language in settings.languages:
            press("lang-" + language, language == settings.language)
