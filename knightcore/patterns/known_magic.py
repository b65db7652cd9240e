"""The magic tours of the 8x8 that build/magic_tours.py found. It needs no numpy.

A `listing` is the text of puzzles/magic.txt, which holds one of each tour's 16 images.
"""

from knightcore.patterns.chains import CHESSBOARD
from knightcore.puzzles.catalogue import turned
from knightcore.rules.link import Link
from knightcore.rules.position import Position, cells_of, rules_of, with_cells

_decoded: dict[bytes, list[list[int]]] = {}


def first_lines(listing: bytes, count: int) -> bytes:
    return b"\n".join(listing.split()[:count])


def listed_tours(listing: bytes) -> list[list[int]]:
    """Each line's tour in its eight mirrors and turns, and then all of those backwards."""
    if listing not in _decoded:
        squares = with_cells(Position(CHESSBOARD), list(range(64)))
        ways = [list(cells_of(turned(squares, way))) for way in range(8)]
        lines = [cells_of(Link(code.decode()).position()) for code in listing.split()]
        tours = [[way[cell] for cell in line] for line in lines for way in ways]
        _decoded[listing] = tours + [tour[::-1] for tour in tours]
    return _decoded[listing]


def fitting_tours(position: Position, listing: bytes) -> list[list[int]]:
    """The known tours that begin with the route and keep the position's other rules."""
    if position.board != CHESSBOARD:
        return []
    route, rules = list(cells_of(position)), rules_of(position).but(magic=False)
    tours = listed_tours(listing)
    return [t for t in tours if t[: len(route)] == route and rules.accepts(CHESSBOARD, t)]


def known_beginning(position: Position, listing: bytes) -> int | None:
    """How many squares of the route a known tour shares. None if no known tour keeps the rules."""
    route, most = cells_of(position), None
    for tour in fitting_tours(with_cells(position, ()), listing):
        shared = 0
        while shared < len(route) and tour[shared] == route[shared]:
            shared += 1
        most = max(most or 0, shared)
    return most
