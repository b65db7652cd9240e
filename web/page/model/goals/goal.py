"""Free play, and all that any other goal may do differently."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.board import Board
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, assembled, rules_of
from web.page.model.ports import GoalKind, Offer
from web.page.model.words import result_text, size_text, t

if TYPE_CHECKING:
    from web.page.model.goals.lessons import Lesson
    from web.page.model.goals.score import Score
    from web.page.model.opening import Opener
    from web.page.model.play.route import Route
    from web.page.model.scene import Scene
    from web.page.model.storage.records import Records

_LARGEST_NEXT = 400  # squares of a board after which a bigger one is not offered


class Goal:
    _kind: GoalKind = "free"
    score: Score | None = None
    black: frozenset[int] = frozenset()  # holes that another app shows as visited
    start: int | None = None  # where the player says that a game in another app began
    trail: tuple[int, ...] = ()  # and the squares before the knight's, going back
    shows_clock = False
    is_puzzle = False  # it has a pencil, and names a losing move only when that is asked for
    is_led = False  # it is solved unasked, and shown a move at a time
    is_blind = False  # no dots and no trail
    warns_if_hopeless = False  # before it is shared

    def __init__(self, is_own: bool = False, is_draft: bool = False) -> None:
        """`is_own` is for what the player has brought in or made, and would be sorry to lose."""
        self.is_own, self.is_draft = is_own, is_draft

    def saved(self) -> dict[str, Any]:
        """docs/formats.md says what each key holds."""
        saved: dict[str, Any] = self.score.saved() if self.score else {}
        saved.update({"kind": self._kind, "is_own": self.is_own, "is_draft": self.is_draft})
        saved.update(self._own_data())
        return saved

    def _own_data(self) -> dict[str, Any]:
        return {}

    def identity(self) -> str:
        """Empty unless there is only one such game."""
        return str(self.score.key) if self.score else ""

    def can_be_edited(self) -> bool:
        return False

    def lesson(self) -> Lesson | None:
        return None

    def label(self, scene: Scene, rules: Position) -> None:
        scene.goal, scene.title = self._kind, scene.title or self.title(rules)

    def title(self, rules: Position) -> str:
        return size_text(rules.board) + (" ↻" if rules.closed else "")

    def shelf_label(self, is_from_link: bool) -> str:
        is_link = is_from_link and not self.score
        return t("kind_" + ("draft" if self.is_draft else "link" if is_link else self._kind))

    def greeting(self) -> str:
        """The heading before the first move, if it has one of its own."""
        rival = self.score and self.score.rival
        return t("rival", result=result_text(*rival)) if rival else ""

    def brief(self, position: Position) -> str:
        rules = rules_of(position)
        if rules.magic or rules.symmetry or rules.clues:
            return t("goal_" + rules.beyond()[0])
        if rules.last is not None:
            return t("goal_end", name=cell_name(position.board, rules.last))
        return t("goal_closed" if rules.closed else "goal")

    def remark(self, scene: Scene, records: Records) -> None:
        """Adds what else a player should know, to a scene that is not about a loss or a hint."""
        if self.score and self.score.is_given_away and not (self.score.result or scene.tone):
            scene.detail = t("will_not_count") + "\n" + scene.detail * bool(scene.run)

    def verdict(self, records: Records) -> list[str]:
        """The sentences under a win by the player's own hand."""
        return self.score.told() if self.score else []

    def afterwards(self, board: Board) -> list[tuple[Offer, str]]:
        """What to offer once the board is black."""
        return [("onward", t("bigger_board"))] if board.rows * board.cols < _LARGEST_NEXT else []

    def next(self, opener: Opener, route: Route) -> None:
        """The next square board that can keep the same kind of tour."""
        rules = rules_of(route.rules).but(last=None, clues=(), magic=False)
        side = max(5, int((route.board.rows * route.board.cols) ** 0.5) + 1)
        while (rules.closed and side % 2) or (rules.symmetry == "quarter" and side % 4 != 2):
            side += 1
        opener.board(assembled(Board(side, side), rules))

    def again(self, opener: Opener) -> None:
        """Afresh, with no help counted."""

    def address(self) -> str:
        """The query that opens this same thing with no code, if one does."""
        return ""

    def share(self, route: Route, is_watch: bool) -> tuple[str, str]:
        """The message to a friend, and the link's parameters beside any code."""
        return t("invite_watch" if is_watch else "invite_try", size=size_text(route.board)), ""

    def carried_on(self) -> Goal:
        """For a route that is taken from this game to be a game of its own."""
        return Goal()


class ChallengeGoal(Goal):
    """A board that someone made."""

    _kind = "challenge"
    warns_if_hopeless = True

    def can_be_edited(self) -> bool:
        return self.is_own


class ScoredGoal(Goal):
    score: Score

    def subject(self) -> str:
        """What a message to a friend calls it."""
        raise NotImplementedError

    def share(self, route: Route, is_watch: bool) -> tuple[str, str]:
        if is_watch:
            return super().share(route, is_watch)
        query, result = self.address() + self.score.query(), self.score.result
        if result:
            return t("invite_result", name=self.subject(), result=result_text(*result)), query
        return t("invite_puzzle", name=self.subject()), query
