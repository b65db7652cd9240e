"""Writes knightcore/puzzles/magic.txt: python build/make.py content magic_tours

Each quarter of the 8x8 splits into four rings of four squares, and a ring has one square in each
of its quarter's rows and columns. So a tour that walks ring after ring has nearly equal sums
already. This tries every such tour. It takes a few minutes.
"""

from collections.abc import Iterator
from pathlib import Path

from knightcore.patterns.chains import CHESSBOARD, rings
from knightcore.puzzles import catalogue
from knightcore.rules.board import is_move, neighbours
from knightcore.rules.link import encode
from knightcore.rules.position import Position, cells_of, with_cells
from knightcore.rules.ruleset import is_magic

_HALF_SUM = 60  # of the places, from 0, that the eight rings of one half take in the tour
_STARTS = [row * 8 + col for row in range(4) for col in range(row + 1)]


def _walks() -> dict[int, list[tuple[int, list[int]]]]:
    """From each cell, the two ways round its ring, with the ring's number."""
    walks: dict[int, list[tuple[int, list[int]]]] = {}
    for number, ring in enumerate(rings()):
        for at, cell in enumerate(ring):
            walks[cell] = [
                (number, [ring[(at + way * n) % 4] for n in range(4)]) for way in (1, -1)
            ]
    return walks


def _can_balance(sums: list[int], halves: list[list[int]], place: int) -> bool:
    """`sums` are of the rows and then the columns, and `halves` the places taken in each four."""
    for half, places in enumerate(halves):
        left, own = 8 - len(places), sums[4 * half : 4 * half + 4]
        least = left * place + left * (left - 1) // 2
        if not least <= _HALF_SUM - sum(places) <= least + left * (16 - place - left):
            return False
        if max(own) - min(own) > 3 * left:
            return False
    return True


def ring_tours(start: int) -> Iterator[list[int]]:
    walks = _walks()
    onward = [[w for n in neighbours(CHESSBOARD, cell) for w in walks[n]] for cell in range(64)]

    def extend(
        tour: list[int], used: int, sums: list[int], halves: list[list[int]]
    ) -> Iterator[list[int]]:
        place = len(tour) // 4
        if place == 16:
            yield tour
        for ring, walk in onward[tour[-1]] if tour else walks[start]:
            if not used >> ring & 1:
                more, taken = sums[:], halves[:]
                for step, cell in enumerate(walk):
                    more[cell // 8] += step
                    more[8 + cell % 8] += step
                for half in (walk[0] // 32, 2 + walk[0] % 8 // 4):
                    taken[half] = [*taken[half], place]
                if _can_balance(more, taken, place + 1):
                    yield from extend(tour + walk, used | 1 << ring, more, taken)

    return extend([], 0, [0] * 16, [[], [], [], []])


def _first_image(tour: list[int]) -> tuple[int, ...]:
    both = [with_cells(Position(CHESSBOARD), way) for way in (tour, tour[::-1])]
    return min(tuple(cells_of(catalogue.turned(each, way))) for each in both for way in range(8))


def main() -> None:
    found = set()
    for tour in (tour for start in _STARTS for tour in ring_tours(start)):
        # A closed one may stay magic when it is numbered from elsewhere.
        for shift in range(64 if is_move(CHESSBOARD, tour[0], tour[-1]) else 1):
            if is_magic(CHESSBOARD, shifted := tour[shift:] + tour[:shift]):
                found.add(_first_image(shifted))
    text = "".join(encode(with_cells(Position(CHESSBOARD), tour)) + "\n" for tour in sorted(found))
    Path(catalogue.__file__).with_name("magic.txt").write_bytes(text.encode())


if __name__ == "__main__":
    main()
