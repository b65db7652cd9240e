"""Draw a position as SVG. It holds no text of the user's, only numbers and the link code."""

from collections.abc import Iterable

from knightcore.formats.links import link_code
from knightcore.formats.raster import drawn_route
from knightcore.patterns import line
from knightcore.rules.board import darkness, size_name
from knightcore.rules.palette import DARK, INK, LIGHT, LINE, PAPER, css
from knightcore.rules.position import Position, cells_of, is_won

_NUMBERED = 2500  # squares; on larger boards only the line is drawn
_IN_NOTEBOOKS = 40_000


def _squares(squares: Iterable[tuple[int, int]], colour: tuple[int, ...]) -> str:
    outline = "".join(f"M{col} {row}h1v1h-1z" for row, col in squares)
    return f'<path fill="{css(colour)}" d="{outline}"/>'


def _opening(position: Position) -> list[str]:
    board, length = position.board, len(cells_of(position))
    rows, cols = board.rows, board.cols
    scale = max(4, min(56, 900 // max(rows, cols)))
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{cols * scale}" height="{rows * scale}"'
        f' viewBox="0 0 {cols} {rows}" role="img">',
        f"<title>Knight's route on {size_name(board)}: {length} squares</title>",
        f"<metadata>?t={link_code(position)}</metadata>",
    ]


def as_line_svg(position: Position) -> str:
    parts = _opening(position)
    parts.append(f'<rect width="100%" height="100%" fill="{css(line.PAPER)}"/>')
    for path, colour, width in line.Line(position.board, list(cells_of(position))).paths():
        stroke = f'stroke-width="{width:.3f}" stroke-linecap="round" stroke-linejoin="round"'
        paint = f'fill="none" stroke="{css(colour)}" {stroke}' if width else f'fill="{css(colour)}"'
        parts.append(f'<path {paint} d="{path}"/>')
    return "\n".join([*parts, "</svg>\n"])


def as_svg(position: Position) -> str:
    board, route = position.board, position.route
    rows, cols = board.rows, board.cols
    numbered = rows * cols <= _NUMBERED
    shift = 1 - darkness(board, 0, 0)
    parts = [
        *_opening(position),
        f'<pattern id="chequer{shift}" x="{shift}" width="2" height="2"'
        ' patternUnits="userSpaceOnUse">',
        f'<rect width="2" height="2" fill="{css(LIGHT)}"/>{_squares([(0, 0), (1, 1)], DARK)}',
        f'</pattern><rect width="{cols}" height="{rows}" fill="url(#chequer{shift})"/>',
        _squares(sorted(board.holes), PAPER),
    ]
    if numbered:
        parts.append(f'<g stroke="{css(PAPER)}" stroke-width=".02">{_squares(route, INK)}</g>')
    points = " ".join(f"{col},{row}" for row, col in drawn_route(position))
    parts.append(
        f'<g transform="translate(.5 .5)"><polyline points="{points}" fill="none"'
        f' stroke="{css(LINE if numbered else INK)}" stroke-width="{0.05 if numbered else 0.15}"'
        ' stroke-linejoin="round"/>'
    )
    if numbered:
        size = min(34, 90 // len(str(len(route))))
        parts += [f'<circle cx="{c}" cy="{r}" r=".3" fill="{css(INK)}"/>' for r, c in route]
        # Scaled down, because some viewers will not set type smaller than a pixel.
        parts.append(
            f'<g transform="scale(.01)" font-family="sans-serif" font-size="{size}"'
            f' text-anchor="middle" fill="{css(PAPER)}">'
        )
        parts += [
            f'<text x="{col * 100}" y="{row * 100 + size * 35 // 100}">{step}</text>'
            for step, (row, col) in enumerate(route, 1)
        ]
        parts += [
            f'<text x="{col * 100}" y="{row * 100 + size // 2}" font-size="{size * 4 // 3}"'
            f' font-weight="bold" fill="{css(INK)}">{step}</text>'
            for step, (row, col) in position.clues.items()
            if (row, col) not in route
        ]
        parts.append("</g>")
    return "\n".join([*parts, "</g></svg>\n"])


def notebook_svg(position: Position) -> str | None:
    """None where the picture would choke a notebook, which then shows the repr."""
    if is_won(position) and len(cells_of(position)) <= line.MOST_LINED:
        return as_line_svg(position)
    size = len(cells_of(position)) + len(position.board.holes)
    return as_svg(position) if size <= _IN_NOTEBOOKS else None
