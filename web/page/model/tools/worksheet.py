"""A page of puzzles to print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from web.page.model.services import Services
from web.protocol import Printed

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Kind


class Worksheet:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.printed: Printed | None = None

    def make(self, kind: Kind, difficulty: str, site: str) -> None:
        """`site` is the address that the QR codes lead to."""

        def made(printed: Printed) -> None:
            self.printed = printed

        self.printed, seed = None, int(self._services.clock.now() * 1000) % 10**9
        self._services.solver.worksheet(kind, difficulty, seed, site, made)
