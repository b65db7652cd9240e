"""From pixels to a position."""

from dataclasses import dataclass, field

import numpy as np

from knightcore.rules.board import Board
from knightcore.rules.errors import bad_input, over_limit
from knightcore.rules.limits import MAX_MEGAPIXELS
from knightcore.vision import networks
from knightcore.vision.edges import Comb, Floats, Pixels
from knightcore.vision.lattice import Grid, find_grid
from knightcore.vision.looks import board_inputs, number_patches, square_patches, surroundings
from knightcore.vision.meaning import (
    Guess,
    Odds,
    as_logs,
    meaning,
    with_even_colours,
    with_legal_moves,
)
from knightcore.vision.networks import BOX, HOLE, KNIGHT, NUMBERED, STATE, VISITED
from knightcore.vision.numbering import Numbering, number_odds, numbering
from knightcore.vision.patches import middle_of

Frame = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture
Square = tuple[int, int]

_MOST_PIXELS = 1_150_000  # a larger picture is scaled down
_LEAST_SIDE = 42
_COLOUR_ORDERS = [0, 1, 2], [1, 2, 0], [2, 0, 1]


@dataclass(frozen=True)
class Scan:
    """A screenshot's board. `visited` has the `knight` in it. Unless `sure`, check it.

    `route` is their order, where the picture numbers them, and `clues` a numbered puzzle's steps.
    """

    rows: int
    cols: int
    visited: set[Square]
    holes: set[Square]
    knight: Square | None
    sure: bool
    route: list[Square] | None = field(default=None, kw_only=True)
    clues: dict[int, Square] = field(default_factory=dict, kw_only=True)
    _frame: Frame = field(repr=False, compare=False)


def frame_of(seen: Scan) -> Frame:
    return seen._frame


def _opaque(pixels: Pixels) -> Pixels:
    """Transparency shows as white."""
    if pixels.shape[2] == 4 and pixels[..., 3].min() < 255:
        alpha = pixels[..., 3:].astype(np.uint16)
        return (255 - (255 - pixels[..., :3]) * alpha // 255).astype(np.uint8)
    return pixels[..., :3]


def reduced(pixels: Pixels) -> tuple[Pixels, int]:
    """The picture at about a megapixel, and the factor by which it was shrunk."""
    height, width = pixels.shape[:2]
    by = int(np.ceil(np.sqrt(height * width / _MOST_PIXELS)))
    by = max(1, min(by, min(height, width) // 360))  # a long, narrow picture keeps its detail
    if by > 1:
        corners = [(a, b) for a in {0, by // 2} for b in {0, by // 2}]
        rows, cols = height // by * by, width // by * by
        small = np.empty((rows // by, cols // by, 3), np.uint8)
        for at in range(3):  # a colour at a time, or numpy's inner loop is only three long
            total = sum(pixels[a:rows:by, b:cols:by, at].astype(np.uint16) for a, b in corners)
            small[..., at] = total // len(corners)
        pixels = small
    return np.ascontiguousarray(pixels), by


def _numbering(image: Pixels, grid: Grid, seen: Floats, odds: Odds) -> Numbering | None:
    """A game prints all its numbers alike, so their place is taken from all of them together."""
    has_number = 1 / (1 + np.exp(-np.clip(seen[:, NUMBERED], -20, 20)))
    if has_number.max() < 0.3:
        return None
    right, down, height = middle_of(seen[has_number >= has_number.max() / 2, BOX], 0).tolist()
    cells = np.flatnonzero((has_number > 0.02) | (odds.states[:, VISITED] > -3))
    ink = number_patches(image, grid, right / 4, down / 4, np.exp(min(height, 1.0)) / 4)[cells]
    read, is_number = number_odds(as_logs(networks.digits(networks.trained(), ink)))
    numbers = np.zeros((len(seen), read.shape[1]), np.float32)
    numbers[cells], has_number[cells] = read, (has_number[cells] + is_number) / 2
    return numbering(Board(grid.rows, grid.cols), odds, numbers, has_number)


def _look(drawings: Floats, facts: Floats, company: Floats) -> Floats:
    """The mean of a few looks in other colours, since the network errs differently in each."""
    seen = []
    for channels in _COLOUR_ORDERS:
        turned = facts.copy()
        turned[:, :6] = facts[:, channels + [3 + each for each in channels]]
        seen.append(networks.squares(networks.trained(), drawings[..., channels], turned, company))
    mean: Floats = np.mean(seen, axis=0)
    return mean


def _read(image: Pixels, grid: Grid) -> tuple[Guess, Numbering, bool]:
    drawings, facts, company = board_inputs(square_patches(image, grid), surroundings(image, grid))
    seen = _look(drawings, facts, company)
    alike = company[2] / company[2].max(axis=1, keepdims=True)
    odds = Odds(as_logs(seen[:, STATE]), as_logs(np.append(seen[:, KNIGHT], np.float32(0))), alike)
    board = Board(grid.rows, grid.cols)
    odds = with_even_colours(board, with_legal_moves(board, odds))
    found = _numbering(image, grid, seen, odds)
    if not found:
        guess, is_sure = meaning(board, odds)
        return guess, Numbering([], {}, False), is_sure
    rest = np.exp(odds.states[:, HOLE])
    rest[[*found.route, *found.clues.values()]] = 0
    holes, knight = (
        frozenset(np.flatnonzero(rest > 0.5).tolist()),
        next(reversed(found.route), None),
    )
    is_sure = found.is_sure and bool((np.abs(rest - 0.5) > 0.42).all())
    return Guess(0, frozenset(found.route), holes, knight), found, is_sure


def scan_pixels(pixels: Pixels, given: tuple[Frame, int, int] | None = None) -> Scan:
    """`given` is the board's frame, rows and columns, where a person has said them."""
    if min(pixels.shape[:2]) < _LEAST_SIDE:
        raise bad_input("scan_no_board")
    height, width = pixels.shape[:2]
    if height * width > MAX_MEGAPIXELS * 1_000_000:
        raise over_limit("scan_limit", limit=MAX_MEGAPIXELS)
    image = _opaque(pixels)
    if given:
        (left, top, right, bottom), rows, cols = given
        down, across = (bottom - top) * height / rows, (right - left) * width / cols
        combs = Comb(top * height, down, 0.12 * down), Comb(left * width, across, 0.12 * across)
        grid: Grid | None = Grid(*combs, rows, cols, is_clear=False)
    else:
        small, by = reduced(image)
        if grid := find_grid(small):
            down_comb, across_comb = (
                Comb(*(by * each for each in comb)) for comb in (grid.down, grid.across)
            )
            grid = grid._replace(down=down_comb, across=across_comb)
    if not grid:
        raise bad_input("scan_no_board")
    guess, numbers, is_sure = _read(image, grid)
    # Lines of nothing but holes round the board are no part of it.
    kept = [
        divmod(c, grid.cols) for c in range(grid.rows * grid.cols) if given or c not in guess.holes
    ]
    (top, bottom), (left, right) = ((min(line), max(line) + 1) for line in zip(*kept or [(0, 0)]))

    def square(cell: int) -> Square:
        return cell // grid.cols - top, cell % grid.cols - left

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
        None if guess.knight is None else square(guess.knight),
        bool(is_sure and grid.is_clear),
        (xs[0], ys[0], xs[1], ys[1]),
        route=list(map(square, numbers.route)) or None,
        clues={step: square(cell) for step, cell in sorted(numbers.clues.items())},
    )
