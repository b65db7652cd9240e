"""Routes on their way out, and pictures of routes too long for the page to draw."""

import importlib

import numpy as np

from knightcore.arrays import Cells, step_numbers
from knightcore.dispatch.strategy import auto
from knightcore.formats.links import link_code
from knightcore.formats.raster import order_pixels
from knightcore.formats.writing import write
from knightcore.jobs.slices import Progress, Work
from knightcore.patterns.describing import description, figures, marvels
from knightcore.puzzles.catalogue import fingerprint
from knightcore.puzzles.making import unseen_puzzle
from knightcore.rules.board import tour_length
from knightcore.rules.position import with_cells
from knightcore.rules.reasons import Reason
from web.protocol import (
    Coded,
    Describe,
    Described,
    Draw,
    Drawn,
    Encode,
    Export,
    Exported,
    MakePuzzle,
    MakeQr,
    MakeWorksheet,
    Open,
    Opened,
    Printed,
    Qr,
    Wire,
)
from web.worker.positions import Positions

_TO_A_PAGE = 6


class Transfer:
    def __init__(self, positions: Positions) -> None:
        self._positions = positions
        self._drawn: tuple[Wire, Cells, int] | None = None

    def puzzle(self, asked: MakePuzzle) -> Work[Coded]:
        position = yield from unseen_puzzle(
            asked["kind"], asked["level"], asked["seed"], set(asked["seen"])
        )
        return {"code": link_code(position)}

    def worksheet(self, asked: MakeWorksheet) -> Work[Printed]:
        seen, puzzles = set[int](), []
        for _ in range(_TO_A_PAGE):
            puzzle = yield from unseen_puzzle(
                asked["kind"], asked["level"], asked["seed"] + 1000 * len(seen), seen
            )
            seen.add(fingerprint(puzzle))
            tour = yield from auto(puzzle, 0, Progress())
            assert not isinstance(tour, Reason)
            link = f"{asked['site']}?t={link_code(puzzle)}&puzzle={asked['level']}"
            code = yield from self.qr({"op": "qr", "text": link})
            puzzles.append((link_code(with_cells(puzzle, tour)), code["rows"] or []))
        return {"puzzles": puzzles}

    def describe(self, asked: Describe) -> Work[Described]:
        facts = description(self._positions.position(asked["wire"]))
        yield
        return {"marvels": marvels(facts), "figures": figures(facts)}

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
