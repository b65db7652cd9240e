"""The player's picture, with marks that say how it was read. They leave the picture on view."""

from web.page.model.camera import Camera
from web.page.model.scene import Scene
from web.page.platform.webapi import Context, Element
from web.page.ui.board.art import draw_knight, write
from web.page.ui.board.marks import Marks


def paint_reading(
    ctx: Context, camera: Camera, scene: Scene, colours: dict[str, str], photo: Element
) -> None:
    """Each square gets a small tag in its corner, clear of the number or sign in its middle."""
    assert scene.photo
    left, top, right, bottom = scene.photo
    x, y, size = left * photo.width, top * photo.height, camera.scale
    width, height = right * photo.width - x, bottom * photo.height - y
    ctx.drawImage(
        photo, x, y, width, height, camera.x, camera.y, camera.cols * size, camera.rows * size
    )
    ctx.lineWidth = max(1, size * 0.03)
    for cell in range(camera.rows * camera.cols):
        is_free, step = scene.route.is_free(cell, scene.shown), scene.route.step_of(cell)
        is_hole, number = not (is_free or step or cell in scene.black), scene.given.get(cell, step)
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
