"""The canvas: keeps it the right size, and merges every request to draw into one a frame."""

import gc

import js
from jsffi import create_proxy

from knightcore.rules.board import is_move
from web.page.model.camera import FINGER, Camera
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.platform.dom import document, el, later, listen, prefers, show
from web.page.platform.webapi import Element
from web.page.ui.board.actors import Actors
from web.page.ui.board.art import DAY, NIGHT
from web.page.ui.board.marks import Marks
from web.page.ui.board.painter import Painter
from web.page.ui.board.picture import Picture
from web.page.ui.board.squares import Squares

_MOST_PIXELS = 16_000_000  # iOS refuses a larger canvas
_IDLE = 600  # milliseconds without drawing, after which the player is taken to be thinking


class BoardView:
    def __init__(self, services: Services) -> None:
        self.camera = Camera()
        self.squares, self.actors = Squares(self.camera), Actors(self.camera)
        self.scene: Scene | None = None
        self.photo: Element | None = None  # a canvas with the picture that the player brought in
        self._settings = services.settings
        self._ctx = el("board").getContext("2d")
        self._picture = Picture(services.solver, self.redraw)
        self._painter = Painter(self._ctx, self.camera, self._picture)
        self._dark = prefers("color-scheme: dark")
        self._head: int | None = None
        self._sized: object = None
        self._ratio = 0.0  # device pixels to a CSS pixel, or 0 if the stage must be measured again
        self._numbers_until = 0.0  # a won board keeps its numbers for a moment
        self._collection = 0  # its timer
        self._is_due = self._is_taking_off = False
        self._frame_proxy = create_proxy(self._frame)
        listen(self._dark, "change", lambda _: self.redraw())
        listen(js.window, "resize", self._resized)  # also for a new pixel ratio
        listen(el("board"), "contextrestored", self._restore)
        listen(document, "visibilitychange", self._restore)  # a phone may drop a hidden canvas
        js.ResizeObserver.new(self._resized).observe(el("stage"))

    def _resized(self, *_: object) -> None:
        self._ratio = 0
        self.redraw()

    def _restore(self, _: object) -> None:
        self._sized = None
        self._picture.forget()
        self._resized()

    def set(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        if before and before.look() == scene.look():
            return
        self.squares.shape(scene)
        board, head = scene.route.board, scene.head()
        if not before or (board.rows, board.cols) != (self.camera.rows, self.camera.cols):
            self._measure()
            self.squares.place()
        elif head is not None and head != self._head:
            if self._head is not None and is_move(board, self._head, head):
                self.actors.jump(self._head, head, scene.shown > before.shown)
                self._is_taking_off = not (self._settings.is_calm or scene.is_replaying)
            if not scene.is_replaying:
                self.camera.follow(head)
        if head is not None and (head != self._head or not before):
            self.squares.move_to(head)
        self._head = head
        if scene.is_fleeting:
            self._painter.blocks(scene)  # now, so that the frame is a shorter task
        self.actors.place(scene)
        self.redraw()

    def look_at(self, cell: int) -> None:
        """Bring a square into view, close enough to play."""
        camera = self.camera
        if camera.can_zoom() and camera.scale < 16:
            camera.zoom(FINGER / camera.scale, 0, 0)
            camera.centre(cell // camera.cols + 0.5, cell % camera.cols + 0.5)
        camera.follow(cell)
        self.redraw()

    def celebrate(self) -> None:
        if self.scene and not self._settings.is_calm:
            pause = self.actors.celebrate(self.scene)
            self._numbers_until = js.performance.now() + pause
            later(pause + 10, self.redraw)

    def redraw(self) -> None:
        if not self._is_due:
            self._is_due = True
            js.requestAnimationFrame(self._frame_proxy)

    def _measure(self) -> None:
        """Fit the canvas and the camera to the stage."""
        assert self.scene
        board, box = self.scene.route.board, el("stage").getBoundingClientRect()
        width, height = max(1, box.width), max(1, box.height)
        ratio = self._ratio = min(js.devicePixelRatio, (_MOST_PIXELS / width / height) ** 0.5)
        size = (board.rows, board.cols, width, height, ratio)
        if size != self._sized:
            self._sized = size
            el("board").width, el("board").height = round(width * ratio), round(height * ratio)
            head = self.scene.head()
            had_knight = head is not None and self.camera.shows(head)
            self.camera.frame(board.rows, board.cols, width, height)
            if head is not None and had_knight:
                self.camera.follow(head)

    def _frame(self, _: float) -> None:
        self._is_due = False
        if self._is_taking_off:
            # This frame is left to the browser, so that the jump is seen to begin at once. The
            # canvas is drawn in the next, long before the knight lands.
            self._is_taking_off = False
            self.redraw()
            return
        scene = self.scene
        if not scene:
            return
        if not self._ratio:
            self._measure()
        colours = NIGHT if self._dark.matches else DAY
        has_numbers = not scene.is_line or js.performance.now() < self._numbers_until
        is_complete = self._painter.paint(scene, colours, self._ratio, has_numbers)
        marks = Marks(self._ctx, self.camera, colours)
        if scene.photo and self.photo:
            from web.page.ui.board.reading import paint_reading

            paint_reading(self._ctx, self.camera, scene, colours, self.photo)
        else:
            marks.draw(scene)
        if self.squares.needs_drawn_cursor():
            marks.outline([self.squares.cursor], "focus")
        self.squares.place()
        self.actors.place(scene)
        show("zoom", self.camera.can_zoom())
        if not is_complete:
            self.redraw()
        # Garbage is collected while the player thinks, so that no tap has to wait for it.
        js.clearTimeout(self._collection)
        self._collection = later(_IDLE, gc.collect)
