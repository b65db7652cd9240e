"""Typing in a puzzle. The numbers that are written become its clues."""

from __future__ import annotations

from knightcore.rules.reasons import phrase
from web.page.games.kind import Shell
from web.page.games.numbers.game import Grid, NumbersGame
from web.page.games.numbers.writing import Writer
from web.page.model.goals.goal import ChallengeGoal
from web.page.model.ports import Action
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import t, told
from web.protocol import Judged


class Setter(Writer):
    def __init__(self, services: Services, game: NumbersGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._judged: Judged | None = None
        self._asked: Grid | None = None

    def commands(self) -> dict[str, Action]:
        return dict(super().commands(), **{"play-it": self._play})

    def go_on_from(self, cell: int | None, is_down: bool = False) -> None:
        """A puzzle's clues are seldom consecutive, so the next square tapped takes any number."""
        self.hold(None)

    def settle(self) -> None:
        def hear(judged: Judged) -> None:
            self._judged = judged

        super().settle()
        if self._asked is not self.game.grid:
            self._asked, self._judged = self.game.grid, None
            self.services.solver.cancel("verdict")
            if self.game.grid.written:
                self.services.solver.judge("verdict", self.game.setup().route, False, hear)

    def leave(self) -> None:
        self._asked = None

    def _play(self) -> None:
        """The puzzle takes the draft's place on the shelf."""
        if not self.game.grid.written:
            self.services.tell(phrase("numbers.setting_detail"), is_bad=False)
            return
        game = NumbersGame(self.game.as_set(), Grid(), ChallengeGoal(is_own=True))
        game.file_as(self.game.name)
        self.shell.start(game)

    def scene(self) -> Scene:
        scene, judged = self.game.picture(), self._judged
        self.show_hold(scene)
        scene.title = t("type_puzzle")
        scene.buttons.update({"hint": "hidden", "solve": "hidden"})
        if self.held is None and not self.armed:
            scene.say(t("numbers.setting"), t("numbers.setting_detail"))
        if judged and judged["reason"]:
            is_lost = judged["status"] == "impossible"
            scene.trouble = judged["reason"]["cells"] if is_lost else ()
            scene.lead = t("numbers.no_answer" if is_lost else "undecided")
            if self.held is None and not self.armed:
                scene.say(scene.lead, told(judged["reason"]["said"]), "bad" if is_lost else "")
        elif judged and "is_only" in judged:
            scene.lead = t("one_answer" if judged["is_only"] else "numbers.several_so_far")
        scene.offers = [("play-it", t("play_it"))]  # always there, so that the strip stays put
        return scene
