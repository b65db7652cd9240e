"""The board close up, as cached paths for blocks of squares.

A canvas call from MicroPython is dear, so each block is a handful of Path2Ds, built once from
strings. They are in the block's own coordinates: a canvas is too coarse for column 333,333.
"""

import js

from knightcore.rules.board import STEPS, Board, darkness, hole_cells
from web.page.model.route import Route
from web.page.platform.webapi import Path
from web.page.ui.board.art import SQUARE

SIDE = 12  # even, so that every block has the same colours
_MOST_TILES = 300

# What a number is written on, from its square's top left corner.
_DISC = "m.25 .5a.25 .25 0 1 0 .5 0a.25 .25 0 1 0-.5 0z"

# Making a string is slow on MicroPython, so the paths are joined from these.
_CORNERS = [[f"M{col} {row}" for col in range(SIDE)] for row in range(SIDE)]
_LINES = {down * 5 + across: f"m.5 .5l{across} {down}" for down, across in STEPS}


def _path(corners: list[str], shape: str) -> Path:
    return js.Path2D.new(shape.join(corners) + shape if corners else "")


class Ground:
    """A block with nothing played on it."""

    def __init__(
        self, board: Board, black: frozenset[int], top: int, left: int, height: int, width: int
    ) -> None:
        holes = hole_cells(board)
        corners: list[list[str]] = [[], [], []]
        for row in range(height):
            for col in range(width):
                cell = (top + row) * board.cols + left + col
                if cell in black or cell not in holes:
                    shade = 2 if cell in black else darkness(board, row, col)
                    corners[shade].append(_CORNERS[row][col])
        self.light, self.dark, self.black = (_path(each, SQUARE) for each in corners)


class Tile:
    """What is played on a block. It holds for every `shown` from `low` up to below `high`."""

    def __init__(self, route: Route, shown: int, top: int, left: int, height: int, width: int):
        self.top, self.left = top, left
        self.low, self.high = 0, route.length + 1
        self.numbers: list[tuple[int, int, int]] = []
        cols = route.board.cols
        corners: list[str] = []
        lines: list[str] = []
        for row in range(height if route.length else 0):
            first = (top + row) * cols + left
            for col in range(width):
                step = route.step_of(first + col)
                if step > shown:
                    self.high = min(self.high, step)
                elif step:
                    self.low = max(self.low, step)
                    self.numbers.append((step, row, col))
                    corners.append(_CORNERS[row][col])
                    if step > 1:
                        from_row, from_col = divmod(route.cell(step - 2), cols)
                        lines.append(corners[-1])
                        lines.append(_LINES[(from_row - top - row) * 5 + from_col - left - col])
        self.is_empty = not corners
        self.black = _path(corners, SQUARE)
        self._lines = lines
        self._line: Path | None = None
        self._corners = corners
        self._discs: Path | None = None

    def line(self) -> Path:
        if self._line is None:
            self._line = js.Path2D.new("".join(self._lines))
        return self._line

    def discs(self) -> Path:
        """What the numbers are written on."""
        if self._discs is None:
            self._discs = _path(self._corners, _DISC)
        return self._discs


class Tiles:
    def __init__(self) -> None:
        self._route: Route | None = None
        self._black: frozenset[int] = frozenset()
        self._grounds: dict[tuple[int, ...], Ground] = {}
        self._tiles: dict[tuple[int, int], Tile] = {}

    def use(self, route: Route, black: frozenset[int]) -> None:
        old, self._route, self._black = self._route, route, black
        if old is not route or len(self._tiles) > _MOST_TILES:
            self._tiles = {}
        if not old or old.board is not route.board or len(self._grounds) > _MOST_TILES:
            self._grounds = {}

    def block(self, shown: int, top: int, left: int, may_build: bool) -> tuple[Ground, Tile | None]:
        """The tile is None, or out of date, if it needs building and there is no time."""
        route = self._route
        assert route
        board = route.board
        shape = (min(SIDE, board.rows - top), min(SIDE, board.cols - left))
        key: tuple[int, ...] = (top, left) if board.holes else shape
        if key not in self._grounds:
            self._grounds[key] = Ground(board, self._black, top, left, shape[0], shape[1])
        tile = self._tiles.get((top, left))
        if may_build and not (tile and tile.low <= shown < tile.high):
            tile = self._tiles[top, left] = Tile(route, shown, top, left, shape[0], shape[1])
        return self._grounds[key], tile
