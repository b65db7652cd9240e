"""A survey that leaves the passes over a large board to numpy."""

from collections.abc import Iterable, Iterator

import numpy as np

from knightcore.arrays import Cells, Mask, move_table, taken_cells
from knightcore.exact.survey import Survey
from knightcore.large.components import components
from knightcore.rules.board import STEPS
from knightcore.rules.position import Position
from knightcore.rules.reasons import MOST_MARKED

_CHUNK = 1 << 16
_MOST_FLOODED, _MOST_LABELLED = 2000, 4_000_000  # squares
_BAND = 3

Part = tuple[slice, slice]


class WideSurvey(Survey):
    def _free_cells(self, area: int) -> bytearray:
        free = bytearray(b"\1") * area
        self.mask: Mask = np.frombuffer(free, np.bool_)
        self.taken = taken_cells(self.position)
        self.mask[self.taken] = False
        return free

    def cells(self, most: int | None = None) -> list[int]:
        return _first_cells(self.mask, self.left if most is None else most)

    def suspects(self) -> list[int]:
        board, mask = self.position.board, self.mask
        if len(mask) <= 100 * len(self.taken):
            ways = np.zeros((board.rows, board.cols), np.uint8)
            for here, there in _moves(board.rows, board.cols, STEPS):
                ways[here] += mask.reshape(ways.shape)[there]
            return _first_cells(mask & (ways.ravel() < 2), MOST_MARKED)
        near = move_table(board, self.taken).ravel()  # only these can have lost their ways in
        near = near[(near >= 0) & mask[near]]
        table = move_table(board, near)
        return sorted(set(near[((table >= 0) & mask[table]).sum(axis=1) < 2].tolist()))

    def unreached(self, origin: int) -> list[int]:
        board = self.position.board
        if self.left < _MOST_FLOODED:
            return super().unreached(origin)
        taken = np.divmod(np.append(self.taken, np.int32(origin)), np.int32(board.cols))
        rows, cols = _telling(taken[0], board.rows), _telling(taken[1], board.cols)
        if len(rows) * len(cols) > _MOST_LABELLED or min(board.rows, board.cols) < 3:
            return [] if len(self.mask) > _MOST_LABELLED else super().unreached(origin)
        cells = rows[:, None] * np.int32(board.cols) + cols
        free = self.mask[cells] | (cells == origin)
        number = np.arange(free.size, dtype=np.int32).reshape(free.shape)
        ends: tuple[list[Cells], list[Cells]] = ([], [])
        for here, there in _moves(len(rows), len(cols), STEPS[:4]):
            both = free[here] & free[there]
            ends[0].append(number[here][both])
            ends[1].append(number[there][both])
        labels = components(free.size, *map(np.concatenate, ends)).reshape(free.shape)
        beyond: list[int] = cells[free & (labels != labels[cells == origin])][:MOST_MARKED].tolist()
        return beyond


def _moves(rows: int, cols: int, steps: Iterable[tuple[int, int]]) -> Iterator[tuple[Part, Part]]:
    """For each step, the part of a board that it can be made from, and where that lands."""

    def part(down: int, right: int) -> Part:
        return slice(max(0, down), max(0, rows + min(0, down))), slice(
            max(0, right), max(0, cols + min(0, right))
        )

    return ((part(-down, -right), part(down, right)) for down, right in steps)


def _telling(touched: Cells, length: int) -> Cells:
    """The lines near a touched one or an edge. A clear band is connected, however wide it is."""
    is_near = np.zeros(length + 2 * _BAND, np.bool_)
    is_near[np.append(touched, [0, length - 1]) + _BAND] = True
    lines = np.flatnonzero(is_near)
    for by in range(-_BAND, _BAND + 1):
        is_near[lines + by] = True
    return np.flatnonzero(is_near[_BAND:-_BAND]).astype(np.int32)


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
