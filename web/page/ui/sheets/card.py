"""Pictures to share: a QR code, and a card with the route and its QR code."""

import struct
from binascii import crc32
from collections.abc import Callable

import js

from web.page.model.camera import Camera
from web.page.model.scene import Scene
from web.page.model.solving.solver import Solver
from web.page.model.words import t
from web.page.platform.dom import document
from web.page.platform.webapi import Blob, Context, Element
from web.page.ui.board.art import DAY, FONT
from web.page.ui.board.marks import Marks
from web.page.ui.board.painter import Painter
from web.page.ui.board.picture import Picture

_WIDTH = 900
_BOARD = 820
_PNG_HEAD = 33  # bytes of signature and header, after which a comment may stand
_QUIET = 4  # modules of white that a scanner needs round a code


def blank_canvas(width: int, height: int, colour: str = "") -> Element:
    canvas = document.createElement("canvas")
    canvas.width, canvas.height = width, height
    if colour:
        ctx = canvas.getContext("2d")
        ctx.fillStyle = colour
        ctx.fillRect(0, 0, width, height)
    return canvas


def draw_qr(rows: list[str], size: int = 560) -> Element:
    modules = len(rows) + 2 * _QUIET
    pixels = max(4, size // modules)
    canvas = blank_canvas(modules * pixels, modules * pixels, "#fff")
    ctx = canvas.getContext("2d")
    ctx.setTransform(pixels, 0, 0, pixels, _QUIET * pixels, _QUIET * pixels)
    ctx.fillStyle = "#000"
    for y, row in enumerate(rows):
        outline = [f"M{x} {y}h1v1h-1z" for x, module in enumerate(row) if module == "1"]
        ctx.fill(js.Path2D.new("".join(outline)))
    return canvas


def wrapped(ctx: Context, sentence: str, width: float) -> list[str]:
    """Breaks at spaces where there are any; Chinese may break anywhere."""
    lines = [""]
    for character in sentence:
        if character == "\n":
            lines.append("")
            continue
        if ctx.measureText(lines[-1] + character).width > width and character != " ":
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space and len(tail) < 12 else [lines[-1], ""]
        lines[-1] += character
    return lines


def draw_card(
    solver: Solver,
    scene: Scene,
    sentence: str,
    rows: list[str],
    done: Callable[[Element], None],
) -> None:
    """`done` is called again if the worker later sends the picture of a long route."""
    board = blank_canvas(_BOARD, _BOARD)
    camera, route, ctx = Camera(), scene.route, board.getContext("2d")
    camera.frame(route.board.rows, route.board.cols, _BOARD / 2, _BOARD / 2)

    def compose() -> None:
        painter.paint(scene, DAY, 2, not scene.is_line, budget=10_000)
        marks = Marks(ctx, camera, DAY)
        marks.draw(scene)
        if scene.is_line:
            cells = route.cells()
            marks.lines(list(zip(cells, cells[1:])), "line", 0.08)
        marks.knight(scene)
        done(_layout(board, sentence, draw_qr(rows, 290)))

    painter = Painter(ctx, camera, Picture(solver, compose, "link"))
    compose()


def _layout(board: Element, sentence: str, code: Element) -> Element:
    """The message, which holds any result, comes first. The name and the code close the card."""
    side, font = code.width, f"700 46px {FONT}"
    ruler = board.getContext("2d")
    ruler.font = font
    lines = wrapped(ruler, sentence, _WIDTH - 128)
    top = 56 + 62 * len(lines)
    height = top + _BOARD + side + 50
    card = blank_canvas(_WIDTH, height, "#faf6ee")
    ctx = card.getContext("2d")
    ctx.fillStyle, ctx.font = DAY["black"], font
    for at, line in enumerate(lines):
        ctx.fillText(line, 64, 92 + 62 * at)
    ctx.drawImage(board, (_WIDTH - _BOARD) // 2, top)
    is_beside = side <= 360
    x = _WIDTH - side - 56 if is_beside else (_WIDTH - side) // 2
    ctx.drawImage(code, x, height - side - 40)
    if is_beside:
        ctx.fillStyle = DAY["legal"]
        ctx.fillText(t("title"), 64, height - side // 2 - 24)
    return card


def with_link(png: Blob, query: str) -> Blob:
    """The link goes in a comment, so that the picture opens here."""
    chunk = b"tEXtComment\0?" + query.encode() + b" "
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk) & 0xFFFFFFFF)
    comment = js.Uint8Array.new(js.JSON.parse(str(list(chunk))))
    return js.Blob.new(js.Array.of(png.slice(0, _PNG_HEAD), comment, png.slice(_PNG_HEAD)))
