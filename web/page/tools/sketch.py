"""What has been painted in the editor, and the game that it makes."""

from __future__ import annotations

from typing import TypeAlias

from knightcore.rules.board import Board, hole_cells, is_dark, neighbours, with_holes
from knightcore.rules.position import assembled
from knightcore.rules.ruleset import Rules
from web.page.games.kind import kind_for, kind_named
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import ChallengeGoal, Goal
from web.page.model.ports import Brush
from web.page.model.route import route_of
from web.protocol import Rival

Square: TypeAlias = tuple[int, int]


def _is_jump(a: Square, b: Square) -> bool:
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


class Sketch:
    """It keeps what lies beyond its size, so that a board can shrink and grow again.

    `painted` holds the squares that look black, so the knight can come and go over them.
    """

    def __init__(self, is_copy: bool, rows: int, cols: int) -> None:
        self.is_copy, self.rows, self.cols = is_copy, rows, cols
        self.painted: set[Square] = set()
        self.holes: set[Square] = set()
        self.marks: dict[Brush, Square] = {}  # the knight, the start and the last square
        self.numbers: dict[Square, int] = {}
        self.order: list[Square] = []  # of the painted squares, if a picture numbered them
        self.rules = Rules()

    def copy(self) -> Sketch:
        twin = Sketch(self.is_copy, self.rows, self.cols)
        twin.painted, twin.holes, twin.order = set(self.painted), set(self.holes), self.order
        twin.marks, twin.numbers, twin.rules = dict(self.marks), dict(self.numbers), self.rules
        return twin

    def _cells(self, squares: set[Square]) -> set[int]:
        return {
            row * self.cols + col for row, col in squares if row < self.rows and col < self.cols
        }

    def mark(self, brush: Brush) -> int | None:
        return next(iter(self._cells({self.marks[brush]})), None) if brush in self.marks else None

    def take(self, rival: Rival) -> None:
        for cell, state in rival:
            square = divmod(cell, self.cols)
            self.painted.discard(square)
            self.holes.discard(square)
            if state == "knight":
                self.marks["knight"] = square
            elif self.marks.get("knight") == square:
                del self.marks["knight"]
            if state != "free":
                (self.holes if state == "hole" else self.painted).add(square)

    def known_order(self) -> list[Square]:
        """As much of `order` as ends at the knight, if that accounts for every painted square."""
        knight, order = self.marks.get("knight"), self.order
        if knight in order:
            order = order[: order.index(knight) + 1]
        elif knight and order and _is_jump(order[-1], knight):
            order = order + [knight]
        is_whole = order and order[-1] == knight and set(order) == self.painted | {order[-1]}
        return order if is_whole and len(self._cells(set(order))) == len(order) else []

    def move_last(self, square: Square, takes_back: bool) -> bool:
        """Where the order is known, adds a move to this square or takes it back, if it can be."""
        order = self.known_order()
        if len(order) < 2 or square in self.holes:
            return False
        if square not in order and _is_jump(order[-1], square):
            order = order + [square]
        elif square == order[-1 if takes_back else -2]:
            order = order[:-1]
        else:
            return False
        self.order, self.painted, self.marks["knight"] = order, set(order), order[-1]
        return True

    def switched(self) -> Sketch:
        """A numbered game as a puzzle with those numbers, or a puzzle as a game."""
        other = Sketch(not self.is_copy, self.rows, self.cols)
        other.holes = set(self.holes)
        if self.is_copy:
            other.numbers = self.numbers or {s: n + 1 for n, s in enumerate(self.known_order())}
            return other
        order = sorted(self.numbers, key=lambda square: self.numbers[square])
        other.painted, other.marks = set(order), {"knight": order[-1]}
        if all(_is_jump(a, b) for a, b in zip(order, order[1:])):
            other.order = order
        else:
            other.numbers = self.numbers  # they are kept for a switch back
        return other

    def strays(self) -> list[int]:
        """The visited squares that no chain of jumps over visited squares joins to the knight."""
        board, knight = Board(self.rows, self.cols), self.mark("knight")
        if knight is None:
            return []
        left, reached = self._cells(self.painted) - {knight}, [knight]
        while reached:
            near = [cell for cell in neighbours(board, reached.pop()) if cell in left]
            left -= set(near)
            reached += near
        return sorted(left)

    def alternates(self) -> bool:
        """Whether the visited squares are of each colour in turn, as a knight's are."""
        board, knight = Board(self.rows, self.cols), self.mark("knight")
        if knight is None:
            return True
        cells = self._cells(self.painted) | {knight}
        own = sum([is_dark(board, cell) == is_dark(board, knight) for cell in cells])
        return 2 * own - len(cells) in (0, 1)

    def game(self, is_own: bool = True, is_draft: bool = False) -> Game:
        setup, goal = self.setup(), Goal if self.is_copy else ChallengeGoal
        return kind_named(kind_for(setup)).from_setup(setup, goal(is_own, is_draft))

    def setup(self) -> Setup:
        knight, start, end = self.mark("knight"), self.mark("start"), self.mark("end")
        painted, holes = self._cells(self.painted), self._cells(self.holes)
        spared = {knight}
        if knight is None and len(painted) + len(holes) == self.rows * self.cols:
            spared.add(max(painted or holes))  # a board needs a square
        board = with_holes(Board(self.rows, self.cols), holes - spared)
        route = [] if knight is None else [knight]
        if not self.is_copy:
            clues = [
                (step, cell)
                for square, step in self.numbers.items()
                for cell in self._cells({square})
            ]
            position = assembled(board, self.rules.but(last=end, clues=clues), route)
            return Setup(route_of(position), len(route))
        order = [row * self.cols + col for row, col in self.known_order()]
        if order:
            route, painted, start = order, set(), None
        black = frozenset(
            (painted | ({start} if start is not None and painted else set())) - spared - holes
        )
        position = assembled(with_holes(board, hole_cells(board) | black), Rules(), route)
        return Setup(route_of(position), 0, black, start)


def sketch_of(setup: Setup) -> Sketch:
    route, rules, cols = setup.route, setup.route.rules, setup.route.board.cols
    sketch = Sketch(setup.black is not None, route.board.rows, cols)
    black = setup.black or frozenset()
    given = [divmod(cell, cols) for cell in route.cells()]
    sketch.rules, sketch.order = rules, [] if black else given
    sketch.holes = {divmod(cell, cols) for cell in hole_cells(route.board) - black}
    sketch.painted = {divmod(cell, cols) for cell in black} | set(given if sketch.is_copy else ())
    sketch.numbers = {divmod(cell, cols): step for step, cell in rules.clues}
    marks: list[tuple[Brush, int | None]] = [("start", setup.start), ("end", rules.last)]
    sketch.marks = {brush: divmod(cell, cols) for brush, cell in marks if cell is not None}
    if given:
        sketch.marks["knight"] = given[-1]
    return sketch
