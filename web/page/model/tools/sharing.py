"""What is shared: a link, a sentence to go with it, and files that follow the same choice."""

from __future__ import annotations

from knightcore.rules.board import tour_length
from knightcore.rules.limits import MAX_SHARED
from knightcore.rules.link import CHALLENGE, LONGEST_CHOICES, WATCH, encode
from knightcore.rules.position import rules_of
from web.page.model.play.game import Game
from web.page.model.play.route import Route
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Coded, Format, Judged

FORMATS: tuple[Format, ...] = ("grid", "names", "digits", "csv", "json", "svg", "png")


class Sharing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.game: Game | None = None  # None for the player's progress
        self.route: Route | None = None
        self.is_watch = self.is_hopeless = self._is_hurried = False
        self.query = ""  # empty while the worker makes it
        self.message = ""  # to the friend
        self.choices = 0  # counts them, so that pictures of an earlier one can be dropped

    def open(self, game: Game) -> None:
        self.game, self.is_hopeless = game, False
        is_whole = game.shown == tour_length(game.route.board) > 1
        self.choose(is_whole and not game.goal.score)
        if game.goal.warns_if_hopeless:
            self._services.solver.judge("warning", game.route.prefix(game.fixed), False, self._hear)

    def hurry(self) -> None:
        """The tap that opened the sheet is to send its message too."""
        self._is_hurried = True

    def take_hurry(self) -> bool:
        was_hurried, self._is_hurried = self._is_hurried, False
        return was_hurried

    def has_message(self) -> bool:
        """Whether the words belong with the link, wherever it is pasted."""
        return bool(self.game and self.game.goal.score)

    def filed(self) -> Route | None:
        """What a file holds: a finished game's whole route, whatever its link keeps back."""
        return (
            self.game.route
            if self.game and self.game.route.is_won() and not self.game.is_paused()
            else self.route
        )

    def _hear(self, verdict: Judged) -> None:
        self.is_hopeless = verdict["status"] == "impossible"

    def open_progress(self) -> None:
        self.game, self.route, self.is_hopeless = None, None, False
        self.query, self.message = "progress=" + self._services.records.code(), t("carry_message")
        self.choices += 1

    def has_choice(self) -> bool:
        return bool(self.game and self.game.route.length > max(1, self.game.fixed))

    def is_too_long(self) -> bool:
        return len(self.query) > MAX_SHARED

    def _to_try(self, game: Game) -> Route:
        """What is on the screen, unless that would give the answer away."""
        if game.goal.score:
            return game.route.prefix(0 if rules_of(game.route.rules).clues else game.fixed)
        if game.shown == tour_length(game.route.board):
            return game.route.prefix(max(1, game.fixed, game.route.replay_from))
        return game.seen()

    def choose(self, is_watch: bool) -> None:
        game = self.game
        if not game:
            return
        route = self.route = game.route if is_watch else self._to_try(game)
        self.is_watch, self.query, self.choices = is_watch, "", self.choices + 1
        self._services.solver.cancel("sheet", "link")
        self.message, more = game.goal.share(route, is_watch)
        if game.goal.address() and not is_watch:
            self.query = more
        else:
            self._encode(
                route, WATCH if is_watch else CHALLENGE * (0 < route.length == game.fixed), more
            )

    def _encode(self, route: Route, purpose: int, more: str) -> None:
        def coded(answer: Coded) -> None:
            self.query = "t=" + answer["code"] + ("&" + more if more else "")

        track = route.track
        if route.length <= LONGEST_CHOICES and route.is_open():
            coded({"code": encode(route.position(), purpose)})
        elif route.kept == track.length == tour_length(route.board):
            coded({"code": track.code})  # a whole tour opens as a replay anyway
        else:
            self._services.solver.code(route, purpose, coded)

    def about(self) -> str:
        """Tells the sender what the friend will get."""
        game, route = self.game, self.route
        if not game or not route:
            return t("carry_about")
        if game.goal.score and not self.is_watch:
            return t("shares_puzzle")
        black = len(game.goal.black)
        shown, total = route.length + black, tour_length(route.board) + black
        key = "shares_route" if self.is_watch else "shares_position"
        return t(key, shown=f"{shown:,}", total=f"{total:,}")

    def file_name(self, kind: Format | None, picture: str = "") -> str:
        """`picture` is "card" or "qr"."""
        if not self.route:
            return "knight-progress-qr.png" if picture else "knight-progress.txt"
        stem = f"knight-{self.route.board.rows}x{self.route.board.cols}"
        if picture:
            return f"{stem}-{picture}.png"
        return f"{stem}-{kind}.txt" if kind in FORMATS[:3] else f"{stem}.{kind}"
