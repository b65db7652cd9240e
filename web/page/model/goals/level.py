"""The levels, and practice on the 8x8 from a start that the page calls."""

from __future__ import annotations

from typing import Any

from knightcore.rules.board import Board
from knightcore.rules.notation import cell_name
from web.page.model.goals.goal import Course, Fields, ScoredGoal, query_of
from web.page.model.goals.score import Score
from web.page.model.ports import Offer
from web.page.model.scene import Trophy
from web.page.model.services import Services
from web.page.model.storage.records import LEVELS, STARTS, WON, Records
from web.page.model.words import clock_text, t

# The levels of `?level=7`, whose boards are in levels.json. Other courses belong to their kinds.
MAIN_COURSE = Course(
    LEVELS, 54, "level_names", {}, "ysngbropkkbrrbgopybgysgnpropbbnosrybbnbgoksypsnogbrygp"
)
_PRACTICE_LESSON = 53  # the 8x8 method, with nothing drawn


class LevelGoal(ScoredGoal):
    name = "level"

    def __init__(self, course: Course, number: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._course, self.level = course, number
        self.score = Score((course.table, number), False, saved)

    def _own_data(self) -> dict[str, Any]:
        return {"number": self.level}

    def title(self) -> str:
        return t("level", n=self.level)

    def greeting(self, records: Records) -> str:
        return super().greeting(records) or self._course.name(self.level)

    def address(self) -> str:
        return query_of(self._course.link(self.level))

    def subject(self) -> str:
        return t("level_of", n=self.level, name=self._course.name(self.level))

    def trophy(self, records: Records) -> Trophy | None:
        if not self.score.result:
            return None
        sign = "✓" if self.score.result[0] else "★"
        big = f"{sign} {self._course.name(self.level)}"
        return {"big": big, "colour": self._course.colour(self.level), "week": []}

    def afterwards(self, records: Records) -> list[tuple[Offer, str]]:
        is_unaided = self.score.result and not self.score.result[0]
        offers = [("send", t("share")) if is_unaided else ("again", t("again_unaided"))]
        if self.level < self._course.count:
            return [("onward", t("next_level"))] + offers
        return [("onward", t("call_start" if self._course is MAIN_COURSE else "play_on"))] + offers

    def next(self) -> Fields:
        """After the last level comes practice, or the kind's own lobby."""
        if self.level < self._course.count:
            return self._course.link(self.level + 1)
        return self._course.fields or {"practice": "any"}

    def again(self, services: Services) -> Fields:
        self.score.end_sitting(services)
        return self._course.link(self.level)


class PracticeGoal(ScoredGoal):
    name = "level"
    level = _PRACTICE_LESSON

    def __init__(self, start: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._start, self.score = start, Score((STARTS, start), False, saved)
        self._square = cell_name(Board(8, 8), start)

    def _own_data(self) -> dict[str, Any]:
        return {"practice": self._start}

    def title(self) -> str:
        return t("practice_from", name=self._square)

    def greeting(self, records: Records) -> str:
        return super().greeting(records) or t("practice_called", name=self._square)

    def address(self) -> str:
        return "practice=" + self._square

    def subject(self) -> str:
        return t("practice_of", name=self._square)

    def trophy(self, records: Records) -> Trophy | None:
        result = self.score.result
        return {"big": clock_text(result[1]), "colour": "", "week": []} if result else None

    def verdict(self, records: Records) -> list[str]:
        return self.score.told() + [t("starts_won", n=len(records.table(STARTS, WON)))]

    def afterwards(self, records: Records) -> list[tuple[Offer, str]]:
        return [("onward", t("call_start")), ("send", t("share"))]

    def next(self) -> Fields:
        return {"practice": "any"}

    def again(self, services: Services) -> Fields:
        return {"practice": self._square}
