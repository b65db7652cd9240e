"""The game in play: what each of its commands does."""

from __future__ import annotations

from knightcore.rules.board import hole_cells, is_move
from knightcore.rules.notation import cell_name
from knightcore.rules.position import rules_of
from knightcore.rules.reasons import Phrase, phrase
from web.page.model.play.advice import CHANNELS, Advice
from web.page.model.play.game import Game
from web.page.model.play.narration import Narrator
from web.page.model.play.pencil import Pencil, run_ahead
from web.page.model.play.replay import Replay
from web.page.model.play.route import route_from, route_of
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Judged, Opened

_SECOND_THOUGHT = 1.0  # seconds after which another press of Solve is no double tap


class Play(View):
    def __init__(self, services: Services, game: Game) -> None:
        self._services, self.game = services, game
        self.advice = Advice(services, game)
        self.replay, self.pencil = Replay(services, game), Pencil(game)
        self.cannot_open: Phrase | None = None
        self._advised: object = None
        self._offers_habit = self._wants_numbers = False
        self._asked_at: float | None = None  # when the player was asked whether to solve
        self._is_only: bool | None = None  # of the answer to a numbered puzzle
        self._seed = 0
        self._marks_at_hint = game.marks
        services.solver.cancel(*CHANNELS)
        services.solver.expect_board(game.route.board.rows * game.route.board.cols)

    def settle(self) -> None:
        game, solver = self.game, self._services.solver
        if self.replay.is_due and game.route.is_open():
            self.replay.resume()
        is_passing = self.replay.is_running()
        if not is_passing:
            self._services.shelf.save(game)
        if self._advised != (game.route, game.shown, is_passing):
            self._advised, self._asked_at = (game.route, game.shown, is_passing), None
            solver.cancel(*CHANNELS)
            self.advice = Advice(self._services, game, self.advice.loss)
            if not game.route.is_open():
                solver.open(game.route, self._opened, self._not_opened)
                return
            self.advice.begin(is_passing)
            if game.goal.is_led and len(game.states) == 1 and not game.route.replay_from:
                self._lead()
        if game.route.is_open():
            self.advice.describe()

    def _opened(self, answer: Opened) -> None:
        self.game.route.track.fill(answer["track"]["cells"], answer["track"].get("steps"))
        self.advise_again()

    def _not_opened(self, error: Phrase) -> None:
        self.cannot_open = error

    def advise_again(self) -> None:
        self._advised = None

    def leave(self) -> None:
        self.replay.pause()
        self.advise_again()

    def run_clock(self, is_running: bool) -> None:
        if score := self.game.goal.score:
            score.run(self._services.clock.ticks(), is_running)

    def _charge(self, length: int) -> None:
        """For telling the truth about the last of this many squares, or about the next."""
        if score := self.game.goal.score:
            score.charge(self._services, self.game.route.checksum(length))

    def _charge_for_loss(self) -> None:
        if self.advice.loss:
            self._charge(self.advice.loss["about"])

    def tap(self, cell: int) -> None:
        game, advice = self.game, self.advice
        way_back, self._asked_at = advice.way_back, None
        if not game.route.is_open():
            return
        if self.replay.is_running():
            self.replay.pause()
        elif advice.step is not None and advice.loss:
            advice.close_steps()  # the board on view was an earlier one
        elif self.pencil.is_on and not game.seen().is_full():
            self.pencil.tap(cell)
        elif way_back and not way_back["landing"] and cell in way_back["choices"]:
            self._retrace(tuple(way_back["known"] + [cell]))
        elif game.can_play(cell):
            self._move([cell])
        elif cell in (run := run_ahead(game)):
            self._move(run[: run.index(cell) + 1])
        elif game.seen().is_full():
            self._wants_numbers = not self._wants_numbers
        else:
            self._refuse(cell)

    def _move(self, cells: list[int]) -> None:
        game, services = self.game, self._services
        is_crossed = self.advice.has_crosses() and self.advice.is_crossed(cells[0])
        game.play(*cells)
        self.pencil.drop()
        self._offers_habit = False
        if is_crossed:
            game.note_loss(game.seen())
            self.advice = Advice(services, game)
        if game.seen().is_won():
            if game.goal.score:
                game.goal.score.finish(services)
            services.cue("win")
            return
        services.cue("move", cells[-1])
        if not (game.goal.score or game.has_pencil() or game.route.legal(game.shown)):
            self._offers_habit = services.settings.count_loss()

    def _refuse(self, cell: int) -> None:
        game, route, step = self.game, self.game.route, self.game.shown + 1
        rules, head, name = rules_of(route.rules), game.seen().head(), cell_name(route.board, cell)
        if cell == head:
            said = phrase("tap_knight", name=name)
        elif cell in hole_cells(route.board) and cell not in game.goal.black:
            said = phrase("tap_hole", name=name)
        elif not route.is_free(cell, game.shown):
            said = phrase("tap_black", name=name)
        elif head is not None and not is_move(route.board, head, cell):
            said = phrase("tap_far", name=name)
        elif step in rules.cell_at:
            said = phrase(
                "number_given", step=step, name=cell_name(route.board, rules.cell_at[step])
            )
        else:
            said = phrase("tap_clue", name=name, given=rules.step_on[cell], step=step)
        self._services.cue("refuse", cell)
        if self.advice.verdict != "impossible":
            self._services.tell(said)

    def undo(self) -> None:
        self.replay.pause()
        self.pencil.drop()
        self.game.undo()

    def redo(self) -> None:
        self.replay.pause()
        self.pencil.drop()
        self.game.redo()

    def restart(self) -> None:
        self.replay.pause()
        if self.game.is_guided() and not self.game.at:
            self.game.seek(0)
        else:
            self.game.rewind(self.game.fixed)

    def hint(self) -> None:
        """The first press says what to notice, and the second shows the move."""
        self.replay.pause()
        self.settle()
        game, advice, self._asked_at = self.game, self.advice, None
        has_pencilled, self._marks_at_hint = game.marks != self._marks_at_hint, game.marks
        self.pencil.drop()
        if not game.route.is_open():
            return
        if game.route.is_won():
            cell = game.route.cell(min(game.shown, game.route.length - 1))
            key = "hint_replay" if game.is_paused() else "hint_won"
            self._services.tell(phrase(key, name=cell_name(game.route.board, cell)))
        elif game.is_on_longest():
            self._services.tell(phrase("hint_longest"))
        elif advice.loss:
            self.why()
        elif advice.hint:
            game.raise_hint(1 if has_pencilled else 2)  # new notes lead on to the next fact
            advice.close_steps()
            self._services.cue("show", advice.hint["cell"] or 0)
        elif advice.verdict == "impossible" and advice.reason and not advice.is_over:
            self._services.tell(advice.reason["said"])
        elif self._services.solver.is_working("main"):
            game.raise_hint(2)
        else:
            advice.explain("main", self._hinted)

    def _hinted(self) -> None:
        """Being told the only legal move is no help."""
        game = self.game
        if self.advice.loss:
            self._charge_for_loss()
        elif len(game.route.legal(game.shown)) != 1:
            self._charge(game.shown)
        game.raise_hint(1)
        self._services.cue("show", game.seen().head() or 0)

    def why(self) -> None:
        def step_on() -> None:
            self._charge_for_loss()
            self.advice.step_by(1)

        if self.advice.hint:
            step_on()
        else:
            self.advice.once_blamed(step_on)

    def rescue(self) -> None:
        def go_back() -> None:
            kept = self.advice.loss and self.advice.loss["kept"]
            if isinstance(kept, int):
                self._charge_for_loss()
                self.replay.pause()
                self.game.rewind(kept)
                self.settle()
                self.advice.show_winners()

        self.advice.once_blamed(go_back)

    def _retrace(self, trail: tuple[int, ...]) -> None:
        from web.page.model.goals.copied import CopiedGoal

        goal = self.game.goal
        self.game.aim_at(CopiedGoal(goal.black, goal.start, trail, goal.is_own))
        self.advise_again()

    def forget_trail(self) -> None:
        self._retrace(())

    def take_up_habit(self) -> None:
        self._offers_habit = False
        self._services.settings.turn("onward", True)
        self.game.rewind(max(1, self.game.fixed))
        self._services.tell(phrase("habit"), "habit_lead", False)

    def solve(self) -> None:
        """Where that would void a result for good, the player is asked first."""
        game, score, now = self.game, self.game.goal.score, self._services.clock.ticks()
        self.replay.pause()
        self.settle()
        is_sure = self._asked_at is not None and now > self._asked_at + _SECOND_THOUGHT
        if game.route.is_won() and game.route.is_open():
            self.replay.resume()
        elif self.advice.verdict == "impossible":
            self.hint()
        elif score and score.lasts and score.is_open() and not is_sure:
            self._asked_at = now
        else:
            self.solve_anyway()

    def solve_anyway(self) -> None:
        self._asked_at = None
        if self.game.route.is_open():
            self._services.solver.judge("main", self.game.seen(), True, self._solved, self._seed)

    def keep_trying(self) -> None:
        self._asked_at = None

    def another(self) -> None:
        """Another pattern, from where the solver took over."""
        game, self._seed = self.game, self._seed + 1
        self.replay.pause()
        game.rewind(game.states[game.at - 1].shown if game.at else game.fixed)
        self.settle()
        self.solve_anyway()

    def _solved(self, answer: Judged) -> None:
        game = self.game
        if "track" in answer:
            if game.goal.score:
                game.goal.score.give_away(self._services)
            self._is_only = answer.get("is_only")
            game.push(route_from(game.route.rules, answer["track"], max(1, game.shown)))
            self.replay.start_soon()
        elif answer["status"] == "impossible":
            self.advice.explain("main", self._hinted)
        else:
            self.advice.hear(answer)

    def take_longest(self) -> None:
        if found := self.advice.furthest:
            game = self.game
            game.console(
                route_from(game.route.rules, found["track"], max(1, game.shown)), found["is_proved"]
            )
            if not game.goal.is_led:
                self.replay.start_soon()

    def _lead(self) -> None:
        def answered(answer: Judged) -> None:
            if "track" in answer:
                self.game.lead_along(
                    route_from(self.game.route.rules, answer["track"], max(1, self.game.shown))
                )
            else:
                self.advice.hear(answer)

        if self.advice.verdict == "none":
            self._services.solver.judge("main", self.game.route, True, answered)

    def is_thinking(self) -> bool:
        return self.game.route.is_open() and self._services.solver.is_working("main")

    def stop(self) -> None:
        if self.is_thinking():
            self._services.solver.cancel("main")
        self._asked_at = None
        self.replay.pause()

    def scene(self) -> Scene:
        game, advice = self.game, self.advice
        if not game.route.is_open():
            scene = Scene(route_of(game.route.rules), 0)
            scene.count = game.shown
            scene.say(t("opening"))
            return scene
        narrator = Narrator(advice, self._services.records)
        scene = narrator.scene(self.replay.is_running(), self._wants_numbers, self._is_only)
        if self.is_thinking():
            scene.say(t("thinking"))
        elif self._asked_at is not None:
            scene.say(t("solve_sure"), t("solve_sure_detail"))
            scene.offers = [("keep-trying", t("keep_trying")), ("solve-anyway", t("solve_anyway"))]
        elif (
            (self.pencil.is_on or self.pencil.held is not None)
            and not scene.tone
            and advice.step is None
        ):
            self.pencil.show(scene, may_speak=not advice.hint or self.pencil.held is not None)
        elif self._offers_habit and advice.is_over and advice.step is None:
            scene.offers.append(("habit", t("habit_offer")))
        return scene
