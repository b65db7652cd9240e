"""Draws the part on view of a route that is too long for the page to draw."""

from knightcore.arrays import Cells, step_numbers
from knightcore.formats.raster import order_pixels
from knightcore.jobs.slices import Work
from knightcore.rules.board import tour_length
from web.protocol import (
    Draw,
    Drawn,
    Wire,
)
from web.worker.positions import Positions


class Overview:
    """Keeps the last route's step numbers, since the player pans over one route many times."""

    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        self._drawn: tuple[Wire, Cells, int] | None = None

    def picture(self, asked: Draw) -> Work[Drawn]:
        """As RGBA pixels."""
        if not self._drawn or self._drawn[0] != asked["wire"]:
            position = self._positions.position(asked["wire"])
            steps = step_numbers(position).reshape(position.board.rows, -1)
            self._drawn = (asked["wire"], steps, tour_length(position.board))
        _, steps, total = self._drawn
        yield
        top, left, bottom, right, stride = asked["window"]
        pixels = order_pixels(steps[top:bottom:stride, left:right:stride], asked["shown"], total)
        return {"width": pixels.shape[1], "height": pixels.shape[0], "pixels": pixels.ravel()}
