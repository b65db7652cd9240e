"""Large positions of the kinds that a player can reach, for the tests and the benchmarks."""

import random

import numpy as np
from checker import DIGITS

import knightcore as kc


def scattered(side, share, seed=0):
    """As many dark holes as light ones, away from the corners, where two could shut a square in."""
    rng, holes = random.Random(seed), set()
    while len(holes) < int(side * side * share) // 2 * 2:
        row, col = rng.randrange(side), rng.randrange(side)
        is_corner = min(row, side - 1 - row) < 4 and min(col, side - 1 - col) < 4
        if (row + col) % 2 == len(holes) % 2 and not is_corner:
            holes.add((row, col))
    return kc.Board(side, side, holes)


def disc(side, hollow=0.0):
    """With an even side, its symmetry balances the colours."""
    line = np.arange(side) - (side - 1) / 2
    reach = np.hypot(line[:, None], line) / (side / 2)
    return kc.Board(side, side, np.argwhere((reach > 1) | (reach < hollow)).tolist())


def wander(rng, board, length, route=()):
    """A random game, which goes on until it is stuck or this long."""
    route = [*route] or [(2 * rng.randrange(board.rows // 2), 2 * rng.randrange(board.cols // 2))]
    taken = {*route, *board.holes}
    while len(route) < length:
        row, col = route[-1]
        options = [(row + down, col + right) for down, right in DIGITS]
        options = [(r, c) for r, c in options if 0 <= r < board.rows and 0 <= c < board.cols]
        options = [square for square in options if square not in taken]
        if not options:
            break
        route.append(rng.choice(options))
        taken.add(route[-1])
    return route
