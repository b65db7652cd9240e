"""Makes new puzzles: one to play, or a page of them to print."""

from knightcore.dispatch.strategy import auto
from knightcore.formats.links import link_code
from knightcore.jobs.slices import Progress, Work
from knightcore.puzzles.catalogue import fingerprint
from knightcore.puzzles.making import unseen_puzzle
from knightcore.rules.position import with_cells
from knightcore.rules.reasons import Reason
from web.protocol import (
    Coded,
    MakePuzzle,
    MakeWorksheet,
    Printed,
)
from web.worker.sharing import qr

_TO_A_PAGE = 6


def puzzle(asked: MakePuzzle) -> Work[Coded]:
    position = yield from unseen_puzzle(
        asked["kind"], asked["level"], asked["seed"], set(asked["seen"])
    )
    return {"code": link_code(position)}


def worksheet(asked: MakeWorksheet) -> Work[Printed]:
    seen, puzzles = set[int](), []
    for _ in range(_TO_A_PAGE):
        puzzle = yield from unseen_puzzle(
            asked["kind"], asked["level"], asked["seed"] + 1000 * len(seen), seen
        )
        seen.add(fingerprint(puzzle))
        tour = yield from auto(puzzle, 0, Progress())
        assert not isinstance(tour, Reason)
        link = f"{asked['site']}?t={link_code(puzzle)}&puzzle={asked['level']}"
        code = yield from qr({"op": "qr", "text": link})
        puzzles.append((link_code(with_cells(puzzle, tour)), code["rows"] or []))
    return {"puzzles": puzzles}
