"""Straight edges, and the evenly spaced combs that they make."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_FAINT, _CLEAR = 3.0, 8.0  # steps of colour: noise, and a sure edge
SMALLEST_PITCH = 14
_PITCH_STEP = 1.006
_AMONG = 24  # pixels
_MOST_OBLONG = 0.4  # the log of a square's height over its width
_MISSING_TOOTH = 0.22  # its cost, as a share of the strongest edge


class Comb(NamedTuple):
    """Evenly spaced lines along one axis. Each line is a tooth, and the pitch is their spacing."""

    first: float
    pitch: float
    gap: float  # between two squares


def upright_edges(image: Pixels) -> Floats:
    """Straight runs between each two columns, for every fourth row. 1 is a sure edge."""
    height = len(image) // 4 * 4
    rows = sum(image[at:height:4].astype(np.int16) for at in range(4))
    assert isinstance(rows, np.ndarray)
    step = np.abs(rows[:, 2:] - rows[:, :-2])
    change = np.maximum(np.maximum(step[..., 0], step[..., 1]), step[..., 2]).astype(np.float32) / 4
    run = change.copy()
    run[1:] = np.minimum(run[1:], change[:-1])
    run[:-1] = np.minimum(run[:-1], change[1:])
    # JPEG puts faint echoes beside a strong edge.
    near = widened(run, 4)
    edges = np.zeros((len(run), image.shape[1]), np.float32)
    edges[:, 1:-1] = np.maximum((run - _FAINT - 0.12 * near) / (_CLEAR - _FAINT), 0)
    return edges


def widened(values: Floats, reach: int) -> Floats:
    """The greatest within reach, along the last axis."""
    wide = values.copy()
    for by in range(1, reach + 1):
        np.maximum(wide[..., by:], values[..., :-by], out=wide[..., by:])
        np.maximum(wide[..., :-by], values[..., by:], out=wide[..., :-by])
    return wide


def _runs(profile: Floats, pitches: Floats) -> tuple[Floats, Floats]:
    """Scores every comb of these pitches, at every offset from the picture's edge (its phase).

    Both arrays are indexed by tooth, pitch and phase. The first sums the profile at all earlier
    teeth, and the second has the best sum of an unbroken run of teeth that ends just before.
    """
    teeth = np.rint(np.arange(int(len(profile) / pitches.min()) + 1)[:, None] * pitches)
    phases = np.arange(int(pitches.max()) + 1, dtype=np.int32)
    values = profile.take(teeth.astype(np.int32)[..., None] + phases, mode="clip")
    sums, gains = np.zeros((2, len(values) + 1, *values.shape[1:]), np.float32)
    for at, value in enumerate(values):
        np.add(sums[at], value, out=sums[at + 1])
        np.maximum(gains[at] + value, 0, out=gains[at + 1])
    return sums, gains


class Axis:
    def __init__(self, edges: Floats, crossing: Floats | None = None) -> None:
        """With the other axis's edges as `crossing`, a line counts only where those are dense.

        So a toolbar's edge, which runs far past the board, counts for little.
        """
        self.edges: Floats = np.minimum(edges, 1)
        # A bold line counts for more than a tile's grain.
        weights = self.edges + np.minimum(edges, 9) / 9
        if crossing is not None:
            busy = widened(np.minimum(crossing, 1).sum(axis=0), _AMONG)[: 4 * len(edges) : 4]
            weights *= (busy > 0.4 * busy.max())[:, None]
        self.profile: Floats = weights.sum(axis=0)
        strongest = max(float(np.sort(self.profile)[-4:].mean()), 1e-3)
        shares = np.sqrt(np.minimum(self.profile / strongest, 1))
        self._teeth = widened(shares, 1) + shares / 8 - 2 * _MISSING_TOOTH
        self._teeth[-1] = -1  # it stands for all that is beyond the picture

    def scores(self, pitches: Floats) -> Floats:
        alike = np.array_split(pitches, len(pitches) // 40 + 1)
        return np.concatenate([_runs(self._teeth, each)[1].max(axis=(0, 2)) for each in alike])

    def comb(self, pitch: float, slack: float) -> Comb:
        """The best comb whose pitch is within `slack` of this one: 0.2 allows 20% either way."""
        changes = np.linspace(-slack, slack, 17, dtype=np.float32)
        sums, gains = _runs(self._teeth, pitch * (1 + changes))
        best = int((gains.max(axis=(0, 2)) - np.abs(changes)).argmax())
        pitch *= 1 + float(changes[best])
        end, phase = divmod(int(gains[:, best, : int(pitch) + 1].argmax()), int(pitch) + 1)
        first, last = int(sums[: end + 1, best, phase].argmin()), end - 1
        teeth = np.arange(first + (last - first > 2), last + 1 - (last - first > 2))
        # A gap has two sides, and the teeth may be on either.
        reach = int(0.3 * pitch)
        places = np.rint(phase + teeth * pitch).astype(np.int32)[:, None] + np.arange(
            -reach, reach + 1
        )
        if not len(teeth):
            return Comb(phase, pitch, 0)
        folded = self.profile.take(places, mode="clip").mean(axis=0)
        folded -= folded.min()
        strong = np.flatnonzero(folded >= 0.5 * folded.max())
        middle = phase + (strong[0] + strong[-1]) / 2 - reach + 0.5
        return Comb(float(middle), pitch, max(0.0, float(strong[-1] - strong[0] - 2)))


def repeats(edges: Floats) -> Floats:
    """For each distance up to a third of the width, how much of the edges is found again there."""
    sharp = np.minimum(edges[::2], 1)
    wide, found = widened(sharp, 1), np.zeros(edges.shape[1] // 3 + 1, np.float32)
    for by in range(SMALLEST_PITCH - 6, len(found)):
        found[by] = (sharp[:, by:] * wide[:, :-by]).sum()
    # A grain is found again at any distance, so only a peak counts.
    peaks: Floats = np.maximum(found + widened(-found, 5), 0)
    peaks[:SMALLEST_PITCH] = 0
    return peaks


def repeated(edges: Floats, pitch: int) -> Floats:
    """Only the edges that are among three in a row at this pitch. A page's own edge is not."""
    wide, width = widened(edges, 2), edges.shape[1]
    padded = np.zeros((len(edges), width + 4 * pitch), np.float32)
    padded[:, 2 * pitch : 2 * pitch + width] = wide
    far_left, left, _, right, far_right = (padded[:, n * pitch :][:, :width] for n in range(5))
    before = np.minimum(left, np.maximum(far_left, right))
    kept: Floats = np.minimum(edges, np.maximum(before, np.minimum(right, far_right)))
    return kept


def likely_pitches(across: Axis, down: Axis, most: int) -> list[tuple[float, float]]:
    """Down and across, the likeliest first. Only the last may be for oblong squares."""
    longest = min(len(across.profile), len(down.profile)) / 2.7
    count = int(np.log(max(longest / SMALLEST_PITCH, 1)) / np.log(_PITCH_STEP))
    pitches = (SMALLEST_PITCH * _PITCH_STEP ** np.arange(count + 1)).astype(np.float32)
    tall, wide = (widened(axis.scores(pitches), 2) * np.sqrt(pitches) for axis in (down, across))
    scores = tall * wide
    found: list[float] = []
    for at in np.argsort(-scores, kind="stable").tolist():
        if scores[at] > 0 and all(abs(pitches[at] / other - 1) > 0.07 for other in found):
            found.append(float(pitches[at]))
            if len(found) == most:
                break
    pairs = np.outer(tall, wide) * (np.abs(np.log(pitches[:, None] / pitches)) < _MOST_OBLONG)
    height, width = pitches[list(divmod(int(pairs.argmax()), len(pitches)))].tolist()
    return [*((pitch, pitch) for pitch in found), *[(height, width)] * bool(found)]
