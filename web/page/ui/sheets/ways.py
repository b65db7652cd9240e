"""The ways to play: the hub, any size of board, the endless puzzles and the shelf."""

from __future__ import annotations

from knightcore.puzzles.catalogue import KINDS, Kind
from knightcore.rules.board import hole_cells, tour_length
from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.limits import MAX_PATTERNED, check_fits_page
from knightcore.rules.notation import parse_size
from knightcore.rules.position import Position
from knightcore.rules.reasons import phrase_of
from knightcore.rules.ruleset import Symmetry
from knightcore.rules.theorems import refute
from web.page.model.goals.level import LEVEL_COUNT
from web.page.model.opening import empty_game
from web.page.model.play.game import Game
from web.page.model.ports import Place
from web.page.model.storage.records import DIFFICULTIES, LEVELS, NUMBERED_DAYS, WON
from web.page.model.storage.shelf import MOST_KEPT
from web.page.model.words import page_error, result_text, t, told
from web.page.platform.dom import add, el, later, press, set_options, show, text
from web.page.ui.sheets.sheet import Sheet
from web.page.ui.sheets.thumbnail import add_thumbnail

_PRESETS = ((3, 4), (5, 5), (6, 6), (7, 7), (8, 8), (10, 9))
_LEADS_TO: tuple[Place, ...] = ("levels", "daily", "puzzles", "size", "shelf", "import")
_THUMBNAIL_SIDE = 16
_PATTERNS: tuple[tuple[str, Symmetry | None], ...] = (
    ("none", None),
    ("half", "half"),
    ("quarter", "quarter"),
    ("magic", None),
)


class Hub(Sheet):
    name = "hub"

    def wire(self) -> None:
        for place in _LEADS_TO:
            self._lead_to(place)
        for rows, cols in _PRESETS:
            self._add_preset(rows, cols)
        el("presets").append(el("open-size"))

    def _lead_to(self, place: Place) -> None:
        self.on("open-" + place, lambda: self.controller.open(place))

    def _add_preset(self, rows: int, cols: int) -> None:
        label = f"{rows}×{cols}"
        self.button(
            el("presets"), label, lambda: self.controller.start(empty_game(rows, cols)), "pill"
        )

    def fill(self) -> None:
        records, unfinished = self.services.records, len(self.services.shelf.unfinished())
        won, streak = len(records.table(LEVELS, WON)), records.streak()
        text("hub-levels", t("levels_won", n=won, total=LEVEL_COUNT) if won else t("levels_about"))
        is_done = records.entry((NUMBERED_DAYS, records.today()))[0] & WON
        state = t("daily_done" if is_done else "daily_open")
        text("hub-daily", state + (" · " + t("streak", n=streak) if streak else ""))
        text("hub-shelf", t("shelf_count", n=unfinished))
        show("open-shelf", unfinished)


class Size(Sheet):
    name = "size"

    def wire(self) -> None:
        self.on("size-form", self._start, "submit")
        self.on("size-form", lambda: None, "input")

    def fill(self) -> None:
        rules = self.controller.play.game.route.rules
        el("size-rows").value, el("size-cols").value = str(rules.board.rows), str(rules.board.cols)
        el("size-closed").checked = rules.closed and not rules.symmetry
        options = [(name, t("pattern_" + name)) for name, _ in _PATTERNS]
        set_options("size-pattern", options, "magic" if rules.magic else rules.symmetry or "none")

    def show(self) -> None:
        self._check()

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
            self.controller.opener.board(rules)


class Puzzles(Sheet):
    name = "puzzles"

    def wire(self) -> None:
        self._kind: Kind = "numbers"
        self.choice(["puzzles-" + kind for kind in KINDS], self._choose)
        self.choice(["puzzle-" + each for each in DIFFICULTIES], self._begin)
        self.on("open-worksheet", lambda: self.controller.open("worksheet"))

    def _choose(self, at: int) -> None:
        self._kind = KINDS[at]

    def _begin(self, at: int) -> None:
        self.controller.navigation.close_sheets()
        self.controller.opener.puzzle(self._kind, DIFFICULTIES[at])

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
        text("shelf-about", t("shelf_about", n=MOST_KEPT))
        self._names = self.services.shelf.unfinished()
        self._add_next(self._names)

    def _add_next(self, names: list[str]) -> None:
        """One to a task, since opening a save takes a slow phone a while."""
        if names and names is self._names:
            name = names.pop(0)
            game = self.services.shelf.peek(name)
            if game:
                self._add(name, game)
            later(0, lambda: self._add_next(names))

    def _add(self, name: str, game: Game) -> None:
        board, goal, black = game.route.board, game.goal, len(game.goal.black)
        line = add(el("shelf-list"), "div", "", "row")
        entry = self.button(line, "", lambda: self.controller.take_from_shelf(name))

        def toggle() -> None:
            """The line stays where it is, so that a slip can be undone."""
            self.services.shelf.set_kept(name, entry.disabled)
            entry.disabled = not entry.disabled
            remove.textContent = t("put_back" if entry.disabled else "remove")

        remove = self.button(line, t("remove"), toggle, "remove")
        add(entry, "b", goal.title(game.route.rules))
        count = f"{game.shown + black:,} / {tour_length(board) + black:,}"
        add(entry, "span", f"{goal.shelf_label(bool(game.address))} · {count}")
        stride = (max(board.rows, board.cols) - 1) // _THUMBNAIL_SIDE + 1
        rows, cols = range(0, board.rows, stride), range(0, board.cols, stride)
        layers: tuple[list[tuple[int, int]], list[tuple[int, int]]] = ([], [])
        is_known = game.route.length < 2000 and game.route.is_open()
        for row in rows:
            for col in cols:
                cell = row * board.cols + col
                if cell in goal.black or cell not in hole_cells(board):
                    is_black = is_known and not game.route.is_free(cell, game.shown)
                    layers[is_black].append((row // stride, col // stride))
        add_thumbnail(entry, (len(rows), len(cols)), layers[0], layers[1])
