"""Moves a game along a route that it already holds."""

from __future__ import annotations

from web.page.games.tour.game import TourGame
from web.page.model.ports import Action
from web.page.model.services import Services

_HOP, _CALM_HOP, _LONGEST, _SHORTEST_FRAME = 0.24, 0.5, 8.0, 0.04  # seconds
_MOST_FOLLOWED = 400  # moves; with more, the whole board is shown


class Replay:
    def __init__(self, services: Services, game: TourGame) -> None:
        self._services, self._game = services, game
        self._cancel: Action | None = None
        self.is_due = False  # as soon as the route has been opened

    def is_running(self) -> bool:
        return self._cancel is not None

    def start_soon(self) -> None:
        self.is_due = self._game.route.replay_from > 0

    def resume(self) -> None:
        """Unasked. Someone who wants little motion gets the finished route at once."""
        if self._services.settings.is_calm:
            self.seek(self._game.route.length)
        else:
            self.play()

    def play(self) -> None:
        """From where it was paused, or else from where the solver took over."""
        game, services, clock = self._game, self._services, self._services.clock
        self.pause()
        length = game.route.length
        if not game.is_paused():
            game.seek(game.route.replay_from)
        first, began = game.shown, clock.ticks()
        hop, longest = (_CALM_HOP, 4 * _LONGEST) if services.settings.is_calm else (_HOP, _LONGEST)
        pace = min(hop, longest / max(1, length - first))
        if length - first > _MOST_FOLLOWED:
            services.cue("fit")

        def advance() -> None:
            game.seek(first + int((clock.ticks() - began) / pace + 0.1))
            self._cancel = None
            if game.is_paused():
                self._cancel = clock.after(max(pace, _SHORTEST_FRAME), advance)
            elif game.route.is_won():
                services.cue("win")
            services.changed()

        self._cancel = clock.after(pace, advance)

    def pause(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel, self.is_due = None, False

    def seek(self, shown: int) -> None:
        self.pause()
        self._game.seek(shown)

    def skip(self) -> None:
        if self.is_running() or self.is_due:
            self.seek(self._game.route.length)
