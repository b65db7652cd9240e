"""The numbered puzzle: some steps of a tour are given, and the player writes in the rest."""

from __future__ import annotations

from typing import Any

from knightcore.rules.errors import over_limit
from knightcore.rules.limits import MAX_CLUED
from knightcore.rules.notation import parse_size
from knightcore.rules.position import Position
from knightcore.rules.query import readable_position
from web.page.games.kind import Kind, Referee, Shell
from web.page.games.numbers.game import NumbersGame, from_setup, restored
from web.page.games.numbers.referee import NumbersReferee
from web.page.games.numbers.setter import Setter
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import ChallengeGoal, Fields, Goal
from web.page.model.lobbies import Row, start_row, tabs
from web.page.model.route import route_of
from web.page.model.services import Services
from web.page.model.words import t

_SIDES = range(3, 13)  # that the lobby offers


class _Numbers(Kind):
    def from_setup(self, setup: Setup, goal: Goal) -> Game:
        return from_setup(setup, goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        return restored(saved, goal)

    def from_link(self, fields: Fields) -> Game:
        """With no clues, it is an empty grid to type a puzzle into."""
        position = readable_position(fields) or Position(parse_size("6"))
        board = position.board
        if board.rows * board.cols > MAX_CLUED:
            raise over_limit("clues_limit", limit=MAX_CLUED)
        goal = Goal() if position.clues else ChallengeGoal(is_draft=True)
        return from_setup(Setup(route_of(position)), goal)

    def referee(self, services: Services, game: NumbersGame, shell: Shell) -> Referee:
        return (Setter if game.goal.is_draft else NumbersReferee)(services, game, shell)

    def lobby(self, choices: dict[str, str]) -> list[Row]:
        """The size of a puzzle that is to be typed in."""
        sizes = [(str(n), str(n)) for n in _SIDES]
        rows = [tabs(choices, side, t(side), sizes, "6") for side in ("rows", "cols")]
        opens = {"game": "numbers", "board": choices["rows"] + "x" + choices["cols"]}
        return rows + [start_row(t("numbers.type_it"), opens)]


KIND = _Numbers()
