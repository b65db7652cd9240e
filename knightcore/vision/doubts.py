"""The other readings that a picture might have, for a person to choose between."""

from typing import Literal

import numpy as np

from knightcore.vision.meaning import Guess, Odds
from knightcore.vision.networks import FREE, HOLE, VISITED

State = Literal["free", "visited", "hole", "knight"]
Rival = list[tuple[int, State]]  # the cells that it reads otherwise, each with its state there

_CLOSE = 3.0  # in log-odds
_MOST_HOLES = 4


def _state(guess: Guess, cell: int) -> State:
    if cell == guess.knight:
        return "knight"
    return "visited" if cell in guess.visited else "hole" if cell in guess.holes else "free"


def differences(guess: Guess, other: Guess, count: int) -> Rival:
    """The knight comes first, since its place is the easiest thing to ask about."""
    changed = [cell for cell in range(count) if _state(guess, cell) != _state(other, cell)]
    changed.sort(key=lambda cell: cell != other.knight)
    return [(cell, _state(other, cell)) for cell in changed]


def doubtful_holes(guess: Guess, odds: Odds, clued: set[int]) -> list[Rival]:
    """The knight's rule cannot tell a hole from a free square, so a close call is a rival."""
    gaps = odds.states[:, HOLE] - odds.states[:, FREE]
    rivals: list[Rival] = []
    for cell in np.argsort(np.abs(gaps)).tolist():
        is_lone = guess.holes == {cell}
        is_open = cell not in guess.visited | clued and odds.states[cell, VISITED] < -0.7
        if is_open and abs(gaps[cell]) < _CLOSE * (1 + is_lone):
            rivals.append([(cell, "free" if cell in guess.holes else "hole")])
    return rivals[:_MOST_HOLES]
