import numpy as np
import pytest
from checker import cases, check_tour, squares_of
from hypothesis import given
from strategies import arguments, case_arguments, small_games

import knightcore as kc
from knightcore.exact.finish import finish_exactly
from knightcore.exact.survey import Survey
from knightcore.jobs.slices import Progress, finish
from knightcore.rules.theorems import refute

LOST_GAME = "a6 c5 b3 a5 c4 e5 c6 b4 d3 c1 e2 c3 d5 e3 f5 d6 b5 a3 c2 e1 f3 d4 e6 f4"


def check(result, board, route=(), closed=False, end=None):
    assert (result.status, result.reason) == ("solved", None)
    check_tour(result.tour.cells, board.rows, board.cols, board.holes, route, closed, end)


@pytest.mark.parametrize(
    "cells",
    [[0, 6, 8, 1, 7, 9, 2, 4, 10, 3, 11, 5], [0, 6, 8, 1, 7, 9, 2, 4, 10, 3, 5], [0, 6, 0] * 4],
)
def test_the_checker_can_fail(cells):
    check_tour([0, 6, 8, 1, 7, 9, 2, 4, 10, 3, 5, 11], 3, 4)
    with pytest.raises(AssertionError):
        check_tour(cells, 3, 4)


@pytest.mark.parametrize("name", ["positions", "hard-positions", "large-positions"])
def test_known_positions(name):
    for case in cases(name):
        result = kc.solve(*case_arguments(case), time_limit=None)
        assert result.status == case["status"], case
        if result.status == "solved":
            check(result, *case_arguments(case))
        else:
            assert result.tour is None
            assert result.reason.code and str(result.reason).endswith((".", "…"))


def test_known_starts():
    for case in cases("starts"):
        rows, cols = case["rows"], case["cols"]
        board = kc.Board(rows, cols)
        assert (kc.solve(board, closed=True).status == "solved") == case["closed"]
        assert (kc.solve(board).status == "solved") == bool(case["starts"])
        for square in np.ndindex(rows, cols):
            wanted = "solved" if list(square) in case["starts"] else "impossible"
            assert kc.solve(board, [square]).status == wanted, (rows, cols, square)


@pytest.mark.parametrize("size", [(3, n) for n in range(4, 11)] + [(4, n) for n in range(4, 9)])
def test_the_theorems_agree_with_the_exact_solver(size):
    for square in np.ndindex(size):
        for closed in (False, True):
            position = kc.Position(kc.Board(*size), [square], closed)
            outcome = finish(finish_exactly(position, Survey(position).cells(), 0, Progress()))
            assert isinstance(outcome, kc.Reason) == (refute(position) is not None)


@given(small_games())
def test_agrees_with_brute_force(game):
    position, tours = game
    result = kc.solve(*arguments(position))
    if tours:
        check(result, *arguments(position))
    else:
        assert result.status == "impossible"


@pytest.mark.parametrize(
    ("size", "route", "rules", "code", "squares"),
    [
        ((5, 5), "b5", {}, "colour", "b5"),
        ((4, 4), "", {}, "theorem", ""),
        ((4, 9), "a2", {}, "theorem", "a2"),
        ((6, 6), "b3 d4 c2 e3", {}, "cut_off", "a1"),
        ((6, 6), "b3 d2 e4 d6", {}, "two_ends", "f6 a1"),
        ((6, 6), "a1", {"end": (0, 5)}, "colour", "f6"),
        ((6, 6), "a1 b3", {"end": (5, 0)}, "end", "a1"),
    ],
)
def test_reasons_name_their_squares(size, route, rules, code, squares):
    reason = kc.solve(kc.Board(*size), squares_of(route, size[0]), **rules).reason
    assert (reason.code, list(reason.squares)) == (code, squares_of(squares, size[0]))
    assert all(name in str(reason) for name in squares.split())


def test_a_starved_set_really_lacks_ways_in():
    starved = 0
    for case in cases("positions"):
        reason = kc.solve(*case_arguments(case)).reason
        if not reason or reason.code != "starved" or case["closed"] or case["end"]:
            continue
        starved += 1
        taken = {tuple(square) for square in case["holes"] + case["route"][:-1]}
        others = set(np.ndindex(case["rows"], case["cols"])) - taken
        head = tuple(case["route"][-1])
        supply = sum(
            min(2 - (o == head), sum(abs((o[0] - r) * (o[1] - c)) == 2 for r, c in reason.squares))
            for o in others
        )
        assert supply < 2 * len(reason.squares) - (head in reason.squares)
    assert starved > 5


def test_out_of_time_is_unknown():
    result = kc.solve(kc.Board(40, 40), [(0, 0), (1, 2)], time_limit=0)
    assert (result.status, result.tour, result.reason.code) == ("unknown", None, "time")


@pytest.mark.parametrize("route", [[(0, 0)], [(0, 0), (1, 2)]])
def test_seeds_repeat_and_differ(route):
    tours = [kc.solve(kc.Board(8, 8), route, seed=seed).tour.digits for seed in (0, 1, -1, 2, 0)]
    assert tours[0] == tours[-1]
    assert len(set(tours)) == 4


def test_rescue_matches_every_known_case():
    for case in cases("positions"):
        board, route, closed, end = case_arguments(case)
        saved = kc.rescue(board, route, closed, end)
        assert saved.kept == (len(route) if case["status"] == "solved" else case.get("kept", 0))
        if saved.tour:
            check(saved, board, route[: saved.kept], closed, end)


def test_the_three_games_that_beat_other_apps():
    assert kc.rescue(kc.Board(6, 6), squares_of(LOST_GAME, 6)).kept == 9
    assert kc.solve(kc.Board(5, 5), squares_of("b5", 5)).status == "impossible"
    assert kc.solve(kc.Board(7, 7), squares_of("b7 c5", 7)).status == "impossible"


def test_rescue_claims_nothing_that_it_has_not_proved():
    saved = kc.rescue(kc.Board(6, 6), squares_of(LOST_GAME, 6), time_limit=0)
    assert (saved.status, saved.kept, saved.tour) == ("unknown", None, None)
    hopeless = kc.rescue(kc.Board(4, 4), [(0, 0)])
    assert (hopeless.status, hopeless.kept) == ("impossible", 0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kc.Board(0, 5), "not 0"),
        (lambda: kc.Board(5.0, 5), "5.0"),
        (lambda: kc.Board(True, 5), "True"),
        (lambda: kc.Board(np.array(6.5), 6), "6.5"),
        (lambda: kc.solve(kc.Board(6, 6), closed="false"), "closed must be True or False"),
        (lambda: kc.solve(kc.Board(6, 6), [(0, 0)], (5, 5)), "closed must be True or False"),
        (lambda: kc.Board(5, 5, [(5, 0)]), r"\(5, 0\) is off"),
        (lambda: kc.Board(1, 1, [(0, 0)]), "Every square"),
        (lambda: kc.solve((6, 6)), "a Board"),
        (lambda: kc.solve(kc.Board(6, 6), [(0, 0), (0, 1)]), "Step 2, from a6 to b6"),
        (lambda: kc.solve(kc.Board(6, 6), [(0, 0), (1, 2), (0, 0)]), "Step 3 visits a6"),
        (lambda: kc.solve(kc.Board(6, 6), [(-1, 0)]), "off the 6x6"),
        (lambda: kc.solve(kc.Board(6, 6), (0, 0)), "0 is not a square"),
        (lambda: kc.solve(kc.Board(6, 6), "a1"), "route must be"),
        (lambda: kc.solve(kc.Board(6, 6, [(0, 0)]), [(0, 0)]), "a6, is a hole"),
        (lambda: kc.solve(kc.Board(6, 6, [(0, 0)]), end=(0, 0)), "a6, is a hole"),
        (lambda: kc.solve(kc.Board(6, 6), method="magic"), "magic"),
        (lambda: kc.solve(kc.Board(6, 6), seed="x"), "seed"),
        (lambda: kc.solve(kc.Board(6, 6), time_limit=float("nan")), "time_limit"),
        (lambda: kc.puzzle("cruel", 1), "easy, medium, hard"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(kc.InputError, match=words):
        call()


def test_a_board_is_an_immutable_value():
    board = kc.Board(np.int64(5), 6, np.array([[0, 1]]))
    assert {board: 1}[kc.Board(5, 6, [(0, 1)])] == 1
    with pytest.raises(AttributeError):
        board.rows = 7


def test_positions_are_immutable_and_tours_are_values():
    with pytest.raises(AttributeError):
        kc.Position(kc.Board(5, 5), end=(0, 0)).end = (4, 4)
    same, again, other = (kc.solve(kc.Board(8, 8), seed=seed).tour for seed in (1, 1, 2))
    assert same == again != other and len({same, again, other}) == 2


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_long_route_is_checked_as_strictly_as_a_short_one(kind):
    board = kc.Board(80, 80)
    route = list(kc.solve(board).tour.route)
    assert kc.solve(board, kind(route)).status == "solved"
    for square, words in (
        ((80, 0), "off the"),
        (route[4998], "second time"),
        (route[5002], "knight's"),
    ):
        with pytest.raises(kc.InputError, match=f"Step 5001.*{words}"):
            kc.solve(board, kind([*route[:5000], square]))
