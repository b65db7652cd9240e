"""Adds to knightcore/puzzles/magic.txt: python build/make.py content magic_tours

A run is four steps within one quarter of the 8x8, with one square in each of the quarter's rows
and columns. The squares and diamonds are runs, and so are the shapes that Beverley used in 1848.
A tour that walks run after run has nearly equal sums already, and this tries every such tour.
Then it keeps some numbers of each known tour, and asks the solver for the others that fit them.

New tours go after the old, so that a line's number never changes. It takes about a minute.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.counting.balanced import Balancing
from knightcore.counting.gaps import Gaps, places_of
from knightcore.jobs.slices import Progress
from knightcore.patterns.chains import CHESSBOARD, quarter_of
from knightcore.puzzles import catalogue
from knightcore.rules.board import is_move, neighbours
from knightcore.rules.link import Link, encode
from knightcore.rules.position import Position, cells_of, with_cells, with_rules
from knightcore.rules.ruleset import is_magic

Tour = tuple[int, ...]

_HALF_SUM = 60  # of the places, from 0, that the eight runs of one half take in the tour
_STARTS = [row * 8 + col for row in range(4) for col in range(row + 1)]
_BATCH = 20_000
# The steps that a known tour keeps, as (period, first, length): (8, 1, 2) is 1, 2, 9, 10, 17…
_KEPT = [(4, first, 1) for first in range(4)] + [(16, first, 6) for first in range(0, 16, 4)]


def _runs() -> list[list[int]]:
    runs = [[cell] for cell in range(64)]
    for _ in range(3):
        runs = [
            [*run, cell]
            for run in runs
            for cell in neighbours(CHESSBOARD, run[-1])
            if quarter_of(cell) == quarter_of(run[0])
            and all(cell // 8 != other // 8 and cell % 8 != other % 8 for other in run)
        ]
    return runs


def _tilings(runs: list[list[int]]) -> set[int]:
    """The sets of squares, within one quarter, that can be filled up to the whole quarter."""
    masks = {sum(1 << cell for cell in run): quarter_of(run[0]) for run in runs}
    found = set()
    for quarter in range(4):
        own = [mask for mask in masks if masks[mask] == quarter]
        unions = [{0}]
        for _ in range(4):
            unions.append({a | b for a in unions[-1] for b in own if not a & b})
        (whole,) = unions[4]
        found |= {whole ^ rest for level in unions for rest in level}
    return found


def run_tours() -> Iterator[list[int]]:
    """A partial tour is a row of runs. Its sums are of the rows and columns, then of the halves."""
    runs = _runs()
    masks = np.array([sum(1 << cell for cell in run) for run in runs], np.uint64)
    quarters = [sum(1 << cell for cell in range(64) if quarter_of(cell) == q) for q in range(4)]
    homes = np.array([quarters[quarter_of(run[0])] for run in runs], np.uint64)
    fillable = np.array(sorted(_tilings(runs)), np.uint64)
    follows = np.array([[is_move(CHESSBOARD, a[-1], b[0]) for b in runs] for a in runs])
    offsets, halves = np.zeros((len(runs), 16), np.int8), np.zeros((len(runs), 4), np.int8)
    for at, run in enumerate(runs):
        halves[at, [run[0] // 32, 2 + run[0] % 8 // 4]] = 1
        for step, cell in enumerate(run):
            offsets[at, [cell // 8, 8 + cell % 8]] = step
    first = np.array([at for at, run in enumerate(runs) if run[0] in _STARTS])
    waiting: list[tuple[NDArray[Any], ...]]
    waiting = [(first[:, None], masks[first], offsets[first], halves[first], 0 * halves[first])]
    while waiting:
        batch = tours, used, sums, taken, places = waiting.pop()
        place = tours.shape[1]
        if place == 16:
            yield from ([cell for at in tour for cell in runs[at]] for tour in tours.tolist())
        elif len(tours) > _BATCH:
            waiting += [tuple(each[half::2] for each in batch) for half in (0, 1)]
        elif len(tours):
            row, run = follows[tours[:, -1]].nonzero()
            keep = used[row] & masks[run] == 0
            row, run = row[keep], run[keep]
            used, sums = used[row] | masks[run], sums[row] + offsets[run]
            taken, places = taken[row] + halves[run], places[row] + halves[run] * np.int8(place)
            # A line's offsets must come to 12, and each of its runs adds 0 to 3.
            left = 8 - taken.astype(np.int16)
            least = left * (place + 1) + left * (left - 1) // 2
            spare = _HALF_SUM - places - least
            keep = ((spare >= 0) & (spare <= left * (15 - place - left))).all(1)
            keep &= ((sums <= 12) & (sums + 3 * left.repeat(4, 1) >= 12)).all(1)
            keep &= np.isin(used & homes[run], fillable)
            tours = np.column_stack([tours[row[keep]], run[keep]])
            waiting.append((tours, used[keep], sums[keep], taken[keep], places[keep]))


def relatives(tour: Tour) -> Iterator[list[int]]:
    """The magic tours that share some numbers with this one."""
    for period, first, length in _KEPT:
        clues = [(step, c) for step, c in enumerate(tour, 1) if (step - first) % period < length]
        position = with_rules(Position(CHESSBOARD), clues=clues)
        yield from filter(None, Balancing(Gaps(position, places_of(position))).tours(Progress()))


def _first_image(tour: list[int]) -> Tour:
    both = [with_cells(Position(CHESSBOARD), way) for way in (tour, tour[::-1])]
    return min(tuple(cells_of(catalogue.turned(each, way))) for each in both for way in range(8))


def _magic_numberings(tours: Iterator[list[int]]) -> set[Tour]:
    """A closed tour may stay magic when it is numbered from elsewhere."""
    found = set()
    for tour in tours:
        for shift in range(64 if is_move(CHESSBOARD, tour[0], tour[-1]) else 1):
            if is_magic(CHESSBOARD, shifted := tour[shift:] + tour[:shift]):
                found.add(_first_image(shifted))
    return found


def main() -> None:
    path = Path(catalogue.__file__).with_name("magic.txt")
    listed = [tuple(cells_of(Link(code).position())) for code in path.read_text().split()]
    listed += sorted(_magic_numberings(run_tours()) - set(listed))
    for tour in listed:  # which grows, so that the relatives of new tours are found too
        listed += sorted(_magic_numberings(relatives(tour)) - set(listed))
    text = "".join(encode(with_cells(Position(CHESSBOARD), tour)) + "\n" for tour in listed)
    path.write_bytes(text.encode())


if __name__ == "__main__":
    main()
