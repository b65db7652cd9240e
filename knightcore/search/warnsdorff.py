"""Warnsdorff's rule: always jump to the square with the fewest onward moves. No way back."""

from knightcore.exact.finish import Outcome
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.reasons import Reason
from knightcore.search.nodes import Nodes


def warnsdorff(graph: Nodes, seed: int, progress: Progress) -> Work[Outcome]:
    """The seed breaks ties. A square that alone may be last is saved for the end."""
    draw = chance(seed)
    moves = graph.moves.ravel().data
    onward = bytearray(graph.degrees.tobytes())
    free = bytearray([1]) * graph.size + bytes(1)
    path: list[int] = []
    progress.route = lambda: graph.route(path)
    progress.attempts = 1
    options = graph.firsts().tolist()
    lasts: set[int] = set()
    while options:
        fewest = min(onward[node] for node in options)
        ties = [node for node in options if onward[node] == fewest]
        node = ties[int(draw() * len(ties))]
        if not path:
            lasts = set(graph.lasts(node).nonzero()[0].tolist())
        path.append(node)
        progress.best_depth = len(graph.given) + len(path)
        if len(path) == graph.size and node in lasts:
            return graph.route(path)
        free[node] = 0
        lasts.discard(node)
        options = [other for other in moves[8 * node : 8 * node + 8] if free[other]]
        for other in options:
            onward[other] -= 1
        if len(lasts) == 1 and len(options) > 1:
            options = [other for other in options if other not in lasts]
        yield
    return Reason("dead_end", graph.position.board, graph.route(path)[-1:])
