"""What the empty space beside a calm board offers: to learn, to go on, or today's puzzle."""

from __future__ import annotations

from web.page.games.kind import fetch_kind, is_here
from web.page.model.game import Game
from web.page.model.goals.goal import Fields
from web.page.model.ports import Offer
from web.page.model.saving.shelf import Shelf, name_for
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.storage.records import LEVELS, NUMBERED_DAYS, WON
from web.page.model.words import t


class Invitations:
    """They are kept from scene to scene, since finding them means reading the shelf."""

    def __init__(self, services: Services, shelf: Shelf) -> None:
        self._services, self._shelf = services, shelf
        self._kept: tuple[str, list[tuple[Offer, str]]] | None = None  # with their language
        self.is_greeting = False  # the bare address was opened, and nothing has been played since
        self.is_returning = False  # that was a new visit, and not a reload

    def forget(self) -> None:
        self._kept = None

    def other_game(self, game: Game) -> str:
        """The name of the latest unfinished game but this one, or nothing. Today's puzzle is left
        out too, since it has a button of its own."""
        shown = (game.name, self._todays_name())
        return next((name for name in self._shelf.unfinished() if name not in shown), "")

    def next_level(self) -> Fields:
        from web.page.model.goals.level import MAIN_COURSE

        number = MAIN_COURSE.next_level(self._services.records)
        return MAIN_COURSE.link(number) if number else {"practice": "any"}

    def today_state(self) -> str:
        """Such as "begun", "solved" or nothing."""
        records = self._services.records
        if records.entry((NUMBERED_DAYS, records.today()))[0] & WON:
            return t("today_solved")
        return t("today_begun") if self._todays_name() in self._shelf.unfinished() else ""

    def _todays_name(self) -> str:
        return name_for(str((NUMBERED_DAYS, self._services.records.today())))

    def _today_label(self, state: str) -> str:
        streak = self._services.records.streak()
        label = t("today_is", state=state) if state else t("daily")
        return label + " · " + t("streak", n=streak) if streak else label

    def invite(self, scene: Scene, game: Game) -> None:
        """Someone who comes back to a game that is won or lost is still shown what else waits."""
        is_calm = not (scene.tone or scene.offers or scene.has_replay)
        if is_calm and (scene.is_idle or self.is_greeting):
            scene.offers = self._offers(game)
        elif self.is_greeting and self.is_returning:
            waiting, own = self._offers(game), scene.offers
            if scene.tone == "bad" and own:  # its message leans on its own buttons
                today = [offer for offer in waiting if offer[0] == "today"]
                scene.offers, scene.main_offer = today + own, own[0][0]
            else:
                scene.offers = waiting + own[:1]

    def _offers(self, game: Game) -> list[tuple[Offer, str]]:
        language = self._services.settings.language
        if not self._kept or self._kept[0] != language:
            kind, downloads = self._shelf.kind_of(self.other_game(game)), self._services.downloads
            if kind and not is_here(downloads, kind):
                fetch_kind(downloads, kind)  # only its own code can name the game to go on with
                return self._find(game)
            self._kept = (language, self._find(game))
        return list(self._kept[1])

    def _find(self, game: Game) -> list[tuple[Offer, str]]:
        records, state = self._services.records, self.today_state()
        name, today = self.other_game(game), ("today", self._today_label(state))
        if other := self._shelf.peek(name):
            return [today, ("go-on", t("go_on", name=other.title()))]
        if records.table(LEVELS, WON):
            level = self.next_level().get("level")
            label = t("go_on", name=t("level", n=level)) if level else t("call_start")
            return [today, ("learn", label)]
        learn = ("learn", t("learn"))
        return [today, learn] if records.entries() or state else [learn, today]
