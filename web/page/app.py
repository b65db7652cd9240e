"""Holds the parts of the page together. Input changes a mode, and `render` shows the result."""

import js

from knightcore.rules.board import Board, tour_length
from knightcore.rules.position import Position
from web.page.board.controls import Controls
from web.page.board.view import View
from web.page.dom import document, el, later, on, put, show, text
from web.page.model.game import Game
from web.page.model.route import empty_route
from web.page.model.scene import Scene
from web.page.model.words import t, told
from web.page.modes.mode import Mode
from web.page.modes.play import Play
from web.page.offline import keep_offline
from web.page.options import Options
from web.page.solver import Solver
from web.page.storage import Saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_WAITING_CHANNELS = ("main", "sheet", "link")  # those that the player is waiting for


def first_game() -> Game:
    return Game(empty_route(Position(Board(6, 6))))


class App:
    def __init__(self, options: Options, link: str) -> None:
        self.options = options
        self.solver = Solver(self._solver_changed, keep_offline)
        self.saves = Saves(link, lambda: self.play.game)
        self.view = View(self.solver)
        self.play: Play = Play(self, first_game())
        self.mode: Mode = self.play
        self._parts: dict[str, Any] = {}
        self._notice: dict[str, Any] | None = None
        self._labels_due: Any = 0
        Controls(self)
        for name in ("menu", "size", "share"):
            on(name, self._open_sheet, name)
        on("stop", self.act, lambda: self.mode.stop())
        on("leave", self.act, lambda: self.mode.escape())
        on("retry", self.act, self.solver.start)

    def _part(self, package: str, name: str) -> "Any":
        """Each module holds one class, named like the module."""
        if name not in self._parts:
            module = __import__(f"web.page.{package}.{name}", None, None, [name])
            self._parts[name] = getattr(module, name[0].upper() + name[1:])(self)
        return self._parts[name]

    def sheet(self, name: str) -> "Any":
        return self._part("sheets", name)

    def other_mode(self, name: str) -> "Any":
        return self._part("modes", name)

    def _open_sheet(self, name: str) -> None:
        self.sheet(name).open()

    def act(self, action: "Callable[..., object]", *arguments: object) -> None:
        """Do what the player asked, and show the result."""
        self._notice = None
        action(*arguments)
        self.render()

    def tell(self, notice: "dict[str, Any]") -> None:
        """A message that stays until the player's next action."""
        self._notice = notice
        self.render()

    def enter(self, mode: Mode) -> None:
        if mode is self.mode:
            return
        self.mode.leave()
        self.solver.cancel("main", "aside", "guard")
        self.mode = mode
        put("app", "data-mode", mode.name)
        el("menu" if mode is self.play else "leave").focus()

    def new_game(self, game: Game) -> None:
        self.saves.make_room(self.play.game)
        self._switch_to(game)

    def resume_earlier(self) -> None:
        game = self.saves.earlier()
        if game and self.saves.link:
            self.saves.leave_link()
            self._switch_to(game)
        elif game:
            self.new_game(game)

    def _switch_to(self, game: Game) -> None:
        self.enter(self.play)
        self.play.load(game)

    def give_up_opening(self, error: "dict[str, Any]") -> None:
        """The worker could not unpack the route: go back to the player's own game, if another."""
        was_link = self.saves.link
        self.saves.leave_link()
        self.play.load((self.saves.resume() if was_link else None) or first_game())
        self.tell_bad_link(error)

    def tell_bad_link(self, error: "dict[str, Any]") -> None:
        self.tell({"lead": "bad_link", "key": error["key"], "values": error["values"]})

    def _solver_changed(self) -> None:
        self.render()
        note = document.querySelector("dialog[open] [role=status]")
        if note and self.solver.state == "failed" and self.is_waiting():
            text(note.id, t("solver_failed"))

    def is_waiting(self) -> bool:
        return any(self.solver.is_working(channel) for channel in _WAITING_CHANNELS)

    def render(self) -> None:
        scene = self.mode.render()
        self._add_news(scene)
        self.view.set(scene)
        solver, board = self.solver, scene.route.board
        text("title", t(self.mode.title))
        text("lead", scene.lead)
        text("detail", scene.detail)
        text("spoken", scene.spoken)
        put("detail", "className", "long" if len(scene.detail.encode()) > 105 else "")
        put("status", "data-tone", scene.tone)
        total = tour_length(board)
        count = f"{scene.shown} / {total}" if total < 10_000 else f"{100 * scene.shown // total}%"
        text("counter", count)
        put("board", "aria-label", t("board_label", rows=board.rows, cols=board.cols))
        show("stop", self.mode.can_stop())
        show("retry", solver.state == "failed")
        show("loading", solver.state == "loading" and self.is_waiting())
        put("loading", "value", 0.1 + 0.8 * solver.loaded)  # there is work before it and after
        is_busy = solver.state == "ready" and self.is_waiting()
        put("page", "data-solver", "busy" if is_busy else solver.state)
        put("page", "data-verdict", self.play.coach.verdict)
        put("page", "data-visited", self.play.game.route.length)
        js.clearTimeout(self._labels_due)
        self._labels_due = later(self.mode.label_delay, self._label_squares)

    def _label_squares(self) -> None:
        if self.view.scene and not self.play.replay.is_playing:
            self.view.squares.label(self.view.scene)

    def _add_news(self, scene: Scene) -> None:
        """What the page has to say comes before what the game has to say."""
        solver, notice = self.solver, self._notice
        if notice:
            scene.detail = told(notice)
            if "lead" in notice:
                scene.lead, scene.tone = t(notice["lead"]), "bad"
        elif solver.state == "failed" and self.is_waiting():
            scene.say(t("solver_failed"), t("solver_failed_detail"), "bad")
        elif solver.state == "loading" and self.is_waiting():
            scene.say(t("loading"), t("loading_detail"))
        elif solver.state == "failed" and not scene.tone:
            scene.detail = f"{t('solver_failed')}{t('full_stop')}{t('solver_failed_detail')}"
        elif (
            self.saves.is_failing
            and self.mode is self.play
            and 1 < scene.shown < 4
            and not scene.tone
        ):
            scene.detail = t("not_saved")
