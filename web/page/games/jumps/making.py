"""The levels, and endless drills in three grades."""

from __future__ import annotations

from knightcore.jobs.chance import chance
from knightcore.rules.board import Board
from web.page.games.jumps.drill import Drill, drill_of

GRADES = ("easy", "medium", "hard")
FIRST_HIDDEN = 17  # the first level that does not show the attacked squares

# Each is a size, a start, the stars and any pieces. A released level never changes.
_LEVELS = (
    "4 a1 b3", "5 c3 a4", "5 a1 c5", "5 a1 e1", "5 b2 c3",
    "5 c3 c4", "5 a1 b3,d4,e2", "6 b2 d4", "6 a1 b2", "8 a1 h8",
    "6 c3 a4,e4,f6", "8 d4 b6,g5,e1", "8 a1 h1,a8,h8,d4", "6 a1 f6 Rd3", "6 a1 f6,b6 Bc4",
    "8 h8 a1 Qd5", "6 a1 f6 Rc4", "8 b1 g8,h2 Re5,Bc6", "8 g1 a7,h7,b1 Qd5",
)  # fmt: skip
LEVEL_COUNT = len(_LEVELS) + 1


def level_drill(number: int) -> Drill:
    """The last is the well-known drill: every safe square in order, round a queen on d5."""
    if number == LEVEL_COUNT:
        bare = drill_of({"board": "8", "pieces": "Qd5"})[0]
        squares = [row * 8 + 7 - col for row in range(8) for col in range(8)]
        safe = [cell for cell in squares if cell not in bare.barred]
        return Drill(bare.board, safe[0], safe[1:], bare.pieces, is_ordered=True)
    fields = dict(zip(("board", "route", "stars", "pieces"), _LEVELS[number - 1].split()))
    return drill_of(dict(fields, hide="1" * (number >= FIRST_HIDDEN)))[0]


def random_drill(grade: str, seed: int) -> Drill:
    """Easy is one star, medium is three, and hard is three among enemy pieces."""
    draw, at = chance(seed), GRADES.index(grade)
    board = Board(*((6, 6), (8, 8), (8, 8))[at])
    while True:
        cells = [int(draw() * board.rows * board.cols) for _ in range(6)]
        pieces = dict(zip(cells[4:], ("Q", "RB", "RR", "BB")[int(draw() * 4)])) if at == 2 else {}
        drill = Drill(board, cells[0], cells[1 : 4 if at else 2], pieces)
        is_sound = len(set(cells)) == len(cells) and not drill.unreachable()
        if is_sound and drill.par() >= (2, 6, 8)[at]:
            return drill
