"""The tour: walk a route from its start, and turn every square black."""

from __future__ import annotations

from typing import Any

from web.page.games.kind import Kind, Referee, Shell
from web.page.games.tour.game import TourGame
from web.page.games.tour.referee import TourReferee
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Goal
from web.page.model.services import Services


class _Tour(Kind):
    def from_setup(self, setup: Setup, goal: Goal) -> Game:
        return TourGame(setup.route, setup.fixed, goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        return TourGame.restored(saved, goal)

    def referee(self, services: Services, game: TourGame, shell: Shell) -> Referee:
        return TourReferee(services, game, shell)


KIND = _Tour()
