"""Backtracking as textbooks have it: a move is taken back only when it leads nowhere."""

from collections.abc import Callable, Iterable

from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.search.nodes import Nodes

_MOVES_PER_SLICE = 4096

Options = Callable[[int], Iterable[int]]


class _Around(dict[int, tuple[int, ...]]):
    """Each node's neighbours, found when first needed: a search meets few of a large board's."""

    def __init__(self, graph: Nodes) -> None:
        self._graph = graph

    def __missing__(self, node: int) -> tuple[int, ...]:
        wall = self._graph.size
        found = self[node] = tuple(n for n in self._graph.moves[node].tolist() if n != wall)
        return found


def plain(graph: Nodes, _seed: int, progress: Progress) -> Work[Outcome]:
    """The moves in the order given."""
    free = [True] * graph.size
    return _search(graph, free, graph.firsts().tolist(), _Around(graph).__getitem__, progress)


def guided(graph: Nodes, _seed: int, progress: Progress) -> Work[Outcome]:
    """The moves with the fewest onward moves first. The order given breaks ties."""
    free, around = [True] * graph.size, _Around(graph)

    def onward(node: int) -> int:
        return sum([free[other] for other in around[node]])

    def options(node: int) -> list[int]:
        return sorted([other for other in around[node] if free[other]], key=onward)

    firsts = graph.firsts()
    firsts = firsts[graph.degrees[firsts].argsort(kind="stable")]
    return _search(graph, free, firsts.tolist(), options, progress)


def _search(
    graph: Nodes, free: list[bool], firsts: list[int], options: Options, progress: Progress
) -> Work[Outcome]:
    path: list[int] = []
    progress.route = lambda: graph.route(path)
    size, given = graph.size, len(graph.given)
    stack = []
    untried = iter(firsts)
    moves = deepest = 0
    pause_at = 0 if progress.one_by_one else _MOVES_PER_SLICE
    while True:
        for node in untried:
            if free[node]:
                free[node] = False
                moves += bool(path or given)  # putting the knight on the board is no move
                path.append(node)
                stack.append(untried)
                untried = iter(options(node))
                break
        else:
            if not path:
                break
            free[path.pop()] = True
            untried = stack.pop()
        if len(path) > deepest or len(path) == size:
            deepest = len(path)
            if deepest == size and graph.may_end(path[0], path[-1]):
                break
        if moves >= pause_at:
            progress.attempts, progress.best_depth = moves, given + deepest
            yield
            pause_at = moves + (0 if progress.one_by_one else _MOVES_PER_SLICE)
    progress.attempts, progress.best_depth = moves, given + deepest
    return graph.route(path) if path else graph.exhausted("exhausted_all")
