"""The duel: two players take turns to move the one knight, and whoever cannot move loses."""

from __future__ import annotations

from typing import Any

from knightcore.rules.board import Board
from knightcore.rules.errors import excerpt
from knightcore.rules.link import Link
from knightcore.rules.notation import parse_size
from knightcore.rules.position import cells_of, parse_position
from web.page.games.duel.computer import STRENGTHS
from web.page.games.duel.game import OPPONENTS, DuelGame, Match
from web.page.games.duel.lessons import LEVELS
from web.page.games.duel.referee import DuelReferee
from web.page.games.kind import Kind, Referee, Shell
from web.page.model.game import Game
from web.page.model.goals.goal import Course, Fields, Goal
from web.page.model.lobbies import Row, level_row, start_row, tabs
from web.page.model.services import Services
from web.page.model.words import refusal, t

_LONGEST_SIDE = 20
_SIZES = ("4x4", "5x5", "6x6", "8x8", "12x12")


def _one_of(fields: Fields, name: str, values: tuple[str, ...], usual: str) -> str:
    value = fields.get(name) or usual
    if value not in values:
        raise refusal("duel.bad_value", name=name, text=excerpt(value), values=", ".join(values))
    return value


class _Duel(Kind):
    course = Course(12, len(LEVELS), "duel.level_names", {"game": "duel"})

    def from_link(self, fields: Fields) -> Game:
        """In a duel by link, whoever opens it makes the next move."""
        size = fields.get("board", "6")
        frame = parse_size(size)
        if max(frame.rows, frame.cols) > _LONGEST_SIDE:
            raise refusal("duel.too_large", limit=_LONGEST_SIDE)
        position = parse_position(size, fields.get("route", ""), fields.get("holes", ""))
        route = tuple(cells_of(position))
        against = _one_of(fields, "against", OPPONENTS, "here")
        to_move = ("first", "second")[len(route) % 2]
        side = int(_one_of(fields, "side", ("first", "second"), to_move) == "second")
        number = fields.get("id", "")[:9]
        number = number if number and not number.strip("0123456789") else str(sum(route[:1]))
        match = Match(against, side, _one_of(fields, "strength", STRENGTHS, "perfect"), int(number))
        return DuelGame(position.board, match, route, len(route) * (against == "link"), Goal())

    def from_level(self, number: int, goal: Goal) -> Game:
        rows, cols, side = LEVELS[number - 1]
        return DuelGame(Board(rows, cols), Match("computer", side, "perfect", 0), (), 0, goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        board, match = Link(saved["rules"]).blank.board, Match(*saved["match"])
        game = DuelGame(board, match, (), 0, goal)
        game.restore(saved["routes"], saved["fixed"])
        return game

    def referee(self, services: Services, game: DuelGame, shell: Shell) -> Referee:
        return DuelReferee(services, game, shell)

    def lobby(self, choices: dict[str, str]) -> list[Row]:
        opponents = [(name, t("duel.against_" + name)) for name in OPPONENTS]
        rows = [tabs(choices, "against", t("duel.against"), opponents, "computer")]
        opens = {"game": "duel", "against": choices["against"], "id": choices["seed"]}
        if choices["against"] == "computer":
            strengths = [(name, t("duel.strength_" + name)) for name in STRENGTHS]
            rows.append(tabs(choices, "strength", t("duel.strength"), strengths, "easy"))
            opens["strength"] = choices["strength"]
        if choices["against"] != "here":
            sides = [(name, t("duel.go_" + name)) for name in ("first", "second")]
            rows.append(tabs(choices, "side", "", sides, "first"))
            opens["side"] = choices["side"]
        sizes = [(size, size.replace("x", "×")) for size in _SIZES]
        own = choices.get("board_in_play", "")
        if (
            own
            and max(map(int, own.split("&")[0].split("x"))) <= _LONGEST_SIDE
            and own not in _SIZES
        ):
            sizes = sizes[:-1] + [(own, t("duel.this_board"))]
        rows.append(tabs(choices, "board", t("duel.board"), sizes, "5x5"))
        opens["board"], _, opens["holes"] = choices["board"].partition("&holes=")
        assert self.course
        return rows + [start_row(t("start"), opens), level_row(self.course, t("duel.learn"))]


KIND = _Duel()
