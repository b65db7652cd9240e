"""Players who each know one habit, for measuring the levels. They use none of the solvers."""

import random

from checker import DIGITS


class Table:
    def __init__(self, lines, closed=False):
        marks = {(r, c): m for r, line in enumerate(lines) for c, m in enumerate(line) if m != " "}
        self.around = {
            (r, c): [s for a, b in DIGITS if (s := (r + a, c + b)) in marks] for r, c in marks
        }
        self.start, self.end = (next((s for s in marks if marks[s] == m), None) for m in "SE")
        self.closed = closed
        self.middle = [sum(square[axis] for square in marks) / len(marks) for axis in (0, 1)]

    def onward(self, square, free):
        return len(free.intersection(self.around[square]))

    def win_rate(self, habit, games=300):
        """A habit ranks the moves, lowest first. Chance picks among the best."""
        rng, wins = random.Random(1), 0
        for _ in range(games):
            free, route = set(self.around), []
            moves = [self.start] if self.start else sorted(free)
            while moves:
                ranks = [habit(self, move, free, route) for move in moves]
                best = min(ranks)
                route.append(rng.choice([m for m, rank in zip(moves, ranks) if rank == best]))
                free.remove(route[-1])
                moves = [square for square in self.around[route[-1]] if square in free]
            is_home = not self.closed or route[0] in self.around[route[-1]]
            wins += not free and is_home and self.end in (None, route[-1])
        return wins / games


def blind(table, move, free, route):
    return 0


def corners(table, move, free, route):
    return len(table.around[move]) != 2


def careful(table, move, free, route):
    """Takes a square that would otherwise be left with one way in."""
    return bool(route) and table.onward(move, free) != 1


def fewest(table, move, free, route):
    return table.onward(move, free) or 9 if route else 0


def edges(table, move, free, route):
    distance = sum((at - middle) ** 2 for at, middle in zip(move, table.middle))
    return careful(table, move, free, route), -distance


def colour(table, move, free, route):
    if route:
        return fewest(table, move, free, route)
    return 2 * sum(sum(square) % 2 == sum(move) % 2 for square in free) < len(free)


def keeps_a_door(table, move, free, route):
    """Saves the last square, and a way into it, for the end."""
    goal = table.end or (route[0] if route else move)
    is_last_door = move in table.around[goal] and table.onward(goal, free) == 1
    return move == goal, is_last_door, fewest(table, move, free, route)


# For each chapter: a player without its idea, one with it, and the one who measures difficulty.
CHAPTERS = {
    "jump": (None, blind, blind),
    "corners": (blind, corners, blind),
    "strand": (corners, careful, blind),
    "fewest": (careful, fewest, careful),
    "edges": (careful, edges, careful),
    "colour": (fewest, colour, careful),
    "flag": (fewest, keeps_a_door, careful),
    "closed": (fewest, keeps_a_door, careful),
    "beyond": (fewest, None, careful),
}


def difficulty(table, chapter):
    """The moves that it takes the chapter's measuring player to get one win."""
    return len(table.around) / max(table.win_rate(CHAPTERS[chapter][2], 2000), 1e-4)
