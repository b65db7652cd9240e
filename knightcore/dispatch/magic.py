"""Magic tours: a known one if one fits, or else the search that suits the position."""

from collections.abc import Iterator, Sequence

from knightcore.clues.misfits import known_steps
from knightcore.clues.search import clued_tours
from knightcore.counting.balanced import Balancing
from knightcore.counting.gaps import MOST_EMPTY, Gaps, places_of
from knightcore.dispatch.plain import solve_plain
from knightcore.exact.cover import Contradiction
from knightcore.exact.finish import Outcome
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.known_magic import first_lines, fitting_tours
from knightcore.patterns.magic import magic_walks
from knightcore.puzzles.shapes import pick
from knightcore.puzzles.shipped import shipped
from knightcore.rules.board import hole_cells, tour_length
from knightcore.rules.position import Position, cells_of, rules_of, with_cells, with_rules
from knightcore.rules.reasons import Reason, status_of

_PREFERRED = 45  # lines of magic.txt, so that a seed keeps its tour as the list grows


def known_magic(position: Position) -> list[list[int]]:
    return fitting_tours(position, shipped("magic.txt"))


def magic_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, in no order, with None wherever the work can pause. It honours every rule."""
    board, rules = position.board, rules_of(position)
    left = tour_length(board) - len(cells_of(position))
    if not rules.clues and not 1 < left <= MOST_EMPTY:
        yield from magic_walks(position, progress)
        return
    starts = [position]
    if not known_steps(position):
        cells = sorted(set(range(board.rows * board.cols)) - hole_cells(board))
        starts = [with_cells(position, [cell]) for cell in cells]
    for start in starts:
        for tour in _candidates(start, progress):
            yield tour if tour and rules.accepts(board, tour) else None


def _candidates(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every magic tour that fits the known steps, perhaps among others."""
    try:
        balancing = Balancing(Gaps(position, places_of(position)))
    except Contradiction:
        return iter(())
    if balancing.fits:
        return balancing.tours(progress)
    if rules_of(position).clues:
        return clued_tours(with_rules(position, magic=False, symmetry=None), progress)
    return magic_walks(position, progress)


def solve_magic(
    position: Position, seed: int, progress: Progress, most_pauses: int | None
) -> Work[Outcome]:
    """It gives up after `most_pauses` slices of search, if that is set."""
    preferred = fitting_tours(position, first_lines(shipped("magic.txt"), _PREFERRED))
    if fitting := preferred or known_magic(position):
        return pick(fitting, chance(seed))
    plain = with_rules(position, magic=False, symmetry=None, clues=())
    bare = yield from solve_plain(plain, 0, Progress())
    if status_of(bare) == "impossible":
        return bare
    for pauses, tour in enumerate(magic_tours(position, progress)):
        if tour:
            return tour
        if pauses == most_pauses:
            return Reason("too_big", position.board)
        yield
    return Reason("exhausted_rules", position.board)
