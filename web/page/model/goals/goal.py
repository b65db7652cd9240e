"""What a game is played for. Free play is the plain case, and any goal goes with any kind."""

from __future__ import annotations

from typing import Any, TypeAlias

from web.page.model.goals.results import result_text
from web.page.model.goals.score import Score
from web.page.model.ports import GoalName, Offer
from web.page.model.scene import Trophy
from web.page.model.services import Services
from web.page.model.storage.records import WON, Records
from web.page.model.words import t

# A link's parameters, such as {"level": "8"}. They are how one game leads to another.
Fields: TypeAlias = dict[str, str]


class Course:
    """A run of levels. Its results go in one `table` of the records, `names` is the key of the
    levels' names, and `fields` are what its links hold beside the level."""

    def __init__(
        self, table: int, count: int, names: str, fields: Fields, colours: str = ""
    ) -> None:
        self.colours = colours
        self.table, self.count, self.names, self.fields = table, count, names, fields

    def name(self, number: int) -> str:
        return t(self.names).split("|")[number - 1]

    def colour(self, number: int) -> str:
        """Of the level's picture: a letter that style.css knows, such as "r" for red."""
        return self.colours[number - 1 : number] or "none"

    def link(self, number: int) -> Fields:
        return dict(self.fields, level=str(number))

    def next_level(self, records: Records) -> int:
        """The first that is not won after the last that is, or else the first gap. 0 for none."""
        won = records.table(self.table, WON)
        left = [number for number in range(1, self.count + 1) if number not in won]
        return min([number for number in left if number > max(list(won) + [0])] or left or [0])


def query_of(fields: Fields) -> str:
    return "&".join([f"{key}={fields[key]}" for key in sorted(fields) if key != "lang"])


class Goal:
    name: GoalName = "free"
    score: Score | None = None
    level = 0  # the level whose lesson is taught
    is_puzzle = False  # it has one answer and a clock

    def __init__(self, is_own: bool = False, is_draft: bool = False) -> None:
        """`is_own` is for what the player has brought in or made, and would be sorry to lose."""
        self.is_own, self.is_draft = is_own, is_draft

    def saved(self) -> dict[str, Any]:
        """docs/formats.md says what each key holds."""
        saved: dict[str, Any] = self.score.saved() if self.score else {}
        saved.update({"kind": self.name, "is_own": self.is_own, "is_draft": self.is_draft})
        saved.update(self._own_data())
        return saved

    def _own_data(self) -> dict[str, Any]:
        return {}

    def identity(self) -> str:
        """Empty unless there is only one such game."""
        return str(self.score.key) if self.score else ""

    def title(self) -> str:
        """Empty where the game names itself."""
        return ""

    def greeting(self, records: Records) -> str:
        """The heading before the first move, if it has one of its own."""
        rival = self.score and self.score.rival
        return t("rival", result=result_text(*rival)) if rival else ""

    def warning(self) -> str:
        """What the player should know while the game goes on."""
        score = self.score
        return t("will_not_count") if score and score.is_given_away and not score.result else ""

    def verdict(self, records: Records) -> list[str]:
        """The sentences under a win by the player's own hand."""
        return self.score.told() if self.score else []

    def trophy(self, records: Records) -> Trophy | None:
        """What is shown large beside those sentences."""
        return None

    def afterwards(self, records: Records) -> list[tuple[Offer, str]]:
        """What to offer once the game is won."""
        return []

    def next(self) -> Fields:
        """What the offer "onward" opens."""
        return {}

    def again(self, services: Services) -> Fields:
        """What the offer "again" opens: the same game, with no help counted."""
        return {}

    def address(self) -> str:
        """The query that opens this same thing with no code, if one does."""
        return ""

    def invitation(self) -> tuple[str, str] | None:
        """For a scored game, the message to a friend and the link's parameters."""
        return None


class ChallengeGoal(Goal):
    """A board that someone made."""

    name = "challenge"


class ScoredGoal(Goal):
    score: Score

    def subject(self) -> str:
        """What a message to a friend calls it."""
        raise NotImplementedError

    def invitation(self) -> tuple[str, str]:
        query, result = self.address() + self.score.query(), self.score.result
        if result:
            return t("invite_result", name=self.subject(), result=self.score.summary()), query
        return t("invite_puzzle", name=self.subject()), query
