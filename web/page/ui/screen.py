"""The main screen: wires its buttons to the controller, and shows each scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from web.page.model.controller import Controller
from web.page.model.downloads import MORE
from web.page.model.ports import Button, Offer
from web.page.model.scene import Scene
from web.page.model.words import clock_text, t
from web.page.platform.dom import (
    document,
    el,
    enable,
    later,
    listen,
    on,
    press,
    put,
    show,
    text,
    translate,
    vibrate,
)
from web.page.platform.webapi import Element, Event
from web.page.ui.board.controls import Controls
from web.page.ui.board.view import BoardView
from web.page.ui.talk import Talk
from web.page.ui.taps import ignore_stray_second_taps

if TYPE_CHECKING:
    from web.page.ui.places import Places

_BUTTONS: tuple[Button, ...] = (
    "undo", "redo", "hint", "solve", "share", "restart", "home", "leave", "edit", "pencil",
    "clock", "stop", "resume", "step-back", "step-on", "retry",
)  # fmt: skip
_MAIN_SCREEN = "header, #stage, #type-form, #talk, #tools"
# Milliseconds before the squares are labelled for screen readers. The board is drawn first, and the
# lab's is longer than a brisk step, so that a running search is not labelled at all.
_LABEL_DELAY, _LAB_LABEL_DELAY = 40, 300
_NOTES = {"write": [5], "stuck": [2, 0], "win": [5, 7, 8, 10]}  # a move's rises with the count


class Screen:
    def __init__(self, controller: Controller) -> None:
        self._controller, self._downloads = controller, controller.services.downloads
        self._board = BoardView(controller.services)
        self._places: Places | None = None
        self._talk = Talk(self._press, self._pick)
        self._language = ""
        self._data: dict[str, object] = {}
        self._label_timer = 0
        self._clock_timer = 0
        ignore_stray_second_taps()
        Controls(controller, self._board)
        self._wire()

    def _wire(self) -> None:
        controller = self._controller
        for name in _BUTTONS:
            on(name, self._press, name)
        on(
            "scrub",
            controller.do,
            lambda: controller.referee.seek(int(el("scrub").value)),
            kind="input",
        )
        listen(js.window, "beforeprint", self._before_print)
        listen(document, "paste", self._bring)
        listen(document, "drop", self._bring)
        listen(document, "dragover", lambda event: event.preventDefault())

    def _before_print(self, _: object) -> None:
        if self._downloads.has(MORE):
            self._open_places().print_board()

    def _bring(self, event: Event) -> None:
        """A picture or a file, pasted or dropped anywhere."""
        files = (event.clipboardData if event.type == "paste" else event.dataTransfer).files
        if files.length:
            event.preventDefault()
            file = files.item(0)
            self._press("bring")
            self._downloads.need(MORE, lambda: self._open_places().bring(file))

    def _open_places(self) -> Places:
        if not self._places:
            from web.page.ui.places import Places

            self._places = Places(self._controller, self._board)
            translate("body")
        return self._places

    def show(self, scene: Scene) -> None:
        if scene.language != self._language:
            self._language = scene.language
            document.documentElement.lang, document.title = t("language_tag"), t("title")
            translate("body" if self._places else _MAIN_SCREEN)
        focused = document.activeElement
        show("app", True)
        show("boot", False)
        put("app", "data-mode", scene.mode)
        self._show_header(scene)
        self._talk.show(scene)
        self._show_buttons(scene, focused)
        self._show_state(scene)
        self._board.set(scene)
        self._play_cues(scene)
        if self._controller.navigation.places or self._places:
            self._open_places().show()
        self._keep_focus(focused)
        js.clearTimeout(self._label_timer)
        if not scene.is_replaying:
            delay = _LAB_LABEL_DELAY if scene.mode == "lab" else _LABEL_DELAY
            self._label_timer = later(delay, lambda: self._board.squares.label(scene))

    def _show_header(self, scene: Scene) -> None:
        board = scene.route.board
        text("title", t("title") if scene.mode == "play" else scene.title)
        text("home-name", scene.title)
        text("counter", scene.counted())
        put("board", "aria-label", t("board_label", rows=board.rows, cols=board.cols))

    def _pick(self, value: str) -> None:
        self._controller.do(lambda: self._controller.view.pick(value))

    def _press(self, name: Button | Offer) -> None:
        self._controller.do(lambda: self._controller.press(name))

    def _show_buttons(self, scene: Scene, focused: Element | None) -> None:
        """Restart stays enabled under the keyboard, since a disabled button loses the focus."""
        is_on_restart = focused and focused.matches("#restart:focus-visible")
        for name, state in scene.buttons.items():
            show(name, state != "hidden")
            enable(name, state != "off" or (name == "restart" and is_on_restart))
            if name in ("pencil", "clock"):
                press(name, state == "pressed")
        show("replay", scene.scrub)
        if scene.scrub:
            put("scrub", "min", scene.scrub[0])
            put("scrub", "max", scene.scrub[1])
            el("scrub").value = str(scene.scrub[2])
        self._tick(scene.clock, js.performance.now())

    def _tick(self, clock: tuple[int, bool] | None, since: float) -> None:
        js.clearTimeout(self._clock_timer)
        passed = clock[0] + int(js.performance.now() - since) * clock[1] if clock else 0
        text("clock-time", clock_text(passed // 1000) if clock else "")
        if clock and clock[1]:
            self._clock_timer = later(1000 - passed % 1000, lambda: self._tick(clock, since))

    def _show_state(self, scene: Scene) -> None:
        put("stage", "data-covered", t("paused") if scene.is_covered else "")
        for name in self._data:
            if name not in scene.data:
                document.body.removeAttribute("data-" + name)
        for name, value in scene.data.items():
            if self._data.get(name) != value:
                document.body.setAttribute("data-" + name, value)
        self._data = scene.data

    def _play_cues(self, scene: Scene) -> None:
        notes: list[int] = []
        for cue, cell in scene.cues:
            notes = _NOTES.get(cue, notes)
            if cue == "move":
                notes = [10 * scene.count // max(1, scene.total)]
            if cue in ("move", "write", "stuck"):
                vibrate([8])
            if cue in ("refuse", "write"):
                self._board.actors.flash(cell, cue)
            elif cue == "win":
                self._board.celebrate()
                vibrate([20, 60, 20, 60, 60])
            elif cue == "show":
                self._board.look_at(cell)
            elif cue == "fit":
                self._board.camera.fit()
        if (
            notes
            and self._controller.services.settings.is_on("sound")
            and self._downloads.has(MORE)
        ):
            from web.page.platform.sound import play_notes

            play_notes(notes)

    def _keep_focus(self, focused: Element | None) -> None:
        """A control that has just gone hands the focus to the nearest that is left."""
        if (
            focused
            and focused.matches("#app button:not(dialog *, [data-square])")
            and (focused.disabled or not focused.offsetParent)
        ):
            if not document.querySelector("dialog[open]"):
                for name in ["stop", "resume"] + self._talk.offered + ["hint", "leave"]:
                    if el(name).offsetParent:
                        el(name).focus()
                        return
