"""Shapes that look made: symmetric, in one piece, and with a single dead end.

A set of squares is an int, with one bit a cell. What `kc.puzzle` gives for a seed depends on
every draw that is made here.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from knightcore.jobs.slices import T
from knightcore.rules.board import Board, is_dark, neighbours

_MOST_SPURS = 3  # squares that touch the shape on one side only; more look ragged
_CUTS = 400
_MOST_SPARE_MOVES = 20  # moves less squares; with more, a unique solution is very rare


class Frame:
    """The tables for one rectangle."""

    def __init__(self, rows: int, cols: int) -> None:
        board = Board(rows, cols)
        self.cols, self.cells = cols, range(rows * cols)
        self.jumps = [neighbours(board, cell) for cell in self.cells]
        self.reach = [sum(1 << other for other in jumps) for jumps in self.jumps]
        self.menus = [self._menus(jumps) for jumps in self.jumps]
        squares = [divmod(cell, cols) for cell in self.cells]
        self.whole = (1 << len(squares)) - 1
        first_col = sum(1 << row * cols for row in range(rows))
        self._not_first, self._not_last = self.whole ^ first_col, self.whole ^ first_col << cols - 1
        self.dark = sum(is_dark(board, cell) << cell for cell in self.cells)
        mirror = [row * cols + cols - 1 - col for row, col in squares]
        flip = [(rows - 1 - row) * cols + col for row, col in squares]
        turn = list(reversed(self.cells))
        groups = [[mirror], [flip], [turn], [mirror, flip, turn]]
        if rows == cols:
            groups.append([[col * cols + row for row, col in squares]])
        # For each symmetry, each cell together with its images.
        self.orbits = [
            [sum({1 << cell, *(1 << image[cell] for image in group)}) for cell in self.cells]
            for group in groups
        ]

    def _menus(self, jumps: list[int]) -> dict[int, tuple[tuple[int, int, int], ...]]:
        """For each set of these cells: its members in order, each with its bit and its reach."""
        menus: dict[int, tuple[tuple[int, int, int], ...]] = {0: ()}
        for cell in jumps:
            bit = 1 << cell
            entry = (cell, bit, self.reach[cell])
            menus |= {cells | bit: (*menu, entry) for cells, menu in menus.items()}
        return menus

    def beside(self, shape: int) -> tuple[int, int, int, int]:
        """The shape moved one square in each of the four directions."""
        left, right = shape >> 1 & self._not_last, shape << 1 & self._not_first
        return left, right, shape >> self.cols, shape << self.cols & self.whole

    def around(self, shape: int) -> int:
        left, right, up, down = self.beside(shape)
        return left | right | up | down


frame_of = cache(Frame)


def members(shape: int) -> Iterator[int]:
    while shape:
        bit = shape & -shape
        yield bit.bit_length() - 1
        shape ^= bit


def pick(options: Sequence[T], draw: Callable[[], float]) -> T:
    return options[int(draw() * len(options))]


def carve(frame: Frame, squares: range, draw: Callable[[], float]) -> Iterator[int]:
    """Symmetric shapes: cut the frame down to size, then go on cutting and putting back."""
    orbits = pick(frame.orbits, draw)
    shape = frame.whole
    seen = set()
    for _ in range(_CUTS):
        other = shape ^ pick(orbits, draw)
        size = other.bit_count()
        if size < squares[0] or (size > squares[-1] and other > shape):
            continue
        if _looks_made(frame, other):
            shape = other
            if size in squares and shape not in seen:
                seen.add(shape)
                yield shape


def _degrees(frame: Frame, shape: int) -> dict[int, int]:
    return {cell: (frame.reach[cell] & shape).bit_count() for cell in members(shape)}


def with_one_dead_end(frame: Frame, shape: int) -> Iterator[tuple[int, int]]:
    """The shapes within one square of this one that have a single dead end, and that end."""
    if abs(2 * (shape & frame.dark).bit_count() - shape.bit_count()) > 2:
        return
    degrees = _degrees(frame, shape)
    ends = [cell for cell, degree in degrees.items() if degree <= 1]
    if len(ends) > 2 or sum(degrees.values()) // 2 - len(degrees) > _MOST_SPARE_MOVES:
        return
    if not ends:
        border = members(frame.around(shape) & ~shape)
        ends = [cell for cell in border if (frame.reach[cell] & shape).bit_count() == 1]
    for end in ends:
        other = shape ^ 1 << end
        if abs(2 * (other & frame.dark).bit_count() - other.bit_count()) <= 1:
            left = [cell for cell, degree in _degrees(frame, other).items() if degree <= 1]
            if len(left) == 1 and _looks_made(frame, other):
                yield other, left[0]


def _looks_made(frame: Frame, shape: int) -> bool:
    """In one piece, with few spurs."""
    left, right, up, down = frame.beside(shape)
    held = left & right | up & down | (left | right) & (up | down)
    if (shape & ~held).bit_count() > _MOST_SPURS:
        return False
    reached, before = shape & -shape, 0
    while reached != before:
        reached, before = (reached | frame.around(reached)) & shape, reached
    return reached == shape
