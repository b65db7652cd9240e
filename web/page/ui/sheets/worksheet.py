"""A page of puzzles, and a second with their answers: for the printer, or as pictures."""

from __future__ import annotations

import js

from knightcore.puzzles.catalogue import KINDS
from web.page.model.game import Exercise
from web.page.model.storage.records import DIFFICULTIES
from web.page.model.words import t
from web.page.platform.dom import add, attempt, el, enable, listen, on, put, set_options, show
from web.page.platform.files import site_address
from web.page.platform.webapi import Element
from web.page.ui.board.art import FONT
from web.page.ui.sheets.card import blank_canvas, wrapped
from web.page.ui.sheets.paper import add_svg, board_markup, code_markup
from web.page.ui.sheets.sheet import Sheet

_WIDTH, _HEIGHT, _MARGIN, _TOP, _BOARD, _CODE = 1240, 1754, 60, 250, 410, 130  # A4, in pixels


class WorksheetSheet(Sheet):
    name = "worksheet"

    def wire(self) -> None:
        self._worksheet = self.controller.tools.worksheet
        self._on_paper: list[Exercise] = []
        for name in ("worksheet-kind", "worksheet-level"):
            self.on(name, self._choose, "change")
        on("worksheet-print", lambda: attempt(js.window, "print"))
        on("worksheet-picture", self._show_pictures)
        on("worksheet-link", lambda: el("worksheet-link").select(), kind="focus")

    def fill(self) -> None:
        worksheet = self._worksheet
        set_options("worksheet-kind", [(k, t("form_" + k)) for k in KINDS], worksheet.kind)
        set_options("worksheet-level", [(d, t(d)) for d in DIFFICULTIES], worksheet.difficulty)

    def _choose(self) -> None:
        kind = KINDS[el("worksheet-kind").selectedIndex]
        self._worksheet.choose(kind, el("worksheet-level").value)

    def show(self) -> None:
        self._worksheet.make(site_address())
        printed, is_own = self._worksheet.exercises, self._worksheet.is_own
        for name in ("worksheet-choices", "worksheet-again"):
            show(name, not is_own)
        for name in ("worksheet-print", "worksheet-picture"):
            enable(name, printed)
        put("worksheet-link", "value", f"{site_address()}?worksheet={self._worksheet.name()}")
        if printed is not self._on_paper:
            self._on_paper = printed
            self._clear()
            if printed:
                self._lay_out()
        has_pictures = el("worksheet-pictures").children.length
        self.note(
            t("hold_to_save" if has_pictures else "worksheet_own" if is_own else "worksheet_ready")
            if printed
            else ""
        )

    def _clear(self) -> None:
        el("paper").replaceChildren()
        el("worksheet-pictures").replaceChildren()

    def _words(self, is_answers: bool) -> tuple[str, str]:
        """A page's heading and its rule."""
        heading, rule = self._worksheet.words()
        return (f"{heading} · {t('answers')}", "") if is_answers else (heading, rule)

    def _lay_out(self) -> None:
        for is_answers in (False, True):
            page, (heading, rule) = add(el("paper"), "section"), self._words(is_answers)
            add(page, "h2", heading)
            add(page, "p", rule)
            for number, each in enumerate(self._on_paper, 1):
                scene, place = each.answer if is_answers else each.puzzle, add(page, "article")
                add(place, "b", str(number))
                board = scene.route.board
                add_svg(place, board.rows, board.cols, board_markup(scene), "figure")
                if each.code and not is_answers:
                    add_svg(place, len(each.code), len(each.code), code_markup(each.code), "code")
                else:
                    add(place, "span", each.key if is_answers else each.task)

    def _show_pictures(self) -> None:
        """A chat app's browser cannot print, but lets a long press save a picture."""
        el("worksheet-pictures").replaceChildren()
        for is_answers in (False, True):
            self._draw(add(el("worksheet-pictures"), "img"), is_answers)
        self.services.changed()

    def _page_markup(self, is_answers: bool) -> str:
        parts = []
        for at, each in enumerate(self._on_paper):
            scene, rows = each.answer if is_answers else each.puzzle, each.code
            x, y = _MARGIN + at % 2 * (_WIDTH // 2 - 40), _TOP + at // 2 * (_BOARD + 80)
            scale = _BOARD / max(scene.route.board.rows, scene.route.board.cols)
            parts.append(
                f'<g transform="translate({x} {y}) scale({scale})">{board_markup(scene)}</g>'
            )
            parts.append(f'<text x="{x + _BOARD + 12}" y="{y + 28}" font-size="30">{at + 1}</text>')
            caption = each.key[:60] if is_answers else each.task
            parts.append(f'<text x="{x}" y="{y + _BOARD + 30}" font-size="20">{caption}</text>')
            if rows and not is_answers:
                place = (
                    f"translate({x + _BOARD + 14} {y + _BOARD - _CODE}) scale({_CODE / len(rows)})"
                )
                parts.append(f'<g transform="{place}">{code_markup(rows)}</g>')
        size = f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'

    def _draw(self, picture: Element, is_answers: bool) -> None:
        (heading, rule), boards = self._words(is_answers), js.Image.new()

        def loaded(_: object) -> None:
            canvas = blank_canvas(_WIDTH, _HEIGHT, "#fff")
            ctx = canvas.getContext("2d")
            ctx.drawImage(boards, 0, 0)
            ctx.fillStyle, ctx.font = "#000", f"700 40px {FONT}"
            ctx.fillText(heading, _MARGIN, 90)
            ctx.font = f"24px {FONT}"
            for at, line in enumerate(wrapped(ctx, rule, _WIDTH - 2 * _MARGIN)):
                ctx.fillText(line, _MARGIN, 135 + 32 * at)
            picture.alt, picture.src = heading, canvas.toDataURL()

        listen(boards, "load", loaded)
        boards.src = "data:image/svg+xml," + js.encodeURIComponent(self._page_markup(is_answers))

    def leave(self) -> None:
        super().leave()
        self._on_paper = []
        self._clear()
