"""A drill: a start, the stars to collect, and the enemy pieces to keep clear of."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.games.rings import MOST_STARS, best_order, rings, way_down
from knightcore.rules.board import STEPS, Board, cell_of, hole_cells, jumps
from knightcore.rules.errors import excerpt
from knightcore.rules.notation import cell_name, parse_size, parse_squares
from web.page.model.game import board_fields, names_field
from web.page.model.goals.goal import Fields
from web.page.model.words import refusal

_LONGEST_SIDE = 20
_STRAIGHT, _DIAGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0)), ((1, 1), (1, -1), (-1, 1), (-1, -1))

# Each piece's letter, its directions, and how far it reaches.
PIECES = {
    "Q": (_STRAIGHT + _DIAGONAL, _LONGEST_SIDE),
    "R": (_STRAIGHT, _LONGEST_SIDE),
    "B": (_DIAGONAL, _LONGEST_SIDE),
    "K": (_STRAIGHT + _DIAGONAL, 1),
    "N": (STEPS, 1),
}


class Drill:
    """Immutable. With `is_ordered` the stars count only in their order. With `is_hidden` the
    attacked squares are not shown."""

    def __init__(
        self,
        board: Board,
        start: int | None,
        stars: Iterable[int],
        pieces: dict[int, str],
        is_ordered: bool = False,
        is_hidden: bool = False,
    ) -> None:
        self.board, self.start, self.stars, self.pieces = board, start, tuple(stars), pieces
        self.is_ordered, self.is_hidden = is_ordered, is_hidden
        self.attacker = {cell: at for at in sorted(pieces) for cell in self._attacked_from(at)}
        self.barred = set(self.attacker) | set(pieces) | hole_cells(board)
        self.around = jumps(board)
        self._rings: dict[int, dict[int, int]] = {}
        self._par: int | None = None

    def _attacked_from(self, cell: int) -> list[int]:
        """Another piece blocks a line, and a hole does not."""
        (directions, reach), board, found = PIECES[self.pieces[cell]], self.board, []
        for down, right in directions:
            for far in range(1, reach + 1):
                row, col = cell // board.cols + far * down, cell % board.cols + far * right
                is_on_board = 0 <= row < board.rows and 0 <= col < board.cols
                if not is_on_board or row * board.cols + col in self.pieces:
                    break
                found.append(row * board.cols + col)
        return [each for each in found if each not in hole_cells(board)]

    def to(self, star: int) -> dict[int, int]:
        """The fewest jumps to this star, from each square that can reach it."""
        if star not in self._rings:
            self._rings[star] = rings(self.around, star, self.barred)
        return self._rings[star]

    def unreachable(self) -> list[int]:
        reached = self.to(self.start) if self.start is not None else {}
        return [star for star in self.stars if star not in reached or self.start in self.barred]

    def left_after(self, route: Iterable[int]) -> list[int]:
        left = list(self.stars)
        for cell in route:
            if cell in (left[:1] if self.is_ordered else left):
                left.remove(cell)
        return left

    def order_from(self, route: tuple[int, ...]) -> list[int]:
        """The stars that are left, in their best order."""
        left = self.left_after(route)
        if self.is_ordered:
            return left
        return best_order(route[-1], left, {star: self.to(star) for star in left})

    def best_finish(self, route: tuple[int, ...]) -> tuple[int, ...]:
        for star in self.order_from(route):
            route += tuple(way_down(self.around, self.to(star), route[-1]))
        return route

    def par(self) -> int:
        if self._par is None:
            self._par = len(self.best_finish((self.start or 0,))) - 1
        return self._par

    def query(self, route: Iterable[int]) -> str:
        """Such as "game=jumps&board=8x8&route=a1&stars=h8,c3&pieces=Qd5"."""
        board = self.board
        pieces = ",".join([self.pieces[at] + cell_name(board, at) for at in sorted(self.pieces)])
        fields = (
            ("route", names_field(board, route)),
            ("stars", names_field(board, self.stars)),
            ("pieces", pieces),
            ("order", "1" * self.is_ordered),
            ("hide", "1" * self.is_hidden),
        )
        more = [f"{name}={value}" for name, value in fields if value]
        return "&".join(["game=jumps", board_fields(board)] + more)


def _cells(board: Board, text: str) -> list[int]:
    cells = [cell_of(board, square) for square in parse_squares(board, text)]
    for cell in cells:
        if cell in hole_cells(board):
            raise refusal("tap_hole", name=cell_name(board, cell))
    return cells


def drill_of(fields: Fields) -> tuple[Drill, tuple[int, ...]]:
    """From a link's fields: the drill, and the route so far. Neither is checked for sense."""
    frame = parse_size(fields.get("board", "8"))
    if max(frame.rows, frame.cols) > _LONGEST_SIDE:
        raise refusal("jumps.too_large", limit=_LONGEST_SIDE)
    board = Board(frame.rows, frame.cols, parse_squares(frame, fields.get("holes", "")))
    pieces = {}
    for text in fields.get("pieces", "").replace(",", " ").split():
        if text[0].upper() not in PIECES or not text[1:]:
            raise refusal("jumps.bad_piece", text=excerpt(text))
        pieces[_cells(board, text[1:])[0]] = text[0].upper()
    route, named = _cells(board, fields.get("route", "")), _cells(board, fields.get("stars", ""))
    stars = [star for at, star in enumerate(named[:1000]) if star not in named[:at]]
    is_ordered = fields.get("order") == "1"
    if len(stars) > MOST_STARS and not is_ordered:
        raise refusal("jumps.too_many", limit=MOST_STARS)
    start = route[0] if route else None
    return Drill(board, start, stars, pieces, is_ordered, fields.get("hide") == "1"), tuple(route)
