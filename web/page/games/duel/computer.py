"""The computer's move, at each of three strengths. docs/algorithms.md says how they compare."""

from __future__ import annotations

from knightcore.games.pairing import Pairing
from web.page.model.route import Route

STRENGTHS = ("easy", "medium", "perfect")

_SEES_ALL = 12  # free squares, from which on the medium strength plays perfectly


def good_moves(route: Route, legal: list[int], strength: str, pairing: Pairing) -> list[int]:
    """The moves that this strength likes equally well. `pairing` is of the free squares."""

    def replies(cell: int) -> list[int]:
        return route.moves_from(cell, route.length)

    def is_safe(cell: int) -> bool:
        """No reply leaves the computer stuck."""
        return all(len(replies(reply)) > 1 for reply in replies(cell))

    if strength == "easy":  # it leaves the most room, and so seldom wins but by accident
        return [cell for cell in legal if len(replies(cell)) > 1] or legal
    if strength == "perfect" or len(pairing.free) <= _SEES_ALL:
        if winning := pairing.winning_moves(route.head()):
            return winning
    ending = [cell for cell in legal if not replies(cell)]
    return ending or [cell for cell in legal if is_safe(cell)] or legal
