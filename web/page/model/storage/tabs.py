"""What to do when another tab has played on in this tab's game."""

from __future__ import annotations

from web.page.model.play.game import Game
from web.page.model.storage.shelf import Shelf


def caught_up(shelf: Shelf, game: Game, may_follow: bool) -> Game | None:
    """Their game, if this tab should follow it. If that would lose our position, the two part.

    A game that there is only one of is always followed.
    """
    theirs = shelf.peek(game.name) if shelf.is_stale(game) else None
    if not theirs:
        return None
    is_single = bool(game.goal.identity())
    if not is_single and not theirs.holds(game.route):
        shelf.branch(game)
        return None
    return shelf.take(game.name) if is_single or may_follow else None
