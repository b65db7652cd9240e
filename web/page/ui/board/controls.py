"""Wires the pointer, the wheel, the keys and the zoom buttons to the board."""

import js

from knightcore.rules.board import cell_of
from knightcore.rules.errors import InputError
from knightcore.rules.notation import parse_square
from web.page.model.controller import Controller
from web.page.model.gestures import Gestures
from web.page.model.words import page_error
from web.page.platform.dom import attempt, document, el, listen, on, text
from web.page.platform.webapi import Event
from web.page.ui.board.squares import describe
from web.page.ui.board.view import BoardView
from web.page.ui.taps import stop_flings, stop_mouse_echo


class Controls:
    def __init__(self, controller: Controller, view: BoardView) -> None:
        self._controller, self._view = controller, view
        self._gestures = Gestures(view.camera, self)
        self._pointer_at, self._stroked = -1000.0, -1
        stage = el("stage")
        listen(stage, "pointerdown", self._down)
        listen(stage, "pointermove", self._move)
        listen(stage, "pointerup", self._up)
        listen(stage, "pointercancel", self._cancel)
        stop_flings(stage)
        stop_mouse_echo(stage)
        listen(stage, "wheel", self._wheel)
        listen(stage, "click", self._click)
        listen(stage, "focusin", self._focus)
        listen(stage, "focusout", lambda _: self._view.redraw())
        listen(document, "keydown", self._key)
        on("type-form", self._typed, kind="submit")
        for name, factor in (("zoom-in", 2), ("zoom-out", 0.5), ("fit", 0)):
            on(name, self._zoom, factor)

    def tap(self, cell: int) -> None:
        self._view.squares.move_to(cell)
        self._controller.do(lambda: self._controller.view.tap(cell))

    def is_painting(self) -> bool:
        return self._controller.view.is_painting()

    def stroke(self, cell: int, is_first: bool) -> None:
        if is_first or cell != self._stroked:
            self._stroked = cell
            self._controller.do(lambda: self._controller.view.stroke(cell, is_first))

    def take_back_stroke(self) -> None:
        self._controller.do(lambda: self._controller.view.take_back_stroke())

    def _at(self, event: Event) -> tuple[float, float]:
        box = el("stage").getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def _moved(self) -> None:
        self._pointer_at = js.performance.now()
        if self._view.camera.can_zoom():
            self._view.redraw()

    def _down(self, event: Event) -> None:
        if event.button == 0 and self._view.scene:
            attempt(el("stage"), "setPointerCapture", event.pointerId)
            x, y = self._at(event)
            self._gestures.down(event.pointerId, x, y, event.isPrimary, self._view.scene.head())
            self._moved()

    def _move(self, event: Event) -> None:
        x, y = self._at(event)
        if self._gestures.move(event.pointerId, x, y):
            self._moved()

    def _up(self, event: Event) -> None:
        x, y = self._at(event)
        self._gestures.up(event.pointerId, x, y, event.timeStamp)
        self._moved()

    def _cancel(self, event: Event) -> None:
        self._gestures.cancel(event.pointerId)
        self._moved()

    def _wheel(self, event: Event) -> None:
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

    def _cell_under(self, event: Event) -> int | None:
        name, scene = event.target.getAttribute("data-square"), self._view.scene
        if not name or not scene:
            return None
        return cell_of(scene.route.board, parse_square(scene.route.board, name))

    def _click(self, event: Event) -> None:
        """A click with no pointer behind it is from a key or a screen reader."""
        cell = self._cell_under(event)
        if cell is not None and (not event.detail or js.performance.now() > self._pointer_at + 700):
            self.tap(cell)

    def _focus(self, event: Event) -> None:
        cell = self._cell_under(event)
        if cell is not None:
            self._view.squares.move_to(cell)
        self._view.redraw()

    def _key(self, event: Event) -> None:
        target, view, controller = event.target, self._view, self._controller
        if not hasattr(event, "key") or event.altKey or not view.scene:
            return
        key, is_typing = event.key, target.id == "type-square"
        if document.querySelector("dialog[open]"):
            return
        if event.ctrlKey or event.metaKey:
            if (
                key.lower() in ("z", "y")
                and (view.scene.mode == "play" or (view.scene.mode == "editor" and key == "z"))
                and not (is_typing and target.value)
            ):
                el(
                    ("redo" if event.shiftKey or key.lower() == "y" else "undo")
                    if view.scene.mode == "play"
                    else "edit-undo"
                ).click()
                event.preventDefault()
        elif key == "Escape" and is_typing:
            target.value = ""
            view.squares.focus()
        elif key == "Escape":
            controller.do(controller.back)
        elif target.matches("input, select"):
            return
        elif len(key) == 1 and key.isalpha():
            el("type-square").focus()  # the letter then lands in the field
        elif key in ("+", "=", "-") and view.camera.can_zoom():
            self._zoom(0.5 if key == "-" else 2)
        elif target.closest("#stage"):
            self._board_key(event)

    def _board_key(self, event: Event) -> None:
        view, controller = self._view, self._controller
        key = {"Delete": "Backspace"}.get(event.key, event.key)
        key = "Shift+Enter" if key == "Enter" and event.shiftKey else key
        if key in ("Shift+Enter", "Backspace") or (len(key) == 1 and key in "0123456789"):
            event.preventDefault()
            controller.do(lambda: controller.view.key(view.squares.cursor, key))
        elif event.target.id == "board" and event.key in ("Enter", " "):
            event.preventDefault()
            self.tap(view.squares.cursor)
        elif view.scene and view.squares.steer(event.key):
            event.preventDefault()
            view.look_at(view.squares.cursor)
            if event.target.id == "board":
                text("spoken", describe(view.scene, view.squares.cursor))

    def _typed(self) -> None:
        """A square's name, and perhaps more, such as `a1-b3` or `c3=17`."""
        assert self._view.scene
        board, field, controller = self._view.scene.route.board, el("type-square"), self._controller
        typed = field.value.replace("＝", "=").strip()
        name = typed.split("=")[0].split("-")[0]

        def obey() -> None:
            try:
                cell = cell_of(board, parse_square(board, name))
                controller.view.typed(cell, typed[len(name) :])
            except InputError as error:
                field.select()
                controller.services.tell(page_error(error))
            else:
                field.value = ""
                self._view.look_at(cell)

        controller.do(obey)
