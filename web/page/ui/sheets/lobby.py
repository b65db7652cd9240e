"""The sheet from which a kind's games are started. The kind says what is on it."""

from __future__ import annotations

import json

from web.page.games.kind import Kind, kind_named
from web.page.model.game import board_fields
from web.page.model.lobbies import Item
from web.page.model.words import t
from web.page.platform.dom import add, document, el, text
from web.page.platform.webapi import Element
from web.page.ui.sheets.progress import mark_of
from web.page.ui.sheets.sheet import Sheet


class Lobby(Sheet):
    name = "lobby"

    def fill(self) -> None:
        self._kind = name = self.services.tab.get("lobby")
        kind = kind_named(name)
        self._choices: dict[str, str] = json.loads(self.services.tab.get("lobby." + name) or "{}")
        board = self.controller.game.picture().route.board
        in_play = board_fields(board).partition("=")[2] if len(board.holes) < 400 else ""
        self._choices.update({"seed": str(self.services.seed()), "board_in_play": in_play})
        text("lobby-title", t(name + "_lobby"))
        text("lobby-about", t(name + "_about"))
        el("lobby-rows").replaceChildren()
        for row in kind.lobby(self._choices):
            if row["heading"]:
                add(el("lobby-rows"), "h3", row["heading"])
            group = add(el("lobby-rows"), "div", "", row["style"])
            group.setAttribute("role", "group")
            group.setAttribute("aria-label", row["heading"] or t("start"))
            for item in row["items"]:
                self._add(group, kind, item)

    def _add(self, group: Element, kind: Kind, item: Item) -> None:
        button = self.button(group, "", lambda: self._choose(item))
        button.id = "lobby-" + item["name"]
        label = add(button, "b", item["label"])
        if "about" in item:
            add(button, "span", item["about"])
        if "sets" in item:
            button.setAttribute("aria-pressed", "true" if item.get("is_on") else "false")
        if "level" in item and kind.course:
            records = self.services.records
            button.className, sign = mark_of(records.entry((kind.course.table, item["level"])))
            label.textContent = f"{item['label']} {sign}".strip()
            if item["level"] == kind.course.next_level(records):
                button.setAttribute("aria-current", "step")

    def _choose(self, item: Item) -> None:
        if "opens" in item:
            self.controller.follow(item["opens"])
            return
        self._choices[item["sets"][0]] = item["sets"][1]
        self.services.tab.put("lobby." + self._kind, json.dumps(self._choices))
        self.fill()
        if again := document.getElementById("lobby-" + item["name"]):
            again.focus()

    def show(self) -> None:
        self.note()
