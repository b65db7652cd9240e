"""From pixels to a position."""

from dataclasses import dataclass, field

import numpy as np

from knightcore.rules.board import Board
from knightcore.rules.errors import bad_input, over_limit
from knightcore.rules.limits import MAX_MEGAPIXELS
from knightcore.vision.edges import Comb, Pixels
from knightcore.vision.lattice import Grid, find_grid
from knightcore.vision.looks import Looks
from knightcore.vision.meaning import meaning

Frame = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture
Square = tuple[int, int]

_MOST_PIXELS = 1_150_000  # a larger picture is scaled down
_LEAST_SIDE = 42


@dataclass(frozen=True)
class Scan:
    """A screenshot's board. `visited` has the `knight` in it. Unless `sure`, check it."""

    rows: int
    cols: int
    visited: set[Square]
    holes: set[Square]
    knight: Square | None
    sure: bool
    _frame: Frame = field(repr=False, compare=False)


def frame_of(seen: Scan) -> Frame:
    return seen._frame


def _reduced(pixels: Pixels) -> Pixels:
    """Without any transparency, which shows as white."""
    height, width = pixels.shape[:2]
    if height * width > MAX_MEGAPIXELS * 1_000_000:
        raise over_limit("scan_limit", limit=MAX_MEGAPIXELS)
    by = int(np.ceil(np.sqrt(height * width / _MOST_PIXELS)))
    by = max(1, min(by, min(height, width) // 360))  # a long, narrow picture keeps its detail
    if by > 1:
        corners = [(a, b) for a in {0, by // 2} for b in {0, by // 2}]
        rows, cols = height // by * by, width // by * by
        total = sum(pixels[a:rows:by, b:cols:by].astype(np.uint16) for a, b in corners)
        pixels = (np.asarray(total) // len(corners)).astype(np.uint8)
    if pixels.shape[2] == 4 and pixels[..., 3].min() < 255:
        alpha = pixels[..., 3:].astype(np.uint16)
        return (255 - (255 - pixels[..., :3]) * alpha // 255).astype(np.uint8)
    return np.ascontiguousarray(pixels[..., :3])


def scan_pixels(pixels: Pixels, given: tuple[Frame, int, int] | None = None) -> Scan:
    """`given` is the board's frame, rows and columns, where a person has said them."""
    if min(pixels.shape[:2]) < _LEAST_SIDE:
        raise bad_input("scan_no_board")
    image = _reduced(pixels)
    height, width = image.shape[:2]
    if given:
        (left, top, right, bottom), rows, cols = given
        down, across = (bottom - top) * height / rows, (right - left) * width / cols
        combs = Comb(top * height, down, 0.12 * down), Comb(left * width, across, 0.12 * across)
        grid: Grid | None = Grid(*combs, rows, cols, is_clear=False)
    else:
        grid = find_grid(image)
    if not grid:
        raise bad_input("scan_no_board")
    guess, is_sure = meaning(Board(grid.rows, grid.cols), Looks(image, grid))
    # Lines of nothing but holes round the board are no part of it.
    kept = [
        divmod(c, grid.cols) for c in range(grid.rows * grid.cols) if given or c not in guess.holes
    ]
    (top, bottom), (left, right) = ((min(line), max(line) + 1) for line in zip(*kept or [(0, 0)]))

    def squares(cells: frozenset[int]) -> set[Square]:
        found = (divmod(cell, grid.cols) for cell in cells)
        return {(r - top, c - left) for r, c in found if top <= r < bottom and left <= c < right}

    ys = [(grid.down.first + line * grid.down.pitch) / height for line in (top, bottom)]
    xs = [(grid.across.first + line * grid.across.pitch) / width for line in (left, right)]
    return Scan(
        int(bottom - top),
        int(right - left),
        squares(guess.visited),
        squares(guess.holes),
        None if guess.knight is None else squares(frozenset([guess.knight])).pop(),
        bool(is_sure and grid.is_clear),
        (xs[0], ys[0], xs[1], ys[1]),
    )
