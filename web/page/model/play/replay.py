"""Moves a game along a route that it already holds."""

from __future__ import annotations

from web.page.model.play.game import Game
from web.page.model.ports import Action
from web.page.model.services import Services

_HOP, _LONGEST, _SHORTEST_FRAME = 0.21, 7.0, 0.04  # seconds
_MOST_FOLLOWED = 400  # moves; with more, the whole board is shown


class Replay:
    def __init__(self, services: Services, game: Game) -> None:
        self._services, self._game = services, game
        self._cancel: Action | None = None
        self.is_due = False  # as soon as the route has been opened

    def is_running(self) -> bool:
        return self._cancel is not None

    def start_soon(self) -> None:
        self.is_due = self._game.route.replay_from > 0

    def resume(self) -> None:
        """From where it was paused, or else from where the solver took over."""
        game, services, clock = self._game, self._services, self._services.clock
        self.pause()
        length = game.route.length
        if services.settings.is_calm:
            game.seek(length)
            return
        if not game.is_paused():
            game.seek(game.route.replay_from)
        first, began = game.shown, clock.ticks()
        pace = min(_HOP, _LONGEST / max(1, length - first))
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
