"""Magic tours, which are too rare for a search to find from an early position."""

from knightcore.formats.links import link_code
from knightcore.jobs.slices import Work
from knightcore.patterns.known_magic import known_beginning
from knightcore.patterns.magic_puzzle import magic_puzzle
from knightcore.puzzles.shipped import shipped
from knightcore.reasoning.steps import point
from knightcore.rules.position import Position
from knightcore.rules.reasons import phrase
from web.protocol import Coded, Explained


def puzzle(seed: int) -> Work[Coded]:
    return {"code": link_code((yield from magic_puzzle(seed)))}


def with_way_back(position: Position, explaining: Work[Explained]) -> Work[Explained]:
    """An undecided position gets `kept`: how much of its route a known tour shares."""
    answer = yield from explaining
    if answer["status"] == "unknown":
        kept = answer["kept"] = known_beginning(position, shipped("magic.txt"))
        answer["steps"] = [point(phrase("magic_unknown" if kept is None else "magic_left"), [])]
    return answer
