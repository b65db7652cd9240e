"""A game from another app: a tour that is solved unasked, and shown a move at a time."""

from __future__ import annotations

from typing import Any

from web.page.games.copied.game import CopiedGame, copied_game
from web.page.games.copied.referee import CopiedReferee
from web.page.games.kind import Kind, Referee, Shell
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Goal
from web.page.model.services import Services


class _Copied(Kind):
    def from_setup(self, setup: Setup, goal: Goal) -> Game:
        return copied_game(setup, goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        game = CopiedGame.restored(saved, goal)
        game.recall(frozenset(saved["black"]), saved["start"], tuple(saved["trail"]))
        return game

    def referee(self, services: Services, game: CopiedGame, shell: Shell) -> Referee:
        return CopiedReferee(services, game, shell)


KIND = _Copied()
