"""The two errors that the library raises on purpose.

Each keeps the key and values of its message, so that the page can translate it.
"""

from __future__ import annotations

from typing import Any

from knightcore.rules.messages import ENGLISH


class InputError(ValueError):
    """Bad input. The message names the cause and the place."""

    key = ""
    values: dict[str, Any]


class RouteError(InputError):
    """Input that was understood, but breaks the rules of the game."""

    good: Any  # the Position before the fault; that module imports this one
    marks: list[int]  # the cells at fault


class LimitError(Exception):
    """A job past a stated limit of size, time or memory."""

    key = ""
    values: dict[str, Any]


def bad_input(key: str, **values: object) -> InputError:
    error = InputError(ENGLISH[key].format(**values))
    error.key, error.values = key, values
    return error


def bad_argument(name: str, wanted: str, value: object) -> InputError:
    return bad_input("bad_argument", name=name, wanted=wanted, text=excerpt(repr(value)))


def bad_route(key: str, good: object, marks: list[int], **values: object) -> RouteError:
    error = RouteError(ENGLISH[key].format(**values))
    error.key, error.values, error.good, error.marks = key, values, good, marks
    return error


def over_limit(key: str, **values: object) -> LimitError:
    error = LimitError(ENGLISH[key].format(**values))
    error.key, error.values = key, values
    return error


def excerpt(value: object) -> str:
    """Enough of a user's text to recognise it in a message, without control characters."""
    text = str(value)
    shown = "".join(ch if _is_printable(ord(ch)) else " " for ch in text[:30])
    return shown + "…" if len(text) > 30 else shown


def _is_printable(code: int) -> bool:
    return code >= 0x20 and not (0x7F <= code <= 0x9F or 0xD800 <= code <= 0xDFFF)
