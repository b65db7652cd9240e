"""A puzzle's clock, hints and result. They live in `Game.about`; other games have none."""

import time

from web.page import storage
from web.page.model.game import Game
from web.page.model.records import Records


class Score:
    def __init__(self, game: Game, saves: storage.Saves) -> None:
        self._game, self._saves = game, saves
        self._since = time.time()

    def tick(self, counts: bool = True) -> None:
        """Time counts only while the page is in view."""
        now = time.time()
        if counts and self._game.is_puzzle():
            self._game.about["ms"] += max(0, int((now - self._since) * 1000))
        self._since = now

    def count_help(self) -> None:
        if self._game.is_puzzle():
            self._game.about["hints"] += 1
            self._saves.save(self._game)

    def finish(self) -> None:
        """Only the first win counts, and not one that the solver has given away."""
        about = self._game.about
        if self._game.is_puzzle() and "result" not in about and not about.get("solved_for"):
            hints, seconds = about["result"] = [about["hints"], max(1, about["ms"] // 1000)]
            records = Records(storage.read("records"))
            records.add(about["level"], about.get("day"), hints, seconds)
            storage.write("records", records.dumps())
            self._saves.save(self._game)
