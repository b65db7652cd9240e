"""The query string of a link, in its compact and its readable form."""

from __future__ import annotations

from knightcore.rules.errors import bad_input, excerpt, over_limit
from knightcore.rules.position import Position, parse_position

MAX_READABLE = 100_000

_FIELDS = ("board", "route", "holes", "end", "closed", "clues", "symmetry", "magic")
_CODED_FIELDS = ("t", "of", "progress", "games")
_PAGE_LISTS = ("written",)
_OTHERS = (
    "lang",
    "level",
    "daily",
    "kind",
    "puzzle",
    "practice",
    "time",
    "hints",
    "game",
    "worksheet",
)
_ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def _unquote(text: str) -> str:
    first, *escaped = text.replace("+", " ").split("%")
    try:
        pieces = [first.encode()]
        for piece in escaped:
            pieces.append(bytes([int(piece[:2], 16)]) + piece[2:].encode())
        return b"".join(pieces).decode()
    except (ValueError, UnicodeError):
        return text  # the field's own parser will name it


def _without_punctuation(name: str, value: str) -> str:
    """A link in a message often has the end of the sentence stuck to it."""
    if name in _CODED_FIELDS:
        return value[: len(value) - len(value.lstrip(_ALPHANUMERIC))]
    if name in _OTHERS + ("closed", "end", "symmetry", "magic"):  # these hold no list
        value = value.split("，")[0].split("；")[0].split("、")[0].split(",")[0]
    for stop in "。）！？】》」”…":
        value = value.split(stop)[0]
    for at, letter in enumerate(value):
        if at and 0x3400 <= ord(letter) <= 0x9FFF:  # the message goes on, in Chinese
            value = value[:at]
            break
    while value and value[-1] in ".,;:!)]，；：、":
        value = value[:-1]
    return value


def parse_query(query: str) -> dict[str, str]:
    """The parameters that we know. Chat apps add others, sometimes after a second `?`.

    A link with `game=` keeps them all, since only that kind of game knows its own.
    """
    fields: dict[str, str] = {}
    pairs = query.split("#")[0].replace("&amp;", "&").replace("?", "&").split("&")
    keeps_all = any(pair.startswith("game=") for pair in pairs)
    for pair in pairs:
        name, _, value = pair.partition("=")
        is_known = name in _FIELDS + _CODED_FIELDS + _PAGE_LISTS + _OTHERS
        if (is_known or (keeps_all and name.isalpha())) and name not in fields:
            if name not in _CODED_FIELDS and len(value) > MAX_READABLE:
                raise over_limit("link_limit", limit=f"{MAX_READABLE:,}")
            fields[name] = _without_punctuation(name, _unquote(value).strip())
    return fields


def query_in(text: str) -> str:
    """The query of the first of our links in a message or a file, or nothing."""
    names = ("t", "board", "route", "level", "practice", "daily", "progress", "game")
    starts = [text.find(mark + name + "=") for name in names for mark in "?&;"]
    starts = [at for at in starts if at >= 0] + [0 for name in names if text.startswith(name + "=")]
    if not starts:
        return ""
    at = min(starts)
    before = text[max(0, at - MAX_READABLE) : at]
    earlier = before[max(before.rfind(mark) for mark in "? \n\0") + 1 :] if text[at] in "&;" else ""
    query = earlier + text[at:].split(None, 1)[0]
    for mark in "<>\"'":
        query = query.split(mark)[0]
    return query


def readable_position(fields: dict[str, str]) -> Position | None:
    """The position in `?board=…&route=…`, or None where the link holds none."""
    size, route, holes, end, closed, clues, symmetry, magic = (fields.get(n, "") for n in _FIELDS)
    if "board" not in fields:
        if route or holes or end or clues:
            raise bad_input("link_no_board")
        return None
    is_closed, is_magic = _switch("closed", closed), _switch("magic", magic)
    return parse_position(size, route, holes, end, is_closed, clues, symmetry, is_magic)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ("", "0", "1", "false", "true"):
        raise bad_input("link_flag", name=name, text=excerpt(text))
    return text.lower() in ("1", "true")
