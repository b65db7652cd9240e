"""What the networks are shown of a board: each square, its company, and its number."""

from typing import Any

import numpy as np

from knightcore.rules.board import Board, neighbours
from knightcore.vision.edges import Comb, Floats, Pixels
from knightcore.vision.lattice import Grid
from knightcore.vision.patches import apart, averaged, distances, faint, grounds, middle_of

SIDE = 24  # pixels of a square's patch
NUMBER_SHAPE = (20, 32)  # pixels of a number's, in which a digit is about half as high
_NUMBER_HEIGHT = 0.52


def _windows(
    image: Pixels,
    grid: Grid,
    middle: tuple[float, float],
    shape: tuple[int, int],
    pixel: tuple[float, float],
) -> Floats:
    """For each square, a patch of this shape, at this offset from its middle. Both are as y, x."""

    def sides(comb: Comb, count: int, axis: int) -> Floats:
        centres = comb.first + (np.arange(count) + 0.5 + middle[axis]) * comb.pitch
        within = (np.arange(shape[axis]) - shape[axis] / 2) * pixel[axis]
        return (centres[:, None] + within).ravel().astype(np.float32)

    found = averaged(
        image, sides(grid.down, grid.rows, 0), pixel[0], sides(grid.across, grid.cols, 1), pixel[1]
    )
    return found.reshape(grid.rows, shape[0], grid.cols, shape[1], 3).transpose(0, 2, 1, 3, 4)


def square_patches(image: Pixels, grid: Grid) -> Floats:
    """As rows x cols x SIDE x SIDE x 3."""
    return _windows(
        image, grid, (0, 0), (SIDE, SIDE), (grid.down.pitch / SIDE, grid.across.pitch / SIDE)
    )


def number_patches(image: Pixels, grid: Grid, right: float, down: float, height: float) -> Floats:
    """By cell, the ink round a place that is given in squares. Its sign is light against dark."""
    pixel = height * grid.across.pitch / (_NUMBER_HEIGHT * NUMBER_SHAPE[0])
    patches = _windows(image, grid, (down, right), NUMBER_SHAPE, (pixel, pixel))
    grey = (
        (patches * np.array([0.3, 0.59, 0.11], np.float32)).sum(axis=4).reshape(-1, *NUMBER_SHAPE)
    )
    grey -= middle_of(grey[:, 2:-2, 6:-6].reshape(len(grey), -1), 1)[:, None, None]
    strongest = np.abs(grey[:, 4:-4, 8:-8]).max(axis=(1, 2), keepdims=True)
    found: Floats = np.clip(grey / (strongest + 8), -1.5, 1.5)[..., None]
    return found


def covered(drawing: Floats) -> float:
    """The share of a square's middle that is drawn on."""
    middle = np.abs(drawing[distances(SIDE)[0] < 0.27]).max(axis=1)
    return float((middle > 0.4).mean())


def surroundings(image: Pixels, grid: Grid) -> Floats:
    """The colours that a hole would show: where four squares meet, and just and well outside."""
    ys = grid.down.first + np.arange(grid.rows + 1) * grid.down.pitch
    xs = grid.across.first + np.arange(grid.cols + 1) * grid.across.pitch

    def seen(y: Floats, x: Floats) -> Floats:
        rows, cols = (
            each.clip(0, end - 1).astype(np.int32) for each, end in zip((y, x), image.shape)
        )
        return image[rows[:, None], cols].reshape(-1, 3).astype(np.float32)

    found = [seen(ys[1:-1], xs[1:-1]) if min(grid.rows, grid.cols) > 1 else seen(ys, xs)]
    for share in (0.04, 0.45):
        out = np.array([-share, share]) * grid.down.pitch
        found.append(np.concatenate([seen(ys[[0, -1]] + out, xs), seen(ys, xs[[0, -1]] + out)]))
    return np.array([middle_of(each, 0) for each in found], np.float32)


def board_inputs(patches: Floats, around: Floats) -> tuple[Floats, Floats, Floats]:
    """The network's three inputs for each square: its drawing, facts about it, and its company.

    A square's company is six groups of squares, each as weights: those of its colour, those with
    its drawing, those with both, those a jump away, those of its chequer colour, and all of them.
    """
    rows, cols = patches.shape[:2]
    count = rows * cols
    colours = grounds(patches[:, :, 2:-2, 2:-2])[0].reshape(count, 3)
    drawings = faint(patches.reshape(count, SIDE, SIDE, 3) - colours[:, None, None])
    parity = (np.arange(count) // cols + np.arange(count) % cols) % 2
    is_alike = (parity[:, None] == parity).astype(np.float32)
    same_colour = np.exp(-((apart(colours[:, None], colours) / 9) ** 2))
    coarse = (
        drawings[:, 2:-2, 2:-2].reshape(count, 4, 5, 4, 5, 3).mean(axis=(2, 4)).reshape(count, -1)
    )
    lengths = (coarse * coarse).sum(axis=1)
    same_drawing = np.exp(-np.maximum(lengths[:, None] + lengths - 2 * coarse @ coarse.T, 0) / 0.15)
    jumps, frame = np.zeros((count, count), np.float32), Board(rows, cols)
    for cell in range(count):
        jumps[cell, neighbours(frame, cell)] = 1
    both = same_colour * same_drawing
    company = np.stack([same_colour, same_drawing, both, jumps, is_alike, np.ones_like(jumps)])
    sizes = company.sum(axis=2) + np.float32(1e-3)
    facts: list[Any] = [  # those that turn with the colours come first
        colours / 128 - 1,
        faint(colours - middle_of(colours, 0)),
        faint(apart(colours[:, None], around)),
        np.log(sizes[:4].T + 1) / 2,
        sizes[:3].T / count,
        *(
            (each * is_alike).sum(axis=1)[:, None] / (each.sum(axis=1)[:, None] + 1e-3)
            for each in (same_colour, both)
        ),
        # Squares that look alike and are all a jump from this one are its legal moves.
        (jumps @ both / sizes[2] * jumps).max(axis=1)[:, None],
        (jumps @ both / sizes[2]).max(axis=0)[:, None],
        (jumps * same_colour).sum(axis=1)[:, None] / 4,
    ]
    sizes[3] = 4  # jumps are counted, and not averaged
    return drawings, np.concatenate(facts, axis=1).astype(np.float32), company / sizes[..., None]
