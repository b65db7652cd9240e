"""Puzzle results on this device: best times, and the daily streak."""

import json

LEVELS = ("easy", "medium", "hard")
DAILY_LEVEL = "medium"


def day_number(year: int, month: int, day: int) -> int:
    """Days since 1970-01-01. The year is taken to begin in March, so leap days come last."""
    year -= month < 3
    days = (153 * ((month + 9) % 12) + 2) // 5 + day - 1
    return year * 365 + year // 4 - year // 100 + year // 400 + days - 719468


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


class Records:
    """`best[level]` is [hints, seconds, solved]; `daily` is [day, streak, hints, seconds]."""

    def __init__(self, text: str) -> None:
        try:
            data = json.loads(text)
        except ValueError:
            data = None
        data = data if isinstance(data, dict) else {}
        self.best: dict[str, list[int]] = {
            level: data[level] for level in LEVELS if _is_numbers(data.get(level), 3)
        }
        self.daily: list[int] = data["daily"] if _is_numbers(data.get("daily"), 4) else [0, 0, 0, 0]

    def dumps(self) -> str:
        data: dict[str, object] = {"version": 1, "daily": self.daily}
        data.update(self.best)
        return json.dumps(data)

    def streak(self, today: int) -> int:
        return self.daily[1] if today - self.daily[0] <= 1 else 0

    def add(self, level: str, day: "int | None", hints: int, seconds: int) -> None:
        """Fewer hints beat a shorter time. A day's first result is the one that counts."""
        if day is None:
            old = self.best.get(level, [hints, seconds, 0])
            self.best[level] = min(old[:2], [hints, seconds]) + [old[2] + 1]
        elif day > self.daily[0]:
            self.daily = [day, self.streak(day) + 1, hints, seconds]


def _is_numbers(value: object, count: int) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [int] * count
