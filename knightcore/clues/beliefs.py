"""Guesses where each step of a numbered puzzle lies, by belief propagation. It proves nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from knightcore.clues.candidates import Candidates, Jumps, members
from knightcore.jobs.slices import Work

Floats = NDArray[np.float64]

_ROUNDS = 30
_NOISE, _RESOLVE = 1.0, 0.1
_TINY = 1e-12


def beliefs(
    grid: Candidates, places: int, jumps: Jumps, draw: Callable[[], float]
) -> Work[dict[int, float]]:
    """How likely each bit of `places` is. Each round leans on the last, to settle on one tour."""
    bits = members(places)
    number = {bit: at for at, bit in enumerate(bits)}
    arcs = [
        (number[bit], number[bit + grid.size + by])
        for bit in bits
        for layer, by in zip(jumps, grid.offsets)
        if bit + grid.size + by in number and layer >> bit % grid.size & 1
    ]
    yield
    index = {arc: at for at, arc in enumerate(arcs)}
    # The arcs that would make a jump there and straight back.
    back = np.array([index.get((number.get(bits[b] - 2 * grid.size, -1), a), -1) for a, b in arcs])
    on = np.array([index.get((b, number.get(bits[a] + 2 * grid.size, -1)), -1) for a, b in arcs])
    tail, head = np.array(arcs, np.intp).T
    step, square = np.divmod(np.array(bits, np.intp), grid.size)
    layer, count = step[tail], len(bits)

    def shares(values: Floats, groups: NDArray[np.intp]) -> Floats:
        found: Floats = values / (np.bincount(groups, values)[groups] + 1e-300)
        return found

    lean = noise = np.array([1 + _NOISE * draw() for _ in bits])
    weight = np.ones(count)
    forward, backward = np.ones(len(arcs) + 1), np.ones(len(arcs) + 1)
    forward[-1] = backward[-1] = 0
    for done in range(_ROUNDS):
        into = np.bincount(head, forward[:-1], count) + (step == 0)
        out = np.bincount(tail, backward[:-1], count) + (step == grid.steps - 1)
        onward = np.maximum(into[tail] - forward[back], 0)
        through = np.bincount(tail, onward * backward[:-1], count) + into * (step == grid.steps - 1)
        through = through * lean + 1e-200
        belief = shares(through * weight, step)
        odds = belief / (1 - belief + _TINY) / weight
        rivals = np.maximum(np.bincount(square, odds)[square] - odds, 0)
        weight = np.sqrt(weight * np.clip(1 / (rivals + _TINY), 1e-6, 1e6))
        pull = weight * lean
        forward[:-1] = shares(onward * pull[tail], layer) + _TINY
        backward[:-1] = shares(np.maximum(out[head] - backward[on], 0) * pull[head], layer) + _TINY
        lean = noise * (belief + 1e-6) ** (_RESOLVE * done / _ROUNDS)
        if done % 20 == 0:
            yield
    return dict(zip(bits, belief.tolist()))
