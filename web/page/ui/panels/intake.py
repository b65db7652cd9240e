"""The controls for painting, for framing a picture and for previewing a text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js

from web.page.model.controller import Controller
from web.page.model.editor import LONGEST_SIDE
from web.page.model.ports import Brush
from web.page.model.words import t
from web.page.platform.dom import attempt, el, enable, listen, press, put, set_options, show, text
from web.page.ui.board.view import BoardView
from web.page.ui.part import Part
from web.page.ui.taps import stop_flings

_BRUSHES: tuple[Brush, ...] = ("black", "knight", "start", "hole", "end")
_NUDGES = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}


class _Sized(Part):
    """A panel with a choice of rows and columns."""

    name = ""

    def wire_size(self, resize: Callable[[int, int], object]) -> None:
        def changed() -> None:
            resize(int(el(self.name + "-rows").value), int(el(self.name + "-cols").value))

        for side in ("rows", "cols"):
            self.on(f"{self.name}-{side}", changed, "change")

    def show_size(self, rows: int, cols: int) -> None:
        for side, length in (("rows", rows), ("cols", cols)):
            name = f"{self.name}-{side}"
            if el(name).value != str(length):
                lengths = sorted(set(range(1, LONGEST_SIDE + 1)) | {length})
                set_options(name, [(str(n), t("n_" + side, n=n)) for n in lengths], str(length))

    def enter(self) -> None:
        for side in ("rows", "cols"):
            el(f"{self.name}-{side}").replaceChildren()  # the language may have changed


class EditorPanel(_Sized):
    name = "edit"

    def wire(self) -> None:
        editor = self._editor = self.controller.tools.editor
        for brush in _BRUSHES:
            self._wire_brush(brush)
        self.wire_size(editor.resize)
        self.on("edit-clear", editor.clear)
        self.on("edit-invert", editor.invert)
        self.on("edit-go", editor.finish)
        self.on("edit-share", lambda: self.controller.open("share"))
        self.on("edit-frame", lambda: self.controller.open("framing"))

    def _wire_brush(self, brush: Brush) -> None:
        self.on("brush-" + brush, lambda: self._editor.choose(brush))

    def show(self) -> None:
        editor = self._editor
        for brush in _BRUSHES:
            show("brush-" + brush, brush in editor.brushes())
            press("brush-" + brush, brush == editor.brush)
        self.show_size(editor.rows, editor.cols)
        text("edit-go", t("show_moves" if editor.is_copy else "play_it"))
        enable("edit-go", editor.is_ready())
        show("edit-share", not editor.is_copy)
        show("edit-frame", editor.photo)
        for name in ("edit-rows", "edit-cols", "edit-clear"):
            show(name, not editor.photo)


class PreviewPanel(Part):
    def wire(self) -> None:
        intake = self.controller.tools.intake
        self.on("preview-use", intake.accept)
        self.on("preview-flip", intake.flip)
        self.on("preview-back", lambda: intake.turn(-1))
        self.on("preview-on", lambda: intake.turn(1))

    def show(self) -> None:
        preview = self.controller.tools.intake.preview
        if preview:
            text("preview-use", t("use_good_part" if preview.read["fault"] else "use_it"))
            show("preview-flip", preview.read["flip"])
            for name in ("preview-back", "preview-on"):
                show(name, preview.read["count"] > 1)


class FramingPanel(_Sized):
    name = "frame"

    def __init__(self, controller: Controller, board: BoardView) -> None:
        self._board, self._intake = board, controller.tools.intake
        self._corner: tuple[float, float] | None = None
        super().__init__(controller)

    def wire(self) -> None:
        self.wire_size(
            lambda rows, cols: (
                self._intake.framing.resize(rows, cols) if self._intake.framing else None
            )
        )
        self.on("frame-go", self._intake.read_frame)
        listen(el("framer"), "pointerdown", self._down)
        listen(el("framer"), "pointermove", self._move)
        stop_flings(el("framer"))
        listen(el("framer"), "keydown", self._key)
        js.ResizeObserver.new(lambda *_: self.show()).observe(el("framer"))

    def _at(self, event: Any) -> tuple[float, float]:
        box = el("photo").getBoundingClientRect()
        return (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height

    def _down(self, event: Any) -> None:
        """Near a corner of the frame it moves that corner. Elsewhere it begins a new frame."""
        framing, (x, y) = self._intake.framing, self._at(event)
        if framing:
            attempt(el("framer"), "setPointerCapture", event.pointerId)
            left, top, right, bottom = framing.frame
            xs, ys = (
                sorted(pair, key=lambda side: abs(side - at))
                for pair, at in (((left, right), x), ((top, bottom), y))
            )
            box = el("photo").getBoundingClientRect()
            is_near = max(abs(xs[0] - x) * box.width, abs(ys[0] - y) * box.height) < 16
            self._corner = (xs[1], ys[1]) if is_near else (x, y)

    def _move(self, event: Any) -> None:
        if event.buttons and self._corner and self._intake.framing:
            self._intake.framing.drag(*(self._corner + self._at(event)))
            self.show()

    def _key(self, event: Any) -> None:
        framing = self._intake.framing
        if framing and getattr(event, "key", "") in _NUDGES:
            event.preventDefault()
            across, down = (0.01 * each for each in _NUDGES[event.key])
            left, top, right, bottom = framing.frame
            moves = not event.shiftKey
            framing.drag(left + across * moves, top + down * moves, right + across, bottom + down)
            self.show()

    def enter(self) -> None:
        super().enter()
        el("photo").replaceChildren(self._board.photo, el("frame"))

    def show(self) -> None:
        framing = self._intake.framing
        if not framing:
            return
        self.show_size(framing.rows, framing.cols)
        box, (width, height) = el("framer").getBoundingClientRect(), framing.size
        scale = min(box.width / width, box.height / height)
        el("photo").style.cssText = f"width:{width * scale:.1f}px;height:{height * scale:.1f}px"
        left, top, right, bottom = (100 * each for each in framing.frame)
        el("frame").style.cssText = (
            f"inset:{top:.2f}% {100 - right:.2f}% {100 - bottom:.2f}% {left:.2f}%;"
            + f"background-size:{100 / framing.cols:.3f}% {100 / framing.rows:.3f}%"
        )
        put("framer", "aria-label", t("frame_keys"))
