"""What a text says about itself: `6x6 closed end=a1 holes=b2,c3`, `from 1`, `hole=x`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from knightcore.rules.board import Board, size_name
from knightcore.rules.errors import InputError, bad_input, excerpt
from knightcore.rules.notation import parse_clues, parse_size, parse_squares
from knightcore.rules.position import Position

_SIZE = re.compile(r"(?<![0-9a-z.])[1-9]\d{0,8} ?[x*] ?[1-9]\d{0,8}(?![0-9a-z])", re.I)
_SETTING = re.compile(
    r"(?:(?P<size>\d{1,9} ?[x*] ?\d{1,9})|(?P<closed>closed)|end=(?P<end>[a-z]\w*)"
    r"|(?P<magic>magic)(?=[\s,;\"]*$| \w+=| clues)|symmetry=(?P<symmetry>half|quarter)"
    r"|clues=(?P<clues>[\w:=]+(?: ?, ?[\w:=]+|;[\w:=]+)*)|(?P<numbers>clues|as route)"
    r"|holes=(?P<holes>\w+(?: ?, ?\w+)*)|from (?P<origin>[01])|hole=(?P<hole>space|none|\S))"
    r'(?:[\s,;:"]+|$)',
    re.I,
)
WORD = re.compile(r"(?<![a-z])[a-z]{2,}(?![a-z0-9])|[\u3400-\u9fff]+", re.I)
AS_ROUTE = "as route"  # the setting that keeps scattered numbers from being taken for clues
_COMMENTED = re.compile(r'[ "]*# (?=[0-9]+x[0-9]+)')  # as the CSV export writes its header
_HEAD = 10  # lines of a section that may hold settings


class Line(NamedTuple):
    number: int
    text: str


def stray(line: int, text: str) -> InputError:
    return bad_input("text_stray", line=line, text=excerpt(text.strip()))


@dataclass
class Header:
    given: Board | None  # from the caller
    size: str = ""
    title_size: str = ""  # only mentioned in a title, so a route's own shape overrules it
    closed: str = ""
    end: str = ""
    holes: str = ""
    magic: str = ""
    symmetry: str = ""
    clues: str = ""
    numbers: str = ""  # what a grid's numbers are: "clues", or "as route"
    origin: str = ""
    hole: str = ""

    def frame(self) -> Board | None:
        """The size that is known before the route is read."""
        size = self.size or ("" if self.given else self.title_size)
        return parse_size(size) if size else self.given

    def rules(self, rows: int, cols: int, holes: list[tuple[int, int]]) -> Position:
        """The empty position for a text that turned out to have this shape."""
        frame = Board(rows, cols)
        for known in (self.given, parse_size(self.size) if self.size else None):
            if known and (known.rows, known.cols) != (rows, cols):
                raise bad_input("text_size", size=size_name(frame), given=size_name(known))
        given = self.given.holes if self.given else ()
        board = Board(rows, cols, [*holes, *given, *parse_squares(frame, self.holes)])
        turn: Any = self.symmetry.lower() or None
        end, clues = self.end or None, parse_clues(board, self.clues)
        return Position(
            board, (), bool(self.closed), end, clues=clues, symmetry=turn, magic=bool(self.magic)
        )

    def has_clue_grid(self) -> bool:
        return self.numbers.lower() == "clues"


def sections(text: str, given: Board | None, settings: str) -> Iterator[tuple[Header, list[Line]]]:
    """A line that gives a new size begins a new section. `settings` overrule the text's own."""
    header, body, filled = _header(given, settings), list[Line](), 0
    lines = text.split("\n")
    for at, line in enumerate(lines):
        has_size = _SIZE.search(line[:200])
        if (has_size or filled < _HEAD) and not _is_grid_row(lines[at : at + 2]):
            if has_size and _begins_section(header, line, filled, any(lines[at + 1 : at + 3])):
                yield header, body
                header, body, filled = _header(given, settings), [], 0
            line = _take_settings(header, line)
        body.append(Line(at + 1, line))
        filled += bool(line.strip(" "))
    yield header, body


def _header(given: Board | None, settings: str) -> Header:
    header = Header(given)
    _take_settings(header, settings)
    return header


def _begins_section(header: Header, line: str, filled: int, has_more: bool) -> bool:
    own = Header(None)
    _take_settings(own, line)
    known = header.size or header.title_size
    if not known:
        least = 3 if own.size and has_more else _HEAD
        return bool(own.size or own.title_size) and filled >= least
    return bool(filled and (own.size or own.title_size not in ("", known)))


def _is_grid_row(lines: list[str]) -> bool:
    """`1 x 3` is a row with a hole, not a size, if it has more cells or rows like it follow."""
    counts = [len(line.split()) for line in lines]
    if counts[0] >= 3 and re.fullmatch(r"[-\d\s.x*#]*", lines[0], re.I):
        return counts[0] > 3 or counts[-1] == 3
    return False


def _take_settings(header: Header, text: str) -> str:
    """Returns the rest of the line. The first of each setting wins."""
    comment = _COMMENTED.match(text)
    rest = text[comment.end() :] if comment else text.lstrip(' "')
    if comment and _SETTING.sub("", rest):
        rest = text  # any other comment is only a title
    at = 0
    while setting := _SETTING.match(rest, at):
        name = str(setting.lastgroup)
        if name in ("closed", "magic") and not at:
            break  # a title that merely begins with the word
        setattr(header, name, getattr(header, name) or setting[name])
        at = setting.end()
    if at:
        return rest[at:]
    if WORD.search(text[:200]) and (size := _SIZE.search(text[:200])):
        header.title_size = header.title_size or size[0]
        return text[: size.start()] + text[size.end() :]
    return text
