"""Results of levels, days and puzzles, and the streak. docs/formats.md gives the layout.

Two sets of records merge without loss, in any order. That serves two tabs and two browsers alike.
"""

import io
import json
from typing import TypeAlias

from knightcore.rules.errors import bad_input
from knightcore.rules.packing import read_number, sealed, unsealed, write_number
from web.page.model.ports import Clock, Store

Key: TypeAlias = tuple[int, int]  # a table, and the level, day or fingerprint in it
Result: TypeAlias = tuple[int, int]  # hints and seconds, so that fewer hints beat a shorter time
Entry: TypeAlias = tuple[int, int, int]  # flags, hints and seconds

LEVELS, DAYS = 0, 1
PUZZLE_LEVELS = ("easy", "medium", "hard")  # tables 2 to 4
_EARLY_BESTS, _EARLY_COUNTS = 5, 6  # from version 1, which knew no single puzzles
WON, ON_TIME, GIVEN_AWAY, SKIPPED = 1, 2, 4, 8
_NOTHING = (0, 0, 0)
_VERSION = "2"


def _merged(a: Entry, b: Entry) -> Entry:
    skipped = (a[0] | b[0]) & SKIPPED
    if not (a[0] | b[0]) & WON:
        return a[0] | b[0], max(a[1], b[1]), max(a[2], b[2])
    best = max(a, b, key=lambda e: (e[0] & (WON | ON_TIME), e[2] > 0, -e[1], -e[2]))
    return best[0] | skipped, best[1], best[2]


def decode(code: str) -> dict[Key, Entry]:
    if not code:
        return {}
    if code[0] in "3456789":
        raise bad_input("link_newer")
    entries: dict[Key, Entry] = {}
    try:
        body = unsealed(_VERSION, code)
        stream, before = io.BytesIO(body), (0, 0)
        while stream.tell() < len(body):
            head, gap, hints, seconds = [read_number(stream) for _ in range(4)]
            before = (head >> 4, gap + (before[1] if head >> 4 == before[0] else 0))
            entries[before] = (head & 15, hints, seconds)
    except ValueError:
        raise bad_input("link_damaged") from None
    return entries


def _encode(entries: dict[Key, Entry]) -> str:
    body, before = bytearray(), (0, 0)
    for key in sorted(entries):
        flags, hints, seconds = entries[key]
        gap = key[1] - (before[1] if key[0] == before[0] else 0)
        for number in (key[0] << 4 | flags, gap, hints, seconds):
            write_number(body, number)
        before = key
    return sealed(_VERSION, bytes(body))


def _from_version_1(text: str) -> dict[Key, Entry]:
    entries: dict[Key, Entry] = {}
    try:
        data = json.loads(text or "{}")
        for at, level in enumerate(PUZZLE_LEVELS):
            if _is_numbers(data.get(level), 3):
                hints, seconds, solved = data[level]
                entries[_EARLY_BESTS, at] = (WON, hints, seconds)
                entries[_EARLY_COUNTS, at] = (0, solved, 0)
        if _is_numbers(data.get("daily"), 4):
            day, streak, hints, seconds = data["daily"]
            for back in range(min(streak, day, 5000)):  # only the last day's result was kept
                result = (0, 0) if back else (hints, seconds)
                entries[DAYS, day - back] = (WON | ON_TIME, result[0], result[1])
    except (ValueError, AttributeError):
        pass
    return entries


def _is_numbers(value: object, count: int) -> bool:
    return isinstance(value, list) and [type(n) is int and n >= 0 for n in value] == [True] * count


class Records:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._entries: dict[Key, Entry] = {}
        self._stored: tuple[str, str] = ("", "")

    def entries(self) -> dict[Key, Entry]:
        """With whatever another tab has added."""
        stored = (self._store.get("progress"), self._store.get("records"))
        if stored != self._stored:
            self._stored = stored
            self._take(_from_version_1(stored[1]))
            try:
                self._take(decode(stored[0]))
            except ValueError:
                self._store.put("unreadable.progress", stored[0])  # perhaps a newer release's
        return self._entries

    def _take(self, entries: dict[Key, Entry]) -> None:
        for key, entry in entries.items():
            self._entries[key] = _merged(self._entries.get(key, _NOTHING), entry)

    def merge(self, entries: dict[Key, Entry]) -> None:
        self.entries()
        self._take(entries)
        code = self.code()
        if self._store.put("progress", code):
            self._stored = (code, self._stored[1])
            self._store.protect()

    def code(self) -> str:
        return _encode(self.entries())

    def entry(self, key: Key) -> Entry:
        return self.entries().get(key, _NOTHING)

    def table(self, table: int, flag: int = 0) -> dict[int, Entry]:
        """The entries that have a flag, or all of them."""
        entries = self.entries().items()
        return {key[1]: e for key, e in entries if key[0] == table and e[0] & flag == flag}

    def add_help(self, key: Key, hints: int, is_given_away: bool) -> None:
        """With no help at all, it records that the player has had this puzzle."""
        self.merge({key: (GIVEN_AWAY * is_given_away, hints, 0)})

    def add_win(self, key: Key, result: Result) -> None:
        entries = {key: (WON, result[0], result[1])}
        if key[0] == DAYS:
            day, today, today_there = key[1], self.today(), self._today_there()
            if self.entry(key)[0] & WON:
                return  # a day's first result stands
            if day in (today, today_there):
                entries[key] = (WON | ON_TIME, result[0], result[1])
                self._store.put("zone", str(self._clock.zone()))
            if day == today > today_there and self.is_on_time(day - 2):
                entries[DAYS, day - 1] = (SKIPPED, 0, 0)  # a journey east has jumped that date
        self.merge(entries)

    def best(self, level: str) -> tuple[Result | None, int]:
        """Of a level's puzzles, and how many were solved."""
        at = PUZZLE_LEVELS.index(level)
        wins = list(self.table(2 + at, WON).values())
        results = [(e[1], e[2]) for e in wins + [self.entry((_EARLY_BESTS, at))] if e[0] & WON]
        return min(results) if results else None, len(wins) + self.entry((_EARLY_COUNTS, at))[1]

    def _local_minutes(self, zone: int) -> int:
        return int(self._clock.now() // 60) + zone

    def today(self) -> int:
        return self._local_minutes(self._clock.zone()) // 1440

    def minutes_left(self) -> int:
        return 1440 - self._local_minutes(self._clock.zone()) % 1440

    def _today_there(self) -> int:
        """In the time zone of the last win that counted."""
        try:
            return self._local_minutes(int(self._store.get("zone"))) // 1440
        except ValueError:
            return self.today()

    def is_on_time(self, day: int) -> bool:
        return bool(self.entry((DAYS, day))[0] & ON_TIME)

    def streak(self) -> int:
        """It is worked out from the days that were won, so no change of the clock can damage it."""
        days, today = self.table(DAYS), self.today()
        latest = max([day for day in days if days[day][0] & ON_TIME] + [0])
        longest = 0
        for day in (today, today - 1, max(latest, min(today, self._today_there()) - 1)):
            run = 0
            while days.get(day, _NOTHING)[0] & (ON_TIME | SKIPPED):
                run, day = run + bool(days[day][0] & ON_TIME), day - 1
            longest = max(longest, run)
        return longest
