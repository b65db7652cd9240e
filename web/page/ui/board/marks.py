"""What is drawn over the board: numbers, moves and verdicts. Each mark has its own shape."""

from collections.abc import Iterable, Sequence

import js

from knightcore.rules.board import is_move
from web.page.model.camera import TOO_FINE, Camera
from web.page.model.scene import Link, Scene
from web.page.platform.webapi import Context, Path
from web.page.ui.board.art import DOT, SQUARE, disc, draw_knight, write

_MOST_TROUBLE = 300
_MOST_CROSSES = 900  # squares on the screen

# Shapes in a square of side 1, each from its top left corner.
_INSIDE = "m.14 .06h.72q.08 0 .08 .08v.72q0 .08-.08 .08h-.72q-.08 0-.08-.08v-.72q0-.08 .08-.08z"
_RING = "m.16 .5a.34 .34 0 1 0 .68 0a.34 .34 0 1 0-.68 0z"
_SMALL_RING = "m.3 .5a.2 .2 0 1 0 .4 0a.2 .2 0 1 0-.4 0z"
_GHOST = "m.29 .5a.21 .21 0 1 0 .42 0a.21 .21 0 1 0-.42 0z"
_END = "m.43 .5a.07 .07 0 1 0 .14 0a.07 .07 0 1 0-.14 0z"
_CROSS = "m.37 .37l.26 .26m0-.26l-.26 .26"
_HATCH = "m.1 .5l.4-.4m-.4 .8l.8-.8m-.4 .8l.4-.4"
_FLAG = "m.16 .74v-.62l.4 .13l-.4 .15"


class Marks:
    """Canvas calls are slow on MicroPython, so each mark is one path over all its squares."""

    def __init__(self, ctx: Context, camera: Camera, colours: dict[str, str]) -> None:
        self._ctx, self._camera, self._colours = ctx, camera, colours
        self._size = max(camera.scale, TOO_FINE)  # so that a mark can be found from afar

    def _corner(self, cell: int) -> str:
        """In units of a mark's size."""
        x, y = self._camera.point(cell)
        return f"{x / self._size - 0.5:.3f} {y / self._size - 0.5:.3f}"

    def _paint(self, path: Path, fill: str, stroke: str, width: float, alpha: float) -> None:
        ctx = self._ctx
        ctx.save()
        ctx.scale(self._size, self._size)
        ctx.globalAlpha = alpha
        if fill:
            ctx.fillStyle = self._colours[fill]
            ctx.fill(path)
        if stroke:
            ctx.strokeStyle, ctx.lineWidth = self._colours[stroke], max(width, 1.5 / self._size)
            ctx.stroke(path)
        ctx.restore()

    def _shapes(
        self,
        cells: Iterable[int],
        shape: str,
        fill: str = "",
        stroke: str = "",
        width: float = 0.06,
    ) -> None:
        if outline := "".join(["M" + self._corner(cell) + shape for cell in cells]):
            self._paint(js.Path2D.new(outline), fill, stroke, width, 1)

    def outline(self, cells: Iterable[int], colour: str, fill: str = "") -> None:
        self._shapes(cells, _INSIDE, fill, colour, 0.07)

    def lines(self, links: Sequence[Link], colour: str, width: float, alpha: float = 1) -> None:
        if links:
            parts = [f"M{self._corner(a)}m.5 .5l{self._way(a, b)}" for a, b in links]
            self._paint(js.Path2D.new("".join(parts)), "", colour, width, alpha)

    def _way(self, a: int, b: int) -> str:
        cols, factor = self._camera.cols, self._camera.scale / self._size
        return f"{(b % cols - a % cols) * factor:.3f} {(b // cols - a // cols) * factor:.3f}"

    def _texts(
        self, texts: Iterable[tuple[int, object]], size: float, ink: str, edge: str = ""
    ) -> None:
        """An `edge` keeps a line from running through the digits."""
        point, drop = self._camera.point, size * self._size * 0.06
        placed = [(str(text), point(cell)[0], point(cell)[1] + drop) for cell, text in texts]
        if placed:
            longest = max([len(each[0]) for each in placed])
            self._ctx.fillStyle = self._colours[ink]
            size = self._camera.scale * min(size, 1.2 / longest)
            write(self._ctx, size, placed, edge and self._colours[edge])

    def _badge(self, cell: int, text: str, colour: str, ink: str) -> None:
        size = self._size
        x, y = self._camera.point(cell)
        x, y = x + size * 0.29, y - size * 0.29
        disc(self._ctx, x, y, size * 0.18, self._colours[colour])
        self._ctx.fillStyle = self._colours[ink]
        write(self._ctx, size * min(0.26, 0.43 / len(text)), [(text, x, y + size * 0.015)])

    def draw(self, scene: Scene) -> None:
        if scene.is_line:
            return
        route = scene.route
        is_legible = self._camera.scale >= TOO_FINE / 2 and not scene.is_blind
        given = {cell: n for cell, n in scene.given.items() if route.is_free(cell, scene.shown)}
        self._shapes(given, SQUARE, "black", "black_edge", 0.02)
        self._shapes(scene.written, SQUARE, "written")
        if scene.is_quartered:
            rows, cols = self._camera.rows, self._camera.cols
            self._shapes(
                [0], f"m{cols / 2} 0v{rows}m-{cols / 2} -{rows / 2}h{cols}", "", "label", 0.08
            )
        self._shapes(scene.barred, _HATCH, "", "barred", 0.04)
        if route.rules.last is not None:
            self._shapes([route.rules.last], _FLAG, "focus", "focus", 0.05)
        if route.rules.closed and scene.shown > 1 and scene.tone != "won":
            self.outline([route.cell(0)], "line")
        self.outline(scene.noticed, "new", "new_wash")
        self.outline(scene.trouble[:_MOST_TROUBLE], "bad", "bad_wash")
        if scene.held is not None:
            self._shapes([scene.held], SQUARE, "legal")
        self._lines(scene)
        self.outline(scene.winning, "legal")
        self._shapes(scene.winning, _RING, "gold", "legal", 0.04)
        for cell, (shape, colour, _) in scene.figures.items():
            self._figure(cell, shape, colour)
        if is_legible:
            self._numbers(scene, given)
            self._moves(scene)
        for cell, text in scene.badges.items():
            self._badge(cell, text, "frame", "label")
        if scene.blunder is not None:
            self.outline([scene.blunder], "bad", "bad_wash")
            self._badge(scene.blunder, "×", "bad", "number")

    def _lines(self, scene: Scene) -> None:
        cols, near = self._camera.cols, [link for link in scene.threads if scene.held in link]
        self.lines(scene.threads, "thread", 0.035, 0.45)
        self.lines(near, "thread", 0.06)
        run = [scene.head() or 0] + list(scene.run)
        self.lines(list(zip(run, run[1:])), "legal", 0.04, 0.35)
        elbows = []
        for a, b in [scene.demo] if scene.demo else scene.elbows:  # two one way, one the other
            is_tall = abs(a // cols - b // cols) == 2
            bend = b // cols * cols + a % cols if is_tall else a // cols * cols + b % cols
            elbows += [(a, bend), (bend, b)]
        self.lines(elbows, "legal", 0.06, 0.55)
        self.lines(scene.pencilled, "focus", 0.06)
        self.lines(scene.links, "legal", 0.06)
        self._shapes({cell for link in scene.links for cell in link}, _END, "legal")
        if not scene.is_flat:
            self._shapes({cell for link in scene.threads for cell in link}, _END, "thread")
        self.lines(scene.new_links, "bad" if scene.trouble else "new", 0.07)
        if scene.broken_links:
            self._ctx.setLineDash(js.Array.of(0.08, 0.14))
            self.lines(scene.broken_links, "bad", 0.06)
            self._ctx.setLineDash(js.Array.of())

    def _figure(self, cell: int, shape: str, colour: str) -> None:
        ctx, size = self._ctx, self._size
        x, y = self._camera.point(cell)
        path = js.Path2D.new(shape)
        ctx.save()
        ctx.translate(x - size / 2, y - size / 2)
        ctx.scale(size / 100, size / 100)
        ctx.fillStyle, ctx.strokeStyle = self._colours[colour], self._colours["figure_edge"]
        ctx.lineWidth = 3
        ctx.fill(path)
        ctx.stroke(path)
        ctx.restore()

    def _numbers(self, scene: Scene, given: dict[int, int]) -> None:
        """Given numbers are light on black, and the player's are dark on pale green."""
        held = scene.held
        for numbers, ink, ground in ((given, "number", "black"), (scene.written, "ink", "written")):
            edge = "" if scene.trouble or scene.noticed else ground  # it would blot a tinted square
            self._texts([n for n in numbers.items() if n[0] != held], 0.46, ink, edge)
            self._texts([n for n in numbers.items() if n[0] == held], 0.5, "on_legal", "legal")
        ghosts = [n for n in scene.ghosts.items() if n[0] not in scene.deduced]
        self._shapes([cell for cell, _ in ghosts], _GHOST, "legal")
        self._texts(ghosts, 0.24, "on_legal")
        self._texts(scene.deduced.items(), 0.46, "deduced", "written")
        numbered = (given, scene.written, scene.ghosts, scene.figures, scene.legal)
        bare = [c for c in scene.trouble[:_MOST_TROUBLE] if not any(c in each for each in numbered)]
        bare = [
            c for c in bare if scene.route.is_free(c, scene.shown) and c != scene.route.rules.last
        ]
        self._shapes(bare, _GHOST, "bad")
        self._texts([(cell, "!") for cell in bare], 0.32, "on_legal")

    def _moves(self, scene: Scene) -> None:
        ctx, camera, colours, size = self._ctx, self._camera, self._colours, self._camera.scale
        crossed = []
        top, left, bottom, right = camera.visible()
        if scene.cannot_win and (bottom - top) * (right - left) <= _MOST_CROSSES:
            cells = [r * camera.cols + c for r in range(top, bottom) for c in range(left, right)]
            crossed = [c for c in cells if c not in scene.labels and scene.cannot_win(c)]
        for cell, label in scene.labels.items():
            x, y = camera.point(cell)
            heat = scene.heat.get(cell)
            ctx.fillStyle = colours["legal"] if heat is None else _heat_colour(heat)
            ctx.beginPath()
            half = size * min(0.46, 0.15 + 0.08 * len(label))
            ctx.roundRect(x - half, y - size * 0.23, 2 * half, size * 0.46, size * 0.23)
            ctx.fill()
            ctx.fillStyle = colours["on_legal"] if heat is None else "#fff"
            write(ctx, size * min(0.32, 1.2 / len(label)), [(label, x, y + size * 0.02)])
        taken = (scene.labels, crossed, scene.ghosts)
        dots = [cell for cell in scene.legal if not any(cell in each for each in taken)]
        self._shapes([cell for cell in dots if cell not in scene.figures], DOT, "legal")
        self.outline([cell for cell in dots if cell in scene.figures], "legal")
        self._shapes(scene.demo or (), DOT, "legal")
        self._shapes(scene.run[-1:], _SMALL_RING, "", "legal")
        self._shapes(crossed, _CROSS, "", "crossed", 0.05)

    def trail(self, scene: Scene) -> None:
        """The last few jumps, fading. They go under the route's numbers."""
        route, shown = scene.route, scene.shown
        for age, alpha in enumerate((0.9, 0.5, 0.25, 0.12)[: max(0, shown - 1)], 1):
            a, b = route.cell(shown - age - 1), route.cell(shown - age)
            if is_move(route.board, a, b):
                self.lines([(a, b)], "line", 0.05, alpha)

    def knight(self, scene: Scene) -> None:
        """For a picture. On the screen the knight is an element."""
        head = scene.head()
        if head is not None:
            x, y = self._camera.point(head)
            draw_knight(self._ctx, x, y, max(self._camera.scale, 18) * 0.92)


def _heat_colour(heat: float) -> str:
    return "#6b6670" if heat < 0 else f"hsl({165 - 165 * heat:.0f} 75% 28%)"
