"""A reading of one block of a text, and how much the knight's rule says for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from knightcore.jobs.slices import T
from knightcore.rules.board import DIGIT_OF, tour_length
from knightcore.rules.errors import InputError, RouteError
from knightcore.rules.position import Position
from knightcore.rules.reasons import Phrase

Square = tuple[int, int]


class Reading(NamedTuple):
    position: Position  # with a fault, the part before it
    fault: RouteError | None = None
    assumed: tuple[Phrase, ...] = ()
    flip: str | None = None  # a header line that gives the text's other reading
    is_unasked_puzzle: bool = False  # its numbers are taken for clues because they are scattered


@dataclass
class Candidate:
    kind: str
    lines: tuple[int, int]  # the first and the last
    steps: int  # squares of the route, as the block has it
    moves: int  # of its steps, those that are a knight's move to a new square
    outcome: Reading | InputError
    height: int = 0  # of a grid
    symbols: list[list[int]] = field(default_factory=list)  # of a grid: where each one stands
    cells: int = 0  # of a grid

    @property
    def reading(self) -> Reading | None:
        return self.outcome if isinstance(self.outcome, Reading) else None

    def is_sound(self) -> bool:
        return bool(self.reading and not self.reading.fault)

    def is_refused(self, *keys: str) -> bool:
        return isinstance(self.outcome, InputError) and self.outcome.key in keys

    def is_full(self) -> bool:
        """Whether the block has a step for each square, even if some steps are faulty."""
        return bool(self.reading and 1 < tour_length(self.reading.position.board) <= self.steps)

    def is_tour(self) -> bool:
        return self.is_full() and self.is_sound()


def outcome_of(read: Callable[..., Reading], *given: object) -> Reading | InputError:
    try:
        return read(*given)
    except RouteError as fault:
        return Reading(fault.good, fault)
    except InputError as refusal:
        return refusal


def knight_moves(squares: Iterable[Square]) -> int:
    """Moves after a fault count too, so a faulty route always beats a shorter good one."""
    return len({b for a, b in pairwise(squares) if (b[0] - a[0], b[1] - a[1]) in DIGIT_OF})


def best_division(
    block: list[T],
    read: Callable[[list[T]], Candidate],
    cuts: Sequence[Callable[[list[T]], Iterable[list[list[T]]]]],
) -> list[Candidate]:
    """The block as one route, unless cutting it up accounts for it better."""
    whole = read(block)
    best = [whole]
    if whole.is_tour():
        return best
    for at, pieces in ((at, pieces) for at, cut in enumerate(cuts) for pieces in cut(block)):
        if len(pieces) > 1:
            found = [
                each for piece in pieces for each in best_division(piece, read, cuts[at + 1 :])
            ]
            moves, before = (sum(each.moves for each in part) for part in (found, best))
            fills = _fullness(found) > _fullness(best) or _sheds_the_rest(whole, found)
            if moves > 1.25 * before + 2 or (moves >= before and fills):
                best = found
            if all(each.is_tour() for each in best if each.moves > 2) and best is found:
                break
    return best


def _sheds_the_rest(whole: Candidate, found: list[Candidate]) -> bool:
    """A lone number or an empty map beside a sound grid is no part of it."""
    *others, main = sorted(found, key=lambda each: each.moves)
    is_spare = all(each.cells == 1 or (each.height > 2 and each.steps < 2) for each in others)
    return main.is_sound() and main.moves > 2 and is_spare and not whole.reading


def _fullness(found: list[Candidate]) -> int:
    return sum(each.is_full() + each.is_tour() for each in found if each.moves)


def cut_at_gaps(block: list[T], gaps: list[int]) -> list[list[T]]:
    """Wherever the gap after an item is wider than usual."""
    counts = Counter(gaps)
    usual = min(counts, key=lambda gap: (-counts[gap], gap), default=0)
    ends = [at + 1 for at, gap in enumerate(gaps) if gap > usual]
    return [block[a:b] for a, b in pairwise([0, *ends, len(block)])]


def cut_by(block: list[T], key: Callable[[T], object]) -> list[list[T]]:
    return [list(group) for _, group in groupby(block, key)]


def cut_evenly(block: list[T], size: int) -> list[list[T]]:
    if not size or len(block) % size:
        return [block]
    return [block[at : at + size] for at in range(0, len(block), size)]
