"""Puzzles with one solution, shaped or numbered: the endless ones, and each day's."""

from __future__ import annotations

from typing import Any

from knightcore.puzzles.catalogue import FIRST_NUMBERED, WEEK
from knightcore.rules.dates import date_text, weekday
from web.page.model.goals.goal import Fields, ScoredGoal
from web.page.model.goals.score import Score
from web.page.model.ports import Offer
from web.page.model.scene import Trophy
from web.page.model.storage.records import (
    DAY_TABLES,
    DIFFICULTIES,
    ON_TIME,
    PUZZLE_TABLES,
    WON,
    Records,
)
from web.page.model.words import clock_text, day_text, t

_ENOUGH_TO_COMPARE = 3  # earlier results


class _Puzzle(ScoredGoal):
    """Its `form` is "shape" or "numbers"."""

    is_puzzle = True

    def __init__(self, form: str, table: int, number: int, saved: dict[str, Any]) -> None:
        super().__init__()
        self._form, self._number = form, number
        self.score = Score((table, number), True, saved)

    def _own_data(self) -> dict[str, Any]:
        return {"number": self._number, "form": self._form}

    def trophy(self, records: Records) -> Trophy | None:
        result = self.score.result
        return {"big": clock_text(result[1]), "colour": "", "week": []} if result else None

    def _is_alike(self, number: int) -> bool:
        """Whether another puzzle of the same table is as hard as this one."""
        return True

    def verdict(self, records: Records) -> list[str]:
        told, result = self.score.told(), self.score.result
        wins = records.table(self.score.key[0], WON).items()
        times = [e[2] for n, e in wins if e[2] and n != self._number and self._is_alike(n)]
        if result and not self.score.rival and len(times) >= _ENOUGH_TO_COMPARE:
            if result[1] < min(times):
                told.append(t("compared_best", n=len(times) + 1))
            else:
                told.append(t("compared", time=clock_text(sorted(times)[(len(times) - 1) // 2])))
        return told


class PuzzleGoal(_Puzzle):
    """Its number is its fingerprint."""

    name = "puzzle"

    def __init__(self, form: str, difficulty: str, number: int, saved: dict[str, Any]) -> None:
        super().__init__(form, PUZZLE_TABLES[form] + DIFFICULTIES.index(difficulty), number, saved)
        self._difficulty = difficulty

    def _own_data(self) -> dict[str, Any]:
        return dict(super()._own_data(), level=self._difficulty)

    def title(self) -> str:
        return t(self._difficulty)

    def subject(self) -> str:
        return t("puzzle_of", level=t(self._difficulty))

    def invitation(self) -> tuple[str, str]:
        message, query = super().invitation()
        return (message + "\n" + self.score.pattern()).strip(), "puzzle=" + self._difficulty + query

    def afterwards(self, records: Records) -> list[tuple[Offer, str]]:
        return [("onward", t("next_puzzle")), ("send", t("share"))]

    def next(self) -> Fields:
        return {"puzzle": self._difficulty, "kind": self._form}


class DailyGoal(_Puzzle):
    """Its number is its day."""

    name = "daily"

    def __init__(self, form: str, day: int, saved: dict[str, Any]) -> None:
        super().__init__(form, DAY_TABLES[form], day, saved)

    def title(self) -> str:
        return day_text(self._number)

    def address(self) -> str:
        return "daily=" + date_text(self._number) + "&kind=numbers" * (self._form == "numbers")

    def subject(self) -> str:
        return t("daily_of", date=date_text(self._number))

    def _heading(self) -> str:
        number = self._number - FIRST_NUMBERED + 1
        name = f"#{number}" if number > 0 else date_text(self._number)
        return f"{name} · {t(WEEK[weekday(self._number)])}"

    def greeting(self, records: Records) -> str:
        """Another day's puzzle says so here, which leaves the room below for its rules."""
        day, rival = self._number, super().greeting(records)
        if rival or day == records.today():
            return rival or (self._heading() if self._form == "numbers" else "")
        is_counted = records.would_count(day, self.score.begun)
        return t("later_day" if is_counted else "other_day", date=day_text(day))

    def invitation(self) -> tuple[str, str]:
        message, query = super().invitation()
        if self._form == "numbers" and self.score.result:
            message = f"♞ {t('title')} {self._heading()} · {self.score.summary()}"
        return (message + "\n" + self.score.pattern()).strip(), query

    def _grade(self) -> str:
        return WEEK[weekday(self._number)] if self._form == "numbers" else "medium"

    def _is_alike(self, number: int) -> bool:
        return self._form != "numbers" or WEEK[weekday(number)] == self._grade()

    def trophy(self, records: Records) -> Trophy | None:
        """With this week's days, whichever day's puzzle was won."""
        trophy, days, today = super().trophy(records), records.days(), records.today()
        if trophy:
            for day, letter in enumerate(t("weekday_letters").split(), today - weekday(today)):
                flags = days.get(day, 0)
                state = "won" if flags & ON_TIME else "late" if flags & WON else "missed"
                trophy["week"].append((letter, "ahead" if day > today and not flags else state))
        return trophy

    def verdict(self, records: Records) -> list[str]:
        told = super().verdict(records)
        if self.score.result and records.entry(self.score.key)[0] & ON_TIME:
            told[0] += " · " + t("streak", n=records.streak())
        elif self.score.result:
            told[1:] = told[1:] * bool(self.score.rival) + [t("not_counted_day")]
        if self._number == records.today() and len(told) < 2:
            hours, minutes = divmod(records.minutes_left(), 60)
            told.append(t("next_daily", hours=hours, minutes=minutes))
        return told

    def afterwards(self, records: Records) -> list[tuple[Offer, str]]:
        share = ("send-result", t("share_result")) if self.score.result else ("send", t("share"))
        is_today_open = not records.days().get(records.today(), 0) & WON
        if is_today_open and self._number != records.today():
            return [share, ("today", t("daily"))]
        return [share, ("onward", t("play_another"))]

    def next(self) -> Fields:
        return {"puzzle": self._grade(), "kind": self._form}
