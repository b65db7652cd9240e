"""Draw a position as pixels, with numpy alone: an imaging library would cost phones megabytes."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from knightcore.arrays import Cells, step_numbers
from knightcore.patterns import line
from knightcore.rules.board import darkness, tour_length
from knightcore.rules.palette import DARK, INK, LIGHT, LINE, PAPER, order_colour
from knightcore.rules.position import Position, cells_of, is_won

Pixels = NDArray[np.uint8]
Point = tuple[float, float]

_NUMBERED = 2500  # squares; larger boards are coloured by visiting order

# Each digit as one stroke through points of a grid 4 wide and 8 high, written xy.
_STROKES = (
    "10 30 41 47 38 18 07 01 10",
    "12 30 38",
    "01 10 30 41 43 07 08 48",
    "01 10 30 41 43 34 24 34 45 47 38 18 07",
    "38 30 05 06 46",
    "40 00 04 13 33 44 47 38 18 07",
    "30 20 02 07 18 38 47 44 33 13 04",
    "00 40 41 18",
    "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "44 35 15 04 01 10 30 41 46 28 18",
)


@cache
def _order_palette() -> Pixels:
    """RGBA. Entry 0 is clear, and entries 1 to 255 run through the tour."""
    return np.array([(0, 0, 0, 0)] + [(*order_colour(i / 254), 255) for i in range(255)], np.uint8)


def order_pixels(steps: Cells, shown: int, total: int) -> Pixels:
    """One RGBA pixel for each step number; clear where it is not among the first `shown`."""
    shade = (steps * np.float32(254 / total)).astype(np.uint8) + np.uint8(1)
    shade[(steps <= 0) | (steps > shown)] = 0
    return _order_palette().take(shade, axis=0)


def _stroke(image: Pixels, a: Point, b: Point, radius: float, colour: Sequence[int]) -> None:
    """A smooth line with round ends, between two (x, y) points."""
    left, top = (max(0, int(min(pair) - radius - 1)) for pair in zip(a, b))
    right, bottom = (int(max(pair) + radius + 2) for pair in zip(a, b))
    patch = image[top:bottom, left:right]
    y = np.arange(patch.shape[0], dtype=np.float32)[:, None] + (top + 0.5 - a[1])
    x = np.arange(patch.shape[1], dtype=np.float32) + (left + 0.5 - a[0])
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
    cover = np.clip(radius + 0.5 - np.hypot(x - along * dx, y - along * dy), 0, 1)[..., None]
    patch[:] = patch + (np.array(colour, np.float32) - patch) * cover + 0.5


def _number(image: Pixels, text: str, centre: Point, unit: float, colour: Sequence[int]) -> None:
    left = centre[0] - (6 * len(text) - 2) * unit / 2
    for place, digit in enumerate(text):
        points = [
            (left + (6 * place + int(x)) * unit, centre[1] + (int(y) - 4) * unit)
            for x, y in map(tuple, _STROKES[int(digit)].split())
        ]
        for a, b in pairwise(points):
            _stroke(image, a, b, 0.55 * unit, colour)


def drawn_route(position: Position) -> tuple[tuple[int, int], ...]:
    """With the move home, if it is a closed tour."""
    return position.route + position.route[: position.closed and is_won(position)]


def draw_line(position: Position) -> Pixels:
    board = position.board
    drawing = line.Line(board, list(cells_of(position)))
    ground = np.full((board.rows * board.cols, 3), line.PAPER, np.uint8)
    ground[drawing.squares(False)], ground[drawing.squares(True)] = line.LIGHT, line.DARK
    scale = max(12, min(120, 1200 // max(board.rows, board.cols)))
    image = ground.reshape(board.rows, board.cols, 3).repeat(scale, axis=0).repeat(scale, axis=1)
    points = [(x * scale, y * scale) for x, y in drawing.points]
    for a, b in pairwise(points + points[: drawing.is_closed]):
        _stroke(image, a, b, drawing.width * scale / 2, line.INK)
    if drawing.dot:
        for centre in points:
            _stroke(image, centre, centre, drawing.dot * scale, line.INK)
    for x, y in drawing.ends:
        centre = (x * scale, y * scale)
        _stroke(image, centre, centre, drawing.end_radius * scale, line.ENDS)
    return image


def draw(position: Position) -> Pixels:
    """An RGB picture."""
    board = position.board
    steps = step_numbers(position).reshape(board.rows, board.cols)
    dark = darkness(board, np.arange(board.rows)[:, None], np.arange(board.cols))
    image: Pixels = np.array([LIGHT, DARK], np.uint8)[dark]
    image[steps < 0] = PAPER
    numbered = steps.size <= _NUMBERED and max(steps.shape) <= 250
    if numbered:
        image[steps > 0] = INK
    else:
        image[steps > 0] = order_pixels(steps[steps > 0], steps.size, tour_length(board))[:, :3]
    scale = max(40 if numbered else 1, min(96, 1000 // max(steps.shape)))
    image = image.repeat(scale, axis=0).repeat(scale, axis=1)
    if numbered:
        image[::scale] = image[:, ::scale] = PAPER
        centres = [((col + 0.5) * scale, (row + 0.5) * scale) for row, col in drawn_route(position)]
        for a, b in pairwise(centres):
            _stroke(image, a, b, 0.025 * scale, LINE)
        unit = scale * min(0.032, 0.11 / len(str(tour_length(board))))
        for step, centre in enumerate(centres[: len(position.route)], 1):
            _stroke(image, centre, centre, 0.3 * scale, INK)
            _number(image, str(step), centre, unit, PAPER)
        for step, (row, col) in position.clues.items():
            if (row, col) not in position.route:
                _number(
                    image, str(step), ((col + 0.5) * scale, (row + 0.5) * scale), 1.4 * unit, INK
                )
    return image
