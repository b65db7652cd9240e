"""Draws screens for the screenshot reader to learn from, and keeps what its networks would see."""

import pickle
import random
import sys
from pathlib import Path
from typing import Any

import numpy as np
from hosting import launch_chromium
from playwright.sync_api import sync_playwright
from screens import Screen
from web_screens import WebScreen, cameras

from knightcore.vision.edges import Comb
from knightcore.vision.finding import reduced
from knightcore.vision.lattice import Grid, lattices
from knightcore.vision.looks import number_patches, square_patches, surroundings
from knightcore.vision.networks import FREE, HOLE, VISITED

BATCH = 100  # screens to a file
_PAINTED = range(172, 190)  # the batches that are not drawn in a browser


def _span(comb: Comb, start: float, end: float, count: int) -> slice | None:
    """The lattice's squares that the board takes, if its lines fit."""
    first = round((start - comb.first) / comb.pitch)
    misses = (
        comb.first + first * comb.pitch - start,
        comb.first + (first + count) * comb.pitch - end,
    )
    return (
        slice(max(0, first), first + count) if max(map(abs, misses)) < 0.16 * comb.pitch else None
    )


def _lattices(screen: Any) -> list[tuple[Any, Any]]:
    pixels, by = reduced(screen.pixels)
    (left, top, right, bottom), found = (edge / by for edge in screen.frame), []
    for grid, signs in lattices(pixels):
        inside = np.zeros(signs.shape[:2], np.bool_)
        rows = _span(grid.down, top, bottom, screen.game.rows)
        cols = _span(grid.across, left, right, screen.game.cols)
        if rows and cols:
            inside[rows, cols] = True
        found.append((signs.astype(np.float16), inside))
    return found


def sample(screen: Any, rng: random.Random) -> dict[str, Any]:
    game, (left, top, right, bottom) = screen.game, screen.frame

    def comb(start: float, end: float, count: int) -> Comb:
        start, end = (side + rng.gauss(0, 0.025) * (end - start) / count for side in (start, end))
        return Comb(start, (end - start) / count, 0)

    grid = Grid(comb(top, bottom, game.rows), comb(left, right, game.cols), game.rows, game.cols)
    squares = [(row, col) for row in range(game.rows) for col in range(game.cols)]
    visited = screen.numbers if screen.is_puzzle else game.route
    numbers = np.array([screen.numbers.get(square, -1) for square in squares])
    kept = (numbers >= 0) | np.array([s == screen.knight or rng.random() < 0.04 for s in squares])
    inks = []
    for _ in range(2 * bool(screen.numbers)):
        x, y, height = screen.box
        box = (
            x + rng.gauss(0, 0.015),
            y + rng.gauss(0, 0.015),
            height * rng.lognormvariate(0, 0.13),
        )
        inks.append(
            (number_patches(screen.pixels, grid, *box)[kept].astype(np.float16), numbers[kept])
        )
    return {
        "lattices": _lattices(screen),
        "patches": square_patches(screen.pixels, grid).round().astype(np.uint8),
        "around": surroundings(screen.pixels, grid),
        "states": np.array(
            [VISITED if s in visited else HOLE if s in game.holes else FREE for s in squares]
        ),
        "knight": np.array([square == screen.knight for square in squares]),
        "numbers": numbers,
        "box": screen.box,
        "inks": inks,
    }


def draw(folder: Path, batches: range) -> None:
    with sync_playwright() as playwright:
        pages = cameras(launch_chromium(playwright))
        for batch in batches:
            if not (file := folder / f"{batch}.pickle").exists():
                rng, seeds = random.Random(batch), range(BATCH * batch, BATCH * (batch + 1))
                screens = (
                    Screen(seed) if batch in _PAINTED else WebScreen(seed).photograph(pages)
                    for seed in seeds
                )
                made = [sample(each, rng) for each in screens]
                file.write_bytes(pickle.dumps(made))


if __name__ == "__main__":
    draw(Path(sys.argv[1]), range(*map(int, sys.argv[2:])))
