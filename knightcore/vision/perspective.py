"""Undoes a camera's slant. A board's lines are parallel, so in a photograph they aim at a point.

A `Matrix` takes a place (x, y, 1) in a straight picture to its place in the photograph.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knightcore.vision.edges import Floats, Pixels

Matrix = NDArray[np.float64]
Point = tuple[float, float]

_SLOPE_STEP = 0.0125
_SLOPES = np.arange(-64, 65) * _SLOPE_STEP  # up to 39 degrees either way
_SPREADS = np.arange(-45, 46) * _SLOPE_STEP
_MOST_POINTS = 9000
_STRAIGHT_PIXELS = 640_000


class Fan(NamedTuple):
    """The lines x = a + (slope + spread * a) * y, for every a.

    Places are measured from the picture's middle, and its longer side runs from -1 to 1.
    """

    slope: float
    spread: float


def _smoothed(values: Floats) -> Floats:
    for _ in range(2):
        values = np.divide(values[:-2] + 2 * values[1:-1] + values[2:], 4, dtype=np.float32).T
    return values


def _upright_points(grey: Floats) -> tuple[Floats, Floats, Floats]:
    """The x, y and slope of places on edges that run more down than across."""
    across, down = grey[1:-1, 2:] - grey[1:-1, :-2], grey[2:, 1:-1] - grey[:-2, 1:-1]
    strength = np.abs(across)
    left, here, right = strength[:, :-2], strength[:, 1:-1], strength[:, 2:]
    is_edge = (here > left) & (here >= right) & (here > 4) & (here > np.abs(down[:, 1:-1]))
    rows, cols = np.nonzero(is_edge)
    # Multiples of the golden ratio pick a sample that no even pattern of lines can line up with.
    kept = np.arange(len(rows)) * 0.6180339887 % 1 * len(rows) < _MOST_POINTS
    rows, cols = rows[kept], cols[kept]
    before, peak, after = left[rows, cols], here[rows, cols], right[rows, cols]
    # The top of a parabola through the three gives the edge's place to a fraction of a pixel.
    x = cols + 2.5 + (after - before) / (2 * (2 * peak - before - after)) - grey.shape[1] / 2
    y, half = rows + 1.5 - grey.shape[0] / 2, max(grey.shape) / 2
    slopes = -down[rows, cols + 1] / across[rows, cols + 1]
    return (x / half).astype(np.float32), (y / half).astype(np.float32), slopes


def _sharpness(x: Floats, y: Floats, fan: Fan, bins: float) -> float:
    """How well the points fall on a few of the fan's lines."""
    places = ((x - fan.slope * y) / (1 + fan.spread * y)).clip(-2, 2) * bins + 2 * bins
    whole, size = places.astype(np.intp), int(4 * bins) + 2
    part = places - whole
    counts = np.bincount(whole, 1 - part, size) + np.bincount(whole + 1, part, size)
    counts = counts[:-2] + 2 * counts[1:-1] + counts[2:]
    return float((counts * counts).sum())


def _is_level(grey: Floats) -> bool:
    """Whether the edges are exactly upright, as in a screenshot: the least tilt blurs them."""
    x, y, slopes = _upright_points(grey)
    x, y, bins = x[np.abs(slopes) < 0.2], y[np.abs(slopes) < 0.2], max(grey.shape) / 2
    level = _sharpness(x, y, Fan(0, 0), bins)
    tilts = [Fan(0.008, 0), Fan(-0.008, 0), Fan(0, 0.02), Fan(0, -0.02)]
    is_peak = all(_sharpness(x, y, fan, bins) < level for fan in tilts)
    return is_peak and all(1.3 * _sharpness(x, y, Fan(by, 0), bins) < level for by in (-0.05, 0.05))


def _fan(grey: Floats) -> Fan:
    """Each edge votes for the lines that it could lie on, and the fan with the best lines wins."""
    x, y, slopes = _upright_points(grey)
    if len(x) < 100:
        return Fan(0, 0)
    bins = max(grey.shape) / 4
    size = int(4 * bins) + 1
    votes = np.zeros((len(_SLOPES), size), np.float32)
    for at, slope in enumerate(_SLOPES):
        near = np.abs(slopes - slope) < 0.15
        places = (x[near] - slope * y[near] + 2) * bins + 0.5
        votes[at] = np.bincount(places.astype(np.intp), minlength=size)
    # Only a line that stands out from those beside it counts, so a grain or a hatching does not.
    around = sum(np.roll(votes, by, axis=1) for by in (-5, -4, -3, 3, 4, 5)) / 6
    standing = votes - around
    rows, lines = np.nonzero(standing > max(2, 0.1 * standing.max()))
    weights, scores = standing[rows, lines] ** 2, []
    for spread in _SPREADS:
        middles = rows - np.rint(spread * (lines / bins - 2) / _SLOPE_STEP).astype(np.intp)
        inside = (middles >= 0) & (middles < len(_SLOPES))
        total = np.bincount(middles[inside], weights[inside], len(_SLOPES))
        scores.append(total * (1 - 0.1 * abs(spread)))
    # People hold a camera nearly straight, and a drawn route has lines at a slope of a half.
    likely = np.array(scores) / (1 + (_SLOPES / 0.4) ** 4)
    spread_at, slope_at = divmod(int(likely.argmax()), len(_SLOPES))
    best = Fan(float(_SLOPES[slope_at]), float(_SPREADS[spread_at]))
    near = np.abs(slopes - best.slope - best.spread * x) < 0.2
    x, y = x[near], y[near]
    middle = float(x.sum()) / max(1, len(x))  # the fan is opened about the line here
    for step in (0.008, 0.008, 0.004, 0.004, 0.002, 0.001):
        tried = [
            Fan(best.slope + (a - 3 * b * middle) * step, best.spread + 3 * b * step)
            for a in (0, -1, 1)
            for b in (0, -1, 1)
        ]
        best = max(tried, key=lambda fan: _sharpness(x, y, fan, 2 * bins))
    return best


def _grey(image: Pixels) -> tuple[Floats, int]:
    """The picture at about 700 pixels long, and the factor by which it was shrunk."""
    by = max(1, min(round(max(image.shape) / 700), min(image.shape[:2]) // 40))
    rows, cols = (side // by * by for side in image.shape[:2])
    total = np.zeros((rows // by, cols // by), np.float32)
    for a, b in np.ndindex(by, by):
        for colour, share in enumerate((0.4, 0.45, 0.15)):
            total += image[a:rows:by, b:cols:by, colour] * np.float32(share / by**2)
    return _smoothed(total), by


def is_straight(image: Pixels) -> bool:
    grey = _grey(image)[0]
    return _is_level(grey) and _is_level(grey.T)


def straightening(image: Pixels) -> tuple[Matrix, tuple[int, int]]:
    """The matrix, and the straight picture's height and width."""
    (height, width), (grey, by) = image.shape[:2], _grey(image)
    upright, level = _fan(grey), _fan(grey.T)
    half = by * max(grey.shape) / 2
    unit = np.array(
        [[1, upright.slope, 0], [level.slope, 1, 0], [-level.spread, -upright.spread, 1]]
    )
    unit = unit / np.hypot(1, [level.slope, upright.slope, 0])
    matrix = np.array([[half, 0, width / 2], [0, half, height / 2], [0, 0, 1]]) @ unit
    # The straight picture is cut to the places that the photograph shows.
    line = np.linspace(-1.4, 1.4, 57)
    x, y = placed(matrix, line, line[:, None])
    is_seen = (x >= 0) & (x <= width) & (y >= 0) & (y <= height)
    (left, right), (top, bottom) = (line[is_seen.any(axis=axis)][[0, -1]] for axis in (0, 1))
    left, top, right, bottom = left - 0.05, top - 0.05, right + 0.05, bottom + 0.05
    pixel = max(1 / half, ((right - left) * (bottom - top) / _STRAIGHT_PIXELS) ** 0.5)
    shape = int((bottom - top) / pixel), int((right - left) / pixel)
    return matrix @ np.array([[pixel, 0, left], [0, pixel, top], [0, 0, 1]]), shape


def placed(
    matrix: Matrix, x: NDArray[np.floating], y: NDArray[np.floating]
) -> tuple[Floats, Floats]:
    """Where these places of the straight picture are in the photograph."""
    across, down, depth = (a * x + (b * y + c) for a, b, c in matrix.tolist())
    depth = np.maximum(depth, 1e-3)  # what lies past the horizon is far outside the picture
    return across / depth, down / depth


def onto(corners: list[Point]) -> Matrix:
    """The matrix that takes a square of side 1 to these corners, clockwise from the top left."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / area
    h = (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / area
    return np.array(
        [
            [x1 - x0 + g * x1, x3 - x0 + h * x3, x0],
            [y1 - y0 + g * y1, y3 - y0 + h * y3, y0],
            [g, h, 1],
        ]
    )


def warped(image: Pixels, matrix: Matrix, shape: tuple[int, int]) -> Pixels:
    """The straight picture. Past the photograph's edge it repeats the last pixel."""
    height, width = image.shape[:2]
    ys, xs = (np.arange(side, dtype=np.float32) + 0.5 for side in shape)
    x, y = placed(matrix, xs, ys[:, None])
    x, y = (x - 0.5).clip(0, width - 1.01), (y - 0.5).clip(0, height - 1.01)
    cols, rows = x.astype(np.int32), y.astype(np.int32)
    right, below = (x - cols).astype(np.float32), (y - rows).astype(np.float32)
    first = rows * width + cols
    places = first, first + 1, first + width, first + width + 1
    weights = (1 - right) * (1 - below), right * (1 - below), (1 - right) * below, right * below
    straight = np.empty((*shape, 3), np.uint8)
    for at in range(3):
        plane = image[..., at].ravel()
        straight[..., at] = sum(plane.take(p) * w for p, w in zip(places, weights)) + 0.5
    return straight
