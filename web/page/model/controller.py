"""Input becomes a command. One commit step then saves, drops stale work and shows the result."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypedDict

from knightcore.rules.errors import LimitError
from knightcore.rules.query import parse_query
from web.page.model.dashboard import show_buttons, show_news
from web.page.model.downloads import MORE
from web.page.model.inviting import invitations, other_games
from web.page.model.navigation import Navigation
from web.page.model.opening import Opener, empty_game
from web.page.model.play.advice import CHANNELS
from web.page.model.play.game import Game
from web.page.model.play.play import Play
from web.page.model.ports import Action, Button, Offer, Place
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.storage.tabs import caught_up
from web.page.model.words import has_words, page_error

if TYPE_CHECKING:
    from web.page.model.tools.tools import Tools


class Bookmark(TypedDict):
    """What a tab remembers through a reload."""

    game: str
    places: list[Place]


class Controller:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.viewers: list[Callable[[Scene], object]] = []
        self.play = Play(services, empty_game())
        self.view: View = self.play
        self.opener = Opener(services, self.start)
        self.navigation = Navigation(
            services, lambda before, after: self.tools.prepare(before, after, self.play.game)
        )
        self._tools: Tools | None = None
        self._has_game = self._is_busy = self._is_greeting = False
        self._to_reopen: list[Place] = []  # once the words and the game are here
        self._has_clock = True  # this tab is in sight, and no other is playing its game
        self._invited: tuple[str, list[tuple[Offer, str]]] | None = None  # with their language
        services.watchers.append(self.commit)

    def begin(self, query: str, spoken: list[str], bookmark: Bookmark | None) -> None:
        """Nothing is shown until there is a game, which for a level or a day takes a download."""
        services = self.services
        self._is_busy, fields = True, {}
        try:
            fields = parse_query(query)
        except LimitError as error:
            services.tell(page_error(error), "bad_link")
        services.settings.find_language(fields.get("lang", ""), spoken)
        game = bookmark and services.shelf.take(bookmark["game"])
        if game:
            self._switch_to(game)
        else:
            self.opener.link(fields)
        self._is_greeting = not (self.play.game.address or self.opener.awaited)
        self._to_reopen = bookmark["places"] if bookmark else []
        self._is_busy = False
        self.commit()

    def do(self, command: Action) -> None:
        """Every input comes through here."""
        self._is_busy = True
        try:
            if self.play.game.goal.identity():
                self._catch_up(may_follow=True)
            self.services.dismiss()
            self._is_greeting, self._has_clock = False, True
            command()
        finally:
            self._is_busy = False
        self.commit()

    def commit(self) -> None:
        is_early = self.opener.awaited and not (
            self._has_game or self.services.downloads.trouble() in ("failed", "stalled")
        )
        if self._is_busy or is_early or not has_words():
            return
        self._is_busy, shelf = True, self.services.shelf
        try:
            error = self.play.cannot_open
            if error:
                shelf.remove(self.play.game.name)
                self.services.tell(error, "bad_link")
            if error or not self._has_game:
                self._switch_to(shelf.take(shelf.last_name()) or empty_game())
            if self._to_reopen:
                places, self._to_reopen = self._to_reopen, []
                self.navigation.go(places)
            self._find_view()
            self.play.run_clock(self._has_clock and not self._is_game_aside())
            self.view.settle()
            if self.view is not self.play:
                shelf.save(self.play.game)
            scene = self._scene()
        finally:
            self._is_busy = False
        for viewer in self.viewers:
            viewer(scene)

    @property
    def tools(self) -> Tools:
        """Only once something has been opened, since that loads their code."""
        if not self._tools:
            from web.page.model.tools.tools import Tools

            self._tools = Tools(
                self.services, self.opener, self.navigation, self.start, lambda: self.play.solve()
            )
        return self._tools

    def _find_view(self) -> None:
        name = self.navigation.view_name()
        view = (None if name == "play" else self.tools.view(name)) or self.play
        if view is not self.view:
            self.view.leave()
            self.services.solver.cancel(*CHANNELS)
            self.view = view

    def _is_game_aside(self) -> bool:
        """Share leaves the board to be read, so the clock runs on under it."""
        is_leaving = self.opener.is_making() or bool(self.opener.awaited)
        return is_leaving or self.navigation.places not in ([], ["share"])

    def open(self, place: Place) -> None:
        if place == "share":  # it is of the whole route, and of the board as it is now
            self.play.replay.skip()
            self.play.advice.close_steps()
        self.play.replay.pause()
        self.navigation.open(place)

    def back(self) -> None:
        """Close one level; on the board, stop whatever is running."""
        navigation = self.navigation
        if navigation.places or navigation.bound_for:
            navigation.go((navigation.bound_for or navigation.places)[:-1])
        else:
            self.opener.cancel()
            self.play.stop()

    def _switch_to(self, game: Game) -> None:
        left = self.play
        left.replay.pause()
        left.run_clock(False)
        is_stale_copy = bool(game.name) and game.name == left.game.name
        if self._has_game and not (left.cannot_open or is_stale_copy):
            self.services.shelf.save(left.game)
        self.play, self._has_game, self._invited = Play(self.services, game), True, None
        self.view = self.play if self.view is left else self.view
        if game.name:
            self.services.shelf.put_in_play(game)

    def start(self, game: Game) -> None:
        """The game that is left stays on the shelf."""
        self.opener.cancel()
        is_new_to_watch = not game.name and not game.goal.is_led
        self._switch_to(game)
        self.navigation.go([])
        self._find_view()
        if is_new_to_watch:
            self.play.replay.start_soon()

    def take_from_shelf(self, name: str) -> None:
        game = self.services.shelf.take(name)
        if game:
            (self._edit if game.goal.is_draft else self.start)(game)

    def _edit(self, game: Game) -> None:
        def load() -> None:
            self.tools.editor.load(game)
            self.navigation.go(["editor"])

        self.services.downloads.need(MORE, load)

    def set_in_sight(self, is_in_sight: bool) -> None:
        """The tab has come to the front, or is being hidden or closed."""
        self._has_clock = is_in_sight
        if self._has_game:
            if not is_in_sight:
                self.play.replay.pause()
            self._catch_up(may_follow=is_in_sight)
        self.commit()

    def notice_other_tab(self) -> None:
        self._invited = None
        if self._has_game and self.services.shelf.is_stale(self.play.game):
            self._catch_up(may_follow=False)
            self._has_clock = False
            self.commit()

    def _catch_up(self, may_follow: bool) -> None:
        if theirs := caught_up(self.services.shelf, self.play.game, may_follow):
            self._switch_to(theirs)

    def press(self, name: Button | Offer) -> None:
        play, game, opener, services = self.play, self.play.game, self.opener, self.services
        commands: dict[Button | Offer, Action] = {
            "undo": play.undo,
            "redo": play.redo,
            "hint": play.hint,
            "solve": play.solve,
            "restart": play.restart,
            "pencil": play.pencil.toggle,
            "resume": play.replay.resume,
            "step-back": lambda: play.replay.seek(game.shown - 1),
            "step-on": lambda: play.replay.seek(game.shown + 1),
            "rescue": play.rescue,
            "why": play.why,
            "why-on": lambda: play.advice.step_by(1),
            "why-back": lambda: play.advice.step_by(-1),
            "habit": play.take_up_habit,
            "ask-again": play.forget_trail,
            "solve-anyway": play.solve_anyway,
            "keep-trying": play.keep_trying,
            "longest": play.take_longest,
            "another": play.another,
            "whole": lambda: self._find_way_back(True),
            "step-back-there": lambda: self._find_way_back(False),
            "onward": lambda: game.goal.next(opener, game.route),
            "again": lambda: game.goal.again(opener),
            "learn": opener.level,
            "today": lambda: opener.day(services.records.today(), "numbers"),
            "go-on": lambda: self.take_from_shelf("".join(other_games(services, game)[:1])),
            "size": lambda: self.open("hub"),
            "menu": lambda: self.open("menu"),
            "bring": lambda: self.open("import"),
            "share": lambda: self.open("share"),
            "send": lambda: self.open("share"),
            "send-result": self._send_result,
            "edit": lambda: self._edit(game),
            "check-reading": lambda: self._edit(game),
            "clock": lambda: services.settings.turn(
                "clockless", not services.settings.is_on("clockless")
            ),
            "retry": services.retry,
            "stop": self.back,
            "leave": self.back,
        }
        commands[name]()

    def _find_way_back(self, is_whole: bool) -> None:
        from web.page.model.play.way_back import after_undoing, from_the_beginning

        self.start((from_the_beginning if is_whole else after_undoing)(self.play.advice))

    def _send_result(self) -> None:
        self.services.downloads.need(MORE, lambda: self.tools.sharing.hurry())
        self.open("share")

    def _scene(self) -> Scene:
        services, play, game = self.services, self.play, self.play.game
        scene, is_playing = self.view.scene(), self.view is play
        scene.mode = self.navigation.view_name()
        game.goal.label(scene, game.route.rules)
        scene.cues, scene.language = services.take_cues(), services.settings.language
        scene.verdict, scene.visited = play.advice.verdict, game.route.length + len(game.goal.black)
        scene.is_replaying = play.replay.is_running()
        is_timed = game.goal.shows_clock and game.goal.score and game.goal.score.is_open()
        scene.is_covered = bool(is_playing and is_timed and self._is_game_aside())
        is_calm = (
            is_playing
            and game.route.is_open()
            and not (scene.tone or scene.offers or scene.has_replay)
        )
        is_idle = not (
            game.goal.score
            or game.goal.is_own
            or game.address
            or game.route.length
            or play.advice.shows_winners
        )
        if is_calm and (is_idle or self._is_greeting) and not services.solver.can_retry:
            if not self._invited or self._invited[0] != scene.language:
                self._invited = (scene.language, invitations(services, game))
            scene.offers = list(self._invited[1])
        is_working = play.replay.is_running() or play.is_thinking() or self.opener.is_making()
        show_news(scene, services, self.opener.is_making(), is_calm)
        show_buttons(scene, services, play, is_working and not self.navigation.places)
        return scene

    def query(self) -> str:
        """The address that opens what is on the screen, or what is on its way there."""
        settings = self.services.settings
        language = "lang=" + settings.language if settings.is_language_linked else ""
        return "&".join(
            [part for part in (self.opener.awaited or self.play.game.address, language) if part]
        )

    def bookmark(self) -> Bookmark:
        name = "" if self.opener.awaited else self.play.game.name
        return {"game": name, "places": self.navigation.bound_for or self.navigation.places}
