"""Turns pointer events into taps, strokes, pans and pinches. A pan is never taken for a tap."""

from typing import Literal, Protocol

from web.page.model.camera import FINGER, TOO_FINE, Camera

_SECOND_TAP = 500  # milliseconds after a tap that zoomed, in which another is the same gesture
_SLOP = 10  # pixels that a finger may wander in a tap


class Hand(Protocol):
    """What the gestures turn into."""

    def tap(self, cell: int) -> None: ...
    def is_painting(self) -> bool: ...
    def stroke(self, cell: int, is_first: bool) -> None: ...
    def take_back_stroke(self) -> None: ...


class Gestures:
    def __init__(self, camera: Camera, hand: Hand) -> None:
        self._camera, self._hand = camera, hand
        self._fingers: dict[int, tuple[float, float]] = {}
        self._origin = (0.0, 0.0)
        self._doing: Literal["tap", "drag", "stroke", "pan"] = "pan"  # a drag is of the knight
        self.pressed: int | None = None
        self._zoomed_at: float | None = None

    def down(self, finger: int, x: float, y: float, is_first: bool, knight: int | None) -> None:
        if is_first:
            self._fingers = {}  # a lost release must not leave a phantom finger
        self._fingers[finger] = (x, y)
        camera = self._camera
        cell = camera.cell_at(x, y)
        self._origin, self.pressed = (x, y), None
        if len(self._fingers) > 1:
            if self._doing == "stroke":
                self._hand.take_back_stroke()
            self._doing = "pan"
        elif cell is not None and camera.scale >= TOO_FINE and self._hand.is_painting():
            self._hand.stroke(cell, True)
            self._doing = "stroke"
        else:
            holds_knight = cell is not None and cell == knight and not camera.can_zoom()
            self._doing, self.pressed = "drag" if holds_knight else "tap", cell

    def move(self, finger: int, x: float, y: float) -> bool:
        """True if the screen has to be drawn again."""
        if finger not in self._fingers:
            return False
        camera, (old_x, old_y) = self._camera, self._fingers[finger]
        if self._doing == "tap":
            if _distance((x, y), self._origin) <= _SLOP:
                return False
            if not camera.can_zoom() and camera.cell_at(x, y) == self.pressed:
                return False  # nothing to pan, and still on its square
            self._doing, self.pressed = "pan", None
        self._fingers[finger] = (x, y)
        others = [point for other, point in self._fingers.items() if other != finger]
        if self._doing == "drag":
            self.pressed = camera.cell_at(x, y)
        elif self._doing == "stroke":
            # A quick finger skips squares between two events.
            parts = int(2 * _distance((x, y), (old_x, old_y)) / camera.scale) + 1
            for part in range(1, parts + 1):
                share = part / parts
                cell = camera.cell_at(old_x + (x - old_x) * share, old_y + (y - old_y) * share)
                if cell is not None:
                    self._hand.stroke(cell, False)
        elif not others:
            camera.pan(x - old_x, y - old_y)
        elif camera.can_zoom():
            other = others[0]
            camera.pan((x - old_x) / 2, (y - old_y) / 2)
            spread = (_distance((x, y), other) + 1) / (_distance((old_x, old_y), other) + 1)
            camera.zoom(spread, (x + other[0]) / 2, (y + other[1]) / 2)
        return True

    def up(self, finger: int, x: float, y: float, now: float) -> None:
        self.move(finger, x, y)
        was_down = finger in self._fingers
        doing, cell = self._doing, self.pressed
        self.cancel(finger)
        zoomed_at, self._zoomed_at = self._zoomed_at, None
        if (
            not was_down
            or doing not in ("tap", "drag")
            or (zoomed_at is not None and now < zoomed_at + _SECOND_TAP)
        ):
            return
        if self._camera.scale < TOO_FINE and self._camera.can_zoom():
            self._camera.zoom(FINGER / self._camera.scale, x, y)
            self._zoomed_at = now
        elif cell is not None:
            self._hand.tap(cell)

    def cancel(self, finger: int) -> None:
        self._fingers.pop(finger, None)
        self._doing, self.pressed = "pan", None


def _distance(a: tuple[float, float], b: tuple[float, float]) -> float:
    return float(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) ** 0.5)
