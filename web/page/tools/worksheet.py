"""A page of puzzles to print. A link holds its kind, difficulty and seed, and so brings it back."""

from __future__ import annotations

from knightcore.puzzles.catalogue import KINDS, Kind
from knightcore.rules.reasons import phrase
from web.page.model.services import Services
from web.page.model.storage.records import DIFFICULTIES
from web.protocol import Printed


class Worksheet:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.kind: Kind = "numbers"
        self.difficulty, self._seed = "easy", 0
        self.printed: Printed | None = None
        self._asked = ""

    def name(self) -> str:
        """The value of `?worksheet=`, such as "numbers-easy-417"."""
        return f"{self.kind}-{self.difficulty}-{self._seed}"

    def choose(self, kind: Kind, difficulty: str) -> None:
        """A new sheet of that sort."""
        self.kind, self.difficulty, self._seed = kind, difficulty, self._services.seed()
        self._services.tab.put("worksheet", self.name())
        self.printed, self._asked = None, ""

    def resume(self) -> None:
        """Takes up the sheet that this tab was last given, by a choice or by a link."""
        parts = (self._services.tab.get("worksheet") or self.name()).split("-") + ["", ""]
        kinds = [kind for kind in KINDS if kind == parts[0]]
        is_seed = 0 < len(parts[2]) < 10 and not parts[2].strip("0123456789")
        if kinds and parts[1] in DIFFICULTIES and is_seed:
            self.kind, self.difficulty, self._seed = kinds[0], parts[1], int(parts[2])
            self.printed = None
        else:
            self.choose(self.kind, self.difficulty)
            self._services.tell(phrase("link_damaged"))
        self._asked = ""

    def make(self, site: str) -> None:
        """`site` is the address that the QR codes lead to. Each sheet is asked for once."""

        def made(printed: Printed) -> None:
            self.printed = printed

        if self._asked != self.name():
            self._asked = self.name()
            self._services.solver.worksheet(self.kind, self.difficulty, self._seed, site, made)
