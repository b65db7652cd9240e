"""A game of any kind: its history of states, its goal, and what the shell may ask of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from knightcore.rules.board import Board, hole_cells
from knightcore.rules.notation import cell_name
from web.page.model.goals.goal import Fields, Goal
from web.page.model.route import Route
from web.page.model.scene import Scene
from web.page.model.words import size_text

MOST_STATES = 400


class Setup:
    """Where a game begins, as a link, a picture or the editor gives it.

    The first `fixed` squares of the route cannot be undone. In a game from another app, `black`
    holds the squares that were visited in an unknown order, and `start` is where it began.
    """

    def __init__(
        self,
        route: Route,
        fixed: int = 0,
        black: frozenset[int] | None = None,
        start: int | None = None,
    ) -> None:
        self.route, self.fixed, self.black, self.start = route, fixed, black, start
        self.fields: Fields = {}  # of its link, where a kind may find more


class Parcel:
    """What a friend is sent. The link has the code of the picture's route if there is a `purpose`
    for it, such as WATCH, and then the `fields`, such as "game=duel&board=6x6"."""

    def __init__(
        self, picture: Scene, message: str, about: str, purpose: int | None, fields: str = ""
    ) -> None:
        self.picture, self.message, self.about = picture, message, about
        self.purpose, self.fields = purpose, fields
        self.has_files = purpose is not None  # the route can be saved as a grid, a CSV and so on
        self.is_a_message = False  # the words are copied with the link


class Exercise:
    """A puzzle on a worksheet, with its answer, a line under each, and the rows of a QR code."""

    def __init__(
        self, puzzle: Scene, answer: Scene, task: str = "", key: str = "", code: Sequence[str] = ()
    ) -> None:
        self.puzzle, self.answer, self.task, self.key, self.code = puzzle, answer, task, key, code


def names_field(board: Board, cells: Iterable[int]) -> str:
    return ",".join([cell_name(board, cell) for cell in cells])


def board_fields(board: Board) -> str:
    """Such as "board=6x6&holes=a1,b1"."""
    holes = names_field(board, sorted(hole_cells(board)))
    return f"board={board.rows}x{board.cols}" + ("&holes=" + holes if holes else "")


class Game:
    """Each kind has a subclass, with states of its own. States are never changed once made."""

    kind = ""  # its name in the table of kinds
    states: list[Any]

    def __init__(self, first: object, goal: Goal) -> None:
        self.states, self.at, self.goal = [first], 0, goal
        self.name = ""  # on the shelf
        self.address = ""  # the query of the link that opens it, if it came from one

    def file_as(self, name: str, address: str | None = None) -> None:
        self.name, self.address = name, self.address if address is None else address

    def add_state(self, state: object) -> None:
        """It takes the place of whatever Redo would have led to."""
        self.states = self.states[max(0, self.at + 2 - MOST_STATES) : self.at + 1]
        self.at = len(self.states) - 1
        self.states.append(state)
        self.go_to(self.at + 1)

    def go_to(self, at: int) -> None:
        self.at = at

    def can_undo(self) -> bool:
        return self.at > 0

    def can_redo(self) -> bool:
        return self.at + 1 < len(self.states)

    def undo(self) -> None:
        if self.can_undo():
            self.go_to(self.at - 1)

    def redo(self) -> None:
        if self.can_redo():
            self.go_to(self.at + 1)

    def is_finished(self) -> bool:
        return bool(self.goal.score and self.goal.score.result) or self.is_over()

    def is_unfinished(self) -> bool:
        """Whether the player would be sorry to lose it. A puzzle's clock outlives a restart."""
        score = self.goal.score
        if score and score.lasts and score.is_open():
            return len(self.states) > 1 or score.has_been_studied()
        return (self.goal.is_own or self.is_under_way()) and not self.is_finished()

    def holds(self, other: Game) -> bool:
        """Whether this game has gone on from where the other stands, or Redo leads there."""
        theirs = other.states[other.at]
        return any(self.follows(state, theirs) for state in self.states[self.at :])

    def title(self) -> str:
        return self.goal.title() or self.own_title()

    def played_for(self) -> str:
        """The value of body[data-goal], such as "daily"."""
        return self.goal.name

    # What each kind must answer.

    def saved(self) -> dict[str, Any]:
        """Its states, for `Kind.from_save`. docs/formats.md says what each key holds."""
        raise NotImplementedError

    def picture(self) -> Scene:
        """The board as it stands, with no advice on it."""
        raise NotImplementedError

    def is_over(self) -> bool:
        """Whether the player has brought it to its end."""
        raise NotImplementedError

    def is_under_way(self) -> bool:
        """Whether it has moves of the player's own that are worth coming back to."""
        raise NotImplementedError

    def follows(self, later: Any, earlier: Any) -> bool:
        """Whether one state is the other, or comes of playing on from it."""
        raise NotImplementedError

    def can_restart(self) -> bool:
        raise NotImplementedError

    def restart(self) -> None:
        raise NotImplementedError

    def parcel(self, is_watch: bool) -> Parcel:
        """A scored game that is not to be watched must give none of its moves away."""
        raise NotImplementedError

    # What a kind may answer differently.

    def own_title(self) -> str:
        return size_text(self.picture().route.board)

    def can_be_watched(self) -> bool:
        """Whether Share offers the choice of sending the moves to be watched."""
        return False

    def is_worth_watching(self) -> bool:
        """Whether that is the choice that Share opens on."""
        return False

    def link_identity(self, address: str) -> str:
        """Links with the same identity open the same saved game. Empty for none."""
        return address

    def met(self, saved: Game) -> Game:
        """The game to play, when this one has come as a link and its saved game is found."""
        return saved if saved.is_unfinished() and saved.holds(self) else self

    def setup(self) -> Setup | None:
        """Its beginning, if the editor and the solver can take it."""
        return None

    def exercise(self) -> Exercise | None:
        """Itself as a puzzle on paper, for `Shell.print`."""
        return None

    def needs_editor(self) -> bool:
        """Whether it is half made, and is gone on with in the editor."""
        return self.goal.is_draft

    def route_to_finish(self) -> Route | None:
        """What the lab's searches should start from, if they can keep this game's rules."""
        return None
