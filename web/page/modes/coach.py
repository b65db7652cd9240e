"""What is known about the position in play. It is all forgotten when the position changes."""

from knightcore.rules.board import tour_length
from knightcore.rules.reasons import reason_data
from knightcore.rules.theorems import refute
from web.page.model.route import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from web.page.solver import Solver

_MOST_STARTS = 150  # squares; on a larger board with holes, starts are not tried one by one


class Coach:
    def __init__(self, solver: "Solver", route: Route, fixed: int) -> None:
        solver.cancel("main", "aside", "guard")
        self._solver, self._route, self._fixed = solver, route, fixed
        self.verdict = "none"
        self.reason: dict[str, Any] | None = None
        self.hint: int | None = None
        self.kept: int | None = None  # squares before the losing move
        self.is_blaming = False
        self.moves: dict[int, str] = {}  # each legal move's verdict
        self.ways: dict[int, str] = {}
        self.shows_winners = False
        self.on_blame: Callable[[], None] | None = None
        self.is_stuck = bool(route.length) and not route.legal(route.length)

    def begin(self, guard: bool, ways: bool) -> None:
        """Work out what the player need not ask for."""
        route = self._route
        if route.is_won():
            self.verdict, self.is_stuck = "solved", False
            return
        refuted = None if route.length else refute(route.rules)
        if refuted:
            self.verdict, self.reason = "impossible", reason_data(refuted)
            return
        is_special = bool(route.board.holes) or route.rules.end is not None
        if self.is_stuck:
            self.verdict, self.is_blaming = "impossible", True
        if self.is_stuck or (guard if route.length else is_special):
            self._solver.ask("guard", "judge", self._guarded, wire=route.wire())
        can_list = route.length or tour_length(route.board) <= _MOST_STARTS
        if can_list and not self.is_stuck and (ways or (is_special and not route.length)):
            self.weigh_moves(ways)

    def _guarded(self, data: "dict[str, Any]") -> None:
        if data.get("status") == "impossible":
            self._lost(data)

    def judge(self, solved: "Callable[[dict[str, Any]], None]", whole: bool) -> None:
        def answered(data: "dict[str, Any]") -> None:
            self.verdict = data.get("status", "unknown")
            self.reason = data.get("reason") or data.get("error")
            if self.verdict == "solved":
                solved(data)
            elif self.verdict == "impossible":
                self._lost(data)

        self._solver.ask("main", "judge", answered, wire=self._route.wire(), whole=whole)

    def _lost(self, data: "dict[str, Any]") -> None:
        self.verdict, self.reason = "impossible", data["reason"]
        self.is_blaming = self.kept is None and self._route.length > self._fixed
        if self.is_blaming:
            self._solver.ask("guard", "blame", self._blamed, wire=self._route.wire())

    def _blamed(self, data: "dict[str, Any]") -> None:
        kept = data.get("kept")
        self.kept = kept if kept is not None and kept >= self._fixed else None
        self.is_blaming = False
        if self.on_blame:
            self.on_blame()

    def can_rescue(self) -> bool:
        return self.is_blaming or self.kept is not None

    def weigh_moves(self, count: bool) -> None:
        def learn(data: "dict[str, Any]") -> None:
            self.moves, self.ways = dict(data.get("moves", ())), dict(data.get("ways", ()))

        self._solver.ask("aside", "moves", learn, learn, wire=self._route.wire(), count=count)

    def show_winners(self, count: bool) -> None:
        """After a rescue, which has proved that this position can be won."""
        self.shows_winners, self.verdict = True, "solved"
        if self._route.length or tour_length(self._route.board) <= _MOST_STARTS:
            self.weigh_moves(count)

    def winners(self) -> "list[int]":
        return sorted(cell for cell, verdict in self.moves.items() if verdict == "solved")
