"""Input becomes a command. One commit step then saves, drops stale work and shows the result."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypedDict

from knightcore.rules.errors import LimitError
from knightcore.rules.query import parse_query
from knightcore.rules.reasons import phrase
from web.page.model import copied
from web.page.model.game import Game
from web.page.model.inviting import invitations, next_level, other_games
from web.page.model.jobs import AWAITED
from web.page.model.opening import Opener, empty_game
from web.page.model.play import Play
from web.page.model.ports import Action, Offer, Place
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import page_error, t, told

if TYPE_CHECKING:
    from web.page.model.tools import Tools

_VIEWS = ("editor", "framing", "preview", "lab")


class Bookmark(TypedDict):
    """What a tab remembers through a reload."""

    game: str
    places: list[Place]


class Controller:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.viewers: list[Callable[[Scene], object]] = []
        self.play = Play(services, empty_game())
        self.opener = Opener(services, self.start)
        self.places: list[Place] = []  # what is open over the board, the innermost last
        self._bound_for: list[Place] = []  # while their code is on its way
        self._view: View = self.play
        self._tools: Tools | None = None
        self._has_game = self._is_busy = self._is_greeting = False
        self._is_in_sight = True
        self._is_watching = False  # another tab is playing this game, so the clock is that tab's
        self._invitations: list[tuple[Offer, str]] | None = None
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
        self._is_greeting = not (self.play.game.address or "level" in fields or "daily" in fields)
        if bookmark and bookmark["places"]:
            self.go(bookmark["places"])
        self._is_busy = False
        self.commit()

    def do(self, command: Action) -> None:
        """Every input comes through here."""
        self._is_busy = True
        try:
            if self.play.game.goal.key:
                self._catch_up(may_follow=True)
            self.services.notice, self._is_greeting, self._is_watching = None, False, False
            self.play.run_clock(False)
            command()
        finally:
            self._is_busy = False
        self.commit()

    def commit(self) -> None:
        if self._is_busy or (self.opener.is_fetching() and not self._has_game):
            return
        self._is_busy = True
        try:
            error = self.play.cannot_open
            if error:
                self.services.shelf.remove(self.play.game.name)
                self.services.tell(error, "bad_link")
            if error or not self._has_game:
                shelf = self.services.shelf
                self._switch_to(shelf.take(shelf.last_name()) or empty_game())
            self._find_view()
            self.play.run_clock(self._is_in_sight and not (self.places or self._is_watching))
            self._view.settle()
            if self._view is not self.play:
                self.services.shelf.save(self.play.game)
            scene = self._scene()
        finally:
            self._is_busy = False
        for viewer in self.viewers:
            viewer(scene)

    @property
    def view(self) -> View:
        return self._view

    @property
    def tools(self) -> Tools:
        """Only once something has been opened, since that loads their code."""
        if not self._tools:
            from web.page.model.tools import Tools

            self._tools = Tools(self.services, self.open, self.start, self._follow)
        return self._tools

    def view_name(self) -> Place | Literal["play"]:
        views = [place for place in self.places if place in _VIEWS]
        return views[-1] if views else "play"

    def _find_view(self) -> None:
        name = self.view_name()
        view = (None if name == "play" else self.tools.view(name)) or self.play
        if view is not self._view:
            self._view.leave()
            self.services.solver.cancel("main", "verdict", "moves")
            self._view = view

    def _when_loaded(self, action: Action) -> None:
        def loaded() -> None:
            action()
            self.commit()

        def failed() -> None:
            self._bound_for = []
            self.services.tell(phrase("download_failed"))
            self.commit()

        self.services.files.load_code(loaded, failed)

    def open(self, place: Place) -> None:
        """A sheet opens over what is there. A view takes the place of the sheets that led to it."""
        self.play.skip_replay()
        if place == "share":
            self.play.advice.step = None  # an explanation shows an earlier board than is shared
        under = self.places[: self.places.index(place)] if place in self.places else self.places
        if place in _VIEWS:
            under = [each for each in under if each in _VIEWS or each == "import"]
        if place in ("editor", "framing"):  # each leads to the other, without piling up
            under = [each for each in under if each not in ("editor", "framing")]
        self.go(under + [place])

    def _follow(self, fields: dict[str, str]) -> None:
        self._arrive([])
        self.opener.link(fields)

    def back(self) -> None:
        """Close one level; on the board, stop whatever is running."""
        if self.places:
            self.go(self.places[:-1])
        else:
            self.stop()

    def close_sheets(self) -> None:
        places = list(self.places)
        while places and places[-1] not in _VIEWS:
            places.pop()
        self.go(places)

    def speak(self, language: str) -> None:
        self.services.settings.speak(language)
        self._invitations = None

    def go(self, places: list[Place]) -> None:
        """Also for the browser's Back and Forward."""
        self._bound_for = places
        if places:
            self._when_loaded(lambda: self._arrive(places) if self._bound_for is places else None)
        else:
            self._arrive([])

    def _arrive(self, places: list[Place]) -> None:
        self._bound_for = []
        if places != self.places:
            self.services.solver.cancel("sheet", "link", "warning")
        if places:
            places = self.tools.prepare(self.places, places, self.play.game)
        if places[-1:] == ["levels"]:
            self.opener.load_levels()
        self.places = places

    def _switch_to(self, game: Game) -> None:
        self.play.skip_replay()  # as good as watched, so it takes no place on the shelf
        self.play.pause()
        self.play.run_clock(False)
        if self._has_game and not self.play.cannot_open and not self._is_stale_copy_of(game):
            self.services.shelf.save(self.play.game)
        self.play, self._has_game, self._invitations = Play(self.services, game), True, None
        if game.name:
            self.services.shelf.put_in_play(game)

    def _is_stale_copy_of(self, game: Game) -> bool:
        return game.name == self.play.game.name

    def start(self, game: Game) -> None:
        """The game that is left stays on the shelf."""
        self.opener.cancel()
        is_new_to_watch = not game.name and game.goal.kind != "copied"
        self._switch_to(game)
        self._arrive([])
        if is_new_to_watch:
            self.play.replay_when_ready()

    def take_from_shelf(self, name: str) -> None:
        game = self.services.shelf.take(name)
        if game and game.goal.data.get("is_draft"):
            self._when_loaded(lambda: self._edit(game))
        elif game:
            self.start(game)

    def edit(self) -> None:
        """Reopen the game in play for correction."""
        self._when_loaded(lambda: self._edit(self.play.game))

    def _edit(self, game: Game) -> None:
        self.tools.editor.load(game)
        self._arrive(["editor"])

    def can_stop(self) -> bool:
        return not self.places and (
            self.play.is_replaying() or self.play.is_thinking() or self.opener.is_making()
        )

    def stop(self) -> None:
        self.opener.cancel()
        self.play.stop()

    def set_in_sight(self, is_in_sight: bool) -> None:
        """The tab has come to the front, or is being hidden or closed."""
        self._is_in_sight, self._is_watching = is_in_sight, False
        if self._has_game:
            if not is_in_sight:
                self.play.pause()
            self._catch_up(may_follow=is_in_sight)
        self.commit()

    def notice_other_tab(self) -> None:
        self._invitations = None
        if self._has_game and self.services.shelf.is_stale(self.play.game):
            self._catch_up(may_follow=False)
            self._is_watching = True
            self.commit()

    def _catch_up(self, may_follow: bool) -> None:
        """If another tab has played on in this game, follow it, or else part from it.

        A game with a score is always followed, because there is only one of it.
        """
        shelf, game = self.services.shelf, self.play.game
        theirs = shelf.peek(game.name) if shelf.is_stale(game) else None
        if not theirs:
            return
        if not game.goal.key and not theirs.passes_through(game):
            shelf.branch(game)
        elif game.goal.key or may_follow:
            self._switch_to(shelf.take(game.name) or game)

    def take(self, offer: Offer) -> None:
        play, opener = self.play, self.opener
        goal, board = play.game.goal, play.game.route.board
        if offer == "go-on" and (others := other_games(self.services, play.game)):
            self.take_from_shelf(others[0])
        elif offer == "onward" and goal.kind == "level":
            opener.level(goal.data["number"] + 1)
        elif offer == "onward" and goal.kind == "puzzle":
            opener.puzzle(goal.data["level"])
        elif offer in ("whole", "step-back-there"):
            undone = copied.after_undoing(play.advice) if offer != "whole" else None
            self.start(undone or copied.from_the_beginning(play.advice))
        else:
            side = max(5, int((board.rows * board.cols) ** 0.5) + 1)
            actions: dict[Offer, Action] = {
                "onward": lambda: self.start(empty_game(side, side)),
                "again": lambda: opener.level(goal.data["number"], is_afresh=True),
                "learn": lambda: opener.level(next_level(self.services.records)),
                "today": lambda: opener.day(self.services.records.today()),
                "send": lambda: self.open("share"),
                "bring": lambda: self.open("import"),
                "rescue": play.rescue,
                "why": play.why,
                "why-on": lambda: play.explain_step(1),
                "why-back": lambda: play.explain_step(-1),
                "habit": play.take_up_habit,
                "ask-again": play.forget_trail,
            }
            actions.get(offer, self.commit)()

    def _scene(self) -> Scene:
        services, solver, game = self.services, self.services.solver, self.play.game
        scene = self._view.scene()
        scene.cues, services.cues = services.cues, []
        is_idle = game.goal.kind == "free" and not game.address and not game.route.length
        is_calm = self._view is self.play and not (scene.tone or scene.offers or scene.has_replay)
        if is_calm and (is_idle or self._is_greeting) and not solver.can_retry:
            self._invitations = self._invitations or invitations(services, game)
            scene.offers = list(self._invitations)
        if services.notice:
            lead, said, is_bad = services.notice
            scene.detail = told(said)
            if lead:
                scene.lead, scene.tone = t(lead), "bad" if is_bad else ""
        elif solver.needs_worker(*AWAITED):
            key = "solver_failed" if solver.state == "failed" else "loading"
            scene.say(t(key), t(key + "_detail"), "bad" if solver.state == "failed" else "")
        elif self.opener.is_making():
            scene.say(t("making_puzzle"))
        elif is_calm and solver.can_retry and self.play.advice.verdict == "none":
            scene.detail = t("solver_missing")
        elif is_calm and services.shelf.is_failing and 1 < scene.shown < 4:
            scene.detail = t("not_saved")
        return scene

    def solver_state(self) -> Literal["loading", "ready", "busy", "failed"]:
        solver = self.services.solver
        return "busy" if solver.state == "ready" and solver.is_working(*AWAITED) else solver.state

    def is_loading_awaited(self) -> bool:
        solver = self.services.solver
        return solver.state == "loading" and solver.needs_worker(*AWAITED)

    def query(self) -> str:
        """The address that opens what is on the screen."""
        settings = self.services.settings
        language = "lang=" + settings.language if settings.is_language_linked else ""
        return "&".join([part for part in (self.play.game.address, language) if part])

    def bookmark(self) -> Bookmark:
        return {"game": self.play.game.name, "places": self._bound_for or self.places}
