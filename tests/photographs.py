"""Simulated photographs: a screen or a printed puzzle on a table, askew and unevenly lit."""

import io
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import knightcore as kc


class Printed:
    """A numbered puzzle on a sheet of paper."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.side = side = rng.choice([5, 6, 6, 7, 8, 8])
        cells = kc.solve(kc.Board(side, side), ["a1"], seed=seed).tour.cells.tolist()
        steps = rng.sample(range(1, side * side + 1), side * side // 3)
        self.clues = {step: divmod(cells[step - 1], side) for step in steps}
        sheet = Image.new("RGB", (840, 1180), "white")
        draw, pitch, top = (
            ImageDraw.Draw(sheet),
            rng.uniform(520, 720) / side,
            rng.randint(200, 380),
        )
        left, width = 420 - side * pitch / 2, rng.randint(1, 3)
        shades = ["white", rng.choice(["white", "white", "#ddd"])]
        draw.text((left, top - 110), "Knight's tour, puzzle 7", "black", font_size=44)
        for row, col in np.ndindex(side, side):
            x, y = left + col * pitch, top + row * pitch
            draw.rectangle((x, y, x + pitch, y + pitch), shades[(row + col) % 2], "black", width)
        font = ImageFont.load_default(pitch * rng.uniform(0.35, 0.5))
        for step, (row, col) in self.clues.items():
            middle = left + (col + 0.5) * pitch, top + (row + 0.5) * pitch
            draw.text(middle, str(step), "black", font, "mm")
        self.pixels = np.asarray(sheet)
        self.frame = [left, top, left + side * pitch, top + side * pitch]

    def is_read(self, seen):
        found = (seen.rows, seen.cols, seen.clues, seen.holes)
        return found == (self.side, self.side, self.clues, set())


def _camera(rng, frame, size):
    """The matrix from the flat picture to the photograph, with the whole board in view."""
    left, top, right, bottom = frame
    span = max(right - left, bottom - top)
    matrix = np.array([[1, 0, -(left + right) / 2], [0, 1, -(top + bottom) / 2], [0, 0, span]])
    turn = np.eye(3)
    for (a, b), most in (((1, 2), 28), ((0, 2), 18), ((0, 1), 15)):
        angle, step = np.radians(rng.uniform(-most, most)), np.eye(3)
        step[[a, a, b, b], [a, b, a, b]] = (
            np.cos(angle),
            -np.sin(angle),
            np.sin(angle),
            np.cos(angle),
        )
        turn = step @ turn
    matrix = np.column_stack([turn[:, :2], [0, 0, rng.uniform(1.8, 3)]]) @ matrix
    corners = matrix @ [[left, right, right, left], [top, top, bottom, bottom], [1] * 4]
    reach = np.abs(corners[:2] / corners[2]).max(axis=1)
    zoom = min(np.array(size) / 2 / reach) * rng.uniform(0.55, 0.88)
    x, y = (side * rng.uniform(0.46, 0.54) for side in size)
    return np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ matrix


def _light(rng, size):
    """A slope, dim corners, a tint, and at times the soft shadow of a hand."""
    y, x = np.meshgrid(
        *(np.linspace(-1, 1, n, dtype=np.float32) for n in size[::-1]), indexing="ij"
    )
    light = 1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y
    light *= 1 - rng.uniform(0, 0.18) * (x * x + y * y)
    if rng.random() < 0.3:
        angle = rng.uniform(0, 6.3)
        across = x * np.cos(angle) + y * np.sin(angle) - rng.uniform(0, 0.5)
        light *= 1 - rng.uniform(0.05, 0.15) * (1 + np.tanh(across / rng.uniform(0.08, 0.3)))
    warmth = rng.uniform(-0.03, 0.09)
    tint = np.array([1 + warmth / 2, 1, 1 - warmth], np.float32)
    return (light / light.max() * rng.uniform(0.8, 1))[..., None] * tint


class Photograph:
    """`corners` are the board's, clockwise from the top left, as shares of the photograph."""

    def __init__(self, flat, seed):
        rng = random.Random(seed)
        size = rng.choice([(960, 1280), (1280, 960), (1200, 1600)])
        matrix = _camera(rng, flat.frame, size)
        back = np.linalg.inv(matrix)
        table = tuple(rng.randint(40, 170) for _ in range(3))
        image = Image.fromarray(flat.pixels).transform(
            size,
            Image.PERSPECTIVE,
            (back / back[2, 2]).ravel()[:8],
            Image.BILINEAR,
            fillcolor=table,
        )
        lit = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.5))))
        noise = np.random.default_rng(seed).standard_normal(lit.shape, np.float32)
        lit = lit * _light(rng, size) + rng.uniform(0, 15) + noise * rng.uniform(1, 5)
        file = io.BytesIO()
        Image.fromarray(lit.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=80)
        self.pixels, self.is_read = np.asarray(Image.open(file)), flat.is_read
        left, top, right, bottom = flat.frame
        x, y, depth = matrix @ [[left, right, right, left], [top, top, bottom, bottom], [1] * 4]
        self.corners = list(zip((x / depth / size[0]).tolist(), (y / depth / size[1]).tolist()))
