"""Symmetric and magic tours, the longest route, and what is said and drawn of a tour."""

import io
from fractions import Fraction
from itertools import combinations, islice, pairwise

import numpy as np
import pytest
from checker import DIGITS, cases, check_tour
from hypothesis import given
from PIL import Image
from strategies import small_games

import knightcore as kc
from knightcore.cli import main

SIX, EIGHT = kc.Board(6, 6), kc.Board(8, 8)


def moves_of(route):
    (a, b), (c, d) = route[0], route[-1]
    closing = [route[0]] * (len(route) > 2 and (a - c) ** 2 + (b - d) ** 2 == 5)
    return list(pairwise([*route, *closing]))


def symmetry_of(tour):
    bottom, right = tour.board.rows - 1, tour.board.cols - 1
    drawing = {frozenset(move) for move in moves_of(list(tour))}
    for name, move in (
        ("quarter", lambda r, c: (c, bottom - r)),
        ("half", lambda r, c: (bottom - r, right - c)),
        ("mirror", lambda r, c: (bottom - r, c)),
        ("mirror", lambda r, c: (r, right - c)),
        ("mirror", lambda r, c: (c, r)),
        ("mirror", lambda r, c: (right - c, bottom - r)),
    ):
        if {frozenset(move(*square) for square in each) for each in drawing} == drawing:
            return name
    return None


def crossings_of(tour):
    total = 0
    for ((a, b), (c, d)), ((e, f), (g, h)) in combinations(moves_of(list(tour)), 2):
        if slant := (c - a) * (h - f) - (d - b) * (g - e):
            ours = Fraction((e - a) * (h - f) - (f - b) * (g - e), slant)
            theirs = Fraction((e - a) * (d - b) - (f - b) * (c - a), slant)
            total += 0 < ours < 1 and 0 < theirs < 1
    return total


@pytest.mark.parametrize(
    ("rows", "cols", "half", "quarter"),
    [(5, 6, 0, 0), (3, 10, 4, 0), (3, 12, 0, 0), (6, 6, 78, 10)],
)
def test_known_counts(rows, cols, half, quarter):
    board = kc.Board(rows, cols)
    assert [kc.count(board, symmetry=turn) for turn in ("half", "quarter")] == [half, quarter]
    assert kc.solve(board, symmetry="half").status == ("solved" if half else "impossible")


@pytest.mark.parametrize("side", range(6, 31))
def test_every_square_board(side):
    board = kc.Board(side, side)
    for turn, exists in (("half", side % 2 == 0), ("quarter", side % 4 == 2)):
        results = [kc.solve(board, symmetry=turn, seed=seed) for seed in range(3)]
        assert {each.status for each in results} == {"solved" if exists else "impossible"}
        assert not exists or len({each.tour for each in results}) > 1
        for result in results if exists else ():
            check_tour(result.tour.cells, side, side, closed=True)
            assert symmetry_of(result.tour) in (turn, "quarter")


@pytest.mark.parametrize(
    "board",
    [kc.Board(5, 5, ["c3"]), kc.Board(5, 6, ["a1", "f5"]), kc.Board(3, 3, ["b2"]), kc.Board(3, 10)],
)
@pytest.mark.parametrize("turn", ["half", "quarter"])
def test_symmetric_tours_are_those_among_all_the_closed_ones(board, turn):
    for route in (["b1"], ["b1", "c3"][: 1 + ((2, 2) not in board.holes)]):
        wanted = [t for t in kc.tours(board, route, True) if symmetry_of(t) in (turn, "quarter")]
        assert list(kc.tours(board, route, symmetry=turn)) == wanted
        assert kc.count(board, route, symmetry=turn) == len(wanted)
        assert bool(kc.solve(board, route, symmetry=turn).tour) == bool(wanted)


@pytest.mark.parametrize(
    ("board", "rule", "words"),
    [
        (EIGHT, {"symmetry": "quarter"}, "colours"),
        (kc.Board(6, 6, ["a1", "b1"]), {"symmetry": "half"}, "board itself"),
        (kc.Board(7, 7), {"magic": True}, "odd side"),
        (SIX, {"magic": True}, "Jelliss"),
        (kc.Board(4, 4), {"magic": True}, "No tour exists"),
        (kc.Board(6, 6, ["a1", "b1"]), {"magic": True}, "1 to 34 cannot be shared"),
        (kc.Board(6, 8), {"symmetry": "quarter"}, "board itself"),
        (kc.Board(4, 6), {"magic": True}, "complete search"),
    ],
)
def test_where_there_is_none_the_reason_is_given(board, rule, words):
    result = kc.solve(board, **rule, time_limit=None)
    assert result.status == "impossible" and words in str(result.reason)


def test_magic_tours():
    tours = {kc.solve(EIGHT, magic=True, seed=seed).tour for seed in range(20)}
    tours |= {
        kc.solve(EIGHT, magic=True, symmetry="half").tour,
        kc.solve(EIGHT, ["d4"], magic=True).tour,
    }
    assert len(tours) > 15
    for tour in tours:
        check_tour(tour.cells, 8, 8)
        assert {*tour.grid.sum(0), *tour.grid.sum(1)} == {260} and kc.describe(tour).magic
    assert kc.count(EIGHT, tour[:48], magic=True) >= 1
    assert kc.solve(kc.Board(12, 12), magic=True, time_limit=0.1).status == "unknown"


def test_rules_combine_and_travel():
    tour = kc.solve(SIX, symmetry="quarter", clues={1: "a1", 10: "a6"}).tour
    assert (symmetry_of(tour), tour.names[0], tour.names[9]) == ("quarter", "a1", "a6")
    for rule in ({"symmetry": "half"}, {"magic": True}):
        position = kc.Position(EIGHT, ["a1"], **rule)
        assert kc.read(kc.to_link(position)) == position
        assert {kc.read(kc.export(position, kind)) for kind in ("grid", "names", "json")} == {
            position
        }


def test_descriptions_agree_with_geometry():
    tours = [*islice(kc.tours(kc.Board(5, 6), ["a1"], True), 16), *kc.tours(kc.Board(3, 4))]
    tours += [
        *islice(kc.tours(kc.Board(5, 5), ["a1"], end="e5"), 40),
        *kc.tours(SIX, ["a1"], symmetry="quarter"),
    ]
    tours += [kc.solve(kc.Board(9, 12)).tour, kc.solve(kc.Board(1, 1)).tour]
    assert {symmetry_of(tour) for tour in tours} == {None, "mirror", "half", "quarter"}
    for tour in tours:
        facts, moves = kc.describe(tour), moves_of(list(tour))
        ways = [(c - a, d - b) for (a, b), (c, d) in moves]
        assert facts.closed == (len(moves) == len(tour))
        assert facts.turns == sum(a != b for a, b in pairwise(ways + ways[: facts.closed]))
        assert (facts.symmetry, facts.crossings) == (symmetry_of(tour), crossings_of(tour))


def test_check_says_what_is_special(tmp_path, capsys):
    (tmp_path / "t.txt").write_text(str(kc.solve(EIGHT, magic=True, symmetry="half").tour))
    assert main(["check", str(tmp_path / "t.txt")]) == 0
    assert "It is closed. A half turn leaves it the same. It is magic" in capsys.readouterr().out


def test_the_line_of_a_closed_tour_is_closed_in_every_picture():
    tour = kc.solve(SIX, closed=True).tour
    assert 'Z"' in kc.export(tour, "svg", style="line") == tour._repr_svg_()
    for style in ("line", "numbers"):
        data = kc.export(tour, "png", style=style)
        pixels = np.asarray(Image.open(io.BytesIO(data)))
        middles = [
            ((np.add(a, b) + 1) * len(pixels) / 12).astype(int) for a, b in moves_of(list(tour))
        ]
        assert len({tuple(pixels[tuple(middle)]) for middle in middles}) == 1
        assert kc.read(data).route == tour.route
    with pytest.raises(kc.InputError, match="svg or png"):
        kc.export(tour, "csv", style="line")


def test_known_longest_routes():
    for case in cases("longest"):
        best = kc.longest(kc.Board(case["rows"], case["cols"]), case["route"])
        assert (len(best.route), best.proved) == (case["longest"], True)
        assert kc.Position(best.board, best.route).route[: len(case["route"])] == tuple(
            map(tuple, case["route"])
        )


@given(small_games())
def test_the_longest_route_agrees_with_brute_force(game):
    board, route = game[0].board, game[0].route

    def most(head, free):
        onward = [s for a, b in DIGITS if (s := (head[0] + a, head[1] + b)) in free]
        return max([1 + most(square, free - {square}) for square in onward], default=0)

    free = {(r, c) for r in range(board.rows) for c in range(board.cols)} - board.holes - set(route)
    wanted = (
        len(route) + most(route[-1], free) if route else 1 + max(most(s, free - {s}) for s in free)
    )
    best = kc.longest(board, route)
    assert (len(kc.Position(board, best.route).route), best.proved) == (wanted, True)
    assert best.route[: len(route)] == route


def test_out_of_time_the_longest_is_not_called_proved():
    assert not kc.longest(kc.Board(31, 31), ["a2"], time_limit=0).proved


def test_the_only_jump_on_a_board_is_its_longest_route():
    for col in range(2, 8):  # only some starts are tried greedily, and these miss some of them
        squares = {(0, c) for c in range(24) if c != col + 2} | {(1, col)}
        holes = {(r, c) for r in range(2) for c in range(24)} - squares
        best = kc.longest(kc.Board(2, 24, holes))
        assert (set(best.route), best.proved) == ({(0, col - 2), (1, col)}, True)


@pytest.mark.parametrize("size", [(5, 8), (7, 8), (3, 16)])
def test_a_half_turn_can_reverse_a_tour(size):
    tour = kc.solve(kc.Board(*size), symmetry="half").tour
    check_tour(tour.cells, *size, closed=True)
    assert symmetry_of(tour) == "half"
