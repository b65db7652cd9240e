"""The game in play: what each of its commands does."""

from knightcore.rules.board import hole_cells, is_move
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import Phrase, phrase
from web.page.model.advice import Advice
from web.page.model.game import Game, State
from web.page.model.narration import narrate
from web.page.model.ports import Action
from web.page.model.route import route_from, route_of
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Judged, Opened

_HOP, _LONGEST_REPLAY, _SHORTEST_FRAME = 0.21, 7.0, 0.04  # seconds


class Play(View):
    def __init__(self, services: Services, game: Game) -> None:
        self._services, self.game = services, game
        self.advice = Advice(services, game)
        self.cannot_open: Phrase | None = None
        self.is_pencilling = False
        self.pencil_from: int | None = None
        self._advised: object = None
        self._stop_replay: Action | None = None
        self._is_replay_due = self._offers_habit = False
        self._since: float | None = None  # while the clock runs
        board = game.route.board
        services.solver.has_large_board = board.rows * board.cols > 10_000

    def is_replaying(self) -> bool:
        return self._stop_replay is not None

    def settle(self) -> None:
        game = self.game
        if not self.is_replaying():
            self._services.shelf.save(game)
        if self._advised == (game.route, game.shown):
            return
        self._advised = (game.route, game.shown)
        self.advice = Advice(self._services, game, self.advice)
        if not game.route.is_open():
            self._services.solver.open(game.route, self._opened, self._not_opened)
            return
        self.advice.begin()
        if self._is_replay_due:
            self.resume()
        elif game.goal.kind == "copied" and len(game.states) == 1 and not game.route.replay_from:
            self._lead()

    def _opened(self, answer: Opened) -> None:
        self.game.route.track.fill(answer["track"]["cells"], answer["track"].get("steps"))
        self.advise_again()

    def _not_opened(self, error: Phrase) -> None:
        self.cannot_open = error

    def advise_again(self) -> None:
        self._advised = None

    def leave(self) -> None:
        self.pause()
        self.advise_again()

    def run_clock(self, is_running: bool) -> None:
        """Adds the time since the last call to the score."""
        goal = self.game.goal
        if self._since is not None:
            goal.data["ms"] = self.milliseconds()
        is_timed = goal.key and not goal.result and not goal.data.get("is_given_away")
        self._since = self._services.clock.ticks() if is_running and is_timed else None

    def milliseconds(self) -> int:
        running = 0 if self._since is None else self._services.clock.ticks() - self._since
        return self.game.goal.data.get("ms", 0) + int(1000 * running)

    def tap(self, cell: int) -> None:
        game, advice = self.game, self.advice
        way_back = advice.way_back
        if not game.route.is_open():
            return
        if self.is_replaying():
            self.pause()
        elif self.is_pencilling:
            self.pencil(cell)
        elif advice.step is not None and advice.loss:
            advice.step = None  # the board on view was an earlier one
        elif way_back and not way_back["landing"] and cell in way_back["choices"]:
            game.goal.data["trail"] = way_back["known"] + [cell]
            self.advise_again()
        elif game.can_play(cell):
            self._move(cell)
        elif not game.seen().is_full():
            self._refuse(cell)

    def _move(self, cell: int) -> None:
        game, services = self.game, self._services
        is_crossed = self.advice.has_crosses() and self.advice.is_crossed(cell)
        game.play(cell)
        self.pencil_from = None
        self._offers_habit = False
        if is_crossed:
            game.lost, self.advice.loss = game.seen(), None
        if game.seen().is_won():
            game.goal.finish(services.records)
            services.cue("win")
            return
        services.cue("move", cell)
        if not game.goal.key and not game.route.legal(game.shown):
            self._offers_habit = services.settings.count_loss()

    def _refuse(self, cell: int) -> None:
        game = self.game
        if cell == game.seen().head():
            key = "tap_knight"
        elif cell in hole_cells(game.route.board) and cell not in game.goal.black:
            key = "tap_hole"
        else:
            key = "tap_far" if game.route.is_free(cell, game.shown) else "tap_black"
        self._services.cue("refuse", cell)
        if self.advice.verdict != "impossible":
            self._services.tell(phrase(key, name=cell_name(game.route.board, cell)))

    def toggle_pencil(self) -> None:
        self.is_pencilling, self.pencil_from = not self.is_pencilling, None

    def pencil(self, cell: int) -> None:
        """Two squares a jump apart make a link, or rub one out. The second can begin the next."""
        game, first = self.game, self.pencil_from
        if cell in hole_cells(game.route.board) or cell == first:
            self.pencil_from = None
            return
        self.pencil_from = cell
        if first is not None and is_move(game.route.board, first, cell):
            link = (min(first, cell), max(first, cell))
            others = [each for each in game.pencilled if each != link]
            game.pencilled = others if link in game.pencilled else others + [link]
            self.pencil_from = None

    def pencil_link(self, a: int, b: int) -> None:
        self.pencil_from = None
        self.pencil(a)
        self.pencil(b)
        self.pencil_from = None

    def undo(self) -> None:
        self.pause()
        self.game.undo()

    def redo(self) -> None:
        self.pause()
        self.game.redo()

    def restart(self) -> None:
        self.pause()
        if self.game.is_guided() and not self.game.at:
            self.game.seek(0)
        else:
            self.game.rewind(self.game.fixed)

    def _count_help(self) -> None:
        self.game.goal.count_help(self._services.records)

    def hint(self) -> None:
        """The first press says what to notice, and the second shows the move."""
        self.pause()
        self.settle()
        game, advice = self.game, self.advice
        if not game.route.is_open():
            return
        if game.route.is_won():
            cell = game.route.cell(min(game.shown, game.route.length - 1))
            key = "hint_replay" if game.is_paused() else "hint_won"
            self._services.tell(phrase(key, name=cell_name(game.route.board, cell)))
        elif advice.loss:
            self.explain_step(1)
        elif advice.hint:
            game.hint_stage, advice.step = 2, None
            self._services.cue("show", advice.hint["cell"] or 0)
        elif advice.verdict == "impossible" and advice.reason and not advice.is_over:
            self._services.tell(advice.reason["said"])
        elif self._services.solver.is_working("main"):
            game.hint_stage = 2
        else:

            def helped() -> None:
                self._count_help()
                game.hint_stage = max(1, game.hint_stage)
                self._services.cue("show", game.seen().head() or 0)

            advice.explain("main", helped)

    def _once_blamed(self, action: Action) -> bool:
        """True if the losing move is known. If not, it is looked for and `action` follows."""
        advice = self.advice
        if not advice.loss:
            advice.on_loss = action
            if not advice.is_blaming():
                advice.explain("verdict")
        return advice.loss is not None

    def why(self) -> None:
        if self.advice.hint:
            self.explain_step(1)
        elif self._once_blamed(self._counted_why):
            self.explain_step(1)

    def _counted_why(self) -> None:
        self._count_help()
        self.explain_step(1)

    def explain_step(self, by: int) -> None:
        """Past either end of the steps, the board is as it was."""
        advice = self.advice
        explained = advice.loss or advice.hint
        step = (-1 if advice.step is None else advice.step) + by
        advice.step = step if explained and 0 <= step < len(explained["steps"]) else None

    def rescue(self) -> None:
        loss = self.advice.loss
        if self._once_blamed(self.rescue) and loss and loss["kept"] is not None:
            self._count_help()
            self.pause()
            self.game.rewind(loss["kept"])
            self.settle()
            self.advice.show_winners()

    def forget_trail(self) -> None:
        self.game.goal.data["trail"] = []
        self.advise_again()

    def take_up_habit(self) -> None:
        self._offers_habit = False
        self._services.settings.turn("onward", True)
        self.game.rewind(max(1, self.game.fixed))
        self._services.tell(phrase("habit"), "habit_lead", False)

    def solve(self) -> None:
        game = self.game
        self.pause()
        self.settle()
        if game.route.is_won() and game.route.is_open():
            self.resume()
        elif self.advice.verdict == "impossible":
            self.hint()
        elif game.route.is_open():
            self._services.solver.judge("main", game.seen(), True, self._solved)

    def _solved(self, answer: Judged) -> None:
        game, advice = self.game, self.advice
        if "track" in answer:
            game.goal.count_help(self._services.records, is_whole_answer=True)
            self.run_clock(False)
            game.push(route_from(game.route.rules, answer["track"], max(1, game.shown)))
            self.replay_when_ready()
            return
        if answer["status"] == "impossible":
            self._count_help()
        advice.hear(answer)

    def _lead(self) -> None:
        """A game from another app is solved unasked, and shown a move at a time."""

        def answered(answer: Judged) -> None:
            if "track" in answer:
                route = route_from(self.game.route.rules, answer["track"], 1)
                self.game.states = [State(route, max(1, self.game.shown))]
            else:
                self.advice.hear(answer)

        if self.advice.verdict == "none":
            self._services.solver.judge("main", self.game.route, True, answered)

    def replay_when_ready(self) -> None:
        self._is_replay_due = self.game.route.replay_from > 0
        self.advise_again()

    def resume(self) -> None:
        """From where the replay was paused, or else from where the solver took over."""
        game, services, clock = self.game, self._services, self._services.clock
        self.pause()
        length = game.route.length
        if services.settings.is_calm:
            game.seek(length)
            return
        if not game.is_paused():
            game.seek(game.route.replay_from)
        first, began = game.shown, clock.ticks()
        pace = min(_HOP, _LONGEST_REPLAY / max(1, length - first))
        if length - first > 400:
            services.cue("fit")

        def advance() -> None:
            game.seek(first + int((clock.ticks() - began) / pace + 0.1))
            self._stop_replay = None
            if game.is_paused():
                self._stop_replay = clock.after(max(pace, _SHORTEST_FRAME), advance)
            elif game.route.is_won():
                services.cue("win")
            services.changed()

        self._stop_replay = clock.after(pace, advance)

    def pause(self) -> None:
        if self._stop_replay:
            self._stop_replay()
        self._stop_replay, self._is_replay_due = None, False

    def skip_replay(self) -> None:
        if self.is_replaying() or self._is_replay_due:
            self.seek(self.game.route.length)

    def seek(self, shown: int) -> None:
        self.pause()
        self.game.seek(shown)

    def is_thinking(self) -> bool:
        return self.game.route.is_open() and self._services.solver.is_working("main")

    def stop(self) -> None:
        if self.is_thinking():
            self._services.solver.cancel("main")
        self.pause()

    def scene(self) -> Scene:
        game = self.game
        if not game.route.is_open():
            scene = Scene(route_of(game.route.rules), 0)
            scene.say(t("opening"))
        else:
            scene = narrate(self.advice, self._services.records, self.is_replaying())
            if self.is_thinking():
                scene.say(t("thinking"))
            elif (self.is_pencilling or self.pencil_from is not None) and not scene.tone:
                self._show_pencil(scene)
            elif self._offers_habit and self.advice.is_over and self.advice.step is None:
                scene.offers.append(("habit", t("habit_offer")))
        scene.title = game.goal.title(game.route.rules)
        return scene

    def _show_pencil(self, scene: Scene) -> None:
        first = self.pencil_from
        scene.say(t("pencil"), t("pencil_first" if first is None else "pencil_second"))
        scene.legal, scene.labels, scene.badges = (), {}, {}
        if first is not None:
            scene.noticed, scene.legal = [first], scene.route.moves_from(first, scene.shown - 1)
