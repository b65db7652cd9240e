"""The compact link code, the value of `?t=`. docs/formats.md gives the layout."""

from __future__ import annotations

import io

from knightcore.rules.board import Board, hole_cells, neighbours, tour_length
from knightcore.rules.errors import InputError, bad_input, over_limit
from knightcore.rules.limits import MAX_CODE, check_fits_page
from knightcore.rules.packing import (
    compress,
    expand,
    read_number,
    sealed,
    unsealed,
    write_number,
)
from knightcore.rules.position import (
    Position,
    cells_of,
    digits_of,
    follow,
    rules_of,
    walk,
    with_cells,
)

WATCH = 4  # open as a replay
CHALLENGE = 8  # the route is given, and cannot be undone
_CLOSED, _END, _HOLES, _DEFLATED = 1, 2, 16, 32
_CLUES, _HALF, _QUARTER, _MAGIC = 64, 128, 256, 512  # these need version 2
# Beyond this the one big number of choices gets slow, and deflate starts to pay.
LONGEST_CHOICES = 1024


def encode(position: Position, purpose: int = 0, digits: memoryview | None = None) -> str:
    """`digits` spares the work for a caller that has the route's move digits already."""
    board, cells, rules = position.board, cells_of(position), rules_of(position)
    last = rules.last
    deflated = len(cells) > LONGEST_CHOICES
    flags = (
        purpose | _CLOSED * rules.closed | _END * (last is not None) | _CLUES * bool(rules.clues)
    )
    flags |= {None: 0, "half": _HALF, "quarter": _QUARTER}[rules.symmetry] | _MAGIC * rules.magic
    numbers = [flags | _HOLES * bool(board.holes) | _DEFLATED * deflated, board.rows, board.cols]
    if last is not None:
        numbers.append(last)
    if board.holes:
        numbers.append(len(board.holes))
        before = -1
        for hole in sorted(hole_cells(board)):
            numbers.append(hole - before - 1)
            before = hole
    if rules.clues:
        numbers.append(len(rules.clues))
        for step, cell in rules.clues:
            numbers += [step, cell]
    numbers.append(len(cells))
    if cells:
        numbers.append(cells[0])
    if len(cells) > 1 and not deflated:
        numbers.append(_pack_choices(position))
    body = bytearray()
    for number in numbers:
        write_number(body, number)
    if deflated:
        body.extend(compress(digits_of(position) if digits is None else digits))
    code = sealed(_version(flags), bytes(body))
    if len(code) > MAX_CODE:
        raise over_limit("link_limit", limit=f"{MAX_CODE:,}")
    return code


def _version(flags: int) -> str:
    """The oldest that can say it, so that a release from before the newer rules still opens it."""
    return "1" if flags < _CLUES else "2"


def _pack_choices(position: Position) -> int:
    """Each move as its place among the legal ones, all in one mixed-radix number."""
    cells = cells_of(position)
    seen = set()
    number, weight = 0, 1
    for step in range(1, len(cells)):
        seen.add(cells[step - 1])
        legal = [cell for cell in neighbours(position.board, cells[step - 1]) if cell not in seen]
        number += weight * legal.index(cells[step])
        weight *= len(legal)
    return number


class Link:
    """An opened code. `blank` is its position before any move, and the route comes on request."""

    def __init__(self, code: str, on_page: bool = False) -> None:
        if len(code) > MAX_CODE:
            raise over_limit("link_limit", limit=f"{MAX_CODE:,}")
        if code and code[0] in "3456789":
            raise bad_input("link_newer")
        try:
            self._read_header(io.BytesIO(unsealed(code[:1], code)), code[:1], on_page)
        except ValueError:
            raise _damaged() from None

    def _read_header(self, stream: io.BytesIO, version: str, on_page: bool) -> None:
        flags, rows, cols = read_number(stream), read_number(stream), read_number(stream)
        if flags >= 2 * _MAGIC or version != _version(flags) or not rows or not cols:
            raise ValueError("bad header")
        end = divmod(read_number(stream), cols) if flags & _END else None
        hole_count = read_number(stream) if flags & _HOLES else 0
        if on_page:
            check_fits_page(rows, cols, hole_count)
        holes, hole = [], -1
        for _ in range(hole_count):
            hole += read_number(stream) + 1
            holes.append(divmod(hole, cols))
        clues = {}
        for _ in range(read_number(stream) if flags & _CLUES else 0):
            step = read_number(stream)
            clues[step] = divmod(read_number(stream), cols)
        self.blank = Position(
            Board(rows, cols, holes),
            closed=bool(flags & _CLOSED),
            end=end,
            clues=clues,
            symmetry="half" if flags & _HALF else "quarter" if flags & _QUARTER else None,
            magic=bool(flags & _MAGIC),
        )
        self.purpose = flags & (WATCH | CHALLENGE)
        self.length = read_number(stream)
        self._deflated = bool(flags & _DEFLATED)
        if self.length > tour_length(self.blank.board):
            raise ValueError("route longer than the board")
        if self._deflated != (self.length > LONGEST_CHOICES):
            raise ValueError("wrong packing")
        self._start = divmod(read_number(stream), cols) if self.length else (0, 0)
        self._moves = stream.read()

    def position(self) -> Position:
        try:
            if self._deflated:
                digits = expand(self._moves, self.length - 1)
                return walk(self.blank, follow(self._start, digits))
            return self._unpack_choices()
        except (ValueError, IndexError):
            raise _damaged() from None

    def _unpack_choices(self) -> Position:
        stream = io.BytesIO(self._moves)
        number = read_number(stream, self.length) if self.length > 1 else 0
        cells = list(cells_of(walk(self.blank, [self._start]))) if self.length else []
        seen = set(cells)
        while len(cells) < self.length:
            legal = [cell for cell in neighbours(self.blank.board, cells[-1]) if cell not in seen]
            number, choice = divmod(number, len(legal) or 1)
            cells.append(legal[choice])
            seen.add(cells[-1])
        if number or stream.read():
            raise ValueError("moves left over")
        return with_cells(self.blank, cells)


def _damaged() -> InputError:
    return bad_input("link_damaged")
