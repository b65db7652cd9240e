"""Everything that the screen shows at one moment, and the views that fill it in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypedDict

from knightcore.rules.board import tour_length
from knightcore.rules.errors import bad_input, excerpt
from web.page.model.ports import Button, ButtonState, Cue, Offer, Tone, ViewName
from web.page.model.route import Route
from web.protocol import Frame

MOST_LINED = 2500  # squares of a tour that is drawn as one line

Link: TypeAlias = tuple[int, int]  # two cells

# A shape on a square, such as a star: an SVG path in a box of 100 by 100, the name of its colour
# in `ui/board/art.py`, and what a screen reader calls it.
Figure: TypeAlias = tuple[str, str, str]

# A key of the strip under the message: its value, its label, and whether it is lit.
StripKey: TypeAlias = tuple[str, str, bool]


class Trophy(TypedDict):
    """What a result shows beside its words."""

    big: str  # such as "1:18" or "★"
    colour: str  # of a level's shape as a small picture, or "none"; "" where `big` is a time
    week: list[tuple[str, str]]  # each day's letter, and "won", "late", "missed" or "ahead"


class Scene:
    def __init__(self, route: Route, shown: int, black: frozenset[int] | None = None) -> None:
        # The board.
        self.route = route
        self.shown = shown  # how many of the route's squares are black
        self.black = black or frozenset()  # holes that stand for squares visited in another app
        self.knight: int | None = None  # where it stands, if that is not at the end of the route
        self.demo: Link | None = None  # a jump that a knight shows before the game begins
        self.sums: tuple[int, int] | None = None  # of each row and each column, as their labels
        self.photo: Frame | None = None  # where the board is in the player's picture
        self.is_fleeting = False  # it will be gone before its numbers could be read
        self.is_line = False  # a finished tour, drawn as one
        self.is_blind = False  # only the knight is shown
        self.is_covered = False  # nothing is, while a puzzle's clock is stopped
        self.is_flat = bool(route.rules.clues)  # the squares have no light and dark
        self.is_quartered = False  # lines part the board into quarters
        self.tints: dict[int, int] = {}  # a colour from `art.TINTS` for each of some squares

        # Numbers on the squares, each by its cell.
        self.given: dict[int, int] = route.rules.step_on
        self.written: dict[int, int] = {}
        self.ghosts: dict[int, int] = {}  # what a tap would write
        self.deduced: dict[int, int] = {}  # by a hint
        self.labels: dict[int, str] = {}  # in place of a legal square's dot
        self.badges: dict[int, str] = {}  # in a square's corner
        self.heat: dict[int, float] = {}  # from 0 to 1, for the colour of a label; -1 is grey

        # Marks on the squares.
        self.figures: dict[int, Figure] = {}
        self.legal: Sequence[int] = ()
        self.held: int | None = None  # the square that the player has chosen
        self.winning: Sequence[int] = ()
        self.noticed: Sequence[int] = ()  # the squares that a step is about
        self.trouble: Sequence[int] = ()  # the squares that a loss is about
        self.barred: Sequence[int] = ()  # the squares that must not be entered
        self.blunder: int | None = None
        self.cannot_win: Callable[[int], object] | None = None
        self.run: Sequence[int] = ()  # moves that one tap plays

        # Lines between them.
        self.threads: Sequence[Link] = ()  # faint, and under the numbers
        self.links: Sequence[Link] = ()
        self.new_links: Sequence[Link] = ()
        self.broken_links: Sequence[Link] = ()
        self.pencilled: Sequence[Link] = ()
        self.elbows: Sequence[Link] = ()  # jumps that are drawn as an L

        # The words and controls round the board.
        self.title = ""
        self.count = shown + len(self.black)
        self.total = tour_length(route.board) + len(self.black)
        self.counter = ""  # in place of "count / total"
        self.lead = ""
        self.detail = ""
        self.spoken = ""  # for screen readers only
        self.on_paper = ""  # what is printed over the board
        self.tone: Tone = ""
        self.trophy: Trophy | None = None
        self.offers: list[tuple[Offer, str]] = []
        self.main_offer: Offer | None = (
            None  # it stands out; by default the first does, and "" is none
        )
        self.strip: list[StripKey] = []
        self.strip_name = ""  # for screen readers
        self.can_erase: bool | None = None  # None where the strip has no eraser
        self.scrub: tuple[int, int, int] | None = None  # the least, the most and the place
        self.buttons: dict[Button, ButtonState] = {}
        self.has_replay = False
        self.is_replaying = False
        self.is_idle = False  # nothing has been played, so there is room to invite the player

        # The shell fills in the rest.
        self.data: dict[str, object] = {}  # for <body>, such as "visited" for data-visited
        self.cues: list[tuple[Cue, int]] = []
        self.mode: ViewName | Literal["play"] = "play"
        self.language = ""
        self.clock: tuple[int, bool] | None = None  # milliseconds, and whether it runs
        self.news = ""  # of downloads and storage, which never takes the message's place
        self.loading: float | None = None  # the share of a download that the player waits for

    def head(self) -> int | None:
        """The knight's square."""
        return self.route.cell(self.shown - 1) if self.shown else self.knight

    def counted(self) -> str:
        """Such as "9 / 36", or a percentage for a board of 10,000 squares or more."""
        if self.counter or self.total < 10_000:
            return self.counter or f"{self.count} / {self.total}"
        return f"{100 * self.count // self.total}%"

    def look(self) -> tuple[object, ...]:
        """All that the canvas shows: two scenes with equal looks need only one drawing."""
        board = (self.route, self.shown, self.black, self.knight, self.photo, self.tints)
        extras = (self.demo, self.sums, self.elbows, self.heat)
        manner = (
            self.is_fleeting,
            self.is_line,
            self.is_blind,
            self.is_flat,
            self.is_quartered,
            self.tone,
        )
        numbers = (self.given, self.written, self.ghosts, self.deduced, self.labels, self.badges)
        moves = (self.legal, self.held, self.winning, self.cannot_win, self.run, self.figures)
        reasons = (self.noticed, self.trouble, self.barred, self.blunder)
        lines = (self.threads, self.links, self.new_links, self.broken_links, self.pencilled)
        return board, manner, numbers, moves, reasons, lines, extras

    def show_sums(self) -> None:
        """For a magic tour: the rows share the sum of all the numbers, and so do the columns."""
        board, whole = self.route.board, self.total * (self.total + 1) // 2
        self.sums = (whole // board.rows, whole // board.cols)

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

    def pick(self, value: str) -> None:
        """A key of the strip was chosen. The eraser's value is empty."""

    def key(self, cell: int, key: str) -> None:
        """A digit, "Backspace" or "Shift+Enter" was pressed with the cursor on a square."""

    def typed(self, cell: int, rest: str) -> None:
        """A square's name was typed, and then the rest, such as "=17". It may raise InputError."""
        if rest:
            raise bad_input("bad_name", text=excerpt(rest))
        self.tap(cell)

    def is_painting(self) -> bool:
        """Whether a drag is a brush stroke."""
        return False

    def stroke(self, cell: int, is_first: bool) -> None:
        """The brush is over a square."""

    def take_back_stroke(self) -> None:
        """The stroke turned out to be half of a pinch."""

    def settle(self) -> None:
        """After every change: drop stale work, and ask for what is now wanted."""

    def leave(self) -> None:
        """Another view is taking over."""
