"""The player says where the board is in a picture, by its four corners."""

from __future__ import annotations

from web.page.model.opening import empty_game
from web.page.model.ports import Action
from web.page.model.scene import Scene, View
from web.page.model.words import t
from web.protocol import Frame, Scanned

_FURTHEST = 0.35  # past the picture's edge, as a share of its side
_SMALLEST_CORNER = 0.0025  # the area between the two sides at a corner, as a share of the picture


def place_in(frame: Frame, across: float, down: float) -> tuple[float, float]:
    """Where a place on the board is in the picture. The board's middle is at 0.5, 0.5."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = frame
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    # These say how much farther from the camera the right side and the bottom are.
    right = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / area
    bottom = (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / area
    weights = (1 - across - down, across * (1 + right), down * (1 + bottom))
    total = sum(weights)
    return (
        (weights[0] * x0 + weights[1] * x1 + weights[2] * x3) / total,
        (weights[0] * y0 + weights[1] * y1 + weights[2] * y3) / total,
    )


def _rectangle(x: float, y: float, to_x: float, to_y: float) -> Frame:
    (left, right), (top, bottom) = sorted([x, to_x]), sorted([y, to_y])
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class Framing(View):
    def __init__(self, pixels: object, size: tuple[int, int], canvas: object, show: Action) -> None:
        """`show` puts the picture under the board, once it has been read."""
        self.pixels, self.size, self.canvas, self.show = pixels, size, canvas, show
        self._unseen_board = empty_game().picture().route
        width, height = (0.4 * min(size) / side for side in size)
        self.frame = _rectangle(0.5 - width, 0.5 - height, 0.5 + width, 0.5 + height)
        self.rows = self.cols = 6
        self.is_lost = False  # no board was found
        self.corner: int | None = None  # the one that a drag or the arrow keys move
        self._start = (0.0, 0.0)

    def take(self, seen: Scanned | None) -> None:
        self.is_lost = seen is None
        if seen:
            self.frame, self.rows, self.cols = seen["frame"], seen["rows"], seen["cols"]

    def _reshape(self, frame: Frame) -> None:
        """A frame that is tiny, folded over or far outside the picture is refused."""
        for at, (x, y) in enumerate(frame):
            (back_x, back_y), (on_x, on_y) = frame[at - 1], frame[(at + 1) % 4]
            area = (on_x - x) * (back_y - y) - (on_y - y) * (back_x - x)
            if area < _SMALLEST_CORNER or max(abs(x - 0.5), abs(y - 0.5)) > 0.501 + _FURTHEST:
                return
        self.frame = frame

    def choose(self, corner: int | None) -> None:
        self.corner = corner

    def grab(self, x: float, y: float, reach: tuple[float, float]) -> None:
        """Within reach of a corner, the drag holds that corner. Elsewhere it draws a new frame."""
        away = [max(abs(a - x) / reach[0], abs(b - y) / reach[1]) for a, b in self.frame]
        self._start, self.corner = (x, y), away.index(min(away)) if min(away) < 1 else None

    def pull(self, x: float, y: float) -> None:
        """A corner that is taken past the middle was the start of a new frame after all."""
        x, y = (min(max(each, -_FURTHEST), 1 + _FURTHEST) for each in (x, y))
        if self.corner is not None:
            ends = zip((x, y), self._start, self.frame[self.corner - 2])
            if all(abs(at - start) > abs(at - opposite) for at, start, opposite in ends):
                self.corner = None
        if self.corner is None:
            self._reshape(_rectangle(self._start[0], self._start[1], x, y))
        else:
            self._reshape(self.frame[: self.corner] + [(x, y)] + self.frame[self.corner + 1 :])

    def nudge(self, across: float, down: float, resizes: bool) -> None:
        """Moves the chosen corner, or else the whole frame or its right and bottom sides."""
        moved = []
        for at, (x, y) in enumerate(self.frame):
            goes_across = goes_down = self.corner in (None, at)
            if resizes and self.corner is None:
                goes_across, goes_down = at in (1, 2), at in (2, 3)
            moved.append((x + across * goes_across, y + down * goes_down))
        self._reshape(moved)

    def resize(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols

    def scene(self) -> Scene:
        scene = Scene(self._unseen_board, 0)
        scene.title = t("copy_title")
        scene.say(t("scan_none" if self.is_lost else "frame_it"), t("frame_guide"))
        return scene
