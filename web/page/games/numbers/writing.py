"""How numbers get onto the grid: by tap, by drag, from the strip and from the keyboard."""

from __future__ import annotations

from knightcore.rules.board import hole_cells, is_move, neighbours
from knightcore.rules.errors import bad_input, excerpt
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import Phrase, phrase
from web.page.games.kind import Referee, Shell
from web.page.games.numbers.game import Grid, NumbersGame
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import joined, t

_DOUBLE_TAP = 0.4  # seconds


class Writer(Referee):
    """The player holds one thing at a time: a number on the grid, to go on from; an empty square,
    to choose a number for; or a number from the strip, to choose a square for."""

    game: NumbersGame

    def __init__(self, services: Services, game: NumbersGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self.held: int | None = None  # a square
        self.armed = 0  # a number from the strip
        self.refuted: tuple[int, int] | None = None  # a step and a cell that a hint called wrong
        self._is_down = False  # the number below the held one is written, and not the one above
        self._is_chosen = False  # the held square was tapped, so the strip changes its number
        self._digits: tuple[int, int, Grid, Grid] | None = None  # cell, value, before and after
        self._grid: Grid | None = None  # that the hold belongs to
        self._before_stroke: Grid | None = None
        self._anchor: int | None = None  # the number to go on from, which outlasts a stray tap
        self._written_by_tap: tuple[int, float] = (-1, 0)  # the cell, and when

    def settle(self) -> None:
        """After Undo, Redo or Restart, the player goes on from the last number written."""
        game = self.game
        if self._grid is not game.grid:
            self._grid, self.armed, self._digits, self.refuted = game.grid, 0, None, None
            written = game.grid.written
            self.go_on_from(written[-1][0] if written else game.cells().get(1))

    def _lacking(self, cell: int | None) -> list[int]:
        """The missing numbers next to this square's, the one that will be written first."""
        step = self.game.steps().get(-1 if cell is None else cell, 0)
        around = (step - 1, step + 1) if self._is_down else (step + 1, step - 1)
        return [each for each in around if step and self.game.is_missing(each)]

    def hold(self, cell: int | None, is_chosen: bool = False) -> None:
        self.held, self.armed, self._is_chosen, self._is_down = cell, 0, is_chosen, False
        self._anchor = cell

    def go_on_from(self, cell: int | None, is_down: bool = False) -> None:
        """Where that number has joined up with others, the hold moves to their far end."""
        cells, board = self.game.cells(), self.game.board
        self.hold(cell)
        self._is_down = is_down
        step, way = self.game.steps().get(-1 if cell is None else cell, 0), -1 if is_down else 1
        while step and not self._lacking(cells[step]) and step + way in cells:
            if not is_move(board, cells[step], cells[step + way]):
                return
            step += way
        if step and self._lacking(cells[step]):
            self.held = self._anchor = cells[step]

    def next_number(self) -> int:
        """What a tap on a marked square writes, or 0."""
        return self.armed or (self._lacking(self._anchor) + [0])[0]

    def marked(self) -> list[int]:
        """For a number from the strip, the squares that join it to those beside it."""
        game, step = self.game, self.next_number()
        anchors = [game.cells()[n] for n in (step - 1, step + 1) if n in game.cells()]
        anchors = anchors if self.armed else [self._anchor or 0]
        if not step or not anchors:
            return []
        cells = [cell for cell in neighbours(game.board, anchors[0]) if game.is_empty(cell)]
        cells = [cell for cell in cells if (step, cell) != self.refuted]
        return [cell for cell in cells if not anchors[1:] or is_move(game.board, cell, anchors[1])]

    def write(self, cell: int, step: int) -> None:
        """0 rubs out."""
        game, name = self.game, cell_name(self.game.board, cell)
        if cell in hole_cells(game.board):
            self._refuse(cell, phrase("tap_hole", name=name))
        elif cell in game.given:
            self._refuse(cell, phrase("numbers.is_given", step=game.given[cell], name=name))
        elif step in game.puzzle.rules.cell_at:
            name = cell_name(game.board, game.cells()[step])
            self._refuse(cell, phrase("numbers.is_given", step=step, name=name))
        elif step > game.total:
            self._refuse(cell, phrase("need_number", total=game.total))
        elif game.steps().get(cell, 0) != step:
            is_down = game.steps().get(-1 if self._anchor is None else self._anchor) == step + 1
            before = game.steps().get(cell, 0)
            self.correcting(lambda: game.write(cell, step))
            self._grid, self._digits = game.grid, None
            self.go_on_from(cell, is_down)
            if not step:  # the run goes on from the number before the one that was rubbed out
                self._anchor = game.cells().get(before - 1, game.cells().get(1))
            if any(cell in link for link in game.pairs(False)):
                self.hold(cell, is_chosen=True)  # so that the strip corrects it
            self.after_writing(cell, step)

    def after_writing(self, cell: int, step: int) -> None:
        self.services.cue("write", cell)

    def _refuse(self, cell: int, said: Phrase) -> None:
        self.services.cue("refuse", cell)
        self.services.tell(said)

    def tap(self, cell: int) -> None:
        game, now = self.game, self.services.clock.ticks()
        last, self._written_by_tap = self._written_by_tap, (-1, 0)
        self.pause()
        if cell in hole_cells(game.board):
            self._refuse(cell, phrase("tap_hole", name=cell_name(game.board, cell)))
        elif cell == last[0] and now < last[1] + _DOUBLE_TAP and not game.is_empty(cell):
            pass  # a double tap writes once, and the player goes on from there
        elif (self.armed and cell not in game.given) or cell in self.marked():
            self.write(cell, self.next_number())
            self._written_by_tap = (cell, now)
        elif game.is_empty(cell):
            self.held, self._is_chosen = cell, True
        elif cell == self.held and len(self._lacking(cell)) == 2:
            self._is_down, self._is_chosen = not self._is_down, True
        else:
            self.hold(cell, is_chosen=True)

    def pause(self) -> None:
        super().pause()
        self._digits = None

    def _can_change(self) -> bool:
        return self.held is not None and self.held not in self.game.given

    def pick(self, value: str) -> None:
        """The number goes on the square that was tapped last, or else on the next to be."""
        self.pause()
        step, held = int(value or 0), self.held
        is_open = self._is_chosen or not step or self.game.is_empty(held or 0)
        if held is not None and self._can_change() and is_open:
            self.write(held, step)
        else:
            armed = step * (step != self.armed)
            self.hold(None)
            self.armed = armed

    def is_painting(self) -> bool:
        return not self.game.is_solved()

    def stroke(self, cell: int, is_first: bool) -> None:
        """A straight drag between two squares a jump apart crosses no other marked square."""
        if is_first:
            self._before_stroke = self.game.grid
            self.tap(cell)
        elif not self.armed and cell in self.marked():
            self.write(cell, self.next_number())

    def take_back_stroke(self) -> None:
        game = self.game
        if self._before_stroke in game.states:
            game.go_to(game.states.index(self._before_stroke))

    def key(self, cell: int, key: str) -> None:
        """A digit goes on from the digits before it, and Undo takes the whole number back."""
        game, digits = self.game, self._digits
        if key == "Backspace":
            self.write(cell, 0)
        elif key.isdigit():
            value = int(key)
            if digits and digits[0] == cell and digits[1] * 10 + value <= game.total:
                value += digits[1] * 10
                if digits[2] is not digits[3]:
                    game.undo()
            before = game.grid
            self._grid = before
            if value in game.puzzle.rules.cell_at and value * 10 <= game.total:
                self.hold(cell, is_chosen=True)  # it can only be the start of a longer number
            elif value:
                self.write(cell, value)
            self._digits = (cell, value, before, game.grid)

    def typed(self, cell: int, rest: str) -> None:
        """`c3=17` writes, and `c3=` rubs out."""
        text = rest[1:].strip()
        if not rest.startswith("="):
            super().typed(cell, rest)
        elif len(text) > 5 or text.strip("0123456789"):
            raise bad_input("bad_clue", text=excerpt(text))
        else:
            self.pause()
            self.write(cell, int(text or 0))

    def show_hold(self, scene: Scene) -> None:
        """Marks what is held, and says what the next tap does."""
        game, step, held = self.game, self.next_number(), self.held
        scene.held, scene.legal = held, self.marked()
        scene.ghosts = {cell: step for cell in scene.legal if cell != held}
        if self._digits and self._digits[2] is self._digits[3]:
            scene.ghosts[self._digits[0]] = self._digits[1]
        missing = [each for each in range(1, game.total + 1) if game.is_missing(each)]
        lit = step
        if held is not None and game.is_empty(held):
            missing, lit = self._likeliest_first(missing, held), 0
        scene.strip = [(str(each), str(each), each == lit) for each in missing]
        scene.strip_name = t("numbers.strip")
        scene.can_erase = self._can_change() and held in game.steps()
        scene.say(*self._hold_words(step, bool(scene.legal)))

    def _likeliest_first(self, steps: list[int], cell: int) -> list[int]:
        """A number is likelier for each placed neighbour, such as 7 or 9 for 8, that is a jump
        from this square. It comes last if one of them is not, or if a hint has ruled it out."""
        cells, board = self.game.cells(), self.game.board

        def rank(step: int) -> tuple[bool, int, int]:
            joins = [is_move(board, cell, cells[n]) for n in (step - 1, step + 1) if n in cells]
            return not all(joins) or (step, cell) == self.refuted, -sum(joins), step

        return sorted(steps, key=rank)

    def _hold_words(self, step: int, has_marks: bool) -> tuple[str, str]:
        game, held = self.game, self.held
        if self.armed:
            return t("numbers.place", step=step), t("numbers.place_detail")
        if held is None:
            return t("numbers.choose"), t("numbers.choose_detail")
        name, number = cell_name(game.board, held), game.steps().get(held, 0)
        if not number:
            return t("numbers.empty", name=name), t("numbers.empty_detail")
        if not step:
            detail = t("numbers.change" if self._can_change() else "numbers.choose_detail")
            return t("numbers.joined", step=number), detail
        if not has_marks:
            return t("numbers.no_room", step=step), t("numbers.no_room_detail", a=number)
        other = self._lacking(held)[1:]
        turn = t("numbers.turn", a=number, step=other[0]) if other else ""
        return t("numbers.next", a=number, step=step), joined([t("numbers.next_detail"), turn])
