"""A level: a tour with a lesson, which says what to do and answers a mistake in its own terms."""

from __future__ import annotations

from typing import Any

from web.page.games.kind import Kind, Referee, Shell
from web.page.games.lesson.referee import LessonGame, LessonReferee
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Goal
from web.page.model.services import Services


class _Lesson(Kind):
    def from_setup(self, setup: Setup, goal: Goal) -> Game:
        return LessonGame(setup.route, setup.fixed, goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        return LessonGame.restored(saved, goal)

    def referee(self, services: Services, game: LessonGame, shell: Shell) -> Referee:
        return LessonReferee(services, game, shell)


KIND = _Lesson()
