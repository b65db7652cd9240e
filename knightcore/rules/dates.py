"""Days as numbers, from 1970-01-01. MicroPython has no `datetime`."""

from knightcore.rules.errors import bad_input, excerpt


def day_number(year: int, month: int, day: int) -> int:
    """The year is taken to begin in March, so leap days come last."""
    year -= month < 3
    days = (153 * ((month + 9) % 12) + 2) // 5 + day - 1
    return year * 365 + year // 4 - year // 100 + year // 400 + days - 719468


def date_of(number: int) -> tuple[int, int, int]:
    year = 1971 + number * 400 // 146097
    while day_number(year, 1, 1) > number:
        year -= 1
    month = max(month for month in range(1, 13) if day_number(year, month, 1) <= number)
    return year, month, number - day_number(year, month, 1) + 1


def weekday(number: int) -> int:
    """Monday is 0."""
    return (number + 3) % 7


def date_text(number: int) -> str:
    year, month, day = date_of(number)
    return f"{year:04d}-{month:02d}-{day:02d}"


def early_seed(number: int) -> int:
    """The seed of a day's puzzle before 2027."""
    return int(date_text(number).replace("-", ""))


def parse_date(text: str) -> int:
    parts = text.split("-")
    if len(parts) == 3 and all(0 < len(p) < 5 and not p.strip("0123456789") for p in parts):
        year, month, day = (int(part) for part in parts)
        if year >= 1970 and date_of(day_number(year, month, day)) == (year, month, day):
            return day_number(year, month, day)
    raise bad_input("link_date", text=excerpt(text))
