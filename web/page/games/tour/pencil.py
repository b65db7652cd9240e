"""Notes on a shaped puzzle: links that the player draws between squares."""

from __future__ import annotations

from knightcore.rules.board import hole_cells, is_move
from web.page.games.tour.game import TourGame
from web.page.model.scene import Scene
from web.page.model.words import t


def run_ahead(game: TourGame) -> list[int]:
    """In a puzzle, the moves from here that offer no choice."""
    route = game.seen()
    while game.goal.is_puzzle and not game.is_paused():
        legal = route.legal(route.length)
        if len(legal) != 1:
            break
        route = route.extend(legal[0])
    return [route.cell(at) for at in range(game.shown, route.length)]


class Pencil:
    def __init__(self, game: TourGame) -> None:
        self._game = game
        self.is_on = False
        self.held: int | None = None  # the square that the next tap goes on from

    def toggle(self) -> None:
        self.is_on, self.held = not self.is_on, None

    def drop(self) -> None:
        self.held = None

    def tap(self, cell: int) -> None:
        game, first, self.held = self._game, self.held, None
        if cell in hole_cells(game.route.board) or cell == first:
            return
        if first is None or not is_move(game.route.board, first, cell):
            self.held = cell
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
        held = self.held
        scene.legal, scene.run = (), ()
        if held is not None:
            scene.noticed, scene.legal = [held], scene.route.moves_from(held, scene.shown - 1)
        if may_speak:
            scene.labels, scene.badges = {}, {}
            scene.say(t("pencil"), t("pencil_first" if held is None else "pencil_second"))
