"""The board for keyboards and screen readers: a button over each square, and a cursor."""

from knightcore.rules.board import hole_cells
from knightcore.rules.notation import cell_name
from web.page.model.camera import Camera
from web.page.model.scene import Scene
from web.page.model.words import t
from web.page.platform.dom import document, el, put
from web.page.platform.webapi import Element

_LARGEST_SIDE = 16
_BUTTON = '<button data-square="{0}" aria-label="{0}" tabindex="{1}"></button>'
_ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


def describe(scene: Scene, cell: int) -> str:
    route = scene.route
    step = route.step_of(cell) if scene.shown else 0
    words = [cell_name(route.board, cell)]
    if scene.is_covered or (scene.is_blind and cell != scene.head()):
        return words[0]
    if cell in hole_cells(route.board):
        words.append(t("square_black" if cell in scene.black else "square_hole"))
    elif 0 < step <= scene.shown:
        words.append(
            t(
                "square_knight" if step == scene.shown else "square_step",
                step=step + len(scene.black),
            )
        )
    for is_so, key in (
        (cell == scene.knight, "brush_knight"),
        (cell == scene.held, "square_held"),
        (cell in scene.barred, "square_barred"),
        (cell in scene.legal and cell not in scene.ghosts, "square_legal"),
        (cell in scene.winning, "square_winning"),
        (scene.cannot_win and scene.cannot_win(cell), "square_losing"),
        (cell in scene.noticed or cell in scene.trouble, "square_marked"),
        (cell == scene.blunder, "square_blunder"),
        (cell == route.rules.last, "brush_end"),
    ):
        if is_so:
            words.append(t(key))
    for numbers, key in (
        (scene.given, "square_given"),
        (scene.written, "square_written"),
        (scene.ghosts, "square_ghost"),
        (scene.deduced, "square_ghost"),
    ):
        if cell in numbers:
            words.append(t(key, step=numbers[cell]))
    if cell in scene.figures:
        words.append(scene.figures[cell][2])
    if cell in scene.tints:
        words.append(t("chain_names").split("|")[scene.tints[cell]])
    if cell in scene.labels:
        words.append(scene.labels[cell])
    for link in scene.pencilled:
        if cell in link:
            words.append(t("square_pencilled", name=cell_name(route.board, sum(link) - cell)))
    return ", ".join(words)


class Squares:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._shape = (0, 0)
        self._labels: list[str] = []
        self._placed = ""
        self.cursor = 0

    def shape(self, scene: Scene) -> None:
        board = scene.route.board
        if self._shape == (board.rows, board.cols):
            return
        self._shape, self.cursor = (board.rows, board.cols), 0
        cells = range(board.rows * board.cols if max(self._shape) <= _LARGEST_SIDE else 0)
        self._labels = [cell_name(board, cell) for cell in cells]
        el("squares").innerHTML = "".join(
            [_BUTTON.format(name, -1 if cell else 0) for cell, name in enumerate(self._labels)]
        )
        put("board", "tabIndex", -1 if cells else 0)
        put("squares", "hidden", not cells)

    def _button(self, cell: int) -> Element:
        return el("squares").children.item(cell)

    def label(self, scene: Scene) -> None:
        if self._shape != (scene.route.board.rows, scene.route.board.cols):
            return
        for cell, before in enumerate(self._labels):
            label = describe(scene, cell)
            if label != before:
                self._labels[cell] = label
                self._button(cell).setAttribute("aria-label", label)

    def place(self) -> None:
        camera = self._camera
        style = (
            f"left:{camera.x:.2f}px;top:{camera.y:.2f}px;"
            + f"width:{camera.cols * camera.scale:.2f}px;height:{camera.rows * camera.scale:.2f}px;"
            + f"grid-template:repeat({camera.rows},1fr)/repeat({camera.cols},1fr)"
        )
        if self._labels and style != self._placed:
            el("squares").style.cssText = self._placed = style

    def needs_drawn_cursor(self) -> bool:
        """A square's button shows its own focus, but a large board has no buttons."""
        return not self._labels and el("board").matches(":focus-visible")

    def move_to(self, cell: int) -> None:
        """The focus goes with the cursor, so that Enter always plays the square that is marked."""
        before, self.cursor = self.cursor, cell
        if self._labels and cell != before:
            left = self._button(before)
            left.tabIndex, self._button(cell).tabIndex = -1, 0
            # The second question makes the browser work out every style, so it is asked last.
            if left.isSameNode(document.activeElement) and left.matches(":focus-visible"):
                self._button(cell).focus()

    def focus(self) -> None:
        (self._button(self.cursor) if self._labels else el("board")).focus()

    def steer(self, key: str) -> bool:
        """Move the cursor for an arrow key."""
        if key not in _ARROWS:
            return False
        rows, cols = self._shape
        row = min(max(self.cursor // cols + _ARROWS[key][0], 0), rows - 1)
        self.move_to(row * cols + min(max(self.cursor % cols + _ARROWS[key][1], 0), cols - 1))
        self.focus()
        return True
