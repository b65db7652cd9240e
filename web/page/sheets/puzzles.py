"""The daily puzzle and the endless ones."""

import random
import time

import js

from web.page import storage
from web.page.dom import on, text
from web.page.model.game import game_from_code
from web.page.model.records import DAILY_LEVEL, LEVELS, Records, clock, day_number
from web.page.model.words import t
from web.page.sheets.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App


def _today() -> "tuple[int, int, int]":
    now = js.Date.new()
    return now.getFullYear(), now.getMonth() + 1, now.getDate()


class Puzzles(Sheet):
    name = "puzzle"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        random.seed(time.ticks_ms() + int(time.time()) % 1_000_000)  # type: ignore[attr-defined]
        for level in ("daily",) + LEVELS:
            on("puzzle-" + level, app.act, self.begin, level)

    def open(self) -> None:
        records, today = Records(storage.read("records")), day_number(*_today())
        day, _, hints, seconds = records.daily
        done = t("result", time=clock(seconds), hints=hints) if day == today else t("daily_open")
        text("record-daily", f"{done} · {t('streak', n=records.streak(today))}")
        for level in LEVELS:
            hints, seconds, solved = records.best.get(level, (0, 0, 0))
            best = t("best", time=clock(seconds), hints=hints, n=solved)
            text("record-" + level, best if solved else t("about_" + level))
        self.show()

    def begin(self, level: str) -> None:
        self.close()
        app = self.app
        about: dict[str, Any] = {"level": level, "ms": 0, "hints": 0}
        seed = random.getrandbits(30)
        if level == "daily":
            year, month, day = _today()
            seed = year * 10_000 + month * 100 + day
            date = f"{year}-{month:02d}-{day:02d}"
            about.update({"level": DAILY_LEVEL, "day": day_number(year, month, day), "date": date})
            earlier = app.saves.earlier()
            if app.play.game.about.get("date") == date:
                return
            if earlier and earlier.about.get("date") == date:
                app.resume_earlier()
                return

        def made(data: "dict[str, Any]") -> None:
            game = game_from_code(data["code"])
            game.fixed, game.about = 1, about
            app.new_game(game)

        app.play.stop()
        app.solver.ask("main", "puzzle", made, level=about["level"], seed=seed)
