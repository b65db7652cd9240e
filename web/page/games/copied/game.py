"""A copied game: a tour on a board where the squares already visited count as holes."""

from __future__ import annotations

from typing import Any

from knightcore.rules.board import Board, hole_cells, with_holes
from knightcore.rules.link import encode
from knightcore.rules.position import Position
from web.page.games.tour.game import TourGame
from web.page.model.game import Parcel, Setup
from web.page.model.goals.goal import Goal
from web.page.model.route import Route
from web.page.model.route_states import RouteState
from web.page.model.scene import Scene


class CopiedGame(TourGame):
    kind = "copied"
    black: frozenset[int] = frozenset()  # visited before the knight's square, in an unknown order
    start: int | None = None  # where the player says that the game began
    trail: tuple[int, ...] = ()  # the squares that they remember before the knight's, going back

    def recall(self, black: frozenset[int], start: int | None, trail: tuple[int, ...]) -> None:
        self.black, self.start, self.trail = black, start, trail

    def saved(self) -> dict[str, Any]:
        black, trail = sorted(self.black), list(self.trail)
        return dict(super().saved(), black=black, start=self.start, trail=trail)

    def played_for(self) -> str:
        return "copied"

    def scene_of(self, route: Route, shown: int) -> Scene:
        return Scene(route, shown, self.black)

    def real_board(self) -> Board:
        return with_holes(self.route.board, hole_cells(self.route.board) - self.black)

    def is_guided(self) -> bool:
        """The player is copying a route that they were handed into the other app."""
        return self.route.replay_from > 0

    def lead_along(self, route: Route) -> None:
        """The route takes the place of this position, with the same squares on view."""
        self.states[self.at] = RouteState(route, max(1, self.shown))

    def console(self, route: Route, is_proved: bool) -> None:
        super().console(route, is_proved)
        self.seek(route.replay_from)

    def is_over(self) -> bool:
        return not self.is_paused() and self.route.is_won()

    def step_on(self) -> None:
        self.seek(self.shown + 1)

    def steps_along(self) -> bool:
        return self.shown > self.route.replay_from > 0 or super().steps_along()

    def redo(self) -> None:
        if self.is_paused():
            self.step_on()
        else:
            super().redo()

    def restart(self) -> None:
        if self.is_guided() and not self.at:
            self.seek(0)
        else:
            super().restart()

    def parcel(self, is_watch: bool) -> Parcel:
        parcel = super().parcel(is_watch)
        if self.black:
            parcel.fields = "of=" + encode(Position(self.real_board()))
        return parcel

    def setup(self) -> Setup:
        route = self.route
        length = self.fixed if self.black else route.replay_from or self.states[0].route.length
        given = route.prefix(min(length, route.length) * route.is_open())
        return Setup(given, self.fixed, self.black, self.start)


def copied_game(setup: Setup, goal: Goal) -> CopiedGame:
    """With no black squares, the route is the whole game so far, and all of it can be undone."""
    game = CopiedGame(setup.route, 1 if setup.black and setup.route.length else 0, goal)
    game.recall(setup.black or frozenset(), setup.start, ())
    return game
