"""Reading what the player brings in: a text, a file or a picture."""

import numpy as np

from knightcore.formats.links import link_code
from knightcore.jobs.slices import Work
from knightcore.reasoning.steps import point
from knightcore.rules.board import Board, cell_of
from knightcore.rules.limits import check_fits_page
from knightcore.rules.position import with_cells
from knightcore.rules.reasons import phrase
from web.protocol import Read, Scan, Scanned, WasRead
from web.worker.positions import Positions


def read(positions: Positions, asked: Read, content: str | bytes) -> Work[WasRead]:
    from knightcore.reading.choosing import best_guesses

    yield
    readings = best_guesses(content, Board(*asked["size"]), asked["settings"])
    reading = readings[min(asked["pick"], len(readings) - 1)]
    position, fault = reading.position, reading.fault
    check_fits_page(position.board.rows, position.board.cols, len(position.board.holes))
    return {
        "rules": link_code(with_cells(position, ())),
        "track": positions.track(position),
        "count": len(readings),
        "fault": point(phrase(fault.key, **fault.values), fault.marks) if fault else None,
        "assumed": list(reading.assumed),
        "flip": reading.flip,
    }


def scan(asked: Scan, content: str | bytes) -> Work[Scanned]:
    from knightcore.vision.scanning import checks_of, scan_pixels

    yield
    assert isinstance(content, bytes)
    pixels = np.frombuffer(content, np.uint8).reshape(asked["height"], asked["width"], 4)
    seen = scan_pixels(pixels, asked["grid"])
    board, checks = Board(seen.rows, seen.cols), checks_of(seen)
    return {
        "frame": checks.frame,
        "doubts": checks.doubts,
        "rivals": checks.rivals,
        "rows": seen.rows,
        "cols": seen.cols,
        "visited": sorted(cell_of(board, square) for square in seen.visited),
        "holes": sorted(cell_of(board, square) for square in seen.holes),
        "knight": cell_of(board, seen.knight) if seen.knight else None,
        "sure": seen.sure,
        "route": [cell_of(board, square) for square in seen.route or ()],
        "clues": [(step, cell_of(board, square)) for step, square in seen.clues.items()],
    }
