"""The one way in for a picture, a text or painting."""

from __future__ import annotations

import js

from knightcore.rules.limits import MAX_MEGAPIXELS, MAX_TEXT
from knightcore.rules.reasons import phrase
from web.page.model.controller import Controller
from web.page.model.words import Key
from web.page.platform.dom import attempt, document, el, listen, on, settle
from web.page.platform.webapi import Element, File
from web.page.tools.intake import HEAD
from web.page.ui.board.view import BoardView
from web.page.ui.sheets.sheet import Sheet

_MOST_MEGABYTES = 30
_PIXELS_READ = (
    4_200_000  # so a phone's screenshot is read as it is; a larger picture is scaled down
)


class Bring(Sheet):
    name = "import"

    def __init__(self, controller: Controller, board: BoardView) -> None:
        super().__init__(controller)
        listen(el("import-file"), "change", lambda _: self._chosen("import-file", board))
        listen(el("import-photo"), "change", lambda _: self._chosen("import-photo", board))

    def wire(self) -> None:
        controller, intake = self.controller, self.controller.tools.intake
        on("import-choose", lambda: el("import-file").click())
        on("import-camera", lambda: el("import-photo").click())
        self.on("open-typing", lambda: controller.open_lobby("numbers"))
        self.on("import-go", self._read)
        self.on("open-copy", lambda: intake.paint(True, controller.game.picture().route.board))
        self.on("open-design", lambda: intake.paint(False, controller.game.picture().route.board))

    def _chosen(self, name: str, board: BoardView) -> None:
        file = el(name).files.item(0)
        if file:
            take_file(self.controller, board, file)
        el(name).value = ""

    def _read(self) -> None:
        intake, length = self.controller.tools.intake, el("import-text").textLength
        text = el("import-text").value if length <= MAX_TEXT else ""
        if not intake.take_link(text[:HEAD]):
            intake.read(text, length, self.controller.game.picture().route.board)

    def show(self) -> None:
        self.note()


def take_file(controller: Controller, board: BoardView, file: File) -> None:
    intake = controller.tools.intake
    # A slice, because MicroPython would wrap a size of over 2 GB round.
    size = file.slice(0, MAX_TEXT + 1).size

    def refuse(key: Key, **values: object) -> None:
        controller.do(lambda: controller.services.tell(phrase(key, **values)))

    def read(content: object) -> None:
        controller.do(lambda: intake.read(content, size, controller.game.picture().route.board))

    def decoded(image: Element) -> None:
        area = image.naturalWidth * image.naturalHeight
        if area > MAX_MEGAPIXELS * 1_000_000:
            refuse("scan_limit", limit=MAX_MEGAPIXELS)
            return
        scale = min(1, (_PIXELS_READ / area) ** 0.5)
        shape = (
            max(1, round(image.naturalWidth * scale)),
            max(1, round(image.naturalHeight * scale)),
        )
        canvas = document.createElement("canvas")
        canvas.width, canvas.height = shape
        ctx = canvas.getContext("2d", js.JSON.parse('{"willReadFrequently": true}'))
        ctx.imageSmoothingQuality = "high"
        drawn = attempt(ctx, "drawImage", image, 0, 0, shape[0], shape[1])
        js.URL.revokeObjectURL(image.src)

        def show() -> None:
            board.photo = canvas

        if drawn.ok:
            pixels = ctx.getImageData(0, 0, shape[0], shape[1]).data.buffer
            controller.do(lambda: intake.scan(pixels, shape, canvas, show))
        else:
            refuse("scan_damaged")

    def fetch_text() -> bool:
        if size > MAX_TEXT:
            intake.read("", size, controller.game.picture().route.board)
        else:
            settle(file.arrayBuffer(), read, lambda _: refuse("file_unreadable"))
        return True

    def sort_out(head: str) -> None:
        is_picture = file.type.startswith("image/") and "svg" not in file.type
        is_readable = not is_picture or "tEXtComment ?" in head  # our own pictures hold their link
        if is_readable:
            controller.do(lambda: intake.take_link(head) or fetch_text())
        elif size > _MOST_MEGABYTES * 1_000_000:
            refuse("picture_bytes", limit=_MOST_MEGABYTES)
        else:
            image = js.Image.new()
            listen(image, "load", lambda _: decoded(image))
            listen(image, "error", lambda _: refuse("scan_damaged"))
            image.src = js.URL.createObjectURL(file)

    # Only the printable part, since a picture's bytes would make no string of MicroPython's.
    tidy = js.Function.new("text", "return text.replace(/[^!-~]+/g, ' ')")
    settle(file.slice(0, HEAD).text().then(tidy), sort_out, lambda _: refuse("file_unreadable"))
