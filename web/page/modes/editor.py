"""Paint a position: a game from another app, or a board of one's own."""

from knightcore.rules.board import Board, hole_cells
from knightcore.rules.position import Position, with_cells
from web.page.dom import el, enable, on, press, set_options, show, text
from web.page.model.game import Game
from web.page.model.route import Route, route_of
from web.page.model.scene import Scene
from web.page.model.words import t, told
from web.page.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App

_SIDES = range(1, 21)
_BRUSHES = ("hole", "knight", "end")


class Editor(Mode):
    """Another app's black squares are holes to the solver, and its knight is the start."""

    name = "editor"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._is_copy = False
        self._brush = "hole"
        self._rows = self._cols = 0
        self._holes: set[int] = set()
        self._knight: int | None = None
        self._end: int | None = None
        self._adds = True
        self._answer: dict[str, Any] = {}
        for brush in _BRUSHES:
            on("brush-" + brush, app.act, self._choose, brush)
        for side in ("edit-rows", "edit-cols"):
            on(side, app.act, self._resize, kind="change")
        on("edit-clear", app.act, self._clear)
        on("edit-go", app.act, self._go)
        on("edit-share", lambda: app.sheet("share").open(self._game()))

    def open(self, is_copy: bool) -> None:
        """What was painted last time is still there."""
        if not self._rows or is_copy != self._is_copy:
            board = self.app.play.game.route.board
            fits = board.rows in _SIDES and board.cols in _SIDES and not (is_copy and board.holes)
            self._rows, self._cols = (board.rows, board.cols) if fits else (6, 6)
            self._holes = set(hole_cells(board)) if fits else set()
            self._knight = self._end = None
        self._is_copy, self._brush = is_copy, "hole"
        self.title = "copy_title" if is_copy else "design"
        for name, side, key in (
            ("edit-rows", self._rows, "n_rows"),
            ("edit-cols", self._cols, "n_cols"),
        ):
            set_options(name, [(str(n), t(key, n=n)) for n in _SIDES], str(side))
        self.app.enter(self)
        self._changed()

    def _choose(self, brush: str) -> None:
        self._brush = brush

    def _clear(self) -> None:
        self._holes, self._knight, self._end, self._brush = set(), None, None, "hole"
        self._changed()

    def _resize(self) -> None:
        rows, cols = int(el("edit-rows").value), int(el("edit-cols").value)

        def moved(cell: "int | None") -> "int | None":
            if cell is None or cell // self._cols >= rows or cell % self._cols >= cols:
                return None
            return cell // self._cols * cols + cell % self._cols

        holes = {cell for cell in map(moved, self._holes) if cell is not None}
        self._holes = holes if len(holes) < rows * cols else set()
        self._knight, self._end = moved(self._knight), moved(self._end)
        self._rows, self._cols = rows, cols
        self._changed()

    def stroke(self, cell: int, is_first: bool) -> bool:
        if self._brush != "hole":
            return False
        if is_first:
            self._adds = cell not in self._holes
        if (cell in self._holes) != self._adds and cell not in (self._knight, self._end):
            if not self._adds:
                self._holes.remove(cell)
            elif len(self._holes) + 1 < self._rows * self._cols:
                self._holes.add(cell)
            self.app.act(self._changed)
        return True

    def tap(self, cell: int) -> None:
        if self.stroke(cell, True):
            return
        self._holes.discard(cell)
        if self._brush == "knight":
            self._knight = None if cell == self._knight else cell
        else:
            self._end = None if cell == self._end else cell
        self._changed()

    def _changed(self) -> None:
        cols = self._cols
        board = Board(self._rows, cols, [divmod(cell, cols) for cell in self._holes])
        rules = Position(board, end=None if self._end is None else divmod(self._end, cols))
        self._route: Route = route_of(
            with_cells(rules, [] if self._knight is None else [self._knight])
        )
        self._answer = {}
        self.app.solver.cancel("aside")
        if not self._needs_knight():
            self.app.solver.ask("aside", "judge", self._answer.update, wire=self._route.wire())

    def _needs_knight(self) -> bool:
        return self._is_copy and self._knight is None

    def _game(self) -> Game:
        return Game(self._route, self._route.length, {"painted": self._is_copy})

    def _go(self) -> None:
        self.app.new_game(self._game())
        if self._is_copy:
            self.app.play.solve(animate=False)

    def render(self) -> Scene:
        scene = Scene(self._route, self._route.length)
        scene.black_holes = self._is_copy
        kind = "copy" if self._is_copy else "design"
        guide = t(
            f"guide_{kind}_{self._brush}" if self._brush == "hole" else "guide_" + self._brush
        )
        status = self._answer.get("status")
        if status == "solved":
            scene.say(t("can_be_won"), guide)
        elif status:
            reason = self._answer["reason"]
            is_lost = status == "impossible"
            scene.point_out(reason)
            scene.say(t("cannot_be_won" if is_lost else "undecided"), told(reason), "bad")
        else:
            scene.say(t("paint_first" if self._needs_knight() else "thinking"), guide)
        for brush in _BRUSHES:
            press("brush-" + brush, brush == self._brush)
        text("brush-hole", t("brush_black" if self._is_copy else "brush_hole"))
        text("edit-go", t("show_moves" if self._is_copy else "play_it"))
        enable("edit-go", not self._needs_knight())
        show("edit-share", not self._is_copy)
        return scene
