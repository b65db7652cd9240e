"""Input becomes a command. One commit step then saves, drops stale work and shows the result."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypedDict

from knightcore.rules.errors import LimitError
from knightcore.rules.query import parse_query
from web.page.games.kind import KINDS, Referee, kind_named
from web.page.model.dashboard import show_buttons, show_news
from web.page.model.downloads import MORE
from web.page.model.game import Game
from web.page.model.goals.goal import Fields, Goal, query_of
from web.page.model.inviting import Invitations
from web.page.model.navigation import Navigation
from web.page.model.opening import Opener, empty_game
from web.page.model.ports import Action, Button, Offer, Place
from web.page.model.saving.shelf import Shelf
from web.page.model.saving.tabs import caught_up
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import has_words, page_error
from web.protocol import Channel

if TYPE_CHECKING:
    from web.page.tools.tools import Tools

_VIEW_CHANNELS: tuple[Channel, ...] = ("main", "verdict", "moves", "longest")
_PATIENCE = 3  # seconds. A move made after waiting this long means that the player has moved on.


class Bookmark(TypedDict):
    """What a tab remembers through a reload."""

    game: str
    places: list[Place]


def _is_lobby(fields: Fields) -> bool:
    """Whether a link holds a kind's name and nothing more."""
    kind = fields.get("game", "")
    return query_of(fields) == "game=" + kind and bool(KINDS.get(kind))


class Controller:
    def __init__(self, services: Services) -> None:
        self.services, self.shelf = services, Shelf(services)
        self.viewers: list[Callable[[Scene], object]] = []
        # This stands in until there is a game, so that only that game's kind is imported.
        self.referee = Referee(services, Game(None, Goal()), self)
        self.view: View = self.referee
        self.opener = Opener(services, self.shelf, self.start)
        self.navigation = Navigation(
            services, lambda before, after: self.tools.prepare(before, after, self.referee)
        )
        self.invitations = Invitations(services, self.shelf)
        self._tools: Tools | None = None
        self._has_game = self._is_busy = False
        self._to_reopen: list[Place] = []  # once the words and the game are here
        self._has_clock = True  # this tab is in sight, and no other is playing its game
        self._waiting_since: float | None = None  # for a game or a sheet that was asked for
        self._has_stalled = False  # that wait has met a failure
        services.watchers.append(self.commit)

    @property
    def game(self) -> Game:
        return self.referee.game

    def _referee_of(self, game: Game) -> Referee:
        self.services.solver.cancel(*_VIEW_CHANNELS)
        return kind_named(game.kind).referee(self.services, game, self)

    def begin(self, query: str, spoken: list[str], bookmark: Bookmark | None) -> None:
        """Nothing is shown until there is a game, which for a level or a day takes a download."""
        services, opener = self.services, self.opener
        self._is_busy, fields = True, {}
        try:
            fields = parse_query(query)
        except LimitError as error:
            services.tell(page_error(error), "bad_link")
        services.settings.find_language(fields.get("lang", ""), spoken)
        if not (bookmark and opener.saved(bookmark["game"], self._take_up_again)):
            if _is_lobby(fields):
                self.open_lobby(fields["game"])
            else:
                opener.follow(fields, is_shared=True)
        if not (self._has_game or opener.awaited or opener.is_making()):
            opener.saved(self.shelf.last_name(), self._take_up_again)
        self.invitations.is_greeting = not query_of(fields)
        self.invitations.is_returning = not bookmark
        self._to_reopen = bookmark["places"] if bookmark else []
        if "worksheet" in fields and not bookmark:
            services.tab.put("worksheet", fields["worksheet"])
            self._to_reopen = ["worksheet"]
        self._is_busy = False
        self.commit()

    def _take_up_again(self, name: str) -> None:
        if game := self.shelf.take_as_left(name):
            self._switch_to(caught_up(self.shelf, game, may_follow=True) or game)

    def do(self, command: Action) -> None:
        """Every input comes through here."""
        self._is_busy = True
        try:
            if self.game.goal.identity():
                self._catch_up(may_follow=True)
            self.services.dismiss()
            self._has_clock, was_browsing = True, self._is_browsing()
            game, state = self.game, self.game.states[self.game.at]
            command()
            self._run_clock(False)  # the commit starts it again, and saves the time so far
            self.invitations.is_greeting &= was_browsing or self._is_browsing()
            if game is self.game and state is not game.states[game.at]:
                self._drop_old_requests()
        finally:
            self._is_busy = False
        self.commit()

    def _is_browsing(self) -> bool:
        return (self.navigation.bound_for or self.navigation.places)[:1] == ["home"]

    def _is_waiting(self) -> bool:
        return bool(self.opener.awaited or self.opener.is_making() or self.navigation.bound_for)

    def _drop_old_requests(self) -> None:
        """What comes late must not take the board from a player who has gone on playing."""
        since = self._waiting_since
        is_old = since is not None and self.services.clock.ticks() > since + _PATIENCE
        if is_old or self._has_stalled:
            self.opener.cancel()
            self.navigation.go(self.navigation.places)

    def commit(self) -> None:
        if not self._is_waiting():
            self._waiting_since, self._has_stalled = None, False
        else:
            now, since = self.services.clock.ticks(), self._waiting_since
            self._waiting_since = now if since is None else since
            self._has_stalled = self._has_stalled or self.services.can_retry()
        is_stuck = self.services.downloads.trouble() not in ("", "slow")
        is_early = self.opener.awaited and not (self._has_game or is_stuck)
        if self._is_busy or is_early or not has_words():
            return
        self._is_busy, shelf = True, self.shelf
        try:
            error = self.referee.cannot_open
            if error:
                shelf.remove(self.game.name)
                self.services.tell(error, "bad_link")
            if error or not self._has_game:
                self._switch_to(shelf.take(shelf.last_name()) or empty_game())
            if self._to_reopen:
                places, self._to_reopen = self._to_reopen, []
                self.navigation.go(places)
            self._find_view()
            self._run_clock(self._has_clock and not self._is_game_aside())
            self.view.settle()
            if not self.referee.is_passing():
                shelf.save(self.game)
            scene = self._scene()
        finally:
            self._is_busy = False
        for viewer in self.viewers:
            viewer(scene)

    def _run_clock(self, is_running: bool) -> None:
        if score := self.game.goal.score:
            score.run(self.services.clock.ticks(), is_running)

    @property
    def tools(self) -> Tools:
        """Only once something has been opened, since that loads their code."""
        if not self._tools:
            from web.page.tools.tools import Tools

            self._tools = Tools(
                self.services,
                self.shelf,
                self.opener,
                self.navigation,
                self.start,
                lambda: self.referee.solve(),
            )
        return self._tools

    def _find_view(self) -> None:
        name = self.navigation.view_name()
        view = (None if name == "play" else self.tools.view(name)) or self.referee
        if view is not self.view:
            self.view.leave()
            self.services.solver.cancel(*_VIEW_CHANNELS)
            self.view = view

    def _is_game_aside(self) -> bool:
        """Share leaves the board to be read, so the clock runs on under it. So it does when the
        game that was asked for has failed to come, and this one is all that there is to play."""
        is_leaving = (self.opener.is_making() or self.opener.awaited) and not self._has_stalled
        return bool(is_leaving) or self.navigation.places not in ([], ["share"])

    def open(self, place: Place) -> None:
        if place == "share":
            self.referee.show_whole()
        self.referee.pause()
        if place == "lab" and self.referee.show_search():
            self.navigation.close_sheets()
        else:
            self.navigation.open(place)

    def print(self) -> None:
        self.services.tab.put("worksheet", "own")
        self.open("worksheet")

    def resume(self, game: Game) -> None:
        self.opener.cancel()
        self.opener.resume(game)

    def open_lobby(self, kind: str) -> None:
        self.services.tab.put("lobby", kind)
        self.open("lobby")

    def follow(self, fields: Fields) -> None:
        """Opens what these fields of a link would. A kind's name alone opens its lobby."""
        if _is_lobby(fields):
            self.open_lobby(fields["game"])
        else:
            self.navigation.close_sheets()
            self.opener.follow(fields)

    def send(self) -> None:
        self.open("share")
        if self.services.downloads.has(MORE):  # later, the browser would no longer count the tap
            self.tools.sharing.hurry()

    def go(self, places: list[Place]) -> None:
        """For the browser's Back and Forward, which can be pressed before there is a game."""
        if self._has_game:
            self.navigation.go(places)
        else:
            self._to_reopen = places

    def back(self) -> None:
        """Close one level; on the board, stop whatever is running."""
        navigation = self.navigation
        if navigation.places or navigation.bound_for:
            navigation.go((navigation.bound_for or navigation.places)[:-1])
        else:
            self.opener.cancel()
            self.referee.stop()

    def _switch_to(self, game: Game) -> None:
        left = self.referee
        left.pause()
        left.leave()
        self._run_clock(False)
        is_stale_copy = bool(game.name) and game.name == left.game.name
        if self._has_game and not (left.cannot_open or is_stale_copy):
            self.shelf.save(left.game)
        self.referee, self._has_game = self._referee_of(game), True
        self.view = self.referee if self.view is left else self.view
        self.invitations.forget()
        if game.name:
            self.shelf.put_in_play(game)

    def start(self, game: Game) -> None:
        """The game that is left stays on the shelf."""
        self.opener.cancel()
        is_new, self.invitations.is_greeting = not game.name, False
        self._switch_to(game)
        self.navigation.go([])
        self._find_view()
        if is_new:
            self.referee.begin()

    def take_from_shelf(self, name: str) -> None:
        def take(name: str) -> None:
            if game := self.shelf.take(name):
                (self._edit if game.needs_editor() else self.start)(game)

        self.opener.saved(name, take)

    def _edit(self, game: Game) -> None:
        self.navigation.go(["editor"], lambda: self.tools.editor.load(game))

    def set_in_sight(self, is_in_sight: bool) -> None:
        """The tab has come to the front, or is being hidden or closed."""
        self._has_clock = is_in_sight
        if self._has_game:
            if not is_in_sight:
                self.referee.pause()
            self._catch_up(may_follow=is_in_sight)
        self.commit()

    def notice_other_tab(self) -> None:
        self.invitations.forget()
        if self._has_game and self.shelf.is_stale(self.game):
            self._catch_up(may_follow=False)
            self._has_clock = False
            self.commit()

    def _catch_up(self, may_follow: bool) -> None:
        if theirs := caught_up(self.shelf, self.game, may_follow):
            self._switch_to(theirs)
            self.view.settle()  # a tap may follow at once, and must mean what it would on screen

    def press(self, name: Button | Offer) -> None:
        """A button means what the game's referee says, or else what it means in any game."""
        services, settings = self.services, self.services.settings
        commands: dict[str, Action] = {
            "learn": lambda: self.follow(self.invitations.next_level()),
            "today": self.opener.today,
            "go-on": lambda: self.take_from_shelf(self.invitations.other_game(self.game)),
            "home": lambda: self.open("home"),
            "bring": lambda: self.open("import"),
            "share": lambda: self.open("share"),
            "send": lambda: self.open("share"),
            "send-result": self.send,
            "edit": lambda: self._edit(self.game),
            "check-reading": lambda: self._edit(self.game),
            "clock": lambda: settings.turn("clockless", not settings.is_on("clockless")),
            "retry": services.retry,
            "stop": self.back,
            "leave": self.back,
        }
        commands.update(self.referee.commands())
        if name in commands:  # a second tap may land after the first has changed the game
            commands[name]()

    def _scene(self) -> Scene:
        services, game, referee = self.services, self.game, self.referee
        scene, is_playing = self.view.scene(), self.view is referee
        scene.mode, scene.title = self.navigation.view_name(), scene.title or game.title()
        scene.cues, scene.language = services.take_cues(), services.settings.language
        if not is_playing:
            scene.data = game.picture().data
        scene.data.update({"goal": game.played_for(), "verdict": referee.verdict()})
        is_timed = game.goal.is_puzzle and game.goal.score and game.goal.score.is_open()
        scene.is_covered = bool(is_playing and is_timed and self._is_game_aside())
        if is_playing and not (scene.strip or services.can_retry()):
            self.invitations.invite(scene, game)
        show_news(scene, services, self.shelf, self.opener.is_making())
        is_working = referee.is_working() or self.opener.is_making()
        show_buttons(scene, services, game, is_working and not self.navigation.places)
        return scene

    def query(self) -> str:
        """The address that opens what is on the screen, or what is on its way there."""
        settings, awaited = self.services.settings, self.opener.awaited
        address = query_of(awaited.fields) if awaited else self.game.address
        language = "lang=" + settings.language if settings.is_language_linked else ""
        return "&".join([part for part in (address, language) if part])

    def bookmark(self) -> Bookmark:
        name = self.opener.awaited.name if self.opener.awaited else self.game.name
        return {"game": name, "places": self.navigation.bound_for or self.navigation.places}
