"""Notes on a puzzle: links between squares, and numbers worked outward from any known one."""

from __future__ import annotations

from knightcore.rules.board import hole_cells, is_move, tour_length
from knightcore.rules.position import rules_of
from web.page.model.play.game import Game
from web.page.model.scene import Scene
from web.page.model.words import t


def written(game: Game) -> dict[int, int]:
    """The step pencilled on each cell, but for those that the route has overtaken."""
    notes = {cell: -step for cell, step in game.marks if step < 0}
    return {c: n for c, n in notes.items() if n > game.shown and game.route.is_free(c, game.shown)}


def run_ahead(game: Game) -> list[int]:
    """In a puzzle, the moves from here that offer no choice or that the player has pencilled."""
    route, notes = game.seen(), written(game)
    while game.has_pencil() and not game.is_paused():
        legal = route.legal(route.length)
        legal = [cell for cell in legal if notes.get(cell) == route.length + 1] or legal
        if len(legal) != 1:
            break
        route = route.extend(legal[0])
    return [route.cell(at) for at in range(game.shown, route.length)]


class Pencil:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.is_on = False
        self.held: int | None = None  # the square that the next tap goes on from
        self._other: int | None = None  # what the number just written could be instead

    def toggle(self) -> None:
        self.is_on = not self.is_on
        self.drop()

    def drop(self) -> None:
        self.held = self._other = None

    def _numbers(self) -> dict[int, int]:
        game, rules = self._game, rules_of(self._game.route.rules)
        numbers = written(game)
        numbers.update(rules.step_on)
        numbers.update(
            {game.route.cell(at): at + 1 for at in range(game.shown if rules.clues else 0)}
        )
        return numbers

    def _lacking(self, cell: int) -> list[int]:
        """The numbers next to this square's that are not yet on the board, the higher first."""
        numbers, total = self._numbers(), tour_length(self._game.route.board)
        steps = (numbers[cell] + 1, numbers[cell] - 1) if cell in numbers else ()
        return [step for step in steps if 0 < step <= total and step not in numbers.values()]

    def _write(self, cell: int, step: int | None) -> None:
        kept = [m for m in self._game.marks if m[1] >= 0 or (m[0] != cell and -m[1] != step)]
        self._game.mark(tuple(kept + ([(cell, -step)] if step else [])))

    def tap(self, cell: int) -> None:
        game, first, other = self._game, self.held, self._other
        board, lacking = game.route.board, [] if first is None else self._lacking(first)
        self.drop()
        if cell in hole_cells(board):
            return
        if cell == first:
            if cell in written(game):
                self._write(cell, other)
                self.held = cell if other else None
        elif first is None or not is_move(board, first, cell) or cell in self._numbers():
            self.held = cell
        elif lacking:
            self._write(cell, lacking[0])
            self.held, self._other = cell, lacking[1] if lacking[1:] else None
        else:
            link = (min(first, cell), max(first, cell))
            others = tuple(mark for mark in game.marks if mark != link)
            game.mark(others if link in game.marks else others + (link,))

    def link(self, a: int, b: int) -> None:
        self.drop()
        self.tap(a)
        self.tap(b)
        self.drop()

    def show(self, scene: Scene, may_speak: bool) -> None:
        held, has_numbers = self.held, bool(rules_of(scene.route.rules).clues)
        scene.legal, scene.run = (), ()
        if held is not None:
            scene.noticed, scene.legal = [held], scene.route.moves_from(held, scene.shown - 1)
        if not may_speak:
            return
        scene.labels, scene.badges = {}, {}
        lacking = [] if held is None else self._lacking(held)
        if held is None:
            detail = t("pencil_numbers" if has_numbers else "pencil_first")
        elif lacking:
            scene.legal = [cell for cell in scene.legal if cell not in self._numbers()]
            detail = t("pencil_write", step=lacking[0])
        else:
            detail = t("pencil_second")
        if held is not None and held in written(self._game):
            detail += "\n" + (
                t("pencil_flip", step=self._other) if self._other else t("pencil_rub")
            )
        scene.say(t("pencil"), detail)
