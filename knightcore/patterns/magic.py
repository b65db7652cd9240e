"""A plain search for magic tours, for boards with too many empty squares to fill in batches."""

from collections.abc import Iterator, Sequence

from knightcore.jobs.slices import Progress
from knightcore.rules.board import hole_cells, neighbours, tour_length
from knightcore.rules.position import Position, cells_of, rules_of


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


def magic_walks(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, with None wherever the work can pause. It honours every rule."""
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
