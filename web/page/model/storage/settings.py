"""The player's settings, kept on the device."""

from web.page.model.ports import Store, Switch
from web.page.model.words import choose_language, use_language

SWITCHES: tuple[Switch, ...] = ("onward", "ways", "guard", "sound", "clockless")
_HABIT_AT_LOSS = 2


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._on = {switch for switch in SWITCHES if store.get(switch) == "1"}
        self.language = "en"
        self.is_language_linked = False  # it came with the address, and so has to stay in it
        self.is_calm = False  # the device asks for reduced motion

    def is_on(self, switch: Switch) -> bool:
        return switch in self._on

    def turn(self, switch: Switch, on: bool) -> None:
        (self._on.add if on else self._on.discard)(switch)
        self._store.put(switch, "1" if on else "0")

    def find_language(self, linked: str, spoken: list[str]) -> None:
        self.is_language_linked = choose_language([linked]) is not None
        self.language = choose_language([linked, self._store.get("language")] + spoken) or "en"
        use_language(self.language)

    def speak(self, language: str) -> None:
        self._store.put("language", language)
        self.language, self.is_language_linked = language, False
        use_language(language)

    def count_loss(self) -> bool:
        """True at the one loss after which the habit is offered."""
        before = self._store.get("losses")
        losses = int(before) + 1 if before.isdigit() else 1
        self._store.put("losses", str(losses))
        return losses == _HABIT_AT_LOSS and not self.is_on("onward")
