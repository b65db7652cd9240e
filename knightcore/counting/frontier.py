"""Count paths by sweeping the cells in order and merging partial tours that look alike.

The frontier is the unswept cells that have a swept neighbour. Each holds one of 14 slots, and
a state packs four bits a slot into one word:

    its own number   the cell has no move yet
    another slot     the cell ends a stretch of route, whose other end is in that slot
    ANCHORED         the cell ends a stretch whose other end is an end of the whole tour
    FULL             the cell has both its moves

The top byte counts the tour ends used, four bits for each kind.
"""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.counting.plan import Paths
from knightcore.jobs.slices import Work
from knightcore.rules.errors import over_limit

States = NDArray[np.uint64]
Counts = NDArray[Any]  # uint64, or Python ints once that could overflow

_SLOTS, _ANCHORED, _FULL = 14, 14, 15
_ENDS_SHIFT = 56
_ALL_FULL = (1 << _ENDS_SHIFT) - 1  # as a slot that is not in use reads FULL too
_CHUNK = 1 << 15  # states at a time, to stay in cache


def _field(states: States, slot: int) -> States:
    return states >> np.uint64(4 * slot) & np.uint64(15)


def _heir(paths: Paths, cell: int, met: Container[int]) -> int | None:
    """A neighbour that joins the frontier as `cell` leaves it, and so can take over its slot."""
    return next((n for n in paths.edges[cell] if n not in met and n != paths.start), None)


def slots_short(paths: Paths, order: list[int]) -> int:
    """How many more slots the order needs than there are. With 0 or less, it can be swept."""
    met: set[int] = set()
    most = 0
    for swept, cell in enumerate(order):
        shared = _heir(paths, cell, met) is not None
        met.update(paths.edges[cell], [cell])
        most = max(most, len(met) - swept - shared)
    return most - _SLOTS


class Sweep:
    def __init__(self, paths: Paths, order: list[int], max_states: int) -> None:
        self._paths, self._order, self._max_states = paths, order, max_states
        self._ahead = {cell: list(others) for cell, others in paths.edges.items()}
        self._slot: dict[int, int] = {}
        self._spare = list(range(_SLOTS))
        self._unmet = len(order)
        self._total = 0

    def run(self) -> Work[int]:
        states = np.array([_ALL_FULL], np.uint64)
        counts: Counts = np.ones(1, np.uint64)
        met: set[int] = set()
        for cell in self._order:
            onward, heir = self._ahead.pop(cell), _heir(self._paths, cell, met)
            met.update(onward, [cell])
            for other in (cell, *onward):
                if other not in self._slot and other != heir:
                    states = states ^ self._admit(other)
            for other in onward:
                self._ahead[other].remove(cell)
            slot = self._slot.pop(cell)
            if heir is not None:
                self._slot[heir] = slot
            # A state has at most 37 successors, so no sum below can pass 64 times this one.
            if counts.dtype != object and counts.sum(dtype=np.float64) > 2.0**57:
                counts = counts.astype(object)
            parts, held = [], 0
            for at in range(0, len(states), _CHUNK):
                chunk = slice(at, at + _CHUNK)
                parts.append(self._sweep_cell(cell, slot, onward, states[chunk], counts[chunk]))
                held += len(parts[-1][0])
                if held > self._max_states:
                    raise over_limit("count_size")
                yield
            if heir is None:
                self._spare.append(slot)
            else:
                self._unmet -= 1
            states, counts = yield from _merge(parts)
            if not len(states):
                break
        return self._total * self._paths.weight

    def _admit(self, cell: int) -> np.uint64:
        """Give a cell a slot. Returns the bits to flip in every state."""
        slot = self._slot[cell] = self._spare.pop()
        self._unmet -= 1
        return np.uint64((_FULL ^ (_ANCHORED if cell == self._paths.start else slot)) << 4 * slot)

    def _sweep_cell(
        self, cell: int, slot: int, onward: list[int], states: States, counts: Counts
    ) -> tuple[States, Counts]:
        """Every way to give the cell the moves that it lacks."""
        if cell in self._paths.ends:
            more = self._end_here(slot, self._paths.ends[cell], states, counts)
            states, counts = _join([(states, counts), more])
        others = [self._slot[other] for other in onward if self._slot[other] != slot]
        for other in others:
            states, counts = _join([(states, counts), self._move(slot, other, states, counts)])
        field, has_heir = _field(states, slot), len(others) < len(onward)
        keep = (field != slot if has_heir else field == _FULL).nonzero()[0]
        states, counts = states[keep], counts[keep]
        if has_heir:
            # A cell that lacks one move makes it to the heir, which then ends the same stretch,
            # so the slot is right as it stands. After a full cell, the heir has no move yet.
            states ^= (field[keep] == _FULL) * np.uint64((_FULL ^ slot) << 4 * slot)
        keep = self._can_go_on(states, onward).nonzero()[0]
        return states[keep], counts[keep]

    def _end_here(
        self, slot: int, kind: int, states: States, counts: Counts
    ) -> tuple[States, Counts]:
        used = _field(states, _SLOTS + kind)
        keep = ((_field(states, slot) != _FULL) & (used < self._paths.quota[kind])).nonzero()[0]
        states, counts = states[keep] + np.uint64(1 << _ENDS_SHIFT + 4 * kind), counts[keep]
        far = _field(states, slot)
        states |= np.uint64(_FULL << 4 * slot)
        return self._link(states, counts, far, np.full_like(far, _ANCHORED))

    def _move(self, a: int, b: int, states: States, counts: Counts) -> tuple[States, Counts]:
        far_a, far_b = _field(states, a), _field(states, b)
        keep = ((far_a != _FULL) & (far_b != _FULL) & (far_a != b)).nonzero()[0]
        states = states[keep] | np.uint64(_FULL << 4 * a | _FULL << 4 * b)
        return self._link(states, counts[keep], far_a[keep], far_b[keep])

    def _link(self, states: States, counts: Counts, a: States, b: States) -> tuple[States, Counts]:
        """Make `a` and `b` the two ends of one stretch. If both are anchored, the tour is whole."""
        whole = (a == _ANCHORED) & (b == _ANCHORED)
        if whole.any():
            if not self._unmet:
                done = whole & (states & np.uint64(_ALL_FULL) == _ALL_FULL)
                self._total += int(counts[done].sum(dtype=counts.dtype))
            keep = (~whole).nonzero()[0]
            states, counts, a, b = states[keep], counts[keep], a[keep], b[keep]
        for end, value in ((a, b), (b, a)):
            shift = end << np.uint64(2)
            change = ((states >> shift ^ value) & np.uint64(15)) << shift
            states ^= change & np.uint64(_ALL_FULL)  # ANCHORED is no slot, so it takes no value
        return states, counts

    def _can_go_on(self, states: States, changed: list[int]) -> NDArray[np.bool_]:
        """False where a cell near the last moves can no longer get the moves that it lacks."""
        slots, ahead, paths = self._slot, self._ahead, self._paths
        fields = {cell: _field(states, slot).astype(np.uint8) for cell, slot in slots.items()}
        is_open = {cell: (field != _FULL).view(np.uint8) for cell, field in fields.items()}
        lack = [np.zeros(len(states), np.uint8), np.zeros(len(states), np.uint8)]
        alive = np.ones(len(states), np.bool_)
        for cell in {*changed, *(other for near in changed for other in ahead[near])}:
            sure = sum(other not in slots for other in ahead[cell])
            if sure >= 2:
                continue
            if cell in slots:
                need = is_open[cell] + (fields[cell] == slots[cell])
            else:
                need = np.full(len(states), 1 if cell == paths.start else 2, np.uint8)
            have = np.full(len(states), sure, np.uint8)
            for other in ahead[cell]:
                if other in slots:
                    have += is_open[other]
            if cell in paths.ends:
                lack[paths.ends[cell]] += need > have
                have += 1
            alive &= need <= have
        for kind, quota in enumerate(paths.quota):
            if quota:
                alive &= _field(states, _SLOTS + kind) + lack[kind] <= quota
        return alive


def _join(parts: list[tuple[States, Counts]]) -> tuple[States, Counts]:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def _merge(parts: list[tuple[States, Counts]]) -> Work[tuple[States, Counts]]:
    """Add up the counts of equal states."""
    states, counts = _join(parts)
    parts.clear()
    if not len(states):
        return states, counts
    order = states.argsort()
    yield
    states, counts = states[order], counts[order]
    firsts = np.append(True, states[1:] != states[:-1]).nonzero()[0]
    return states[firsts], np.add.reduceat(counts, firsts)
