"""A game from another app."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.board import Board, hole_cells, with_holes
from knightcore.rules.link import encode
from knightcore.rules.position import Position
from web.page.model.goals.goal import Goal
from web.page.model.ports import Offer

if TYPE_CHECKING:
    from web.page.model.play.route import Route


class CopiedGoal(Goal):
    """Where the order of its moves is not known, the squares before the knight's are `black`."""

    _kind = "copied"
    is_led = True

    def __init__(
        self,
        black: frozenset[int],
        start: int | None = None,
        trail: tuple[int, ...] = (),
        is_own: bool = False,
        is_draft: bool = False,
    ) -> None:
        super().__init__(is_own, is_draft)
        self.black, self.start, self.trail = black, start, trail

    def _own_data(self) -> dict[str, Any]:
        return {"black": sorted(self.black), "start": self.start, "trail": list(self.trail)}

    def can_be_edited(self) -> bool:
        return True

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return []

    def share(self, route: Route, is_watch: bool) -> tuple[str, str]:
        real = with_holes(route.board, hole_cells(route.board) - self.black)
        return super().share(route, is_watch)[0], "of=" + encode(
            Position(real)
        ) if self.black else ""

    def carried_on(self) -> Goal:
        return CopiedGoal(self.black, self.start)
