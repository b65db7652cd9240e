"""The paste box, which also takes a file."""

from knightcore.rules.limits import MAX_TEXT
from web.page.dom import el, listen, on, settle
from web.page.model.words import t, told
from web.page.sheets.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App


class Importer(Sheet):
    name = "import"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        on("import-go", self._paste)
        on("import-choose", lambda: el("import-file").click())
        listen(el("import-file"), "change", lambda event: self._take(event.target.files.item(0)))
        listen(el("import-sheet"), "dragover", lambda event: event.preventDefault())
        listen(el("import-sheet"), "drop", self._drop)

    def open(self) -> None:
        self.note("")
        self.show()

    def _drop(self, event: "Any") -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            self._take(event.dataTransfer.files.item(0))

    def _paste(self) -> None:
        if self._fits(el("import-text").textLength):
            self._read(el("import-text").value, "")

    def _take(self, file: "Any") -> None:
        # A slice, because MicroPython would wrap a size of over 2 GB round.
        if file and self._fits(file.slice(0, MAX_TEXT + 1).size):
            settle(
                file.arrayBuffer(),
                lambda content: self._read(content, ""),
                lambda _: self.note(t("file_unreadable"), True),
            )
        el("import-file").value = ""

    def _fits(self, size: int) -> bool:
        if size > MAX_TEXT:
            self.note(t("text_limit", limit=f"{MAX_TEXT:,}"), True)
        return size <= MAX_TEXT

    def _read(self, content: object, settings: str) -> None:
        def answered(data: "dict[str, Any]") -> None:
            if "code" in data:
                self.close()
                self.app.other_mode("preview").open(data, lambda flip: self._read(content, flip))
            elif settings:
                self.app.tell(data["error"])  # the other reading makes no sense
            else:
                self.note(told(data["error"]), True)

        board = self.app.play.game.route.board
        self.waiting()
        size = [board.rows, board.cols]
        self.app.solver.ask("sheet", "read", answered, size=size, settings=settings, blob=content)
