"""Closed tours that a turn of the board leaves as they are: each move is made with its images."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from knightcore.exact.cover import Contradiction, Cover
from knightcore.exact.finish import Outcome, solve_exactly
from knightcore.exact.restarts import Restarts
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.board import hole_cells, is_move, neighbours
from knightcore.rules.position import Position, cells_of, last_of, rules_of, with_rules
from knightcore.rules.reasons import Reason, status_of
from knightcore.rules.ruleset import ENDINGS, images
from knightcore.rules.theorems import can_slide

_FIRST_RESTART = 30  # dead ends


class _Turning(Cover):
    images: list[list[int]]  # of each vertex, itself first

    def copy(self) -> "_Turning":
        twin = _Turning([], [])
        vars(twin).update(vars(super().copy()), images=self.images)
        return twin

    def fix(self, a: int, b: int) -> None:
        for x, y in zip(self.images[a], self.images[b]):
            if y not in self.fixed[x]:
                if y not in self.live[x]:
                    raise Contradiction
                super().fix(x, y)

    def refuse(self, a: int, b: int) -> None:
        for x, y in zip(self.images[a], self.images[b]):
            if y in self.live[x]:
                self.drop(x, y)


def _images(position: Position, cell: int) -> list[int]:
    assert position.symmetry
    return [cell, *images(position.board, position.symmetry, cell)]


class _Search:
    def __init__(self, position: Position, draw: Callable[[], float], progress: Progress) -> None:
        rules_of(position).require("symmetric search", (*ENDINGS, "symmetry"))
        board = position.board
        self._position, self._draw, self._progress = position, draw, progress
        squares = [cell for cell in range(board.rows * board.cols) if cell not in hole_cells(board)]
        # From the rim inwards, so that what is left to do is always in one piece.
        self._cells = sorted(squares, key=lambda cell: -self._from_middle(cell))
        self._vertex = {cell: at for at, cell in enumerate(self._cells)}

    def _from_middle(self, cell: int) -> float:
        board = self._position.board
        row, col = divmod(cell, board.cols)
        return (row - (board.rows - 1) / 2) ** 2 + (col - (board.cols - 1) / 2) ** 2

    def _root(self) -> _Turning:
        position, vertex = self._position, self._vertex
        board, route, last = position.board, list(cells_of(position)), last_of(position)
        root = _Turning([tuple(vertex[n] for n in neighbours(board, c)) for c in self._cells], [])
        root.images = [[vertex[image] for image in _images(position, c)] for c in self._cells]
        if route and last is not None:
            route.insert(0, last)
        moves = list(pairwise(route))
        assert position.symmetry
        if not can_slide(board, position.symmetry):
            # The turn then reverses the tour, which crosses the middle twice.
            pairs = [(cell, _images(position, cell)[1]) for cell in self._cells]
            moves += [pair for pair in pairs if is_move(board, *pair)]
        for a, b in moves:
            root.fix(vertex[a], vertex[b])
        return root

    def circuits(self, first_restart: float) -> Iterator[list[int] | None]:
        """The circuits, with None at each pause. If it never restarts, each comes once."""
        stack: list[tuple[_Turning | None, int, int]] = [(None, 0, 0)]
        root, restarts = stack[0], Restarts(first_restart, 4)
        while stack:
            self._progress.attempts += 1
            cover, near, far = stack.pop()
            try:
                cover = cover or self._root()
                if near != far:
                    cover.fix(near, far)
                cover.propagate()
            except Contradiction:
                restarts.dead_end(stack, root)
                yield None
                continue
            live = cover.live
            near = next((v for v in range(near, len(live)) if live[v]), -1)
            if near < 0:
                yield [self._cells[v] for v in cover.cycles()[0]]
                continue
            far = min(live[near], key=lambda v: len(live[v]) + 3 * self._draw())
            refused = cover.copy()
            refused.refuse(near, far)
            stack += [(refused, near, near), (cover, near, far)]
            yield None


def _numberings(position: Position, circuit: list[int]) -> Iterator[list[int]]:
    route, last = list(cells_of(position)), last_of(position)
    for way in (circuit, circuit[::-1]):
        for at in [way.index(route[0])] if route else range(len(way)):
            tour = way[at:] + way[:at]
            if tour[: len(route)] == route and last in (None, tour[-1]):
                yield tour


def symmetric_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, in no order, with None wherever the work can pause."""
    for circuit in _Search(position, chance(0), progress).circuits(float("inf")):
        yield from _numberings(position, circuit) if circuit else [None]


def chance_tours(position: Position, seed: int, progress: Progress) -> Iterator[list[int] | None]:
    """The tours of one random circuit after another. It ends only if there is no circuit."""
    search = _Search(position, chance(seed), progress)
    while True:
        for circuit in search.circuits(_FIRST_RESTART):
            if circuit:
                yield from sorted(_numberings(position, circuit))
                break
            yield None
        else:
            return


def solve_symmetric(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    bare = yield from solve_exactly(with_rules(position, symmetry=None), seed, Progress())
    if status_of(bare) == "impossible":
        return bare
    for tour in chance_tours(position, seed, progress):
        if tour:
            return tour
        yield
    return Reason("exhausted_rules", position.board)
