"""Painting a position: a game from another app, or a board of one's own."""

from __future__ import annotations

from collections.abc import Callable

from knightcore.rules.board import Board, hole_cells
from knightcore.rules.position import Position, last_of, with_cells
from web.page.model.copied import copied_game, with_holes
from web.page.model.game import Game
from web.page.model.goals import goal_of
from web.page.model.ports import Brush
from web.page.model.route import route_of
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import t, told
from web.protocol import Frame, Judged, Scanned

LONGEST_SIDE = 20


class Editor(View):
    """`painted` holds the squares that look black, so the knight can come and go over them."""

    def __init__(self, services: Services, start: Callable[[Game], None]) -> None:
        self._services, self._start = services, start
        self.rows = self.cols = 0
        self._game: Game | None = None
        self._judged: Game | None = None
        self._verdict: Judged | None = None

    def _reset(self, is_copy: bool, rows: int, cols: int) -> None:
        self.is_copy, self.rows, self.cols = is_copy, rows, cols
        self.brush: Brush = "black" if is_copy else "hole"
        self.photo: Frame | None = None
        self._painted: set[int] = set()
        self._holes: set[int] = set()
        self._marks: dict[Brush, int] = {}  # the knight, the start and the last square
        self._before_stroke = (self._painted, self._holes)
        self._adds = self._is_closed = self._is_doubtful = self._is_touched = False
        self._name = self._replaces = ""  # on the shelf
        self._game = None
        self._services.tab.put("draft", "copy" if is_copy else "design")

    def begin(self, is_copy: bool, board: Board) -> None:
        """A board that is half made stays, since Back is easily pressed by mistake."""
        if not (self.rows and self._is_touched and self.is_copy == is_copy and not self.photo):
            fits = max(board.rows, board.cols) <= LONGEST_SIDE and not board.holes
            self._reset(is_copy, board.rows if fits else 6, board.cols if fits else 6)

    def resume(self) -> None:
        """After a reload."""
        if not self.rows:
            name = self._services.tab.get("draft")
            draft = self._services.shelf.take(name)
            if draft:
                self.load(draft)
            else:
                self._reset(name != "design", 6, 6)

    def load(self, game: Game) -> None:
        """A draft, or the beginning of a game to correct."""
        rules, goal = game.route.rules, game.goal
        self._reset(goal.kind == "copied", rules.board.rows, rules.board.cols)
        self._holes, self._painted = set(hole_cells(rules.board) - goal.black), set(goal.black)
        self._is_closed = rules.closed
        knight = game.route.cell(0) if game.fixed and game.route.is_open() else None
        marks: list[tuple[Brush, int | None]] = [
            ("knight", knight),
            ("start", goal.data.get("start")),
            ("end", last_of(rules)),
        ]
        self._marks = {brush: cell for brush, cell in marks if cell is not None}
        if self.is_copy and knight is not None:
            self._painted.add(knight)
        if goal.data.get("is_draft"):
            self._name, self._is_touched = game.name, True
        elif len(game.states) == 1:
            self._replaces = game.name

    def load_scan(self, seen: Scanned) -> None:
        self._reset(True, seen["rows"], seen["cols"])
        self._painted, self._holes = set(seen["visited"]), set(seen["holes"])
        self.photo, self._is_doubtful = seen["frame"], not seen["sure"]
        if seen["knight"] is not None:
            self._marks["knight"] = seen["knight"]
        elif self._painted:
            self.brush = "knight"
        self._change()

    def brushes(self) -> tuple[Brush, ...]:
        return ("black", "knight", "start", "hole") if self.is_copy else ("hole", "knight", "end")

    def choose(self, brush: Brush) -> None:
        self.brush = brush

    def _change(self) -> None:
        self._game, self._is_touched = None, True

    def clear(self) -> None:
        self._painted, self._holes, self._marks = set(), set(), {}
        self.brush = self.brushes()[0]
        self._change()

    def invert(self) -> None:
        squares = set(range(self.rows * self.cols))
        if self.is_copy:
            self._painted = squares - self._painted - self._holes
        else:
            self._holes = squares - self._holes - set(self._marks.values())
        self._change()

    def resize(self, rows: int, cols: int) -> None:
        old = self.cols
        moved = {
            row * old + col: row * cols + col
            for row in range(min(rows, self.rows))
            for col in range(min(cols, old))
        }
        self._painted = {moved[cell] for cell in self._painted if cell in moved}
        self._holes = {moved[cell] for cell in self._holes if cell in moved}
        self._marks = {brush: moved[cell] for brush, cell in self._marks.items() if cell in moved}
        self.rows, self.cols = rows, cols
        self._change()

    def is_painting(self) -> bool:
        return self.brush in ("black", "hole")

    def stroke(self, cell: int, is_first: bool) -> None:
        ours, other = self._painted, self._holes
        if self.brush == "hole":
            ours, other = other, ours
        if is_first:
            self._adds = cell not in ours
            self._before_stroke = (set(self._painted), set(self._holes))
        is_marked = self.brush == "hole" and cell in self._marks.values()
        if (cell in ours) != self._adds and not is_marked:
            (ours.add if self._adds else ours.discard)(cell)
            other.discard(cell)
            self._change()

    def take_back_stroke(self) -> None:
        self._painted, self._holes = self._before_stroke
        self._change()

    def tap(self, cell: int) -> None:
        if self.is_painting():
            self.stroke(cell, True)
            return
        self._holes.discard(cell)
        if self._marks.get(self.brush) == cell and self.brush != "knight":
            del self._marks[self.brush]
        else:
            self._marks[self.brush] = cell
        self._change()

    def _kept_square(self) -> int | None:
        """A board needs a square, so the last one cannot be painted out."""
        area = self.rows * self.cols
        if "knight" in self._marks or len(self._painted) + len(self._holes) < area:
            return None
        return max(self._painted or self._holes)

    def game(self) -> Game:
        if not self._game:
            self._game = self._build()
        return self._game

    def _build(self) -> Game:
        knight, start, end = (self._marks.get(brush) for brush in ("knight", "start", "end"))
        spared = {knight, self._kept_square()}
        board = with_holes(Board(self.rows, self.cols), frozenset(self._holes - spared))
        if self.is_copy:
            black = self._painted | (set() if start is None else {start})
            return copied_game(board, frozenset(black - spared), knight, start)
        last = None if end is None else divmod(end, self.cols)
        rules = Position(board, (), self._is_closed, last)
        route = route_of(with_cells(rules, [] if knight is None else [knight]))
        return Game(route, route.length, goal_of({"kind": "challenge", "is_own": True}))

    def is_ready(self) -> bool:
        return "knight" in self._marks or not (self.is_copy and self.game().goal.black)

    def settle(self) -> None:
        game, services = self.game(), self._services
        if self._is_touched:
            draft = self._build()
            draft.name, draft.goal.data["is_draft"] = self._name, True
            services.shelf.save(draft, is_in_play=False)
            self._name = draft.name
            services.tab.put("draft", draft.name)
        if self._judged is not game:
            self._judged, self._verdict = game, None
            services.solver.cancel("verdict")
            if self.is_ready() and (self._is_touched or not self.is_copy or self._marks):
                services.solver.judge("verdict", game.route, False, self._hear)

    def _hear(self, verdict: Judged) -> None:
        self._verdict = verdict

    def leave(self) -> None:
        self._judged = None

    def finish(self) -> None:
        """The game takes the place of the draft, and of the unplayed game that it corrects."""
        if self.is_ready():
            self._start(self._build())
            for name in (self._name, self._replaces):
                self._services.shelf.remove(name)
            self._name, self._replaces, self._is_touched = "", "", False

    def scene(self) -> Scene:
        game, verdict = self.game(), self._verdict
        scene = Scene(game.route, game.route.length, game.goal.black)
        scene.title, scene.photo = t("copy_title" if self.is_copy else "design"), self.photo
        if "start" in self._marks:
            scene.badges = {self._marks["start"]: "1"}
        guide = t("guide_" + self.brush)
        if self.photo and self.is_ready():
            scene.say(t("scan_doubtful" if self._is_doubtful else "scan_check"), guide)
        elif not verdict:
            scene.say(t("paint_first" if self.is_ready() else "place_knight"), guide)
        elif verdict["reason"] and not self.is_copy:
            lead = t("cannot_be_won" if verdict["status"] == "impossible" else "undecided")
            scene.trouble = verdict["reason"]["cells"]
            scene.say(lead, told(verdict["reason"]["said"]), "bad")
        else:
            keys = {"solved": "can_be_won", "impossible": "cannot_be_won", "unknown": "undecided"}
            scene.say(t(keys[verdict["status"]]), guide)
        return scene
