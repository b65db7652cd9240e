"""Which few clues are to blame, when no tour fits a numbered puzzle."""

from __future__ import annotations

from typing import TypeAlias

from knightcore.clues.search import solve_clues
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, rules_of, with_rules
from knightcore.rules.reasons import status_of

Clue: TypeAlias = tuple[int, int]  # a step and its cell

_MOST_CASES = 400  # that one search may try. Clues that it cannot refute are taken to fit.


def _clash(position: Position, clues: list[Clue]) -> Work[bool]:
    """Whether it is proved that no tour fits these clues."""
    progress = Progress()
    search = solve_clues(with_rules(position, clues=clues), 0, progress)
    try:
        while clues and progress.attempts < _MOST_CASES:
            next(search)
            yield
    except StopIteration as stop:
        return status_of(stop.value) == "impossible"
    return False


def _one_from_each(groups: list[list[Clue]], chosen: list[Clue], most: int) -> list[Clue] | None:
    """At most this many clues, among which is one of every group."""
    missed = [group for group in groups if not any(clue in chosen for clue in group)]
    if not missed:
        return chosen
    if len(chosen) < most:
        for clue in min(missed, key=len):
            if found := _one_from_each(missed, chosen + [clue], most):
                return found
    return None


def narrow_blame(position: Position, blamed: list[Clue]) -> Work[None]:
    """`blamed` starts as all the clues. It always holds a set that is proved to clash, so the work
    can be stopped at any time, and it ends as a smallest one.

    Whenever some clues fit together, every clash must use one of the others. So the smallest set
    that takes one from each such group of others is tried, until it is found to clash.
    """
    for clue in list(blamed):
        rest = [other for other in blamed if other != clue]
        if (yield from _clash(position, rest)):
            blamed[:] = rest
    groups: list[list[Clue]] = []
    size = 1
    while size < len(blamed):
        fitting = _one_from_each(groups, [], size)
        if fitting is None:
            size += 1
        elif (yield from _clash(position, fitting)):
            blamed[:] = sorted(fitting)
        else:
            others = []
            for clue in rules_of(position).clues:
                if clue not in fitting and (yield from _clash(position, fitting + [clue])):
                    others.append(clue)
                elif clue not in fitting:
                    fitting = fitting + [clue]
            if not others:
                return  # the whole clash is too hard to prove within the cases allowed
            groups.append(others)
