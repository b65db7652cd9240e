"""Warnsdorff's rule: always jump to the square with the fewest onward moves. No way back."""

from knightcore.results import Outcome
from knightcore.rules.reasons import Reason
from knightcore.search.maze import Maze
from knightcore.work import Progress, Work, chance


def warnsdorff(maze: Maze, seed: int, progress: Progress) -> Work[Outcome]:
    """The seed breaks ties. A square that alone may be last is saved for the end."""
    draw = chance(seed)
    moves = maze.moves.ravel().data
    onward = bytearray(maze.degrees.tobytes())
    free = bytearray([1]) * maze.size + bytes(1)
    path: list[int] = []
    progress.route = lambda: maze.route(path)
    progress.attempts = 1
    options = maze.firsts().tolist()
    lasts: set[int] = set()
    while options:
        fewest = min(onward[node] for node in options)
        ties = [node for node in options if onward[node] == fewest]
        node = ties[int(draw() * len(ties))]
        if not path:
            lasts = set(maze.lasts(node).nonzero()[0].tolist())
        path.append(node)
        progress.best_depth = len(maze.given) + len(path)
        if len(path) == maze.size and node in lasts:
            return maze.route(path)
        free[node] = 0
        lasts.discard(node)
        options = [other for other in moves[8 * node : 8 * node + 8] if free[other]]
        for other in options:
            onward[other] -= 1
        if len(lasts) == 1 and len(options) > 1:
            options = [other for other in options if other not in lasts]
        yield
    return Reason("dead_end", maze.position.board, maze.route(path)[-1:].tolist())
