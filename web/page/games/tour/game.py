"""A tour's history of positions and pencil marks."""

from __future__ import annotations

from typing import Any, Self

from knightcore.rules.board import tour_length
from knightcore.rules.link import CHALLENGE, WATCH
from knightcore.rules.ruleset import ENDINGS
from knightcore.rules.theorems import refute
from web.page.model.game import MOST_STATES, Game, Parcel, Setup
from web.page.model.goals.goal import Goal
from web.page.model.route import Route, route_of
from web.page.model.route_states import PencilMarks, RouteState, packed, unpacked
from web.page.model.scene import MOST_LINED, Scene
from web.page.model.words import size_text, t


class TourGame(Game):
    """The first `fixed` squares are given, and cannot be undone."""

    kind = "tour"
    states: list[RouteState]

    def __init__(self, route: Route, fixed: int, goal: Goal) -> None:
        super().__init__(RouteState(route), goal)
        self.fixed = fixed
        self.lost: Route | None = None  # a beginning that the player has been told cannot win
        self.hint_stage = 0  # presses of Hint in this position, up to two
        self.most_left = 0  # the most squares that have been offered since then
        self.best: tuple[str, bool] | None = None  # the longest route's code, and if it is proved

    @classmethod
    def restored(cls, saved: dict[str, Any], goal: Goal) -> Self:
        states, lost = unpacked(saved)
        game = cls(states[0].route, saved["fixed"], goal)
        game.states, game.at, game.lost = states, saved["at"], lost
        game.hint_stage, game.most_left = saved.get("hint_stage", 0), saved.get("most_left", 0)
        game.best = tuple(saved["best"]) if saved.get("best") else None
        return game

    def saved(self) -> dict[str, Any]:
        saved = dict(packed(self.states, self.lost), most_left=self.most_left)
        return dict(saved, fixed=self.fixed, hint_stage=self.hint_stage, best=self.best)

    @property
    def route(self) -> Route:
        return self.states[self.at].route

    @property
    def shown(self) -> int:
        return self.states[self.at].shown

    @property
    def marks(self) -> PencilMarks:
        return self.states[self.at].marks

    def note_loss(self, beginning: Route) -> None:
        if not (self.lost and beginning.begins_with(self.lost)):
            self.most_left = 0
        self.lost = beginning

    def note_most_left(self, squares: int) -> None:
        self.most_left = max(self.most_left, squares)

    def raise_hint(self, stage: int) -> None:
        self.hint_stage = max(stage, self.hint_stage)

    def seen(self) -> Route:
        """The position on the screen."""
        return self.route.prefix(self.shown) if self.is_paused() else self.route

    def is_paused(self) -> bool:
        return self.shown < self.route.length

    def is_on_longest(self) -> bool:
        return bool(self.best and self.route.replay_from and self.best[0] == self.route.track.code)

    def scene_of(self, route: Route, shown: int) -> Scene:
        return Scene(route, shown)

    def picture(self) -> Scene:
        """A long route shows no squares until the worker has opened it."""
        route = self.route
        scene = self.scene_of(route, self.shown)
        if not route.is_open():
            count, scene = scene.count, self.scene_of(route_of(route.blank), 0)
            scene.count = count
        scene.data = {"visited": route.length + len(scene.black)}
        if not self.is_paused() and route.is_won():
            scene.data["won"] = "yes"
        return scene

    def own_title(self) -> str:
        rules, size = self.route.rules, size_text(self.route.board)
        rule = "magic" if rules.magic else rules.symmetry or ("closed" if rules.closed else "")
        return t("title_" + rule, size=size) if rule else size

    def _own_state(self) -> RouteState:
        """The latest position that the player made, before any route that was handed to them."""
        own = [state for state in self.states[: self.at + 1] if not state.route.replay_from]
        return own[-1] if own else self.states[self.at]

    def undoes_to_own_game(self) -> bool:
        """False once the player has tapped along a route that was handed to them."""
        return self.at > 0 and self.states[self.at - 1] is self._own_state()

    def undoes_to_own_moves(self) -> bool:
        return self.undoes_to_own_game() and self._own_state().shown > self.fixed

    def is_over(self) -> bool:
        """A route from the solver does not end the game that the player had made."""
        state = self._own_state() if self._own_state().shown > self.fixed else self.states[self.at]
        return state.shown == state.route.length and state.route.is_won()

    def is_under_way(self) -> bool:
        is_moved = max(self._own_state().shown, self.shown * self.is_paused()) > self.fixed
        has_tour = not refute(self.route.blank) and not (self.lost and not self.lost.length)
        return len(self.states) > 1 and (is_moved or bool(self.marks)) and has_tour

    def follows(self, later: RouteState, earlier: RouteState) -> bool:
        return later.route.begins_with(earlier.route)

    def link_identity(self, address: str) -> str:
        """A route to watch is always shown anew."""
        return "" if self.route.replay_from else address

    def met(self, saved: Game) -> Game:
        is_ahead = saved.follows(saved.states[saved.at], self.states[0])
        return saved if is_ahead and saved.is_unfinished() else self

    def go_to(self, at: int) -> None:
        left = self.states[self.at]
        self.at = at
        if (left.route, left.shown) != (self.route, self.shown):
            self.hint_stage = 0
        for state in self.states:
            if state.route.track not in (left.route.track, self.route.track):
                state.route.track.unload()

    def push(
        self, route: Route, shown: int | None = None, marks: PencilMarks | None = None
    ) -> None:
        self.add_state(RouteState(route, shown, self.marks if marks is None else marks))

    def mark(self, marks: PencilMarks) -> None:
        self.push(self.route, self.shown, marks)

    def console(self, route: Route, is_proved: bool) -> None:
        """Takes up the longest route that is left."""
        self.best = (route.track.code, is_proved)
        self.push(route)

    def seek(self, shown: int) -> None:
        """Along the replay. That is no step of the history."""
        shown = min(max(shown, 1, self.fixed), self.route.length)
        if shown != self.shown:
            self.states[self.at].shown, self.hint_stage = shown, 0

    def can_play(self, cell: int) -> bool:
        return cell in self.route.legal(self.shown) if self.shown else self.route.is_free(cell, 0)

    def play(self, *cells: int) -> None:
        """As one step of the history. Following a replay keeps the rest of it."""
        if self.is_paused() and (self.route.cell(self.shown),) == cells:
            self.step_on()
            return
        route = self.seen()
        for cell in cells:
            route = route.extend(cell)
        self.push(route)

    def step_on(self) -> None:
        self.push(self.route, self.shown + 1)

    def steps_along(self) -> bool:
        """Whether Undo stays on this replay, because the state before would be a move forward."""
        before = self.states[self.at - 1] if self.at else None
        return self.is_paused() and (not before or before.shown > self.shown)

    def can_undo(self) -> bool:
        if self.steps_along():
            return self.shown > max(self.fixed, 1)
        return self.at > 0 or self.shown > self.fixed

    def can_redo(self) -> bool:
        return super().can_redo() or self.is_paused()

    def undo(self) -> None:
        """Before the history's first state, it goes on taking back one square at a time."""
        if self.steps_along():
            self.seek(self.shown - 1)
        elif self.at:
            self.go_to(self.at - 1)
        elif self.can_undo():
            earlier = RouteState(self.route.prefix(self.shown - 1), None, self.marks)
            self.states, self.at = [earlier] + self.states[:MOST_STATES], 1
            self.go_to(0)

    def redo(self) -> None:
        if super().can_redo():
            self.go_to(self.at + 1)
        elif self.is_paused():
            self.seek(self.shown + 1)

    def rewind(self, length: int) -> None:
        if self.fixed <= length < self.route.length:
            self.push(self.route.prefix(length))

    def can_restart(self) -> bool:
        return self.route.length > self.fixed

    def restart(self) -> None:
        self.rewind(self.fixed)

    def can_be_watched(self) -> bool:
        return self.route.length > max(1, self.fixed)

    def is_worth_watching(self) -> bool:
        return self.shown == tour_length(self.route.board) > 1 and not self.goal.score

    def _to_try(self) -> Route:
        """What is on the screen, unless that would give the answer away."""
        if self.goal.score:
            return self.route.prefix(self.fixed)
        if self.shown == tour_length(self.route.board):
            return self.route.prefix(max(1, self.fixed, self.route.replay_from))
        return self.seen()

    def _invitation(self, route: Route) -> str:
        """A friend is not asked to win what the sender knows to be lost."""
        size, left = size_text(route.board), tour_length(route.board) - route.length
        if route.length and left and route.is_open() and not route.legal(route.length):
            return t("invite_stuck", size=size, left=f"{left:,}")
        if route.length and self.lost and route.begins_with(self.lost):
            return t("invite_lost", size=size)
        return t("invite_try", size=size)

    def parcel(self, is_watch: bool) -> Parcel:
        route = self.route if is_watch else self._to_try()
        picture = self.scene_of(route, route.length)
        picture.is_line = route.is_won() and route.length <= MOST_LINED and not picture.black
        counts = {"shown": f"{picture.count:,}", "total": f"{picture.total:,}"}
        if is_watch:
            message = t("invite_watch", size=size_text(route.board))
            about = t("shares_tour") if route.is_won() else t("shares_route", **counts)
            return Parcel(picture, message, about, WATCH)
        purpose = CHALLENGE * (0 < route.length == self.fixed)
        return Parcel(picture, self._invitation(route), t("shares_position", **counts), purpose)

    def setup(self) -> Setup:
        return Setup(self.route.prefix(self.fixed * self.route.is_open()), self.fixed)

    def route_to_finish(self) -> Route | None:
        route = self.seen() if self.route.is_open() else self.route.prefix(0)
        if route.is_full():
            route = route.prefix(max(1, self.route.replay_from))
        elif route.length and not route.legal(route.length):
            route = route.prefix(1)  # when stuck, there would be nothing to watch
        return None if route.rules.beyond(ENDINGS) else route
