"""What is known about the position on the screen. Each position gets a new `Advice`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from knightcore.reasoning.steps import Point, point_of
from knightcore.rules.board import tour_length
from knightcore.rules.position import last_of
from knightcore.rules.theorems import refute, why_not_from
from web.page.model.game import Game
from web.page.model.ports import Action, Switch
from web.page.model.services import Services
from web.protocol import Channel, Counted, Explained, Judged, Verdict, Weighed

if TYPE_CHECKING:
    from knightcore.reasoning.retracing import Retraced
    from knightcore.rules.reasons import Status

_MOST_STARTS = 150  # squares; on a larger board with holes, starts are not tried one by one


class Advice:
    def __init__(self, services: Services, game: Game, before: Advice | None = None) -> None:
        services.solver.cancel("main", "verdict", "moves")
        self._services, self._solver, self.game = services, services.solver, game
        self.route = game.seen()
        self.verdict: Verdict = "none"
        self.reason: Point | None = None  # for a board with no tour, or an answer of "unknown"
        self.hint: Explained | None = None
        self.loss: Explained | None = before.loss if before and before.game is game else None
        self.step: int | None = None  # of the steps that the player is going through
        self.way_back: Retraced | None = None
        self.moves: dict[int, Status] = {}
        self.ways: dict[int, str] = {}
        self.shows_winners = False
        self.is_over = False  # the player can see for themselves that this is lost
        self.on_loss: Action | None = None

    def option(self, switch: Switch) -> bool:
        """The options that give the answer away are off where there is a score."""
        goal = self.game.goal
        if switch == "onward" and goal.data.get("chapter") == "fewest":
            return True
        return self._services.settings.is_on(switch) and (switch == "onward" or not goal.key)

    def begin(self) -> None:
        """Work out what the player need not ask for."""
        game, route, loss = self.game, self.route, self.loss
        self.loss = None
        if game.route.is_won():
            self.verdict = "solved"
        elif refuted := refute(route.rules):
            self.verdict, self.reason = "impossible", point_of(refuted)
        else:
            head = route.head()
            is_at_flag = head is not None and head == last_of(route.rules)
            self.is_over = head is not None and (is_at_flag or not route.legal(route.length))
            if game.lost and route.begins_with(game.lost):
                self.verdict, self.loss = "impossible", loss
                self._when_lost()
            elif self.is_over:
                self.verdict = "impossible"
                if not game.goal.has_clock:
                    self.explain("verdict")
            elif not game.is_paused():
                self._look_ahead()
            if game.hint_stage and self.verdict == "none":
                self.explain("main")

    def _look_ahead(self) -> None:
        game, route = self.game, self.route
        is_special = bool(route.board.holes) or route.rules.end is not None
        weighs_starts = is_special and not route.length and not game.goal.key
        if weighs_starts or (self.option("guard") and route.length):
            self._solver.judge("verdict", route, False, self._guarded)
        if weighs_starts or self.option("ways"):
            self.weigh_moves()

    def _guarded(self, answer: Judged) -> None:
        if answer["status"] == "impossible":
            self.hear(answer)

    def hear(self, answer: Judged) -> None:
        self.verdict = answer["status"]
        if self.verdict == "impossible":
            self.game.lost, self.loss = self.route, None
            self._when_lost()
        else:
            self.reason = answer["reason"]

    def _when_lost(self) -> None:
        goal = self.game.goal
        if not self.loss:
            self.explain("verdict")
        elif goal.black and self.game.shown == self.game.fixed:
            self.way_back = None

            def retraced(answer: Retraced) -> None:
                self.way_back = answer

            start, trail = goal.data.get("start"), goal.data.get("trail", [])
            self._solver.retrace(self.route, sorted(goal.black), start, trail, retraced)

    def explain(self, channel: Channel, then: Action | None = None) -> None:
        """`then` is called if that turns out to be of help."""

        def answered(answer: Explained) -> None:
            game, status = self.game, answer["status"]
            if status == "unknown":
                self.reason, self.on_loss = answer["steps"][0], None
                self.verdict = "impossible" if self.verdict == "impossible" else status
                return
            self.verdict = status
            if then:
                then()
            if status == "solved":
                self.hint = answer
                return
            self.loss = answer
            game.lost = self.route.prefix(answer["about"])
            self._when_lost()
            waiting, self.on_loss = self.on_loss, None
            if waiting:
                waiting()

        self._solver.explain(channel, self.route, self.game.fixed, answered)

    def is_blaming(self) -> bool:
        return self.verdict == "impossible" and self._solver.is_working("verdict") and not self.loss

    def weigh_moves(self) -> None:
        def counted(answer: Counted) -> None:
            self.ways = dict(answer["ways"])

        def weighed(answer: Weighed) -> None:
            self.moves = dict(answer["moves"])
            if self.option("ways"):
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
        return self.verdict != "impossible" and bool(
            self.moves or not (self.route.length or self.route.board.holes or self.game.goal.key)
        )

    def is_crossed(self, cell: int) -> bool:
        if self.moves:
            return self.moves.get(cell) == "impossible"
        return why_not_from(self.route.board, cell) is not None
