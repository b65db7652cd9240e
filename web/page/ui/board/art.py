"""The board's colours, and the knight."""

from collections.abc import Iterable

import js

from knightcore.rules.palette import INK, LINE, css
from web.page.platform.webapi import Context, Path

TURN = 6.2832
FONT = "system-ui, -apple-system, Roboto, sans-serif"

# The board has one font, which is scaled: a browser takes many milliseconds to load each size.
EM = 32
BOARD_FONT = f"600 {EM}px {FONT}"

# Each from a square's top left corner, for a square of side 1.
SQUARE = "m.135 .025h.73q.11 0 .11 .11v.73q0 .11-.11 .11h-.73q-.11 0-.11-.11v-.73q0-.11 .11-.11z"
DOT = "m.36 .5a.14 .14 0 1 0 .28 0a.14 .14 0 1 0-.28 0z"

# Green is what the player can do, orange what a hint points at, and red what has gone wrong.
DAY = {
    "frame": "#fffdf8",
    "edge": "#e3d9c5",
    "light": "#f0e4c9",
    "dark": "#dfc89c",
    "flat": "#eadfc8",
    "black": css(INK),
    "black_edge": css(INK),
    "line": css(LINE),
    "number": "#faf6ee",
    "label": "#655e54",
    "legal": "#0f6b5c",
    "on_legal": "#fff",
    "written": "#cfeadf",
    "ink": "#0a5246",
    "thread": "#2c9c86",
    "bad": "#c9271d",
    "bad_wash": "#d2281e40",
    "crossed": "#8c2f23",
    "barred": "#c9271d66",
    "gold": "#ffc93c",
    "focus": "#1769e0",
    "new": "#d9660b",
    "new_wash": "#f59b2330",
    "deduced": "#8a3500",
    "enemy": "#8c2f23",
    "figure_edge": css(INK),
}
NIGHT = dict(DAY)
NIGHT.update(
    {
        "frame": "#2c303b",
        "edge": "#2c303b",
        "light": "#7885a3",
        "dark": "#606c88",
        "flat": "#4e5870",
        "black": "#050507",
        "black_edge": "#565d70",
        "label": "#aab0bf",
        "legal": "#8af5d8",
        "on_legal": "#0b2a23",
        "written": "#bfe3d8",
        "ink": "#0a5246",
        "thread": "#4fd1b3",
        "bad": "#ff7a6e",
        "crossed": "#ffd0ca",
        "barred": "#ffb0a8aa",
        "focus": "#bcd9ff",
        "new": "#ffb84d",
        "enemy": "#ff9d93",
    }
)
TINTS = ("#f2b1a5", "#f7d77e", "#a9cdee", "#a8dbb6")  # two warm ones, and two cool

# In a box of 100 by 100, facing left. index.html and web/icons/icon.svg have the same outline.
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
