"""Links, pictures and files of the game."""

import js
from jsffi import to_js

from knightcore.rules.board import tour_length
from knightcore.rules.limits import MAX_SHARED
from knightcore.rules.link import CHALLENGE, LONGEST_CHOICES, WATCH, encode
from web.page.dom import (
    attempt,
    document,
    el,
    enable,
    later,
    on,
    press,
    set_options,
    settle,
    show,
    text,
)
from web.page.model.game import Game
from web.page.model.records import clock
from web.page.model.route import Route
from web.page.model.words import size_text, t, told
from web.page.sheets import card
from web.page.sheets.sheet import Sheet
from web.page.solver import address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App

_FORMATS = ("grid", "names", "digits", "csv", "json", "svg", "png")
_TYPES = {"csv": "text/csv", "json": "application/json", "svg": "image/svg+xml", "png": "image/png"}
_LONGEST_SHOWN = 20_000  # bytes of an export that also go in the box


class Share(Sheet):
    name = "share"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._file_address: str | None = None
        on("share-watch", self._choose, True)
        on("share-try", self._choose, False)
        on("share-link", lambda: el("share-link").select(), kind="focus")
        on("share-copy", self._copy)
        on("share-native", self._send)
        on("share-qr", self._picture, False)
        on("share-card", self._picture, True)
        on("export", self._export)

    def open(self, game: "Game | None" = None) -> None:
        """The game in play, or a challenge from the editor."""
        self._game = game or self.app.play.game
        route = self._game.route
        formats = [(kind, t("format_" + kind)) for kind in _FORMATS]
        set_options("export-kind", formats, el("export-kind").value or _FORMATS[0])
        show("share-kinds", route.length > max(1, self._game.fixed))
        show("share-native", hasattr(js.navigator, "share"))
        is_whole = route.length == tour_length(route.board)
        self._choose(is_whole and not self._game.is_puzzle())
        self.show()

    def _to_try(self) -> Route:
        """Never a solution: a puzzle's start, or the position before the solver took over."""
        game = self._game
        route = game.route
        if game.is_puzzle():
            return route.prefix(game.fixed)
        if route.length == tour_length(route.board):
            return route.prefix(max(1, game.fixed, route.replay_from))
        return route

    def _sentence(self, watch: bool) -> str:
        about, board = self._game.about, self._game.route.board
        if watch or not self._game.is_puzzle():
            return t("invite_watch" if watch else "invite_try", size=size_text(board))
        name = (
            t("daily_of", date=about["date"])
            if "date" in about
            else t("puzzle_of", level=t(about["level"]))
        )
        if "result" not in about:
            return t("invite_puzzle", name=name)
        return t(
            "invite_result", name=name, time=clock(about["result"][1]), hints=about["result"][0]
        )

    def _choose(self, watch: bool) -> None:
        route = self._route = self._game.route if watch else self._to_try()
        self._text = self._sentence(watch)
        press("share-watch", watch)
        press("share-try", not watch)
        text("share-text", self._text)
        show("share-figure", False)
        show("export-text", False)
        self.app.solver.cancel("sheet", "link")
        is_given = 0 < route.length == self._game.fixed
        purpose = WATCH if watch else CHALLENGE if is_given else 0
        track = route.track
        if route.length <= LONGEST_CHOICES and (not route.kept or track.load()):
            self._set_link(encode(route.position(), purpose))
        elif route.kept == track.length == tour_length(route.board):
            self._set_link(track.code)  # a whole tour opens as a replay anyway
        else:
            self._set_link("")
            self.waiting()
            self.app.solver.ask("link", "code", self._coded, wire=route.wire(), purpose=purpose)

    def _coded(self, data: "dict[str, Any]") -> None:
        self._set_link(data.get("code", ""))

    def _set_link(self, code: str) -> None:
        fits = len(code) < MAX_SHARED
        self._link = f"{js.location.origin}{js.location.pathname}?t={code}" if code and fits else ""
        el("share-link").value = self._link
        for name in ("share-copy", "share-native", "share-qr", "share-card"):
            enable(name, self._link)
        self.note("" if fits else t("too_long_for_link"))
        if not fits:
            el("export-kind").value = "digits"

    def _copy(self) -> None:
        def by_hand(_: object = None) -> None:
            el("share-link").select()
            copied = attempt(document, "execCommand", "copy").value
            self.note(t("copied" if copied else "copy_by_hand"))

        has_result = "result" in self._game.about
        if hasattr(js.navigator, "clipboard") and js.navigator.clipboard:
            copied = f"{self._text} {self._link}" if has_result else self._link
            settle(
                js.navigator.clipboard.writeText(copied), lambda _: self.note(t("copied")), by_hand
            )
        else:
            by_hand()

    def _send(self) -> None:
        def failed(error: "Any") -> None:
            if error.name != "AbortError":  # that one is the player changing their mind
                self._copy()

        message = to_js({"title": t("title"), "text": self._text, "url": self._link})
        settle(js.navigator.share(message), lambda _: None, failed)

    def _picture(self, as_card: bool) -> None:
        route, link = self._route, self._link

        def drawn(data: "dict[str, Any]") -> None:
            rows = data.get("rows")
            self.note("" if rows else t("too_long_for_qr"))
            if as_card:
                card.draw_card(self.app, route, self._text, rows, self._show_picture)
            elif rows:
                self._show_picture(card.draw_qr(rows))

        def ask(library: object) -> None:
            if link == self._link:
                self.app.solver.ask("sheet", "qr", drawn, text=link, blob=library)

        def failed(_: object) -> None:
            self.note(t("download_failed"), True)

        def fetched(response: "Any") -> None:
            if response.ok:
                settle(response.arrayBuffer(), ask, failed)
            else:
                failed(None)

        self.waiting()
        settle(js.fetch(address_of("runtime") + "segno.zip"), fetched, failed)

    def _show_picture(self, canvas: "Any") -> None:
        # An <img> with a data address is what chat apps' browsers let a long press save.
        image, save = el("share-image"), el("share-image-save")
        image.src = save.href = canvas.toDataURL("image/png")
        image.alt, save.download = self._text, "knights-tour.png"
        show("share-figure", True)
        later(60, lambda: el("share-figure").scrollIntoView(to_js({"block": "nearest"})))

    def _export(self) -> None:
        kind, board = el("export-kind").value, self._route.board

        def written(data: "dict[str, Any]") -> None:
            if "error" in data:
                self.note(told(data["error"]), True)
                return
            content = data["file"]
            is_shown = kind not in ("svg", "png") and content.length <= _LONGEST_SHOWN
            show("export-text", is_shown)
            if is_shown:
                el("export-text").value = js.TextDecoder.new().decode(content)
            if self._file_address:
                js.URL.revokeObjectURL(self._file_address)
            options = to_js({"type": _TYPES.get(kind, "text/plain")})
            anchor = document.createElement("a")
            anchor.href = self._file_address = js.URL.createObjectURL(
                js.Blob.new(js.Array.of(content), options)
            )
            anchor.download = (
                f"knight-{board.rows}x{board.cols}.{kind if kind in _TYPES else 'txt'}"
            )
            anchor.click()
            self.note(t("saved", name=anchor.download))

        self.waiting()
        route = self._route if self._game.is_puzzle() else self._game.route
        self.app.solver.ask("sheet", "export", written, wire=route.wire(), kind=kind)
