"""Lays a lesson over a tour: its words, its marks, and what it says to a mistake."""

from __future__ import annotations

from knightcore.reasoning.steps import point
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import phrase
from web.page.games.kind import Shell
from web.page.games.lesson.chapters import FIRST_ON_COLOUR, FIRST_ON_COUNTING, lesson_of
from web.page.games.tour.game import TourGame
from web.page.games.tour.referee import TourReferee
from web.page.model.ports import Action
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import joined, names_text, t
from web.protocol import Explained


class LessonGame(TourGame):
    kind = "lesson"


class LessonReferee(TourReferee):
    def __init__(self, services: Services, game: TourGame, shell: Shell) -> None:
        self.lesson = lesson_of(game.goal.level)
        super().__init__(services, game, shell)
        self._weighed: object = None

    def commands(self) -> dict[str, Action]:
        return dict(super().commands(), **{"to-method": self._go_back_to_method})

    def warns_at_once(self) -> bool:
        return self.lesson.warns_at_once

    def settle(self) -> None:
        """The lesson needs to know which moves win, to be sure of what it says."""
        super().settle()
        advice = self.advice
        if self._weighed is not advice and advice.verdict == "none" and not self.is_passing():
            self._weighed = advice
            advice.weigh_moves()
        if advice.loss and self.game.goal.level < FIRST_ON_COLOUR:
            _keep_colour_out(advice.loss)
        if advice.hint and not advice.hint["notice"] and self.game.goal.level < FIRST_ON_COUNTING:
            self._name_the_move(advice.hint)

    def _name_the_move(self, hint: Explained) -> None:
        """With no deduction to point at, a hint would speak of counting, which is taught later."""
        cell = hint["cell"] or 0
        if hint["steps"][0]["said"]["key"].startswith("fewest"):
            said = phrase("search_wins", name=cell_name(self.game.route.board, cell))
            hint["steps"] = [point(said, [cell])]
        self.game.raise_hint(2)

    def _departure(self) -> tuple[int, str] | None:
        return self.lesson.departure(self.game.route, self.game.shown)

    def _go_back_to_method(self) -> None:
        if departure := self._departure():
            self.correcting(lambda: self.game.rewind(departure[0]))

    def refuse(self, cell: int) -> None:
        game = self.game
        if self.lesson.is_blind and not game.route.is_free(cell, game.shown - 1):
            self.services.cue("refuse", cell)
            self.services.tell(phrase("tap_visited", name=cell_name(game.route.board, cell)))
        else:
            super().refuse(cell)

    def scene(self) -> Scene:
        scene, advice, lesson = super().scene(), self.advice, self.lesson
        if scene.tone == "won" or scene.has_replay or self.is_working():
            return scene
        lesson.colour(scene)
        departure = self._departure()
        if advice.step is not None:
            return scene
        if departure and not advice.hint:
            self._tell_departure(scene, departure[0], departure[1])
        elif advice.verdict == "impossible":
            self._tell_slip(scene)
        elif advice.hint:
            self._give_own_hint(scene)
        elif not advice.shows_winners and advice.verdict != "unknown":
            self._teach(scene)
        return scene

    def _teach(self, scene: Scene) -> None:
        """Up to the chapter on judgement, a move that the words allow and that loses is crossed
        out. So doing what the screen says always wins."""
        lesson, moves = self.lesson, self.advice.moves
        picks = lesson.picks(scene.route, scene.shown) or list(moves)
        lesson.show(scene)
        scene.is_blind, scene.spoken = lesson.is_blind, scene.spoken * (not lesson.is_blind)
        scene.detail = (
            t("from_memory") if lesson.is_blind else lesson.words(scene.route, scene.shown)
        )
        losers = [cell for cell in picks if moves.get(cell) == "impossible"]
        if not (losers and self.advice.winners()):
            return
        if lesson.is_about_judgement:
            scene.detail = joined([scene.detail, t("look_ahead")])
            return
        if len(losers) == len(picks):
            losers = [cell for cell in moves if moves[cell] == "impossible"]
            scene.detail = t("rule_fails")
        else:
            scene.detail = joined([scene.detail, t("avoid_crosses")])
        scene.cannot_win = lambda cell: cell in losers
        scene.noticed = [cell for cell in scene.noticed if cell not in losers]
        scene.labels = {cell: n for cell, n in scene.labels.items() if cell not in losers}
        scene.elbows = [link for link in scene.elbows if link[1] not in losers]
        scene.new_links = [link for link in scene.new_links if link[0] not in losers]

    def _tell_slip(self, scene: Scene) -> None:
        loss = self.advice.loss
        kept = loss["kept"] if loss else None
        if kept is not None and (slip := self.lesson.slip(scene.route, kept)):
            name = names_text(scene.route.board, [scene.route.cell(kept)])
            scene.detail = joined([t("blunder", step=kept + 1, name=name), slip])
            scene.trouble, scene.new_links = (), ()
            scene.noticed = self.lesson.picks(scene.route, kept)[:2]
            if "why" not in dict(scene.offers):
                scene.offers.append(("why", self.priced_for_loss(t("why"))))

    def _tell_departure(self, scene: Scene, kept: int, words: str) -> None:
        """The move that left the method is named, and not a later one that followed from it."""
        lead = scene.lead if self.advice.is_over else t("method_left")
        scene.say(lead, words, "bad")
        scene.blunder, scene.trouble, scene.new_links = scene.route.cell(kept), (), ()
        scene.offers = [("to-method", t("rescue_to", step=kept))]

    def _give_own_hint(self, scene: Scene) -> None:
        """A chapter with a method gives that as its hint, wherever it is proved to win."""
        lesson, board = self.lesson, scene.route.board
        picks = lesson.picks(scene.route, scene.shown) if lesson.has_own_hints else []
        picks = [cell for cell in picks if cell in self.advice.winners()]
        if picks:
            scene.labels, scene.new_links, scene.offers = {}, (), []
            lesson.draw(scene, picks if self.game.hint_stage == 1 else [])
            scene.winning = picks[: self.game.hint_stage - 1]
            move = t("hint_move", name=names_text(board, picks[:1]))
            words = lesson.words(scene.route, scene.shown)
            scene.say(move if scene.winning else t("hint_notice"), words)


def _keep_colour_out(loss: Explained) -> None:
    """Before the colour rule is taught, a loss that needs it is shown by a try that gets stuck."""
    if any("colour" in str(step["said"]) for step in loss["steps"]):
        loss["steps"] = [point(phrase("exhausted_try"))]
