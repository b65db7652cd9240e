"""Straight edges, and the evenly spaced combs that they make."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]

_FAINT, _CLEAR = 3.0, 8.0  # steps of colour: noise, and a sure edge
_SMALLEST_PITCH = 14
_PITCH_STEP = 1.006
_MISSING_TOOTH = 0.22  # its cost, as a share of the strongest edge


class Comb(NamedTuple):
    """The lines between the squares, along one axis."""

    first: float
    pitch: float
    gap: float  # between two squares


def upright_edges(image: Pixels) -> Floats:
    """From 0 to 1 between each two columns, for every fourth row. Only a straight run counts."""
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
    edges[:, 1:-1] = np.clip((run - _FAINT - 0.12 * near) / (_CLEAR - _FAINT), 0, 1)
    return edges


def widened(values: Floats, reach: int) -> Floats:
    """The greatest within reach, along the last axis."""
    wide = values.copy()
    for by in range(1, reach + 1):
        np.maximum(wide[..., by:], values[..., :-by], out=wide[..., by:])
        np.maximum(wide[..., :-by], values[..., by:], out=wide[..., :-by])
    return wide


def _best_run(profile: Floats, pitch: float) -> tuple[float, int, int, int]:
    """Of any phase: the score, the phase, and the first and last tooth."""
    teeth = np.rint(np.arange(int(len(profile) / pitch) + 1) * pitch).astype(np.int32)
    values = profile.take(teeth[:, None] + np.arange(int(pitch) + 1), mode="clip")
    sums = np.zeros((len(teeth) + 1, values.shape[1]), np.float32)
    np.cumsum(values, axis=0, out=sums[1:])
    gains = sums - np.minimum.accumulate(sums, axis=0)
    last, phase = divmod(int(gains.argmax()), values.shape[1])
    return float(gains[last, phase]), phase, int(sums[: last + 1, phase].argmin()), last - 1


class Axis:
    def __init__(self, edges: Floats) -> None:
        self.edges = edges
        self.profile: Floats = edges.sum(axis=0)
        strongest = max(float(np.sort(self.profile)[-4:].mean()), 1e-3)
        shares = np.sqrt(np.minimum(self.profile / strongest, 1))
        self._teeth = widened(shares, 1) + shares / 8 - 2 * _MISSING_TOOTH
        self._teeth[-1] = -1  # it stands for all that is beyond the picture

    def scores(self, pitches: list[float]) -> Floats:
        return np.array([_best_run(self._teeth, pitch)[0] for pitch in pitches], np.float32)

    def comb(self, pitch: float, slack: float) -> Comb:
        """The best one near this pitch."""
        near = [pitch * (1 + slack * at / 8) for at in range(-8, 9)]
        pitch = max(near, key=lambda each: _best_run(self._teeth, each)[0] - abs(each / pitch - 1))
        _, phase, first, last = _best_run(self._teeth, pitch)
        teeth = np.arange(first + (last - first > 2), last + 1 - (last - first > 2))
        # A gap has two sides, and the teeth may be on either.
        reach = int(0.3 * pitch)
        places = np.rint(phase + teeth * pitch).astype(np.int32)[:, None] + np.arange(
            -reach, reach + 1
        )
        if not len(teeth):
            return Comb(phase, pitch, 0)
        folded = self.profile.take(places, mode="clip").mean(axis=0)
        strong = np.flatnonzero(folded >= 0.5 * folded.max())
        middle = phase + (strong[0] + strong[-1]) / 2 - reach + 0.5
        return Comb(float(middle), pitch, max(0.0, float(strong[-1] - strong[0] - 2)))


def likely_pitches(across: Axis, down: Axis, most: int) -> list[float]:
    longest = min(len(across.profile), len(down.profile)) / 2.7
    count = int(np.log(max(longest / _SMALLEST_PITCH, 1)) / np.log(_PITCH_STEP))
    pitches = [_SMALLEST_PITCH * _PITCH_STEP**at for at in range(count)]
    scores = np.sqrt(widened(across.scores(pitches), 2) * widened(down.scores(pitches), 2))
    scores *= np.sqrt(np.array(pitches, np.float32))
    found: list[float] = []
    for at in np.argsort(-scores, kind="stable").tolist():
        if scores[at] > 0 and all(abs(pitches[at] / other - 1) > 0.07 for other in found):
            found.append(pitches[at])
            if len(found) == most:
                break
    return found
