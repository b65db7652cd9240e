"""The same puzzle with its numbers written another way, which a solver finds easier."""

from knightcore.clues.misfits import known_steps
from knightcore.rules.board import tour_length
from knightcore.rules.position import Position, cells_of, rules_of, with_cells, with_rules


def from_first_clue(position: Position) -> tuple[Position, int]:
    """A closed puzzle, numbered again so that its lowest known step is 1, and how far it moved.

    The route is that one square, and every other known step is a clue.
    """
    known = known_steps(position)
    shift = min(known) - 1
    clues = [(step - shift, cell) for step, cell in known.items()]
    return with_cells(with_rules(position, last=None, clues=clues), [known[shift + 1]]), shift


def as_route(position: Position) -> Position:
    """Clues that carry on the route join it, and a clue at the last step becomes the end."""
    known, total = known_steps(position), tour_length(position.board)
    route = list(cells_of(position))
    while len(route) + 1 in known and len(route) + 1 < total:
        route.append(known[len(route) + 1])
    clues = [(step, cell) for step, cell in rules_of(position).clues if len(route) < step < total]
    return with_cells(with_rules(position, last=known.get(total), clues=clues), route)
