"""Finds the board: the part of a lattice whose lines are edges, and whose squares are plain."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knightcore.vision.edges import Axis, Comb, Floats, Pixels, likely_pitches, upright_edges
from knightcore.vision.patches import apart, cut, grounds

LONGEST_SIDE = 20
_PITCHES_TRIED = 6
_LEAST_DENSITY, _LEAST_PURITY = 0.5, 0.7


class Grid(NamedTuple):
    down: Comb
    across: Comb
    rows: int
    cols: int
    score: float = 0.0
    is_clear: bool = True


def find_grid(image: Pixels) -> Grid | None:
    across, down = Axis(upright_edges(image)), Axis(upright_edges(image.transpose(1, 0, 2)))
    found = []
    for at, pitch in enumerate(likely_pitches(across, down, _PITCHES_TRIED)):
        combs = [(down.comb(pitch, 0.025), across.comb(pitch, 0.025))]
        if at < 3:  # the squares may be a little oblong
            combs += [(down.comb(pitch, 0.2), combs[0][1]), (combs[0][0], across.comb(pitch, 0.2))]
        for rows, cols in dict.fromkeys(combs):
            rows = down.comb(rows.pitch, 0.015) if rows is not combs[0][0] else rows
            cols = across.comb(cols.pitch, 0.015) if cols is not combs[0][1] else cols
            found.append(_Lattice(image, down, across, rows, cols).board())
    return max(filter(None, found), key=lambda grid: grid.score, default=None)


def _spread(comb: Comb, length: int) -> tuple[Comb, int]:
    """Over the whole picture. A crop may have cut a little off the outer squares."""
    first = (comb.first + 0.3 * comb.pitch) % comb.pitch - 0.3 * comb.pitch
    return comb._replace(first=first), int((length - first) / comb.pitch + 0.3)


def _segments(edges: Floats, lines: Comb, count: int, along: Comb, squares: int) -> Floats:
    """For each square along each line, how much of the middle of its side is an edge."""
    sums = np.zeros((len(edges) + 1, edges.shape[1]), np.float32)
    np.cumsum(edges, axis=0, out=sums[1:])
    centres = (along.first + (np.arange(squares) + 0.5) * along.pitch) / 4
    half = max(0.6, 0.055 * along.pitch)
    low, high = (
        np.clip(np.rint(centres + by), 0, len(edges)).astype(np.int32) for by in (-half, half)
    )
    means = (sums[high] - sums[low]) / np.maximum(high - low, 1)[:, None]
    reach = int(lines.gap / 2 + 1.5 + lines.pitch / 60)
    places = np.rint(lines.first + np.arange(count + 1) * lines.pitch).astype(np.int32)
    found: Floats = means.take(
        places[:, None] + np.arange(-reach, reach + 1), axis=1, mode="clip"
    ).max(axis=2)
    return np.clip(2 * found - 0.5, 0, 1, out=found)


def _summed(values: Floats) -> Floats:
    sums = np.zeros((values.shape[0] + 1, values.shape[1] + 1), np.float32)
    sums[1:, 1:] = values.cumsum(axis=0).cumsum(axis=1)
    return sums


def _spans(count: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    pairs = [(a, b) for a in range(count) for b in range(a + 3, min(count, a + LONGEST_SIDE) + 1)]
    first, after = np.array(pairs, np.int32).T
    return first, after


class _Lattice:
    def __init__(self, image: Pixels, down: Axis, across: Axis, rows: Comb, cols: Comb) -> None:
        self._down, self._rows = _spread(rows, image.shape[0])
        self._across, self._cols = _spread(cols, image.shape[1])
        if min(self._rows, self._cols) >= 3:
            self._upright = _segments(
                across.edges, self._across, self._cols, self._down, self._rows
            )
            self._level = _segments(down.edges, self._down, self._rows, self._across, self._cols).T
            patches = cut(image, self._down, self._across, self._rows, self._cols, 12)
            self._colours, plain = grounds(patches)
            self._purity = np.clip((plain - 0.55) / 0.2, 0, 1)

    def board(self) -> Grid | None:
        if min(self._rows, self._cols) < 3:
            return None
        top, bottom, left, right = self._grown(self._densest())
        rows, cols = bottom - top, right - left
        upright, level = (
            self._upright[top:bottom, left : right + 1],
            self._level[top : bottom + 1, left:right],
        )
        inner = min(float(upright[:, 1:-1].mean()), float(level[1:-1].mean()))
        density = float(upright.mean() + level.mean())
        purity = float(self._purity[top:bottom, left:right].mean())
        if density < _LEAST_DENSITY or purity < _LEAST_PURITY or inner < 0.04:
            return None
        down, across = self._down, self._across
        length = float(upright.sum() * down.pitch + level.sum() * across.pitch)
        squareness = min(down.pitch, across.pitch) / max(down.pitch, across.pitch)
        return Grid(
            down._replace(first=down.first + top * down.pitch),
            across._replace(first=across.first + left * across.pitch),
            rows,
            cols,
            length * (density + 2 * inner) * purity**3 * squareness,
            purity > 0.85 and self._is_bounded(top, bottom, left, right),
        )

    def _densest(self) -> list[int]:
        """A line of squares is worth adding if it has well over half of the others' edges."""
        (top, bottom), (left, right) = _spans(self._rows), _spans(self._cols)

        def totals(values: Floats, more_rows: int, more_cols: int) -> Floats:
            sums = _summed(values)
            strips = sums[bottom + more_rows] - sums[top]
            found: Floats = strips[:, right + more_cols] - strips[:, left]
            return found

        edges = totals(self._upright, 0, 1) + totals(self._level, 1, 0)
        area = np.outer(bottom - top, right - left).astype(np.float32)
        worth = np.maximum(edges - totals(1 - self._purity, 0, 0), 0)
        a, b = divmod(
            int((worth * np.sqrt(worth) * np.sqrt(np.sqrt(worth)) / (area + 6)).argmax()), len(left)
        )
        return [int(top[a]), int(bottom[a]), int(left[b]), int(right[b])]

    def _outward(self, box: list[int], side: int) -> tuple[Floats, Floats, Floats, Floats]:
        """For each line of squares beyond a side: colours, purity, far edges and edges within."""
        colours, purity, far, within = self._colours, self._purity, self._level, self._upright
        first, after = box[2:] if side < 2 else box[:2]
        if side >= 2:
            colours, purity, far, within = colours.transpose(1, 0, 2), purity.T, within.T, far.T
        edge = box[side]
        beyond = np.arange(edge, len(purity)) if side % 2 else np.arange(edge - 1, -1, -1)
        return (
            colours[beyond, first:after],
            purity[beyond, first:after],
            far[beyond + side % 2, first:after],
            within[beyond, first : after + 1],
        )

    def _grown(self, box: list[int]) -> list[int]:
        """Takes in a shape's thin parts, and the empty parts of a board that has no lines."""
        for side in [0, 1, 2, 3] * 4:
            inside = self._colours[box[0] : box[1], box[2] : box[3]].reshape(-1, 3)
            is_ruled = self._upright[box[0] : box[1], box[2] + 1 : box[3]].mean() > 0.9
            colours, purity, far, within = self._outward(box, side)
            for at in range(min(len(purity), LONGEST_SIDE - box[side | 1] + box[side & 2])):
                is_like = (apart(colours[at][:, None], inside).min(axis=1) < 14) & (
                    purity[at] > 0.5
                )
                is_square = is_like & (
                    np.minimum(np.minimum(within[at, 1:], within[at, :-1]), far[at]) > 0.6
                )
                is_end = (
                    not is_ruled
                    and is_like.all()
                    and far[at].mean() > 0.8
                    and within[at, [0, -1]].max() > 0.6
                )
                if is_end or (not at and is_square.any()):
                    box[side] += (at + 1) * (1 if side % 2 else -1)
                    break
                if is_ruled or not is_like.all():
                    break
        return box

    def _is_bounded(self, top: int, bottom: int, left: int, right: int) -> bool:
        """Whether each side has an edge, or the end of the picture, to show that it is one."""
        sides = (self._level[top, left:right], self._level[bottom, left:right])
        sides += (self._upright[top:bottom, left], self._upright[top:bottom, right])  # type: ignore[assignment]
        at_rim = (top == 0, bottom == self._rows, left == 0, right == self._cols)
        return all(is_at_rim or side.mean() > 0.45 for side, is_at_rim in zip(sides, at_rim))
