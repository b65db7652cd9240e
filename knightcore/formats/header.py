"""What a text says about itself: `6x6 closed end=a1 holes=b2,c3`, `from 1`, `hole=x`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from knightcore.rules.board import Board, hole_cells, size_name
from knightcore.rules.errors import InputError, bad_input, excerpt
from knightcore.rules.notation import cell_name, parse_size, parse_square, parse_squares
from knightcore.rules.position import Position, last_of

_SIZE = re.compile(r"(?<![0-9a-z.])\d{1,9} ?[x*] ?\d{1,9}(?![0-9a-z])", re.I)
_SETTING = re.compile(
    r"(?:(?P<size>\d{1,9} ?[x*] ?\d{1,9})|(?P<closed>closed)|end=(?P<end>\w+)"
    r"|holes=(?P<holes>[\w,]+)|from (?P<origin>[01])|hole=(?P<hole>space|none|\S))"
    r'(?:[\s,;:"]+|$)',
    re.I,
)
WORD = re.compile(r"(?<![a-z])[a-z]{2,}(?![a-z0-9])|[\u3400-\u9fff]+", re.I)


class Line(NamedTuple):
    number: int
    text: str


class Reading(NamedTuple):
    position: Position
    flip: str | None = None  # a header line that gives the text's other reading


def stray(line: int, text: str) -> InputError:
    return bad_input("text_stray", line=line, text=excerpt(text.strip()))


@dataclass
class Header:
    given: Board | None  # from the caller
    size: str = ""
    title_size: str = ""  # only mentioned in a title, so a grid's own shape overrules it
    closed: str = ""
    end: str = ""
    holes: str = ""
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
        end = parse_square(board, self.end) if self.end else None
        return Position(board, (), bool(self.closed), end)


def split_header(text: str, given: Board | None, settings: str) -> tuple[Header, list[Line]]:
    """The settings, and the other lines that are not blank. The first of each setting wins."""
    header = Header(given)
    _take_settings(header, settings)
    lines = [Line(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ")]
    body: list[Line] = []
    for at, line in enumerate(lines):
        if at < 10 and not _is_grid_row(lines[at : at + 2]):
            line = Line(line.number, _take_settings(header, line.text))
        if line.text.strip(" "):
            body.append(line)
    return header, body


def _is_grid_row(lines: list[Line]) -> bool:
    """`1 x 3` is a row with a hole, not a size, if it has more cells or rows like it follow."""
    counts = [len(line.text.split()) for line in lines]
    if re.fullmatch(r"[-\d\s.x*#]*", lines[0].text, re.I) and counts[0] >= 3:
        return counts[0] > 3 or counts[-1] == 3
    return False


def _take_settings(header: Header, text: str) -> str:
    rest = text.lstrip(' "')
    at = 0
    while setting := _SETTING.match(rest, at):
        name = str(setting.lastgroup)
        if name == "closed" and not at:
            break  # a title that merely begins with the word
        setattr(header, name, getattr(header, name) or setting[name])
        at = setting.end()
    if at:
        return rest[at:]
    if WORD.search(text[:200]) and (size := _SIZE.search(text[:200])):
        header.title_size = header.title_size or size[0]
        return text[: size.start()] + text[size.end() :]
    return text


def header_line(position: Position, holes: bool = True) -> str:
    board, last = position.board, last_of(position)
    words = [size_name(board)]
    if position.closed:
        words.append("closed")
    if last is not None:
        words.append(f"end={cell_name(board, last)}")
    if holes and board.holes:
        words.append("holes=" + ",".join(cell_name(board, c) for c in sorted(hole_cells(board))))
    return " ".join(words)
