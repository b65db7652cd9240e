"""Draws the board and the route. The work depends on the screen, never on the board's size."""

import js

from knightcore.rules.notation import file_name
from web.page.model.camera import TOO_FINE, Camera
from web.page.model.scene import Scene
from web.page.platform.webapi import Context, Path
from web.page.ui.board.art import BOARD_FONT, SQUARE, TINTS, write
from web.page.ui.board.marks import Marks
from web.page.ui.board.picture import THINNEST, Picture
from web.page.ui.board.tiles import SIDE, Ground, Tile, Tiles

_LINES_FROM, _GAPS_FROM = 7, 24  # pixels to a square
_BUILD_MS = 24  # a frame's allowance for new tiles
_MOST_NUMBERS = 1500
_BORDER = 5
_LARGE_STAGE = 600  # pixels. From this size the labels are larger too.
_MOST_UNLINED = 400  # squares. On a larger board the whole route is drawn, to be followed by eye.


class Painter:
    def __init__(self, ctx: Context, camera: Camera, picture: Picture) -> None:
        self._ctx, self._camera, self._picture = ctx, camera, picture
        self._tiles = Tiles()
        self._far_holes: tuple[object, Path] | None = None

    def _frame(
        self, scene: Scene, colours: dict[str, str], ratio: float
    ) -> tuple[float, float, float, float]:
        """Leaves the canvas clipped to the board, whose place and size it returns."""
        ctx, camera = self._ctx, self._camera
        ctx.restore()
        ctx.setTransform(ratio, 0, 0, ratio, 0, 0)
        ctx.clearRect(0, 0, camera.width + 1, camera.height + 1)
        ctx.lineJoin = ctx.lineCap = "round"
        ctx.font, ctx.textAlign, ctx.textBaseline = BOARD_FONT, "center", "middle"
        left, top = max(camera.left, camera.x), max(camera.top, camera.y)
        width = min(camera.right, camera.x + camera.cols * camera.scale) - left
        height = min(camera.bottom, camera.y + camera.rows * camera.scale) - top
        left, width = left - max(0, THINNEST - width) / 2, max(width, THINNEST)
        top, height = top - max(0, THINNEST - height) / 2, max(height, THINNEST)
        if not _is_shaped(scene, camera):
            ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = colours["frame"], colours["edge"], 1.5
            ctx.beginPath()
            ctx.roundRect(
                left - _BORDER, top - _BORDER, width + 2 * _BORDER, height + 2 * _BORDER, 11
            )
            ctx.fill()
            ctx.stroke()
        self._coordinates(scene, colours, left - _BORDER, top + height + _BORDER)
        ctx.save()
        if camera.is_zoomed():
            ctx.beginPath()
            ctx.rect(left, top, width, height)
            ctx.clip()
        return left, top, width, height

    def paint(
        self,
        scene: Scene,
        colours: dict[str, str],
        ratio: float,
        has_numbers: bool = True,
        budget: float = _BUILD_MS,
    ) -> bool:
        """False if there is more to draw."""
        ctx, camera = self._ctx, self._camera
        left, top, width, height = self._frame(scene, colours, ratio)
        # Under a fine line, the gaps between the squares would be a second line.
        if camera.scale >= (_GAPS_FROM if scene.is_line else _LINES_FROM):
            return self._close_up(scene, colours, ratio, has_numbers, budget)
        ctx.fillStyle = colours["black" if scene.is_line else "light"]
        ctx.fillRect(left, top, width, height)
        if not scene.is_line:  # a line could not be followed over the picture's colours
            self._picture.draw(ctx, scene, camera)
        self._holes_from_afar(scene, colours)
        return True

    def _coordinates(self, scene: Scene, colours: dict[str, str], x: float, y: float) -> None:
        """A magic tour shows its sums in their place."""
        ctx, camera, sums = self._ctx, self._camera, scene.sums
        top, left, bottom, right = camera.visible()
        files, ranks = [], []
        every = _spacing((8 + 7 * len(file_name(right))) / camera.scale)
        for col in range(left + -left % every, right, every):
            middle = camera.x + (col + 0.5) * camera.scale
            if camera.left <= middle <= camera.right:
                files.append((str(sums[1]) if sums else file_name(col), middle, y + 10))
        every = _spacing(15 / camera.scale)
        for row in range(top + (camera.rows - top) % every, bottom, every):
            middle = camera.y + (row + 0.5) * camera.scale
            if camera.top <= middle <= camera.bottom:
                ranks.append(
                    (str(sums[0] if sums else camera.rows - row), x - (2 if sums else 4), middle)
                )
        ctx.fillStyle = colours["legal" if sums else "label"]
        size = 11 if min(camera.width, camera.height) < _LARGE_STAGE else 15
        write(ctx, size, files)
        ctx.textAlign = "right"
        write(ctx, 9 if sums else size, ranks)
        ctx.textAlign = "center"

    def _holes_from_afar(self, scene: Scene, colours: dict[str, str]) -> None:
        ctx, camera, board = self._ctx, self._camera, scene.route.board
        if not self._far_holes or self._far_holes[0] is not board:
            outline = "".join([f"M{col} {row}h1v1h-1z" for row, col in board.holes])
            self._far_holes = (board, js.Path2D.new(outline))
        ctx.save()
        ctx.translate(camera.x, camera.y)
        ctx.scale(camera.scale, camera.scale)
        ctx.fillStyle = colours["black" if scene.black else "frame"]
        ctx.fill(self._far_holes[1])
        ctx.restore()

    def blocks(
        self, scene: Scene, budget: float = _BUILD_MS
    ) -> list[tuple[int, int, Ground, Tile | None]]:
        """The blocks in a close view, each with its corner. They are built as time allows."""
        if self._camera.scale < _LINES_FROM:
            return []
        self._tiles.use(scene.route, scene.black)
        top, left, bottom, right = self._camera.visible(2 * self._camera.scale)
        deadline = js.performance.now() + budget
        return [
            (row, col) + self._tiles.block(scene.shown, row, col, js.performance.now() < deadline)
            for row in range(top - top % SIDE, bottom, SIDE)
            for col in range(left - left % SIDE, right, SIDE)
        ]

    def _close_up(
        self, scene: Scene, colours: dict[str, str], ratio: float, has_numbers: bool, budget: float
    ) -> bool:
        ctx, camera, shown = self._ctx, self._camera, scene.shown
        scale = camera.scale
        # Squares are black where they can be played. Finer than that, the picture shows through.
        is_black = scale >= TOO_FINE or camera.rows * camera.cols <= _MOST_UNLINED

        def enter(top: int, left: int) -> None:
            x, y = camera.x + left * scale, camera.y + top * scale
            ctx.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio)

        def fill(path: Path, colour: str) -> None:
            ctx.fillStyle = colours[colour]
            ctx.fill(path)

        def blacken(path: Path) -> None:
            fill(path, "black")
            if colours["black_edge"] != colours["black"]:  # at night, or it would look like a hole
                ctx.strokeStyle, ctx.lineWidth = colours["black_edge"], 0.02
                ctx.stroke(path)

        tiles: list[Tile] = []
        is_complete = True
        for row, col, ground, tile in self.blocks(scene, budget):
            is_complete = is_complete and tile is not None and tile.low <= shown < tile.high
            enter(row, col)
            fill(ground.light, "flat" if scene.is_flat else "light")
            fill(ground.dark, "flat" if scene.is_flat else "dark")
            if scene.black:
                blacken(ground.black)
            if scene.tints:
                self._tint(scene)
            if tile and not tile.is_empty and not scene.is_blind:
                tiles.append(tile)
                if is_black:
                    blacken(tile.black)
        if not is_black:
            ctx.setTransform(ratio, 0, 0, ratio, 0, 0)
            self._picture.draw(ctx, scene, camera)
        is_lined = camera.rows * camera.cols > _MOST_UNLINED and not scene.is_line
        if is_lined:
            ctx.strokeStyle = colours["line" if is_black else "black"]
            ctx.lineWidth, ctx.globalAlpha = max(0.04, 1 / scale), 0.8
            for tile in tiles:
                enter(tile.top, tile.left)
                ctx.stroke(tile.line())
            ctx.globalAlpha = 1
        elif tiles and scene.tone != "won":
            ctx.setTransform(ratio, 0, 0, ratio, 0, 0)
            Marks(ctx, camera, colours).trail(scene)
        digits = len(str(shown + len(scene.black)))
        size = scale * min(0.38, 1.25 / digits)
        count = sum(len(tile.numbers) for tile in tiles)
        has_numbers &= size >= 7 and count <= _MOST_NUMBERS and not scene.is_fleeting
        if has_numbers:
            for tile in tiles:
                enter(tile.top, tile.left)
                fill(tile.discs(), "black")
        ctx.setTransform(ratio, 0, 0, ratio, 0, 0)
        if has_numbers:
            self._numbers(tiles, scene, size, colours)
        return is_complete

    def _tint(self, scene: Scene) -> None:
        """For a board of one block."""
        cols = scene.route.board.cols
        for chain, colour in enumerate(TINTS):
            squares = [
                f"M{c % cols} {c // cols}{SQUARE}" for c, n in scene.tints.items() if n == chain
            ]
            self._ctx.fillStyle = colour
            self._ctx.fill(js.Path2D.new("".join(squares)))

    def _numbers(
        self, tiles: list[Tile], scene: Scene, size: float, colours: dict[str, str]
    ) -> None:
        ctx, camera = self._ctx, self._camera
        scale, shown, before = camera.scale, scene.shown, len(scene.black)
        top, left, bottom, right = camera.visible()
        short: list[tuple[str, float, float]] = []
        long: list[tuple[str, float, float]] = []  # these stick out of their discs
        for tile in tiles:
            for step, down, across in tile.numbers:
                row, col = tile.top + down, tile.left + across
                if step < shown and top <= row < bottom and left <= col < right:
                    x, y = camera.x + (col + 0.5) * scale, camera.y + (row + 0.52) * scale
                    (long if step > 99 else short).append((str(before + step), x, y))
        ctx.fillStyle = colours["number"]
        write(ctx, size, short)
        if long:
            write(ctx, size, long, edge=colours["black"])


def _is_shaped(scene: Scene, camera: Camera) -> bool:
    """Whether the squares stand alone, with no frame, so that a hole is plainly a gap."""
    is_small = max(camera.rows, camera.cols) <= SIDE and not camera.is_zoomed()
    return is_small and len(scene.route.board.holes) > len(scene.black) and scene.mode != "editor"


def _spacing(squares: float) -> int:
    """The round number of squares between two labels that each need this many."""
    if squares > 1:
        squares *= 1.5  # a scale reads better with air in it
    unit = 1
    while True:
        for every in (unit, 2 * unit, 5 * unit):
            if every >= squares:
                return every
        unit *= 10
