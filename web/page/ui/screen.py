"""The main screen: wires its buttons to the controller, and shows each scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from knightcore.rules.board import tour_length
from web.page.model.controller import Controller
from web.page.model.downloads import MORE
from web.page.model.ports import Button, Offer
from web.page.model.scene import Scene
from web.page.model.words import clock_text, t
from web.page.platform.dom import (
    add,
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
from web.page.ui.taps import ignore_stray_second_taps

if TYPE_CHECKING:
    from web.page.ui.places import Places

_BUTTONS: tuple[Button | Offer, ...] = (
    "undo", "redo", "hint", "solve", "share", "restart", "size", "menu", "leave", "edit", "pencil",
    "clock", "stop", "resume", "step-back", "step-on", "retry",
)  # fmt: skip
_MAIN_SCREEN = "header, #stage, #type-form, #talk, #tools"
_LABEL_DELAY = 300  # milliseconds; longer than a brisk step, so a running search is not labelled


class Screen:
    def __init__(self, controller: Controller) -> None:
        self._controller, self._downloads = controller, controller.services.downloads
        self._board = BoardView(controller.services)
        self._places: Places | None = None
        self._offered: list[Offer] = []
        self._language = self._spoken = ""
        self._label_timer = 0
        self._clock_timer = 0
        ignore_stray_second_taps()
        Controls(controller, self._board)
        self._wire()

    def _wire(self) -> None:
        controller = self._controller
        for name in _BUTTONS + ("rescue",):
            on(name, self._press, name)
        on(
            "scrub",
            controller.do,
            lambda: controller.play.replay.seek(int(el("scrub").value)),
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
        self._show_words(scene)
        self._show_offers(scene)
        self._show_buttons(scene)
        self._show_state(scene)
        self._board.set(scene)
        self._play_cues(scene)
        if self._controller.navigation.places or self._places:
            self._open_places().show()
        self._keep_focus(focused)
        js.clearTimeout(self._label_timer)
        if not scene.is_replaying:
            delay = _LABEL_DELAY if scene.mode == "lab" else 0
            self._label_timer = later(delay, lambda: self._board.squares.label(scene))

    def _show_words(self, scene: Scene) -> None:
        board, black = scene.route.board, len(scene.black)
        text("title", t("title") if scene.mode == "play" else scene.title)
        text("size-name", scene.title)
        text("lead", scene.lead)
        put("lead", "className", "long" if len(scene.lead.encode()) > 36 else "")
        text("detail", scene.detail)
        if scene.spoken != self._spoken:  # the board's cursor speaks there too
            self._spoken = scene.spoken
            text("spoken", scene.spoken)
        put("detail", "className", "long" if len(scene.detail.encode()) > 100 else "")
        put("status", "data-tone", scene.tone)
        shown, total = scene.count + black, tour_length(board) + black
        text("counter", f"{shown} / {total}" if total < 10_000 else f"{100 * shown // total}%")
        put("board", "aria-label", t("board_label", rows=board.rows, cols=board.cols))

    def _show_offers(self, scene: Scene) -> None:
        """Each has a button of its own, so that a double tap cannot take two of them."""
        offered = [offer for offer, _ in scene.offers]
        for offer in self._offered:
            show(offer, offer in offered)
        for at, (offer, label) in enumerate(scene.offers):
            if not document.getElementById(offer):
                add(el("offers"), "button").id = offer
                on(offer, self._press, offer)
            if offered != self._offered and not el(offer).isSameNode(
                el("offers").children.item(at)
            ):
                el("offers").insertBefore(el(offer), el("offers").children.item(at))
            put(
                offer,
                "className",
                "pill strong" if offer == (scene.main_offer or offered[0]) else "pill",
            )
            text(offer, label)
            show(offer, True)
        self._offered = offered

    def _press(self, name: Button | Offer) -> None:
        self._controller.do(lambda: self._controller.press(name))

    def _show_buttons(self, scene: Scene) -> None:
        for name, state in scene.buttons.items():
            show(name, state != "hidden")
            enable(name, state != "off")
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
        show("loading", scene.loading is not None)
        put(
            "loading", "value", 0.1 + 0.8 * (scene.loading or 0)
        )  # there is work before it and after
        put("stage", "data-covered", t("paused") if scene.is_covered else "")
        put("page", "data-solver", scene.solver)
        put("page", "data-verdict", scene.verdict)
        put("page", "data-goal", scene.goal)
        put("page", "data-visited", scene.visited)

    def _play_cues(self, scene: Scene) -> None:
        notes: list[int] = []
        for cue, cell in scene.cues:
            if cue == "move":
                notes = [10 * scene.shown // tour_length(scene.route.board)]
                vibrate([8])
            elif cue == "refuse":
                self._board.nudge(cell)
            elif cue == "win":
                notes = [5, 7, 8, 10]
                self._board.celebrate()
                vibrate([20, 60, 20, 60, 60])
            elif cue == "show":
                self._board.look_at(cell)
            elif cue == "fit":
                self._board.camera.fit()
        if notes and self._controller.services.settings.is_on("sound"):
            from web.page.platform.sound import play_notes

            play_notes(notes)

    def _keep_focus(self, focused: Element | None) -> None:
        """A control that has just gone hands the focus to the nearest that is left."""
        if (
            focused
            and focused.matches("#app button")
            and (focused.disabled or not focused.offsetParent)
        ):
            if not document.querySelector("dialog[open]"):
                for name in ["stop", "resume"] + list(self._offered) + ["hint", "leave"]:
                    if el(name).offsetParent:
                        el(name).focus()
                        return
