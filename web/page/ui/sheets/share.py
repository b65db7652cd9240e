"""Links, pictures and files. A chat app may drop a download, so each is also put on view."""

from __future__ import annotations

from typing import Any

import js
from jsffi import to_js

from knightcore.rules.reasons import phrase
from web.page.model.words import Key, t
from web.page.platform.dom import (
    attempt,
    document,
    el,
    enable,
    later,
    on,
    press,
    put,
    set_options,
    settle,
    show,
    text,
    try_promise,
)
from web.page.platform.files import as_data_address, site_address
from web.page.platform.webapi import Blob, Bytes, Element, Error, File
from web.page.tools.sharing import FORMATS
from web.page.ui.sheets import card
from web.page.ui.sheets.sheet import Sheet
from web.protocol import Exported, Format, Qr

_TYPES = {"csv": "text/csv", "json": "application/json", "svg": "image/svg+xml", "png": "image/png"}
_LONGEST_SHOWN = 1_100_000  # bytes of a text that also goes in the box


def _file(content: Blob | Bytes | str, name: str) -> File:
    kind = _TYPES.get(name.rpartition(".")[2], "text/plain")
    return js.File.new(js.Array.of(content), name, to_js({"type": kind}))


class Share(Sheet):
    name = "share"

    def wire(self) -> None:
        self._sharing = self.controller.tools.sharing
        self._choices, self._drawings, self._message, self._link = 0, 0, "", ""
        self._picture_file: File | None = None
        self._download = ""
        self.on("share-watch", lambda: self._sharing.choose(True))
        self.on("share-try", lambda: self._sharing.choose(False))
        self.on("share-copy", self._copy)
        self.on("share-native", self._send)
        self.on("share-qr", lambda: self._draw(False))
        self.on("share-card", lambda: self._draw(True))
        self.on("export", self._export)
        on("share-link", lambda: el("share-link").select(), kind="focus")
        on("export-text", lambda: el("export-text").select(), kind="focus")

    def fill(self) -> None:
        el("share-more").open = False
        formats = [(kind, t("format_" + kind)) for kind in FORMATS]
        set_options("export-kind", formats, el("export-kind").value or FORMATS[0])

    def show(self) -> None:
        sharing = self._sharing
        if self._choices != sharing.choices:
            self._choices, self._message, self._picture_file = sharing.choices, "", None
            show("share-figure", False)
            show("export-text", False)
        site = site_address()
        self._link = (
            f"{site}?{sharing.query}" if sharing.query and not sharing.is_too_long() else ""
        )
        put("share-link", "value", self._link)
        text("share-title", t("share" if sharing.game else "carry"))
        text("share-about", sharing.about())
        text("share-text", sharing.message if sharing.game else "")
        show("share-warning", sharing.is_hopeless)
        show("share-kinds", sharing.has_choice())
        press("share-watch", sharing.is_watch)
        press("share-try", not sharing.is_watch)
        show("share-native", hasattr(js.navigator, "share"))
        show("share-card", sharing.game)
        show("export-kind", sharing.game)
        show("share-files", sharing.filed() or not sharing.game)
        for name in ("share-copy", "share-native", "share-qr", "share-card"):
            enable(name, self._link)
        put("share-copy", "className", "pill" if hasattr(js.navigator, "share") else "pill strong")
        if sharing.is_too_long() or not sharing.game:
            el("share-more").open = True
        if self._link and sharing.take_hurry():
            later(0, self._send if hasattr(js.navigator, "share") else self._copy)
        self.note(self._message or (t("too_long_for_link") if sharing.is_too_long() else ""))

    def _say(self, key: Key) -> None:
        self._message = t(key) if key else ""
        self.services.changed()

    def _copy(self) -> None:
        def by_hand(_: object = None) -> None:
            field = "share-link" if copied == self._link else self._show_text(copied)
            el(field).select()
            self._say(
                "copied" if attempt(document, "execCommand", "copy").value else "copy_by_hand"
            )

        copied = (
            f"{self._sharing.message} {self._link}" if self._sharing.has_message() else self._link
        )
        writing = attempt(getattr(js.navigator, "clipboard", None), "writeText", copied)
        try_promise(writing, lambda _: self._say("copied"), by_hand)

    def _send(self) -> None:
        def failed(error: Error) -> None:
            if error.name != "AbortError":  # that one is the player changing their mind
                self._copy()

        message = to_js({"title": t("title"), "text": self._sharing.message, "url": self._link})
        if self._picture_file:
            with_file = to_js({"text": f"{self._sharing.message} {self._link}"})
            with_file.files = js.Array.of(self._picture_file)
            message = with_file if attempt(js.navigator, "canShare", with_file).value else message
        settle(js.navigator.share(message), lambda _: None, failed)

    def _draw(self, as_card: bool) -> None:
        sharing, choices, link = self._sharing, self._choices, self._link
        name = sharing.file_name(None, "card" if as_card else "qr")

        def encoded(png: Blob, number: int) -> None:
            if choices == sharing.choices and number == self._drawings:
                self._show_file(_file(card.with_link(png, sharing.query), name))

        def finished(canvas: Element) -> None:
            number = self._drawings = self._drawings + 1
            canvas.toBlob(lambda png: encoded(png, number))

        def drawn(code: Qr) -> None:
            rows = code["rows"]
            self._message = t("hold_to_save" if rows else "too_long_for_qr")
            if rows and as_card and sharing.parcel:
                picture = sharing.parcel.picture
                card.draw_card(self.services.solver, picture, sharing.message, rows, finished)
            elif rows:
                finished(card.draw_qr(rows))

        self.services.solver.qr(link, drawn)

    def _show_text(self, content: str) -> str:
        el("export-text").value = content
        show("export-text", True)
        show("share-figure", False)
        return "export-text"

    def _show_file(self, file: File) -> None:
        """A data address is what chat apps' browsers let a long press save."""
        choices, self._picture_file = self._choices, file

        def shown(address: str) -> None:
            if choices == self._choices and self._picture_file is file:
                image, save = el("share-image"), el("share-image-save")
                image.src = save.href = address
                image.alt, save.download = self._sharing.message, file.name
                show("share-figure", True)
                show("export-text", False)
                later(60, lambda: el("share-figure").scrollIntoView(to_js({"block": "nearest"})))

        as_data_address(file, shown)

    def _offer(self, file: File) -> None:
        js.URL.revokeObjectURL(self._download)
        anchor = document.createElement("a")
        anchor.href = self._download = js.URL.createObjectURL(file)
        anchor.download = file.name
        anchor.click()

    def _export(self) -> None:
        sharing, kind = self._sharing, FORMATS[el("export-kind").selectedIndex]
        route = sharing.filed()
        if not route:
            link = f"{site_address()}?{sharing.query}"
            self._show_text(link)
            self._offer(_file(link + "\n", sharing.file_name(None)))
            self._message = t("download_or_copy")
            return
        self.services.solver.export(
            route,
            kind,
            sharing.style(),
            lambda answer: self._exported(answer, kind),
            self.services.tell,
        )

    def _exported(self, answer: Exported, kind: Format) -> None:
        content: Any = answer["file"]
        file = _file(content, self._sharing.file_name(kind))
        self._offer(file)
        if kind in ("svg", "png"):
            self._show_file(file)
            self._message = t("download_or_hold")
        elif content.length <= _LONGEST_SHOWN:
            self._show_text(js.TextDecoder.new().decode(content))
            self._message = t("download_or_copy")
        else:
            self.services.tell(phrase("download_only"), is_bad=False)
