"""What the library and the command line say of a text's readings, in English."""

from knightcore.reading.candidates import Reading
from knightcore.rules.board import tour_length
from knightcore.rules.errors import bad_input
from knightcore.rules.messages import ENGLISH
from knightcore.rules.position import cells_of, is_won
from knightcore.rules.reasons import sentence


def notes_of(reading: Reading) -> list[str]:
    """Whatever the reading assumed."""
    return [sentence(each["key"], each["values"], ENGLISH) for each in reading.assumed]


def only_reading(found: list[Reading]) -> Reading:
    """The one position that a text means. A fault, or a second position, is raised."""
    # Attempts that stopped short do not count beside one that did not.
    first, *others = [each for each in found if each.fault or is_won(each.position)] or found
    if any(each.fault or each.position != first.position for each in others):
        raise bad_input("text_several", n=len(found))
    if first.fault:
        first.fault.args = (" ".join([str(first.fault), *notes_of(first)]),)
        raise first.fault
    return first


def flaw_of(reading: Reading) -> str:
    """Why the reading is not a whole tour. It is empty for one that is."""
    position = reading.position
    visited, total = len(cells_of(position)), tour_length(position.board)
    if position.clues and not visited:
        advice = reading.fault or "`knightcore solve` fills it in."
        return f"This is a numbered puzzle, and not a route. {advice}"
    if reading.fault:
        return str(reading.fault)
    if visited < total:
        return f"The route is legal, but visits only {visited:,} of the {total:,} squares."
    if not is_won(position):
        return "The route visits every square, but breaks a rule that the text sets."
    return ""
