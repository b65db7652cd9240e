"""A page of puzzles, and a second with their answers."""

from __future__ import annotations

import js

from knightcore.puzzles.catalogue import KINDS
from knightcore.rules.link import Link
from knightcore.rules.position import cells_of, with_cells
from web.page.model.storage.records import DIFFICULTIES
from web.page.model.words import t
from web.page.platform.dom import add, attempt, el, enable, on, set_options
from web.page.platform.files import site_address
from web.page.ui.sheets.paper import add_board, add_code
from web.page.ui.sheets.sheet import Sheet
from web.protocol import Printed


class WorksheetSheet(Sheet):
    name = "worksheet"

    def wire(self) -> None:
        self._worksheet = self.controller.tools.worksheet
        self._on_paper: Printed | None = None
        for name in ("worksheet-kind", "worksheet-level"):
            self.on(name, self._make, "change")
        on("worksheet-print", lambda: attempt(js.window, "print"))

    def fill(self) -> None:
        set_options(
            "worksheet-kind",
            [(k, t("form_" + k)) for k in KINDS],
            el("worksheet-kind").value or "numbers",
        )
        set_options(
            "worksheet-level",
            [(d, t(d)) for d in DIFFICULTIES],
            el("worksheet-level").value or "easy",
        )
        self._make()

    def _make(self) -> None:
        self._worksheet.make(
            KINDS[el("worksheet-kind").selectedIndex], el("worksheet-level").value, site_address()
        )

    def show(self) -> None:
        printed = self._worksheet.printed
        enable("worksheet-print", printed)
        self.note(t("worksheet_ready") if printed else "")
        if printed and printed is not self._on_paper:
            self._on_paper = printed
            self._lay_out(printed)

    def _lay_out(self, printed: Printed) -> None:
        el("paper").replaceChildren()
        kind, heading = (
            el("worksheet-kind").value,
            f"{t('title')} · {t(el('worksheet-level').value)}",
        )
        for is_answers in (False, True):
            page = add(el("paper"), "section")
            add(page, "h2", f"{heading} · {t('answers')}" if is_answers else heading)
            add(page, "p", "" if is_answers else t("paper_rule_" + kind))
            for number, (code, rows) in enumerate(printed["puzzles"], 1):
                tour, place = Link(code).position(), add(page, "article")
                add(place, "b", str(number))
                given = with_cells(tour, cells_of(tour)[: int(kind == "shape")])
                add_board(place, tour if is_answers else given, frozenset())
                if not is_answers:
                    add_code(place, rows)

    def leave(self) -> None:
        super().leave()
        el("paper").replaceChildren()
