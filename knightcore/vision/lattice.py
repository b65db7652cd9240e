"""Finds the board: the part of a likely lattice that the network takes for one."""

from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from knightcore.vision.edges import (
    SMALLEST_PITCH,
    Axis,
    Comb,
    Floats,
    Pixels,
    likely_pitches,
    repeated,
    repeats,
    upright_edges,
)
from knightcore.vision.networks import insideness, trained
from knightcore.vision.patches import apart, cut, faint, grounds

Pitches = tuple[float, float]  # down and across

LONGEST_SIDE = 20
_PITCHES_TRIED, _REPEATS_TRIED = 6, 5
_MOST_SQUARES = 1600  # of a lattice
_CLEAR = 2.5  # log-odds by which a board beats every other size


class Grid(NamedTuple):
    down: Comb
    across: Comb
    rows: int
    cols: int
    score: float = 0.0
    is_clear: bool = True


def find_grid(image: Pixels, is_thorough: bool = False) -> Grid | None:
    """Unless `is_thorough`, a clear board at the first try ends the search."""
    found = _best_board(lattices(image), is_thorough)
    if is_thorough or not (found and found.is_clear):
        other = _best_board(_repeating_lattices(image), is_thorough)
        if other and (not found or other.score > found.score):
            found = other._replace(is_clear=other.is_clear and is_thorough)
    if not found and (found := _best_board(lattices(image, is_retry=True), is_thorough)):
        return found._replace(is_clear=False)
    return found


def _best_board(candidates: Iterator[tuple[Grid, Floats]], follows_lines: bool) -> Grid | None:
    found = []
    for lattice, signs in candidates:
        odds = insideness(trained(), signs[None])[0]
        grid = _best_part(lattice, odds)
        if grid.score > 0:
            found.append(_as_ruled(lattice, grid, signs) if follows_lines else grid)
    return max(found, key=lambda grid: grid.score, default=None)


def _as_ruled(lattice: Grid, grid: Grid, signs: Floats) -> Grid:
    """Where every square has four clear sides, the board goes just as far as such squares do.

    The network alone may stop at a shadow, or take a sheet's margin for one more line of squares.
    """
    top = round((grid.down.first - lattice.down.first) / grid.down.pitch)
    left = round((grid.across.first - lattice.across.first) / grid.across.pitch)
    is_boxed = signs[..., :4].min(axis=2) > 0.5
    if (
        grid.rows == grid.cols
        or is_boxed[top : top + grid.rows, left : left + grid.cols].mean() < 0.7
    ):
        return grid
    ruled = _best_part(lattice, np.where(is_boxed, np.float32(3), np.float32(-4)))
    if ruled.rows != ruled.cols:
        return grid
    return ruled._replace(score=max(grid.score, ruled.score), is_clear=False)


def _refined(likely: list[Pitches], down: Axis, across: Axis) -> Iterator[Pitches]:
    for at, (tall, wide) in enumerate(likely):
        height, width = down.comb(tall, 0.025).pitch, across.comb(wide, 0.025).pitch
        yield height, width
        if at < 3:  # the squares may be a little oblong
            yield down.comb(tall, 0.2).pitch, width
            yield height, across.comb(wide, 0.2).pitch


def _narrower(likely: list[Pitches]) -> Iterator[Pitches]:
    """More pitches to try: whole fractions of the likely ones, each a little smaller or larger.

    A board's bold frame can outweigh its thin lines. The best pitch is then the width of several
    squares plus some of the frame: 205 pixels, say, where a square has 50.
    """
    tried: list[float] = []
    for at, (tall, _) in enumerate(likely):
        for parts, share in product(range(1, 5 if at < 2 else 2), (0.955, 0.97, 0.985, 1, 1.015)):
            pitch = tall * share / parts
            if pitch > SMALLEST_PITCH and all(abs(pitch / other - 1) > 0.01 for other in tried):
                tried.append(pitch)
                yield pitch, pitch


def lattices(image: Pixels, is_retry: bool = False) -> Iterator[tuple[Grid, Floats]]:
    """Grids that could be the board's, each over the whole picture, with its squares' signs."""
    upright, level = upright_edges(image), upright_edges(image.transpose(1, 0, 2))
    across = Axis(upright, level if is_retry else None)
    down = Axis(level, upright if is_retry else None)
    likely = likely_pitches(across, down, _PITCHES_TRIED)
    seen: list[Grid] = []
    pitches = _refined(likely, down, across)
    if is_retry:
        pitches = chain(pitches, _narrower(likely))
    for tall, wide in pitches:
        rows, height = _spread(down.comb(tall, 0.008), image.shape[0])
        cols, width = _spread(across.comb(wide, 0.008), image.shape[1])
        grid = Grid(rows, cols, height, width)
        if min(height, width) >= 3 and height * width <= _MOST_SQUARES:
            if not any(_is_same(grid, other) for other in seen):
                seen.append(grid)
                yield grid, _signs(image, down, across, grid)


def _repeating_lattices(image: Pixels) -> Iterator[tuple[Grid, Floats]]:
    """As `lattices`, for a board whose lines are outweighed by a panel or a sheet's edges."""
    upright, level = upright_edges(image), upright_edges(image.transpose(1, 0, 2))
    across, down = Axis(upright), Axis(level)
    tall, wide = repeats(level), repeats(upright)
    heights, widths = np.arange(len(tall))[:, None], np.arange(len(wide))
    scores = np.outer(tall, wide) * (np.abs(heights - widths) < 0.12 * (heights + widths))
    for _ in range(_REPEATS_TRIED):
        height, width = divmod(int(scores.argmax()), len(wide))
        if not scores[height, width]:
            return
        scores[
            (np.abs(heights - height) < 0.06 * height + 2)
            & (np.abs(widths - width) < 0.06 * width + 2)
        ] = 0
        rows, row_count = _spread(Axis(repeated(level, height)).comb(height, 0.04), image.shape[0])
        cols, col_count = _spread(Axis(repeated(upright, width)).comb(width, 0.04), image.shape[1])
        if min(row_count, col_count) >= 3 and row_count * col_count <= _MOST_SQUARES:
            grid = Grid(rows, cols, row_count, col_count)
            yield grid, _signs(image, down, across, grid)


def _is_same(a: Grid, b: Grid) -> bool:
    return all(
        abs(x.pitch / y.pitch - 1) < 0.004 and abs(x.first - y.first) < 0.05 * x.pitch
        for x, y in ((a.down, b.down), (a.across, b.across))
    )


def _spread(comb: Comb, length: int) -> tuple[Comb, int]:
    """Extends the comb over the whole picture. An outer square counts even if slightly cropped."""
    first = (comb.first + 0.3 * comb.pitch) % comb.pitch - 0.3 * comb.pitch
    return comb._replace(first=first), int((length - first) / comb.pitch + 0.3)


def _segments(edges: Floats, lines: Comb, count: int, along: Comb, squares: int) -> Floats:
    """For each square along each line, how much of the middle of its side is an edge."""
    centres = (along.first + (np.arange(squares) + 0.5) * along.pitch) / 4
    offsets = np.array([-0.06, -0.02, 0.02, 0.06]) * along.pitch
    means = edges.take((centres[:, None] + offsets).astype(np.int32), axis=0, mode="clip").mean(
        axis=1
    )
    reach = int(lines.gap / 2 + 1.5 + lines.pitch / 60)
    places = np.rint(lines.first + np.arange(count + 1) * lines.pitch).astype(np.int32)
    found: Floats = means.take(
        places[:, None] + np.arange(-reach, reach + 1), axis=1, mode="clip"
    ).max(axis=2)
    return found


def _signs(image: Pixels, down: Axis, across: Axis, grid: Grid) -> Floats:
    """Edges at a square's sides and through its middle, its colour, and how plain it is."""
    rows, cols = grid.rows, grid.cols
    signs = []
    for shift in (0, 0.5):
        x, y = (c._replace(first=c.first + shift * c.pitch) for c in (grid.across, grid.down))
        upright = _segments(across.edges, x, cols, grid.down, rows)
        level = _segments(down.edges, y, rows, grid.across, cols).T
        signs += [upright[:, :-1], level[:-1], *([] if shift else [upright[:, 1:], level[1:]])]
    patches = cut(image, grid.down, grid.across, rows, cols, 10)
    colours, plain = grounds(patches)
    for by in ((0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0)):
        signs.append(faint(apart(colours, np.roll(colours, by, (0, 1)))))
    for places in ((0, 0), (0, -1), (-1, 0), (-1, -1), (0, 5), (5, 0), (-1, 5), (5, -1), (5, 5)):
        signs.append(faint(apart(colours, patches[:, :, places[0], places[1]])))
    signs += [plain, colours.mean(axis=2) / 255, faint(colours.max(axis=2) - colours.min(axis=2))]
    squareness = abs(grid.down.pitch / grid.across.pitch - 1) * 5
    signs += [np.full_like(plain, each) for each in (1, squareness, 3 / min(rows, cols))]
    return np.stack(signs, axis=2).astype(np.float32)


def _best_part(lattice: Grid, odds: Floats) -> Grid:
    """The rectangle with the greatest sum of log-odds."""
    sums = np.zeros((lattice.rows + 1, lattice.cols + 1), np.float32)
    sums[1:, 1:] = np.clip(odds, -6, 6).cumsum(axis=0).cumsum(axis=1)
    (top, bottom), (left, right) = (
        np.array([(a, b) for a in range(n) for b in range(a + 3, min(n, a + LONGEST_SIDE) + 1)]).T
        for n in odds.shape
    )
    strips = sums[bottom] - sums[top]
    totals = strips[:, right] - strips[:, left]
    a, b = divmod(int(totals.argmax()), len(left))
    best, totals[a, b] = float(totals[a, b]), -np.inf
    rows, cols = int(bottom[a] - top[a]), int(right[b] - left[b])
    down, across = lattice.down, lattice.across
    return Grid(
        down._replace(first=down.first + int(top[a]) * down.pitch),
        across._replace(first=across.first + int(left[b]) * across.pitch),
        rows,
        cols,
        best * down.pitch * across.pitch,
        best - float(totals.max()) > _CLEAR * min(rows, cols) / 2,
    )
