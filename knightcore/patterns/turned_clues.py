"""Symmetric tours that fit some numbers. A clue fixes its images too.

The turn takes the square of each step to the square of another step. It can pair the steps in
only a few ways: it slides them all along the tour or, for a half turn, reverses the tour. Each
pairing is a numbered puzzle of its own, in which a choice is made together with its images.
"""

from collections.abc import Iterator, Sequence

from knightcore.clues.candidates import BitBoard
from knightcore.clues.misfits import misfit
from knightcore.clues.renumbering import from_first_clue
from knightcore.clues.search import ClueSearch
from knightcore.exact.finish import Outcome
from knightcore.exact.restarts import Restarts
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.symmetry import chance_tours
from knightcore.rules.board import tour_length
from knightcore.rules.position import Position, rules_of, with_rules
from knightcore.rules.reasons import Reason
from knightcore.rules.ruleset import images
from knightcore.rules.theorems import can_slide, slide_of

Tours = Iterator[list[int] | None]  # with None wherever the work can pause

_FIRST_RESTART = 20  # dead ends


def _pairings(position: Position) -> Iterator[list[int]]:
    """Each says, for every step from 0, which step the turn takes it to."""
    board, symmetry, total = position.board, position.symmetry, tour_length(position.board)
    assert symmetry
    if can_slide(board, symmetry):
        slide = slide_of(board, symmetry)
        for by in sorted({slide, total - slide}):
            yield [(step + by) % total for step in range(total)]
    # To reverse a tour of two squares is the same as to slide it.
    if symmetry == "half" and board.rows % 2 != board.cols % 2 and total > 2:
        for pivot in range(1, total, 2):
            yield [(pivot - step) % total for step in range(total)]


def _paired_tours(
    position: Position, pairing: list[int], seed: int, progress: Progress, patience: float
) -> Tours:
    """The tours of one pairing. With no end to its `patience`, each comes once."""
    board, symmetry, bits = position.board, position.symmetry, BitBoard(position.board)
    assert symmetry

    def orbit(step: int, cell: int) -> list[tuple[int, int]]:
        found = [(step, cell)]
        for image in images(board, symmetry, cell):
            found.append((pairing[found[-1][0]], image))
        return found

    def twins(step: int, place: int) -> list[tuple[int, int]]:
        return [(at, bits.bit(cell).bit_length() - 1) for at, cell in orbit(step, bits.cell(place))]

    given = rules_of(position).clues
    clues = {(at + 1, image) for step, cell in given for at, image in orbit(step - 1, cell)}
    plain = with_rules(position, symmetry=None, clues=list(clues))
    if misfit(plain):
        return
    search, restarts = ClueSearch(plain, seed, progress, twins), Restarts(patience, 5)
    while not search.is_complete:
        for tour in search.run(restarts):
            # Deductions, unlike choices, are not made in pairs, so a tour may still be lopsided.
            is_paired = tour and all(
                tour[pairing[step]] == images(board, symmetry, cell)[0]
                for step, cell in enumerate(tour)
            )
            yield tour if is_paired else None


def _numbered_back(tour: list[int], shift: int) -> list[int]:
    return tour[len(tour) - shift :] + tour[: len(tour) - shift]


def turned_clue_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, in no order, with None wherever the work can pause."""
    moved, shift = from_first_clue(position)
    for pairing in _pairings(moved):
        for tour in _paired_tours(moved, pairing, 0, progress, float("inf")):
            yield _numbered_back(tour, shift) if tour else None
        yield None


def solve_turned_clues(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    """The pairings take turns. So do random circuits, one of which soon fits a clue or two."""
    moved, shift = from_first_clue(position)
    searches = [_paired_tours(moved, p, seed, progress, _FIRST_RESTART) for p in _pairings(moved)]
    circuits = chance_tours(with_rules(moved, clues=()), seed, progress)
    while searches:
        for search in [circuits, *searches]:
            try:
                tour = next(search)
            except StopIteration:
                if search is circuits:
                    return Reason("exhausted_rules", position.board)
                searches.remove(search)
                continue
            if tour and rules_of(moved).accepts(moved.board, tour):
                return _numbered_back(tour, shift)
            yield
    return Reason("exhausted_rules", position.board)
