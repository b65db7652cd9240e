"""What the page and the solver say to each other. Only types: the page does not load it."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from knightcore.puzzles.catalogue import Kind
from knightcore.reasoning.coaching import Coached
from knightcore.reasoning.retracing import Retraced
from knightcore.reasoning.steps import Point
from knightcore.rules.reasons import Phrase, Status

# A position: a link code, the squares kept of that code's route, and further cells.
# So the page never has to walk a long route itself.
Wire: TypeAlias = tuple[str, int, list[int]]

# A channel holds one job. A new job replaces the old, whose answer is then dropped.
Channel: TypeAlias = Literal[
    "main", "verdict", "moves", "sheet", "link", "warning", "picture", "puzzle", "longest"
]
Verdict: TypeAlias = Literal["none"] | Status
Method: TypeAlias = Literal["plain", "backtrack", "guided", "warnsdorff", "table", "random", "auto"]
Format: TypeAlias = Literal["grid", "names", "digits", "csv", "json", "svg", "png"]
Frame: TypeAlias = list[tuple[float, float]]  # corners, clockwise from the top left, as shares
# Another reading of a picture: the cells that it reads otherwise, each with its state there.
Rival: TypeAlias = list[tuple[int, Literal["free", "visited", "hole", "knight"]]]


class TrackData(TypedDict):
    """A long route comes as two typed arrays, of which `steps` gives each cell's number."""

    code: str
    length: int
    cells: Sequence[int]
    steps: NotRequired[Sequence[int]]


class Judge(TypedDict):
    op: Literal["judge"]
    wire: Wire
    whole: bool  # whether to send the tour
    seed: int


class Judged(TypedDict):
    status: Status
    reason: Point | None
    track: NotRequired[TrackData]
    is_only: NotRequired[bool]  # of a numbered puzzle's answer, where that is known


class FindLongest(TypedDict):
    op: Literal["longest"]
    wire: Wire


class Furthest(TypedDict):
    track: TrackData
    is_proved: bool


class Describe(TypedDict):
    op: Literal["describe"]
    wire: Wire


class Described(TypedDict):
    marvels: list[Phrase]
    figures: Phrase


class MakeWorksheet(TypedDict):
    op: Literal["worksheet"]
    kind: Kind
    level: str
    seed: int
    site: str


class Printed(TypedDict):
    puzzles: list[tuple[str, list[str]]]  # each solution's link code, and its puzzle's QR code


class Explain(TypedDict):
    op: Literal["explain"]
    wire: Wire
    given: int  # squares that cannot be blamed


class Explained(TypedDict):
    status: Status
    cell: int | None
    kept: int | None
    about: int  # the squares of the route that the steps speak of
    deduced: bool
    steps: list[Point]
    notice: Point | None


class Coach(TypedDict):
    op: Literal["coach"]
    wire: Wire
    written: list[tuple[int, int]]  # steps and their cells
    favoured: str


class Weigh(TypedDict):
    op: Literal["weigh"]
    wire: Wire


class Weighed(TypedDict):
    moves: list[tuple[int, Status]]


class Retrace(TypedDict):
    op: Literal["retrace"]
    wire: Wire
    black: list[int]
    start: int | None
    trail: list[int]


class Count(TypedDict):
    op: Literal["count"]
    wire: Wire
    cells: list[int]


class Counted(TypedDict):
    ways: list[tuple[int, str]]  # as text, because JavaScript would round a large count


class MakePuzzle(TypedDict):
    op: Literal["puzzle"]
    kind: Kind
    level: str
    seed: int
    seen: list[int]


class MakeMagic(TypedDict):
    op: Literal["magic"]
    seed: int


class Encode(TypedDict):
    op: Literal["code"]
    wire: Wire
    purpose: int


class Coded(TypedDict):
    code: str


class Open(TypedDict):
    op: Literal["open"]
    wire: Wire


class Opened(TypedDict):
    track: TrackData


class Export(TypedDict):
    op: Literal["export"]
    wire: Wire
    kind: Format
    style: str  # of a picture


class Exported(TypedDict):
    file: object


class Draw(TypedDict):
    op: Literal["picture"]
    wire: Wire
    shown: int
    window: list[int]  # top, left, bottom, right, and squares to a pixel


class Drawn(TypedDict):
    width: int
    height: int
    pixels: object


class Read(TypedDict):
    op: Literal["read"]
    size: tuple[int, int]  # of the board in play, to fall back on
    settings: str
    pick: int


class WasRead(TypedDict):
    rules: str
    track: TrackData
    count: int  # of the routes in the text
    fault: Point | None
    assumed: list[Phrase]
    flip: str | None


class MakeQr(TypedDict):
    op: Literal["qr"]
    text: str


class Qr(TypedDict):
    rows: list[str] | None  # None for too long a text


class Scan(TypedDict):
    op: Literal["scan"]
    width: int
    height: int
    grid: tuple[Frame, int, int] | None  # from the player, with its rows and columns


class Scanned(TypedDict):
    frame: Frame
    rows: int
    cols: int
    visited: list[int]
    holes: list[int]
    knight: int | None
    sure: bool
    route: list[int]  # empty where the order is not known
    clues: list[tuple[int, int]]
    doubts: list[int]
    rivals: list[Rival]


class Trial(TypedDict):
    wire: Wire
    method: Method
    seed: int
    order: str


class Watch(TypedDict):
    op: Literal["watch"]
    trial: Trial
    steps: int  # 0 is as many as fit in a slice
    fresh: bool


class NextTour(TypedDict):
    op: Literal["tour"]
    wire: Wire
    number: int


class Figures(TypedDict):
    status: Status | None
    attempts: str
    retreats: str
    depth: int
    seconds: float


class Snapshot(TypedDict):
    figures: Figures
    track: TrackData
    digits: str
    links: list[tuple[int, int]]
    note: Point | None


class Race(TypedDict):
    op: Literal["race"]
    trial: Trial


class Raced(TypedDict):
    lanes: list[tuple[Method, Figures]]


class MapEffort(TypedDict):
    op: Literal["effort"]
    trial: Trial


class Mapped(TypedDict):
    starts: list[tuple[int, Status, int]]  # each with its attempts
    limit: int


# The page's own interpreter can answer these too.
Question: TypeAlias = Judge | Explain | Coach | Weigh | Retrace | FindLongest
Request: TypeAlias = (
    Question
    | Count
    | Describe
    | MakeWorksheet
    | MakePuzzle
    | MakeMagic
    | Encode
    | Open
    | Export
    | Draw
    | Read
    | MakeQr
    | Scan
    | Watch
    | NextTour
    | Race
    | MapEffort
)
Answer: TypeAlias = (
    Judged
    | Explained
    | Coached
    | Weighed
    | Retraced
    | Counted
    | Furthest
    | Described
    | Printed
    | Coded
    | Opened
    | Exported
    | Drawn
    | WasRead
    | Qr
    | Scanned
    | Snapshot
    | Raced
    | Mapped
)


class Slice(TypedDict):
    """Asks for one slice of a channel's job. The first brings the request."""

    channel: Channel
    live: list[Channel]
    request: Request | None


class Reply(TypedDict):
    """Before `done`, any `answer` is news on the way."""

    done: bool
    answer: Answer | None
    error: Phrase | None
