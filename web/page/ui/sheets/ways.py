"""The ways to play: any size of board, the endless puzzles and the shelf."""

from __future__ import annotations

from knightcore.puzzles.catalogue import KINDS, Kind
from knightcore.rules.board import hole_cells
from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.limits import MAX_PATTERNED, check_fits_page
from knightcore.rules.notation import parse_size
from knightcore.rules.position import Position
from knightcore.rules.reasons import phrase_of
from knightcore.rules.ruleset import Symmetry
from knightcore.rules.theorems import refute
from web.page.games.kind import fetch_kind
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Goal
from web.page.model.goals.results import result_text
from web.page.model.route import route_of
from web.page.model.storage.records import DIFFICULTIES
from web.page.model.words import page_error, t, told
from web.page.platform.dom import add, el, later, press, put, set_options, show, text
from web.page.ui.sheets.sheet import Sheet
from web.page.ui.thumbnail import add_thumbnail
from web.protocol import Coded

_THUMBNAIL_SIDE = 16
_MAGIC = Position(parse_size("8"), magic=True)
_PATTERNS: tuple[tuple[str, Symmetry | None], ...] = (
    ("none", None),
    ("half", "half"),
    ("quarter", "quarter"),
    ("magic", None),
)


class Size(Sheet):
    name = "size"

    def wire(self) -> None:
        self.on("size-form", self._start, "submit")
        self.on("size-form", lambda: None, "input")
        self.on("magic-watch", self._watch_magic)
        self.on("magic-puzzle", self._play_magic_puzzle)

    def fill(self) -> None:
        rules = self.controller.game.picture().route.blank
        if self.services.tab.get("size") == "magic":  # the home sheet has asked for it
            self.services.tab.put("size", "")
            rules = _MAGIC
        el("size-rows").value, el("size-cols").value = str(rules.board.rows), str(rules.board.cols)
        el("size-closed").checked = rules.closed and not rules.symmetry
        options = [(name, t("pattern_" + name)) for name, _ in _PATTERNS]
        set_options("size-pattern", options, "magic" if rules.magic else rules.symmetry or "none")

    def show(self) -> None:
        rules = self._check()
        is_magic = rules and rules.magic
        show("size-magic", is_magic)
        put("size-go", "className", "pill wide" if is_magic else "pill strong wide")
        if rules == _MAGIC:
            self.note(t("magic_rare"))

    def _watch_magic(self) -> None:
        controller = self.controller
        controller.opener.begin(Setup(route_of(_MAGIC)), Goal(), lambda: controller.referee.solve())

    def _play_magic_puzzle(self) -> None:
        def begin(answer: Coded) -> None:
            self.controller.follow({"t": answer["code"]})

        self.controller.navigation.close_sheets()
        self.services.solver.magic_puzzle(self.services.seed(), begin)

    def _check(self) -> Position | None:
        """Says at once if the size is bad, or if the board has no tour."""
        sides = {name: el("size-" + name).value.strip() for name in ("rows", "cols")}
        for name in ("rows", "cols"):
            if not sides[name]:
                self.note(t("need_" + name), True)
                return None
        try:
            board = parse_size(sides["rows"] + "x" + sides["cols"])
            check_fits_page(board.rows, board.cols)
        except (InputError, LimitError) as error:
            self.note(
                t("need_numbers") if error.key == "bad_size" else told(page_error(error)), True
            )
            return None
        pattern, symmetry = _PATTERNS[el("size-pattern").selectedIndex]
        rules = Position(
            board, closed=el("size-closed").checked, symmetry=symmetry, magic=pattern == "magic"
        )
        if pattern != "none" and board.rows * board.cols > MAX_PATTERNED:
            self.note(t("pattern_limit", limit=f"{MAX_PATTERNED:,}"), True)
            return None
        reason = refute(rules)
        self.note(told(phrase_of(reason)) if reason else "")
        return rules

    def _start(self) -> None:
        rules = self._check()
        if rules:
            self.controller.opener.begin(Setup(route_of(rules)), Goal())


class Puzzles(Sheet):
    name = "puzzles"

    def wire(self) -> None:
        self._kind: Kind = "numbers"
        self.choice(["puzzles-" + kind for kind in KINDS], self._choose)
        self.choice(["puzzle-" + each for each in DIFFICULTIES], self._begin)
        self.on("open-worksheet", self._open_worksheet)

    def _open_worksheet(self) -> None:
        self.controller.tools.worksheet.choose(self._kind, "easy")
        self.controller.open("worksheet")

    def _choose(self, at: int) -> None:
        self._kind = KINDS[at]

    def _begin(self, at: int) -> None:
        self.controller.follow({"puzzle": DIFFICULTIES[at], "kind": self._kind})

    def show(self) -> None:
        text("puzzles-about", t("puzzles_about_" + self._kind))
        for kind in KINDS:
            press("puzzles-" + kind, kind == self._kind)
        for each in DIFFICULTIES:
            best, solved = self.services.records.best(self._kind, each)
            about = (
                t("best", result=result_text(*best), n=solved)
                if best
                else t(f"about_{self._kind}_{each}")
            )
            text("record-" + each, about)


class Shelf(Sheet):
    name = "shelf"

    def fill(self) -> None:
        el("shelf-list").replaceChildren()
        self._names = self.controller.shelf.unfinished()
        self._add_next(self._names)

    def _add_next(self, names: list[str]) -> None:
        """One to a task, since opening a save takes a slow phone a while."""
        if names and names is self._names:
            name, shelf = names.pop(0), self.controller.shelf

            def add_it() -> None:
                if names is self._names and (game := shelf.peek(name)):
                    self._add(name, game)

            if kind := shelf.kind_of(name):
                fetch_kind(self.services.downloads, kind, add_it)
            later(0, lambda: self._add_next(names))

    def _add(self, name: str, game: Game) -> None:
        picture, goal = game.picture(), game.goal
        board = picture.route.board
        line = add(el("shelf-list"), "div", "", "row")
        entry = self.button(line, "", lambda: self.controller.take_from_shelf(name))

        def toggle() -> None:
            """The line stays where it is, so that a slip can be undone."""
            self.controller.shelf.set_kept(name, entry.disabled)
            entry.disabled = not entry.disabled
            remove.textContent = t("put_back" if entry.disabled else "remove")

        remove = self.button(line, t("remove"), toggle, "remove")
        add(entry, "b", game.title())
        is_link = game.address and not goal.score
        label = "draft" if goal.is_draft else "link" if is_link else game.played_for()
        add(entry, "span", f"{t('kind_' + label)} · {picture.counted()}")
        stride = (max(board.rows, board.cols) - 1) // _THUMBNAIL_SIDE + 1
        rows, cols = range(0, board.rows, stride), range(0, board.cols, stride)
        layers: tuple[list[tuple[int, int]], list[tuple[int, int]]] = ([], [])
        numbered = set(picture.given) | set(picture.written) | set(picture.figures)
        for row in rows:
            for col in cols:
                cell = row * board.cols + col
                if cell in picture.black or cell not in hole_cells(board):
                    is_black = cell in numbered or not picture.route.is_free(cell, picture.shown)
                    layers[is_black].append((row // stride, col // stride))
        add_thumbnail(entry, (len(rows), len(cols)), layers[0], layers[1])
