"""A game: its history of positions and pencil marks, and its goal."""

from __future__ import annotations

from typing import TypeAlias

from knightcore.rules.position import rules_of
from knightcore.rules.theorems import refute
from web.page.model.goals.goal import Goal
from web.page.model.play.route import Route

# Each is two cells that are linked, the lower first, or a cell and minus the step written on it.
PencilMarks: TypeAlias = tuple[tuple[int, int], ...]

_MOST_STATES = 400  # beyond them, undo still takes back one square at a time


class State:
    """A route, and how much of it is on the screen: less than all while it is being replayed."""

    def __init__(self, route: Route, shown: int | None = None, marks: PencilMarks = ()) -> None:
        self.route, self.marks = route, marks
        self.shown = route.length if shown is None else shown


class Game:
    """The first `fixed` squares are given, and cannot be undone."""

    def __init__(self, route: Route, fixed: int = 0, goal: Goal | None = None) -> None:
        self.states = [State(route)]
        self.at = 0
        self.fixed = fixed
        self.goal = goal or Goal()
        self.name = ""  # on the shelf
        self.address = ""  # the query of the link that opens it, if it came from one
        self.lost: Route | None = None  # a beginning that the player has been told cannot win
        self.hint_stage = 0  # presses of Hint in this position, up to two
        self.best: tuple[str, bool] | None = None  # the longest route's code, and if it is proved

    @property
    def route(self) -> Route:
        return self.states[self.at].route

    @property
    def shown(self) -> int:
        return self.states[self.at].shown

    @property
    def marks(self) -> PencilMarks:
        return self.states[self.at].marks

    def file_as(self, name: str, address: str | None = None) -> None:
        self.name, self.address = name, self.address if address is None else address

    def aim_at(self, goal: Goal) -> None:
        self.goal = goal

    def note_loss(self, beginning: Route) -> None:
        self.lost = beginning

    def raise_hint(self, stage: int) -> None:
        self.hint_stage = max(stage, self.hint_stage)

    def seen(self) -> Route:
        """The position on the screen."""
        return self.route.prefix(self.shown) if self.is_paused() else self.route

    def is_paused(self) -> bool:
        return self.shown < self.route.length

    def is_guided(self) -> bool:
        """The player is copying this route into another app, a move at a time."""
        return self.goal.is_led and self.route.replay_from > 0

    def is_on_longest(self) -> bool:
        return bool(self.best and self.route.replay_from and self.best[0] == self.route.track.code)

    def has_pencil(self) -> bool:
        return self.goal.is_puzzle or bool(rules_of(self.route.rules).clues)

    def is_finished(self) -> bool:
        if self.goal.score and self.goal.score.result:
            return True
        return not self.is_paused() and self.route.is_won()

    def is_unfinished(self) -> bool:
        """Begun, not over, and on a board that has a tour: a game that must not be lost."""
        is_begun = len(self.states) > 1 and (self.shown > self.fixed or bool(self.marks))
        has_tour = not refute(self.route.rules) and not (self.lost and not self.lost.length)
        return (self.goal.is_own or (is_begun and has_tour)) and not self.is_finished()

    def holds(self, route: Route) -> bool:
        """Whether this game has gone on from the route, or Redo leads back to it."""
        return any(state.route.begins_with(route) for state in self.states[self.at :])

    def _go(self, at: int) -> None:
        left = self.states[self.at]
        self.at = at
        if (left.route, left.shown) != (self.route, self.shown):
            self.hint_stage = 0
        for state in self.states:
            if (
                state.route.track is not left.route.track
                and state.route.track is not self.route.track
            ):
                state.route.track.unload()

    def push(
        self, route: Route, shown: int | None = None, marks: PencilMarks | None = None
    ) -> None:
        self.states = self.states[max(0, self.at + 2 - _MOST_STATES) : self.at + 1]
        self.at = len(self.states) - 1
        self.states.append(State(route, shown, self.marks if marks is None else marks))
        self._go(self.at + 1)

    def mark(self, marks: PencilMarks) -> None:
        self.push(self.route, self.shown, marks)

    def lead_along(self, route: Route) -> None:
        """The route takes the place of the game so far, with the same squares on view."""
        self.states, self.at = [State(route, max(1, self.shown))], 0

    def console(self, route: Route, is_proved: bool) -> None:
        self.best = (route.track.code, is_proved)
        self.push(route, route.replay_from if self.goal.is_led else None)

    def seek(self, shown: int) -> None:
        """Along the replay. That is no step of the history."""
        shown = min(max(shown, 1, self.fixed), self.route.length)
        if shown != self.shown:
            self.states[self.at].shown, self.hint_stage = shown, 0

    def can_play(self, cell: int) -> bool:
        if self.shown:
            return cell in self.route.legal(self.shown)
        return self.route.is_free(cell, 0) and rules_of(self.route.rules).may_stand(1, cell)

    def play(self, *cells: int) -> None:
        """As one step of the history. Following a replay keeps the rest of it."""
        if not self.is_paused() or (self.route.cell(self.shown),) != cells:
            route = self.seen()
            for cell in cells:
                route = route.extend(cell)
            self.push(route)
        elif self.is_guided():
            self.seek(self.shown + 1)
        else:
            self.push(self.route, self.shown + 1)

    def _steps_along(self) -> bool:
        """Whether Undo stays on this replay, because the state before would be a move forward."""
        if self.is_guided() and self.shown > self.route.replay_from:
            return True
        before = self.states[self.at - 1] if self.at else None
        return self.is_paused() and (not before or before.shown > self.shown)

    def can_undo(self) -> bool:
        if self._steps_along():
            return self.shown > max(self.fixed, 1)
        return self.at > 0 or self.shown > self.fixed

    def can_redo(self) -> bool:
        return self.at + 1 < len(self.states) or self.is_paused()

    def undo(self) -> None:
        if self._steps_along():
            self.seek(self.shown - 1)
        elif self.at:
            self._go(self.at - 1)
        elif self.can_undo():
            earlier = State(self.route.prefix(self.shown - 1), None, self.marks)
            self.states, self.at = [earlier] + self.states[:_MOST_STATES], 1
            self._go(0)

    def redo(self) -> None:
        if self.at + 1 < len(self.states) and not (self.is_guided() and self.is_paused()):
            self._go(self.at + 1)
        elif self.is_paused():
            self.seek(self.shown + 1)

    def rewind(self, length: int) -> None:
        if self.fixed <= length < self.route.length:
            self.push(self.route.prefix(length))
