"""The map of the levels, and the calendar of the daily puzzles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jsffi import to_js

from knightcore.puzzles.catalogue import KINDS
from knightcore.rules.board import Board
from knightcore.rules.dates import date_of, date_text, day_number, weekday
from knightcore.rules.notation import cell_name
from web.page.model.goals.level import MAIN_COURSE
from web.page.model.goals.results import result_text
from web.page.model.storage.records import (
    DAY_TABLES,
    LEVELS,
    NOTHING,
    ON_TIME,
    SHORT_OF_BEST,
    STARTS,
    WON,
    Entry,
)
from web.page.model.words import clock_text, day_text, t
from web.page.platform.dom import add, el, enable, later, press, text
from web.page.platform.webapi import Element
from web.page.ui.sheets.sheet import Sheet
from web.page.ui.thumbnail import add_thumbnail

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Kind, Level


def mark_of(entry: Entry) -> tuple[str, str]:
    """A star means one thing everywhere: won without help."""
    if not entry[0] & WON:
        return "", ""
    return ("won", "✓") if entry[1] or entry[0] & SHORT_OF_BEST else ("unaided", "★")


class LevelMap(Sheet):
    name = "levels"

    def wire(self) -> None:
        self.on("practice", lambda: self.controller.follow({"practice": "any"}))

    def fill(self) -> None:
        el("level-map").replaceChildren()
        el("starts").replaceChildren()
        self._left: list[Level] | None = None
        text("starts-won", t("starts_won", n=len(self.services.records.table(STARTS, WON))))

    def _add_start(self, cell: int) -> None:
        mark, sign = mark_of(self.services.records.entry((STARTS, cell)))
        name = cell_name(Board(8, 8), cell)
        button = self.button(
            el("starts"), sign, lambda: self.controller.follow({"practice": name}), mark
        )
        button.title = name + (", " + t("mark_" + mark) if mark else "")
        button.setAttribute("aria-label", button.title)

    def show(self) -> None:
        levels = self.controller.opener.levels
        self.note(t("levels_legend") if levels else "")
        if levels and self._left is None:
            self._left, self._next = list(levels), MAIN_COURSE.next_level(self.services.records)
            self._add_chapter(self._left, 1)

    def _add_chapter(self, left: list[Level], number: int) -> None:
        """One to a task, for slow phones."""
        if left is not self._left:
            return
        if not left:
            for cell in range(64):
                self._add_start(cell)
            return
        chapter = left[0]["chapter"]
        add(el("level-map"), "h3", t("chapter_" + chapter))
        row = add(el("level-map"), "div", "", "levels")
        while left and left[0]["chapter"] == chapter:
            self._add_level(row, left.pop(0), number)
            number += 1
        later(0, lambda: self._add_chapter(left, number))

    def _add_level(self, row: Element, level: Level, number: int) -> None:
        mark, sign = mark_of(self.services.records.entry((LEVELS, number)))
        label = f"{number} {sign}".strip()
        style = f"{mark} in-{MAIN_COURSE.colour(number)}" if mark else ""
        button = self.button(
            row, label, lambda: self.controller.follow(MAIN_COURSE.link(number)), style
        )
        add(button, "span", MAIN_COURSE.name(number))
        name = t("level_of", n=number, name=MAIN_COURSE.name(number))
        button.title, button.id = name, f"level-{number}"
        add(button, "i", t("mark_" + mark) if mark else "", "unseen")
        lines = level["map"]
        squares = [
            (r, c) for r, line in enumerate(lines) for c, each in enumerate(line) if each != " "
        ]
        add_thumbnail(button, (len(lines), max(len(line) for line in lines)), squares)
        if number == self._next:
            button.setAttribute("aria-current", "step")
            button.scrollIntoView(to_js({"block": "center"}))


class Calendar(Sheet):
    name = "daily"

    def wire(self) -> None:
        self._kind: Kind = "numbers"
        self.choice(["daily-" + kind for kind in KINDS], self._choose)
        self.on("daily-play", lambda: self._play(self.services.records.today()))
        self.on("month-back", lambda: self._turn_to(self._first - 1))
        self.on("month-on", lambda: self._turn_to(self._first + 31))

    def _play(self, day: int) -> None:
        self.controller.follow({"daily": date_text(day), "kind": self._kind})

    def _choose(self, at: int) -> None:
        self._kind = KINDS[at]
        self.fill()

    def fill(self) -> None:
        records = self.services.records
        today = records.today()
        for kind in KINDS:
            press("daily-" + kind, kind == self._kind)
        flags, hints, seconds, corrections, _ = records.entry((DAY_TABLES[self._kind], today))
        text("daily-play", t("daily_again" if flags & WON else "daily_play", date=day_text(today)))
        news = [result_text(hints, seconds, corrections)] if flags & WON and seconds else []
        if records.streak():
            news.append(t("streak", n=records.streak()))
        lines = [" · ".join(news)] if news else []
        played, best, usual = records.habits(DAY_TABLES[self._kind])
        if usual:
            lines.append(t("habits", played=played, best=best, time=clock_text(usual)))
        else:
            lines.append(t("week_grades" if self._kind == "numbers" else "puzzles_about_shape"))
        text("daily-about", "\n".join(lines))
        self._turn_to(today)

    def _turn_to(self, day: int) -> None:
        year, month, _ = date_of(day)
        records, grid = self.services.records, el("calendar")
        today, wins = records.today(), records.table(DAY_TABLES[self._kind], WON)
        flags = records.days()  # either puzzle keeps the streak
        self._first, after = (
            day_number(year, month, 1),
            day_number(year + month // 12, month % 12 + 1, 1),
        )
        text("month", t("month_of", month=t("months").split()[month - 1], year=year))
        enable("month-back", self._first > 0)
        enable("month-on", after <= today)
        grid.replaceChildren()
        # The first week is whole, and on the first of a month it reaches back to yesterday.
        start = min(self._first, today - 1)
        for label in t("weekdays").split():
            add(grid, "span", label)
        for each in range(start - weekday(start), after):
            if each < 0:
                add(grid, "span")
            else:
                self._add_day(each, wins.get(each, NOTHING), flags.get(each, 0), today)

    def _add_day(self, day: int, entry: Entry, flags: int, today: int) -> None:
        mark, sign = mark_of(entry)
        when = "on_time" if flags & ON_TIME else "late" if mark else ""
        button = self.button(
            el("calendar"),
            f"{date_of(day)[2]}{sign}",
            lambda: self._play(day),
            when,
        )
        button.title = ", ".join(
            [day_text(day)] + [t("mark_" + each) for each in (mark, when) if each]
        )
        if day > today:
            button.disabled = True
        elif day == today:
            button.setAttribute("aria-current", "date")
