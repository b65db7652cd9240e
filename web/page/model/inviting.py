"""What the empty space beside a calm board offers: to learn, to go on, or today's puzzle."""

from __future__ import annotations

from web.page.model.game import Game
from web.page.model.goals import LEVEL_COUNT
from web.page.model.ports import Offer
from web.page.model.records import LEVELS, WON, Records
from web.page.model.services import Services
from web.page.model.words import t


def next_level(records: Records) -> int:
    won = records.table(LEVELS, WON)
    later = [n for n in range(1, LEVEL_COUNT + 1) if n not in won]
    return min([n for n in later if n > max(list(won) + [0])] or later or [1])


def other_games(services: Services, game: Game) -> list[str]:
    return [name for name in services.shelf.unfinished() if name != game.name]


def invitations(services: Services, game: Game) -> list[tuple[Offer, str]]:
    others, records = other_games(services, game), services.records
    other = services.shelf.peek(others[0]) if others else None
    today: tuple[Offer, str] = ("today", t("daily"))
    if other:
        return [("go-on", t("go_on", name=other.goal.title(other.route.rules))), today]
    if records.entries():
        return [("learn", t("go_on", name=t("level", n=next_level(records)))), today]
    is_returning = game.is_unfinished() or game.is_finished()
    return [("learn", t("learn")), today if is_returning else ("bring", t("bring_offer"))]
