import itertools
import statistics

import numpy as np
import pytest
from checker import cases, check_tour
from hypothesis import given
from strategies import arguments, small_games

import knightcore as kc
from knightcore.search.nodes import Nodes
from knightcore.search.trails import BitTrails, ByteTrails

METHODS = ["auto", "table", "random", "backtrack", "warnsdorff", "plain", "guided"]


@pytest.mark.parametrize("method", ["table", "backtrack"])
@pytest.mark.parametrize(
    ("size", "start", "digits"),
    [
        ((3, 4), (0, 0), "30530503503"),
        ((5, 5), (0, 0), "214360356013467125743164"),
        ((5, 5), (2, 2), "034671245702356020563412"),
        ((6, 6), (0, 0), "21345003460143657014421705642500534"),
    ],
)
def test_first_tour_in_digit_order(method, size, start, digits):
    assert kc.solve(kc.Board(*size), [start], method=method).tour.digits == digits


@given(small_games())
def test_every_method_against_brute_force(game):
    position, tours = game
    assert [list(tour.route) for tour in kc.tours(*arguments(position))] == tours
    for method in ("table", "backtrack", "plain"):
        result = kc.solve(*arguments(position), method=method)
        assert result.status == ("solved" if tours else "impossible")
        assert not tours or list(result.tour.route) == tours[0]
    guided = kc.solve(*arguments(position), method="guided")
    assert list(guided.tour.route) in tours if tours else guided.status == "impossible"
    for method in ("random", "warnsdorff"):
        result = kc.solve(*arguments(position), method=method, time_limit=0.01)
        assert result.status == "unknown" or list(result.tour.route) in tours


def test_three_equal_digits_are_legal_on_longer_boards():
    found = [tour.digits for tour in kc.tours(kc.Board(4, 7))]
    assert len(found) == 12_756
    assert sum(any(digit * 3 in digits for digit in "01234567") for digits in found) == 576


def test_tours_is_lazy_but_checks_its_input_at_once():
    check_tour(next(kc.tours(kc.Board(8, 8), [(0, 0)])).cells, 8, 8)
    with pytest.raises(kc.InputError):
        kc.tours(kc.Board(8, 8), [(8, 8)])


@pytest.mark.parametrize(
    ("side", "start", "mean", "runs"),
    [(5, (0, 0), 451.6, 900), (5, (2, 2), 2187, 400), (6, (0, 0), 12_371, 200)],
)
def test_random_walks_take_the_known_mean(side, start, mean, runs):
    board = kc.Board(side, side)
    attempts = [kc.solve(board, [start], method="random", seed=s).attempts for s in range(runs)]
    assert statistics.mean(attempts) == pytest.approx(mean, rel=3 / runs**0.5)


@pytest.mark.parametrize("cols", range(1, 65))
def test_bitboard_walks_go_where_plain_ones_do(cols):
    rng = np.random.default_rng(cols)
    for rows in {64 // cols, max(1, 64 // cols - 2)}:
        holes = [divmod(int(cell), cols) for cell in rng.choice(rows * cols, cols % 3)]
        graph = Nodes(kc.Position(kc.Board(rows, cols, holes)))
        both = BitTrails(graph), ByteTrails(graph)
        for trails in both:
            trails.reset(np.repeat(graph.firsts(), 5))
        for _ in range(graph.size):
            counts, plain = (trails.visit().copy() for trails in both)
            assert np.array_equal(counts, plain)
            picks = (rng.random(len(counts)) * counts).astype(np.uint64)
            for trails in both:
                trails.choose(picks.copy())


def test_random_walks_beyond_64_free_squares():
    # A corridor with one way on: two rows, every move forced.
    squares = [(step % 2, 2 * step) for step in range(70)]
    holes = [(r, c) for r in range(2) for c in range(139) if (r, c) not in squares]
    result = kc.solve(kc.Board(2, 139, holes), method="random")
    assert list(result.tour.route) in (squares, squares[::-1])


def test_warnsdorff_is_honest_when_stuck():
    results = [kc.solve(kc.Board(3, 20), [(1, 9)], method="warnsdorff", seed=s) for s in range(9)]
    stuck = [result for result in results if result.status != "solved"]
    assert stuck
    assert {(result.status, result.reason.code) for result in stuck} == {("unknown", "dead_end")}


@pytest.mark.parametrize("method", METHODS)
def test_single_steps_give_the_same_answer_as_full_speed(method):
    board, route = kc.Board(5, 5), [(0, 0), (1, 2)]
    search = kc.start(board, route, method=method, seed=3, time_limit=None)
    while not search.advance(0):
        kc.Position(board, [divmod(cell, 5) for cell in search.cells.tolist()])
    whole = kc.solve(board, route, method=method, seed=3)
    assert search.result.status == whole.status
    assert not whole.tour or search.result.tour.digits == whole.tour.digits
    assert (search.attempts, search.best_depth) == (
        whole.attempts,
        25 if whole.tour else search.best_depth,
    )


def test_backtracking_shows_its_retreats():
    search = kc.start(kc.Board(6, 6), [(0, 0)], method="backtrack")
    depths = []
    while not search.advance(0):
        depths.append(len(search.cells))
    assert {b - a for a, b in itertools.pairwise(depths)} == {1, -1}


@pytest.mark.parametrize("method", METHODS)
def test_a_stopped_search_is_unknown(method):
    search = kc.start(kc.Board(30, 30), [(0, 0), (1, 2)], method=method)
    assert search.advance(0) is None
    assert search.stop().status == "unknown"
    assert search.advance() is search.result


@pytest.mark.parametrize("method", ["table", "random", "backtrack"])
def test_a_large_board_runs_out_of_time_without_a_claim(method):
    assert kc.solve(kc.Board(300, 300), [(7, 7)], method=method, time_limit=0.1).status == "unknown"


@pytest.mark.parametrize("case", cases("plain-search"), ids=lambda case: str(case["attempts"]))
def test_plain_matches_the_textbook_move_for_move(case):
    board = kc.Board(case["rows"], case["cols"])
    result = kc.solve(board, case["route"], method="plain", order=case["order"], time_limit=None)
    assert result.attempts == case["attempts"]
    assert (result.tour and result.tour.digits) == case["digits"]


def test_pruning_keeps_the_first_tour_of_any_order():
    plain, pruned = (
        kc.solve(kc.Board(5, 5), [(2, 2)], method=method, order="63015274")
        for method in ("plain", "backtrack")
    )
    assert plain.tour == pruned.tour and plain.tour.digits[0] == "6"
    assert pruned.attempts < plain.attempts
    with pytest.raises(kc.InputError, match="once each"):
        kc.solve(kc.Board(5, 5), method="plain", order="01234566")


def test_guided_needs_no_retreat_from_the_corner():
    assert kc.solve(kc.Board(8, 8), [(0, 0)], method="guided").attempts == 63


def test_table_counts_the_prefixes_up_to_its_tour():
    for side, attempts in ((5, 29), (8, 688)):
        assert kc.solve(kc.Board(side, side), [(0, 0)], method="table").attempts == attempts


def test_only_plain_says_that_every_way_was_tried():
    plain, pruned = (
        kc.solve(kc.Board(3, 5), [(0, 1)], method=m).reason for m in ("plain", "table")
    )
    assert "dropped" in str(pruned) and "dropped" not in str(plain)
    assert plain.code == pruned.code == "exhausted"


@pytest.mark.parametrize("method", METHODS)
def test_writing_to_the_cells_changes_nothing(method):
    search = kc.start(kc.Board(5, 5), [(0, 0), (1, 2)], method=method, seed=3, time_limit=None)
    while not search.advance(0):
        search.cells[:] = 7
    search.cells[:] = 7
    if search.result.tour:
        check_tour(search.result.tour.cells, 5, 5, route=[(0, 0), (1, 2)])


def test_a_search_goes_on_after_ctrl_c(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    search = kc.start(kc.Board(5, 5), [(0, 0)], method="plain")
    search.advance(0)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Nodes, "may_end", interrupt)
        search.advance(9)
    assert (search.advance(9).status, search.attempts) == ("solved", 40)
