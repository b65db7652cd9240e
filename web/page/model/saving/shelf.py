"""The games that are kept, each under a key of its own, so that tabs never write over each other.

An entry is `MARK:TIME:SAVE`. Unfinished games are marked `keep`, and only the player removes one.
The rest are `spare`: a few are kept, so that a reload finds them, for as long as there is room.
"""

from __future__ import annotations

from typing import Any

from web.page.games.kind import is_here
from web.page.model.game import Game
from web.page.model.goals.restoring import goal_of
from web.page.model.saving.saves import checksum, dumps, game_of, loads, sealed, unsealed
from web.page.model.services import Services

_MOST_SPARE = 8
_PREFIX = "shelf."


def name_for(identity: str) -> str:
    """Of a game that there is only one of: a level, a day, a puzzle or a link."""
    return "n" + checksum(identity)


def _mark_and_time(entry: str) -> tuple[str, int]:
    parts = entry[:40].split(":")
    return (parts[0], int(parts[1])) if len(parts) > 2 and parts[1].isdigit() else ("", 0)


def _save_in(entry: str) -> str:
    return entry.split(":", 2)[-1]


class Shelf:
    def __init__(self, services: Services) -> None:
        self._device, self._tab, self._clock = services.device, services.tab, services.clock
        self._downloads = services.downloads
        # Each game's entry on the device and its save, as this tab last had them.
        self._known: dict[str, tuple[str, str]] = {}
        self._time = 0
        self.is_failing = False
        self._migrate()

    def _migrate(self) -> None:
        """Version 1 had two slots on the device, and one in the tab for each link."""
        slots = [(self._tab, key) for key in self._tab.names() if key.startswith("tab:")]
        for store, key in [(self._device, "earlier"), (self._device, "game")] + slots:
            text = store.get(key)
            saved = unsealed(text) if text else None
            if saved:
                address = saved["address"] = key[4:] if store is self._tab else ""
                name = name_for(goal_of(saved["goal"], None).identity() or address or text)
                is_moved = self.adopt(name, sealed(saved))
                if is_moved and key == "game" and not address:
                    self._device.put("last", name)
            else:
                is_moved = bool(text) and self._device.put("unreadable", text)
            if is_moved:
                store.remove(key)

    def adopt(self, name: str, save: str) -> bool:
        """A game from elsewhere is kept, unless there is one of that name here already."""
        return bool(self._device.get(_PREFIX + name)) or self._put(name, "keep", save)[1]

    def _stamp(self) -> int:
        """It always rises, so that a clock set back cannot make a new game the oldest."""
        self._time = max(self._time + 1, int(self._clock.now() * 1000))
        return self._time

    def _fresh_name(self) -> str:
        taken = self._device.names()
        while _PREFIX + (name := f"g{self._stamp()}") in taken:
            pass
        return name

    def _listed(self, mark: str) -> list[str]:
        """The latest first."""
        found = []
        for key in self._device.names():
            if key.startswith(_PREFIX):
                marked, time = _mark_and_time(self._device.get(key))
                self._time = max(self._time, time)
                if marked == mark:
                    found.append((time, key[len(_PREFIX) :]))
        return [name for _, name in sorted(found, reverse=True)]

    def unfinished(self) -> list[str]:
        return self._listed("keep")

    def last_name(self) -> str:
        """Of the game that the bare address opens."""
        return self._device.get("last")

    def _own_copy(self, name: str) -> str:
        own_name, _, entry = self._tab.get("copy").partition(":")
        return entry if own_name == name else ""

    def save_of(self, name: str) -> str:
        entry, own = self._device.get(_PREFIX + name), self._own_copy(name)
        return _save_in(own if _mark_and_time(own)[1] > _mark_and_time(entry)[1] else entry)

    def _saved(self, name: str) -> dict[str, Any] | None:
        return unsealed(self.save_of(name))

    def kind_of(self, name: str) -> str:
        """Empty if there is no such game."""
        saved = self._saved(name)
        return str(saved["kind"]) if saved else ""

    def peek(self, name: str) -> Game | None:
        """None too if its kind's code has not been fetched."""
        saved = self._saved(name)
        game = game_of(saved) if saved and is_here(self._downloads, saved["kind"]) else None
        if game:
            game.file_as(name)
        return game

    def take(self, name: str) -> Game | None:
        """To play on."""
        game = self.peek(name)
        if game:
            self._known[name] = (self._device.get(_PREFIX + name), dumps(game))
            self._time = max(self._time, _mark_and_time(self._known[name][0])[1])
        return game

    def take_as_left(self, name: str) -> Game | None:
        """As this tab had it before a reload. It is stale if another tab has played on since."""
        own = self._own_copy(name)
        is_overtaken = _mark_and_time(own)[1] < _mark_and_time(self._device.get(_PREFIX + name))[1]
        game = loads(_save_in(own)) if own and is_overtaken else None
        if not game:
            return self.take(name)
        game.file_as(name)
        self._known[name] = (own, dumps(game))
        return game

    def is_stale(self, game: Game) -> bool:
        """Whether another tab has played on in this game."""
        entry = self._device.get(_PREFIX + game.name)
        known = self._known.get(game.name)
        return bool(known and entry and entry != known[0] and _mark_and_time(entry)[0])

    def branch(self, game: Game) -> None:
        """From now on this is a game of its own."""
        self._known.pop(game.name, None)
        game.file_as("")

    def set_aside(self, game: Game) -> None:
        """Keeps it, but no longer as the game that its link opens."""
        self.remove(game.name)
        game.file_as("", "")
        self.save(game, is_in_play=False)

    def set_kept(self, name: str, is_kept: bool) -> None:
        """One that is taken off the shelf becomes spare, so that it can be put back."""
        rest = self._device.get(_PREFIX + name).partition(":")[2]
        entry = ("keep:" if is_kept else "spare:") + rest
        if rest and self._device.put(_PREFIX + name, entry) and name in self._known:
            self._known[name] = (entry, self._known[name][1])

    def remove(self, name: str) -> None:
        self._known.pop(name, None)
        self._device.remove(_PREFIX + name)

    def _put(self, name: str, mark: str, save: str) -> tuple[str, bool]:
        """The entry, and whether it was stored. Spare games make room, the oldest first."""
        entry = f"{mark}:{self._stamp()}:{save}"
        while not self._device.put(_PREFIX + name, entry):
            spare = [other for other in self._listed("spare") if other != name]
            if not spare:
                return entry, False
            self.remove(spare[-1])
        return entry, True

    def save(self, game: Game, is_in_play: bool = True) -> None:
        text = dumps(game)
        known = self._known.get(game.name)
        if known and known[1] == text and not self.is_failing:
            return
        if self.is_stale(game):
            if not game.goal.identity():
                self.branch(game)
            elif self.peek(game.name):
                return  # the other tab's save is the later one, and ours joins it at the next input
        mark = "keep" if game.is_unfinished() else "spare"
        is_new = not game.name or _mark_and_time(self._device.get(_PREFIX + game.name))[0] != mark
        if is_new:
            spare = [name for name in self._listed("spare") if name != game.name]
            for name in spare[_MOST_SPARE - 1 :]:
                self.remove(name)
            game.file_as(game.name or self._fresh_name())
        entry, is_stored = self._put(game.name, mark, text)
        self.is_failing = not is_stored
        self._known[game.name] = (self._device.get(_PREFIX + game.name), text)
        if is_new and mark == "keep":
            self._device.protect()
        if is_in_play:
            self.put_in_play(game, entry)

    def put_in_play(self, game: Game, entry: str = "") -> None:
        """The tab's own copy serves a reload if the device is full, or has let the game go."""
        self._tab.put("copy", f"{game.name}:{entry or self._device.get(_PREFIX + game.name)}")
        if not game.address:
            self._device.put("last", game.name)
