"""What is known about the position on the screen. Each position gets a new `Advice`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from knightcore.reasoning.steps import Point, point_of
from knightcore.rules.board import tour_length
from knightcore.rules.position import last_of
from knightcore.rules.theorems import refute, why_not_from
from web.page.games.tour.game import TourGame
from web.page.model.ports import Action, Switch
from web.page.model.services import Services
from web.protocol import Channel, Counted, Described, Explained, Furthest, Judged, Verdict, Weighed

if TYPE_CHECKING:
    from knightcore.rules.reasons import Status

CHANNELS: tuple[Channel, ...] = ("main", "verdict", "moves", "longest")  # that a position uses
_MOST_STARTS = 150  # squares; on a larger board with holes, starts are not tried one by one
_MOST_CONSOLED = 400  # squares of a board on which the longest route is looked for unasked


class Advice:
    def __init__(
        self, services: Services, game: TourGame, earlier_loss: Explained | None = None
    ) -> None:
        self._services, self._solver, self.game = services, services.solver, game
        self.route = game.seen()
        self.verdict: Verdict = "none"
        self.reason: Point | None = None  # for a board with no tour, or an answer of "unknown"
        self.known: int | None = None  # squares of an undecided route that a known tour shares
        self.hint: Explained | None = None
        self.loss: Explained | None = None
        self.step: int | None = None  # of the steps that the player is going through
        self.furthest: Furthest | None = None
        self.furthest_from = 0  # the squares of the route that it keeps
        self.marvels: Described | None = None
        self.moves: dict[int, Status] = {}
        self.ways: dict[int, str] = {}
        self.shows_winners = False
        self.is_over = False  # the player can see for themselves that this is lost
        self._earlier_loss, self._is_described = earlier_loss, False
        self._on_loss: Action | None = None

    def option(self, switch: Switch) -> bool:
        """The options that give the answer away are off where there is a score."""
        return self._services.settings.is_on(switch) and (
            switch == "onward" or not self.game.goal.score
        )

    def begin(self, is_passing: bool, warns_at_once: bool) -> None:
        """Work out what the player need not ask for. In a running replay, positions only pass."""
        game, route = self.game, self.route
        if game.route.is_won():
            self.verdict = "solved"
            if game.is_paused() and not is_passing and self.option("ways"):
                self.weigh_moves()
        elif game.is_on_longest():
            # Its replay can be wound back to before the losing move, where a tour is still open.
            is_lost = not game.is_paused() or (game.lost and route.begins_with(game.lost))
            self.verdict = "impossible" if is_lost or refute(route.blank) else "none"
        elif refuted := refute(route.blank):
            self.verdict, self.reason = "impossible", point_of(refuted)
            self.is_over = bool(route.length) and not route.legal(route.length)
            self._find_longest()
        else:
            self._assess(is_passing, warns_at_once)

    def _assess(self, is_passing: bool, warns_at_once: bool) -> None:
        game, route, head = self.game, self.route, self.route.head()
        is_at_flag = head is not None and head == last_of(route.blank)
        self.is_over = head is not None and (is_at_flag or not route.legal(route.length))
        if game.lost and route.begins_with(game.lost):
            self.verdict, self.loss = "impossible", self._earlier_loss
            self._when_lost()
        elif self.is_over:
            self.verdict = "impossible"
            if not game.goal.is_puzzle:
                self.explain("verdict")
        elif not is_passing:
            self._look_ahead(warns_at_once)
        if game.hint_stage and self.verdict == "none":
            self.explain("main")

    def _look_ahead(self, warns_at_once: bool) -> None:
        game, route = self.game, self.route
        is_special = bool(route.board.holes) or route.rules.last is not None
        is_unscreened = is_special and not route.length and not game.goal.score
        if is_unscreened or (warns_at_once and route.length):
            self._solver.judge("verdict", route, False, self._guarded)
        if is_unscreened or self.option("ways"):
            self.weigh_moves()

    def _guarded(self, answer: Judged) -> None:
        if answer["status"] == "impossible":
            self.hear(answer)

    def hear(self, answer: Judged) -> None:
        self.verdict = answer["status"]
        if self.verdict == "impossible":
            self.game.note_loss(self.route)
            self.loss = None
            self._when_lost()
        else:
            self.reason = answer["reason"]

    def _when_lost(self) -> None:
        if self.loss:
            self._find_longest()
        else:
            self.explain("verdict")

    def has_reached_most(self) -> bool:
        """The player was told the most squares that were left, and has walked that many."""
        return self.is_over and self.route.length == self.game.most_left

    def _find_longest(self) -> None:
        """At a dead end it is the longest that the game could have reached once it was lost."""

        def found(answer: Furthest) -> None:
            length = answer["track"]["length"]
            self.furthest = answer if length > max(1, self.route.length) else None
            if not self.is_over:
                self.game.note_most_left(length)

        route = self.route
        self.furthest_from = route.length
        if self.is_over:
            self.furthest_from = self.loss["about"] if self.loss else self.game.fixed
        is_small = route.board.rows * route.board.cols <= _MOST_CONSOLED
        if is_small and not (self.game.goal.score or route.rules.beyond()):
            self._solver.longest(route.prefix(self.furthest_from), found)

    def describe(self) -> None:
        """A finished tour, once the worker is there. It is not worth a download."""

        def described(answer: Described) -> None:
            self.marvels = answer

        if not self._is_described and self._solver.state == "ready" and self.route.is_won():
            self._is_described = True
            self._solver.describe(self.route, described)

    def explain(self, channel: Channel, then: Action | None = None) -> None:
        """`then` is called if that turns out to be of help."""

        def answered(answer: Explained) -> None:
            status, waiting, self._on_loss = answer["status"], self._on_loss, None
            if status == "unknown":
                self.reason, self.known = answer["steps"][0], answer["kept"]
                self.verdict = "impossible" if self.verdict == "impossible" else status
                return
            self.verdict = status
            if status == "solved":
                self.hint = answer
            else:
                self.loss = answer
                self.game.note_loss(self.route.prefix(answer["about"]))
                self._when_lost()
            for action in (then, waiting):
                if action:
                    action()

        self._solver.explain(channel, self.route, self.game.fixed, answered)

    def once_blamed(self, action: Action) -> None:
        """The losing move is looked for first, if it is not known."""
        if self.loss:
            action()
            return
        self._on_loss = action
        if not self.is_blaming():
            self.explain("verdict")

    def is_blaming(self) -> bool:
        return self.verdict == "impossible" and self._solver.is_working("verdict") and not self.loss

    def step_by(self, by: int) -> None:
        """Past either end of the steps, the board is as it was."""
        explained = self.loss or self.hint
        step = (-1 if self.step is None else self.step) + by
        self.step = step if explained and 0 <= step < len(explained["steps"]) else None

    def close_steps(self) -> None:
        self.step = None

    def weigh_moves(self) -> None:
        def counted(answer: Counted) -> None:
            self.ways = dict(answer["ways"])

        def weighed(answer: Weighed) -> None:
            self.moves = dict(answer["moves"])
            if self.option("ways") and set(self.moves.values()) == {"impossible"}:
                self.hear({"status": "impossible", "reason": None})
            elif self.option("ways"):
                self._solver.count(self.route, self.winners(), counted)

        if self.route.length or tour_length(self.route.board) <= _MOST_STARTS:
            self._solver.weigh(self.route, weighed)

    def show_winners(self) -> None:
        """After a rescue, which has proved that this position can be won."""
        self.shows_winners, self.verdict = True, "solved"
        self.weigh_moves()

    def winners(self) -> list[int]:
        return sorted(cell for cell, verdict in self.moves.items() if verdict == "solved")

    def has_crosses(self) -> bool:
        """A scored game keeps the answers to itself."""
        if self.verdict == "impossible" or (self.game.goal.score and not self.shows_winners):
            return False
        is_bare = not (self.route.length or self.route.board.holes)
        return bool(self.moves) or is_bare

    def is_crossed(self, cell: int) -> bool:
        if self.moves:
            return self.moves.get(cell) == "impossible"
        return not self.route.length and why_not_from(self.route.board, cell) is not None
