"""Animates a route by moving the game's `shown` along it. The route itself is already whole."""

import js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from web.page.app import App
    from web.page.model.game import Game

_HOP_MS = 210
_LONGEST_MS = 7000


class Replay:
    def __init__(self, app: "App", ended: "Callable[[], None]") -> None:
        self._app, self._ended = app, ended
        self.is_playing = False

    def start(self, game: "Game") -> None:
        """From where the replay was paused, or else from where the solver took over."""
        view, length = self._app.view, game.route.length
        if view.is_calm():
            game.shown = length
            return
        if game.shown == length:
            game.shown = max(1, game.fixed, game.route.replay_from)
        first, began = game.shown, js.performance.now()
        pace = min(_HOP_MS, _LONGEST_MS / max(1, length - first))

        def frame(now: float) -> None:
            shown = min(length, first + int((now - began) / pace))
            if shown == game.shown < length:
                return
            game.shown = shown
            if shown == length:
                self.stop()
                self._ended()
            self._app.render()

        self.is_playing, view.on_frame = True, frame
        view.follows = pace > 40  # any faster, and following would be a blur
        view.redraw()

    def stop(self) -> None:
        view = self._app.view
        self.is_playing, view.on_frame, view.follows = False, None, True
