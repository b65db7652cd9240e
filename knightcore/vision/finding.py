"""Where the board is, in a screenshot, a photograph or a frame that a person has drawn."""

from typing import NamedTuple

import numpy as np

from knightcore.vision.edges import Comb, Pixels
from knightcore.vision.lattice import Grid, find_grid
from knightcore.vision.perspective import (
    Matrix,
    Point,
    is_straight,
    onto,
    placed,
    straightening,
    warped,
)

_MOST_PIXELS = 1_150_000  # a larger picture is scaled down
_BOARD_SIDE = 600  # pixels of a straightened board
_MARGIN = 0.6  # squares round it


class Found(NamedTuple):
    """`grid` is the board's place in `image`, and `matrix` leads from there to the picture."""

    image: Pixels
    grid: Grid
    matrix: Matrix
    is_photograph: bool

    def corners(self, top: int, left: int, bottom: int, right: int) -> list[Point]:
        """Of the squares between these lines of the grid, clockwise from the top left."""
        down, across = self.grid.down, self.grid.across
        x = across.first + np.array([left, right, right, left]) * across.pitch
        y = down.first + np.array([top, top, bottom, bottom]) * down.pitch
        xs, ys = placed(self.matrix, x, y)
        return list(zip(xs.tolist(), ys.tolist()))

    def unseen(self, height: int, width: int) -> list[int]:
        """The cells whose middles lie outside a picture of this size."""
        grid = self.grid
        across = grid.across.first + (np.arange(grid.cols) + 0.5) * grid.across.pitch
        down = grid.down.first + (np.arange(grid.rows) + 0.5) * grid.down.pitch
        x, y = placed(self.matrix, across, down[:, None])
        return np.flatnonzero((x < 0) | (x > width) | (y < 0) | (y > height)).tolist()


def _shrunk(pixels: Pixels, by: int) -> Pixels:
    if by == 1:
        return np.ascontiguousarray(pixels)
    corners = [(a, b) for a in {0, by // 2} for b in {0, by // 2}]
    rows, cols = (side // by * by for side in pixels.shape[:2])
    small = np.empty((rows // by, cols // by, 3), np.uint8)
    for at in range(3):  # a colour at a time, or numpy's inner loop is only three long
        total = sum(pixels[a:rows:by, b:cols:by, at].astype(np.uint16) for a, b in corners)
        small[..., at] = total // len(corners)
    return small


def reduced(pixels: Pixels) -> tuple[Pixels, int]:
    """The picture at about a megapixel, and the factor by which it was shrunk."""
    height, width = pixels.shape[:2]
    by = int(np.ceil(np.sqrt(height * width / _MOST_PIXELS)))
    by = max(1, min(by, min(height, width) // 360))  # a long, narrow picture keeps its detail
    return _shrunk(pixels, by), by


def framed(image: Pixels, corners: list[Point], rows: int, cols: int) -> Found:
    """The board within these corners, cut out with square squares."""
    pitch = max(40, min(90, _BOARD_SIDE // max(rows, cols)))
    margin = round(_MARGIN * pitch)
    height, width = rows * pitch, cols * pitch
    to_unit = [[1 / width, 0, -margin / width], [0, 1 / height, -margin / height], [0, 0, 1]]
    matrix = onto(corners) @ np.array(to_unit)
    (x0, y0), _, (x2, y2), _ = corners
    by = max(1, min(int(np.hypot(x2 - x0, y2 - y0) / np.hypot(width, height) + 0.3), 8))
    shape = height + 2 * margin, width + 2 * margin
    straight = warped(_shrunk(image, by), np.diag([1 / by, 1 / by, 1]) @ matrix, shape)
    comb = Comb(margin, pitch, 0.12 * pitch)
    return Found(straight, Grid(comb, comb, rows, cols, is_clear=False), matrix, True)


def _in_screenshot(image: Pixels, small: Pixels, by: int) -> Found | None:
    if not (grid := find_grid(small)):
        return None
    down, across = (Comb(*(by * each for each in comb)) for comb in (grid.down, grid.across))
    is_clear = grid.is_clear and not _may_be_cut(image, down, across, grid)
    return Found(
        image, grid._replace(down=down, across=across, is_clear=is_clear), np.eye(3), False
    )


def _may_be_cut(image: Pixels, down: Comb, across: Comb, grid: Grid) -> bool:
    """Whether the picture's edge may have taken a line of squares.

    That is likely if the board is shorter that way, or has plenty of room on the other side.
    """
    axes = (down, grid.rows, grid.cols), (across, grid.cols, grid.rows)
    for (comb, count, other), length in zip(axes, image.shape):
        before = comb.first / comb.pitch
        least, most = sorted([before, length / comb.pitch - before - count])
        if (least < 0.75 and count < other) or (least < 0.3 and most > 1):
            return True
    return False


def _in_photograph(image: Pixels, small: Pixels, by: int) -> Found | None:
    matrix, shape = straightening(small)
    straight = warped(small, matrix, shape)
    if not (grid := find_grid(straight, is_thorough=True)):
        return None
    whole = Found(straight, grid, np.diag([by, by, 1]) @ matrix, True)
    found = framed(image, whole.corners(0, 0, grid.rows, grid.cols), grid.rows, grid.cols)
    # A shadow or the picture's edge can hide a line of squares, which leaves an oblong board.
    is_clear = grid.is_clear and grid.rows == grid.cols
    return found._replace(grid=found.grid._replace(is_clear=is_clear))


def find_board(image: Pixels) -> Found | None:
    small, by = reduced(image)
    first, second = _in_screenshot, _in_photograph
    if not is_straight(small):
        first, second = second, first
    if found := first(image, small, by):
        return found
    found = second(image, small, by)
    return found and found._replace(grid=found.grid._replace(is_clear=False))
