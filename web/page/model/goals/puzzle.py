"""Puzzles with one solution, shaped or numbered: the endless ones, and each day's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.board import Board
from knightcore.rules.dates import date_text, weekday
from knightcore.rules.position import Position
from web.page.model.goals.goal import ScoredGoal
from web.page.model.goals.score import Score
from web.page.model.ports import Offer
from web.page.model.storage.records import DAY_TABLES, DIFFICULTIES, ON_TIME, PUZZLE_TABLES, Records
from web.page.model.words import clock_text, day_text, result_text, t

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Kind
    from web.page.model.opening import Opener
    from web.page.model.play.route import Route
    from web.page.model.scene import Scene


class _Puzzle(ScoredGoal):
    shows_clock = is_puzzle = True

    def __init__(self, form: Kind, table: int, number: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._form, self._number = form, number
        self.score = Score((table, number), True, saved)

    def _own_data(self) -> dict[str, Any]:
        return {"number": self._number, "form": self._form}

    def brief(self, position: Position) -> str:
        return t("goal_clues" if self._form == "numbers" else "goal_puzzle")


class PuzzleGoal(_Puzzle):
    """Its number is its fingerprint."""

    _kind = "puzzle"

    def __init__(self, form: Kind, difficulty: str, number: int, saved: dict[str, Any]) -> None:
        super().__init__(form, PUZZLE_TABLES[form] + DIFFICULTIES.index(difficulty), number, saved)
        self._difficulty = difficulty

    def _own_data(self) -> dict[str, Any]:
        return dict(super()._own_data(), level=self._difficulty)

    def title(self, rules: Position) -> str:
        return t(self._difficulty)

    def subject(self) -> str:
        return t("puzzle_of", level=t(self._difficulty))

    def share(self, route: Route, is_watch: bool) -> tuple[str, str]:
        message, query = super().share(route, is_watch)
        return message, "" if is_watch else "puzzle=" + self._difficulty + query

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return [("onward", t("next_puzzle")), ("send", t("share"))]

    def next(self, opener: Opener, route: Route) -> None:
        opener.puzzle(self._form, self._difficulty)


class DailyGoal(_Puzzle):
    _kind = "daily"

    def __init__(self, form: Kind, day: int, saved: dict[str, Any]) -> None:
        super().__init__(form, DAY_TABLES[form], day, saved)

    def title(self, rules: Position) -> str:
        return day_text(self._number)

    def address(self) -> str:
        return "daily=" + date_text(self._number) + "&kind=numbers" * (self._form == "numbers")

    def subject(self) -> str:
        return t("daily_of", date=date_text(self._number))

    def _heading(self) -> str:
        from knightcore.puzzles.catalogue import FIRST_NUMBERED, WEEK

        number = self._number - FIRST_NUMBERED + 1
        name = f"#{number}" if number > 0 else date_text(self._number)
        return f"{name} · {t(WEEK[weekday(self._number)])}"

    def greeting(self) -> str:
        return super().greeting() or (self._heading() if self._form == "numbers" else "")

    def share(self, route: Route, is_watch: bool) -> tuple[str, str]:
        message, query = super().share(route, is_watch)
        if self._form == "numbers" and self.score.result and not is_watch:
            message = f"♞ {t('title')} {self._heading()} · {result_text(*self.score.result)}"
        return message, query

    def remark(self, scene: Scene, records: Records) -> None:
        day, today = self._number, records.today()
        if day != today and (self.score.result or not records.would_count(day, self.score.begun)):
            scene.offers.append(("today", t("daily")))
            is_new = scene.shown <= 1 and not scene.tone
            scene.detail = t("other_day", date=day_text(day)) if is_new else scene.detail
        elif day > today and scene.shown <= 1:
            scene.detail = t("later_day", date=day_text(day))
        super().remark(scene, records)

    def verdict(self, records: Records) -> list[str]:
        told, key = self.score.told(), self.score.key
        if self.score.result and records.entry(key)[0] & ON_TIME:
            told[0] += " · " + t("streak", n=records.streak())
            played, best, usual = records.habits(key[0])
            told.append(t("habits", played=played, best=best, time=clock_text(usual)))
        elif self.score.result:
            told.append(t("not_counted_day"))
        if self._number == records.today():
            hours, minutes = divmod(records.minutes_left(), 60)
            told.append(t("next_daily", hours=hours, minutes=minutes))
        return told

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return [("send-result", t("share_result")) if self.score.result else ("send", t("share"))]
