"""Counts the tours that fit some numbers, by merging partial tours that have the same future."""

import numpy as np
from numpy.typing import NDArray

from knightcore.clues.misfits import misfit
from knightcore.clues.renumbering import as_route, from_first_clue
from knightcore.clues.search import clued_tours
from knightcore.counting.gaps import Filling, Gaps, Partials, places_of
from knightcore.counting.total import Report, count_tours
from knightcore.exact.cover import Contradiction
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, cells_of, rules_of

Counts = NDArray[np.uint64]

_CHUNK = 1 << 14  # partial tours at a time, to stay in cache
_WORTH_MERGING = 200  # partial tours
# A merge costs more than a step. So it comes only every few steps, unless the last one left
# under this share of its batch.
_MERGE_EVERY, _GOOD_MERGE = 5, 0.6
_SHARES = 48  # the memory is shared among the batches that wait at different steps
_MIXERS = [np.uint64(n) for n in (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9)]


def count_clued(position: Position, max_states: int, report: Report | None) -> Work[int]:
    """For a position whose clues `misfit` has let pass."""
    if position.closed and not cells_of(position):
        position = from_first_clue(position)[0]
        if misfit(position):
            return 0
    position = as_route(position)
    if not rules_of(position).clues:
        return (yield from count_tours(position, max_states, report))
    try:
        gaps = Gaps(position, places_of(position))
    except Contradiction:
        return 0
    if gaps.fits:
        return (yield from _count_fillings(gaps, max_states))
    total = 0
    for tour in clued_tours(position, Progress()):
        total += tour is not None
        yield
    return total


def _count_fillings(gaps: Gaps, max_states: int) -> Work[int]:
    """A batch that outgrows its share is halved, and one half waits. So memory is bounded."""
    fillings, most = gaps.fillings(gaps.narrowest_first()), max(1, max_states // _SHARES)
    waiting, total = [(0, gaps.start(fillings), np.ones(1, np.uint64))], 0
    is_paying = False
    while waiting:
        done, partials, counts = waiting.pop()
        if done == len(fillings):
            total += sum(counts.tolist())
        elif len(partials) > most:
            # Those with like free squares stay together, as they are the ones that may merge.
            order = partials.free[0].argsort()
            for half in (order[: len(order) // 2], order[len(order) // 2 :]):
                waiting.append((done, partials.take(half), counts[half]))
            yield
        elif len(partials):
            partials, counts = yield from _extended(fillings[done : done + 2], partials, counts)
            if len(partials) >= _WORTH_MERGING and (is_paying or done % _MERGE_EVERY == 0):
                before = len(partials)
                partials, counts = yield from _merged(partials, counts)
                is_paying = len(partials) < _GOOD_MERGE * before
            waiting.append((done + 1, partials, counts))
    return total


def _extended(
    fillings: list[Filling], partials: Partials, counts: Counts
) -> Work[tuple[Partials, Counts]]:
    """`fillings` are the step to place, and the one after it if there is one."""
    parts, carried, then = [], [], fillings[1] if fillings[1:] else None
    for at in range(0, len(partials), _CHUNK):
        longer, parent, _ = fillings[0].extend(partials[at : at + _CHUNK], then)
        parts.append(longer)
        carried.append(counts[at : at + _CHUNK].take(parent))
        yield
    free = [np.concatenate([part.free[colour] for part in parts]) for colour in (0, 1)]
    choices = np.concatenate([part.choices for part in parts])
    return Partials(free, choices), np.concatenate(carried)


def _merged(partials: Partials, counts: Counts) -> Work[tuple[Partials, Counts]]:
    """Adds up the counts of equal partial tours.

    Sorting a hash with the index in its low bits is several times quicker than an argsort. Two
    hashes that collide can only keep equal rows apart, which costs time and never the answer.
    """
    low = np.uint64((1 << len(partials).bit_length()) - 1)
    keys = np.zeros(len(partials), np.uint64)
    for column, mixer in zip((*partials.free, partials.choices), _MIXERS):
        keys += column.astype(np.uint64) * mixer
    keys &= ~low
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    yield
    order = (keys & low).astype(np.intp)
    partials = partials.take(order)
    is_first = np.zeros(len(order), np.bool_)
    is_first[0] = True
    for column in (*partials.free, partials.choices):
        is_first[1:] |= column[1:] != column[:-1]
    firsts = is_first.nonzero()[0]
    # Differences of running totals are quicker than a reduceat over such short runs.
    running = np.append(np.uint64(0), counts.take(order).cumsum())
    return partials.take(firsts), np.diff(running.take(np.append(firsts, len(order))))
