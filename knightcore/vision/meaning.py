"""Which looks mean visited, free and hole. Each guess has a cost, and the cheapest is taken.

The knight's rule is the strongest check: the visited squares must make a route to the knight.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress
from knightcore.rules.board import Board, is_dark, neighbours
from knightcore.rules.position import Position, with_cells
from knightcore.rules.reasons import Reason
from knightcore.vision.looks import Looks, groups

_ODD_ENOUGH = 0.03  # for a drawing to be the knight
_NO_ROUTE = 6.0
_MARGIN = 1.0  # to the next guess, for a reading to be sure
_MOST_SURE = 2.65
_MOST_GROUPS, _MOST_ROUTES, _MOST_NODES = 6, 30, 40
_NONE = frozenset[int]()


class Guess(NamedTuple):
    cost: float
    visited: frozenset[int]  # with the knight's square
    holes: frozenset[int]
    knight: int | None


def meaning(board: Board, looks: Looks) -> tuple[Guess, bool]:
    """The best guess, and whether it is sure."""
    guesser = _Guesser(board, looks)
    cheapest: dict[object, Guess] = {}
    for guess in sorted(guesser.guesses(), key=lambda each: each.cost):
        cheapest.setdefault(guess[1:], guess)
    tried: list[Guess] = []
    for guess in list(cheapest.values())[:_MOST_ROUTES]:
        if tried and guess.cost > tried[0].cost + _MARGIN:
            break
        tried.append(
            guess if _has_route(board, guess) else guess._replace(cost=guess.cost + _NO_ROUTE)
        )
        tried.sort(key=lambda each: each.cost)
    best = tried[0]
    is_alone = len(tried) == 1 or tried[1].cost >= best.cost + _MARGIN
    return best, is_alone and best.cost <= _MOST_SURE


def _has_route(board: Board, guess: Guess) -> bool:
    """One that takes long to settle is given the benefit of the doubt."""
    if len(guess.visited) < 2:
        return True
    rest = [divmod(c, board.cols) for c in range(board.rows * board.cols) if c not in guess.visited]
    rules = Position(Board(board.rows, board.cols, rest))
    progress = Progress()
    work = solve_exactly(
        with_cells(rules, [] if guess.knight is None else [guess.knight]), 0, progress
    )
    try:
        while progress.attempts < _MOST_NODES:
            next(work)
    except StopIteration as stop:
        return not isinstance(stop.value, Reason)
    return True


class _Guesser:
    def __init__(self, board: Board, looks: Looks) -> None:
        self._board, self._looks = board, looks
        self._cells = list(range(board.rows * board.cols))
        self._dark = frozenset(cell for cell in self._cells if is_dark(board, cell))
        self._groups = groups(looks.colours, self._cells)
        marked = [cell for cell in self._cells if looks.marked[cell]]
        self._mark_groups = groups(looks.inks, marked, 40) + groups(looks.blots, marked, 0.25)

    def _knights(self) -> Iterator[tuple[float, int | None]]:
        oddness = self._looks.oddness
        ranked = sorted(self._cells, key=lambda cell: -oddness[cell])
        top = oddness[ranked[0]]
        for cell in ranked[:3]:
            if oddness[cell] > max(_ODD_ENOUGH / 2, top / 3):
                yield 4 * (1 - oddness[cell] / top) + (oddness[cell] < _ODD_ENOUGH), cell
        unseen = min(5.0, 4 * (top / _ODD_ENOUGH / 2) ** 2)
        for group in self._groups[1:]:
            if len(group) == 1:  # a square of its own colour, with nothing on it
                yield 0.5 + 0.7 * unseen * (group[0] != ranked[0]), group[0]
        yield unseen, None

    def guesses(self) -> Iterator[Guess]:
        for cost, knight in self._knights():
            reach = frozenset(() if knight is None else neighbours(self._board, knight))
            sets = [each for group in self._groups if (each := frozenset(group) - {knight})]
            for more, plain, lit, rest in self._frees(sets, reach):
                for extra, holes, coloured in self._holes(rest):
                    marks = [] if coloured else self._marked(plain, reach)
                    for visited in [coloured, *marks]:
                        guess = Guess(cost + more + extra, visited, holes, knight)
                        # Where legal moves have a colour, no legal move is without it.
                        unlit = 3 * bool(lit and reach & plain - visited)
                        free = (plain | lit) - visited
                        more_cost = 0.8 if visited != coloured else self._colours_cost(guess, free)
                        yield self._priced(guess, unlit + more_cost, free, reach)

    def _shades(self, sets: list[frozenset[int]]) -> float:
        """One colour is plain, and two are a checkerboard only if each keeps to its own squares."""
        if len(sets) < 2:
            return 0
        sides = [{cell in self._dark for cell in each} for each in sets[:2]]
        is_checkered = len(sides[0]) == len(sides[1]) == 1 and sides[0] != sides[1]
        return (0.2 if is_checkered else 1.0 if len(sets[1]) == 1 else 1.6) + min(
            1.2, 0.8 * (len(sets) - 2)
        )

    def _frees(
        self, sets: list[frozenset[int]], reach: frozenset[int]
    ) -> Iterator[tuple[float, frozenset[int], frozenset[int], list[frozenset[int]]]]:
        """The free squares, those of them that are lit as legal moves, and the groups left."""
        for count in (0, 1, 2):
            for chosen in combinations(sets[:_MOST_GROUPS], count):
                cost = 2 * self._shades(list(chosen)) + (0 if count else 2.4)
                plain = _NONE.union(*chosen)
                near = [each for each in sets if each <= reach and each not in chosen]
                for lit in dict.fromkeys([_NONE, *near, _NONE.union(*near)]):
                    rest = [each for each in sets if not each <= plain | lit]
                    yield (
                        cost + 0.5 * bool(lit) + any(self._looks.marked[c] for c in lit),
                        plain,
                        lit,
                        rest,
                    )

    def _holes(
        self, sets: list[frozenset[int]]
    ) -> Iterator[tuple[float, frozenset[int], frozenset[int]]]:
        looks = self._looks
        seen_through = [
            each
            for each in sets
            if 2 * sum(looks.is_like(c, looks.surroundings) for c in each) > len(each)
        ]
        for chosen in [
            [],
            *([each] for each in sets[:_MOST_GROUPS]),
            *([seen_through] if seen_through[1:] else []),
        ]:
            visited = [each for each in sets if each not in chosen]
            cost = 0 if not chosen else 0.3 * len(chosen) if chosen[0] in seen_through else 2.2
            yield (
                cost + self._shades(visited),
                _NONE.union(*chosen),
                _NONE.union(*visited),
            )

    def _marked(self, cells: frozenset[int], reach: frozenset[int]) -> list[frozenset[int]]:
        """For a game that marks a visited square and leaves its colour. Hints are marks too."""
        marked = frozenset(cell for cell in cells if self._looks.marked[cell])
        alike = [frozenset(each) & marked for each in self._mark_groups]
        hints = [each for each in alike if each <= reach]
        kept = [marked - each for each in (_NONE, *hints, _NONE.union(*hints))]
        return [each for each in dict.fromkeys(kept) if each]

    def _colours_cost(self, guess: Guess, free: frozenset[int]) -> float:
        looks, visited, knight = self._looks, guess.visited, guess.knight
        if not (visited and free):
            return 0.5 * bool(free and knight is not None)
        colours = looks.colours[sorted(visited)], looks.colours[sorted(free)]
        cost = 0.4 * bool(colours[0].mean() > colours[1].mean())  # visited is mostly the darker
        if knight is not None and not looks.is_like(knight, colours[0]):
            cost += 1.1 if looks.is_like(knight, colours[1]) else 0.3
        numbered = sum(looks.marked[cell] for cell in visited)
        return cost + 1.5 * (0 < numbered < 0.8 * len(visited))  # all have marks, or none has

    def _priced(
        self, guess: Guess, more: float, free: frozenset[int], reach: frozenset[int]
    ) -> Guess:
        (cost, visited, holes, knight), marked = guess, self._looks.marked
        strays, hints = (
            sum(marked[cell] for cell in part) for part in (free - reach, free & reach)
        )
        cost += more + min(5.0, 1.5 * strays) + min(3.0, sum(marked[cell] for cell in holes))
        cost += 0.7 * (len(holes) > len(visited) + 1) + 0.7 * (2 * len(holes) > len(self._cells))
        cost += 1.5 * (0 < hints < len(free & reach))
        if knight is None:
            return guess._replace(cost=cost + 2.7 * bool(visited))
        visited |= {knight}
        own = len(visited & self._dark) if knight in self._dark else len(visited - self._dark)
        cost += _NO_ROUTE * (2 * own - len(visited) not in (0, 1))
        return Guess(cost, visited, holes, knight)
