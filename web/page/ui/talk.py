"""What stands under the board: the message, a result, the strip, the offers and the news."""

from __future__ import annotations

from collections.abc import Callable

import js

from knightcore.rules.board import hole_cells
from web.page.model.ports import Offer
from web.page.model.scene import Scene, StripKey, Trophy
from web.page.model.words import t
from web.page.platform.dom import add, document, el, enable, listen, on, put, show, text
from web.page.platform.webapi import Element, Event
from web.page.ui.thumbnail import add_thumbnail

_LONG_LEAD, _LONG_DETAIL = 36, 100  # bytes, past which the type is smaller


class Talk:
    def __init__(self, press: Callable[[Offer], object], pick: Callable[[str], object]) -> None:
        self._press = press
        self.offered: list[Offer] = []
        self._spoken = ""
        self._trophy: Trophy | None = None
        self._strip: list[StripKey] = []
        self._keys: dict[str, Element] = {}
        self._setting: object = None
        self._tallest = 0.0

        def picked(event: Event) -> None:
            if key := event.target.closest("button"):
                pick(key.value)

        on("rescue", press, "rescue")
        listen(el("strip"), "click", picked)
        listen(js.window, "resize", lambda _: self._let_shrink())
        js.ResizeObserver.new(self._hold_height).observe(el("talk"))

    def _hold_height(self, *_: object) -> None:
        """A long message may take room from the board. It is not given back at the next move, or
        the board would change size under the player's finger again and again."""
        height = el("talk").getBoundingClientRect().height
        if height > self._tallest + 0.5:
            self._tallest = height
            el("talk").style.cssText = f"--held:{height:.1f}px"

    def _let_shrink(self) -> None:
        self._tallest, el("talk").style.cssText = 0, ""

    def show(self, scene: Scene) -> None:
        setting = (scene.title, scene.mode, scene.tone in ("won", "bad"), scene.language)
        if setting != self._setting:
            self._setting = setting
            self._let_shrink()
        text("lead", scene.lead)
        put("lead", "className", "long" if len(scene.lead.encode()) > _LONG_LEAD else "")
        text("detail", scene.detail)
        put("detail", "className", "long" if len(scene.detail.encode()) > _LONG_DETAIL else "")
        if scene.spoken != self._spoken:  # the board's cursor speaks there too
            self._spoken = scene.spoken
            text("spoken", scene.spoken)
        put("status", "data-tone", "result" if scene.trophy else scene.tone)
        self._show_trophy(scene)
        self._show_strip(scene)
        self._show_offers(scene)
        show("news", scene.news)
        text("news-text", scene.news)
        show("loading", scene.loading is not None)
        # The bar is never empty or full, since there is work before the download and after it.
        put("loading", "value", 0.1 + 0.8 * (scene.loading or 0))

    def _show_trophy(self, scene: Scene) -> None:
        trophy, board = scene.trophy, scene.route.board
        if trophy == self._trophy:
            return
        self._trophy = trophy
        el("trophy").replaceChildren()
        if not trophy:
            return
        big = add(el("trophy"), "b", trophy["big"], "in-" + trophy["colour"])
        if trophy["colour"] not in ("", "none"):
            cells = [c for c in range(board.rows * board.cols) if c not in hole_cells(board)]
            add_thumbnail(big, (board.rows, board.cols), [divmod(c, board.cols) for c in cells])
        week = add(el("trophy"), "span", "", "week")
        for (letter, state), day in zip(trophy["week"], t("weekdays").split()):
            mark = add(week, "i", "✓" if state in ("won", "late") else letter, state)
            mark.setAttribute("role", "img")
            mark.setAttribute("aria-label", f"{day}: {t('week_day_' + state)}")

    def _show_strip(self, scene: Scene) -> None:
        """Only the keys that have changed are touched, so that the strip keeps its place."""
        show("strip", scene.strip or scene.can_erase is not None)
        show("erase", scene.can_erase is not None)
        enable("erase", scene.can_erase)
        put("strip", "aria-label", scene.strip_name)
        before = {key[0]: key for key in self._strip}
        wanted, following = {key[0] for key in scene.strip}, None
        kept = [key[0] for key in self._strip if key[0] in wanted]
        if kept != [key[0] for key in scene.strip if key[0] in before]:  # their order has changed
            el("keys").replaceChildren()
            before, el("keys").scrollLeft = {}, 0
        self._strip = scene.strip
        for value in before:
            if value not in wanted:
                self._keys.pop(value).remove()
        for key in reversed(scene.strip):
            value, label, is_lit = key
            if value not in before:
                self._keys[value] = document.createElement("button")
                self._keys[value].value = value
                el("keys").insertBefore(self._keys[value], following)
            following = self._keys[value]
            if before.get(value) != key:
                following.textContent = label
                following.setAttribute("aria-pressed", "true" if is_lit else "false")
                if is_lit:
                    js.requestAnimationFrame(lambda _, lit=following: _centre(lit))

    def _show_offers(self, scene: Scene) -> None:
        """Each has a button of its own, so that a double tap cannot take two of them."""
        offered = [offer for offer, _ in scene.offers]
        for offer in self.offered:
            show(offer, offer in offered)
        for at, (offer, label) in enumerate(scene.offers):
            if not document.getElementById(offer):
                add(el("offers"), "button").id = offer
                on(offer, self._press, offer)
            there = el("offers").children.item(at)
            if offered != self.offered and not el(offer).isSameNode(there):
                el("offers").insertBefore(el(offer), there)
            is_main = offer == (offered[0] if scene.main_offer is None else scene.main_offer)
            put(offer, "className", "pill strong" if is_main else "pill")
            text(offer, label)
            show(offer, True)
        self.offered = offered


def _centre(key: Element) -> None:
    keys = el("keys")
    keys.scrollLeft = key.offsetLeft + (key.offsetWidth - keys.offsetWidth) // 2
    keys.scrollTop = key.offsetTop - keys.offsetHeight // 2
