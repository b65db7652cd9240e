"""Boards for the printer: black on white, as SVG. Nothing of a user's goes into the markup."""

from __future__ import annotations

from knightcore.patterns.line import Line
from knightcore.rules.board import hole_cells
from knightcore.rules.palette import css
from knightcore.rules.position import Position, cells_of, rules_of, with_cells
from web.page.model.play.narration import MOST_LINED
from web.page.model.scene import Scene
from web.page.model.words import t
from web.page.platform.dom import add, el
from web.page.platform.webapi import Element


def _svg(parent: Element, rows: int, cols: int, content: str, style: str) -> None:
    box = f"-.05 -.05 {cols + 0.1} {rows + 0.1}"
    add(parent, "div", "", style).innerHTML = f'<svg viewBox="{box}">{content}</svg>'


def add_board(parent: Element, position: Position, black: frozenset[int]) -> None:
    """The given numbers are heavy, and the others light."""
    board, rules, cols = position.board, rules_of(position), position.board.cols
    squares = [cell for cell in range(board.rows * cols) if cell not in hole_cells(board)]
    parts = []
    for fill, cells in (("none", squares), ("#999", sorted(black))):
        outline = "".join([f"M{cell % cols} {cell // cols}h1v1h-1z" for cell in cells])
        parts.append(f'<path fill="{fill}" stroke="#000" stroke-width=".025" d="{outline}"/>')
    numbers = {cell: step + len(black) for step, cell in enumerate(cells_of(position), 1)}
    numbers.update(rules.step_on)
    for cell, step in numbers.items():
        style = "given" if cell in rules.step_on or len(numbers) == 1 else ""
        place = f"translate({cell % cols}.5 {cell // cols}.66) scale(.01)"
        parts.append(f'<text class="{style}" transform="{place}">{step}</text>')
    _svg(parent, board.rows, cols, "".join(parts), "figure")


def add_code(parent: Element, rows: list[str]) -> None:
    modules = [
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows)
        for x, each in enumerate(row)
        if each == "1"
    ]
    _svg(parent, len(rows), len(rows), '<path fill="#000" d="' + "".join(modules) + '"/>', "code")


def _add_line(parent: Element, position: Position) -> None:
    parts = []
    for path, colour, width in Line(position.board, list(cells_of(position))).paths():
        paint = (
            f'stroke="{css(colour)}" stroke-width="{width}"' if width else f'fill="{css(colour)}"'
        )
        parts.append(f'<path {paint} d="{path}"/>')
    _svg(parent, position.board.rows, position.board.cols, "".join(parts), "figure")


def print_board(scene: Scene) -> None:
    """With nothing on the paper, the canvas itself is printed."""
    el("paper").replaceChildren()
    route = scene.route
    if route.board.rows * route.board.cols <= MOST_LINED:
        position = with_cells(route.rules, [route.cell(at) for at in range(scene.shown)])
        page = add(el("paper"), "section", "", "single")
        add(page, "h2", f"{t('title')} · {scene.title}")
        if scene.is_line:
            _add_line(page, position)
        else:
            add_board(page, position, scene.black)
