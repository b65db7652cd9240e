"""Boards for the printer: black on white, as SVG. Nothing of a user's goes into the markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from knightcore.patterns.line import Line
from knightcore.rules.board import hole_cells
from knightcore.rules.palette import css
from web.page.model.scene import MOST_LINED, Scene
from web.page.model.words import t
from web.page.platform.dom import add, el
from web.page.platform.webapi import Element

_SQUARE, _CROSS = "h1v1h-1z", "l1 1m0-1l-1 1"


def add_svg(parent: Element, rows: int, cols: int, content: str, style: str) -> None:
    box = f"-.05 -.05 {cols + 0.1} {rows + 0.1}"
    add(parent, "div", "", style).innerHTML = f'<svg viewBox="{box}">{content}</svg>'


def board_markup(scene: Scene) -> str:
    """The given numbers are heavy, and the others light. A hole is crossed out: left blank, one
    with squares all round it would look like a square."""
    route, cols, holes = scene.route, scene.route.board.cols, hole_cells(scene.route.board)

    def path(cells: Iterable[int], shape: str, paint: str) -> str:
        outline = "".join([f"M{cell % cols} {cell // cols}{shape}" for cell in cells])
        return f'<path {paint} stroke-width=".025" d="{outline}"/>'

    squares = [cell for cell in range(route.board.rows * cols) if cell not in holes]
    parts = [
        path(holes - scene.black, _SQUARE + _CROSS, 'class="hole" fill="#ddd" stroke="#888"'),
        path(scene.black, _SQUARE, 'fill="#999" stroke="#000"'),
        path(squares, _SQUARE, 'fill="none" stroke="#000"'),
    ]
    numbers = {route.cell(at): len(scene.black) + at + 1 for at in range(scene.shown)}
    for more in (scene.written, scene.given):
        numbers.update(more)
    for cell, step in numbers.items():
        is_given = cell in scene.given or len(numbers) == 1
        style = 'font-size="48" font-weight="700"' if is_given else 'font-size="38" fill="#444"'
        place = f"translate({cell % cols}.5 {cell // cols}.66) scale(.01)"
        parts.append(f'<text text-anchor="middle" {style} transform="{place}">{step}</text>')
    lines = [f"M{a % cols}.5 {a // cols}.5L{b % cols}.5 {b // cols}.5" for a, b in scene.links]
    parts.append('<path stroke="#777" stroke-width=".06" d="' + "".join(lines) + '"/>')
    for cell, (shape, colour, _) in scene.figures.items():
        fill = "#fff" if colour == "gold" else "#000"
        place = f"translate({cell % cols} {cell // cols}) scale(.01)"
        parts.append(
            f'<path fill="{fill}" stroke="#000" stroke-width="4" transform="{place}" d="{shape}"/>'
        )
    if scene.knight is not None:
        place = f"translate({scene.knight % cols}.5 {scene.knight // cols}.78) scale(.01)"
        parts.append(f'<text text-anchor="middle" font-size="84" transform="{place}">♞</text>')
    return '<g fill="#000" stroke="none">' + "".join(parts) + "</g>"


def code_markup(rows: Sequence[str]) -> str:
    modules = [
        f"M{x} {y}{_SQUARE}"
        for y, row in enumerate(rows)
        for x, each in enumerate(row)
        if each == "1"
    ]
    return '<path fill="#000" shape-rendering="crispEdges" d="' + "".join(modules) + '"/>'


def _line_markup(scene: Scene) -> str:
    parts = []
    for path, colour, width in Line(scene.route.board, scene.route.cells()).paths():
        paint = (
            f'stroke="{css(colour)}" stroke-width="{width}"' if width else f'fill="{css(colour)}"'
        )
        parts.append(f'<path {paint} d="{path}"/>')
    return "".join(parts)


def print_board(scene: Scene) -> None:
    """With nothing on the paper, the canvas itself is printed."""
    el("paper").replaceChildren()
    board = scene.route.board
    if board.rows * board.cols <= MOST_LINED:
        page = add(el("paper"), "section", "", "single")
        add(page, "h2", f"{t('title')} · {scene.title}")
        add(page, "p", scene.on_paper)
        markup = _line_markup(scene) if scene.is_line else board_markup(scene)
        add_svg(page, board.rows, board.cols, markup, "figure")
