"""Routes on their way out, and pictures of routes too long for the page to draw."""

import importlib

import numpy as np

from knightcore.arrays import Cells, step_numbers
from knightcore.formats.links import link_code
from knightcore.formats.raster import order_pixels
from knightcore.formats.writing import write
from knightcore.jobs.slices import Work
from knightcore.puzzles.making import make_puzzle, unseen_puzzle
from knightcore.rules.board import tour_length
from web.protocol import (
    Coded,
    Draw,
    Drawn,
    Encode,
    Export,
    Exported,
    MakePuzzle,
    MakeQr,
    Open,
    Opened,
    Qr,
    Wire,
)
from web.worker.positions import Positions


class Transfer:
    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        self._drawn: tuple[Wire, Cells, int] | None = None

    def puzzle(self, asked: MakePuzzle) -> Work[Coded]:
        if asked["seen"]:
            position = yield from unseen_puzzle(asked["level"], asked["seed"], set(asked["seen"]))
        else:
            position, _ = yield from make_puzzle(asked["level"], asked["seed"])
        return {"code": link_code(position)}

    def open(self, asked: Open) -> Work[Opened]:
        position = self._positions.position(asked["wire"])
        yield
        return {"track": self._positions.track(position, asked["wire"][0])}

    def code(self, asked: Encode) -> Work[Coded]:
        position = self._positions.position(asked["wire"])
        yield
        return {"code": link_code(position, asked["purpose"])}

    def export(self, asked: Export) -> Work[Exported]:
        position = self._positions.position(asked["wire"])
        yield
        data = write(position, asked["kind"])
        return {"file": np.frombuffer(data.encode() if isinstance(data, str) else data, np.uint8)}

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

    def qr(self, asked: MakeQr) -> Work[Qr]:
        segno = importlib.import_module("segno")
        yield
        try:
            code = segno.make(asked["text"], micro=False)
        except segno.DataOverflowError:
            return {"rows": None}
        return {"rows": ["".join(map(str, row)) for row in code.matrix]}
