"""What has been painted in the editor, and the game that it makes."""

from __future__ import annotations

from typing import TypeAlias

from knightcore.rules.board import Board, hole_cells, with_holes
from knightcore.rules.position import assembled
from knightcore.rules.ruleset import Rules
from web.page.games.kind import kind_for, kind_named
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import ChallengeGoal, Goal
from web.page.model.ports import Brush
from web.page.model.route import route_of

Square: TypeAlias = tuple[int, int]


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
        order = [row * self.cols + col for row, col in self.order]
        if set(self.order) == self.painted and len(order) == len(painted) and order[-1:] == route:
            route, painted, start = order, set(), None if order else start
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
