"""A game: its states, undo and redo, and the saved form. docs/formats.md gives the layout."""

import json
from binascii import crc32

from knightcore.rules.link import CHALLENGE, WATCH, Link
from web.page.model.route import Route, Track, empty_route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAVE_VERSION = 1
_MOST_STATES = 400  # beyond them, undo still takes back one square at a time


class Game:
    """`fixed` squares are given and cannot be undone. `about` says what kind of game it is."""

    def __init__(self, route: Route, fixed: int = 0, about: "dict[str, Any] | None" = None):
        self._states = [route]
        self._at = 0
        self._rules_code = empty_route(route.rules).track.code
        self.fixed = fixed
        self.about = about or {}
        self.shown = route.length  # fewer while a solution is being replayed

    @property
    def route(self) -> Route:
        return self._states[self._at]

    def is_puzzle(self) -> bool:
        return "level" in self.about

    def seen(self) -> Route:
        """The position on the screen."""
        return self.route if self.shown == self.route.length else self.route.prefix(self.shown)

    def _go(self, at: int) -> None:
        left = self.route.track
        self._at = at
        self.shown = self.route.length
        # A long track takes megabytes, and its code can bring it back.
        for state in self._states:
            if state.track.is_typed and state.track not in (left, self.route.track):
                state.track.unload()

    def push(self, route: Route) -> None:
        self._states = self._states[max(0, self._at + 2 - _MOST_STATES) : self._at + 1]
        self._at = len(self._states) - 1
        self._states.append(route)
        self._go(self._at + 1)

    def can_play(self, cell: int) -> bool:
        if self.shown:
            return cell in self.route.legal(self.shown)
        return self.route.is_free(cell, 0)

    def play(self, cell: int) -> None:
        """Following a replay only moves along it."""
        if self.shown < self.route.length and self.route.cell(self.shown) == cell:
            self.shown += 1
        else:
            self.push(self.seen().extend(cell))

    def can_undo(self) -> bool:
        return self._at > 0 or self.route.length > self.fixed

    def can_redo(self) -> bool:
        return self._at + 1 < len(self._states)

    def undo(self) -> None:
        if self._at:
            self._go(self._at - 1)
        elif self.can_undo():
            self._states = [self.route.prefix(self.route.length - 1)] + self._states[:_MOST_STATES]
            self._go(0)

    def redo(self) -> None:
        if self.can_redo():
            self._go(self._at + 1)

    def rewind(self, length: int) -> None:
        if self.fixed <= length < self.route.length:
            self.push(self.route.prefix(length))

    def dumps(self) -> str:
        tracks: list[Track] = []
        states: list[object] = []
        before = None
        for state in self._states:
            if state.track not in tracks:
                tracks.append(state.track)
            if before and _is_one_move(before, state):
                states.append(state.more[-1])
            else:
                states.append(
                    [tracks.index(state.track), state.kept, state.more, state.replay_from]
                )
            before = state
        body = json.dumps(
            {
                "rules": self._rules_code,
                "tracks": [[track.code, track.length] for track in tracks],
                "states": states,
                "at": self._at,
                "shown": self.shown,
                "fixed": self.fixed,
                "about": self.about,
            }
        )
        return f"{SAVE_VERSION}:{_checksum(body)}:{body}"


def _is_one_move(before: Route, after: Route) -> bool:
    return (
        after.length == before.length + 1
        and after.track is before.track
        and after.kept == before.kept
        and not after.replay_from
        and after.more[:-1] == before.more
    )


def _checksum(body: str) -> str:
    return str(crc32(body.encode()) & 0xFFFFFFFF)


def loads(text: str) -> "Game | None":
    """None for anything that this release cannot have written, or that has changed since."""
    parts = text.split(":", 2)
    if len(parts) < 3 or parts[0] != str(SAVE_VERSION) or parts[1] != _checksum(parts[2]):
        return None
    try:
        data = json.loads(parts[2])
        rules = Link(data["rules"]).rules
        tracks = [Track(code, length) for code, length in data["tracks"]]
        states: list[Route] = []
        for state in data["states"]:
            if isinstance(state, int):
                states.append(states[-1].extend(state))
            else:
                states.append(Route(rules, tracks[state[0]], state[1], tuple(state[2]), state[3]))
        game = Game(states[data["at"]], data["fixed"], data["about"])
        game._states, game._at, game.shown = states, data["at"], data["shown"]
    except (ValueError, KeyError, IndexError, TypeError):
        return None
    return game


def game_from_code(code: str) -> Game:
    """Raises InputError or LimitError."""
    link = Link(code, on_page=True)
    track = Track(code, link.length)
    track.load()
    route = Route(link.rules, track, link.length).as_received(bool(link.purpose & WATCH))
    return Game(route, link.length if link.purpose & CHALLENGE else 0)
