"""The main screen: wires its buttons to the controller, and shows each scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import js

from knightcore.rules.board import tour_length
from web.page.model.controller import Controller
from web.page.model.goals import clock_text
from web.page.model.ports import Action, Offer
from web.page.model.scene import Scene
from web.page.model.words import LANGUAGES, t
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
from web.page.ui.board.controls import Controls
from web.page.ui.board.view import BoardView
from web.page.ui.taps import ignore_stray_second_taps

if TYPE_CHECKING:
    from web.page.ui.places import Places

_LABEL_DELAY = 300  # milliseconds; longer than a brisk step, so a running search is not labelled


class Screen:
    def __init__(self, controller: Controller) -> None:
        self._controller, self._services = controller, controller.services
        self._board = BoardView(self._services.solver)
        self._places: Places | None = None
        self._offered: list[Offer] = []
        self._language = ""
        self._label_timer: Any = 0
        self._clock_timer: Any = 0
        ignore_stray_second_taps()
        Controls(controller, self._board)
        self._wire()

    def _wire(self) -> None:
        c, settings = self._controller, self._services.settings
        commands: dict[str, Action] = {
            "undo": lambda: c.play.undo(),
            "redo": lambda: c.play.redo(),
            "hint": lambda: c.play.hint(),
            "solve": lambda: c.play.solve(),
            "restart": lambda: c.play.restart(),
            "pencil": lambda: c.play.toggle_pencil(),
            "resume": lambda: c.play.resume(),
            "step-back": lambda: c.play.seek(c.play.game.shown - 1),
            "step-on": lambda: c.play.seek(c.play.game.shown + 1),
            "clock": lambda: settings.turn("clockless", not settings.is_on("clockless")),
            "rescue": lambda: c.take("rescue"),
            "share": lambda: c.open("share"),
            "size": lambda: c.open("hub"),
            "menu": lambda: c.open("menu"),
            "edit": c.edit,
            "stop": c.stop,
            "leave": c.back,
            "retry": self._services.solver.retry,
        }
        for name, command in commands.items():
            on(name, c.do, command)
        on("scrub", c.do, lambda: c.play.seek(int(el("scrub").value)), kind="input")
        listen(document, "paste", self._bring)
        listen(document, "drop", self._bring)
        listen(document, "dragover", lambda event: event.preventDefault())

    def _bring(self, event: Any) -> None:
        """A picture or a file, pasted or dropped anywhere."""
        files = (event.clipboardData if event.type == "paste" else event.dataTransfer).files
        if files.length:
            event.preventDefault()
            file = files.item(0)
            self._controller.do(lambda: self._controller.open("import"))
            self._services.files.load_code(lambda: self._open_places().bring(file), lambda: None)

    def _open_places(self) -> Places:
        if not self._places:
            from web.page.ui.places import Places

            self._places = Places(self._controller, self._board)
        return self._places

    def show(self, scene: Scene) -> None:
        controller, language = self._controller, self._services.settings.language
        if language != self._language:
            self._language = language
            document.documentElement.lang, document.title = LANGUAGES[language], t("title")
            translate()
        focused = document.activeElement
        show("app", True)
        show("boot", False)
        put("app", "data-mode", controller.view_name())
        self._show_words(scene)
        self._show_offers(scene)
        self._show_buttons(scene)
        self._show_state()
        self._board.follows = not controller.play.is_replaying()
        self._board.set(scene)
        self._play_cues(scene)
        if controller.places or self._places:
            self._open_places().show()
        self._keep_focus(focused)
        js.clearTimeout(self._label_timer)
        if not controller.play.is_replaying():
            delay = _LABEL_DELAY if controller.view_name() == "lab" else 0
            self._label_timer = later(delay, lambda: self._board.squares.label(scene))

    def _show_words(self, scene: Scene) -> None:
        board, black = scene.route.board, len(scene.black)
        text("title", t("title") if self._controller.view_name() == "play" else scene.title)
        text("size-name", scene.title)
        text("lead", scene.lead)
        text("detail", scene.detail)
        text("spoken", scene.spoken)
        put("detail", "className", "long" if len(scene.detail.encode()) > 100 else "")
        put("status", "data-tone", scene.tone)
        shown, total = scene.shown + black, tour_length(board) + black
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
                on(offer, self._take, offer)
            if offered != self._offered and not el(offer).isSameNode(
                el("offers").children.item(at)
            ):
                el("offers").insertBefore(el(offer), el("offers").children.item(at))
            put(offer, "className", "pill" if at else "pill strong")
            text(offer, label)
            show(offer, True)
        self._offered = offered

    def _take(self, offer: Offer) -> None:
        self._controller.do(lambda: self._controller.take(offer))

    def _show_buttons(self, scene: Scene) -> None:
        controller, play = self._controller, self._controller.play
        game, goal = play.game, play.game.goal
        enable("undo", game.can_undo())
        enable("redo", game.can_redo())
        enable("restart", game.route.length > game.fixed)
        show("edit", goal.kind == "copied" or (goal.kind == "challenge" and goal.is_work()))
        show("pencil", goal.has_clock)
        press("pencil", play.is_pencilling)
        show("stop", controller.can_stop())
        show("replay", scene.has_replay and not scene.offers)
        if scene.has_replay:
            put("scrub", "min", max(1, game.fixed))
            put("scrub", "max", game.route.length)
            el("scrub").value = game.shown
            show("resume", not controller.can_stop())
        show("clock", goal.has_clock)
        self._tick()

    def _tick(self) -> None:
        play, is_hidden = self._controller.play, self._services.settings.is_on("clockless")
        js.clearTimeout(self._clock_timer)
        if play.game.goal.has_clock:
            result, passed = play.game.goal.result, play.milliseconds()
            text(
                "clock-time",
                "" if is_hidden else clock_text(result[1] if result else passed // 1000),
            )
            press("clock", not is_hidden)
            if not (result or is_hidden):
                self._clock_timer = later(1000 - passed % 1000, self._tick)

    def _show_state(self) -> None:
        controller, solver, game = (
            self._controller,
            self._services.solver,
            self._controller.play.game,
        )
        show("retry", solver.can_retry and not self._offered)
        show("loading", controller.is_loading_awaited())
        put("loading", "value", 0.1 + 0.8 * solver.loaded)  # there is work before it and after
        put("page", "data-solver", controller.solver_state())
        put("page", "data-verdict", controller.play.advice.verdict)
        put("page", "data-goal", game.goal.kind)
        put("page", "data-visited", game.route.length + len(game.goal.black))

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
        if notes and self._services.settings.is_on("sound"):
            from web.page.platform.sound import play_notes

            play_notes(notes)

    def _keep_focus(self, focused: Any) -> None:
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
