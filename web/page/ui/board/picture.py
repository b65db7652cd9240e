"""The board from afar: each visited square coloured by its place in the tour."""

from collections.abc import Callable
from typing import Any

import js

from knightcore.rules.board import tour_length
from knightcore.rules.palette import css, order_colour
from web.page.model.camera import Camera
from web.page.model.route import Route, Track
from web.page.model.scene import Scene
from web.page.model.solving.solver import Solver
from web.page.platform.dom import document
from web.page.platform.webapi import Context, Path
from web.protocol import Channel, Drawn

THINNEST = 6  # pixels; a board of 3 x 333,333 would otherwise not show at all
_BAND = 200  # squares of one colour, for a route that the page draws itself


class Picture:
    """The worker draws long routes, only ever as many pixels as the screen shows."""

    def __init__(self, solver: Solver, redraw: Callable[[], None], channel: Channel = "picture"):
        self._solver, self._redraw, self._channel = solver, redraw, channel
        self._image = document.createElement("canvas")
        self._held: tuple[Track, list[int]] | None = None
        self._asked: object = None
        self._route: Route | None = None
        self._bands: dict[int, tuple[int, Path]] = {}

    def draw(self, ctx: Context, scene: Scene, camera: Camera) -> None:
        if scene.route.track.typed_steps is not None and scene.route.kept:
            self._request(scene, camera)
            self._draw_image(ctx, scene.route.track, camera)
        else:
            self._draw_bands(ctx, scene, camera)

    def forget(self) -> None:
        """A lost context takes the image with it."""
        self._asked = None

    def _request(self, scene: Scene, camera: Camera) -> None:
        route = scene.route
        top, left, bottom, right = camera.visible(60)
        stride = max(1, int(1 / camera.scale))
        window = [top - top % stride, left - left % stride, bottom, right, stride]
        wanted = (route, scene.shown, window)
        if wanted == self._asked or self._solver.is_working(self._channel):
            return
        self._asked = wanted

        def received(drawn: Drawn) -> None:
            data: Any = drawn["pixels"]
            self._image.width, self._image.height = drawn["width"], drawn["height"]
            pixels = js.Uint8ClampedArray.new(data.buffer)
            image = js.ImageData.new(pixels, drawn["width"], drawn["height"])
            self._image.getContext("2d").putImageData(image, 0, 0)
            self._held = (route.track, window)
            self._redraw()

        self._solver.picture(self._channel, route, scene.shown, window, received)

    def _draw_image(self, ctx: Context, track: Track, camera: Camera) -> None:
        if not self._held or self._held[0] is not track:
            return
        top, left, bottom, right, _ = self._held[1]
        scale = camera.scale
        width, height = (right - left) * scale, (bottom - top) * scale
        wider, taller = max(0, THINNEST - width), max(0, THINNEST - height)
        x, y = camera.x + left * scale - wider / 2, camera.y + top * scale - taller / 2
        ctx.imageSmoothingEnabled = False
        ctx.drawImage(self._image, x, y, width + wider, height + taller)

    def _draw_bands(self, ctx: Context, scene: Scene, camera: Camera) -> None:
        route, total = scene.route, tour_length(scene.route.board)
        if route is not self._route:
            self._route, self._bands = route, {}
        band = min(_BAND, total // 48 + 1)
        ctx.save()
        ctx.translate(camera.x, camera.y)
        ctx.scale(camera.scale, camera.scale)
        for first in range(0, scene.shown, band):
            last = min(first + band, scene.shown)
            if first not in self._bands or self._bands[first][0] != last:
                squares = [divmod(route.cell(at), camera.cols) for at in range(first, last)]
                outline = "".join([f"M{col} {row}h1v1h-1z" for row, col in squares])
                self._bands[first] = (last, js.Path2D.new(outline))
            ctx.fillStyle = css(order_colour(first / total))
            ctx.fill(self._bands[first][1])
        ctx.restore()
