"""The controls for painting, for framing a picture and for previewing a text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js

from web.page.model.ports import Brush
from web.page.model.words import t
from web.page.platform.dom import attempt, el, enable, listen, press, put, set_options, show, text
from web.page.platform.webapi import Event
from web.page.tools.editor import LONGEST_SIDE
from web.page.tools.framing import Framing, place_in
from web.page.ui.part import Part
from web.page.ui.taps import stop_flings

_BRUSHES: tuple[Brush, ...] = ("black", "knight", "start", "hole", "number", "end")
_REACH = 24  # pixels from a corner of the frame
_ROOM = 0.07  # round the picture and the frame, as a share of the picture
_CORNER_KEYS = {"1": 0, "2": 1, "3": 2, "4": 3, "0": None}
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
        self.choice(
            ["brush-" + brush for brush in _BRUSHES], lambda at: editor.choose(_BRUSHES[at])
        )
        self.on("edit-number", lambda: editor.set_number(el("edit-number").value.strip()), "input")
        listen(el("edit-number"), "focus", lambda _: el("edit-number").select())
        self.on("edit-undo", editor.undo)
        self.wire_size(editor.resize)
        self.on("edit-clear", editor.clear)
        self.on("edit-invert", editor.invert)
        self.on("edit-go", editor.finish)
        self.on("edit-share", lambda: self.controller.open("share"))
        self.on("edit-frame", self.controller.tools.intake.reframe)
        self.on("edit-switch", editor.switch)
        self.on("edit-yes", lambda: self._answer(True))
        self.on("edit-no", lambda: self._answer(False))

    def _answer(self, is_yes: bool) -> None:
        self._editor.answer(is_yes)
        el("brush-" + self._editor.brush).focus()  # the button that had it is about to be hidden

    def show(self) -> None:
        editor, sketch = self._editor, self._editor.sketch
        for brush in _BRUSHES:
            show("brush-" + brush, brush in editor.brushes())
            press("brush-" + brush, brush == editor.brush)
        self.show_size(sketch.rows, sketch.cols)
        text("edit-go", t("show_moves" if sketch.is_copy else "play_it"))
        enable("edit-go", editor.can_finish())
        show("edit-go", not editor.questions.asked)
        for name in ("edit-yes", "edit-no"):
            show(name, editor.questions.asked)
        show("edit-switch", editor.can_switch())
        text("edit-switch", t("as_puzzle" if sketch.is_copy else "as_game"))
        enable("edit-undo", editor.can_undo())
        show("edit-number", editor.brush == "number")
        show("edit-invert", editor.brush != "number" and not editor.can_switch())
        if editor.number and el("edit-number").value.strip().lstrip("0") != str(editor.number):
            el("edit-number").value = str(editor.number)
        show("edit-share", not (sketch.is_copy or editor.questions.asked))
        show("edit-frame", editor.photo)
        for name in ("edit-rows", "edit-cols", "edit-clear"):
            show(name, not editor.photo)


class PreviewPanel(Part):
    def wire(self) -> None:
        intake = self.controller.tools.intake
        self.on("preview-use", lambda: intake.accept(fills_in=True))
        self.on("preview-play", intake.accept)
        self.on("preview-flip", intake.flip)
        self.on("preview-back", lambda: intake.turn(-1))
        self.on("preview-on", lambda: intake.turn(1))

    def show(self) -> None:
        preview = self.controller.tools.intake.preview
        if preview:
            use = "fill_in" if preview.is_puzzle() else "use_it"
            text("preview-use", t("use_good_part" if preview.read["fault"] else use))
            show("preview-play", preview.is_puzzle())
            show("preview-flip", preview.read["flip"])
            for name in ("preview-back", "preview-on"):
                show(name, preview.read["count"] > 1)


class FramingPanel(_Sized):
    name = "frame"

    def wire(self) -> None:
        self._intake, self._room, self._is_dragging = self.controller.tools.intake, _ROOM, False
        self.wire_size(
            lambda rows, cols: (
                self._intake.framing.resize(rows, cols) if self._intake.framing else None
            )
        )
        self.on("frame-go", self._intake.read_frame)
        listen(el("framer"), "pointerdown", self._down)
        listen(el("framer"), "pointermove", self._move)
        listen(el("framer"), "lostpointercapture", self._up)
        stop_flings(el("framer"))
        listen(el("framer"), "keydown", self._key)
        js.ResizeObserver.new(lambda *_: self.show()).observe(el("framer"))

    def _at(self, event: Event) -> tuple[float, float]:
        box = el("photo").getBoundingClientRect()
        return (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height

    def _down(self, event: Event) -> None:
        framing, (x, y), box = (
            self._intake.framing,
            self._at(event),
            el("photo").getBoundingClientRect(),
        )
        if framing:
            self._is_dragging = attempt(el("framer"), "setPointerCapture", event.pointerId).ok
            self.controller.do(
                lambda: framing.grab(x, y, (_REACH / box.width, _REACH / box.height))
            )

    def _move(self, event: Event) -> None:
        framing, (x, y) = self._intake.framing, self._at(event)
        if event.buttons and framing:
            self.controller.do(lambda: framing.pull(x, y))

    def _up(self, _: Event) -> None:
        self._is_dragging = False
        self.show()

    def _key(self, event: Event) -> None:
        framing, key = self._intake.framing, getattr(event, "key", "")
        if framing and key in _CORNER_KEYS:
            self.controller.do(lambda: framing.choose(_CORNER_KEYS[key]))
        elif framing and key in _NUDGES:
            event.preventDefault()
            across, down = (0.01 * each for each in _NUDGES[key])
            self.controller.do(lambda: framing.nudge(across, down, event.shiftKey))

    def enter(self) -> None:
        super().enter()
        self._shown: Framing | None = None

    def show(self) -> None:
        framing = self._intake.framing
        if not framing:
            return
        if self._shown is not framing:
            canvas: Any = framing.canvas
            self._shown = framing
            el("photo").replaceChildren(canvas, el("frame"))
        self.show_size(framing.rows, framing.cols)
        if not self._is_dragging:  # the picture must not move under a finger
            furthest = max([abs(each - 0.5) for corner in framing.frame for each in corner])
            self._room = _ROOM + max(0, furthest - 0.5)
        box, (width, height) = el("framer").getBoundingClientRect(), framing.size
        scale = min(box.width / width, box.height / height) / (1 + 2 * self._room)
        el("photo").style.cssText = f"width:{width * scale:.1f}px;height:{height * scale:.1f}px"
        _draw_frame(framing, width * scale, height * scale)
        put("framer", "aria-label", t("frame_keys"))


def _draw_frame(framing: Framing, width: float, height: float) -> None:
    def point(across: float, down: float) -> str:
        x, y = place_in(framing.frame, across, down)
        return f"{x * width:.1f} {y * height:.1f}"

    rows, cols = framing.rows, framing.cols
    lines = [f"M{point(0, row / rows)}L{point(1, row / rows)}" for row in range(rows + 1)]
    lines += [f"M{point(col / cols, 0)}L{point(col / cols, 1)}" for col in range(cols + 1)]
    dots = [f"M{x * width:.1f} {y * height:.1f}h0" for x, y in framing.frame]
    el("frame-lines").setAttribute("d", "".join(lines))
    el("frame-corners").setAttribute("d", "".join(dots))
    el("frame-held").setAttribute("d", "" if framing.corner is None else dots[framing.corner])
