"""Large boards with a route, holes or a last square."""

import random

import numpy as np
import pytest
from checker import cases, check_tour
from large_boards import disc, scattered, wander

import knightcore as kc
from knightcore.dispatch import plain
from knightcore.exact.finish import solve_exactly
from knightcore.exact.proofs import short_proof
from knightcore.exact.survey import Survey
from knightcore.jobs.slices import Progress, finish
from knightcore.large import survey as wide
from knightcore.large.nearby import refute_near
from knightcore.rules.reasons import status_of


def solved(board, route=(), closed=False, end=None):
    result = kc.solve(board, route, closed, end, time_limit=None)
    assert result.tour, result.reason
    check_tour(result.tour.cells, board.rows, board.cols, board.holes, route, closed, end)


def random_position(rng, sides):
    rows, cols = rng.choice(sides), rng.choice(sides)
    squares = [(r, c) for r in range(rows) for c in range(cols)]
    holes = rng.sample(squares[::2], n := rng.choice([0, 0, 1, 3]))
    holes += rng.sample([s for s in squares if sum(s) % 2], n) if cols % 2 else []
    board = kc.Board(rows, cols, holes)
    start, end = rng.sample([square for square in squares if square not in holes], 2)
    route = wander(rng, board, rng.randint(1, 40), [start])[: rng.choice([0, 99, 99, 99])]
    return kc.Position(board, route, rng.random() < 0.2, end if rng.random() < 0.2 else None)


def exactly(position):
    return status_of(finish(solve_exactly(position, 0, Progress())))


def test_a_repair_agrees_with_the_exact_solver(monkeypatch):
    monkeypatch.setattr(plain, "_REPAIR_FROM", 0)
    rng, found = random.Random(1), set()
    for _ in range(200):
        position = random_position(rng, (3, 4, 9, 10, 33, 120))
        if position.board.rows * position.board.cols < 5000:
            arguments = position.board, position.route, position.closed, position.end
            status = kc.solve(*arguments).status
            assert status == exactly(position), position
            found.add(status)
            if status == "solved":
                solved(*arguments)
    assert found == {"solved", "impossible"}


def test_a_window_proves_only_what_is_lost(monkeypatch):
    """On each side of a game's losing move, where a slip is likeliest to show."""
    monkeypatch.setattr("knightcore.large.nearby._EFFORT", 25_000)  # more only gives up later
    rng, proofs = random.Random(2), 0
    for _ in range(1000):
        game = random_position(rng, (3, 5, 8, 9, 14, 15))
        kept = kc.rescue(game.board, game.route, game.closed, game.end).kept or 0
        for length in {kept, min(kept + 1, len(game.route))} - {0}:
            survey = Survey(kc.Position(game.board, game.route[:length], game.closed, game.end))
            if survey.left > 1 and not short_proof(survey):
                proof = finish(refute_near(survey, [0], rng.randint(0, 3), Progress()))
                assert not (proof and length == kept), survey.position
                proofs += bool(proof)
    assert proofs >= 15


def test_both_surveys_find_the_same_parts(monkeypatch):
    monkeypatch.setattr(wide, "_MOST_FLOODED", 0)
    rng, cut = random.Random(3), 0
    for _ in range(200):
        rows, cols, at = rng.randint(3, 30), rng.randint(20, 40), rng.randrange(18)
        wall = [(r, c) for r in range(rows) for c in (at, at + 1) if rng.random() < 0.97]
        position = kc.Position(kc.Board(rows, cols, wall))
        origin = Survey(position).cells(1)[0]
        ours, plain = (kind(position).unreached(origin) for kind in (wide.WideSurvey, Survey))
        assert set(ours) <= set(plain) and bool(ours) == bool(plain)
        cut += bool(plain)
    assert 30 < cut < 170


@pytest.mark.parametrize("case", cases("rooms"))
def test_rooms_take_few_nodes(case):
    result = kc.solve(kc.Board(case["rows"], case["cols"], case["holes"]), time_limit=None)
    assert result.status == "impossible" and result.attempts < 1000


def test_a_wall_cuts_a_board_of_any_size():
    board = kc.Board(202, 202, [(row, col) for row in range(202) for col in (100, 101)])
    assert kc.solve(board).reason.code == "cut_off"


@pytest.mark.parametrize("side", [30, 200, 1000])
def test_rescue_finds_the_losing_move(side):
    board, rng = kc.Board(side, side), random.Random(side)
    trapping = [(side - 3, 1), (side - 4, 3), (side - 2, 2)]
    assert kc.solve(board, trapping).reason.squares == ((side - 1, 0),)
    assert kc.rescue(board, wander(rng, board, 50, [*trapping, (side - 3, 4)])).kept == 2
    for _ in range(4):
        route = wander(rng, board, 300, [(2, 3)])
        saved = kc.rescue(board, route)
        check_tour(saved.tour.cells, side, side, route=route[: saved.kept])
        if saved.kept < len(route):
            assert kc.solve(board, route[: saved.kept + 1]).status == "impossible"


@pytest.mark.parametrize("width", [3, 4, 5, 7])
def test_a_far_end_on_a_narrow_board(width):
    solved(kc.Board(width, 22000), [(0, 0)], end=(0, 21999))


def test_one_hole_in_a_narrow_board():
    solved(kc.Board(3, 2000, [(1, 827)]))


def test_a_far_end_on_a_board_too_large_to_open_whole():
    solved(kc.Board(3000, 3000), [(0, 0), (1, 2)], end=(2999, 2998))


def test_half_of_another_seeds_tour():
    tour = kc.solve(kc.Board(450, 450), [(150, 150)], seed=8).tour
    solved(tour.board, tour.route[: len(tour) // 2])


@pytest.mark.parametrize("closed", [False, True])
def test_holes_and_shapes(closed):
    for board in (scattered(300, 0.01), scattered(100, 0.05), disc(200), disc(200, 0.6)):
        solved(board, closed=closed)


def test_a_huge_construction_can_be_stopped():
    search = kc.start(kc.Board(5000, 5000))
    assert search.advance(0) is None
    assert np.unique(search.advance(60).tour.cells[::1000]).size == 25_000


def test_a_narrow_window_holds_all_the_knights_moves():
    survey = Survey(kc.Position(kc.Board(8, 14), [(3, 10), (5, 11), (6, 13)]))
    assert finish(refute_near(survey, [0], 0, Progress())) is None


def test_a_board_too_large_to_repair_is_given_up_on():
    holes = [(row, col) for row in range(0, 2100, 20) for col in range(10, 2100, 20)]
    balanced = holes + [(row, col + 1) for row, col in holes]
    assert kc.solve(kc.Board(2100, 2100, balanced)).reason.code == "too_big"


@pytest.mark.parametrize("seed", range(40))
def test_a_relay_of_blocks_goes_either_way_along_a_narrow_board(seed):
    rng = random.Random(seed)
    width, length = rng.choice([3, 5, 6, 7, 8, 12]), rng.randint(900, 930)
    near, far = rng.sample([rng.randrange(6), length - 1 - rng.randrange(6)], 2)
    start, end = (rng.randrange(width), near), (rng.randrange(width), far)
    size, start, end = (each[:: 1 - seed % 2 * 2] for each in ((width, length), start, end))
    result = kc.solve(kc.Board(*size), [start], end=end)
    if (sum(start) + sum(end) + width * length) % 2 == 0:
        assert result.status == "impossible"
    elif result.status != "impossible":
        check_tour(result.tour.cells, *size, route=[start], end=end)


def test_ten_million_squares_to_the_far_end():
    tour = kc.solve(kc.Board(5, 2_000_000), [(0, 0)], end=(4, 1_999_999)).tour
    rows, cols = np.divmod(tour.cells, 2_000_000)
    assert (abs(np.diff(rows) * np.diff(cols)) == 2).all() and np.bincount(tour.cells).max() == 1
    assert (len(tour), tour[0], tour[-1]) == (10_000_000, (0, 0), (4, 1_999_999))
