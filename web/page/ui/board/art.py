"""The board's colours, and the knight."""

from collections.abc import Iterable

import js

from knightcore.rules.palette import DARK, INK, LIGHT, LINE, css
from web.page.platform.webapi import Context, Path

TURN = 6.2832
FONT = "system-ui, -apple-system, Roboto, sans-serif"

# The board has one font, which is scaled: a browser takes many milliseconds to load each size.
EM = 32
BOARD_FONT = f"600 {EM}px {FONT}"

DAY = {
    "frame": "#fffdf8",
    "edge": "#d9cdb6",
    "light": css(LIGHT),
    "dark": css(DARK),
    "black": css(INK),
    "line": css(LINE),
    "number": "#faf6ee",
    "label": "#655e54",
    "legal": "#0f6b5c",
    "bad": "#d2281e",
    "gold": "#ffc93c",
    "focus": "#1769e0",
    "new": "#c2570c",
    "pencil": "#0b47a8",
    "deduced": "#8a3500",
    "clue": "#fffdf8",
}
CHAINS = ("#f2b1a5", "#f7d77e", "#a9cdee", "#a8dbb6")  # warm diamonds, and cool squares
NIGHT = dict(DAY)
NIGHT.update(
    {
        "frame": "#3b3946",
        "edge": "#4d4a58",
        "light": "#c2b59c",
        "dark": "#a8987b",
        "black": "#0b0b0e",
        "label": "#b8b2a8",
        "legal": "#08574a",
        "focus": "#5aa2ff",
    }
)

# In a box of 100 by 100, facing left. web/icons/icon.svg has the same outline.
_BODY = (
    "M31 78C31 64 45 59 48 47C44 51 39 52 35 53C32 54 30 59 25 59C20 59 15 54 17 49"
    "C20 42 27 35 30 27C32 23 35 21 38 20L39 9L48 17C69 18 78 40 74 78Z"
)
_BASE = "M28 78H77Q81 78 81 82V88H24V82Q24 78 28 78Z"
_MANE = "M55 26C64 33 67 48 66 68"
_paths: list[Path] = []


def draw_knight(ctx: Context, x: float, y: float, size: float) -> None:
    if not _paths:
        _paths.extend(js.Path2D.new(path) for path in (_BODY, _BASE, _MANE))
    ctx.save()
    ctx.translate(x - size / 2, y - size / 2)
    ctx.scale(size / 100, size / 100)
    ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = "#fffaf0", DAY["black"], 4
    for path in _paths[:2]:
        ctx.fill(path)
        ctx.stroke(path)
    ctx.strokeStyle = DAY["line"]
    ctx.stroke(_paths[2])
    disc(ctx, 38, 33, 3, DAY["black"])
    ctx.restore()


def write(
    ctx: Context, size: float, texts: Iterable[tuple[str, float, float]], edge: str = ""
) -> None:
    """Each text at its x and y, in the fill colour."""
    factor, fill_text = size / EM, ctx.fillText
    ctx.save()
    ctx.scale(factor, factor)
    if edge:
        ctx.strokeStyle, ctx.lineWidth = edge, EM / 2.5
    for text, x, y in texts:
        if edge:
            ctx.strokeText(text, x / factor, y / factor)
        fill_text(text, x / factor, y / factor)
    ctx.restore()


def disc(ctx: Context, x: float, y: float, radius: float, colour: str) -> None:
    ctx.fillStyle = colour
    ctx.beginPath()
    ctx.arc(x, y, radius, 0, TURN)
    ctx.fill()


def ring(ctx: Context, x: float, y: float, radius: float, colour: str, width: float) -> None:
    ctx.strokeStyle, ctx.lineWidth = colour, width
    ctx.beginPath()
    ctx.arc(x, y, radius, 0, TURN)
    ctx.stroke()


def cross(ctx: Context, x: float, y: float, arm: float) -> None:
    """Adds to the current path."""
    for side in (arm, -arm):
        ctx.moveTo(x - arm, y - side)
        ctx.lineTo(x + arm, y + side)
