"""Our own links and JSON, which need no guessing."""

import json
import re
from collections.abc import Iterator
from typing import Any, get_args

from knightcore.arrays import checked_position
from knightcore.formats.clean import without_route
from knightcore.puzzles.catalogue import kind_of, level_number, level_position
from knightcore.puzzles.shipped import daily_puzzle, levels
from knightcore.rules.board import Board
from knightcore.rules.dates import parse_date
from knightcore.rules.errors import bad_input, excerpt
from knightcore.rules.link import Link
from knightcore.rules.position import Position
from knightcore.rules.query import parse_query, query_in, readable_position
from knightcore.rules.ruleset import Rule

_BARE_CODE = re.compile(r"[1-9](?=[0-9]*[A-Za-z])[0-9A-Za-z]{10,}")
_LINK_MARK = re.compile(r"(?:^|[?&;])(?:t|board|route|level|practice|daily|progress)=")


def linked(text: str) -> Iterator[Position]:
    """A link may stand inside a message, or inside one of our pictures."""
    if _BARE_CODE.fullmatch(text) and not re.fullmatch(r"[0-9]+[xX][0-9]+", text):
        yield Link(text).position()
    if text.startswith("{") or not _LINK_MARK.search(text):
        return
    for word in text.split():
        is_link = _LINK_MARK.search(word) and ("?" in word or "&" in word or text == word)
        fields = parse_query(query_in(word)) if is_link else {}
        if "progress" in fields:
            raise bad_input("text_progress")
        if "level" in fields:
            yield level_position(levels()[level_number(fields["level"], levels()) - 1])
        elif "practice" in fields:
            yield Position(Board(8, 8), [fields["practice"]])
        elif "daily" in fields:
            yield daily_puzzle(parse_date(fields["daily"]), kind_of(fields.get("kind", "")))
        elif "t" in fields:
            yield Link(fields["t"]).position()
        elif position := readable_position(fields):
            yield position


def from_json(text: str) -> Iterator[Position]:
    """One object, or one after another."""
    text, long_route = without_route(text)
    at, decoder = 0, json.JSONDecoder()
    while opening := re.compile(r'\s*(?=\{\s*"[^"]*"\s*:)').match(text, at):
        try:
            data, at = decoder.raw_decode(text, opening.end())
        except (ValueError, RecursionError) as error:
            raise bad_input("text_json", text=str(error)[:80]) from None
        if long_route is not None and "route" in data:
            data["route"] = long_route
        yield _json_position(data)


def _json_position(data: dict[str, Any]) -> Position:
    if "rows" not in data or "cols" not in data:
        raise bad_input("text_json_keys")
    if not isinstance(closed := data.get("closed") or False, bool):
        raise bad_input("text_json", text=f'"closed": {excerpt(closed)}')
    if "route" not in data and data.keys() - {"rows", "cols", "holes", *get_args(Rule)}:
        raise bad_input("text_json_keys")
    holes, clues = (data.get(key) or [] for key in ("holes", "clues"))
    if not isinstance(clues, list) or not all(isinstance(c, list) and len(c) == 3 for c in clues):
        raise bad_input("text_json", text=f'"clues": {excerpt(clues)}')
    rules = Position(
        Board(data["rows"], data["cols"], holes),
        (),
        closed,
        data.get("end"),
        clues={step if isinstance(step, int) else str(step): square for step, *square in clues},  # type: ignore[misc]
        symmetry=data.get("symmetry"),
        magic=data.get("magic", False),
    )
    return checked_position(rules, () if data.get("route") is None else data["route"])
