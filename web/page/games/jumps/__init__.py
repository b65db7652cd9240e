"""The fewest jumps: collect the stars, keep clear of the enemy pieces, and match par."""

from __future__ import annotations

from typing import Any

from knightcore.rules.board import is_move
from knightcore.rules.errors import bad_input
from knightcore.rules.notation import cell_name
from knightcore.rules.query import parse_query
from web.page.games.jumps.drill import Drill, drill_of
from web.page.games.jumps.game import JumpsGame, Walk, first_walk
from web.page.games.jumps.making import GRADES, LEVEL_COUNT, level_drill, random_drill
from web.page.games.jumps.referee import JumpsReferee
from web.page.games.jumps.setter import Setter
from web.page.games.kind import Kind, Referee, Shell
from web.page.model.game import Game
from web.page.model.goals.goal import ChallengeGoal, Course, Fields, Goal
from web.page.model.lobbies import Item, Row, level_row
from web.page.model.services import Services
from web.page.model.words import refusal, t


def _check(drill: Drill, route: tuple[int, ...]) -> None:
    board = drill.board
    for step, cell in enumerate(route, 1):
        name = cell_name(board, cell)
        if cell in drill.barred:
            raise refusal("jumps.not_safe", name=name)
        if step > 1 and not is_move(board, route[step - 2], cell):
            before = cell_name(board, route[step - 2])
            raise bad_input("step_illegal", step=step, name=name, before=before)
    if cut_off := drill.unreachable():
        raise refusal("jumps.no_way", name=cell_name(board, cut_off[0]))


class _Jumps(Kind):
    course = Course(13, LEVEL_COUNT, "jumps.level_names", {"game": "jumps"})

    def from_link(self, fields: Fields) -> Game:
        """With no knight or no star, it is a drill that is still to be set."""
        grade, seed = fields.get("grade", ""), fields.get("seed", "")[:9]
        if grade in GRADES:
            drill = random_drill(grade, int(seed) if seed.isdigit() else 0)
            return JumpsGame(first_walk(drill), Goal(), grade)
        drill, route = drill_of(fields)
        if not (route and drill.stars):
            return JumpsGame(first_walk(drill), ChallengeGoal(is_draft=True))
        _check(drill, route)
        game = JumpsGame(first_walk(drill), Goal())
        for length in range(max(2, len(route) - 200), len(route) + 1):
            game.add_state(Walk(drill, route[:length]))
        return game

    def from_level(self, number: int, goal: Goal) -> Game:
        return JumpsGame(first_walk(level_drill(number)), goal)

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        walks: list[Walk] = []
        for item in saved["walks"]:
            if isinstance(item, int):
                walks.append(Walk(walks[-1].drill, walks[-1].route + (item,)))
            else:
                drill, route = drill_of(parse_query(item[0]))
                walks.append(
                    Walk(walks[0].drill if walks and not goal.is_draft else drill, route, item[1])
                )
        game = JumpsGame(walks[0], goal, saved["grade"])
        for walk in walks[1:]:
            game.add_state(walk)
        return game

    def referee(self, services: Services, game: JumpsGame, shell: Shell) -> Referee:
        return (Setter if game.goal.is_draft else JumpsReferee)(services, game, shell)

    def lobby(self, choices: dict[str, str]) -> list[Row]:
        endless: list[Item] = [
            {
                "name": grade,
                "label": t(grade),
                "about": t("jumps.about_" + grade),
                "opens": {"game": "jumps", "grade": grade, "seed": choices["seed"]},
            }
            for grade in GRADES
        ]
        own: Item = {"name": "set", "label": t("jumps.setting"), "about": t("jumps.setting_about")}
        own["opens"] = {"game": "jumps", "board": "8x8"}
        assert self.course
        return [
            {"heading": t("jumps.endless"), "style": "cards pairs", "items": endless + [own]},
            level_row(self.course, t("jumps.levels")),
        ]


KIND = _Jumps()
