"""What is drawn over the board: moves, verdicts and the knight. Each mark has its own shape."""

from collections.abc import Sequence

import js

from knightcore.rules.position import last_of, rules_of
from web.page.model.camera import TOO_FINE, Camera
from web.page.model.scene import Scene
from web.page.platform.webapi import Context
from web.page.ui.board.art import cross, disc, draw_knight, ring, write

_MOST_TROUBLE = 300
_MOST_CROSSES = 900  # squares on the screen


class Marks:
    def __init__(self, ctx: Context, camera: Camera, colours: dict[str, str]) -> None:
        self._ctx, self._camera, self._colours = ctx, camera, colours
        self._size = max(camera.scale, TOO_FINE)  # so that a mark can be found from afar

    def outline(self, cell: int, colour: str, filled: float = 0) -> None:
        ctx, size = self._ctx, self._size
        x, y = self._camera.point(cell)
        ctx.fillStyle = ctx.strokeStyle = self._colours[colour]
        ctx.lineWidth = max(2, size * 0.07)
        ctx.beginPath()
        ctx.roundRect(x - size * 0.45, y - size * 0.45, size * 0.9, size * 0.9, size * 0.09)
        alpha = ctx.globalAlpha
        ctx.globalAlpha = alpha * filled
        ctx.fill()
        ctx.globalAlpha = alpha
        ctx.stroke()

    def lines(self, links: Sequence[tuple[int, int]], colour: str, width: float) -> None:
        if not links:
            return
        ctx, point = self._ctx, self._camera.point
        ctx.strokeStyle, ctx.lineWidth = self._colours[colour], max(2, self._size * width)
        ends = [point(a) + point(b) for a, b in links]
        ctx.stroke(
            js.Path2D.new("".join(["M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*e) for e in ends]))
        )

    def _write(self, text: str, x: float, y: float, size: float, colour: str) -> None:
        self._ctx.fillStyle = colour
        write(self._ctx, size, [(text, x, y + size * 0.06)])

    def _badge(self, cell: int, text: str, colour: str, ink: str) -> None:
        size = self._size
        x, y = self._camera.point(cell)
        x, y = x + size * 0.29, y - size * 0.29
        disc(self._ctx, x, y, size * 0.18, colour)
        self._write(text, x, y, size * min(0.26, 0.43 / len(text)), ink)

    def draw(self, scene: Scene) -> None:
        ctx, camera, colours, size = self._ctx, self._camera, self._colours, self._size
        last = last_of(scene.route.rules)
        if last is not None:
            self._flag(last)
        if scene.route.rules.closed and scene.shown > 1 and scene.tone != "won":
            self.outline(scene.route.cell(0), "line")
        ctx.globalAlpha = 0.35
        self.lines(scene.echoes, "focus", 0.05)
        run = [scene.head() or 0] + list(scene.run)
        self.lines(list(zip(run, run[1:])), "legal", 0.04)
        ctx.globalAlpha = 1
        cols = camera.cols
        for a, b in scene.elbows:  # two squares one way, and then one the other
            bend = (
                b // cols * cols + a % cols
                if abs(a // cols - b // cols) == 2
                else a // cols * cols + b % cols
            )
            self.lines([(a, bend), (bend, b)], "new", 0.06)
        self.lines(scene.pencilled, "focus", 0.06)
        self.lines(scene.links, "legal", 0.08)
        self.lines(scene.new_links, "bad" if scene.trouble else "new", 0.08)
        for cell in scene.noticed:
            self.outline(cell, "new", 0.25)
        for cell in scene.trouble[:_MOST_TROUBLE]:
            self.outline(cell, "bad", 0.3)
            if (
                cell not in scene.legal
                and cell != last
                and cell not in rules_of(scene.route.rules).step_on
                and scene.route.is_free(cell, scene.shown)
            ):
                x, y = camera.point(cell)
                self._write("!", x, y, size * 0.5, "#7a0f08")
        for cell in scene.winning:
            self.outline(cell, "legal")
            x, y = camera.point(cell)
            disc(ctx, x, y, size * 0.34, colours["gold"])
            ring(ctx, x, y, size * 0.34, colours["legal"], max(1.5, size * 0.04))
        if camera.scale >= TOO_FINE / 2 and not scene.is_blind:
            self._moves(scene, self._given(scene))
        for cell, text in scene.badges.items():
            self._badge(cell, text, "#fffaf0", colours["black"])
        if scene.blunder is not None:
            self.outline(scene.blunder, "bad", 0.35)

    def _given(self, scene: Scene) -> set[int]:
        """Clues are dark on white, unlike the player's numbers. Returns the squares written on."""
        ctx, colours, size, route = self._ctx, self._colours, self._camera.scale, scene.route
        clues, target = rules_of(route.rules).step_on, route.next_clue(scene.shown)
        for cell, step in clues.items():
            x, y = self._camera.point(cell)
            if cell == scene.head() or not route.is_free(cell, scene.shown):
                ring(ctx, x, y, size * 0.36, colours["clue"], max(1, size * 0.03))
                continue
            is_next = step == target and scene.mode == "play"
            disc(ctx, x, y, size * 0.38, colours["gold" if is_next else "clue"])
            ring(
                ctx,
                x,
                y,
                size * 0.38,
                colours["legal" if cell in scene.legal else "black"],
                size * (0.09 if cell in scene.legal else 0.03),
            )
            self._write(
                str(step),
                x,
                y - size * 0.03,
                size * min(0.46, 1 / len(str(step))),
                colours["black"],
            )
            if is_next and scene.shown and step > scene.shown + 1:
                self._badge(cell, f"+{step - scene.shown}", colours["legal"], "#fff")
        for cell in set(scene.written) | set(scene.deduced):
            x, y = self._camera.point(cell)
            disc(ctx, x, y, size * 0.25, colours["light"])
            ink = colours["deduced" if cell in scene.deduced else "pencil"]
            self._write(
                str(scene.deduced.get(cell) or scene.written[cell]),
                x,
                y - size * 0.03,
                size * 0.38,
                ink,
            )
            if cell in scene.legal:
                ring(ctx, x, y, size * 0.33, colours["legal"], size * 0.06)
        return set(clues) | set(scene.written) | set(scene.deduced)

    def _moves(self, scene: Scene, numbered: set[int]) -> None:
        ctx, camera, colours, size = self._ctx, self._camera, self._colours, self._camera.scale
        crossed = []
        top, left, bottom, right = camera.visible()
        if scene.cannot_win and (bottom - top) * (right - left) <= _MOST_CROSSES:
            cells = [r * camera.cols + c for r in range(top, bottom) for c in range(left, right)]
            crossed = [
                cell for cell in cells if cell not in scene.labels and scene.cannot_win(cell)
            ]
        for cell, label in scene.labels.items():
            x, y = camera.point(cell)
            heat = scene.heat.get(cell)
            ctx.fillStyle = (
                colours["legal"]
                if heat is None
                else "#6b6670"
                if heat < 0
                else f"hsl({165 - 165 * heat:.0f} 75% 30%)"
            )
            ctx.beginPath()
            half = size * min(0.46, 0.15 + 0.08 * len(label))
            ctx.roundRect(x - half, y - size * 0.23, 2 * half, size * 0.46, size * 0.23)
            ctx.fill()
            self._write(label, x, y, size * min(0.32, 1.2 / len(label)), "#fff")
        for cell in scene.legal:
            if cell not in scene.labels and cell not in crossed and cell not in numbered:
                x, y = camera.point(cell)
                disc(ctx, x, y, size * 0.15, colours["legal"])
        for cell in scene.run[-1:]:
            x, y = camera.point(cell)
            ring(
                ctx, x, y, size * (0.44 if cell in numbered else 0.2), colours["legal"], size * 0.06
            )
        ctx.strokeStyle, ctx.lineWidth = "#8c2f23", max(1.5, size * 0.05)
        ctx.beginPath()
        for cell in crossed:
            x, y = camera.point(cell)
            cross(ctx, x, y, size * 0.13)
        ctx.stroke()

    def _flag(self, cell: int) -> None:
        ctx, size = self._ctx, self._size
        x, y = self._camera.point(cell)
        x, y = x - size * 0.34, y - size * 0.38
        ctx.fillStyle = ctx.strokeStyle = self._colours["focus"]
        ctx.lineWidth = size * 0.05
        ctx.beginPath()
        for across, down in ((0, 0.62), (0, 0), (0.4, 0.13), (0, 0.28)):
            ctx.lineTo(x + size * across, y + size * down)
        ctx.fill()
        ctx.stroke()

    def knight(self, scene: Scene, origin: int | None = None, share: float = 1) -> None:
        """`share` is how far the knight has got in its hop from `origin`."""
        head = scene.head()
        if head is not None:
            x, y = self._camera.point(head)
            size = max(self._camera.scale, 18) * 0.92
            if origin is not None and share < 1:
                from_x, from_y = self._camera.point(origin)
                left, lift = (1 - share) ** 2, 4 * share * (1 - share)
                x, y = x + (from_x - x) * left, y + (from_y - y) * left - lift * size * 0.35
                size *= 1 + 0.2 * lift
            draw_knight(self._ctx, x, y, size)
            if self._size >= 36 and scene.shown < 1000 and head != scene.blunder:
                self._badge(
                    head,
                    str(scene.shown + len(scene.black)),
                    self._colours["line"],
                    self._colours["black"],
                )
        if scene.blunder is not None:
            self._badge(scene.blunder, "×", self._colours["bad"], "#fff")
