"""The games that are kept, each under a key of its own, so that tabs never write over each other.

An entry is `MARK:TIME:SAVE`. Unfinished games are marked `keep`. The rest are `spare`: they have
a few places of their own, so that a reload finds them, and so never push out a game to keep.
"""

from web.page.model.play.game import Game
from web.page.model.ports import Clock, Store
from web.page.model.storage.saves import checksum, dumps, loads

MOST_KEPT, _MOST_SPARE = 30, 8
_PREFIX = "shelf."


def name_for(identity: str) -> str:
    """Of a game that there is only one of: a level, a day, a puzzle or a link."""
    return "n" + checksum(identity)


def _mark_and_time(entry: str) -> tuple[str, int]:
    parts = entry[:40].split(":")
    return (parts[0], int(parts[1])) if len(parts) > 2 and parts[1].isdigit() else ("", 0)


class Shelf:
    def __init__(self, device: Store, tab: Store, clock: Clock) -> None:
        self._device, self._tab, self._clock = device, tab, clock
        self._known: dict[
            str, tuple[str, str]
        ] = {}  # each game's entry and save, as we last had it
        self._time = 0
        self.is_failing = False
        self._migrate()

    def _migrate(self) -> None:
        """Version 1 had two slots on the device, and one in the tab for each link."""
        slots = [(self._tab, key) for key in self._tab.names() if key.startswith("tab:")]
        for store, key in [(self._device, "earlier"), (self._device, "game")] + slots:
            text = store.get(key)
            game = loads(text) if text else None
            if game:
                address = key[4:] if store is self._tab else ""
                game.file_as(name_for(game.goal.identity() or address or text), address)
                if not self._device.get(_PREFIX + game.name):
                    self.save(game, is_in_play=key != "earlier")
            if text and (not self.is_failing if game else self._device.put("unreadable", text)):
                store.remove(key)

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

    def peek(self, name: str) -> Game | None:
        entry = self._device.get(_PREFIX + name)
        own_name, _, own_copy = self._tab.get("copy").partition(":")
        is_newer = own_name == name and _mark_and_time(own_copy)[1] > _mark_and_time(entry)[1]
        game = loads((own_copy if is_newer else entry).split(":", 2)[-1])
        if game:
            game.file_as(name)
        return game

    def take(self, name: str) -> Game | None:
        """To play on."""
        game = self.peek(name)
        if game:
            self._known[name] = (self._device.get(_PREFIX + name), dumps(game))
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
        if rest and self._device.put(
            _PREFIX + name, entry := ("keep:" if is_kept else "spare:") + rest
        ):
            if name in self._known:
                self._known[name] = (entry, self._known[name][1])

    def remove(self, name: str) -> None:
        self._known.pop(name, None)
        self._device.remove(_PREFIX + name)

    def save(self, game: Game, is_in_play: bool = True) -> None:
        text = dumps(game)
        known = self._known.get(game.name)
        if known and known[1] == text:
            return
        if self.is_stale(game) and not game.goal.identity():
            self.branch(game)
        mark = "keep" if game.is_unfinished() else "spare"
        is_new = not game.name or _mark_and_time(self._device.get(_PREFIX + game.name))[0] != mark
        if is_new:
            others = [name for name in self._listed(mark) if name != game.name]
            for name in others[(MOST_KEPT if mark == "keep" else _MOST_SPARE) - 1 :]:
                self.remove(name)
            game.file_as(game.name or self._fresh_name())
        entry = f"{mark}:{self._stamp()}:{text}"
        self.is_failing = not self._device.put(_PREFIX + game.name, entry)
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
