"""The player's settings, kept on the device."""

from web.page.model.downloads import Downloads
from web.page.model.ports import Files, Store, Switch
from web.page.model.words import Phrases, use_phrases

SWITCHES: tuple[Switch, ...] = ("onward", "ways", "guard", "sound", "clockless")
_HABIT_AT_LOSS = 2


class Settings:
    def __init__(self, store: Store, files: Files, downloads: Downloads) -> None:
        self._store, self._downloads, self.languages = store, downloads, files.languages()
        self._phrases: dict[str, Phrases] = {}
        self._on = {switch for switch in SWITCHES if store.get(switch) == "1"}
        self.language = self._wanted = "en"
        self.is_language_linked = False  # it came with the address, and so has to stay in it
        self.is_calm = False  # the device asks for reduced motion

    def is_on(self, switch: Switch) -> bool:
        return switch in self._on

    def turn(self, switch: Switch, on: bool) -> None:
        """A move has room for one number, so either kind of number turns the other off."""
        if on and switch in ("onward", "ways"):
            self.turn("ways" if switch == "onward" else "onward", False)
        (self._on.add if on else self._on.discard)(switch)
        self._store.put(switch, "1" if on else "0")

    def set_calm(self, is_calm: bool) -> None:
        self.is_calm = is_calm

    def find_language(self, linked: str, spoken: list[str]) -> None:
        """The first that we have, from tags such as zh-CN."""
        codes = [
            tag.split("-")[0].split("_")[0].lower()
            for tag in [linked, self._store.get("language")] + spoken
        ]
        self.is_language_linked = codes[0] in self.languages
        self._use(next((code for code in codes if code in self.languages), "en"))

    def speak(self, language: str) -> None:
        self._store.put("language", language)
        self.is_language_linked = False
        self._use(language)

    def _use(self, language: str) -> None:
        def take(data: bytes) -> None:
            self._phrases[language] = Phrases(data, language)

        def switch() -> None:
            if self._wanted == language:
                self.language = language
                use_phrases(self._phrases[language])

        self._wanted = language
        self._downloads.need(f"locales/{language}.json", switch, take)

    def count_loss(self) -> bool:
        """True at the one loss after which the habit is offered."""
        before = self._store.get("losses")
        losses = int(before) + 1 if before.isdigit() else 1
        self._store.put("losses", str(losses))
        return losses == _HABIT_AT_LOSS and not self.is_on("onward")
