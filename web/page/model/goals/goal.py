"""What a game is played for. A goal owns its score, its title, what it shares and what is next."""

from __future__ import annotations

from typing import Required, TypedDict

from knightcore.rules.board import Board
from knightcore.rules.dates import date_of, date_text
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, last_of
from web.page.model.ports import GoalKind, Offer
from web.page.model.records import DAYS, LEVELS, PUZZLE_LEVELS, Key, Records, Result
from web.page.model.words import in_language, size_text, t

LEVEL_COUNT = 45


class GoalData(TypedDict, total=False):
    """As it is saved. docs/formats.md says what each key holds."""

    kind: Required[GoalKind]
    number: int
    level: str
    chapter: str
    name: dict[str, str]
    black: list[int]
    start: int | None
    trail: list[int]
    is_own: bool
    is_draft: bool
    ms: int
    hints: int
    is_given_away: bool
    result: list[int]
    rival: list[int]


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


def result_text(hints: int, seconds: int) -> str:
    key = ("result_unaided", "result_one_hint", "result_hints")[min(hints, 2)]
    return t(key, time=clock_text(seconds), hints=hints)


def day_text(day: int) -> str:
    _, month, date = date_of(day)
    return t("day", month=t("months").split()[month - 1], day=date)


class Goal:
    """Free play, and a board that someone made."""

    has_clock = False  # on view; and the losing move is named only when that is asked for
    key: Key | None = None  # in the records, for a goal that is scored

    def __init__(self, data: GoalData) -> None:
        self.data, self.kind = data, data["kind"]
        self.black = frozenset(data.get("black", ()))  # holes that another app shows as visited

    @property
    def result(self) -> Result | None:
        found = self.data.get("result")
        return (found[0], found[1]) if found else None

    def is_work(self) -> bool:
        """Whether there is something to lose before a move is made."""
        return bool(self.data.get("is_own") or self.data.get("hints"))

    def title(self, rules: Position) -> str:
        return size_text(rules.board) + (" ↻" if rules.closed else "")

    def brief(self, rules: Position) -> str:
        last = last_of(rules)
        if last is not None:
            return t("goal_end", name=cell_name(rules.board, last))
        return t("goal_closed" if rules.closed else "goal")

    def query(self) -> str:
        """The parameters, beside any code, that make a link open as this same thing."""
        return ""

    def subject(self) -> str:
        """What a message to a friend calls a goal that is scored."""
        raise NotImplementedError

    def count_help(self, records: Records, is_whole_answer: bool = False) -> None:
        if self.key and not self.result:
            if is_whole_answer:
                self.data["is_given_away"] = True
            else:
                self.data["hints"] = self.data.get("hints", 0) + 1

    def finish(self, records: Records) -> None:
        """Only the first win counts, and not one that the solver has given away."""
        if self.key and not self.result and not self.data.get("is_given_away"):
            result = (self.data.get("hints", 0), max(1, self.data.get("ms", 0) // 1000))
            self.data["result"] = list(result)
            records.add_win(self.key, result)

    def verdict(self, records: Records) -> list[str]:
        """The sentences under a win by the player's own hand."""
        result, rival = self.result, self.data.get("rival")
        if not result:
            return [t("not_counted_shown")] if self.key else []
        if not rival:
            return [result_text(*result)]
        theirs = (rival[0], rival[1])
        key = (
            "rival_beaten"
            if result < theirs
            else "rival_ahead"
            if result > theirs
            else "rival_level"
        )
        return [result_text(*result), t(key, result=result_text(*theirs))]

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        """What to offer once the board is black."""
        return [("onward", t("bigger_board"))] if board.rows * board.cols < 400 else []


class LevelGoal(Goal):
    def __init__(self, data: GoalData) -> None:
        super().__init__(data)
        self.key = (LEVELS, data["number"])

    def title(self, rules: Position) -> str:
        return t("level", n=self.data["number"])

    def brief(self, rules: Position) -> str:
        return t("lesson_" + self.data["chapter"])

    def query(self) -> str:
        return f"level={self.data['number']}"

    def subject(self) -> str:
        return t("level_of", n=self.data["number"], name=in_language(self.data["name"]))

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        is_last = self.data["number"] >= LEVEL_COUNT
        first: tuple[Offer, str] = ("today", t("daily")) if is_last else ("onward", t("next_level"))
        is_unaided = self.result and not self.result[0]
        return [first, ("send", t("share")) if is_unaided else ("again", t("again_unaided"))]


class PuzzleGoal(Goal):
    """Its help is kept in the records too, so it stays counted when the game is gone."""

    has_clock = True

    def __init__(self, data: GoalData) -> None:
        super().__init__(data)
        table = DAYS if self.kind == "daily" else 2 + PUZZLE_LEVELS.index(data["level"])
        self.key = (table, data["number"])

    def title(self, rules: Position) -> str:
        return t(self.data["level"])

    def brief(self, rules: Position) -> str:
        return t("goal_puzzle")

    def query(self) -> str:
        return "puzzle=" + self.data["level"]

    def subject(self) -> str:
        return t("puzzle_of", level=t(self.data["level"]))

    def count_help(self, records: Records, is_whole_answer: bool = False) -> None:
        super().count_help(records, is_whole_answer)
        assert self.key
        records.add_help(self.key, self.data.get("hints", 0), is_whole_answer)

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return [("onward", t("next_puzzle")), ("send", t("share"))]


class DailyGoal(PuzzleGoal):
    def title(self, rules: Position) -> str:
        return day_text(self.data["number"])

    def query(self) -> str:
        return "daily=" + date_text(self.data["number"])

    def subject(self) -> str:
        return t("daily_of", date=date_text(self.data["number"]))

    def verdict(self, records: Records) -> list[str]:
        told, day = super().verdict(records), self.data["number"]
        if self.result and records.is_on_time(day):
            told[0] += " · " + t("streak", n=records.streak())
        elif self.result:
            told.append(t("not_counted_day"))
        if day == records.today():
            hours, minutes = divmod(records.minutes_left(), 60)
            told.append(t("next_daily", hours=hours, minutes=minutes))
        return told

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return [("send", t("share_result" if self.result else "share"))]


class CopiedGoal(Goal):
    """A game from another app."""

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        return []


def goal_of(data: GoalData) -> Goal:
    kinds = {"level": LevelGoal, "daily": DailyGoal, "puzzle": PuzzleGoal, "copied": CopiedGoal}
    return kinds.get(data["kind"], Goal)(data)
