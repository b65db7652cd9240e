"""A numbered puzzle whose one answer is a magic tour.

The numbers alone settle it, by a player's reasoning with no guess. The sums are a further help.
"""

from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Work
from knightcore.patterns.chains import CHESSBOARD
from knightcore.patterns.known_magic import first_lines, listed_tours
from knightcore.puzzles.numbered import is_finished_by
from knightcore.puzzles.shapes import pick
from knightcore.puzzles.shipped import shipped
from knightcore.reasoning.numbers import NumberLogic
from knightcore.rules.position import Position, with_rules

_LINES = 110  # of magic.txt; lines that are added later must not change a seed's puzzle
_TIER, _LONGEST_GAP = 2, 6  # as in a medium puzzle


def magic_puzzle(seed: int) -> Work[Position]:
    """The first and the last number are always given."""
    draw, logic = chance(seed), NumberLogic(CHESSBOARD)
    tours = listed_tours(first_lines(shipped("magic.txt"), _LINES))
    while True:
        clues = dict(enumerate(pick(tours, draw), 1))
        for step in sorted(range(2, 64), key=lambda _: draw()):
            fewer = {each: cell for each, cell in clues.items() if each != step}
            gap = min(n for n in fewer if n > step) - max(n for n in fewer if n < step)
            if gap <= _LONGEST_GAP and (yield from logic.chain(fewer, step, _TIER)) is not None:
                clues = fewer
            yield
        if (yield from is_finished_by(logic, clues, 64, _TIER)):
            return with_rules(Position(CHESSBOARD), clues=list(clues.items()), magic=True)
