"""Lists the magic tours that fit some numbers: it fills gaps while every sum stays in reach.

A line is a row or a column. For each line, a partial tour carries what the sum still lacks and
which of the line's squares are free. Those squares bound what the later steps can add.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle
from math import log

import numpy as np
from numpy.typing import NDArray

from knightcore.counting.gaps import Filling, Gaps, Indices, Partials
from knightcore.jobs.slices import Progress
from knightcore.rules.board import is_dark, tour_length

Table = NDArray[np.int32]
_Tables = dict[int, tuple[Table, Table, Table]]  # for each step, what it takes and its bounds

LONGEST_LINE = 12  # empty squares; a line's tables have a row for each subset of them
_BATCH = 1 << 12
_HEAD_START = 100  # slices that the first order has to itself; most puzzles need no more
_LACK_SHIFT = 16  # a line's word holds its lack above these bits, and its table row in them


@dataclass
class _Batch:
    """Partial tours of `done` steps. Each extends row `parent` of the batch `earlier`."""

    done: int
    partials: Partials
    lines: Table
    parent: Indices
    heads: Indices  # the squares that the last step took
    earlier: "_Batch | None"

    def __getitem__(self, which: slice) -> "_Batch":
        parts = self.partials[which], self.lines[which], self.parent[which], self.heads[which]
        return _Batch(self.done, *parts, self.earlier)


class Balancing:
    def __init__(self, gaps: Gaps) -> None:
        self._gaps, board = gaps, gaps.board
        whole = tour_length(board) * (tour_length(board) + 1) // 2
        self._lacks = [whole // board.rows] * board.rows + [whole // board.cols] * board.cols
        for step, cell in gaps.known.items():
            for line in self._lines_of(cell):
                self._lacks[line] -= step
        self._empty: list[list[int]] = [[] for _ in self._lacks]
        for cell in gaps.cells[0] + gaps.cells[1]:
            for line in self._lines_of(cell):
                self._empty[line].append(cell)
        sizes = [2 ** len(cells) for cells in self._empty]
        self._firsts = [sum(sizes[:line]) for line in range(len(sizes))]
        self.fits = (
            gaps.fits
            and max(sizes) <= 2**LONGEST_LINE
            and sum(sizes) < 2**_LACK_SHIFT
            and max(self._lacks) < 2**14
        )

    def _lines_of(self, cell: int) -> tuple[int, int]:
        board = self._gaps.board
        return cell // board.cols, board.rows + cell % board.cols

    def _in_order(self) -> list[list[int]]:
        """The gaps from one end of the tour to the other, starting at the end that is better known.

        The steps that are left are then all high or all low, which keeps the bounds tight.
        """
        places = self._gaps.places
        middle = (tour_length(self._gaps.board) + 1) / 2
        lean = sum((middle - step) * log(len(cells)) for step, cells in places.items())
        if lean <= 0 or min(places) > 1:
            return sorted(self._gaps.gaps)
        return [self._gaps.backwards(gap) for gap in sorted(self._gaps.gaps, reverse=True)]

    def _bounds(self, later: list[Filling]) -> tuple[Table, Table]:
        """For each line and each set of its squares, the least and the most word that can do."""
        gaps = self._gaps
        steps = sorted(filling.step for filling in later)
        lowest = {cell: step for step in steps[::-1] for cell in gaps.places[step]}
        highest = {cell: step for step in steps for cell in gaps.places[step]}
        # No step is used twice, so three dark squares take at least the three lowest dark steps.
        rising, falling = np.zeros((2, 2, LONGEST_LINE + 1), np.int32)
        for colour in (0, 1):
            own = sorted(filling.step for filling in later if filling.colour == colour)
            padding = [0] * LONGEST_LINE
            rising[colour, 1:] = np.cumsum((own + padding)[:LONGEST_LINE])
            falling[colour, 1:] = np.cumsum((own[::-1] + padding)[:LONGEST_LINE])
        least, most = [], []
        for cells in self._empty:
            subsets = np.arange(2 ** len(cells))[:, None] >> np.arange(len(cells)) & 1
            low = high = np.zeros(len(subsets), np.int32)
            for colour in (0, 1):
                facts = [(1, lowest.get(cell, 0), highest.get(cell, 0)) for cell in cells]
                is_own = np.array([is_dark(gaps.board, cell) == colour for cell in cells], np.int32)
                count, bottom, top = (subsets * is_own @ np.array(facts, np.int32).reshape(-1, 3)).T
                low = low + np.maximum(bottom, rising[colour, count])
                high = high + np.minimum(top, falling[colour, count])
            least.append(low)
            most.append(high)
        return np.concatenate(least).astype(np.int32), np.concatenate(most).astype(np.int32)

    def _taken(self, filling: Filling) -> Table:
        """What the step takes from each line's word, for each square that it may be on."""
        cells = self._gaps.cells[filling.colour]
        taken = np.zeros((len(cells), len(self._lacks)), np.int32)
        for at, cell in enumerate(cells):
            for line in self._lines_of(cell):
                taken[at, line] = filling.step << _LACK_SHIFT | 1 << self._empty[line].index(cell)
        return taken

    def _extended(self, batch: _Batch, fillings: list[Filling], tables: _Tables) -> _Batch:
        filling = fillings[batch.done]
        if batch.done not in tables:
            tables[batch.done] = (self._taken(filling), *self._bounds(fillings[batch.done + 1 :]))
        taken, least, most = tables[batch.done]
        then = fillings[batch.done + 1] if batch.done + 1 < len(fillings) else None
        partials, parent, heads = filling.extend(batch.partials, then)
        lines = batch.lines.take(parent, 0) - taken.take(heads, 0)
        lack, row = lines >> _LACK_SHIFT, (lines & 2**_LACK_SHIFT - 1).astype(np.intp)
        is_out = (lack < least.take(row)) | (lack > most.take(row))
        keep = (~is_out.any(1)).nonzero()[0]
        kept = partials.take(keep), lines.take(keep, 0), parent[keep], heads[keep]
        return _Batch(batch.done + 1, *kept, batch)

    def _tour(self, batch: _Batch, row: int, fillings: list[Filling]) -> list[int]:
        cell_at = dict(self._gaps.known)
        while batch.earlier is not None:
            filling = fillings[batch.done - 1]
            cell_at[filling.step] = self._gaps.cells[filling.colour][batch.heads[row]]
            batch, row = batch.earlier, batch.parent[row]
        return [cell_at[step] for step in sorted(cell_at)]

    def tours(self, progress: Progress) -> Iterator[list[int] | None]:
        """Every magic tour, in no order, with None wherever the work can pause.

        Either of two orders of the gaps can be ten times as quick as the other, so they take turns.
        """
        if any(lack < 0 or (lack and not cells) for lack, cells in zip(self._lacks, self._empty)):
            return
        orders = self._gaps.narrowest_first(), self._in_order()
        first, second = (self._tours_by(order, progress) for order in orders)
        seen = set()
        for search in chain([first] * _HEAD_START, cycle([first, second])):
            try:
                tour = next(search)
            except StopIteration:
                return
            if tour and tuple(tour) not in seen:
                seen.add(tuple(tour))
                yield tour
            yield None

    def _tours_by(self, order: list[list[int]], progress: Progress) -> Iterator[list[int] | None]:
        gaps = self._gaps
        fillings = gaps.fillings(order)
        tables: _Tables = {}
        words = [
            lack << _LACK_SHIFT | first + 2 ** len(cells) - 1
            for lack, first, cells in zip(self._lacks, self._firsts, self._empty)
        ]
        nothing = np.zeros(1, np.intp)
        lines = np.array([words], np.int32)
        waiting = [_Batch(0, gaps.start(fillings), lines, nothing, nothing, None)]
        while waiting:
            batch = waiting.pop()
            size = len(batch.partials)
            if batch.done == len(fillings):
                yield from (self._tour(batch, row, fillings) for row in range(size))
            elif size > _BATCH:
                waiting += [batch[size // 2 :], batch[: size // 2]]
            elif size:
                progress.attempts += size
                waiting.append(self._extended(batch, fillings, tables))
                yield None
