"""Pictures to share: a QR code, and a card with the route and its QR code."""

import struct
from binascii import crc32
from collections.abc import Callable

import js

from web.page.model.camera import Camera
from web.page.model.play.narration import MOST_LINED
from web.page.model.play.route import Route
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


def _canvas(width: int, height: int, colour: str = "") -> Element:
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
    canvas = _canvas(modules * pixels, modules * pixels, "#fff")
    ctx = canvas.getContext("2d")
    ctx.setTransform(pixels, 0, 0, pixels, _QUIET * pixels, _QUIET * pixels)
    ctx.fillStyle = "#000"
    for y, row in enumerate(rows):
        outline = [f"M{x} {y}h1v1h-1z" for x, module in enumerate(row) if module == "1"]
        ctx.fill(js.Path2D.new("".join(outline)))
    return canvas


def _wrap(ctx: Context, sentence: str, width: float) -> list[str]:
    """Breaks at spaces where there are any; Chinese may break anywhere."""
    lines = [""]
    for character in sentence:
        if ctx.measureText(lines[-1] + character).width > width and character != " ":
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space and len(tail) < 12 else [lines[-1], ""]
        lines[-1] += character
    return lines


def draw_card(
    solver: Solver,
    route: Route,
    black: frozenset[int],
    sentence: str,
    rows: list[str],
    done: Callable[[Element], None],
) -> None:
    """`done` is called again if the worker later sends the picture of a long route."""
    board = _canvas(_BOARD, _BOARD)
    camera, scene = Camera(), Scene(route, route.length, black)
    camera.frame(route.board.rows, route.board.cols, _BOARD / 2, _BOARD / 2)

    def compose() -> None:
        if route.is_won() and route.length <= MOST_LINED and not black:
            painter.paint_line(scene, DAY, 2)
        else:
            painter.paint(scene, DAY, 2, budget=10_000)
            marks = Marks(board.getContext("2d"), camera, DAY)
            marks.draw(scene)
            marks.knight(scene)
        done(_layout(board, sentence, draw_qr(rows, 290)))

    painter = Painter(board.getContext("2d"), camera, Picture(solver, compose, "link"))
    compose()


def _layout(board: Element, sentence: str, code: Element) -> Element:
    side = code.width
    top = _BOARD + 60
    is_beside = side <= 360
    height = top + (max(side, 250) if is_beside else side + 230) + 40
    card = _canvas(_WIDTH, height, "#faf6ee")
    ctx = card.getContext("2d")
    ctx.drawImage(board, (_WIDTH - _BOARD) // 2, 40)
    ctx.drawImage(
        code, _WIDTH - side - 56 if is_beside else (_WIDTH - side) // 2, height - side - 40
    )
    ctx.fillStyle, ctx.font = DAY["black"], f"700 54px {FONT}"
    ctx.fillText(t("title"), 64, top + 66)
    ctx.fillStyle, ctx.font = DAY["label"], f"30px {FONT}"
    for at, line in enumerate(_wrap(ctx, sentence, _WIDTH - 140 - (side if is_beside else 0))):
        ctx.fillText(line, 64, top + 120 + 40 * at)
    return card


def with_link(png: Blob, query: str) -> Blob:
    """The link goes in a comment, so that the picture opens here."""
    chunk = b"tEXtComment\0?" + query.encode() + b" "
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk) & 0xFFFFFFFF)
    comment = js.Uint8Array.new(js.JSON.parse(str(list(chunk))))
    return js.Blob.new(js.Array.of(png.slice(0, _PNG_HEAD), comment, png.slice(_PNG_HEAD)))
