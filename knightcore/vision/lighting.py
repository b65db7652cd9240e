"""Evens out a photograph's light, so that squares of one colour look alike again."""

import numpy as np

from knightcore.vision.edges import Floats, Pixels
from knightcore.vision.lattice import Grid
from knightcore.vision.patches import cut, grounds

_PAIRS = (0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0), (1, 2), (2, 1), (1, -2), (2, -1)
_STIFFNESS = 0.05
_WHITE = 250


def _solved(matrix: Floats, wanted: Floats) -> Floats:
    """By conjugate gradients, since the page's numpy has no linalg."""
    found, rest, way = np.zeros_like(wanted), wanted, wanted
    for _ in range(60):
        if (size := rest @ rest) < 1e-9:
            break
        turned = matrix @ way
        step = size / (way @ turned)
        found, rest = found + step * way, rest - step * turned
        way = rest + (rest @ rest) / size * way
    return found


def _light(colours: Floats) -> Floats:
    """The log of the light on each square, given the colours of their grounds.

    Two squares that are near each other and nearly alike are taken to have one colour, so the
    light is all that differs. Each round is stricter about what is nearly alike.
    """
    rows, cols = colours.shape[:2]
    count = rows * cols
    logs = np.log(colours + 12).reshape(count, 3)
    pairs = [
        (row * cols + col, (row + down) * cols + col + across)
        for down, across in _PAIRS
        for row in range(rows - down)
        for col in range(max(0, -across), min(cols, cols - across))
    ]
    a, b = np.array(pairs, np.intp).reshape(-1, 2).T
    steps = (logs[a] - logs[b]).mean(axis=1)
    hues = np.abs(logs[a] - logs[b] - steps[:, None]).max(axis=1)
    trust = np.exp(-((hues / 0.025) ** 2)) * np.exp(logs[a].mean(axis=1)) / 200
    # Light bends gently, which carries it across squares that are like no others.
    down, across = (np.diff(np.eye(side), 2, axis=0) for side in (rows, cols))
    bending = np.kron(down.T @ down, np.eye(cols)) + np.kron(np.eye(rows), across.T @ across)
    light = np.zeros(count, np.float32)
    for tolerance, stiffness in ((0.08, 300), (0.05, 30), (0.04, 6), (0.03, 1), (0.025, 1)):
        weights = trust / (1 + ((steps - light[a] + light[b]) / tolerance) ** 2) ** 3
        links = np.zeros((count, count))
        links[a, b] = links[b, a] = weights
        matrix = np.diag(links.sum(axis=1) + 1e-3) - links + _STIFFNESS * stiffness * bending
        wanted = np.bincount(a, weights * steps, count) - np.bincount(b, weights * steps, count)
        light = _solved(matrix.astype(np.float32), wanted.astype(np.float32))
    light -= light.max()
    return light.reshape(rows, cols)


def _spreading(first: float, pitch: float, count: int, length: int) -> Floats:
    """For each pixel along one axis, the share that each square's light has in its own."""
    places = ((np.arange(length) + 0.5 - first) / pitch - 0.5).clip(-0.5, count - 0.5)
    before = places.astype(np.intp).clip(0, max(0, count - 2))
    shares = np.zeros((length, count), np.float32)
    shares[np.arange(length), before] = 1 - (places - before)
    shares[np.arange(length), np.minimum(before + 1, count - 1)] += places - before
    return shares


def evenly_lit(image: Pixels, grid: Grid) -> Pixels:
    """The picture with one light all over its board, and with paper white again."""
    colours = grounds(cut(image, grid.down, grid.across, grid.rows, grid.cols, 16))[0]
    down = _spreading(grid.down.first, grid.down.pitch, grid.rows, image.shape[0])
    across = _spreading(grid.across.first, grid.across.pitch, grid.cols, image.shape[1])
    even = (image + np.float32(12)) * np.exp(-(down @ _light(colours) @ across.T))[..., None] - 12
    sample = even[::5, ::5].reshape(-1, 3)
    brightest = sample[np.argsort(sample.sum(axis=1))[-len(sample) // 25 :]].mean(axis=0)
    if brightest.min() > 0.75 * brightest.max() > 90:  # it is white, in the lamp's tint
        even *= _WHITE / brightest
    lit: Pixels = even.clip(0, 255).astype(np.uint8)
    return lit
