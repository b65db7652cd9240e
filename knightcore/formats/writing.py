"""The export formats, by name."""

from collections.abc import Callable

from knightcore.formats.png import as_png
from knightcore.formats.svg import as_line_svg, as_svg
from knightcore.formats.text import as_csv, as_digits, as_grid, as_json, as_names
from knightcore.patterns.line import MOST_LINED
from knightcore.rules.errors import bad_argument, over_limit
from knightcore.rules.position import Position

MAX_EXPORT = 4_000_000  # squares

STYLES = ("numbers", "line")
WRITERS: dict[str, Callable[[Position], str | bytes]] = {
    "grid": as_grid,
    "names": as_names,
    "digits": as_digits,
    "csv": as_csv,
    "json": as_json,
    "svg": as_svg,
    "png": as_png,
}


def check_exportable(position: Position, kind: str, style: str = "numbers") -> None:
    """Digits are a byte a square. The other formats cost a hundred times that to make."""
    if kind != "digits" and position.board.rows * position.board.cols > MAX_EXPORT:
        raise over_limit("export_limit", format=kind, limit=f"{MAX_EXPORT:,}")
    if style == "line" and kind not in ("svg", "png"):
        raise bad_argument("With style 'line', the format", "svg or png", kind)
    if style == "line" and position.board.rows * position.board.cols > MOST_LINED:
        raise over_limit("line_limit", limit=f"{MOST_LINED:,}")


def write(position: Position, kind: str, style: str = "numbers") -> str | bytes:
    check_exportable(position, kind, style)
    if style == "line":
        return as_line_svg(position) if kind == "svg" else as_png(position, as_line=True)
    return WRITERS[kind](position)
