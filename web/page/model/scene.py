"""Everything that the screen shows at one moment, and the views that fill it in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from web.page.model.play.route import Route
from web.page.model.ports import Button, ButtonState, Cue, GoalKind, Offer, Tone, ViewName
from web.protocol import Frame, Verdict


class Scene:
    def __init__(self, route: Route, shown: int, black: frozenset[int] | None = None) -> None:
        self.route = route
        self.shown = shown  # how many of the route's squares
        self.black = black or frozenset()  # holes that stand for squares visited in another app
        self.photo: Frame | None = None  # where the board is in the player's picture
        self.is_fleeting = False  # it will be gone before its numbers could be read
        self.legal: Sequence[int] = ()
        self.labels: dict[int, str] = {}  # in place of a legal square's dot
        self.badges: dict[int, str] = {}  # in a square's corner
        self.heat: dict[int, float] = {}  # from 0 to 1, for the colour of a label; -1 is grey
        self.winning: Sequence[int] = ()
        self.noticed: Sequence[int] = ()  # the squares that a step is about
        self.trouble: Sequence[int] = ()  # the squares that a loss is about
        self.links: Sequence[tuple[int, int]] = ()
        self.new_links: Sequence[tuple[int, int]] = ()
        self.pencilled: Sequence[tuple[int, int]] = ()
        self.echoes: Sequence[tuple[int, int]] = ()  # the moves' images, in a symmetric game
        self.elbows: Sequence[tuple[int, int]] = ()  # jumps that are drawn as an L
        self.written: dict[int, int] = {}  # steps in the player's pencil
        self.deduced: dict[int, int] = {}  # and those that an explanation has placed
        self.tints: dict[int, int] = {}  # each square's chain
        self.run: Sequence[int] = ()  # moves that one tap plays
        self.is_line = False  # a finished tour, drawn as one
        self.is_blind = False  # only the knight is shown
        self.is_covered = False  # nothing is, while a puzzle's clock is stopped
        self.blunder: int | None = None
        self.cannot_win: Callable[[int], object] | None = None
        self.title = ""
        self.lead = ""
        self.detail = ""
        self.spoken = ""  # for screen readers only
        self.tone: Tone = ""
        self.offers: list[tuple[Offer, str]] = []
        self.main_offer: Offer | None = None  # it stands out; by default the first does
        self.has_replay = False
        self.cues: list[tuple[Cue, int]] = []

        self.count = shown  # what the counter says
        self.mode: ViewName | Literal["play"] = "play"
        self.language = ""
        self.buttons: dict[Button, ButtonState] = {}
        self.scrub: tuple[int, int, int] | None = None  # the least, the most and the place
        self.clock: tuple[int, bool] | None = None  # milliseconds, and whether it runs
        self.loading: float | None = None  # the share of a download that the player waits for
        self.is_replaying = False
        self.goal: GoalKind = "free"
        self.visited = 0
        self.verdict: Verdict = "none"
        self.solver: Literal["loading", "ready", "busy", "failed"] = "loading"

    def head(self) -> int | None:
        return self.route.cell(self.shown - 1) if self.shown else None

    def look(self) -> tuple[object, ...]:
        """All that the canvas shows: two scenes with equal looks need only one drawing."""
        board = (self.route, self.shown, self.black, self.photo, self.is_fleeting, self.tone)
        moves = (self.legal, self.labels, self.badges, self.winning, self.cannot_win)
        reasons = (self.noticed, self.trouble, self.blunder, self.links, self.new_links)
        notes = (self.pencilled, self.written, self.deduced, self.echoes, self.elbows, self.run)
        return board, moves, reasons, notes, self.tints, self.is_line, self.is_blind

    def say(self, lead: str, detail: str = "", tone: Tone = "") -> None:
        self.lead, self.detail, self.tone = lead, detail, tone

    def count_onward(self) -> dict[int, str]:
        return {cell: str(len(self.route.moves_from(cell, self.shown))) for cell in self.legal}


class View:
    """What the board is being used for. The solver's main channels belong to the view in use."""

    def scene(self) -> Scene:
        raise NotImplementedError

    def tap(self, cell: int) -> None:
        """A square was chosen."""

    def is_painting(self) -> bool:
        """Whether a drag is a brush stroke."""
        return False

    def stroke(self, cell: int, is_first: bool) -> None:
        """The brush is over a square."""

    def take_back_stroke(self) -> None:
        """The stroke turned out to be half of a pinch."""

    def settle(self) -> None:
        """After every change: save, drop stale work, and ask for what is now wanted."""

    def leave(self) -> None:
        """Another view is taking over."""
