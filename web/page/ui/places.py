"""Shows what is open over the board. Each sheet and panel is loaded when it is first wanted."""

from __future__ import annotations

import js

from web.page.model.controller import Controller
from web.page.model.ports import Place
from web.page.platform.dom import document, el
from web.page.platform.webapi import File
from web.page.ui.board.view import BoardView
from web.page.ui.part import Part


class Places:
    def __init__(self, controller: Controller, board: BoardView) -> None:
        self._controller, self._board = controller, board
        self._parts: dict[Place, Part] = {}
        self._shown: list[Place] = []
        with open("/page/web/later.html", "rb") as sheets:  # it came in our bundle
            el("app").insertAdjacentHTML("beforeend", sheets.read().decode())
        with open("/page/web/later.css", "rb") as styles:
            sheet = js.CSSStyleSheet.new()
            sheet.replaceSync(styles.read().decode())
            document.adoptedStyleSheets = js.Array.of(sheet)

    def _make(self, place: Place) -> Part:
        if place == "home":
            from web.page.ui.sheets.home import Home

            return Home(self._controller)
        if place == "lobby":
            from web.page.ui.sheets.lobby import Lobby

            return Lobby(self._controller)
        if place in ("size", "puzzles", "shelf"):
            from web.page.ui.sheets import ways

            sheets = {"size": ways.Size, "puzzles": ways.Puzzles, "shelf": ways.Shelf}
            return sheets[place](self._controller)
        if place in ("levels", "daily"):
            from web.page.ui.sheets.progress import Calendar, LevelMap

            return (LevelMap if place == "levels" else Calendar)(self._controller)
        if place == "worksheet":
            from web.page.ui.sheets.worksheet import WorksheetSheet

            return WorksheetSheet(self._controller)
        if place == "settings":
            from web.page.ui.sheets.settings import SettingsSheet

            return SettingsSheet(self._controller)
        if place == "import":
            from web.page.ui.sheets.bring import Bring

            return Bring(self._controller, self._board)
        if place in ("lab", "compass"):
            from web.page.ui.panels.lab import Compass, LabPanel

            return (LabPanel if place == "lab" else Compass)(self._controller)
        if place in ("share", "carry"):
            from web.page.ui.sheets.share import Share

            return self._parts.get("share") or self._parts.get("carry") or Share(self._controller)
        from web.page.ui.panels.intake import EditorPanel, FramingPanel, PreviewPanel

        if place == "framing":
            return FramingPanel(self._controller)
        return (EditorPanel if place == "editor" else PreviewPanel)(self._controller)

    def _part(self, place: Place) -> Part:
        if place not in self._parts:
            self._parts[place] = self._make(place)
        return self._parts[place]

    def bring(self, file: File) -> None:
        from web.page.ui.sheets.bring import take_file

        take_file(self._controller, self._board, file)

    def print_board(self) -> None:
        from web.page.ui.sheets.paper import print_board

        if "worksheet" not in self._shown and self._board.scene:
            print_board(self._board.scene)

    def show(self) -> None:
        controller = self._controller
        view = controller.navigation.view_name()
        wanted = [
            place
            for place in controller.navigation.places
            if place == view or place == controller.navigation.places[-1]
        ]
        before, self._shown = self._shown, wanted
        for place in before:
            if place not in wanted:
                self._part(place).leave()
        for place in wanted:
            if place not in before:
                self._part(place).enter()
            self._part(place).show()
