"""A modal <dialog>. The browser makes the page inert behind it, and returns focus after it."""

from web.page.model.controller import Controller
from web.page.model.words import t, told
from web.page.platform.dom import document, el, listen, put, select_all, text
from web.page.platform.webapi import Event
from web.page.ui.part import Part

_FOCUSABLE = "button:enabled, summary, input, select, textarea, a[href]"


class Sheet(Part):
    name = ""  # its element is #NAME-sheet, and any message of its own goes in #NAME-note

    def __init__(self, controller: Controller) -> None:
        self._dialog = el(self.name + "-sheet")
        self._is_in_view = self._pressed_outside = False
        listen(self._dialog, "pointerdown", self._press)
        listen(self._dialog, "click", self._click)
        listen(self._dialog, "keydown", self._key)
        listen(self._dialog, "close", self._closed)
        super().__init__(controller)

    def fill(self) -> None:
        """Before it opens."""

    def enter(self) -> None:
        self._is_in_view = True
        self.fill()
        self._dialog.append(el("news"))  # a download's news and Retry are wanted here too
        put("app", "className", "under-sheet")
        self._dialog.showModal()
        self._dialog.scrollTop = 0

    def leave(self) -> None:
        self._is_in_view = False
        put("app", "className", "")
        self._dialog.close()
        el("talk").append(el("news"))

    def note(self, message: str = "", is_bad: bool = False) -> None:
        """The model's own news comes first, since the sheet hides the status line."""
        notice, solver = self.services.notice, self.services.solver
        if notice:
            message, is_bad = told(notice[1]), notice[2]
        elif solver.state == "ready" and solver.is_working("sheet", "link", "puzzle"):
            message, is_bad = t("thinking"), False
        text(self.name + "-note", message)
        put(self.name + "-note", "className", "note bad" if is_bad else "note")

    def _closed(self, _: object) -> None:
        """Android's Back closes a dialog without asking."""
        if self._is_in_view and not self._dialog.open:
            self.controller.do(self.controller.back)

    def _press(self, event: Event) -> None:
        box = self._dialog.getBoundingClientRect()
        inside = box.left <= event.clientX <= box.right and box.top <= event.clientY <= box.bottom
        self._pressed_outside = not inside

    def _click(self, event: Event) -> None:
        if event.target.closest("[data-close]"):
            self.controller.do(self.controller.back)
        elif self._pressed_outside and event.detail:
            self.controller.do(self.controller.navigation.close_sheets)
        self._pressed_outside = False

    def _key(self, event: Event) -> None:
        """Left alone, Tab would leave for the browser's own toolbar."""
        key = getattr(event, "key", "")
        if key == "Escape":
            event.preventDefault()
            event.stopPropagation()
            self.controller.do(self.controller.back)
        elif key == "Tab":
            stops = [
                each
                for each in select_all(self._dialog, _FOCUSABLE)
                if each.offsetParent and not each.closest("details:not([open]) > div")
            ]
            edge, other = (stops[0], stops[-1]) if event.shiftKey else (stops[-1], stops[0])
            if edge.isSameNode(document.activeElement):
                event.preventDefault()
                other.focus()
