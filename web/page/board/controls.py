"""Wires the pointer, the wheel, the keys and the zoom buttons to the board."""

import js

from knightcore.rules.board import cell_of
from knightcore.rules.errors import InputError
from knightcore.rules.notation import parse_square
from web.page.board.squares import describe
from web.page.dom import attempt, document, el, listen, on, text
from web.page.model.gestures import Gestures
from web.page.model.words import page_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App


class Controls:
    def __init__(self, app: "App") -> None:
        self._app, self._view = app, app.view
        self._gestures = Gestures(app.view.camera, self._tap, lambda c, f: app.mode.stroke(c, f))
        self._pointer_at = -1000.0
        stage = el("stage")
        listen(stage, "pointerdown", self._down)
        listen(stage, "pointermove", self._move)
        listen(stage, "pointerup", self._up)
        listen(stage, "pointercancel", self._cancel)
        # Chrome takes a quick drag for a fling even here, and spends the next tap on stopping it.
        listen(stage, "touchmove", lambda event: event.cancelable and event.preventDefault())
        listen(stage, "wheel", self._wheel)
        listen(stage, "click", self._click)
        listen(stage, "focusin", self._focus)
        listen(stage, "focusout", lambda _: self._view.redraw())
        listen(document, "keydown", self._key)
        on("type-form", self._typed, kind="submit")
        for name, factor in (("zoom-in", 2), ("zoom-out", 0.5), ("fit", 0)):
            on(name, self._zoom, factor)

    def _tap(self, cell: int) -> None:
        self._app.act(self._app.mode.tap, cell)

    def _at(self, event: "Any") -> "tuple[float, float]":
        box = el("stage").getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def _moved(self) -> None:
        self._view.pressed = self._gestures.pressed
        self._pointer_at = js.performance.now()
        self._view.redraw()

    def _down(self, event: "Any") -> None:
        if event.button == 0 and not event.target.closest("form") and self._view.scene:
            attempt(el("stage"), "setPointerCapture", event.pointerId)
            x, y = self._at(event)
            self._gestures.down(event.pointerId, x, y, event.isPrimary, self._view.scene.head())
            self._moved()

    def _move(self, event: "Any") -> None:
        x, y = self._at(event)
        if self._gestures.move(event.pointerId, x, y):
            self._moved()

    def _up(self, event: "Any") -> None:
        x, y = self._at(event)
        self._gestures.up(event.pointerId, x, y)
        self._moved()

    def _cancel(self, event: "Any") -> None:
        self._gestures.cancel(event.pointerId)
        self._moved()

    def _wheel(self, event: "Any") -> None:
        if self._view.camera.can_zoom():
            event.preventDefault()
            pixels = event.deltaY * (30 if event.deltaMode else 1)
            x, y = self._at(event)
            self._view.camera.zoom(2 ** (-max(-600, min(600, pixels)) / 250), x, y)
            self._view.redraw()

    def _zoom(self, factor: float) -> None:
        camera, scene = self._view.camera, self._view.scene
        head = scene.head() if scene else None
        x, y = camera.width / 2, camera.height / 2
        if head is not None and camera.shows(head):
            x, y = camera.point(head)  # stay on the knight, if it is in view
        camera.zoom(factor, x, y)
        self._view.redraw()

    def _cell_under(self, event: "Any") -> "int | None":
        name, scene = event.target.getAttribute("data-square"), self._view.scene
        if not name or not scene:
            return None
        return cell_of(scene.route.board, parse_square(scene.route.board, name))

    def _click(self, event: "Any") -> None:
        """A click with no pointer behind it is from a key or a screen reader."""
        cell = self._cell_under(event)
        if cell is not None and (not event.detail or js.performance.now() > self._pointer_at + 700):
            self._tap(cell)

    def _focus(self, event: "Any") -> None:
        cell = self._cell_under(event)
        if cell is not None:
            self._view.squares.move_to(cell)
        self._view.redraw()

    def _key(self, event: "Any") -> None:
        target, view = event.target, self._view
        if not hasattr(event, "key") or event.altKey or not view.scene:
            return
        if document.querySelector("dialog[open]") or target.matches("input, select, textarea"):
            if event.key == "Escape" and target.id == "type-square":
                target.blur()
            return
        key = event.key
        if event.ctrlKey or event.metaKey:
            if key.lower() in ("z", "y") and self._app.mode is self._app.play:
                el("redo" if event.shiftKey or key == "y" else "undo").click()
                event.preventDefault()
        elif len(key) == 1 and key.isalpha():
            el("type-square").focus()  # the letter then lands in the field
        elif key in ("+", "=", "-") and view.camera.can_zoom():
            self._zoom(0.5 if key == "-" else 2)
        elif key == "Escape":
            self._app.act(self._app.mode.escape)
        elif target.id == "board" and key in ("Enter", " "):
            event.preventDefault()
            self._tap(view.squares.cursor)
        elif target.closest("#stage") and view.squares.steer(key):
            event.preventDefault()
            view.look_at(view.squares.cursor)
            if target.id == "board":
                text("spoken", describe(view.scene, view.squares.cursor))

    def _typed(self) -> None:
        assert self._view.scene
        board, field = self._view.scene.route.board, el("type-square")
        try:
            cell = cell_of(board, parse_square(board, field.value))
        except InputError as error:
            field.select()
            self._app.tell(page_error(error))
            return
        field.value = ""
        self._view.squares.move_to(cell)
        self._view.look_at(cell)
        self._tap(cell)
