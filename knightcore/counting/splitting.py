"""Splits a count that is too wide to sweep into narrower counts that add up to it.

Each part fixes the moves at one central cell, which then no longer widens the frontier. At the
start of a route those are its first moves. Parts that are mirror images are counted once.
"""

from dataclasses import replace
from itertools import combinations, product

from knightcore.counting.plan import Paths
from knightcore.rules.board import Board


def split(paths: Paths, board: Board) -> list[Paths]:
    def crowding(cell: int) -> tuple[int, float]:
        row, col = divmod(cell, board.cols)
        from_middle = (row - (board.rows - 1) / 2) ** 2 + (col - (board.cols - 1) / 2) ** 2
        return len(paths.edges[cell]), -from_middle

    cell = max(paths.edges, key=crowding)
    choices: list[tuple[int, ...]] = []
    if cell != paths.start:
        choices += combinations(paths.edges[cell], 2)
    if cell == paths.start or cell in paths.ends:
        choices += combinations(paths.edges[cell], 1)
    parts: dict[object, Paths] = {}
    for kept in choices:
        part = _keeping(paths, cell, kept)
        twin = parts.setdefault(_likeness(part, board), part)
        if twin is not part:
            twin.weight += part.weight
    return list(parts.values())


def _keeping(paths: Paths, cell: int, kept: tuple[int, ...]) -> Paths:
    """The paths whose moves at this cell go to just these neighbours."""
    edges = {
        near: [far for far in others if far != cell or near in kept]
        for near, others in paths.edges.items()
    }
    edges[cell] = list(kept)
    ends = {end: kind for end, kind in paths.ends.items() if end != cell or len(kept) == 1}
    return replace(paths, edges=edges, ends=ends)


def _likeness(paths: Paths, board: Board) -> object:
    """A value that two parts share if a mirror or a turn of the board takes one to the other."""
    images = []
    for flips_rows, flips_cols, swaps in product((False, True), repeat=3):
        moved = {}
        for cell in paths.edges:
            row, col = divmod(cell, board.cols)
            row = board.rows - 1 - row if flips_rows else row
            col = board.cols - 1 - col if flips_cols else col
            moved[cell] = (col, row) if swaps else (row, col)
        links = {moved[cell]: frozenset(map(moved.get, to)) for cell, to in paths.edges.items()}
        roles = {moved[cell]: (cell == paths.start, paths.ends.get(cell)) for cell in paths.edges}
        images.append((frozenset(links.items()), frozenset(roles.items())))
    return frozenset(images)
