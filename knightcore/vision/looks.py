"""What each square of a board looks like."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.vision.edges import Floats, Pixels
from knightcore.vision.lattice import Grid
from knightcore.vision.patches import apart, cut, distances, grounds, middle_of

_SIDE = 24
_SAME = 13  # steps of colour
_INK = 38


class Looks:
    """Every list is by cell."""

    def __init__(self, image: Pixels, grid: Grid) -> None:
        patches = cut(image, grid.down, grid.across, grid.rows, grid.cols, _SIDE)
        count = grid.rows * grid.cols
        self.colours: Floats = grounds(patches)[0].reshape(count, 3)
        patches = patches.reshape(count, _SIDE, _SIDE, 3)
        drawn = patches - self.colours[:, None, None]
        is_inked = apart(drawn, np.zeros(3, np.float32)) > _INK
        straight, square = distances(_SIDE)
        # A drawn move passes no nearer than 0.44 to the middle of a square that it only crosses.
        centre = is_inked[:, straight < 0.25]
        self.marked: list[bool] = (centre.mean(axis=1) > 0.04).tolist()
        self.blots: Floats = np.stack(  # how much is inked, from the middle outwards
            [is_inked[:, abs(straight - ring) < 0.06].mean(axis=1) for ring in (0.06, 0.18, 0.3)],
            axis=1,
        )
        weights = apart(drawn[:, straight < 0.25], np.zeros(3, np.float32)) * centre
        strongest = np.argsort(-weights, axis=1)[:, 2]
        self.inks: Floats = patches[:, straight < 0.25][np.arange(count), strongest]
        self.oddness: list[float] = _oddness(drawn * (square < 0.42)[..., None], is_inked).tolist()
        self.surroundings = _surroundings(image, grid)

    def is_like(self, cell: int, colours: Floats) -> bool:
        return bool(len(colours) and apart(colours, self.colours[cell]).min() <= _SAME)


def groups(colours: Floats, cells: list[int], within: float = _SAME) -> list[list[int]]:
    """Cells whose colours are joined by small steps, the largest group first."""
    is_near = apart(colours[cells][:, None], colours[cells]) <= within
    left, found = set(range(len(cells))), []
    while left:
        group = [left.pop()]
        for at in group:
            joined = left.intersection(np.flatnonzero(is_near[at]).tolist())
            left -= joined
            group += joined
        found.append(sorted(cells[at] for at in group))
    return sorted(found, key=lambda group: (-len(group), group))


def _oddness(drawn: Floats, is_inked: NDArray[np.bool_]) -> Floats:
    """How unlike any other square's each drawing is. Thin strokes count for little."""
    count = len(drawn)
    is_solid = is_inked.copy()
    is_solid[:, 1:-1] &= is_inked[:, :-2] & is_inked[:, 2:]
    is_solid[:, :, 1:-1] &= is_inked[:, :, :-2] & is_inked[:, :, 2:]
    weighed = np.clip(drawn / 90, -1, 1) * (0.3 + 0.7 * is_solid[..., None])
    coarse = (
        weighed.reshape(count, 4, 6, 4, 6, 3).mean(axis=(2, 4), dtype=np.float32).reshape(count, -1)
    )
    gaps = np.array([np.abs(coarse - each).mean(axis=1) for each in coarse], np.float32)
    gaps[np.arange(count), np.arange(count)] = np.abs(coarse).mean(axis=1)
    found: Floats = gaps.min(axis=1)
    return found


def _surroundings(image: Pixels, grid: Grid) -> Floats:
    """The colours that a hole would show: of the gaps, and of what is round the board."""
    height, width = image.shape[:2]
    ys = grid.down.first + np.arange(grid.rows + 1) * grid.down.pitch
    xs = grid.across.first + np.arange(grid.cols + 1) * grid.across.pitch

    def colour(y: Any, x: Any) -> list[Floats]:
        rows, cols = np.atleast_1d(y).astype(np.int32), np.atleast_1d(x).astype(np.int32)
        rows, cols = rows[(rows >= 0) & (rows < height)], cols[(cols >= 0) & (cols < width)]
        picked = image[rows][:, cols].reshape(-1, 3).astype(np.float32)
        return [middle_of(picked, 0)] if len(picked) else []

    found = colour(ys[1:-1], xs[1:-1]) if grid.across.gap >= 1 else []
    for out in (2.5, 0.07 * grid.down.pitch, 0.3 * grid.down.pitch):
        found += colour(ys[0] - out, xs) + colour(ys[-1] + out, xs)
        found += colour(ys, xs[0] - out) + colour(ys, xs[-1] + out)
    return np.array(found, np.float32).reshape(-1, 3)
