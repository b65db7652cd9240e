"""What the empty space beside a calm board offers: to learn, to go on, or today's puzzle."""

from __future__ import annotations

from web.page.model.play.game import Game
from web.page.model.ports import Offer
from web.page.model.services import Services
from web.page.model.storage.records import LEVELS, WON
from web.page.model.words import t


def other_games(services: Services, game: Game) -> list[str]:
    return [name for name in services.shelf.unfinished() if name != game.name]


def invitations(services: Services, game: Game) -> list[tuple[Offer, str]]:
    others, records = other_games(services, game), services.records
    other = services.shelf.peek(others[0]) if others else None
    today: tuple[Offer, str] = ("today", t("daily"))
    if other:
        return [("go-on", t("go_on", name=other.goal.title(other.route.rules))), today]
    if records.table(LEVELS, WON):
        from web.page.model.goals.level import next_level

        return [("learn", t("go_on", name=t("level", n=next_level(records)))), today]
    offers: list[tuple[Offer, str]] = [("learn", t("learn")), today, ("bring", t("bring_offer"))]
    return offers[:2] if game.route.length or records.entries() else offers
