"""A numbered puzzle's history. Its state is the numbers that are written on the grid."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from knightcore.rules.board import cell_of, hole_cells, is_move, tour_length
from knightcore.rules.link import WATCH, Link
from knightcore.rules.notation import cell_name, parse_clues
from knightcore.rules.position import Position, with_cells, with_rules
from web.page.model.game import Game, Parcel, Setup
from web.page.model.goals.goal import Goal
from web.page.model.route import Route, route_of
from web.page.model.route_states import RouteState, unpacked
from web.page.model.scene import Scene
from web.page.model.words import size_text, t

Number: TypeAlias = tuple[int, int]  # a cell, and the step that is written on it


class Grid:
    """`written` is in the order of writing. `is_shown` means that the solver filled it in."""

    def __init__(self, written: Iterable[Number] = (), is_shown: bool = False) -> None:
        self.written, self.is_shown = tuple(written), is_shown

    def having(self, cell: int, step: int) -> Grid:
        """The step replaces what was on that square, and leaves any other. 0 rubs out."""
        kept = [number for number in self.written if number[0] != cell and number[1] != step]
        return Grid(kept + [(cell, step)] * (step > 0))


class NumbersGame(Game):
    kind = "numbers"
    states: list[Grid]

    def __init__(self, puzzle: Position, first: Grid, goal: Goal) -> None:
        super().__init__(first, goal)
        self.puzzle, self.board = route_of(puzzle), puzzle.board
        self.given, self.total = self.puzzle.rules.step_on, tour_length(puzzle.board)
        self.pencilled: list[tuple[int, int]] = []  # links drawn in a save of version 3
        self._indexed: Grid | None = None

    @property
    def grid(self) -> Grid:
        return self.states[self.at]

    def _index(self) -> None:
        if self._indexed is not self.grid:
            self._indexed, self._steps = self.grid, dict(self.grid.written)
            self._steps.update(self.given)
            self._cells = {step: cell for cell, step in self._steps.items()}

    def steps(self) -> dict[int, int]:
        """Every number on the grid, by its cell."""
        self._index()
        return self._steps

    def cells(self) -> dict[int, int]:
        """The cell of every number on the grid."""
        self._index()
        return self._cells

    def is_empty(self, cell: int) -> bool:
        return cell not in self.steps() and cell not in hole_cells(self.board)

    def is_missing(self, step: int) -> bool:
        return 0 < step <= self.total and step not in self.cells()

    def write(self, cell: int, step: int) -> None:
        if self.steps().get(cell, 0) != step:
            self.add_state(self.grid.having(cell, step))

    def fill_in(self, tour: Sequence[int]) -> None:
        numbers = [(cell, step) for step, cell in enumerate(tour, 1) if cell not in self.given]
        self.add_state(Grid(numbers, is_shown=True))

    def pairs(self, are_jumps: bool) -> list[tuple[int, int]]:
        """The cells of consecutive numbers that are a jump apart, or of those that are not."""
        cells = self.cells()
        pairs = [(cells[step], cells[step + 1]) for step in sorted(cells) if step + 1 in cells]
        return [(a, b) for a, b in pairs if is_move(self.board, a, b) == are_jumps]

    def run(self) -> list[int]:
        """The cells of the unbroken run from 1."""
        cells = self.cells()
        run: list[int] = []
        while (cell := cells.get(len(run) + 1)) is not None:
            if run and not is_move(self.board, run[-1], cell):
                break
            run.append(cell)
        return run

    def is_full(self) -> bool:
        return len(self.steps()) == self.total

    def is_solved(self) -> bool:
        run = self.run() if self.is_full() else []
        return len(run) == self.total and self.puzzle.rules.accepts(self.board, run)

    def as_set(self) -> Position:
        """The puzzle. While it is being typed in, what is written are its clues."""
        if not self.goal.is_draft:
            return self.puzzle.blank
        return with_rules(self.puzzle.blank, clues=[(n, cell) for cell, n in self.grid.written])

    def saved(self) -> dict[str, Any]:
        grids: list[object] = []
        for at, grid in enumerate(self.states):
            is_one_more = at and grid.written and grid.written[:-1] == self.states[at - 1].written
            whole = {"numbers": grid.written, "is_shown": grid.is_shown}
            grids.append(grid.written[-1] if is_one_more and not grid.is_shown else whole)
        return {"rules": self.puzzle.track.code, "grids": grids, "pencilled": self.pencilled}

    def picture(self) -> Scene:
        scene = Scene(self.puzzle, 0)
        if self.goal.is_draft:
            scene.given = dict(self.grid.written)
        else:
            scene.written = dict(self.grid.written)
        scene.is_flat, scene.count = True, len(self.steps())
        scene.threads, scene.broken_links = self.pairs(True), self.pairs(False)
        scene.pencilled = [link for link in self.pencilled if any(map(self.is_empty, link))]
        scene.data = {"visited": len(self.run()), "filled": scene.count}
        if self.is_solved() and not self.goal.is_draft:
            scene.data["won"] = "yes"
        return scene

    def own_title(self) -> str:
        return t("numbers.title", size=size_text(self.board))

    def is_over(self) -> bool:
        is_begun = self.at and self.states[self.at - 1].written
        return self.is_solved() and not (self.goal.is_draft or (self.grid.is_shown and is_begun))

    def is_under_way(self) -> bool:
        return len(self.states) > 1 and bool(self.grid.written)

    def follows(self, later: Grid, earlier: Grid) -> bool:
        return set(earlier.written) <= set(later.written)

    def can_restart(self) -> bool:
        return bool(self.grid.written)

    def restart(self) -> None:
        if self.can_restart():
            self.add_state(Grid())

    def can_be_watched(self) -> bool:
        return self.is_solved() and not self.goal.is_draft

    def is_worth_watching(self) -> bool:
        return self.can_be_watched() and not self.goal.score

    def parcel(self, is_watch: bool) -> Parcel:
        size = size_text(self.board)
        if is_watch:
            picture = Scene(route_of(with_cells(self.puzzle.blank, self.run())), self.total)
            picture.is_line = True
            return Parcel(picture, t("invite_watch", size=size), t("numbers.shares_answer"), WATCH)
        message, picture = t("numbers.invite", size=size), Scene(route_of(self.as_set()), 0)
        if self.goal.score or self.goal.is_draft or self.is_full() or not self.grid.written:
            return Parcel(picture, message, t("shares_puzzle"), 0)
        return self._with_my_numbers(message)

    def _with_my_numbers(self, message: str) -> Parcel:
        """The run from 1 goes in the code, as a route does, and the other numbers beside it."""
        run, about = self.run(), t("numbers.shares_numbers")
        rest = [f"{n}:{cell_name(self.board, at)}" for at, n in self.grid.written if n > len(run)]
        picture = self.picture()
        picture.route = route_of(with_cells(self.puzzle.blank, run))
        return Parcel(picture, message, about, 0, "written=" + ",".join(rest) if rest else "")

    def setup(self) -> Setup:
        return Setup(route_of(self.as_set()))

    def needs_editor(self) -> bool:
        return False


def _fitting(puzzle: Position, numbers: Iterable[Number], is_shown: bool = False) -> Grid:
    """Without any number that has no place, or whose square or step is given."""
    grid, clues, board = Grid(), puzzle.clues, puzzle.board
    taken = {row * board.cols + col for row, col in clues.values()} | hole_cells(board)
    for cell, step in numbers:
        if cell not in taken and step not in clues and 0 < step <= tour_length(board):
            grid = grid.having(cell, step)
    return Grid(grid.written, is_shown)


def _steps_of(route: Route, length: int) -> list[Number]:
    return [(route.cell(at), at + 1) for at in range(length if route.is_open() else 0)]


def from_setup(setup: Setup, goal: Goal) -> NumbersGame:
    """The route's fixed squares are given, and its others are written."""
    route = setup.route
    given = {step: cell for cell, step in _steps_of(route, setup.fixed)}
    given.update(route.rules.cell_at)
    more = sorted(parse_clues(route.board, setup.fields.get("written", "")).items())
    numbers = _steps_of(route, route.length) + [(cell_of(route.board, at), n) for n, at in more]
    if goal.is_draft:
        given, numbers = {}, [(cell, step) for step, cell in sorted(given.items())]
    puzzle = with_rules(route.blank, clues=list(given.items()))
    return NumbersGame(puzzle, _fitting(puzzle, numbers, route.is_full()), goal)


def _from_route(puzzle: Position, state: RouteState) -> Grid:
    """Up to version 3 the game was a route, and a pencilled number was a cell and minus its step.
    Where the route had overtaken a pencil mark, only the route was on view."""
    route = state.route
    pencilled = [(cell, -step) for cell, step in state.marks if step < 0]
    is_shown = route.replay_from > 0 and state.shown == route.length
    return _fitting(puzzle, pencilled + _steps_of(route, state.shown), is_shown)


def restored(saved: dict[str, Any], goal: Goal) -> NumbersGame:
    if "grids" not in saved:
        states = unpacked(saved)[0]
        now = states[saved["at"]]
        game = from_setup(Setup(now.route.prefix(saved["fixed"]), saved["fixed"]), goal)
        if not goal.is_draft:
            game.states = [_from_route(game.puzzle.blank, state) for state in states]
        game.pencilled = [mark for mark in now.marks if mark[1] >= 0]
        return game
    grids: list[Grid] = []
    for item in saved["grids"]:
        if isinstance(item, dict):
            grids.append(Grid([(cell, step) for cell, step in item["numbers"]], item["is_shown"]))
        else:
            grids.append(Grid(grids[-1].written + ((item[0], item[1]),)))
    game = NumbersGame(Link(saved["rules"]).blank, grids[0], goal)
    game.states, game.pencilled = grids, [(a, b) for a, b in saved["pencilled"]]
    return game
