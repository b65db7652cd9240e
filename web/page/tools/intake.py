"""The one way in for a game from elsewhere: a picture, a text, a file or a link."""

from __future__ import annotations

from collections.abc import Callable

from knightcore.rules.board import Board, tour_length
from knightcore.rules.errors import LimitError
from knightcore.rules.limits import MAX_TEXT
from knightcore.rules.link import Link
from knightcore.rules.query import parse_query, query_in
from knightcore.rules.reasons import Phrase, phrase
from web.page.model.game import Setup
from web.page.model.goals.goal import ChallengeGoal, Goal
from web.page.model.ports import Action, Place
from web.page.model.route import route_from
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import joined, size_text, t, told
from web.page.tools.editor import Editor
from web.page.tools.framing import Framing
from web.protocol import Frame, Judged, Scanned, WasRead

HEAD = 20_000  # characters at the start of a file that may hold one of our links


class Preview(View):
    """How a text was read. The game in play is untouched until the player accepts it."""

    def __init__(self, services: Services, read: WasRead, settings: str, pick: int) -> None:
        self._solver, self._is_asked = services.solver, False
        self._verdict: Judged | None = None
        self.read, self.settings, self.place = read, settings, pick
        self.route = route_from(Link(read["rules"]).blank, read["track"])

    def is_puzzle(self) -> bool:
        return bool(self.route.rules.clues) and not self.route.is_full()

    def settle(self) -> None:
        def hear(verdict: Judged) -> None:
            self._verdict = verdict

        if self.is_puzzle() and not self._is_asked:
            self._is_asked = True
            self._solver.judge("verdict", self.route, False, hear)

    def leave(self) -> None:
        self._is_asked = self._verdict is not None

    def _tell_puzzle(self, scene: Scene) -> None:
        verdict, lead = self._verdict, t("read_puzzle", size=size_text(self.route.board))
        if verdict and verdict["reason"]:
            scene.trouble = verdict["reason"]["cells"]
            scene.say(
                lead,
                told(verdict["reason"]["said"]),
                "bad" if verdict["status"] == "impossible" else "",
            )
        elif verdict and "is_only" in verdict:
            scene.say(lead, t("answer_only" if verdict["is_only"] else "answer_several"))
        else:
            scene.say(lead, t("can_be_won" if verdict else "thinking"))

    def scene(self) -> Scene:
        read, route, board = self.read, self.route, self.route.board
        scene = Scene(route, route.length)
        scene.title = t("preview")
        if read["count"] > 1:
            scene.title = t("route_number", n=self.place + 1, total=read["count"])
        assumed = [told(each) for each in read["assumed"]]
        if read["fault"]:
            scene.trouble = read["fault"]["cells"]
            scene.say(t("has_fault"), joined([told(read["fault"]["said"])] + assumed), "bad")
        elif self.is_puzzle():
            self._tell_puzzle(scene)
        else:
            lead = t("read_tour" if route.is_won() else "read_part", size=size_text(board))
            total, holes = tour_length(board), len(board.holes)
            counts = t("read_counts", visited=route.length, total=total, holes=holes)
            scene.say(lead, joined(assumed) or counts)
        return scene


class Intake:
    def __init__(
        self,
        services: Services,
        editor: Editor,
        open_place: Callable[[Place], None],
        begin: Callable[[Setup, Goal, Action], None],
        follow: Callable[[dict[str, str]], None],
        solve: Action,
    ) -> None:
        self._services, self._editor = services, editor
        self._open, self._begin, self._follow = open_place, begin, follow
        self._solve = solve
        self.preview: Preview | None = None
        self.framing: Framing | None = None
        self._in_editor: Framing | None = None  # a later picture may have shown no board
        self._content: object = ""
        self._size = (6, 6)

    def paint(self, is_copy: bool, board: Board) -> None:
        self._editor.begin(is_copy, board)
        self._open("editor")

    def take_link(self, head: str) -> bool:
        """A link that is more than a position opens as it would from the address bar."""
        try:
            fields = parse_query(query_in(head))
        except LimitError:
            return False
        is_more = any(
            name in fields
            for name in ("game", "level", "practice", "daily", "puzzle", "progress", "of")
        )
        is_more = is_more and ("?" in head or len(head.split()) == 1)
        if is_more:
            self._follow(fields)
        return is_more

    def read(self, content: object, length: int, board: Board) -> None:
        """`board` is the one in play, whose size is tried for a text that gives none."""
        if length > MAX_TEXT:
            self._services.tell(phrase("text_limit", limit=f"{MAX_TEXT:,}"))
        else:
            self._content, self._size = content, (board.rows, board.cols)
            self._read("", 0)

    def _read(self, settings: str, pick: int) -> None:
        def answered(read: WasRead) -> None:
            self.preview = Preview(self._services, read, settings, pick)
            self._open("preview")

        services = self._services
        services.solver.read(self._content, self._size, settings, pick, answered, services.tell)

    def flip(self) -> None:
        if self.preview and self.preview.read["flip"]:
            self._read(self.preview.read["flip"], self.preview.place)

    def turn(self, by: int) -> None:
        """To another of the text's routes."""
        shown = self.preview
        if shown:
            self._read(shown.settings, (shown.place + by) % shown.read["count"])

    def accept(self, fills_in: bool = False) -> None:
        if self.preview:
            is_puzzle = self.preview.is_puzzle()
            goal = (ChallengeGoal if is_puzzle else Goal)(is_own=True)
            then = self._solve if fills_in and is_puzzle else lambda: None
            self._begin(Setup(self.preview.route.as_received()), goal, then)

    def scan(
        self,
        pixels: object,
        size: tuple[int, int],
        canvas: object = None,
        show: Action = lambda: None,
    ) -> None:
        self._scan(Framing(pixels, size, canvas, show), None)

    def reframe(self) -> None:
        self.framing = self._in_editor
        self._open("framing")

    def read_frame(self) -> None:
        if self.framing:
            self._scan(self.framing, (self.framing.frame, self.framing.rows, self.framing.cols))

    def _scan(self, framing: Framing, grid: tuple[Frame, int, int] | None) -> None:
        def answered(seen: Scanned) -> None:
            self.framing = self._in_editor = framing
            framing.take(seen)
            framing.show()
            self._editor.load_scan(seen)
            self._open("editor")

        def failed(error: Phrase) -> None:
            if error["key"] == "scan_no_board":
                self.framing = framing
                framing.take(None)
                self._open("framing")
            else:
                self._services.tell(error)

        self._services.solver.scan(framing.pixels, framing.size, grid, answered, failed)
