"""The shapes that a tour draws: its line, its mirrors, and the chessboard's chains."""

from itertools import pairwise

import numpy as np
import pytest

import knightcore as kc
from knightcore.patterns import line
from knightcore.patterns.chains import CHESSBOARD, chain_of, quarter_of, ring_of, rings


@pytest.mark.parametrize(
    ("route", "kind"),
    [
        ([(0, 1), (2, 2), (1, 0)], "the leading diagonal"),
        ([(0, 1), (2, 0), (1, 2)], "the other diagonal"),
        ([(0, 0), (2, 1), (0, 2)], "an upright line"),
        ([(0, 0), (1, 2), (2, 0)], "a level line"),
    ],
)
def test_each_mirror_is_seen(route, kind):
    holes = {(r, c) for r in range(3) for c in range(3)} - set(route)
    assert kc.describe(kc.Position(kc.Board(3, 3, holes), route)).symmetry == "mirror", kind


def test_the_rings_part_the_chessboard():
    found = rings()
    assert sorted(cell for ring in found for cell in ring) == list(range(64))
    for number, ring in enumerate(found):
        squares = [divmod(cell, 8) for cell in ring]
        assert all(b in CHESSBOARD.moves(a) for a, b in pairwise([*squares, squares[0]]))
        assert {(ring_of(c), chain_of(c), quarter_of(c)) for c in ring} == {
            (number, *divmod(number, 4))
        }
        assert {(r // 4, c // 4) for r, c in squares} == {divmod(number % 4, 2)}


def test_an_open_line_has_its_ends_marked_on_a_chequered_board():
    drawing = line.Line(kc.Board(2, 3, [(0, 1)]), [0, 5])
    light, dark, stroke, dots, ends = drawing.paths()
    assert light == ("M0 0h1v1h-1zM2 0h1v1h-1zM1 1h1v1h-1z", line.LIGHT, 0)
    assert dark == ("M0 1h1v1h-1zM2 1h1v1h-1z", line.DARK, 0)
    assert stroke[:2] == ("M0.5 0.5L2.5 1.5", line.INK)
    assert dots[0] == ends[0] == "M0.5 0.5h.001M2.5 1.5h.001" and ends[1] == line.ENDS
    assert 0.05 < stroke[2] < 0.06 and 2 * stroke[2] < dots[2] < ends[2] < 1 / 3
    assert (dots[2], ends[2]) == (2 * drawing.dot, 2 * drawing.end_radius)


@pytest.mark.parametrize(
    ("size", "paths"), [((16, 6), 4), ((17, 6), 3), ((6, 24), 3), ((6, 25), 2)]
)
def test_a_larger_board_loses_its_dots_and_then_its_chequers(size, paths):
    tour = kc.solve(kc.Board(*size), closed=True).tour
    drawing = line.Line(tour.board, tour.cells.tolist())
    assert (len(drawing.paths()), drawing.is_closed, drawing.ends) == (paths, True, [])


def test_equal_sums_one_way_are_not_magic():
    grid = np.array(
        [
            [1, 18, 21, 10, 13, 6, 23, 8],
            [20, 11, 16, 3, 22, 9, 14, 5],
            [17, 2, 19, 12, 15, 4, 7, 24],
        ]
    )
    assert [len(set(grid.sum(axis))) for axis in (0, 1)].count(1) == 1
    assert not kc.describe(kc.read(grid)).magic and not kc.describe(kc.read(grid.T)).magic
