"""A page of puzzles to print. A link holds its kind, difficulty and seed, and so brings it back."""

from __future__ import annotations

from knightcore.puzzles.catalogue import KINDS, Kind
from knightcore.rules.link import Link
from knightcore.rules.reasons import phrase
from web.page.model.game import Exercise, Game
from web.page.model.route import route_of
from web.page.model.saving.shelf import Shelf
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.storage.records import DIFFICULTIES
from web.page.model.words import joined, t
from web.protocol import Printed

_TO_A_PAGE = 6


class Worksheet:
    def __init__(self, services: Services, shelf: Shelf) -> None:
        self._services, self._shelf = services, shelf
        self.kind: Kind = "numbers"
        self.difficulty, self._seed = "easy", 0
        self.exercises: list[Exercise] = []
        self.is_own = False
        self._asked = ""

    def name(self) -> str:
        """The value of `?worksheet=`, such as "numbers-easy-417"."""
        return f"{self.kind}-{self.difficulty}-{self._seed}"

    def words(self) -> tuple[str, str]:
        """The heading and the rule."""
        if self.is_own:
            return t("title"), self.exercises[0].puzzle.on_paper
        rule = joined([t("paper_rule_" + self.kind), t("paper_holes") * (self.kind == "shape")])
        return f"{t('title')} · {t(self.difficulty)}", rule

    def choose(self, kind: Kind, difficulty: str) -> None:
        """A new sheet of that sort."""
        self.kind, self.difficulty, self._seed = kind, difficulty, self._services.seed()
        self._services.tab.put("worksheet", self.name())
        self.exercises, self._asked, self.is_own = [], "", False

    def resume(self, game: Game) -> None:
        """Takes up the sheet that this tab was last given, by a choice or by a link."""
        name = self._services.tab.get("worksheet") or self.name()
        self.exercises, self._asked = self._own_exercises(game) if name == "own" else [], ""
        self.is_own, parts = bool(self.exercises), name.split("-") + ["", ""]
        kinds = [kind for kind in KINDS if kind == parts[0]]
        is_seed = 0 < len(parts[2]) < 10 and not parts[2].strip("0123456789")
        if kinds and parts[1] in DIFFICULTIES and is_seed:
            self.kind, self.difficulty, self._seed = kinds[0], parts[1], int(parts[2])
        elif not self.is_own:
            self.choose(self.kind, self.difficulty)
            self._services.tell(phrase("link_damaged"))

    def _own_exercises(self, game: Game) -> list[Exercise]:
        """This game, and the latest others of its kind that the player has set."""
        shelf = self._shelf
        others = [shelf.peek(name) for name in shelf.unfinished() if name != game.name]
        games = [game] + [
            g for g in others if g and g.kind == game.kind and g.goal.name == "challenge"
        ]
        return [found for found in [each.exercise() for each in games[:_TO_A_PAGE]] if found]

    def make(self, site: str) -> None:
        """`site` is the address that the QR codes lead to. Each sheet is asked for once."""

        def made(printed: Printed) -> None:
            self.exercises = []
            for code, rows in printed["puzzles"]:
                tour = route_of(Link(code).position())
                puzzle = Scene(tour, int(self.kind == "shape"))
                self.exercises.append(Exercise(puzzle, Scene(tour, tour.length), code=rows))

        if self._asked != self.name() and not self.is_own:
            self._asked = self.name()
            self._services.solver.worksheet(self.kind, self.difficulty, self._seed, site, made)
