"""The levels, and practice on the 8x8 from a start that the page calls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.board import Board
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position
from web.page.model.goals.goal import ScoredGoal
from web.page.model.goals.score import Score
from web.page.model.ports import Offer
from web.page.model.storage.records import LEVELS, STARTS, WON, Records
from web.page.model.words import t

if TYPE_CHECKING:
    from web.page.model.goals.lessons import Lesson
    from web.page.model.opening import Opener
    from web.page.model.play.route import Route

# Each chapter's first level. A released level keeps its number, so new chapters go at the end.
FIRST_LEVELS = {
    "jump": 1, "corners": 5, "strand": 9, "fewest": 14, "edges": 19, "colour": 25, "flag": 30,
    "closed": 36, "beyond": 41, "numbers": 46, "chains": 51,
}  # fmt: skip
LEVEL_COUNT = 54


def level_name(number: int) -> str:
    return t("level_names").split("|")[number - 1]


def next_level(records: Records) -> int:
    won = records.table(LEVELS, WON)
    later = [n for n in range(1, LEVEL_COUNT + 1) if n not in won]
    return min([n for n in later if n > max(list(won) + [0])] or later or [1])


def _lesson(chapter: str, place: int) -> Lesson:
    from web.page.model.goals.lessons import lesson_of

    return lesson_of(chapter, place)


class LevelGoal(ScoredGoal):
    _kind = "level"

    def __init__(self, number: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._number, self.score = number, Score((LEVELS, number), False, saved)
        self.is_blind = number == LEVEL_COUNT

    def _own_data(self) -> dict[str, Any]:
        return {"number": self._number}

    def lesson(self) -> Lesson:
        first, chapter = max([(n, name) for name, n in FIRST_LEVELS.items() if n <= self._number])
        return _lesson(chapter, self._number - first)

    def title(self, rules: Position) -> str:
        return t("level", n=self._number)

    def greeting(self) -> str:
        return super().greeting() or level_name(self._number)

    def address(self) -> str:
        return f"level={self._number}"

    def subject(self) -> str:
        return t("level_of", n=self._number, name=level_name(self._number))

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        is_unaided = self.score.result and not self.score.result[0]
        onward = t("next_level" if self._number < LEVEL_COUNT else "call_start")
        return [
            ("onward", onward),
            ("send", t("share")) if is_unaided else ("again", t("again_unaided")),
        ]

    def next(self, opener: Opener, route: Route) -> None:
        if self._number < LEVEL_COUNT:
            opener.level(self._number + 1)
        else:
            opener.practice()

    def again(self, opener: Opener) -> None:
        opener.afresh(self.score, self._number)


class PracticeGoal(ScoredGoal):
    _kind = "level"

    def __init__(self, start: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._start, self.score = start, Score((STARTS, start), False, saved)
        self._name = cell_name(Board(8, 8), start)

    def _own_data(self) -> dict[str, Any]:
        return {"practice": self._start}

    def lesson(self) -> Lesson:
        return _lesson("chains", 2)

    def title(self, rules: Position) -> str:
        return t("practice_from", name=self._name)

    def greeting(self) -> str:
        return super().greeting() or t("practice_called", name=self._name)

    def address(self) -> str:
        return "practice=" + self._name

    def subject(self) -> str:
        return t("practice_of", name=self._name)

    def verdict(self, records: Records) -> list[str]:
        return self.score.told() + [t("starts_won", n=len(records.table(STARTS, WON)))]

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return [("onward", t("call_start")), ("send", t("share"))]

    def next(self, opener: Opener, route: Route) -> None:
        opener.practice()
