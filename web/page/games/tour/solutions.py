"""Solve and Another: asks the solver for a whole tour, and hands it to the player to watch."""

from __future__ import annotations

from collections.abc import Callable

from knightcore.rules.reasons import phrase
from web.page.games.kind import Referee
from web.page.games.tour.game import TourGame
from web.page.games.tour.replay import Replay
from web.page.model.route import Route, route_from
from web.protocol import Judged

_TRIES_FOR_ANOTHER = 12


class Solutions:
    def __init__(self, referee: Referee, game: TourGame, replay: Replay) -> None:
        self._services, self._give_away = referee.services, referee.give_away
        self._game, self._replay = game, replay
        self._seed = 0
        self._seen: list[str] = []  # the codes of the tours that have been shown

    def show(self, start: Route, if_none: Callable[[Judged], object]) -> None:
        """Shows a tour that begins with `start`, or else gives the verdict to `if_none`."""

        def answered(answer: Judged) -> None:
            if "track" in answer:
                self._take(answer, start)
            else:
                if_none(answer)

        self._services.solver.judge("main", start, True, answered)

    def show_another(self, tries: int = _TRIES_FOR_ANOTHER) -> None:
        """Shows a tour that has not been seen yet, from the moves that the player had made."""
        game, self._seed = self._game, self._seed + 1
        own = [state.shown for state in game.states[: game.at] if not state.route.replay_from]
        start = game.route.prefix(own[-1] if own else game.fixed)

        def answered(answer: Judged) -> None:
            code = answer["track"]["code"] if "track" in answer else game.route.track.code
            if code not in self._seen + [game.route.track.code]:
                self._take(answer, start)
            elif tries > 1 and "track" in answer:
                self.show_another(tries - 1)
            else:
                self._services.tell(phrase("no_other"), is_bad=False)

        self._services.solver.judge("main", start, True, answered, self._seed)

    def _take(self, answer: Judged, start: Route) -> None:
        game = self._game
        self._give_away()
        self._seen.append(answer["track"]["code"])
        game.push(route_from(game.route.blank, answer["track"], max(1, start.length)))
        self._replay.start_soon()
