"""Tell what kind of text this is, and hand it to that kind's reader."""

import json
import re
from typing import Any

from knightcore.formats.cells import is_border, is_row, split_rows, tokens
from knightcore.formats.columns import listed_pairs, table_pairs
from knightcore.formats.decoding import plain_text
from knightcore.formats.grid import map_rows, read_grid
from knightcore.formats.header import WORD, Header, Line, Reading, split_header, stray
from knightcore.formats.squares import (
    NAME,
    PAIR,
    read_bracketed,
    read_digits,
    read_names,
    read_pairs,
    split_digits,
)
from knightcore.rules.board import Board, size_name
from knightcore.rules.errors import bad_input, excerpt
from knightcore.rules.link import Link
from knightcore.rules.position import Position
from knightcore.rules.query import parse_query, readable_position

_CODE = re.compile(r"(?:^|[?&;])t=([0-9A-Za-z]*)")
_BARE_CODE = re.compile(r"[1-9](?=[0-9]*[A-Za-z])[0-9A-Za-z]{10,}")
_READABLE = re.compile(r"(?:^|[?&;])(?:board|route)=")
_DECIMAL = re.compile(
    r"(?<![0-9A-Za-z.])[0-9]{1,9}(?:(?:\.[0-9]{1,20})?[Ee]\+0[0-8]|\.0{1,20})(?![0-9A-Za-z.])"
)


def interpret(source: str | bytes, board: Board | None = None, settings: str = "") -> Reading:
    """`settings` is a header line that overrules the text's own."""
    text = plain_text(source)
    position = _linked(text.strip()) or _from_json(text.strip())
    if position is None:
        header, lines = split_header(_DECIMAL.sub(_whole, text), board, settings)
        return _read_lines(lines, header)
    if board and (board.rows, board.cols) != (position.board.rows, position.board.cols):
        raise bad_input("text_size", size=size_name(position.board), given=size_name(board))
    return Reading(position)


def _whole(number: re.Match[str]) -> str:
    """Spreadsheets and numpy write 12 as 12.0 or 1.2e+01."""
    value = float(number[0])
    return str(int(value)) if value.is_integer() else number[0]


def _linked(text: str) -> Position | None:
    """A link may stand inside a message, or inside one of our pictures."""
    if text.startswith("{"):
        return None
    if code := _CODE.search(text):
        return Link(code[1]).position()
    if _BARE_CODE.fullmatch(text) and not re.fullmatch(r"[0-9]+[xX][0-9]+", text):
        return Link(text).position()
    if query := _READABLE.search(text):
        link = text[query.start() :].split(maxsplit=1)[0].rstrip(".)>\"'")
        earlier = re.split(r"[\s?]", text[max(0, query.start() - 100_000) : query.start()])[-1]
        return readable_position(parse_query(earlier + link))
    return None


def _from_json(text: str) -> Position | None:
    if not re.match(r'\{\s*"', text):
        return None
    try:
        data: dict[str, Any] = json.loads(_DECIMAL.sub(_whole, text))
    except (ValueError, RecursionError) as error:
        raise bad_input("text_json", text=str(error)[:80]) from None
    if "rows" not in data or "cols" not in data:
        if len(data) != 1 or not isinstance(next(iter(data.values())), list):
            raise bad_input("text_json_keys")
        return None  # a bare list under some name
    if not isinstance(closed := data.get("closed") or False, bool):
        raise bad_input("text_json", text=f'"closed": {excerpt(closed)}')
    if "route" not in data and data.keys() - {"rows", "cols", "holes", "closed", "end"}:
        raise bad_input("text_json_keys")
    board = Board(data["rows"], data["cols"], data.get("holes") or [])
    return Position(board, data.get("route") or [], closed, data.get("end"))


def _read_lines(lines: list[Line], header: Header) -> Reading:
    frame = header.frame()
    if not lines and frame and header.size:
        return Reading(header.rules(frame.rows, frame.cols, []))
    lines = _unnested(lines)
    if not header.size and (drawn := map_rows(lines)):
        return read_grid(drawn, header)
    data = [line for line in lines if not is_border(line.text) and is_row(line.text)]
    if sum(bool(NAME.search(line.text)) for line in data) > 1:
        data = []  # numbered moves, a few to a line
    rows = [found for line in data if (found := tokens(line.text))]
    has_pairs = any(PAIR.search(line.text) for line in data or lines)
    is_whole_grid = frame and rows and (frame.rows, frame.cols) == (len(rows), len(rows[0]))
    could_be_pairs = not has_pairs and not is_whole_grid and not _has_blank_cells(data)
    if could_be_pairs and (pairs := table_pairs(lines) or listed_pairs(lines)):
        return read_pairs(pairs, header)
    if has_pairs or sum(len(row) > 2 for row in rows) < 2:
        if found_digits := split_digits(lines):
            return read_digits(*found_digits, header)
        if has_pairs or any(PAIR.search(line.text) for line in lines):
            return read_bracketed(lines, header)
        if any(NAME.search(line.text) for line in lines):
            return read_names(lines, header)
        if len(rows) == 1 and re.fullmatch("[0-7]{2,}", "".join(rows[0])) and not header.size:
            raise bad_input("text_no_start")
    if not header.size and len(data) < 2:
        raise bad_input("text_unknown")
    return read_grid(split_rows(lines, header.given if not header.size else frame), header)


def _has_blank_cells(rows: list[Line]) -> bool:
    """A grid with two numbers to a row, and the rest blank, is not a table of pairs."""
    patterns = {tuple(bool(cell.strip()) for cell in re.split("[,;|\t]", row.text)) for row in rows}
    return len({pattern for pattern in patterns if any(pattern) and len(pattern) > 2}) > 1


def _unnested(lines: list[Line]) -> list[Line]:
    """Give each bracketed row or pair of `[[…], […]]` a line, however it was wrapped."""
    text = "\n".join(line.text for line in lines)
    if not (nest := re.search(r"[\[{(]\s*[\[{(]", text)):
        return lines
    if sum(map(text.count, "[{(")) != sum(map(text.count, "]})")):
        raise stray(lines[-1].number, lines[-1].text[-25:])  # cut off, most likely
    groups = re.findall(r"[\[{(]([^\[\]{}()]*)[\]})]", text[nest.start() :])
    groups = [
        " ".join(group.split()) for group in groups if group.strip() and not WORD.fullmatch(group)
    ]
    if all(len(tokens(group)) == 2 for group in groups):
        return [
            Line(number, f"({' '.join(tokens(group))})") for number, group in enumerate(groups, 1)
        ]
    return [Line(number, group) for number, group in enumerate(groups, 1)]
