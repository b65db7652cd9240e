"""Depth-first search in digit order. It pauses after every move and every retreat."""

from knightcore.arrays import Mask
from knightcore.results import Outcome
from knightcore.search.maze import Maze
from knightcore.work import Progress, Work


def backtrack(maze: Maze, _seed: int, progress: Progress) -> Work[Outcome]:
    path: list[int] = []
    progress.route = lambda: maze.route(path)
    for first, lasts in maze.openings():
        if (yield from _descend(maze, first, lasts, path, progress)):
            return maze.route(path)
    return maze.exhausted()


def _descend(
    maze: Maze, first: int, lasts: Mask, path: list[int], progress: Progress
) -> Work[bool]:
    """Pruning is sound: a free square with one free neighbour must be next or last."""
    size, given = maze.size, len(maze.given)
    moves = maze.moves.ravel().data
    ways = bytearray(maze.degrees.tobytes())  # each node's free neighbours
    free = bytearray([1]) * size + bytes(1)
    may_end = lasts.tobytes()
    ends_left = sum(may_end)
    tight = set((maze.degrees[:-1] <= 1).nonzero()[0].tolist())
    untried = [[first]]
    while untried[-1] or path:
        if untried[-1]:
            node = untried[-1].pop()
            path.append(node)
            progress.attempts += 1
            progress.best_depth = max(progress.best_depth, given + len(path))
            if len(path) == size and may_end[node]:
                return True
            free[node] = 0
            ends_left -= may_end[node]
            tight.discard(node)
            doomed = len(tight) > 1 or not ends_left or any(not may_end[each] for each in tight)
            onward = [other for other in moves[8 * node : 8 * node + 8] if free[other]]
            for other in onward:
                ways[other] -= 1
                if ways[other] == 1:
                    tight.add(other)
            untried.append([] if doomed else onward[::-1])
        else:
            untried.pop()
            node = path.pop()
            for other in moves[8 * node : 8 * node + 8]:
                if free[other]:
                    ways[other] += 1
                    if ways[other] == 2:
                        tight.remove(other)
            free[node] = 1
            ends_left += may_end[node]
            if ways[node] <= 1:
                tight.add(node)
        yield
    return False
