"""The player's settings, kept on the device."""

import js

from web.page import storage
from web.page.dom import attempt, document, translate
from web.page.model.words import LANGUAGES, choose_language, t, use_language

SWITCHES = ("onward", "ways", "guard")


class Options:
    def __init__(self, asked_language: str) -> None:
        self._on = {switch for switch in SWITCHES if storage.read(switch) == "1"}
        spoken = js.Array.of(js.navigator.language).concat(js.navigator.languages).join(",")
        self._apply(choose_language([asked_language, storage.read("language")] + spoken.split(",")))

    def is_on(self, switch: str) -> bool:
        return switch in self._on

    def turn(self, switch: str, on: bool) -> None:
        (self._on.add if on else self._on.discard)(switch)
        storage.write(switch, "1" if on else "0")

    def speak(self, language: str) -> None:
        storage.write("language", language)
        address = js.URL.new(js.location.href)
        if address.searchParams.has("lang"):  # or a reload would undo the choice
            address.searchParams.delete("lang")
            attempt(js.history, "replaceState", None, "", address.href)
        self._apply(language)

    def _apply(self, language: str) -> None:
        self.language = language
        use_language(language)
        document.documentElement.lang, document.title = LANGUAGES[language], t("title")
        translate()
