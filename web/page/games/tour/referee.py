"""A tour in play: what each of its commands does."""

from __future__ import annotations

from knightcore.rules.board import Board, cell_of
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, assembled
from knightcore.rules.reasons import Phrase, phrase
from web.page.games.kind import Referee, Shell, why_not
from web.page.games.tour.advice import CHANNELS, Advice
from web.page.games.tour.game import TourGame
from web.page.games.tour.narration import Narrator
from web.page.games.tour.pencil import Pencil, run_ahead
from web.page.games.tour.replay import Replay
from web.page.games.tour.solutions import Solutions
from web.page.model.goals.goal import Goal
from web.page.model.ports import Action, Switch
from web.page.model.route import route_from, route_of
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Judged, Opened, Verdict

_MISSES_BEFORE_HELP = 3  # taps out of the knight's reach, less the good ones between them
_FIRST_JUMP = (20, 9)  # from c3 to d5, which the knight shows on the first board


class TourReferee(Referee):
    game: TourGame

    def __init__(self, services: Services, game: TourGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self.advice = Advice(services, game)
        self.replay, self.pencil = Replay(services, game), Pencil(game)
        self._solutions = Solutions(self, game, self.replay)
        self._advised: object = None
        self._offers_habit = self._wants_numbers = False
        self._misses = 0
        services.solver.expect_board(game.route.board.rows * game.route.board.cols)

    def commands(self) -> dict[str, Action]:
        game = self.game
        own: dict[str, Action] = {
            "pencil": self.pencil.toggle,
            "resume": self.replay.play,
            "step-back": lambda: self.seek(game.shown - 1),
            "step-on": lambda: self.seek(game.shown + 1),
            "rescue": self._rescue,
            "known": self._back_to_known,
            "why": self._why,
            "why-on": lambda: self.advice.step_by(1),
            "why-back": lambda: self.advice.step_by(-1),
            "habit": self._take_up_habit,
            "longest": self.take_longest,
            "another": self._another,
            "learn-jump": lambda: self.shell.follow({"game": "jumps", "level": "1"}),
            "bigger": self._go_bigger,
        }
        return dict(super().commands(), **own)

    def settle(self) -> None:
        game, solver = self.game, self.services.solver
        if self.replay.is_due and game.route.is_open():
            self.replay.resume()
        is_passing = self.replay.is_running()
        if self._advised != (game.route, game.shown, is_passing):
            self._advised = (game.route, game.shown, is_passing)
            solver.cancel(*CHANNELS)
            self.advice = Advice(self.services, game, self.advice.loss)
            if not game.route.is_open():
                solver.open(game.route, self._opened, self._not_opened)
                return
            self.advice.begin(is_passing, self.warns_at_once())
        if game.route.is_open():
            self.advice.describe()

    def warns_at_once(self) -> bool:
        """Whether a losing move is pointed out as soon as it is made."""
        return self.advice.option("guard")

    def _opened(self, answer: Opened) -> None:
        self.game.route.track.fill(answer["track"]["cells"], answer["track"].get("steps"))
        self.advise_again()

    def _not_opened(self, error: Phrase) -> None:
        self.cannot_open = error

    def verdict(self) -> Verdict:
        return self.advice.verdict

    def unused_settings(self) -> list[Switch]:
        goal = self.game.goal
        return super().unused_settings()[0 if goal.is_puzzle else 1 :] if goal.score else []

    def advise_again(self) -> None:
        self._advised = None

    def begin(self) -> None:
        self.replay.start_soon()

    def pause(self) -> None:
        super().pause()
        self.replay.pause()
        self.pencil.drop()

    def leave(self) -> None:
        self.replay.pause()
        self.advise_again()

    def stop(self) -> None:
        if self._is_thinking():
            self.services.solver.cancel("main")
        super().stop()

    def show_whole(self) -> None:
        self.replay.skip()
        self.advice.close_steps()

    def seek(self, place: int) -> None:
        self.replay.seek(place)

    def is_passing(self) -> bool:
        return self.replay.is_running()

    def _is_thinking(self) -> bool:
        return self.game.route.is_open() and self.services.solver.is_working("main")

    def is_working(self) -> bool:
        return self.replay.is_running() or self._is_thinking()

    def _charge_for_loss(self) -> None:
        if self.advice.loss:
            self.charge(self.game.route.checksum(self.advice.loss["about"]))

    def tap(self, cell: int) -> None:
        game, advice = self.game, self.advice
        Referee.pause(self)
        if not game.route.is_open():
            return
        if self.replay.is_running():
            self.replay.pause()
        elif advice.step is not None and advice.loss:
            advice.close_steps()  # the board on view was an earlier one
        elif self.pencil.is_on and not game.seen().is_full():
            self.pencil.tap(cell)
        elif game.can_play(cell):
            self._move([cell])
        elif cell in (run := run_ahead(game)):
            self._move(run[: run.index(cell) + 1])
        elif game.seen().is_full():
            self._wants_numbers ^= not self.has_just_won()
        else:
            self.refuse(cell)

    def key(self, cell: int, key: str) -> None:
        if key == "Shift+Enter":
            self.pencil.tap(cell)

    def typed(self, cell: int, rest: str) -> None:
        """`a1-b3` is pencilled in."""
        if rest.startswith("-"):
            self.pencil.link(cell, cell_of(self.game.route.board, rest[1:]))
        else:
            super().typed(cell, rest)

    def _move(self, cells: list[int]) -> None:
        game, services = self.game, self.services
        is_crossed = self.advice.has_crosses() and self.advice.is_crossed(cells[0])
        game.play(*cells)
        self.pencil.drop()
        self._offers_habit, self._misses = False, max(0, self._misses - 1)
        if is_crossed:
            game.note_loss(game.seen())
            self.advice = Advice(services, game)
        if game.seen().is_won():
            self.win()
        elif game.route.legal(game.shown):
            services.cue("move", cells[-1])
        else:
            services.cue("stuck", cells[-1])
            self._offers_habit = not game.goal.score and services.settings.count_loss()

    def refuse(self, cell: int) -> None:
        said = why_not(self.game.picture(), cell)
        self._misses += said["key"] == "tap_far"
        self.services.cue("refuse", cell)
        if self.advice.verdict != "impossible":
            self.services.tell(said)

    def hint(self) -> None:
        """The first press says what to notice, and the second shows the move."""
        self.settle()
        game, advice = self.game, self.advice
        if not game.route.is_open():
            return
        if game.route.is_won():
            cell = game.route.cell(min(game.shown, game.route.length - 1))
            key = "hint_replay" if game.is_paused() else "hint_won"
            self.services.tell(phrase(key, name=cell_name(game.route.board, cell)))
        elif game.is_on_longest() and advice.verdict == "impossible":
            self.services.tell(phrase("hint_longest"))
        elif advice.loss:
            self._why()
        elif advice.hint:
            game.raise_hint(2)
            advice.close_steps()
            self.services.cue("show", advice.hint["cell"] or 0)
        elif advice.verdict == "impossible" and advice.reason and not advice.is_over:
            self.services.tell(advice.reason["said"])
        elif self.services.solver.is_working("main"):
            game.raise_hint(2)
        else:
            advice.explain("main", self._hinted)

    def _hinted(self) -> None:
        """Even a forced move's hint counts, since it tells that the game can still be won."""
        game = self.game
        if self.advice.loss:
            self._charge_for_loss()
        else:
            self.charge(game.route.checksum(game.shown))
        game.raise_hint(2 if self.advice.shows_winners else 1)  # it must not say less than before
        self.services.cue("show", game.seen().head() or 0)

    def _why(self) -> None:
        def step_on() -> None:
            self._charge_for_loss()
            self.advice.step_by(1)

        if self.advice.hint:
            step_on()
        else:
            self.advice.once_blamed(step_on)

    def _rescue(self) -> None:
        def go_back() -> None:
            kept = self.advice.loss and self.advice.loss["kept"]
            if isinstance(kept, int):
                self._charge_for_loss()
                self.replay.pause()
                self.correcting(lambda: self.game.rewind(kept))
                self.settle()
                self.advice.show_winners()

        self.advice.once_blamed(go_back)

    def _back_to_known(self) -> None:
        if self.advice.known is not None:
            self.game.rewind(self.advice.known)
            self.settle()
            self.advice.show_winners()

    def _take_up_habit(self) -> None:
        self._offers_habit = False
        self.services.settings.turn("onward", True)
        self.game.rewind(max(1, self.game.fixed))
        self.services.tell(phrase("habit"), "habit_lead", False)

    def _go_bigger(self) -> None:
        """To the next square board that can keep the same kind of tour."""
        board, rules = self.game.route.board, self.game.route.rules.but(last=None, magic=False)
        side = max(5, int((board.rows * board.cols) ** 0.5) + 1)
        while (rules.closed and side % 2) or (rules.symmetry == "quarter" and side % 4 != 2):
            side += 1
        self.shell.start(TourGame(route_of(assembled(Board(side, side), rules)), 0, Goal()))

    def solve(self) -> None:
        self.replay.pause()
        self.settle()
        if self.game.route.is_won() and self.game.route.is_open():
            self.replay.play()
        elif self.advice.verdict == "impossible":
            self.hint()
        else:
            super().solve()

    def show_answer(self) -> None:
        if self.game.route.is_open():
            self._solutions.show(self.game.seen(), self._not_solved)

    def _not_solved(self, answer: Judged) -> None:
        """A player who has agreed that a puzzle will not count gets its answer, even if lost."""
        game, score = self.game, self.game.goal.score
        if answer["status"] != "impossible" and not game.route.rules.magic:
            self.advice.hear(answer)
        elif score and score.lasts and game.shown > game.fixed:
            self._solutions.show(game.route.prefix(game.fixed), lambda _: None)
        else:
            self.advice.explain("main", self._hinted)

    def _another(self) -> None:
        self.replay.skip()
        self.settle()
        self._solutions.show_another()

    def take_longest(self) -> None:
        if found := self.advice.furthest:
            game = self.game
            route = route_from(game.route.blank, found["track"], max(1, self.advice.furthest_from))
            game.console(route, found["is_proved"])
            self.begin()

    def scene(self) -> Scene:
        game, advice, pencil = self.game, self.advice, self.pencil
        if not game.route.is_open():
            scene = game.picture()
            scene.say(t("opening"))
            scene.has_replay = True
            return scene
        narrator = Narrator(advice, self.services.records, self.show_result)
        scene = narrator.scene(self.replay.is_running(), self._wants_numbers)
        has_pencil = (pencil.is_on or pencil.held is not None) and not scene.tone
        if self._is_thinking():
            scene.say(t("thinking"))
        elif self.ask_before_solving(scene):
            pass
        elif has_pencil and advice.step is None:
            pencil.show(scene, may_speak=not advice.hint or pencil.held is not None)
        elif self._offers_habit and advice.is_over and advice.step is None:
            scene.offers.append(("habit", t("habit_offer")))
        elif self._misses >= _MISSES_BEFORE_HELP and not scene.offers:
            scene.offers = [("learn-jump", t("learn_jump"))]
        self._show_controls(scene)
        return scene

    def priced_for_loss(self, label: str) -> str:
        loss = self.advice.loss
        return self.priced(label, self.game.route.checksum(loss["about"]) if loss else None)

    def _show_controls(self, scene: Scene) -> None:
        game, goal = self.game, self.game.goal
        scene.data, scene.is_replaying = game.picture().data, self.replay.is_running()
        is_bare = not (goal.score or goal.is_own or game.address or game.route.length)
        scene.is_idle = is_bare and not (self.advice.shows_winners or self._is_thinking())
        if scene.is_idle and game.route.blank == Position(Board(6, 6)):
            scene.title, scene.demo = t("title"), _FIRST_JUMP
        if goal.score and not self.advice.hint:
            scene.offers = [
                (offer, self.priced_for_loss(label) if offer in ("rescue", "why") else label)
                for offer, label in scene.offers
            ]
        if goal.is_puzzle or self.pencil.is_on:
            scene.buttons["pencil"] = "pressed" if self.pencil.is_on else "on"
        if goal.is_own and goal.name == "challenge":
            scene.buttons["edit"] = "on"
        if scene.has_replay and not [offer for offer, _ in scene.offers if offer != "another"]:
            scene.scrub = (max(1, game.fixed), game.route.length, game.shown)
