"""A copied game in play: it is led on if it can be won, and shown the way back if it cannot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from knightcore.rules.board import hole_cells, with_holes
from knightcore.rules.position import Position, with_cells
from web.page.games.copied.game import CopiedGame, copied_game
from web.page.games.copied.way_back import tell_way_back
from web.page.games.kind import Shell
from web.page.games.tour.referee import TourReferee
from web.page.model.game import Setup
from web.page.model.goals.goal import Goal
from web.page.model.ports import Action
from web.page.model.route import route_from, route_of
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import names_text, t
from web.protocol import Judged

if TYPE_CHECKING:
    from knightcore.reasoning.retracing import Retraced


class CopiedReferee(TourReferee):
    game: CopiedGame

    def __init__(self, services: Services, game: CopiedGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._way_back: Retraced | None = None
        self._led: object = None  # the advice for which a route has been asked
        self._retraced: object = None  # and that for which the way back has

    def commands(self) -> dict[str, Action]:
        own: dict[str, Action] = {
            "whole": self._start_afresh,
            "step-back-there": self._start_after_undoing,
            "ask-again": lambda: self._retrace(()),
        }
        return dict(super().commands(), **own)

    def begin(self) -> None:
        """Its route is not played as a film, since the player has to copy each move."""

    def settle(self) -> None:
        super().settle()
        game, advice, solver = self.game, self.advice, self.services.solver
        if self._led is not advice and game.route.is_open():
            self._led, self._way_back = advice, None
            if not game.at and not game.is_guided() and advice.verdict == "none":
                solver.judge("main", game.route, True, self._lead)
        if self._retraced is not advice and advice.loss and game.black and self._is_as_copied():
            self._retraced = advice
            black, trail = sorted(game.black), list(game.trail)
            solver.retrace(advice.route, black, game.start, trail, self._hear_way_back)

    def _is_as_copied(self) -> bool:
        """Whether the screen shows a position that the other app can be in."""
        game = self.game
        return not game.is_guided() and (not game.black or game.shown == game.fixed)

    def _lead(self, answer: Judged) -> None:
        game = self.game
        if "track" in answer:
            game.lead_along(route_from(game.route.blank, answer["track"], max(1, game.shown)))
        else:
            self.advice.hear(answer)

    def _hear_way_back(self, answer: Retraced) -> None:
        self._way_back = answer

    def tap(self, cell: int) -> None:
        found = self._way_back
        if found and not found["landing"] and cell in found["choices"] and self.advice.step is None:
            self._retrace(tuple(found["known"] + [cell]))
        else:
            super().tap(cell)

    def _retrace(self, trail: tuple[int, ...]) -> None:
        self.game.recall(self.game.black, self.game.start, trail)
        self.advise_again()

    def _start_from(self, cells: list[int], black: frozenset[int], start: int | None) -> None:
        real = self.game.real_board()
        route = route_of(with_cells(Position(with_holes(real, hole_cells(real) | black)), cells))
        self.shell.start(copied_game(Setup(route, 0, black, start), Goal(is_own=True)))

    def _start_after_undoing(self) -> None:
        game, loss = self.game, self.advice.loss
        if self._way_back and (landing := self._way_back["landing"]):
            self._start_from([landing[1]], frozenset(landing[0]), game.start)
        elif loss:
            self._start_from(game.route.cells()[: loss["kept"] or 0], frozenset(), game.start)

    def _start_afresh(self) -> None:
        """From the player's own start, if that is known to win."""
        game, found, loss = self.game, self._way_back, self.advice.loss
        if game.black:
            first, marked = (found["first"], game.start) if found else (None, None)
        else:
            marked = game.route.cell(0) if game.route.length else None
            first = marked if loss and loss["kept"] else None
        self._start_from([] if first is None else [first], frozenset(), marked)

    def scene(self) -> Scene:
        scene, game, advice = super().scene(), self.game, self.advice
        scene.buttons["edit"] = "on"
        scene.offers = [offer for offer in scene.offers if offer[0] != "bigger"]
        if advice.verdict == "impossible" and advice.step is None and self._is_as_copied():
            tell_way_back(scene, game, advice.loss, self._way_back)
        elif game.is_paused() and scene.count == 1 and not scene.is_replaying:
            scene.detail = self._where_to_start() + "\n" + scene.detail
        return scene

    def _where_to_start(self) -> str:
        board, first, marked = self.game.route.board, self.game.route.cell(0), self.game.start
        name = names_text(board, [first])
        if marked is None or marked == first:
            return t("start_there", name=name)
        return t("start_instead", refused=names_text(board, [marked]), name=name)
