"""What moves over the canvas: the knight, a turning square, a refusal and the finished line.

They are elements, animated by style.css, so that no frame of an animation waits for Python.
"""

from __future__ import annotations

import json

import js

from knightcore.rules.board import is_move
from web.page.model.camera import Camera
from web.page.model.scene import Scene
from web.page.platform.dom import add, el, put, show, text
from web.page.platform.webapi import Animation

_SMALLEST_KNIGHT, _SMALLEST_NUMBERED = 18, 36  # pixels
_PAUSE, _RUN_PER_SQUARE, _LONGEST_RUN = 1100, 70, 3500  # milliseconds
_MOST_RUN = 400  # squares of a tour that the knight runs after a win
_CONFETTI = 28


class Actors:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._styles: dict[str, str] = {}
        self._run: Animation | None = None
        self._lined: object = None

    def _style(self, name: str, style: str) -> None:
        if self._styles.get(name) != style:
            el(name).style.cssText = self._styles[name] = style

    def _on_square(self, cell: int, size: float) -> str:
        x, y = self._camera.point(cell)
        return f"left:{x - size / 2:.1f}px;top:{y - size / 2:.1f}px;font-size:{size:.1f}px"

    def _play(self, name: str, animation: str) -> None:
        """Each animation has two names in style.css, so that it can follow itself."""
        again = "" if el(name).className != animation else " again"
        el(name).className = animation + again

    def _from(self, origin: int, cell: int) -> None:
        """Tells the knight's animations where the jump began, in squares."""
        cols = self._camera.cols
        across, down = origin % cols - cell % cols, origin // cols - cell // cols
        self._style("piece", f"--x:{across}em;--y:{down}em")

    def place(self, scene: Scene) -> None:
        """After the scene or the camera has changed."""
        camera, head = self._camera, scene.head()
        cell = scene.demo[1] if scene.demo else head
        show("knight", cell is not None and not scene.photo and camera.shows(cell))
        if cell is not None:
            self._style("knight", self._on_square(cell, max(camera.scale, _SMALLEST_KNIGHT)))
        if scene.demo:
            self._from(scene.demo[0], scene.demo[1])
        put("knight", "className", "demo" if scene.demo else "")
        is_wanted = camera.scale >= _SMALLEST_NUMBERED or scene.sums  # a sum needs every number
        has_step = 0 < scene.shown < 1000 and is_wanted
        step = "×" if head == scene.blunder else str(scene.shown + len(scene.black))
        text("knight-step", step if has_step and not scene.is_line else "")
        self._place_line(scene)

    def _place_line(self, scene: Scene) -> None:
        camera, route = self._camera, scene.route
        show("line", scene.is_line)
        if not scene.is_line:
            self.calm_down()
            return
        size = f"width:{camera.cols * camera.scale:.1f}px;height:{camera.rows * camera.scale:.1f}px"
        self._style("line", f"left:{camera.x:.1f}px;top:{camera.y:.1f}px;{size}")
        if self._lined is not route:
            self._lined, cells, cols = route, route.cells(), camera.cols
            is_closed = route.rules.closed and is_move(route.board, cells[-1], cells[0])
            path = (
                "L".join([f"{cell % cols}.5 {cell // cols}.5" for cell in cells]) + "Z" * is_closed
            )
            width = min(0.16, 0.06 + max(camera.rows, cols) / 500)
            el("line").innerHTML = (
                f'<svg viewBox="0 0 {cols} {camera.rows}">'
                + f'<path stroke-width="{width}" pathLength="1" d="M{path}"/>'
                + f'<circle cx="{cells[0] % cols}.5" cy="{cells[0] // cols}.5" r=".2"/></svg>'
            )

    def jump(self, origin: int, cell: int, is_turning: bool) -> None:
        """The knight flies in an arc, and the square turns black as it lands."""
        self._from(origin, cell)
        self._play("piece", "hop")
        if is_turning:
            self.flash(cell, "turn")

    def flash(self, cell: int, animation: str) -> None:
        """`animation` is "turn", "refuse" or "write"."""
        self._style("flash", self._on_square(cell, self._camera.scale))
        self._play("flash", animation)

    def celebrate(self, scene: Scene) -> int:
        """The black board is left to be seen, and then the knight runs its tour and draws the line.
        Returns the milliseconds before that begins."""
        el("confetti").replaceChildren()
        for piece in range(_CONFETTI):
            add(el("confetti"), "i").style.cssText = (
                f"left:{4 + piece * 37 % 91}%;--drift:{piece * 53 % 101 - 50}px;"
                + f"animation-delay:{piece * 131 % 600}ms"
            )
        if not scene.is_line or scene.shown > _MOST_RUN:
            return 0
        cols, cells = self._camera.cols, scene.route.cells()
        length = min(_RUN_PER_SQUARE * len(cells), _LONGEST_RUN)
        across, down = cells[-1] % cols, cells[-1] // cols
        places = [f"translate({at % cols - across}em,{at // cols - down}em)" for at in cells]
        frames = [{"transform": place} for place in places]
        timing = {"duration": length, "delay": _PAUSE}
        self._run = el("knight").animate(
            js.JSON.parse(json.dumps(frames)), js.JSON.parse(json.dumps(timing))
        )
        self._style("stage", f"--pause:{_PAUSE}ms;--run:{length}ms")
        put("line", "className", "drawn")
        return _PAUSE

    def calm_down(self) -> None:
        if self._run:
            self._run.cancel()
            self._run = None
            put("line", "className", "")
            el("confetti").replaceChildren()
