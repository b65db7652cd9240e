"""What every kind of game answers, and the table of kinds. The shell imports nothing else here.

A kind is a folder whose `__init__.py` has a `KIND`. See "Adding a kind of game" in
docs/architecture.md.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Protocol

from knightcore.rules.board import hole_cells
from knightcore.rules.errors import bad_input
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import Phrase, phrase
from web.page.model.downloads import Downloads
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Course, Fields, Goal
from web.page.model.ports import Action, Place, Switch
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Verdict

if TYPE_CHECKING:
    from web.page.model.lobbies import Row

# Each kind's name, and its place among the ways to play. With 0 it has no lobby, and is not listed.
KINDS = {
    "tour": 0,
    "lesson": 0,
    "copied": 0,
    "duel": 1,
    "jumps": 2,
    "numbers": 3,
}
FIRST = "tour"  # it comes with the page. The others are fetched when they are first opened.

_AFTER_A_WIN = 2.0  # seconds
_SECOND_THOUGHT = 1.0  # seconds after which another press of Solve is no double tap


class Shell(Protocol):
    """All that a referee may ask of the shell."""

    def start(self, game: Game) -> None: ...
    def resume(self, game: Game) -> None:
        """Like `start`, but the saved game of the same link identity comes first."""

    def follow(self, fields: Fields) -> None: ...
    def open(self, place: Place) -> None: ...
    def send(self) -> None:
        """Opens Share, and sends its message with the same tap."""

    def print(self) -> None:
        """Opens a worksheet of this game."""


class Kind:
    """Makes the games of one kind. Bad input raises InputError or LimitError."""

    course: Course | None = None  # its levels

    def from_save(self, saved: dict[str, Any], goal: Goal) -> Game:
        raise NotImplementedError

    def referee(self, services: Services, game: Any, shell: Shell) -> Referee:
        raise NotImplementedError

    def from_setup(self, setup: Setup, goal: Goal) -> Game:
        raise NotImplementedError

    def from_link(self, fields: Fields) -> Game:
        """From `?game=NAME&…`."""
        raise bad_input("link_damaged")

    def from_level(self, number: int, goal: Goal) -> Game:
        raise NotImplementedError

    def lobby(self, choices: dict[str, str]) -> list[Row]:
        """The sheet from which its games are started. `choices` holds what has been set there, and
        also a fresh "seed", and the "board_in_play" as a link would give it."""
        return []


def why_not(picture: Scene, cell: int) -> Phrase:
    """Why the knight cannot jump to this square."""
    route, name = picture.route, cell_name(picture.route.board, cell)
    if cell == picture.head():
        return phrase("tap_knight", name=name)
    if cell in hole_cells(route.board) and cell not in picture.black:
        return phrase("tap_hole", name=name)
    return phrase("tap_far" if route.is_free(cell, picture.shown) else "tap_black", name=name)


# The kinds that `kind_for` may choose for a position from the editor, which fetches them first.
EDITED = ["copied", "numbers"]


def kind_for(setup: Setup, is_level: bool = False) -> str:
    """A position does not name its kind, so the kind is told from what the position holds."""
    if setup.black is not None:
        return "copied"
    if setup.route.rules.clues:
        return "numbers"
    return "lesson" if is_level else "tour"


def bundle_of(name: str) -> str:
    return f"games/{name}.bin"


def is_here(downloads: Downloads, name: str) -> bool:
    return name == FIRST or downloads.has(bundle_of(name))


def fetch_kind(downloads: Downloads, name: str, then: Action | None = None) -> None:
    if name != FIRST:
        downloads.need(bundle_of(name), then)
    elif then:
        then()


def kind_named(name: str) -> Kind:
    """Only once its code is here."""
    module = "web.page.games." + name
    __import__(module)
    kind: Kind = sys.modules[module].KIND
    return kind


class Referee(View):
    """Runs a game while it is in play: says what a tap means, advises, and fills in the scene."""

    def __init__(self, services: Services, game: Game, shell: Shell) -> None:
        self.services, self.game, self.shell = services, game, shell
        self.cannot_open: Phrase | None = None  # the game turned out to be damaged
        self._asked_at: float | None = None  # when the player was asked whether to solve
        self._won_at = -_AFTER_A_WIN

    def commands(self) -> dict[str, Action]:
        """What each button and each offer does."""
        goal = self.game.goal
        commands: dict[str, Action] = {
            "undo": self.stepping(lambda: self.correcting(self.game.undo)),
            "redo": self.stepping(self.game.redo),
            "restart": self.stepping(self._restart),
            "hint": self.stepping(self.hint),
            "solve": self.solve,
            "solve-anyway": self.stepping(self.show_answer),
            "keep-trying": self.pause,
            "onward": lambda: self.shell.follow(goal.next()),
            "again": lambda: self.shell.follow(goal.again(self.services)),
        }
        if goal.score and goal.score.result and not goal.score.lasts:
            commands["restart"] = commands["again"]  # a level that is won can be bettered
        return commands

    def stepping(self, command: Action) -> Action:
        """The command, after whatever was running has been paused."""

        def run() -> None:
            self.pause()
            command()

        return run

    def _share_done(self) -> float:
        picture = self.game.picture()
        return picture.count / max(1, picture.total)

    def correcting(self, change: Action) -> None:
        """Makes the change, and counts it if it takes back something that the player had done."""
        game, score = self.game, self.game.goal.score
        before, share = game.states[game.at], self._share_done() if score else 0
        change()
        if score and not game.follows(game.states[game.at], before):
            score.note_correction(share)

    def _restart(self) -> None:
        """Its button is only an icon, so the player is told what it did. A level keeps its first
        words, which are its lesson."""
        game, had_moves = self.game, self.game.can_restart()
        self.correcting(game.restart)
        if had_moves and game.can_undo() and not game.goal.level:
            self.services.tell(phrase("restarted"), is_bad=False)

    def hint(self) -> None:
        raise NotImplementedError

    def show_answer(self) -> None:
        """What Solve does. A kind that has no answer to show, such as the duel, hides Solve."""

    def solve(self) -> None:
        """Where the answer would void a result for good, the player is asked first."""
        score, now = self.game.goal.score, self.services.clock.ticks()
        is_sure = self._asked_at is not None and now > self._asked_at + _SECOND_THOUGHT
        self.pause()
        if score and score.lasts and score.is_open() and not is_sure:
            self._asked_at = now
        else:
            self.show_answer()

    def ask_before_solving(self, scene: Scene) -> bool:
        """Puts that question on the scene, if it is waiting for an answer."""
        if self._asked_at is not None:
            scene.say(t("solve_sure"), t("solve_sure_detail"))
            scene.offers = [("keep-trying", t("keep_trying")), ("solve-anyway", t("solve_anyway"))]
        return self._asked_at is not None

    def charge(self, about: int) -> None:
        """Counts one hint for the thing that this number stands for, however often it is told."""
        if score := self.game.goal.score:
            score.charge(self.services, about, self._share_done())

    def priced(self, label: str, about: int | None) -> str:
        """An offer's label, with its cost if taking it would count as a hint."""
        score = self.game.goal.score
        is_charged = score and (score.is_open() if about is None else score.would_charge(about))
        return t("costs_hint", label=label) if is_charged else label

    def give_away(self) -> None:
        if score := self.game.goal.score:
            score.give_away(self.services)

    def win(self, is_best: bool = True) -> None:
        """A level earns its star only with the best result, and no help."""
        if score := self.game.goal.score:
            score.finish(self.services, is_best)
        self._won_at = self.services.clock.ticks()
        self.services.cue("win")

    def has_just_won(self) -> bool:
        """A tap now is the end of a double tap, or of a run of taps, and must not spoil the win."""
        return self.services.clock.ticks() < self._won_at + _AFTER_A_WIN

    def show_result(self, scene: Scene, lead: str, plain: str = "") -> None:
        """For a win by the player's own hand. `plain` is said where there is no score."""
        goal, records = self.game.goal, self.services.records
        scene.say(lead, "\n".join(goal.verdict(records)) or plain, "won")
        scene.trophy, scene.offers = goal.trophy(records), goal.afterwards(records)

    def verdict(self) -> Verdict:
        """What the player has been told about whether the game can be won."""
        return "none"

    def begin(self) -> None:
        """The game is new, and was not taken from the shelf."""

    def pause(self) -> None:
        """Whatever runs by itself stops where it is."""
        self._asked_at = None

    def stop(self) -> None:
        """The player has pressed Stop or Escape."""
        self.pause()

    def show_whole(self) -> None:
        """Share is about to open, and the board must show what will be sent."""

    def is_passing(self) -> bool:
        """Whether the position is only going by, as in a replay, and is not worth saving."""
        return False

    def is_working(self) -> bool:
        """Whether there is something for Stop to stop."""
        return False

    def seek(self, place: int) -> None:
        """The replay's slider has been moved."""

    def show_search(self) -> bool:
        """The lab has been asked for. True if this kind shows a search of its own in its place."""
        return False

    def unused_settings(self) -> list[Switch]:
        """Those that do nothing in this game, so that the settings can say so."""
        return ["onward", "ways", "guard"]

    def advise_again(self) -> None:
        """A setting has changed."""
