"""A game: its history of positions, its goal and its score."""

from __future__ import annotations

from web.page.model.goals import Goal
from web.page.model.route import Route

_MOST_STATES = 400  # beyond them, undo still takes back one square at a time


class State:
    """A route, and how much of it is on the screen: less than all while it is being replayed."""

    def __init__(self, route: Route, shown: int | None = None) -> None:
        self.route = route
        self.shown = route.length if shown is None else shown


class Game:
    """The first `fixed` squares are given, and cannot be undone."""

    def __init__(self, route: Route, fixed: int = 0, goal: Goal | None = None) -> None:
        self.states = [State(route)]
        self.at = 0
        self.fixed = fixed
        self.goal = goal or Goal({"kind": "free"})
        self.name = ""  # on the shelf
        self.address = ""  # the query of the link that opens it, if it came from one
        self.lost: Route | None = None  # a beginning that the player has been told cannot win
        self.hint_stage = 0  # presses of Hint in this position, up to two
        self.pencilled: list[tuple[int, int]] = []

    @property
    def route(self) -> Route:
        return self.states[self.at].route

    @property
    def shown(self) -> int:
        return self.states[self.at].shown

    def seen(self) -> Route:
        """The position on the screen."""
        return self.route.prefix(self.shown) if self.is_paused() else self.route

    def is_paused(self) -> bool:
        return self.shown < self.route.length

    def is_guided(self) -> bool:
        """The player is copying this route into another app, a move at a time."""
        return self.goal.kind == "copied" and self.route.replay_from > 0

    def is_finished(self) -> bool:
        if self.goal.result:
            return True
        return self.route.is_won() and not self.is_paused()

    def is_unfinished(self) -> bool:
        """Begun and not over: a game that must not be lost."""
        is_begun = len(self.states) > 1 or self.pencilled or self.goal.is_work()
        return bool(is_begun) and not self.is_finished()

    def passes_through(self, other: Game) -> bool:
        """Whether the other's position is in this history."""
        route = other.route
        return any(
            s.route.length == route.length and s.route.begins_with(route) for s in self.states
        )

    def _go(self, at: int) -> None:
        left = self.route.track
        self.at, self.hint_stage = at, 0
        for state in self.states:
            if state.route.track is not left and state.route.track is not self.route.track:
                state.route.track.unload()

    def push(self, route: Route, shown: int | None = None) -> None:
        self.states = self.states[max(0, self.at + 2 - _MOST_STATES) : self.at + 1]
        self.at = len(self.states) - 1
        self.states.append(State(route, shown))
        self._go(self.at + 1)

    def seek(self, shown: int) -> None:
        """Along the replay. That is no step of the history."""
        shown = min(max(shown, 1, self.fixed), self.route.length)
        if shown != self.shown:
            self.states[self.at].shown, self.hint_stage = shown, 0

    def can_play(self, cell: int) -> bool:
        if self.shown:
            return cell in self.route.legal(self.shown)
        return self.route.is_free(cell, 0)

    def play(self, cell: int) -> None:
        """Following a replay keeps the rest of it."""
        if not self.is_paused() or self.route.cell(self.shown) != cell:
            self.push(self.seen().extend(cell))
        elif self.is_guided():
            self.seek(self.shown + 1)
        else:
            self.push(self.route, self.shown + 1)

    def can_undo(self) -> bool:
        return self.at > 0 or self.shown > max(self.fixed, self.is_guided())

    def can_redo(self) -> bool:
        return self.at + 1 < len(self.states) or (self.is_guided() and self.is_paused())

    def undo(self) -> None:
        if self.is_guided() and self.shown > self.route.replay_from:
            self.seek(self.shown - 1)
        elif self.at:
            self._go(self.at - 1)
        elif self.can_undo():
            self.states = [State(self.route.prefix(self.shown - 1))] + self.states[:_MOST_STATES]
            self._go(0)

    def redo(self) -> None:
        if self.is_guided() and self.is_paused():
            self.seek(self.shown + 1)
        elif self.can_redo():
            self._go(self.at + 1)

    def rewind(self, length: int) -> None:
        if self.fixed <= length < self.route.length:
            self.push(self.route.prefix(length))
