"""The canvas: keeps it the right size, and merges every request to draw into one a frame."""

import gc
import random

import js
from jsffi import create_proxy

from knightcore.rules.board import is_move
from web.page.model.camera import FINGER, Camera
from web.page.model.downloads import MORE
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.platform.dom import add, document, el, later, listen, prefers, show
from web.page.platform.webapi import Element
from web.page.ui.board.art import DAY, NIGHT
from web.page.ui.board.marks import Marks
from web.page.ui.board.painter import Painter
from web.page.ui.board.picture import Picture
from web.page.ui.board.squares import Squares

_HOP_MS, _NUDGE_MS, _WAVE_MS = 190, 450, 1700
_MOST_PIXELS = 16_000_000  # iOS refuses a larger canvas
_FRAMES_PER_COLLECTION = 40
_CONFETTI = ("#ffc93c", "#e8623d", "#2fb59a", "#4b8df0", "#e86fb0")


class BoardView:
    def __init__(self, services: Services) -> None:
        self._downloads = services.downloads
        self.camera = Camera()
        self.squares = Squares(self.camera)
        self.scene: Scene | None = None
        self.pressed: int | None = None
        self.photo: Element | None = None  # a canvas with the picture that the player brought in
        self._ctx = el("board").getContext("2d")
        self._picture = Picture(services.solver, self.redraw)
        self._painter = Painter(self._ctx, self.camera, self._picture)
        self._dark, self._calm = prefers("color-scheme: dark"), prefers("reduced-motion: reduce")
        self._effects: dict[str, tuple[int, float, int]] = {}  # each a cell, a start, a length
        self._head: int | None = None
        self._sized: object = None
        self._frames = 0
        self._is_due = False
        self._frame_proxy = create_proxy(self._frame)
        listen(self._dark, "change", lambda _: self.redraw())
        listen(js.window, "resize", lambda _: self.redraw())  # also for a new pixel ratio
        listen(el("board"), "contextrestored", self._restore)
        listen(document, "visibilitychange", self._restore)  # a phone may drop a hidden canvas
        js.ResizeObserver.new(lambda *_: self.redraw()).observe(el("stage"))

    def _restore(self, _: object) -> None:
        self._sized = None
        self._picture.forget()
        self.redraw()

    def is_calm(self) -> bool:
        return bool(self._calm.matches)

    def set(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        if before and before.look() == scene.look():
            return
        if before and before.tone == "won" and scene.tone != "won":
            el("confetti").replaceChildren()
            self._effects.pop("wave", None)
        if scene.is_line:
            self._downloads.need(MORE, self.redraw)
        self.squares.shape(scene)
        board, head = scene.route.board, scene.head()
        if (board.rows, board.cols) != (self.camera.rows, self.camera.cols):
            self._effects = {}
            self.measure()
            self.squares.place()
        elif head is not None and head != self._head:
            if self._head is not None and is_move(board, self._head, head):
                self._start("hop", self._head, _HOP_MS)
            if not scene.is_replaying:
                self.camera.follow(head)
        if head is not None and (head != self._head or not before):
            self.squares.move_to(head)
        self._head = head
        if scene.is_fleeting:
            self._painter.blocks(scene)  # now, so that the frame is a shorter task
        self.redraw()

    def look_at(self, cell: int) -> None:
        """Bring a square into view, close enough to play."""
        camera = self.camera
        if camera.can_zoom() and camera.scale < 16:
            camera.zoom(FINGER / camera.scale, 0, 0)
            camera.centre(cell // camera.cols + 0.5, cell % camera.cols + 0.5)
        camera.follow(cell)
        self.redraw()

    def nudge(self, cell: int) -> None:
        self._effects["nudge"] = (cell, js.performance.now(), _NUDGE_MS)
        self.redraw()

    def celebrate(self) -> None:
        if self.is_calm():
            return
        self._start("wave", 0, _WAVE_MS)
        el("confetti").replaceChildren()
        for piece in range(44):
            add(el("confetti"), "i").style.cssText = (
                f"left:{random.randint(4, 94)}%;background:{_CONFETTI[piece % 5]};"
                + f"--drift:{random.randint(-50, 50)}px;animation-delay:{random.randint(0, 700)}ms"
            )

    def _start(self, effect: str, cell: int, length: int) -> None:
        if not self.is_calm():
            self._effects[effect] = (cell, js.performance.now(), length)

    def redraw(self) -> None:
        if not self._is_due:
            self._is_due = True
            js.requestAnimationFrame(self._frame_proxy)

    def measure(self) -> float:
        """Fit the canvas and the camera to the stage. Returns device pixels to a CSS pixel."""
        assert self.scene
        board, box = self.scene.route.board, el("stage").getBoundingClientRect()
        width, height = max(1, box.width), max(1, box.height)
        ratio: float = min(js.devicePixelRatio, (_MOST_PIXELS / width / height) ** 0.5)
        size = (board.rows, board.cols, width, height, ratio)
        if size != self._sized:
            self._sized = size
            el("board").width, el("board").height = round(width * ratio), round(height * ratio)
            head = self.scene.head()
            had_knight = head is not None and self.camera.shows(head)
            self.camera.frame(board.rows, board.cols, width, height)
            if head is not None and had_knight:
                self.camera.follow(head)
        return ratio

    def _frame(self, _: float) -> None:
        now = js.performance.now()
        self._is_due = False
        scene = self.scene
        if not scene:
            return
        colours = NIGHT if self._dark.matches else DAY
        ratio = self.measure()
        # The wave runs over the black board first, and then the tour settles into its line.
        if scene.is_line and "wave" not in self._effects and self._downloads.has(MORE):
            is_complete = self._painter.paint_line(scene, colours, ratio)
        else:
            is_complete = self._painter.paint(scene, colours, ratio)
            if scene.photo and self.photo:
                self._painter.paint_photo(scene, colours, ratio, self.photo)
            marks = Marks(self._ctx, self.camera, colours)
            marks.draw(scene)
            is_complete = is_complete and not self._effects
            self._draw_effects(scene, marks, now)
        self.squares.place()
        show("zoom", self.camera.can_zoom())
        if not is_complete:
            self.redraw()
        self._frames += 1
        if self._frames > _FRAMES_PER_COLLECTION * (3 if self._is_due else 1):
            self._collect_garbage()

    def _collect_garbage(self) -> None:
        """Left alone, MicroPython fills 128 MB first. A pause in the drawing is the best time."""
        self._frames = 0
        gc.collect()
        later(0, lambda: None)  # it collects on its next call, which should not be a tap

    def _draw_effects(self, scene: Scene, marks: Marks, now: float) -> None:
        shares = {}
        for effect, (cell, start, length) in list(self._effects.items()):
            if now < start + length:
                shares[effect] = (cell, (now - start) / length)
            else:
                del self._effects[effect]
        if "wave" in shares and scene.tone == "won" and scene.shown <= 400:
            crest = int(shares["wave"][1] * (scene.shown + 8))
            cells = [scene.route.cell(at) for at in range(min(crest, scene.shown))]
            marks.lines(list(zip(cells, cells[1:])), "gold", 0.09)
            for at in range(max(0, crest - 8), min(crest, scene.shown)):
                self._ctx.globalAlpha = 1 - (crest - at) / 9
                marks.outline(scene.route.cell(at), "gold", 0.8)
        if "nudge" in shares:
            self._ctx.globalAlpha = 1 - shares["nudge"][1]
            marks.outline(shares["nudge"][0], "bad", 0.3)
            if not scene.is_blind:
                for cell in scene.legal:
                    marks.outline(cell, "legal", 0.3)
        self._ctx.globalAlpha = 1
        if (
            self.pressed is not None
            and not scene.is_blind
            and (self.pressed in scene.legal or not scene.shown)
        ):
            marks.outline(self.pressed, "legal", 0.3)
        if self.squares.has_keyboard():
            marks.outline(self.squares.cursor, "focus")
        origin, share = shares.get("hop", (None, 1))
        marks.knight(scene, origin, share)
