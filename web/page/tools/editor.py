"""Painting a position: a game from another app, a board of one's own, or a numbered puzzle."""

from __future__ import annotations

from collections.abc import Callable

from knightcore.rules.board import Board
from knightcore.rules.reasons import phrase
from web.page.model.game import Game, Setup
from web.page.model.ports import Brush
from web.page.model.saving.shelf import Shelf
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import names_text, t, told
from web.page.tools.questions import Questions
from web.page.tools.sketch import Sketch, sketch_of
from web.protocol import Frame, Judged, Scanned

LONGEST_SIDE = 20
_MOST_UNDONE = 100


class Editor(View):
    def __init__(self, services: Services, shelf: Shelf, start: Callable[[Game], None]) -> None:
        self._services, self._shelf, self._start = services, shelf, start
        self._history: list[Sketch] = []
        self._setup: Setup | None = None
        self._judged: Setup | None = None
        self._finished: Game | None = None
        self._verdict: Judged | None = None

    @property
    def sketch(self) -> Sketch:
        return self._history[-1]

    def _reset(self, sketch: Sketch) -> None:
        self._history, self._setup, self._finished = [sketch], None, None
        self.brush: Brush = "number" if sketch.numbers else self.brushes()[0]
        self.number = max(list(sketch.numbers.values()) + [0]) + 1  # what that brush writes next
        self.photo: Frame | None = None
        self.questions = Questions(self._services.solver, [], [])
        self._adds = self._is_doubtful = self._is_touched = False
        self._name = self._replaces = ""  # on the shelf
        self._services.tab.put("draft", "copy" if sketch.is_copy else "design")

    def begin(self, is_copy: bool, board: Board) -> None:
        """A board that is half made stays, since Back is easily pressed by mistake."""
        if not (
            self._history and self._is_touched and self.sketch.is_copy == is_copy and not self.photo
        ):
            fits = max(board.rows, board.cols) <= LONGEST_SIDE and not board.holes
            self._reset(Sketch(is_copy, board.rows if fits else 6, board.cols if fits else 6))

    def resume(self) -> None:
        """After a reload."""
        if not self._history:
            name = self._services.tab.get("draft")
            draft = self._shelf.take(name)
            if draft:
                self.load(draft)
            else:
                self._reset(Sketch(name != "design", 6, 6))

    def load(self, game: Game) -> None:
        """A draft, or the beginning of a game to correct. One just made here keeps its picture."""
        setup = game.setup()
        if setup and game is not self._finished:
            self._reset(sketch_of(setup))
        if game.goal.is_draft:
            self._name, self._is_touched = game.name, game.goal.is_own
        elif len(game.states) == 1:
            self._replaces = game.name

    def load_scan(self, seen: Scanned) -> None:
        cols, name = seen["cols"], self._name if self._history and not self._is_touched else ""
        sketch = Sketch(not seen["clues"], seen["rows"], cols)
        sketch.holes = {divmod(cell, cols) for cell in seen["holes"]}
        sketch.numbers = {divmod(cell, cols): step for step, cell in seen["clues"]}
        if sketch.is_copy:
            sketch.painted = {divmod(cell, cols) for cell in seen["visited"]}
            sketch.order = [divmod(cell, cols) for cell in seen["route"]]
            sketch.marks = (
                {} if seen["knight"] is None else {"knight": divmod(seen["knight"], cols)}
            )
        self._reset(sketch)
        self.photo, self._is_doubtful, self._name = seen["frame"], not seen["sure"], name
        self.questions = Questions(self._services.solver, seen["rivals"], seen["doubts"])
        self.brush = "knight" if sketch.painted and not sketch.marks else self.brush

    def brushes(self) -> tuple[Brush, ...]:
        return (
            ("black", "knight", "start", "hole")
            if self.sketch.is_copy
            else ("hole", "number", "knight", "end")
        )

    def choose(self, brush: Brush) -> None:
        self.brush = brush

    def set_number(self, text: str) -> None:
        is_number = 0 < len(text) < 5 and not text.strip("0123456789")
        self.number = int(text) if is_number else 0

    def _change(self, is_a_step: bool = True) -> Sketch:
        if is_a_step:
            self._history = self._history[-_MOST_UNDONE:] + [self.sketch.copy()]
        self._setup, self._is_touched = None, True
        return self.sketch

    def can_undo(self) -> bool:
        return len(self._history) > 1

    def undo(self) -> None:
        if self.can_undo():
            self._history.pop()
            self._change(is_a_step=False)
            if self.brush not in self.brushes():
                self.brush = self.brushes()[0]

    def can_switch(self) -> bool:
        return bool(self.photo and (self.sketch.numbers or len(self.sketch.known_order()) > 1))

    def switch(self) -> None:
        """Between a numbered game and a numbered puzzle, where the reader chose wrongly."""
        if self.can_switch():
            sketch = self._change().switched()
            self._history[-1], self.number = sketch, max(list(sketch.numbers.values()) + [0]) + 1
            self.brush = "black" if sketch.is_copy else "number"
            self.questions = Questions(self._services.solver, [], self.questions.cells())

    def answer(self, is_yes: bool) -> None:
        if rival := self.questions.asked:
            if is_yes:
                self._change().take(rival)
            self.questions.drop(rival[0][0])
            self._judged = None

    def clear(self) -> None:
        sketch = self._change()
        self._history[-1], self.number = Sketch(sketch.is_copy, sketch.rows, sketch.cols), 1

    def invert(self) -> None:
        sketch = self._change()
        squares = {(row, col) for row in range(sketch.rows) for col in range(sketch.cols)}
        if sketch.is_copy:
            sketch.painted = squares - sketch.painted - sketch.holes
        else:
            sketch.holes = squares - sketch.holes - set(sketch.marks.values()) - set(sketch.numbers)

    def resize(self, rows: int, cols: int) -> None:
        sketch = self._change()
        sketch.rows, sketch.cols = rows, cols

    def is_painting(self) -> bool:
        return self.brush in ("black", "hole")

    def stroke(self, cell: int, is_first: bool) -> None:
        sketch = self._change(is_a_step=is_first)
        square, ours, other = divmod(cell, sketch.cols), sketch.painted, sketch.holes
        self.questions.drop(cell)
        if is_first and self.brush == "black" and sketch.move_last(square, takes_back=True):
            self._adds = square in sketch.painted
            return
        if self.brush == "hole":
            ours, other = other, ours
        if is_first:
            self._adds = square not in ours
        is_marked = self.brush == "hole" and (
            square in sketch.marks.values() or square in sketch.numbers
        )
        if (square in ours) != self._adds and not is_marked:
            (ours.add if self._adds else ours.discard)(square)
            other.discard(square)

    def take_back_stroke(self) -> None:
        self.undo()

    def tap(self, cell: int) -> None:
        square, area = divmod(cell, self.sketch.cols), self.sketch.rows * self.sketch.cols
        self.questions.drop(cell)
        moved = self.sketch.copy()
        if self.is_painting():
            self.stroke(cell, True)
        elif self.brush == "knight" and moved.move_last(square, takes_back=False):
            self._change()
            self._history[-1] = moved
        elif self.brush == "number" and square in self.sketch.numbers:
            self.number = self._change().numbers.pop(square)  # ready to be put elsewhere
        elif self.brush == "number" and not 0 < self.number <= area:
            self._services.tell(phrase("need_number", total=area))
        elif self.brush == "number":
            sketch = self._change()
            sketch.numbers = {each: n for each, n in sketch.numbers.items() if n != self.number}
            sketch.numbers[square], self.number = self.number, self.number + 1
            sketch.holes.discard(square)
        elif self.sketch.marks.get(self.brush) == square:
            del self._change().marks[self.brush]
        else:
            self._change().marks[self.brush] = square
            self.sketch.holes.discard(square)

    def setup(self) -> Setup:
        if not self._setup:
            self._setup = self.sketch.setup()
        return self._setup

    def is_ready(self) -> bool:
        return self.setup().route.length > 0 or not self.setup().black

    def settle(self) -> None:
        """An untouched reading is saved for a reload, but takes no place on the shelf."""
        setup, services = self.setup(), self._services
        if self._judged is setup:
            return
        if self._is_touched or (self.photo and not self._replaces):
            draft = self.sketch.game(self._is_touched, is_draft=True)
            draft.file_as(self._name)
            self._shelf.save(draft, is_in_play=False)
            self._name = draft.name
            services.tab.put("draft", draft.name)
        self._judged, self._verdict = setup, None
        services.solver.cancel("verdict")
        is_begun = self._is_touched or not self.sketch.is_copy or setup.route.length > 0
        self.questions.pause(self.is_ready() and is_begun)
        if self.is_ready() and is_begun:
            services.solver.judge("verdict", setup.route, False, self._hear)

    def _hear(self, verdict: Judged) -> None:
        self._verdict = verdict
        self.questions.weigh(self.sketch, verdict)

    def can_finish(self) -> bool:
        return self.is_ready() and not (self.questions.asked or self.questions.is_weighing)

    def leave(self) -> None:
        self._judged = None

    def finish(self) -> None:
        """The game takes the place of the draft, and of the unplayed game that it corrects."""
        if self.can_finish():
            self._finished = self.sketch.game()
            self._start(self._finished)
            for name in (self._name, self._replaces):
                self._shelf.remove(name)
            self._name, self._replaces, self._is_touched = "", "", False

    def scene(self) -> Scene:
        setup, verdict, is_copy = self.setup(), self._verdict, self.sketch.is_copy
        scene = Scene(setup.route, setup.route.length, setup.black)
        scene.title, scene.photo = t("copy_title" if is_copy else "design"), self.photo
        if (start := self.sketch.mark("start")) is not None:
            scene.badges = {start: "1"}
        guide = t("guide_" + self.brush)
        scene.noticed = self.questions.cells()
        strays = self.sketch.strays() if is_copy and self.photo else []
        if self.questions.asked:
            cell, state = self.questions.asked[0]
            scene.noticed = [cell]
            name = names_text(setup.route.board, [cell])
            scene.say(t("is_it_" + state, name=name), t("scan_depends"))
        elif strays or (is_copy and self.photo and not self.sketch.alternates()):
            scene.trouble = strays
            fault = t("scan_strays" if strays else "order_none")
            scene.say(t("scan_doubtful"), fault + "\n" + t("scan_legend"))
        elif self.photo and self.is_ready():
            lead = t("scan_doubtful" if self._is_doubtful else "scan_check")
            if scene.noticed:
                guide = t("thinking" if self.questions.is_weighing else "scan_outlined")
            scene.say(lead, guide + "\n" + t("scan_legend") if is_copy else guide)
        elif not self.is_ready():
            scene.say(t("place_knight" if self.brush == "knight" else "choose_knight"), guide)
        elif not verdict:
            scene.say(t("paint_first"), guide)
        elif verdict["reason"] and not is_copy:
            lead = t("cannot_be_won" if verdict["status"] == "impossible" else "undecided")
            scene.trouble = verdict["reason"]["cells"]
            scene.say(lead, told(verdict["reason"]["said"]), "bad")
        elif "is_only" in verdict:
            scene.say(t("one_answer" if verdict["is_only"] else "several_answers"), guide)
        else:
            keys = {"solved": "can_be_won", "impossible": "cannot_be_won", "unknown": "undecided"}
            scene.say(t(keys[verdict["status"]]), guide)
        return scene
