"""Solves, counts and lists under the rules that ask more than where a tour ends.

With several such rules, the search follows the one that the fewest tours keep (magic, then a
symmetry, then clues), and tests each tour that it finds against the others.
"""

from collections.abc import Iterator, Sequence

from knightcore.clues.beliefs import beliefs
from knightcore.clues.misfits import misfit
from knightcore.clues.search import clued_tours, solve_clues
from knightcore.dispatch.plain import solve_plain
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.magic import magic_tours, solve_magic
from knightcore.patterns.symmetry import solve_symmetric, symmetric_tours
from knightcore.reasoning.insight import played
from knightcore.rules.board import hole_cells, neighbours, tour_length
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

_MOST_SORTED = 1500  # pauses and tours of a search whose tours are then put in order


def _any_order(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    rules = rules_of(position)
    if rules.magic:
        return magic_tours(position, progress)
    if not rules.symmetry:
        return clued_tours(position, progress)
    found = symmetric_tours(with_rules(position, clues=()), progress)
    if not rules.clues:
        return found
    return (tour if tour and rules.accepts(position.board, tour) else None for tour in found)


def solve_patterned(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    rules = rules_of(position)
    if is_won(position):
        return cells_of(position)
    if rules.clues and (reason := misfit(position)):
        return reason
    if rules.magic:
        return (yield from solve_magic(position, seed, progress, solve_plain))
    if not rules.symmetry:
        return (yield from solve_clues(position, seed, progress, beliefs))
    if not rules.clues:
        return (yield from solve_symmetric(position, seed, progress))
    for tour in _any_order(position, progress):
        if tour:
            return tour
        yield
    return Reason("exhausted_rules", position.board)


def count_patterned(position: Position) -> Work[int]:
    """Closed with no route and no numbers to tell its numberings apart, a circuit counts once."""
    rules = rules_of(position)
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


def patterned_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, in digit order.

    If a route has few tours, they are found and sorted. If not, each next move is tried in turn.
    """

    def in_order(tour: Sequence[int]) -> tuple[int, bytes]:
        return tour[0], digits_of(with_cells(position, tour))

    stack = [position]
    while stack:
        beginning, found = stack.pop(), []
        for effort, tour in enumerate(_any_order(beginning, progress)):
            found += [tour] if tour else []
            if effort > _MOST_SORTED and len(cells_of(beginning)) < tour_length(position.board):
                break
            yield None
        else:
            yield from sorted(found, key=in_order)
            continue
        if found or not isinstance((yield from solve_patterned(beginning, 0, progress)), Reason):
            stack += [played(beginning, cell) for cell in reversed(_next_cells(beginning))]
