"""A modal <dialog>. The browser makes the page inert behind it, and returns focus after it."""

from web.page.dom import document, el, listen, put, select_all, text
from web.page.model.words import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App

_FOCUSABLE = "button:enabled, input, select, textarea, a[href]"


class Sheet:
    name = ""  # its element is #NAME-sheet, and any message of its own goes in #NAME-note

    def __init__(self, app: "App") -> None:
        self.app = app
        self._dialog = el(self.name + "-sheet")
        self._pressed_outside = False
        listen(self._dialog, "pointerdown", self._press)
        listen(self._dialog, "click", self._click)
        listen(self._dialog, "keydown", self._key)
        listen(self._dialog, "close", self._closed)

    def show(self) -> None:
        if not self._dialog.open:
            self._dialog.showModal()
            self._dialog.scrollTop = 0

    def close(self) -> None:
        self._dialog.close()

    def note(self, message: str, is_bad: bool = False) -> None:
        text(self.name + "-note", message)
        put(self.name + "-note", "className", "note bad" if is_bad else "note")

    def waiting(self) -> None:
        """For a job that needs the solver. Asking for one is as good as pressing Retry."""
        solver = self.app.solver
        if solver.state == "failed":
            self.app.act(solver.start)
        self.note(t("thinking" if solver.state == "ready" else "loading"))

    def _closed(self, _: object) -> None:
        if not document.querySelector("dialog[open]"):
            self.app.solver.cancel("sheet", "link")
            self.app.render()

    def _press(self, event: "Any") -> None:
        box = self._dialog.getBoundingClientRect()
        inside = box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
        self._pressed_outside = not inside

    def _click(self, event: "Any") -> None:
        if self._pressed_outside or event.target.closest("[data-close]"):
            self.close()
        self._pressed_outside = False

    def _key(self, event: "Any") -> None:
        """Left alone, Tab would leave for the browser's own toolbar."""
        if not hasattr(event, "key") or event.key != "Tab":
            return
        stops = [each for each in select_all(self._dialog, _FOCUSABLE) if each.offsetParent]
        edge, other = (stops[0], stops[-1]) if event.shiftKey else (stops[-1], stops[0])
        if edge.isSameNode(document.activeElement):
            event.preventDefault()
            other.focus()
