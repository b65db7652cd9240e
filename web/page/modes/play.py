"""The game itself."""

import js

from knightcore.rules.board import Board, hole_cells, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position
from web.page.dom import el, enable, listen, on, put, show, text, vibrate
from web.page.model.game import Game
from web.page.model.route import Route, empty_route, track_from
from web.page.model.scene import Scene
from web.page.model.words import size_text, t
from web.page.modes.coach import Coach
from web.page.modes.mode import Mode
from web.page.modes.replay import Replay
from web.page.modes.score import Score
from web.page.modes.telling import mark_moves, tell_position, tell_replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App


class Play(Mode):
    name, title = "play", "title"

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.replay = Replay(app, self._replay_ended)
        self.coach = Coach(app.solver, empty_route(game.route.rules), 0)
        self._score = Score(game, app.saves)
        for name, action in (
            ("undo", lambda: self._change(self.game.undo)),
            ("redo", lambda: self._change(self.game.redo)),
            ("restart", lambda: self._change(self.game.rewind, self.game.fixed)),
            ("hint", self.hint),
            ("solve", self.solve),
            ("rescue", self.rescue),
            ("onward", self._onward),
            ("resume", lambda: self.replay.start(self.game)),
            ("step-back", lambda: self._seek(self.game.shown - 1)),
            ("step-on", lambda: self._seek(self.game.shown + 1)),
        ):
            on(name, app.act, action)
        on("scrub", app.act, lambda: self._seek(int(el("scrub").value)), kind="input")
        listen(js.document, "visibilitychange", lambda _: self._score.tick(js.document.hidden))

    def load(self, game: Game, watch: bool = False) -> None:
        self.game, self._score = game, Score(game, self.app.saves)
        board = game.route.board
        self.app.solver.has_large_board = board.rows * board.cols > 10_000
        self.changed(watch)

    def changed(self, watch: bool = False) -> None:
        """Call after every change of position."""
        game, solver = self.game, self.app.solver
        self.replay.stop()
        self._score.tick()
        self.app.saves.save(game)
        route = game.route
        if not self.is_open():
            self.coach = Coach(solver, empty_route(route.rules), 0)

            def opened(data: "dict[str, Any]") -> None:
                if "error" in data:
                    self.app.give_up_opening(data["error"])
                else:
                    route.track.fill(data)
                    self.changed(watch)

            solver.ask("main", "open", opened, wire=[route.track.code, route.track.length, []])
            return
        self.coach = Coach(solver, route, game.fixed)
        self.coach.begin(self._option("guard"), self._option("ways"))
        if watch and route.replay_from:
            self.replay.start(game)

    def is_open(self) -> bool:
        """False while the worker is still unpacking a long route."""
        route = self.game.route
        return not route.kept or route.track.load()

    def _option(self, name: str) -> bool:
        """The options that give the answer away are off in puzzles."""
        return self.app.options.is_on(name) and (name == "onward" or not self.game.is_puzzle())

    def _change(self, change: "Any", *arguments: int) -> None:
        change(*arguments)
        self.changed()

    def tap(self, cell: int) -> None:
        game = self.game
        if not self.is_open():
            return
        if self.replay.is_playing:
            self.stop()
        elif game.can_play(cell):
            game.play(cell)
            self.changed()
            if game.shown == game.route.length and game.route.is_won():
                self._win()
        elif game.shown < tour_length(game.route.board):
            self._refuse(cell)

    def _refuse(self, cell: int) -> None:
        game = self.game
        if game.shown and cell == game.route.cell(game.shown - 1):
            key = "tap_knight"
        elif cell in hole_cells(game.route.board) and not game.about.get("painted"):
            key = "tap_hole"
        else:
            key = "tap_far" if game.route.is_free(cell, game.shown) else "tap_black"
        self.app.view.nudge(cell)
        vibrate([12])
        if self.coach.verdict != "impossible":
            self.app.tell({"key": key, "values": {"name": cell_name(game.route.board, cell)}})

    def _win(self) -> None:
        self._score.finish()
        self.app.view.celebrate()
        vibrate([30, 60, 30, 60, 90])

    def _settle_on_screen(self) -> bool:
        """Before advising: make the position on the screen the one in play, if it needs advice."""
        game = self.game
        if not self.is_open():
            return False
        self.stop()
        if game.shown < game.route.length and not game.route.is_won():
            self._change(game.rewind, game.shown)
        return not game.route.is_won()

    def hint(self) -> None:
        def found(data: "dict[str, Any]") -> None:
            if self.coach.hint is None:
                self._score.count_help()
            self.coach.hint = data["next"][0]
            self.app.view.look_at(data["next"][0])

        if self._settle_on_screen():
            self.coach.judge(found, whole=False)

    def solve(self, animate: bool = True) -> None:
        def found(data: "dict[str, Any]") -> None:
            game, track = self.game, track_from(data)
            start = max(1, game.route.length)
            game.about["solved_for"] = True
            game.push(Route(game.route.rules, track, track.length, (), start))
            if not animate:
                game.shown = start
            self.changed(animate)
            if self.replay.is_playing and track.length - start > 400:
                self.app.view.camera.fit()

        if self._settle_on_screen():
            self.coach.judge(found, whole=True)
        elif self.is_open():
            self.replay.start(self.game)

    def rescue(self) -> None:
        kept = self.coach.kept
        if self.coach.is_blaming:
            self.coach.on_blame = self.rescue
        elif kept is not None:
            self._score.count_help()
            self._change(self.game.rewind, kept)
            self.coach.show_winners(self._option("ways"))

    def _seek(self, shown: int) -> None:
        game = self.game
        self.replay.stop()
        game.shown = min(max(shown, 1, game.fixed), game.route.length)
        self.app.saves.save(game)

    def _replay_ended(self) -> None:
        self.app.saves.save(self.game)
        if self.game.route.is_won():
            self.app.view.celebrate()

    def _onward(self) -> None:
        if self.game.is_puzzle():
            self.app.sheet("puzzles").begin(self.game.about["level"])
        else:
            board = self.game.route.board
            side = max(5, min(board.rows, board.cols) + 1)
            self.app.new_game(Game(empty_route(Position(Board(side, side)))))

    def can_stop(self) -> bool:
        return self.replay.is_playing or (self.app.solver.is_working("main") and self.is_open())

    def stop(self) -> None:
        if self.replay.is_playing:
            self._seek(self.game.shown)
        elif self.is_open():
            self.app.solver.cancel("main")

    def leave(self) -> None:
        self.stop()

    def escape(self) -> None:
        self.stop()

    def render(self) -> Scene:
        game, coach, is_open = self.game, self.coach, self.is_open()
        route = game.route if is_open else empty_route(game.route.rules)
        scene = Scene(route, game.shown if is_open else 0)
        scene.black_holes = bool(game.about.get("painted"))
        scene.legal = route.legal(scene.shown)
        is_replaying = scene.shown < route.length
        if not is_open:
            scene.say(t("opening"))
        elif is_replaying:
            tell_replay(scene, self.replay.is_playing)
        else:
            mark_moves(scene, coach, self._option("onward"), self._option("ways"))
            tell_position(scene, game, coach)
            if self.app.solver.is_working("main"):
                scene.say(t("thinking"))
        self._render_controls(scene, is_replaying)
        return scene

    def _render_controls(self, scene: Scene, is_replaying: bool) -> None:
        game, coach, route = self.game, self.coach, scene.route
        board, about = route.board, game.about
        size = size_text(board) + (" ↻" if route.rules.closed else "")
        level = "daily_short" if "day" in about else about.get("level")
        text("size-name", t(level) if level else size)
        put("size", "title", t("new_board"))
        enable("undo", game.can_undo())
        enable("redo", game.can_redo())
        enable("restart", game.route.length > game.fixed)
        has_replay = bool(route.replay_from) or is_replaying
        show("replay", has_replay)
        if has_replay:
            put("scrub", "max", route.length)
            el("scrub").value = scene.shown
            show("resume", not self.replay.is_playing)
        show("rescue", coach.can_rescue() and not is_replaying)
        text(
            "rescue", t("rescue" if coach.kept is None else "rescue_to", step=(coach.kept or 0) + 1)
        )
        is_small = tour_length(board) < 400
        show("onward", scene.tone == "won" and not has_replay and is_small)
        text("onward", t("next_puzzle" if game.is_puzzle() else "bigger_board"))
