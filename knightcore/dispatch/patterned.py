"""Solves, counts and lists under the rules that ask more than where a tour ends.

With several such rules, the search follows the one that the fewest tours keep (magic, then a
symmetry, then clues), and tests each tour that it finds against the others.
"""

from collections.abc import Iterator, Sequence

from knightcore.clues.beliefs import beliefs
from knightcore.clues.misfits import misfit
from knightcore.clues.search import clued_tours, solve_clues
from knightcore.counting.clued import count_clued
from knightcore.counting.total import Report
from knightcore.dispatch.magic import known_magic, magic_tours, solve_magic
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.symmetry import solve_symmetric, symmetric_tours
from knightcore.patterns.turned_clues import solve_turned_clues, turned_clue_tours
from knightcore.reasoning.insight import played
from knightcore.rules.board import hole_cells, neighbours, tour_length
from knightcore.rules.errors import over_limit
from knightcore.rules.limits import MAX_PATTERNED
from knightcore.rules.position import (
    Position,
    cells_of,
    digits_of,
    is_won,
    rules_of,
    with_cells,
    with_rules,
)
from knightcore.rules.reasons import Reason
from knightcore.rules.theorems import refute

_MOST_SORTED = 1500  # pauses and tours of a search whose tours are then put in order
_QUICK_PAUSES = 60  # of a magic search that is to give up soon; about a tenth of a second


def _ruled_out(position: Position) -> Reason | None:
    rules, board = rules_of(position), position.board
    if reason := (misfit(position) if rules.clues else None) or refute(position):
        return reason
    if (rules.magic or rules.symmetry) and board.rows * board.cols > MAX_PATTERNED:
        raise over_limit("pattern_limit", limit=f"{MAX_PATTERNED:,}")
    return None


def _any_order(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    rules = rules_of(position)
    if _ruled_out(position):
        return iter(())
    if rules.magic:
        return magic_tours(position, progress)
    if not rules.symmetry:
        return clued_tours(position, progress)
    return (turned_clue_tours if rules.clues else symmetric_tours)(position, progress)


def solve_patterned(
    position: Position, seed: int, progress: Progress, is_quick: bool = False
) -> Work[Outcome]:
    """If `is_quick`, a magic game that is past all known tours gets only a short search."""
    rules = rules_of(position)
    if is_won(position):
        return cells_of(position)
    if reason := _ruled_out(position):
        return reason
    if rules.magic:
        pauses = _QUICK_PAUSES if is_quick and not rules.clues else None
        return (yield from solve_magic(position, seed, progress, pauses))
    if not rules.symmetry:
        return (yield from solve_clues(position, seed, progress, beliefs))
    solver = solve_turned_clues if rules.clues else solve_symmetric
    return (yield from solver(position, seed, progress))


def count_patterned(position: Position, max_states: int, report: Report | None) -> Work[int]:
    """Closed with no route and no numbers to tell its numberings apart, a circuit counts once."""
    rules = rules_of(position)
    if _ruled_out(position):
        return 0
    if not (rules.magic or rules.symmetry):
        return (yield from count_clued(position, max_states, report))
    is_circuit = not (cells_of(position) or rules.clues or rules.magic)
    if is_circuit:
        holes = hole_cells(position.board)
        first = next(cell for cell in range(len(holes) + 1) if cell not in holes)
        position = with_cells(with_rules(position, last=None), [first])
    total = 0
    for tour in _any_order(position, Progress()):
        total += tour is not None
        yield
    return total // 2 if is_circuit else total


def _next_cells(position: Position) -> list[int]:
    board, route = position.board, cells_of(position)
    cells = neighbours(board, route[-1]) if route else range(board.rows * board.cols)
    return [cell for cell in cells if cell not in route and cell not in hole_cells(board)]


def _digit_order(position: Position, tours: Sequence[Sequence[int]]) -> list[Sequence[int]]:
    return sorted(tours, key=lambda tour: (tour[0], digits_of(with_cells(position, tour))))


def patterned_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour in digit order, except that the known magic tours come before the others."""
    known = known_magic(position) if position.magic else []
    yield from _digit_order(position, known)
    for tour in _searched_tours(position, progress):
        yield None if tour and list(tour) in known else tour


def _searched_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """If a route has few tours, they are found and sorted. If not, each next move is tried."""
    stack = [position]
    while stack:
        beginning, found = stack.pop(), []
        for effort, tour in enumerate(_any_order(beginning, progress)):
            found += [tour] if tour else []
            if effort > _MOST_SORTED and len(cells_of(beginning)) < tour_length(position.board):
                break
            yield None
        else:
            yield from _digit_order(position, found)
            continue
        if found or not isinstance((yield from solve_patterned(beginning, 0, progress)), Reason):
            stack += [played(beginning, cell) for cell in reversed(_next_cells(beginning))]
