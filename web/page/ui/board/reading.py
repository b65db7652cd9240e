"""The player's picture, with marks that say how it was read. They leave the picture on view."""

from web.page.model.camera import Camera
from web.page.model.scene import Scene
from web.page.platform.dom import document
from web.page.platform.webapi import Context, Element
from web.page.tools.framing import place_in
from web.page.ui.board.art import draw_knight, write
from web.page.ui.board.marks import Marks
from web.protocol import Frame

_SIDE = 1200  # pixels of the straightened board
_straightened: list[tuple[Frame, Element]] = []  # the latest only


def _straight(photo: Element, frame: Frame, rows: int, cols: int) -> Element:
    """The board within the frame. A canvas has no perspective, so each square is skewed alone."""
    if _straightened and _straightened[0][0] is frame:
        return _straightened[0][1]
    canvas, size = document.createElement("canvas"), _SIDE // max(rows, cols)
    canvas.width, canvas.height = cols * size, rows * size
    ctx, width, height = canvas.getContext("2d"), photo.width, photo.height
    ctx.fillStyle = "#888"  # it shows where the frame reaches past the picture
    ctx.fillRect(0, 0, cols * size, rows * size)
    for cell in range(rows * cols):
        row, col = divmod(cell, cols)
        sides = [(0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1), (0.5, 0.5)]
        shares = [place_in(frame, (col + a) / cols, (row + b) / rows) for a, b in sides]
        left, right, top, bottom, middle = [(x * width, y * height) for x, y in shares]
        a, b, c, d = right[0] - left[0], right[1] - left[1], bottom[0] - top[0], bottom[1] - top[1]
        scale = size / (a * d - b * c)
        ctx.save()
        ctx.beginPath()
        ctx.rect(col * size, row * size, size, size)
        ctx.clip()
        x, y = (col + 0.5) * size, (row + 0.5) * size
        ctx.setTransform(d * scale, -b * scale, -c * scale, a * scale, x, y)
        ctx.drawImage(photo, -middle[0], -middle[1])
        ctx.restore()
    _straightened[:] = [(frame, canvas)]
    return canvas


def paint_reading(
    ctx: Context, camera: Camera, scene: Scene, colours: dict[str, str], photo: Element
) -> None:
    """Each square gets a small tag in its corner, clear of the number or sign in its middle."""
    assert scene.photo
    board, size = _straight(photo, scene.photo, camera.rows, camera.cols), camera.scale
    ctx.drawImage(board, camera.x, camera.y, camera.cols * size, camera.rows * size)
    ctx.lineWidth = max(1, size * 0.03)
    for cell in range(camera.rows * camera.cols):
        is_free, step = scene.route.is_free(cell, scene.shown), scene.route.step_of(cell)
        is_hole, number = not (is_free or step or cell in scene.black), scene.given.get(cell, step)
        if scene.black:  # the order of the moves is not known, so the knight's square is no step 1
            number = 0
        x, y = camera.point(cell)
        x, y = x - size * 0.31, y - size * 0.31
        is_pale = is_free and not number
        ctx.fillStyle = colours["number" if is_pale else "bad" if is_hole else "black"]
        ctx.strokeStyle = colours["black" if is_pale else "number"]
        ctx.beginPath()
        ctx.roundRect(x - size * 0.16, y - size * 0.16, size * 0.32, size * 0.32, size * 0.06)
        ctx.fill()
        ctx.stroke()
        ctx.fillStyle = colours["number"]
        write(ctx, size * 0.22, [("×" if is_hole else str(number or ""), x, y)])
    marks = Marks(ctx, camera, colours)
    marks.outline(scene.noticed, "new")
    marks.outline(scene.trouble, "bad")
    for cell, label in scene.badges.items():
        x, y = camera.point(cell)
        ctx.fillStyle = colours["number"]
        write(ctx, size * 0.26, [(label, x + size * 0.3, y - size * 0.3)], colours["black"])
    if (head := scene.head()) is not None:
        x, y = camera.point(head)
        marks.outline([head], "legal")
        draw_knight(ctx, x + size * 0.27, y + size * 0.27, size * 0.48)
