"""A long path as a few runs of repeated pieces, so that each cell is written just once."""

from typing import NamedTuple

import numpy as np

from knightcore.arrays import Cells
from knightcore.jobs.slices import Work, finish

_SLICE = 1 << 22  # cells between two pauses
_CHUNK = 8192  # cells: long enough to hide numpy's cost per row, short enough to stay in cache


class Run(NamedTuple):
    """`piece + offset`, then the same shifted by `step`, `times` times in all."""

    piece: Cells
    offset: int = 0
    step: int = 0
    times: int = 1


class Port(NamedTuple):
    """A move out of a corner, which a graft replaces with a detour through `guest`."""

    corner: int
    inner: int
    guest: list[Run]


def shifted(runs: list[Run], by: int) -> list[Run]:
    return [Run(piece, offset + by, step, times) for piece, offset, step, times in runs]


def _backwards(runs: list[Run]) -> list[Run]:
    return [
        Run(piece[::-1], offset + step * (times - 1), -step, times)
        for piece, offset, step, times in reversed(runs)
    ]


def find_move(path: Cells, corner: int, inner: int) -> tuple[int, bool] | None:
    """Where to cut the path between two cells, and whether the corner comes first."""
    at = int((path == corner).argmax())
    if at + 1 < len(path) and path[at + 1] == inner:
        return at + 1, True
    if at and path[at - 1] == inner:
        return at, False
    return None


def graft(host: Cells, ports: list[Port]) -> list[Run]:
    """Each guest begins one move from its port's corner and ends one from its inner cell."""
    cuts = []
    for corner, inner, guest in ports:
        found = find_move(host, corner, inner)
        assert found, "a corner that is not an end of the path uses both its moves"
        cuts.append((found[0], guest if found[1] else _backwards(guest)))
    runs, done = [], 0
    for cut, guest in sorted(cuts, key=lambda each: each[0]):
        runs += [Run(host[done:cut]), *guest]
        done = cut
    return [*runs, Run(host[done:])]


def write(runs: list[Run]) -> Cells:
    return finish(writing(runs))


def writing(runs: list[Run]) -> Work[Cells]:
    out = np.empty(sum(len(run.piece) * run.times for run in runs), np.int32)
    at = 0
    for piece, offset, step, times in runs:
        most = max(1, _SLICE // max(1, len(piece)))
        for done in range(0, times, most):
            count = min(most, times - done)
            size = len(piece) * count
            _fill(out[at : at + size], piece, offset + done * step, step, count)
            if (at + size) // _SLICE > at // _SLICE:
                yield
            at += size
    return out


def _fill(out: Cells, piece: Cells, offset: int, step: int, times: int) -> None:
    if times == 1:
        np.add(piece, offset, out=out)
        return
    group = min(times, max(1, _CHUNK // len(piece)))
    shifts = np.arange(group, dtype=np.int32) * step + offset
    chunk = (piece + shifts[:, None]).ravel()
    whole = times // group
    shifts = np.arange(whole, dtype=np.int32) * (step * group)
    body = whole * len(chunk)
    np.add(chunk, shifts[:, None], out=out[:body].reshape(whole, -1))
    np.add(chunk[: len(out) - body], whole * group * step, out=out[body:])
