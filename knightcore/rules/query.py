"""The query string of a link, in its compact and its readable form."""

from __future__ import annotations

from knightcore.rules.errors import bad_input, excerpt, over_limit
from knightcore.rules.position import Position, parse_position

MAX_READABLE = 100_000

_FIELDS = ("board", "route", "holes", "end", "closed")


def _unquote(text: str) -> str:
    first, *escaped = text.replace("+", " ").split("%")
    pieces = [first.encode()]
    try:
        for piece in escaped:
            pieces.append(bytes([int(piece[:2], 16)]) + piece[2:].encode())
        return b"".join(pieces).decode()
    except (ValueError, UnicodeError):
        return text  # the field's own parser will name it


def parse_query(query: str) -> dict[str, str]:
    """The parameters that we know. Chat apps add others, sometimes after a second `?`."""
    fields: dict[str, str] = {}
    for pair in query.split("#")[0].replace("&amp;", "&").replace("?", "&").split("&"):
        name, _, value = pair.partition("=")
        if (name in _FIELDS or name in ("t", "lang")) and name not in fields:
            if name != "t" and len(value) > MAX_READABLE:
                raise over_limit("link_limit", limit=f"{MAX_READABLE:,}")
            fields[name] = _unquote(value).strip()
    return fields


def readable_position(fields: dict[str, str]) -> Position | None:
    """The position in `?board=…&route=…`, or None where the link holds none."""
    size, route, holes, end, closed = (fields.get(name, "") for name in _FIELDS)
    if "board" not in fields:
        if route or holes or end:
            raise bad_input("link_no_board")
        return None
    if closed.lower() not in ("", "0", "1", "false", "true"):
        raise bad_input("link_flag", text=excerpt(closed))
    return parse_position(size, route, holes, end, closed.lower() in ("1", "true"))
