"""From the network's odds for each square to a game. The knight's rule has the last word: the
visited squares must make a route to the knight."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress
from knightcore.rules.board import Board, is_dark, neighbours, with_holes
from knightcore.rules.position import Position, with_cells
from knightcore.rules.reasons import Reason
from knightcore.vision.edges import Floats
from knightcore.vision.networks import FREE, HOLE, VISITED

_MOST_DOUBTS, _MOST_ROUTES, _MOST_NODES = 10, 40, 40
_MOST_COST = 14.0  # in log-odds, for a guess to be worth trying
_PER_MARKED_MOVE, _PER_UNEVEN_HOLE, _FEWER = 4.0, 2.0, 8.0  # in log-odds
_SURE_COST, _SURE_MARGIN = 1.0, 4.5
_LONE_HOLE = 3.0  # in log-odds, against a board with only one


class Odds(NamedTuple):
    """By cell, as logs. `knight` has one more entry, for no knight."""

    states: Floats
    knight: Floats
    alike: Floats  # how much each two squares look the same, from 0 to 1


class Guess(NamedTuple):
    cost: float
    visited: frozenset[int]  # with the knight's square
    holes: frozenset[int]
    knight: int | None


def as_logs(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


def _looks(odds: Odds) -> set[tuple[int, ...]]:
    return {tuple(np.flatnonzero(row > 0.5).tolist()) for row in odds.alike}


def with_legal_moves(board: Board, odds: Odds) -> Odds:
    """Most games mark the legal moves, for example with dots.

    If the squares that share a look are just the open ones a jump from one visited square, they
    are likely to be free, and that square is likely to be the knight's.
    """
    states, knight, best = odds.states.copy(), odds.knight.copy(), odds.states.argmax(axis=1)
    for look in _looks(odds):
        if len(look) < 2:
            continue
        shared = set.intersection(*(set(neighbours(board, cell)) for cell in look[:9]))
        for cell in shared:
            others = [each for each in neighbours(board, cell) if each not in look]
            if best[cell] == VISITED and (best[others] != FREE).all():
                weight = _PER_MARKED_MOVE * (len(look) - 1.5)
                states[list(look), FREE] += weight
                knight[cell] += weight
    return Odds(as_logs(states), as_logs(knight), odds.alike)


def with_even_colours(board: Board, odds: Odds) -> Odds:
    """Dark squares on a dark page look like holes, but would leave a board that has no tour."""
    is_hole = odds.states.argmax(axis=1) == HOLE
    sides = np.array([1 if is_dark(board, cell) else -1 for cell in range(len(is_hole))])
    surplus, states = int(sides[~is_hole].sum()), odds.states.copy()
    states[sides * surplus < 0, HOLE] -= _PER_UNEVEN_HOLE * (abs(surplus) - 1)
    return odds._replace(states=as_logs(states))


def with_rare_holes(odds: Odds) -> Odds:
    """A free square of the page's colour looks like a hole, and is far commoner than a lone one."""
    holes = np.flatnonzero(odds.states.argmax(axis=1) == HOLE)
    states = odds.states.copy()
    if len(holes) == 1:
        states[holes, HOLE] -= _LONE_HOLE
    return odds._replace(states=as_logs(states))


def meaning(board: Board, odds: Odds) -> tuple[Guess, bool, Guess | None]:
    """The likeliest guess that the knight's rule allows, whether it is sure, and a close rival."""
    guesses = sorted(_guesses(board, odds), key=lambda each: each.cost)
    distinct = list({guess[1:]: guess for guess in reversed(guesses)}.values())
    distinct.sort(key=lambda each: each.cost)
    likely = (guess for guess in distinct if guess.cost < _MOST_COST and _alternates(board, guess))
    allowed = list(islice((g for g in islice(likely, _MOST_ROUTES) if _has_route(board, g)), 2))
    if not allowed:
        return _with_one_look_visited(board, odds, guesses[0]), False, None
    margin = (allowed[1].cost if allowed[1:] else _MOST_COST) - allowed[0].cost
    best = allowed[0]
    # A game that draws no knight leaves it on a square that looks like the other visited ones.
    is_unmarked = best.knight is not None and (odds.alike[best.knight] > 0.5).sum() > 1
    is_sure = 0 <= best.cost < _SURE_COST and margin > _SURE_MARGIN and not is_unmarked
    return best, is_sure, allowed[1] if allowed[1:] and margin <= _SURE_MARGIN else None


def _with_one_look_visited(board: Board, odds: Odds, guess: Guess) -> Guess:
    """Some games draw a blocked square as a piece, which passes for a visit.

    If the squares of just one look make a route, they are the visited ones and the rest are holes.
    """
    taken = guess.visited | guess.holes
    if guess.knight is not None:
        for look in sorted(_looks(odds), key=lambda each: (-len(each), each)):
            visited = frozenset({*look, guess.knight})
            other = guess._replace(visited=visited, holes=taken - visited)
            if len(look) > 3 and visited <= taken and len(other.holes) <= 2 * len(look):
                if _alternates(board, other) and _has_route(board, other):
                    return other
    return guess


def _guesses(board: Board, odds: Odds) -> Iterator[Guess]:
    """The likeliest state of every square, but for a doubtful square or look or two."""
    count, best = len(odds.states), odds.states.argmax(axis=1)
    losses = odds.states.max(axis=1, keepdims=True) - odds.states
    doubts = sorted(
        # Squares that look alike are misread together, so changing them all costs little more.
        (float(losses[list(cells), state].sum() / len(cells) ** 0.75), cells, state)
        for cells in _looks(odds) | {(cell,) for cell in range(count)}
        for state in range(3)
        if cells and (best[list(cells)] != state).any()
    )[:_MOST_DOUBTS]
    # The mark of a legal move, such as a ring, can pass for a visit.
    likeliest = int(odds.knight.argmax())
    around = neighbours(board, likeliest) if likeliest < count else []
    marks = sorted((float(losses[c, FREE]), (c,), FREE) for c in around if best[c] == VISITED)
    few = [each for size in range(3) for each in combinations(doubts, size)]
    few += [(*each, mark) for mark in marks[:2] if mark[0] < _MOST_COST / 2 for each in few]
    # Unmarked, the visited and the free can be taken for each other. Many squares make a route by
    # chance far more often than few do.
    free, taken = (tuple(np.flatnonzero(best == state).tolist()) for state in (FREE, VISITED))
    doubt = float(losses[list(free), VISITED].sum() + losses[list(taken), FREE].sum()) / count
    if len(free) < len(taken):
        doubt -= _FEWER
    elif len(free) < 1.5 * len(taken) and doubt < _MOST_COST and HOLE not in best:
        # With so many of each, the other way round is a close rival, though no better.
        doubt = max(doubt - _FEWER, min(doubt, _SURE_COST))
    inverted = (doubt, free, VISITED), (0.0, taken, FREE)
    for changes in (*few, inverted):
        states = best.copy()
        for _, cells, state in changes:
            states[list(cells)] = state
        visited, holes = (frozenset(np.flatnonzero(states == s).tolist()) for s in (VISITED, HOLE))
        for knight in np.argsort(-odds.knight)[:4].tolist():
            cost = sum(change[0] for change in changes) + float(
                odds.knight.max() - odds.knight[knight]
            )
            if knight == count:
                yield Guess(cost + 4 * bool(visited), visited, holes, None)
            else:
                more = 0 if knight in visited else float(losses[knight, VISITED])
                yield Guess(cost + more, visited | {knight}, holes - {knight}, knight)


def could_be_only_move(board: Board, guess: Guess) -> bool:
    """Whether the knight's square is the one way on from some visited square."""
    around = [] if guess.knight is None else neighbours(board, guess.knight)
    taken = guess.visited | guess.holes
    return any(taken.issuperset(neighbours(board, c)) for c in around if c in guess.visited)


def _alternates(board: Board, guess: Guess) -> bool:
    if guess.knight is None:
        return True
    own = sum(is_dark(board, cell) == is_dark(board, guess.knight) for cell in guess.visited)
    return 2 * own - len(guess.visited) in (0, 1)


def _has_route(board: Board, guess: Guess) -> bool:
    """A guess is taken to be possible if the search does not settle it quickly."""
    if len(guess.visited) < 2:
        return True
    rules = Position(with_holes(board, set(range(board.rows * board.cols)) - guess.visited))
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
