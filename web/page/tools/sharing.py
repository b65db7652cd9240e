"""What is shared: a link, a sentence to go with it, and files that follow the same choice."""

from __future__ import annotations

from knightcore.rules.board import tour_length
from knightcore.rules.limits import MAX_SHARED
from knightcore.rules.link import LONGEST_CHOICES, encode
from web.page.model.game import Game, Parcel
from web.page.model.route import Route
from web.page.model.saving.carrying import packed_games
from web.page.model.saving.shelf import Shelf
from web.page.model.services import Services
from web.page.model.words import t
from web.protocol import Coded, Format, Judged

FORMATS: tuple[Format, ...] = ("grid", "names", "digits", "csv", "json", "svg", "png")


class Sharing:
    def __init__(self, services: Services, shelf: Shelf) -> None:
        self._services, self._shelf = services, shelf
        self.game: Game | None = None  # None for the player's progress
        self.parcel: Parcel | None = None
        self.is_watch = self.is_hopeless = self._is_hurried = self._is_line = False
        self.query = ""  # empty while the worker makes it
        self.message = ""  # to the friend
        self.choices = 0  # counts them, so that pictures of an earlier one can be dropped

    def open(self, game: Game, is_line: bool) -> None:
        """`is_line` is whether the screen shows the game as one line."""
        self.game, self.is_hopeless, self._is_line = game, False, is_line
        self.choose(game.is_worth_watching())
        if game.goal.name == "challenge" and (setup := game.setup()):
            self._services.solver.judge("warning", setup.route, False, self._hear)

    def hurry(self) -> None:
        """The tap that opened the sheet is to send its message too."""
        self._is_hurried = True

    def take_hurry(self) -> bool:
        was_hurried, self._is_hurried = self._is_hurried, False
        return was_hurried

    def has_message(self) -> bool:
        """Whether the words belong with the link, wherever it is pasted."""
        return bool(self.parcel and self.parcel.is_a_message)

    def style(self) -> str:
        """A picture is saved as the screen shows it."""
        return "line" if self.is_watch and self._is_line else "numbers"

    def filed(self) -> Route | None:
        """What a file holds. It is what the link holds, so that no file can give more away."""
        return self.parcel.picture.route if self.parcel and self.parcel.has_files else None

    def _hear(self, verdict: Judged) -> None:
        self.is_hopeless = verdict["status"] == "impossible"

    def open_progress(self) -> None:
        self.game, self.parcel, self.is_hopeless = None, None, False
        self.query, self.message = "progress=" + self._services.records.code(), t("carry_message")
        if games := packed_games(self._shelf):
            self.query += "&games=" + games
        self.choices += 1

    def has_choice(self) -> bool:
        return bool(self.game and self.game.can_be_watched())

    def is_too_long(self) -> bool:
        return len(self.query) > MAX_SHARED

    def choose(self, is_watch: bool) -> None:
        game = self.game
        if not game:
            return
        parcel = self.parcel = game.parcel(is_watch)
        self.is_watch, self.query, self.choices = is_watch, "", self.choices + 1
        self._services.solver.cancel("sheet", "link")
        invitation = None if is_watch else game.goal.invitation()
        if invitation:
            parcel.message, parcel.fields = invitation
            parcel.about, parcel.is_a_message, parcel.has_files = t("shares_puzzle"), True, False
        parcel.has_files = parcel.has_files and game.goal.name != "daily"
        self.message = parcel.message
        if parcel.purpose is None or (invitation and game.goal.address()):
            self.query = parcel.fields
        else:
            self._encode(parcel.picture.route, parcel.purpose, parcel.fields)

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
        return self.parcel.about if self.parcel else t("carry_about")

    def file_name(self, kind: Format | None, picture: str = "") -> str:
        """`picture` is "card" or "qr"."""
        if not self.parcel:
            return "knight-progress-qr.png" if picture else "knight-progress.txt"
        board = self.parcel.picture.route.board
        stem = f"knight-{board.rows}x{board.cols}"
        if picture:
            return f"{stem}-{picture}.png"
        return f"{stem}-{kind}.txt" if kind in FORMATS[:3] else f"{stem}.{kind}"
