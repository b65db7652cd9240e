"""Home: today's puzzle, the game to go on with, and every way to play and to learn."""

from __future__ import annotations

from web.page.games.kind import KINDS, fetch_kind
from web.page.model.goals.level import MAIN_COURSE
from web.page.model.opening import empty_game
from web.page.model.ports import Place
from web.page.model.storage.records import LEVELS, WON
from web.page.model.words import t
from web.page.platform.dom import add, el, show, text
from web.page.ui.sheets.sheet import Sheet

_PRESETS = ((3, 4), (5, 5), (6, 6), (7, 7), (8, 8), (10, 9))
_LEADS_TO: tuple[Place, ...] = (
    "levels", "daily", "puzzles", "size", "shelf", "import", "lab", "settings",
)  # fmt: skip


class Home(Sheet):
    name = "home"

    def wire(self) -> None:
        controller = self.controller
        for place in _LEADS_TO:
            self._lead_to(place)
        for rows, cols in _PRESETS:
            self._add_preset(rows, cols)
        el("presets").append(el("open-size"))
        el("presets").append(el("open-magic"))
        self.on("open-magic", self._open_magic)
        self.on("open-today", self._open_today)
        self.on("open-latest", lambda: controller.press("go-on"))

    def _lead_to(self, place: Place) -> None:
        self.on("open-" + place, lambda: self.controller.open(place))

    def _add_preset(self, rows: int, cols: int) -> None:
        label = f"{rows}×{cols}"
        self.button(
            el("presets"), label, lambda: self.controller.start(empty_game(rows, cols)), "pill"
        )

    def _open_magic(self) -> None:
        self.services.tab.put("size", "magic")
        self.controller.open("size")

    def _open_today(self) -> None:
        self.controller.navigation.close_sheets()
        self.controller.opener.today()

    def _add_kind(self, kind: str) -> None:
        card = self.button(el("kinds"), "", lambda: self.controller.open_lobby(kind))
        card.id = "open-" + kind
        add(card, "b", t(kind + "_lobby"))
        add(card, "span", t(kind + "_short"))

    def fill(self) -> None:
        controller, records = self.controller, self.services.records
        won, streak = len(records.table(LEVELS, WON)), records.streak()
        levels = t("levels_won", n=won, total=MAIN_COURSE.count) if won else t("levels_about")
        text("home-levels", levels)
        state = controller.invitations.today_state() or t("daily_open")
        state = state[:1].upper() + state[1:]
        text("home-today", state + (" · " + t("streak", n=streak) if streak else ""))
        el("kinds").replaceChildren(el("open-puzzles"))
        for kind, place in sorted(KINDS.items(), key=lambda entry: entry[1]):
            if place:
                self._add_kind(kind)
        self._show_shelf()

    def _show_shelf(self) -> None:
        controller, shelf = self.controller, self.controller.shelf
        name = controller.invitations.other_game(controller.game)
        show("home-shelf", name)
        text("home-latest", "")

        def name_it() -> None:
            if game := shelf.peek(name):
                text("home-latest", f"{game.title()} · {game.picture().counted()}")

        if name and (kind := shelf.kind_of(name)):
            fetch_kind(self.services.downloads, kind, name_it)
