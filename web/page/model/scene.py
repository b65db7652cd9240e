"""Everything that the screen shows at one moment. A mode fills it in, and the views draw it."""

from web.page.model.route import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Scene:
    def __init__(self, route: Route, shown: int) -> None:
        self.route = route
        self.shown = shown  # how many of the route's squares
        self.black_holes = False  # they stand for the visited squares of another app's game
        self.is_fleeting = False  # it will be gone before its numbers could be read
        self.legal: Sequence[int] = ()
        self.labels: dict[int, str] = {}  # in place of a legal square's dot
        self.winning: Sequence[int] = ()
        self.trouble: Sequence[int] = ()  # the squares that a reason speaks of
        self.blunder: int | None = None
        self.cannot_win: Callable[[int], object] | None = None
        self.lead = ""
        self.detail = ""
        self.spoken = ""  # for screen readers only
        self.tone = ""  # "bad", "won" or "large"

    def head(self) -> "int | None":
        return self.route.cell(self.shown - 1) if self.shown else None

    def look(self) -> "tuple[object, ...]":
        """All that the canvas shows: two scenes with equal looks need only one drawing."""
        board = (self.route, self.shown, self.black_holes, self.is_fleeting, self.tone)
        moves = (self.legal, self.labels, self.winning, self.cannot_win)
        return board, moves, self.trouble, self.blunder

    def point_out(self, reason: "dict[str, Any]") -> None:
        """Mark a reason's squares, unless they are merely all of the many that are left."""
        cells = reason.get("cells", ())
        if reason["key"] not in ("exhausted", "stuck") or len(cells) <= 3:
            self.trouble = cells

    def say(self, lead: str, detail: str = "", tone: str = "") -> None:
        self.lead, self.detail, self.tone = lead, detail, tone
