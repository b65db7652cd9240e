"""A survey that leaves the passes over a large board to numpy."""

import numpy as np

from knightcore.arrays import Mask, move_table, taken_cells
from knightcore.exact.survey import Survey
from knightcore.rules.position import Position
from knightcore.rules.reasons import MOST_MARKED

_CHUNK = 1 << 16
_FLOOD_LIMIT = 20_000


class WideSurvey(Survey):
    def _take(self) -> None:
        self.mask: Mask = np.frombuffer(self.free, np.bool_)
        self.taken = taken_cells(self.position)
        self.mask[self.taken] = False

    def cells(self, most: int | None = None) -> list[int]:
        return _first_cells(self.mask, self.left if most is None else most)

    def suspects(self) -> list[int]:
        board, mask = self.position.board, self.mask
        if self.left <= max(MOST_MARKED, 8 * len(self.taken)):
            near = np.flatnonzero(mask).astype(np.int32)
        else:  # only a square near a taken one can have lost its ways in
            near = move_table(board, self.taken).ravel()
            near = near[(near >= 0) & mask[near]]
        table = move_table(board, near)
        return sorted(set(near[((table >= 0) & mask[table]).sum(axis=1) < 2].tolist()))

    def unreached(self, origin: int) -> list[int]:
        return super().unreached(origin) if self.left < _FLOOD_LIMIT else []


def _first_cells(mask: Mask, most: int) -> list[int]:
    found: list[int] = []
    for at in range(0, len(mask), _CHUNK):
        found += (np.flatnonzero(mask[at : at + _CHUNK])[:most] + at).tolist()
        if len(found) >= most:
            break
    return found[:most]


def survey_of(position: Position) -> Survey:
    board = position.board
    return (Survey if board.rows * board.cols <= 1000 else WideSurvey)(position)
