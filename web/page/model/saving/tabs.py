"""What to do when another tab has played on in this tab's game."""

from __future__ import annotations

from web.page.model.game import Game
from web.page.model.saving.shelf import Shelf


def caught_up(shelf: Shelf, game: Game, may_follow: bool) -> Game | None:
    """The game that should take this one's place, if any. This tab's position is never lost.

    Where the other tab has left that position behind, a free game parts into two. A level or a
    puzzle has only one game and one score, so our position is put on top of their history.
    """
    theirs = shelf.peek(game.name) if shelf.is_stale(game) else None
    if not theirs:
        return None
    has_parted = not theirs.holds(game)
    if has_parted and not game.goal.identity():
        shelf.branch(game)
        return None
    theirs = shelf.take(game.name) if may_follow else None
    if theirs and has_parted and not theirs.is_finished():
        theirs.add_state(game.states[game.at])
    return theirs
