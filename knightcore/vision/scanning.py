"""From pixels to a position."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from knightcore.rules.board import Board
from knightcore.rules.errors import bad_input, over_limit
from knightcore.rules.limits import MAX_MEGAPIXELS
from knightcore.vision import networks
from knightcore.vision.doubts import Rival, differences, doubtful_holes
from knightcore.vision.edges import Floats, Pixels
from knightcore.vision.finding import Found, find_board, framed
from knightcore.vision.lattice import Grid
from knightcore.vision.lighting import evenly_lit
from knightcore.vision.looks import (
    board_inputs,
    covered,
    number_patches,
    square_patches,
    surroundings,
)
from knightcore.vision.meaning import (
    Guess,
    Odds,
    as_logs,
    could_be_only_move,
    meaning,
    with_even_colours,
    with_legal_moves,
    with_rare_holes,
)
from knightcore.vision.networks import BOX, HOLE, KNIGHT, NUMBERED, STATE, VISITED
from knightcore.vision.numbering import Numbering, number_odds, numbering
from knightcore.vision.patches import middle_of
from knightcore.vision.perspective import Point

Frame = list[Point]  # the board's corners, clockwise from the top left, as shares of the picture
Square = tuple[int, int]

_LEAST_SIDE = 42
_MORE_THAN_A_DOT = 0.45  # of a square's middle
_SHADOW = 2.0  # in log-odds against a hole in a photograph, where a shadow can look like one
_COLOUR_ORDERS = [0, 1, 2], [1, 2, 0], [2, 0, 1]


class Checks(NamedTuple):
    """What a person needs to check a reading against its picture."""

    frame: Frame
    doubts: list[int]  # the cells that are unclear or out of the picture
    rivals: list[Rival]


class _Reading(NamedTuple):
    guess: Guess
    numbers: Numbering
    is_sure: bool
    rivals: list[Rival]
    numbered: int  # how many squares seem to have a number, legible or not

    def legible(self) -> int:
        numbers = self.numbers
        return len(numbers.route) + len({*numbers.clues.values()} - {*numbers.doubts})


@dataclass(frozen=True)
class Scan:
    """A picture's board. `visited` has the `knight` in it. Unless `sure`, check it.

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
    _checks: Checks = field(repr=False, compare=False)


def checks_of(seen: Scan) -> Checks:
    return seen._checks


def _opaque(pixels: Pixels) -> Pixels:
    """Transparency shows as white."""
    if pixels.shape[2] == 4 and pixels[..., 3].min() < 255:
        alpha = pixels[..., 3:].astype(np.uint16)
        return (255 - (255 - pixels[..., :3]) * alpha // 255).astype(np.uint8)
    return pixels[..., :3]


def _numbering(image: Pixels, grid: Grid, seen: Floats, odds: Odds) -> Numbering | None:
    """A game prints all its numbers alike, so their place is taken from all of them together."""
    has_number = 1 / (1 + np.exp(-np.clip(seen[:, NUMBERED], -20, 20)))
    if has_number.max() < 0.3:
        return None
    right, down, height = middle_of(seen[has_number >= has_number.max() / 2, BOX], 0).tolist()
    cells = np.flatnonzero((has_number > 0.02) | (odds.states[:, VISITED] > -3))
    board, best = Board(grid.rows, grid.cols), None
    # A ring or a badge round each number misleads the network about their height.
    for share in (1, 0.7, 1.3) if (has_number > 0.5).sum() > 3 else (1,):
        size = share * np.exp(min(height, 1.0)) / 4
        ink = number_patches(image, grid, right / 4, down / 4, size)[cells]
        read, is_number = number_odds(as_logs(networks.digits(networks.trained(), ink)))
        numbers, shown = np.zeros((len(seen), read.shape[1]), np.float32), has_number.copy()
        numbers[cells], shown[cells] = read, (has_number[cells] + is_number) / 2
        found = numbering(board, odds, numbers, shown)
        if share == 1 and found and (found.is_sure or found.clues):
            return found
        if found and len(found.route) > (len(best.route) if best else 0):
            best = found._replace(is_sure=False)
    return best


def _look(drawings: Floats, facts: Floats, company: Floats) -> Floats:
    """The mean of a few looks in other colours, since the network errs differently in each."""
    seen = []
    for channels in _COLOUR_ORDERS:
        turned = facts.copy()
        turned[:, :6] = facts[:, channels + [3 + each for each in channels]]
        seen.append(networks.squares(networks.trained(), drawings[..., channels], turned, company))
    mean: Floats = np.mean(seen, axis=0)
    return mean


def _read(found: Found, unseen: list[int]) -> _Reading:
    grid = found.grid
    image = evenly_lit(found.image, grid) if found.is_photograph else found.image
    drawings, facts, company = board_inputs(square_patches(image, grid), surroundings(image, grid))
    seen = _look(drawings, facts, company)
    seen[:, HOLE] -= _SHADOW * found.is_photograph
    # Only the knight's rule can say what is on a square that the picture does not show.
    seen[unseen, STATE], seen[unseen, KNIGHT], seen[unseen, NUMBERED] = (0, -1, -12), -9, -9
    alike = company[2] / company[2].max(axis=1, keepdims=True)
    odds = Odds(as_logs(seen[:, STATE]), as_logs(np.append(seen[:, KNIGHT], np.float32(0))), alike)
    board = Board(grid.rows, grid.cols)
    odds = with_rare_holes(with_even_colours(board, with_legal_moves(board, odds)))
    if numbers := _numbering(image, grid, seen, odds):
        rest = np.exp(odds.states[:, HOLE])
        rest[[*numbers.route, *numbers.clues.values()]] = 0
        holes = frozenset(np.flatnonzero(rest > 0.5).tolist())
        guess = Guess(0, frozenset(numbers.route), holes, next(reversed(numbers.route), None))
        is_sure, rivals = numbers.is_sure, []
    else:
        numbers = Numbering([], {}, False)
        guess, is_sure, other = meaning(board, odds)
        rivals = [differences(guess, other, len(seen))] if other else []
    rivals += [r for r in doubtful_holes(guess, odds, {*numbers.clues.values()}) if r not in rivals]
    is_sure = is_sure and not rivals and not (found.is_photograph and guess.holes)
    is_sure = is_sure and grid.is_clear and not unseen
    # In a game that draws no knight, a hole or the mark of the only legal move can pass for one.
    if guess.knight is not None and not numbers.shows_last:
        least = _MORE_THAN_A_DOT if could_be_only_move(board, guess) else 0
        is_sure = is_sure and covered(drawings[guess.knight]) > least
    return _Reading(guess, numbers, is_sure, rivals, int((seen[:, NUMBERED] > 0).sum()))


def _upright(image: Pixels, found: Found) -> tuple[Found, _Reading]:
    """A camera that points straight down cannot tell which way is up, but the numbers can."""
    best = found, _read(found, found.unseen(*image.shape[:2]))
    grid, numbered = found.grid, best[1].numbered
    if not found.is_photograph or numbered < 4 or best[1].legible() > 0.8 * numbered:
        return best
    corners = found.corners(0, 0, grid.rows, grid.cols)
    for turns in (1, 3, 2):
        rows, cols = (grid.cols, grid.rows) if turns % 2 else (grid.rows, grid.cols)
        turned = framed(image, corners[turns:] + corners[:turns], rows, cols)
        reading = _read(turned, turned.unseen(*image.shape[:2]))
        if reading.legible() > max(best[1].legible(), 0.8 * numbered):
            return turned, reading
    return best


def scan_pixels(pixels: Pixels, given: tuple[Frame, int, int] | None = None) -> Scan:
    """`given` is the board's frame, rows and columns, where a person has said them."""
    if min(pixels.shape[:2]) < _LEAST_SIDE:
        raise bad_input("scan_no_board")
    height, width = pixels.shape[:2]
    if height * width > MAX_MEGAPIXELS * 1_000_000:
        raise over_limit("scan_limit", limit=MAX_MEGAPIXELS)
    image = _opaque(pixels)
    if given:
        corners = [(x * width, y * height) for x, y in given[0]]
    found = framed(image, corners, *given[1:]) if given else find_board(image)
    if not found:
        raise bad_input("scan_no_board")
    if given:
        reading = _read(found, found.unseen(height, width))
    else:
        found, reading = _upright(image, found)
    grid, (guess, numbers, is_sure, rivals, _) = found.grid, reading
    doubts = {*numbers.doubts, *found.unseen(height, width)}
    if found.is_photograph and not given:
        doubts |= guess.holes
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

    inside = [row * grid.cols + col for row in range(top, bottom) for col in range(left, right)]
    cells = {cell: at for at, cell in enumerate(inside)}
    checks = Checks(
        [(x / width, y / height) for x, y in found.corners(top, left, bottom, right)],
        [cells[cell] for cell in sorted(doubts) if cell in cells],
        [[(cells[c], state) for c, state in r] for r in rivals if all(c in cells for c, _ in r)],
    )
    return Scan(
        int(bottom - top),
        int(right - left),
        squares(guess.visited),
        squares(guess.holes),
        None if guess.knight is None else square(guess.knight),
        bool(is_sure),
        checks,
        route=list(map(square, numbers.route)) or None,
        clues={step: square(cell) for step, cell in sorted(numbers.clues.items())},
    )
