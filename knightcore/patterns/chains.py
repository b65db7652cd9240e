"""The squares and diamonds of the 8x8 (Roget, 1840). The page runs this too.

Each quarter splits into four rings of four squares. Like rings in the four quarters make a chain.
"""

from knightcore.rules.board import Board, neighbours

CHESSBOARD = Board(8, 8)
_QUARTER = ("0231", "3102", "2013", "1320")  # 0 and 1 are the diamonds, and 2 and 3 the squares


def chain_of(cell: int) -> int:
    return int(_QUARTER[cell // 8 % 4][cell % 4])


def quarter_of(cell: int) -> int:
    return cell // 32 * 2 + cell % 8 // 4


def ring_of(cell: int) -> int:
    return 4 * chain_of(cell) + quarter_of(cell)


def rings() -> list[list[int]]:
    """Each in order round it."""
    found = []
    for number in range(16):
        ring = [min(cell for cell in range(64) if ring_of(cell) == number)]
        while len(ring) < 4:
            around = neighbours(CHESSBOARD, ring[-1])
            ring.append(
                min(cell for cell in around if ring_of(cell) == number and cell not in ring)
            )
        found.append(ring)
    return found
