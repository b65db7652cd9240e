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
# Flags, hints, seconds, corrections, and the minute of the win, counted from 1970 (0 if unknown).
Entry: TypeAlias = tuple[int, int, int, int, int]

LEVELS, DAYS = 0, 1
_LASTING = (1, 2, 3, 4, 7, 8, 9, 10)  # the tables of days and puzzles, which can be won only once
NUMBERED_DAYS, STARTS = 7, 11
DAY_TABLES = {"shape": DAYS, "numbers": NUMBERED_DAYS}
PUZZLE_TABLES = {"shape": 2, "numbers": 8}  # the first of three, one for each difficulty
DIFFICULTIES = ("easy", "medium", "hard")
_GRACE = 180  # minutes after midnight in which a daily that was begun on its day still counts
_EARLY_BESTS, _EARLY_COUNTS = 5, 6  # from version 1, which knew no single puzzles
WON, ON_TIME, GIVEN_AWAY, SKIPPED = 1, 2, 4, 8
SHORT_OF_BEST = GIVEN_AWAY  # what that flag means on a level that is won, such as a drill over par
NOTHING: Entry = (0, 0, 0, 0, 0)
_VERSION = "3"


def _merged(table: int, a: Entry, b: Entry) -> Entry:
    """Of two wins, a day or a puzzle keeps the first, since the second was played knowing the
    answer. Where older records do not say which that was, it is taken to be the worse."""
    if not (a[0] | b[0]) & WON:
        return a[0] | b[0], max(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]), 0
    wins = [entry for entry in (a, b) if entry[0] & WON]
    if table in _LASTING:
        kept = min(wins, key=lambda e: (not e[2], e[4], -e[1], -e[2], -e[3], -(e[0] & ~SKIPPED)))
    else:
        kept = min(wins, key=lambda e: (not e[2], e[0] & SHORT_OF_BEST, e[1:], -(e[0] & ~SKIPPED)))
    return kept[0] | (a[0] | b[0]) & SKIPPED, kept[1], kept[2], kept[3], kept[4]


def decode(code: str) -> dict[Key, Entry]:
    if not code:
        return {}
    if code[0] in "456789":
        raise bad_input("link_newer")
    entries: dict[Key, Entry] = {}
    try:
        is_old = code[0] == "2"  # version 2 has no corrections and no minute
        body = unsealed("2" if is_old else _VERSION, code)
        stream, before = io.BytesIO(body), (0, 0)
        while stream.tell() < len(body):
            head, gap, hints, seconds = [read_number(stream) for _ in range(4)]
            corrections, minute = [0 if is_old else read_number(stream) for _ in range(2)]
            before = (head >> 4, gap + (before[1] if head >> 4 == before[0] else 0))
            entries[before] = (head & 15, hints, seconds, corrections, minute)
    except ValueError:
        raise bad_input("link_damaged") from None
    return entries


def _encode(entries: dict[Key, Entry]) -> str:
    body, before = bytearray(), (0, 0)
    for key in sorted(entries):
        gap = key[1] - (before[1] if key[0] == before[0] else 0)
        for number in (key[0] << 4 | entries[key][0], gap) + entries[key][1:]:
            write_number(body, number)
        before = key
    return sealed(_VERSION, bytes(body))


def _from_version_1(text: str) -> dict[Key, Entry]:
    entries: dict[Key, Entry] = {}
    try:
        data = json.loads(text or "{}")
        for at, level in enumerate(DIFFICULTIES):
            if _is_numbers(data.get(level), 3):
                hints, seconds, solved = data[level]
                entries[_EARLY_BESTS, at] = (WON, hints, seconds, 0, 0)
                entries[_EARLY_COUNTS, at] = (0, solved, 0, 0, 0)
        if _is_numbers(data.get("daily"), 4):
            day, streak, hints, seconds = data["daily"]
            for back in range(min(streak, day, 5000)):  # only the last day's result was kept
                result = (0, 0) if back else (hints, seconds)
                entries[DAYS, day - back] = (WON | ON_TIME, result[0], result[1], 0, 0)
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
            self._entries[key] = _merged(key[0], self._entries.get(key, NOTHING), entry)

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
        return self.entries().get(key, NOTHING)

    def table(self, table: int, flag: int = 0) -> dict[int, Entry]:
        """The entries that have a flag, or all of them."""
        entries = self.entries().items()
        return {key[1]: e for key, e in entries if key[0] == table and e[0] & flag == flag}

    def add_help(self, key: Key, hints: int, is_given_away: bool) -> None:
        """With no help at all, it records that the player has had this puzzle."""
        self.merge({key: (GIVEN_AWAY * is_given_away, hints, 0, 0, 0)})

    def would_count(self, day: int, begun: int) -> bool:
        """Whether a win now counts for its day. A friend further east may send a day early."""
        today = self.today()
        is_just_over = begun == day == today - 1 and self.minutes_left() > 1440 - _GRACE
        return today <= day <= today + 1 or day == self._today_there() or is_just_over

    def add_win(
        self, key: Key, result: Result, begun: int, corrections: int = 0, flags: int = 0
    ) -> None:
        """`begun` is the day on which it was first opened."""
        facts = result + (corrections, int(self._clock.now() // 60))
        entries = {key: (WON | flags,) + facts}
        if key[0] in (DAYS, NUMBERED_DAYS):
            day, today, today_there = key[1], self.today(), self._today_there()
            if self.entry(key)[0] & WON:
                return  # a day's first result stands
            if self.would_count(day, begun):
                entries[key] = (WON | ON_TIME,) + facts
                self._store.put("zone", str(self._clock.zone()))
            if day == today > today_there and self.days().get(day - 2, 0) & ON_TIME:
                entries[DAYS, day - 1] = (
                    SKIPPED,
                    0,
                    0,
                    0,
                    0,
                )  # a journey east has jumped that date
        self.merge(entries)

    def best(self, kind: str, difficulty: str) -> tuple[Result | None, int]:
        """Of such puzzles, and how many were solved."""
        at = DIFFICULTIES.index(difficulty)
        wins = list(self.table(PUZZLE_TABLES[kind] + at, WON).values())
        early = [
            self.entry((table, at)) if kind == "shape" else NOTHING
            for table in (_EARLY_BESTS, _EARLY_COUNTS)
        ]
        results = [(e[1], e[2]) for e in wins + early[:1] if e[0] & WON]
        return min(results) if results else None, len(wins) + early[1][1]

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

    def days(self) -> dict[int, int]:
        """Each day's flags, from both its puzzles."""
        days: dict[int, int] = {}
        for table in (DAYS, NUMBERED_DAYS):
            for day, entry in self.table(table).items():
                days[day] = days.get(day, 0) | entry[0]
        return days

    def streak(self) -> int:
        """It is worked out from the days that were won, so no change of the clock can damage it."""
        days, today = self.days(), self.today()
        latest = max([day for day in days if days[day] & ON_TIME] + [0])
        ends = (today, today - 1, max(latest, min(today, self._today_there()) - 1))
        return max([_run(days, day) for day in ends])

    def habits(self, table: int) -> tuple[int, int, int]:
        """The days played, the best streak, and the median seconds in one table of days."""
        days = self.days()
        ends = [day for day in days if not days.get(day + 1, 0) & (ON_TIME | SKIPPED)]
        times = sorted([entry[2] for entry in self.table(table, WON).values() if entry[2]]) or [0]
        played = len([day for day in days if days[day] & WON])
        return played, max([_run(days, day) for day in ends] + [0]), times[(len(times) - 1) // 2]


def _run(days: dict[int, int], day: int) -> int:
    """The streak that ends on this day."""
    run = 0
    while days.get(day, 0) & (ON_TIME | SKIPPED):
        run, day = run + bool(days[day] & ON_TIME), day - 1
    return run
