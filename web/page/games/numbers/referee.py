"""A numbered puzzle in play: its hints, its lessons and its end."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Sequence
from typing import TYPE_CHECKING

from knightcore.rules.notation import cell_name
from knightcore.rules.position import with_cells
from knightcore.rules.reasons import phrase
from web.page.games.kind import Shell
from web.page.games.numbers.game import Grid, NumbersGame, from_setup
from web.page.games.numbers.hints import LESSONS, LOOK, NUMBER, REASON, show_hint, unwritten
from web.page.games.numbers.writing import Writer
from web.page.model.goals.goal import ChallengeGoal
from web.page.model.ports import Action
from web.page.model.route import Route, route_of
from web.page.model.scene import Link, Scene
from web.page.model.services import Services
from web.page.model.storage.records import DIFFICULTIES, LEVELS, NUMBERED_DAYS, WON
from web.page.model.words import joined, t, told
from web.protocol import Channel, Judged, Verdict

if TYPE_CHECKING:
    from knightcore.reasoning.coaching import Coached
    from knightcore.reasoning.steps import Point

_HARD_SQUARES = 49  # the daily is at least 7x7 on its hard days


def _near(links: Sequence[Link], cell: int | None) -> list[Link]:
    """The links within two jumps of a square. All of them together would tangle the numbers."""
    ends = [end for link in links if cell in link for end in link]
    return [link for link in links if link[0] in ends or link[1] in ends]


class NumbersReferee(Writer):
    def __init__(self, services: Services, game: NumbersGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._lesson = LESSONS.get(game.goal.level, "")
        self._hint: Coached | None = None
        self._stage = 0  # of the hint, as far as the player has asked
        self._advised: Grid | None = None
        self._tour: Route | None = None  # the finished grid, to be drawn as a line
        self._judged: Judged | None = None  # of the puzzle, if it is not one of ours
        self._is_judging = self._has_acted = self._is_flipped = False

    def commands(self) -> dict[str, Action]:
        own: dict[str, Action] = {
            "rub-out": self._rub_out,
            "edit": self._correct,
            "learn-numbers": lambda: self.shell.follow({"level": str(min(LESSONS))}),
        }
        return dict(super().commands(), **own)

    def settle(self) -> None:
        super().settle()
        game, solver = self.game, self.services.solver
        if self._advised is not game.grid:
            self._advised, self._hint, self._stage = game.grid, None, 0
            self._tour, self._is_flipped = None, False
            solver.cancel("main", "moves")
            if self._lesson and not game.grid.written:
                self.hold(None)  # the lesson says where to begin
            if self._lesson and not game.is_solved():
                self._ask("moves")
        if not (self._is_judging or game.goal.score):
            self._is_judging = True
            solver.judge("verdict", game.puzzle, False, self._hear_verdict)

    def leave(self) -> None:
        self._advised, self._is_judging = None, self._judged is not None

    def _hear_verdict(self, judged: Judged) -> None:
        self._judged = judged

    def verdict(self) -> Verdict:
        about = self._hint["about"] if self._hint and self._stage else ""
        if self.game.is_solved() or about in ("fact", "search"):
            return "solved"
        if about in ("wrong", "impossible") or self._flaw():
            return "impossible"
        return "unknown" if about else "none"

    def _flaw(self) -> Point | None:
        """Why no tour fits the given numbers, if that is known."""
        judged = self._judged
        return judged["reason"] if judged and judged["status"] == "impossible" else None

    def _ask(self, channel: Channel) -> None:
        def hear(hint: Coached) -> None:
            self._hint = hint
            if self._stage:
                self._give_hint()

        written = [(step, cell) for cell, step in self.game.grid.written]
        self.services.solver.coach(channel, self.game.puzzle, written, self._lesson, hear)

    def _free_stage(self) -> int:
        """A level says where to look, and shows the reason for the deduction that it teaches."""
        if not (self._lesson and self._hint):
            return 0
        return REASON if self._hint["point"]["said"]["key"] == self._lesson else LOOK

    def hint(self) -> None:
        self.settle()
        self._has_acted = True
        if self.game.is_solved():
            self.services.tell(phrase("numbers.hint_solved"), is_bad=False)
            return
        self._stage = min(NUMBER, max(self._stage, self._free_stage()) + 1)
        if self._hint:
            self._give_hint()
        elif not self.is_working():
            self._ask("main")

    def _give_hint(self) -> None:
        """At its last stage the number is put in the player's hand, so that one tap writes it."""
        hint = self._hint
        assert hint
        numbers = hint["point"]["numbers"]
        if hint["about"] == "search":
            self._stage = NUMBER
        if numbers:
            self.charge(crc32(str([list(each) for each in numbers]).encode()) & 0x3FFFFFFF)
            self.services.cue("show", numbers[0][1])
        if hint["about"] == "wrong":
            self.hold(numbers[0][1], is_chosen=True)
        elif numbers:
            self.hold(None)
            self.armed = unwritten(self.game, hint)[0][0] * (self._stage == NUMBER)

    def _rub_out(self) -> None:
        if self._hint and self._hint["about"] == "wrong":
            step, cell = self._hint["point"]["numbers"][0]
            self.write(cell, 0)
            self.refuted = (step, cell)

    def tap(self, cell: int) -> None:
        self._has_acted = True
        if self.game.is_solved():
            self._is_flipped ^= not self.has_just_won()
        else:
            self._stage = min(self._stage, REASON) if not self.game.is_empty(cell) else self._stage
            super().tap(cell)

    def pick(self, value: str) -> None:
        self._has_acted, self._stage = True, min(self._stage, REASON)
        super().pick(value)

    def after_writing(self, cell: int, step: int) -> None:
        """A hint that places several numbers stays until the last of them is written."""
        game, hint = self.game, self._hint
        self._has_acted = True
        if game.is_solved():
            self.win()
            return
        self.services.cue("stuck" if game.is_full() else "write", cell)
        is_fact = hint and hint["about"] == "fact"
        if hint and is_fact and [step, cell] in map(list, hint["point"]["numbers"]):
            if unwritten(game, hint):
                self._advised = game.grid
                if self._stage == NUMBER:
                    self._give_hint()

    def solve(self) -> None:
        self.settle()
        if not self.game.is_solved() and not self._flaw():
            super().solve()

    def show_answer(self) -> None:
        def solved(answer: Judged) -> None:
            self._judged = answer
            if "track" in answer:
                self.give_away()
                self.game.fill_in(list(answer["track"]["cells"]))

        self.services.solver.judge("main", self.game.puzzle, True, solved)

    def is_working(self) -> bool:
        return self.services.solver.is_working("main")

    def stop(self) -> None:
        self.services.solver.cancel("main")
        self._stage = 0
        super().stop()

    def _correct(self) -> None:
        """The draft takes this game's place on the shelf, unless the player has written in it."""
        draft = from_setup(self.game.setup(), ChallengeGoal(is_draft=True))
        is_played = any(grid.written and not grid.is_shown for grid in self.game.states)
        draft.file_as("" if is_played or self.game.address else self.game.name)
        self.shell.start(draft)

    def scene(self) -> Scene:
        game = self.game
        scene = game.picture()
        scene.buttons["edit"] = "hidden" if game.goal.score else "on"
        if game.is_solved() or (game.goal.is_puzzle and game.is_finished() and not game.at):
            self._show_end(scene)
            return scene
        self.show_hold(scene)
        scene.threads = _near(scene.threads, self.held)
        if self.is_working():
            scene.say(t("thinking"))
        elif self.ask_before_solving(scene):
            scene.strip, scene.can_erase = [], None
        elif flaw := self._flaw():
            scene.trouble, scene.legal, scene.ghosts = flaw["cells"], (), {}
            scene.say(t("numbers.no_answer"), told(flaw["said"]), "bad")
        elif self._judged and self._judged["reason"] and not self._has_acted:
            scene.say(t("undecided"), told(self._judged["reason"]["said"]))
        elif self._hint and (self._stage or self._free_stage()):
            self._show_hint(scene, self._hint)
        elif scene.broken_links or game.is_full():
            self._show_fault(scene)
        else:
            self._show_rules(scene)
        return scene

    def _only_answer(self) -> str:
        judged = self._judged
        if not judged or "is_only" not in judged:
            return ""
        return t("answer_only" if judged["is_only"] else "answer_several")

    def _show_rules(self, scene: Scene) -> None:
        """They stay until the player has written a number of their own."""
        game, goal = self.game, self.game.goal
        if goal.warning():
            scene.detail = goal.warning()
        elif not game.grid.written and not self._has_acted:
            scene.lead = goal.greeting(self.services.records) or self._only_answer() or scene.lead
            rules = t("numbers.rules", total=game.total)
            scene.detail = joined([rules, self._sums_rule()])
        is_hard_day = goal.name == "daily" and game.total >= _HARD_SQUARES
        if is_hard_day and not game.grid.written and self._is_newcomer():
            scene.offers, scene.main_offer = [("learn-numbers", t("numbers.learn"))], ""

    def _is_newcomer(self) -> bool:
        """Whether the player has yet to win any numbered puzzle."""
        records = self.services.records
        return not (
            records.table(NUMBERED_DAYS, WON)
            or any(records.best("numbers", each)[1] for each in DIFFICULTIES)
            or set(records.table(LEVELS, WON)) & set(LESSONS)
        )

    def _sums_rule(self) -> str:
        return t("numbers.rules_magic") if self.game.puzzle.rules.magic else ""

    def _show_fault(self, scene: Scene) -> None:
        game = self.game
        if not scene.broken_links:
            scene.say(t("numbers.full_wrong"), t("numbers.rule_broken"), "bad")
            return
        near = [link for link in scene.broken_links if self.held in link]
        a, b = (near or list(scene.broken_links))[0]
        fault = t("numbers.not_a_jump", a=game.steps()[a], b=game.steps()[b])
        scene.trouble = sorted({cell for link in scene.broken_links for cell in link})
        is_held = near and self.held not in game.given
        mend = t("numbers.mend_held" if is_held else "numbers.mend")
        if is_held:
            scene.held = None  # its ring would hide the red one
        if game.is_full():
            scene.say(t("numbers.full_wrong"), joined([fault, mend]), "bad")
        elif is_held:
            scene.lead, scene.detail = fault, mend
        elif not self.armed:
            scene.detail = joined([fault, mend])

    def _show_hint(self, scene: Scene, hint: Coached) -> None:
        game, fact = self.game, hint["point"]
        if hint["about"] == "wrong":
            step, cell = fact["numbers"][0]
            scene.trouble, scene.legal, scene.ghosts, scene.held = [cell], (), {}, None
            lead = t("numbers.wrong", step=step, name=cell_name(game.board, cell))
            scene.say(lead, t("numbers.wrong_detail"), "bad")
            scene.offers, scene.strip, scene.can_erase = [("rub-out", t("rub_out"))], [], None
        elif not fact["numbers"]:
            scene.trouble = fact["cells"]
            is_lost = hint["about"] == "impossible"
            scene.say(t("numbers.no_answer" if is_lost else "undecided"), told(fact["said"]), "bad")
        else:
            stage = max(self._stage, self._free_stage())
            show_hint(scene, game, hint, NUMBER if hint["about"] == "search" else stage)
            if not (game.grid.written or self._has_acted):
                scene.lead = t("numbers.rules_short")

    def _show_end(self, scene: Scene) -> None:
        game, goal, records = self.game, self.game.goal, self.services.records
        if game.is_solved() and self._is_flipped == game.grid.is_shown:  # an answer is to be read
            self._tour = self._tour or route_of(with_cells(game.puzzle.blank, game.run()))
            scene.route = self._tour
            scene.shown, scene.is_line, scene.threads = game.total, True, ()
            scene.given, scene.written = {}, {}
        if game.puzzle.rules.magic and not scene.is_line:
            scene.show_sums()
        if game.grid.is_shown:
            is_void = goal.score and not goal.score.result
            detail = t("not_counted_shown") if is_void else self._only_answer()
            scene.say(t("tour_complete"), detail, "won")
            scene.offers = goal.afterwards(records)
        else:
            self.show_result(scene, t("puzzle_won"), self._only_answer())
            if scene.is_line:
                scene.detail = (scene.detail + "\n" + t("tap_for_numbers")).strip()
