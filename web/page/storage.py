"""Where games and settings are kept. Storage may be blocked, full or corrupt at any time.

The player's own game is in localStorage. A game that came from a link, or one that another tab
has written over, is kept for its tab alone, in sessionStorage, with the address it belongs to.
"""

import js

from web.page.dom import attempt, listen
from web.page.model.game import Game, loads
from web.page.model.words import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LOCAL, _SESSION = "localStorage", "sessionStorage"


def read(key: str, area: str = _LOCAL) -> str:
    store = attempt(js.Reflect, "get", js.window, area).value
    value = attempt(store, "getItem", "knight." + key).value
    return value if isinstance(value, str) else ""


def write(key: str, value: str, area: str = _LOCAL) -> bool:
    store = attempt(js.Reflect, "get", js.window, area).value
    return bool(attempt(store, "setItem", "knight." + key, value).ok)


class Saves:
    def __init__(self, link: str, current: "Callable[[], Game]") -> None:
        """`link` identifies the link that this page was opened from; empty if there was none."""
        self.link = link
        self.is_failing = False
        self._in_tab = bool(link) or self._tab_game() is not None
        self._written = ""

        def on_other_tab(event: "js.StorageEvent") -> None:
            if event.key == "knight.game" and not self._in_tab:
                self._in_tab = True
                self._save_in_tab(current().dumps())

        listen(js.window, "storage", on_other_tab)

    def _tab_game(self) -> "Game | None":
        return loads(read("tab:" + self.link, _SESSION))

    def _save_in_tab(self, saved: str) -> bool:
        return write("tab:" + self.link, saved, _SESSION)

    def resume(self) -> "Game | None":
        return self._tab_game() or (None if self.link else self._own_game())

    def _own_game(self) -> "Game | None":
        saved = read("game")
        game = loads(saved)
        if saved and not game:
            write("unreadable", saved)  # perhaps a newer release's, so not ours to destroy
        return game

    def save(self, game: Game) -> None:
        saved = game.dumps()
        if saved != self._written:
            self._written = saved
            in_tab = self._in_tab and self._save_in_tab(saved)
            self.is_failing = not (in_tab if self.link else write("game", saved))

    def earlier(self) -> "Game | None":
        """The game that the one on the screen has set aside."""
        return self._own_game() if self.link else loads(read("earlier"))

    def make_room(self, current: Game) -> None:
        """Set the player's own game aside before another takes its place."""
        own = self._own_game() if self.link else current
        if own and (own.route.length > own.fixed or own.route.board.holes):
            write("earlier", own.dumps())
        self.leave_link()

    def leave_link(self) -> None:
        """From now on this is the player's own page, and a reload must not reopen the link."""
        if self.link:
            self._save_in_tab("")
            self.link, self._in_tab, self._written = "", False, ""
            self._save_in_tab("")
        language = js.URLSearchParams.new(js.location.search).get("lang")
        query = "?lang=" + language if language in LANGUAGES else ""
        if js.location.search != query:
            attempt(js.history, "replaceState", None, "", js.location.pathname + query)
