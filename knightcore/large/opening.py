"""A constructed tour with a part of it opened up, to be solved again."""

import numpy as np

from knightcore.arrays import Cells, Mask


class Opening:
    """`cells` are the free squares of the region, in the tour's order. From each of those at
    `moves` the tour goes straight to the next, and from each at `stretches` it goes there by way
    of squares that stay as they are."""

    def __init__(self, base: Cells, places: Cells, free: Mask) -> None:
        """`places` are where `base` is in the region, which must surround every taken square."""
        self._base = base
        self._places = places[free[base[places]]]
        self.cells: Cells = base[self._places]
        is_next = np.diff(self._places) == 1
        self.moves: Cells = np.flatnonzero(is_next).astype(np.int32)
        is_kept = ~is_next & free[base[self._places[:-1] + 1]]
        self.stretches: Cells = np.flatnonzero(is_kept).astype(np.int32)

    def written(self, beginning: Cells, cells: Cells, order: Cells) -> Cells:
        """The whole tour. In `order`, a number past the end of `cells` stands for a stretch."""
        pieces, done = [beginning], 0
        for at in np.flatnonzero(order >= len(cells)).tolist():
            first = int(self.stretches[order[at] - len(cells)])
            stretch = self._base[self._places[first] + 1 : self._places[first + 1]]
            pieces += [cells[order[done:at]], stretch if order[at - 1] == first else stretch[::-1]]
            done = at + 1
        return np.concatenate([*pieces, cells[order[done:]]])
