"""Routes in and out, and pictures of routes too long for the page to draw."""

import importlib
import sys
from pathlib import Path

import numpy as np

from knightcore.arrays import Cells, step_numbers
from knightcore.formats.links import link_code
from knightcore.formats.raster import order_pixels
from knightcore.formats.reading import interpret
from knightcore.formats.writing import write
from knightcore.rules.board import Board, tour_length
from knightcore.rules.errors import InputError, RouteError
from knightcore.rules.limits import check_fits_page
from knightcore.rules.position import Position, with_cells
from web.solver.wire import Data, Operation, Shelf, Wire, error_data


class Transfer:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._drawn: tuple[Wire, Cells, int] | None = None

    def open(self, wire: Wire) -> Operation:
        position = self._shelf.position(wire)
        yield None
        return self._shelf.track(position, wire[0])

    def code(self, wire: Wire, purpose: int) -> Operation:
        position = self._shelf.position(wire)
        yield None
        return {"code": link_code(position, purpose)}

    def export(self, wire: Wire, kind: str) -> Operation:
        position = self._shelf.position(wire)
        yield None
        data = write(position, kind)
        return {"file": np.frombuffer(data.encode() if isinstance(data, str) else data, np.uint8)}

    def picture(self, wire: Wire, shown: int, window: list[int]) -> Operation:
        """RGBA pixels for a window of (top, left, bottom, right, squares to a pixel)."""
        if not self._drawn or self._drawn[0] != wire:
            position = self._shelf.position(wire)
            steps = step_numbers(position).reshape(position.board.rows, -1)
            self._drawn = (wire, steps, tour_length(position.board))
            yield None
        top, left, bottom, right, stride = window
        _, steps, total = self._drawn
        pixels = order_pixels(steps[top:bottom:stride, left:right:stride], shown, total)
        return {"width": pixels.shape[1], "height": pixels.shape[0], "pixels": pixels.ravel()}

    def read(self, size: list[int], settings: str = "", blob: str | bytes = "") -> Operation:
        """The best reading for a preview, with any doubt or fault beside it.

        `size` is the board in play, to fall back on for a text that gives none.
        """
        board = None
        doubts: Data = {}
        while True:
            yield None
            try:
                position, flip = interpret(blob, board, settings)
                return doubts | {"flip": flip} | self._preview(position)
            except InputError as error:
                guessed = isinstance(error, RouteError) and error.size_guessed
                if (guessed or error.key == "text_no_size") and not board:
                    board, doubts = Board(size[0], size[1]), {"doubt": "doubt_size"}
                elif isinstance(error, RouteError):
                    return error_data(error) | {"marks": error.marks} | self._preview(error.good)
                elif error.key == "text_map" and not settings:
                    settings, doubts = f"hole={error.values['first']}", {"doubt": "doubt_map"}
                elif error.key == "text_origin" and not settings:
                    settings, doubts = "from 1", {"doubt": "doubt_origin"}
                else:
                    raise

    def _preview(self, position: Position) -> Data:
        board = position.board
        check_fits_page(board.rows, board.cols, len(board.holes))
        return {"rules": link_code(with_cells(position, ()))} | self._shelf.track(position)

    def qr(self, text: str, blob: bytes = b"") -> Operation:
        """The rows of a QR code, or None for too long a text. `blob` is segno, the first time."""
        if blob and "segno" not in sys.modules:
            library = Path("segno.zip").absolute()
            library.write_bytes(blob)
            sys.path.append(str(library))
        segno = importlib.import_module("segno")
        yield None
        try:
            code = segno.make(text, micro=False)
        except segno.DataOverflowError:
            return {"rows": None}
        return {"rows": ["".join(map(str, row)) for row in code.matrix]}
