"""The step numbers of a picture. Step n + 1 is one of eight squares, so weak digits are enough."""

from typing import NamedTuple

import numpy as np

from knightcore.rules.board import Board, neighbours
from knightcore.vision.edges import Floats
from knightcore.vision.meaning import Odds
from knightcore.vision.networks import NO_DIGIT, VISITED

_BEAM = 12
_HIGHEST = 199  # the network has seen no higher number
_SLIP, _STRAY = 0.003, 0.03  # the chances of a number misread, and of one that is no step


class Numbering(NamedTuple):
    route: list[int]
    clues: dict[int, int]
    is_sure: bool
    doubts: tuple[int, ...] = ()  # the cells whose numbers are unclear
    shows_last: bool = False  # the route's last square has its number on view


def number_odds(digits: Floats) -> tuple[Floats, Floats]:
    """From the logs of each place's digit: each number's chance, given that there is one, and
    the chance that there is."""
    texts = [str(number).rjust(3) for number in range(_HIGHEST + 1)]
    places = np.array([[NO_DIGIT if each == " " else int(each) for each in text] for text in texts])
    chances = np.exp(sum(digits[:, at, places[:, at]] for at in range(3)))
    return chances / (chances.sum(axis=1, keepdims=True) + 1e-9), 1 - np.exp(digits[:, 2, NO_DIGIT])


def numbering(board: Board, odds: Odds, numbers: Floats, has_number: Floats) -> Numbering | None:
    numbered, read = np.flatnonzero(has_number > 0.6).tolist(), numbers.argmax(axis=1)
    _, first, route = max(
        _likeliest_route(board, odds, numbers, has_number, first) for first in (1, 0)
    )
    legal = neighbours(board, route[-1]) if len(route) > 3 else []  # these may show counts or dots
    strays = len(set(numbered) - {*route, *legal})
    unread = sum(read[cell] != step for step, cell in enumerate(route[:-1], first))
    # Some games number only the knight's square, and that is no route.
    is_most = 2 * len(route) > np.count_nonzero(odds.states[:, VISITED] > -0.1)
    if route and is_most and strays <= len(route) // 8 and unread <= len(route) // 3:
        others = odds.states[:, VISITED].copy()
        others[route] = -np.inf
        is_whole = others.max() < -2 and odds.knight[route[-1]] > -3
        # A step on a square that shows no number may stand for one that is out of the picture.
        is_whole = is_whole and (has_number[route[:-1]] > 0.5).all()
        is_sure = bool(is_whole and not strays and unread <= len(route) // 10)
        shows_last = has_number[route[-1]] > 0.6 and read[route[-1]] == first + len(route) - 1
        return Numbering(route, {}, is_sure, shows_last=bool(shows_last))
    clues = {int(read[cell]): cell for cell in numbered if 0 < read[cell] <= len(read)}
    is_scattered = len(clues) > 1 and max(clues) > len(clues) + 2
    if is_scattered and (odds.knight[-1] > -3 or len(route) < len(clues) / 2):
        is_faint = np.abs(has_number - 0.5) <= 0.35
        unclear = {c for c in numbered if numbers[c].max() <= 0.9 or c not in clues.values()}
        doubts = tuple(sorted(unclear | set(np.flatnonzero(is_faint).tolist())))
        return Numbering([], clues, not doubts, doubts)
    return None


def _likeliest_route(
    board: Board, odds: Odds, numbers: Floats, has_number: Floats, first: int
) -> tuple[float, int, list[int]]:
    """A beam search. The knight may hide the last number."""
    is_visited = np.exp(odds.states[:, VISITED])
    visit = np.log((is_visited + _STRAY) / (1 - is_visited + _STRAY))
    gains = (
        visit[:, None]
        + np.log(has_number[:, None] * numbers + _SLIP)
        - np.log(1 - has_number + _STRAY)[:, None]
    ).tolist()
    hidden = (visit + np.maximum(odds.knight[:-1], -9)).tolist()
    ends = np.maximum(odds.knight[:-1], -3).tolist()
    around = [neighbours(board, cell) for cell in range(len(gains))]
    beam: list[tuple[float, list[int]]] = [(0.0, [])]
    best: tuple[float, list[int]] = (0.0, [])
    for step in range(first, min(len(gains) + first, _HIGHEST + 1)):
        onward = [
            (score, route, cell)
            for score, route in beam
            for cell in (around[route[-1]] if route else range(len(gains)))
            if cell not in route
        ]
        best = max(
            [best, *((score + hidden[cell], [*route, cell]) for score, route, cell in onward)]
        )
        beam = sorted(
            [(score + gains[cell][step], [*route, cell]) for score, route, cell in onward]
        )[-_BEAM:]
        best = max([best, *((score + ends[route[-1]], route) for score, route in beam)])
        if not beam or beam[-1][0] < best[0] - 25:
            break
    return best[0] - 2 * (first == 0), first, best[1]
