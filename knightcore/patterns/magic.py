"""Tours whose rows have one sum, and whose columns have one sum."""

from collections.abc import Iterator, Sequence
from functools import cache

from knightcore.exact.finish import Outcome, Strategy
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.chains import CHESSBOARD
from knightcore.puzzles.catalogue import turned
from knightcore.puzzles.shapes import pick
from knightcore.puzzles.shipped import shipped
from knightcore.rules.board import hole_cells, neighbours, tour_length
from knightcore.rules.errors import over_limit
from knightcore.rules.limits import MAX_PATTERNED
from knightcore.rules.link import Link
from knightcore.rules.position import Position, cells_of, rules_of, with_rules
from knightcore.rules.reasons import Reason, status_of
from knightcore.rules.theorems import refute


@cache
def _listed() -> list[list[int]]:
    """What build/magic_tours.py found on the 8x8, in every direction."""
    found = [Link(code.decode()).position() for code in shipped("magic.txt").split()]
    tours = [list(cells_of(turned(each, way))) for each in found for way in range(8)]
    return tours + [tour[::-1] for tour in tours]


def _ruled_out(position: Position) -> Reason | None:
    board, total = position.board, tour_length(position.board)
    if reason := refute(position):
        return reason
    if not board.holes and total > 1 and (board.rows % 2 or board.cols % 2):
        return Reason("magic_odd", board)
    if not board.holes and board.rows % 4 == board.cols % 4 == 2:
        return Reason("magic_even", board)
    if any(total * (total + 1) // 2 % lines for lines in (board.rows, board.cols)):
        return Reason("magic_share", board, total=total)
    if board.rows * board.cols > MAX_PATTERNED:
        raise over_limit("pattern_limit", limit=f"{MAX_PATTERNED:,}")
    return None


class _Sums:
    """What each row and column still lacks, and its free squares."""

    def __init__(self, position: Position) -> None:
        board = position.board
        self._rows, self._cols, self._total = board.rows, board.cols, tour_length(board)
        whole = self._total * (self._total + 1) // 2
        self._lack = [whole // board.rows] * board.rows + [whole // board.cols] * board.cols
        self._room = [board.cols] * board.rows + [board.rows] * board.cols
        for hole in hole_cells(board):
            self.put(hole, 0)

    def put(self, cell: int, step: int, times: int = 1) -> None:
        for line in (cell // self._cols, self._rows + cell % self._cols):
            self._lack[line] -= step * times
            self._room[line] -= times

    def can_balance(self, step: int) -> bool:
        """Whether each line can still reach its sum. A line never holds both 7 and 8, say."""
        return all(
            room * (step + room) <= lack <= room * (self._total - room + 1)
            for lack, room in zip(self._lack, self._room)
        )


def magic_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, with None wherever the work can pause. It honours every rule."""
    if _ruled_out(position):
        return
    board, rules, given = position.board, rules_of(position), list(cells_of(position))
    free = set(range(board.rows * board.cols)) - hole_cells(board)
    around, sums = {cell: neighbours(board, cell) for cell in free}, _Sums(position)
    route: list[int] = []
    untried = [given[:1] or sorted(free)]
    while untried:
        if not untried[-1]:
            untried.pop()
            if route:
                sums.put(route[-1], len(route), -1)
                free.add(route.pop())
            continue
        route.append(cell := untried[-1].pop())
        free.remove(cell)
        sums.put(cell, len(route))
        progress.attempts += 1
        ways = {n: sum(m in free for m in around[n]) for n in around[cell] if n in free}
        is_open = rules.may_stand(len(route), cell) and sums.can_balance(len(route))
        is_open = is_open and (len(free) == 1 or 0 not in ways.values())
        onward = given[len(route) : len(route) + 1] or sorted(ways, key=lambda n: -ways[n])
        untried.append(onward if is_open else [])
        yield list(route) if not free and rules.accepts(board, route) else None


def solve_magic(
    position: Position, seed: int, progress: Progress, plain: Strategy
) -> Work[Outcome]:
    """`plain` is asked first whether the position has any tour at all."""
    if reason := _ruled_out(position):
        return reason
    board, rules, route = position.board, rules_of(position), list(cells_of(position))
    listed = _listed() if board == CHESSBOARD else []
    if fitting := [t for t in listed if t[: len(route)] == route and rules.accepts(board, t)]:
        return pick(fitting, chance(seed))
    bare = yield from plain(
        with_rules(position, magic=False, symmetry=None, clues=()), 0, Progress()
    )
    if status_of(bare) == "impossible":
        return bare
    for tour in magic_tours(position, progress):
        if tour:
            return tour
        yield
    return Reason("exhausted_rules", board)
