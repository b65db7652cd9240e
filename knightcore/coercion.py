"""Whatever one public function gives, the next takes. Here each becomes a `Position`."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from knightcore.arrays import checked_position, with_array
from knightcore.results import Longest, Result, Tour, as_position
from knightcore.rules.board import Board, Square
from knightcore.rules.errors import bad_argument, bad_input
from knightcore.rules.position import Position, cells_of, rules_of, with_cells, with_rules
from knightcore.rules.ruleset import Symmetry
from knightcore.vision.scanning import Scan

Subject: TypeAlias = Board | Position | Tour | Result | Longest | Scan
Squares: TypeAlias = Iterable[Square]
Clues: TypeAlias = Mapping[int, Square]


def _own_position(subject: Subject) -> Position:
    match subject:
        case Position():
            return subject
        case Board():
            return Position(subject)
        case Tour():
            return as_position(subject)
        case Result(tour=Tour() as tour):
            return as_position(tour)
        case Result():
            raise bad_input("not_a_tour", text=str(subject.reason))
        case Longest():
            return Position(subject.board, subject.route)
        case Scan():
            return scanned_position(subject, subject.knight)
    raise bad_argument("board", "a Board, or a Position, a Tour or a result", subject)


def scanned_position(seen: Scan, knight: tuple[int, int] | None) -> Position:
    """Where the order of the moves is not known, the squares before the knight's are holes."""
    if seen.clues or (seen.route and seen.route[-1] == knight):
        return Position(Board(seen.rows, seen.cols, seen.holes), seen.route or (), clues=seen.clues)
    if seen.visited and not knight:
        raise bad_input("scan_no_knight")
    board = Board(seen.rows, seen.cols, (seen.holes | seen.visited) - {knight})
    return Position(board, [knight] if knight else [])


def position_of(
    subject: Subject,
    route: Any = (),
    closed: bool = False,
    end: Square | None = None,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    magic: bool = False,
) -> Position:
    """A route or a rule that is given takes the place of the subject's own."""
    position = _own_position(subject)
    board = position.board
    asked = rules_of(Position(board, (), closed, end, clues=clues, symmetry=symmetry, magic=magic))
    fields = ["last" if rule == "end" else rule for rule in asked.beyond()]
    position = with_rules(position, **{field: getattr(asked, field) for field in fields})
    if isinstance(route, Tour):
        if route.board != board:
            raise bad_argument("route", "a tour of this board", route)
        return with_array(position, route.cells)
    given = checked_position(with_cells(position, ()), route)
    return given if len(cells_of(given)) else position
