import random
import statistics

import pytest
from checker import DIGITS, cases, squares_of
from hypothesis import given
from proof_checker import Proof, check_loss, check_only_move, check_readable, name_of
from strategies import arguments, case_arguments, small_games

import knightcore as kc
from knightcore.jobs.slices import finish
from knightcore.reasoning.links import Deduction


def checked(board, route, closed=False, end=None):
    """The explanation, once its claims have been checked."""
    why = kc.explain(board, route, closed, end)
    route, end = [tuple(square) for square in route], end and tuple(end)
    sentences, size = [str(step) for step in why.steps], (board.rows, board.cols, board.holes)
    check_readable(why.steps, board.rows)
    if why.status == "impossible" and why.square:
        kept = route.index(why.square)
        assert kept == kc.rescue(board, route, closed, end).kept
        if why.deduced:
            check_loss(sentences, *size, route[: kept + 1], closed, end)
        else:
            assert any(word in sentences[0] for word in ("complete search", "tour"))
    elif why.square:
        assert kc.solve(board, [*route, why.square], closed, end).status == "solved"
        if why.deduced:
            check_only_move(sentences, why.square, *size, route, closed, end)
        else:
            assert "only" not in " ".join(sentences)
    return why


def random_game(rng, side):
    route = [(rng.randrange(side), rng.randrange(side))]
    while moves := [
        square
        for down, right in DIGITS
        if (square := (route[-1][0] + down, route[-1][1] + right)) not in route
        and min(square) >= 0
        and max(square) < side
    ]:
        route.append(rng.choice(moves))
    return route


def lost_games(count):
    rng = random.Random(12)
    games = [(side, random_game(rng, side)) for side in [5, 6, 7, 8] * (count // 4)]
    return [checked(kc.Board(side, side), route) for side, route in games if len(route) < side**2]


def test_nearly_every_loss_is_deduced_in_a_few_steps():
    found = lost_games(400)
    deduced = [len(why.steps) for why in found if why.deduced]
    assert len(deduced) >= 0.95 * len(found)
    assert statistics.median(deduced) <= 4


def test_known_positions_and_the_way_to_them():
    for case in cases("positions")[::2]:
        board, route, closed, end = case_arguments(case)
        assert checked(board, route, closed, end).status == case["status"]
        checked(board, route[: case.get("kept") or 1], closed, end)


@given(small_games())
def test_agrees_with_brute_force(game):
    position, tours = game
    why = checked(*arguments(position))
    assert why.status == ("solved" if tours else "impossible")
    if tours and why.deduced:
        assert {tour[len(position.route)] for tour in tours} == {why.square}


def test_a_loss_is_told_at_the_move_that_lost():
    why = checked(kc.Board(6, 6), squares_of("b3 d2 e4 d6 b5 a3", 6))
    assert why.square == squares_of("e4", 6)[0] or why.square == squares_of("d6", 6)[0]
    assert why.deduced and str(why.steps[0]).startswith("After ")


def test_following_the_hints_wins_by_the_fewest_ways_on():
    board, route = kc.Board(6, 6), []
    while (why := checked(board, route)).square:
        route.append(why.square)
    assert (len(route), route[0], why.status) == (36, (0, 0), "solved")


@pytest.mark.parametrize(
    "sentence",
    [
        "Both a1 and f6 have just one way in, and only one can be last.",
        "a1 has no way in.",
        "a1 has only one way in, so it would have to be last, but the tour ends on a light square.",
    ],
)
def test_the_checker_can_fail(sentence):
    with pytest.raises(AssertionError):
        check_loss([sentence], 6, 6, [], squares_of("b3 d4", 6))


@pytest.mark.parametrize(
    "sentence",
    [
        "c2 has its way in and its way out, a1 and e1, so no other square can use it.",
        "The knight must jump from d4 to e2, so it can jump nowhere else.",
        "a1, the last square, is entered from c2, so no other square can use it.",
        "The jump a1–c2 is ruled out: it would close a loop.",
        "The jump d4–c2 is ruled out: it would end the route early, on a1.",
        "Every jump changes colour. The next square, number 3, is dark, so square 36, the last, "
        "is dark.",
    ],
)
def test_the_checker_takes_no_step_on_trust(sentence):
    with pytest.raises(AssertionError):
        Proof(6, 6, [], squares_of("b3 d4", 6)).take(sentence)


def test_the_ways_that_are_ruled_out_are_steps_of_their_own():
    names = "c5 a4 b6 c4 a5 c6 d4 e6 f4 e2 c1 b3 a1 c2 e3 f1 d2 f3 e1 d3 e5"
    why = checked(kc.Board(6, 6), squares_of(names, 6))
    assert why.deduced and "no other square can use it" in str(why)


def test_every_step_of_random_games_is_short_marked_and_true():
    rng, board, said = random.Random(34), kc.Board(6, 6), ""
    for rule in ["open", "closed", "end"] * 50:
        route = random_game(rng, 6)
        end = (route[0][0], (route[0][1] + 3) % 6) if rule == "end" else None
        why = checked(board, route, rule == "closed", end)
        if why.square:
            before = route[: route.index(why.square)]
            said += f"{why} {checked(board, before, rule == 'closed', end)}"
    assert all(words in said for words in ("no other square", "is ruled out", "If you jump"))


@pytest.mark.parametrize("flip", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_each_corner_of_a_large_board_is_looked_at(flip):
    """The knight passes one of a corner's two ways in, and a far corner has to be last."""

    def turned(row, col):
        return (25 - row if flip[0] else row, 25 - col if flip[1] else col)

    route = [turned(*square) for square in [(3, 3), (1, 2), (2, 4)]]
    why = checked(kc.Board(26, 26), route, end=turned(25, 0))
    assert (why.status, why.deduced, why.square) == ("impossible", True, route[2])
    assert turned(0, 0) in why.steps[0].squares


def test_what_is_not_deduced_is_not_called_so():
    assert kc.explain(kc.Board(6, 6), ["a1"], time_limit=0).status == "unknown"
    large = kc.explain(kc.Board(70, 70))
    assert (large.status, large.deduced) == ("solved", False) and "search shows" in str(large)
    pattern = kc.explain(kc.Board(6, 6), ["a1"], symmetry="half")
    assert (pattern.deduced, pattern.steps[0].squares) == (False, (pattern.square,))


def test_a_hint_says_so_when_the_fewest_ways_on_lose():
    seen = set()
    for case in cases("positions")[::3]:
        board, route, closed, end = case_arguments(case)
        route = [tuple(square) for square in route[: case.get("kept") or len(route)]]
        why = kc.explain(board, route, closed, end)
        if route and why.status == "solved" and why.square and not why.deduced:
            moves = set(board.moves(route[-1])) - set(route)
            ways = {move: len(set(board.moves(move)) - set(route)) for move in moves}
            is_fewest = ways[why.square] == min(ways.values())
            opening = "No move has fewer ways on" if is_fewest else "Each move with the fewest"
            assert str(why).startswith(opening) and f"({min(ways.values())})" in str(why)
            seen.add(is_fewest)
    assert seen == {True, False}


def test_a_way_that_ends_early_is_spelt_out():
    seen = 0
    for case in cases("positions") + cases("hard-positions"):
        board, route, closed, end = case_arguments(case)
        if case["status"] == "impossible" and len(route) > 1 and board.rows * board.cols <= 64:
            position = kc.Position(board, route, closed, end)
            for step in finish(Deduction(position).refutation(False)) or []:
                if step["said"]["key"] == "links_early":
                    way = [step["links"][0][0], *(b for _, b in step["links"])]
                    names = [name_of(divmod(cell, board.cols), board.rows) for cell in way]
                    values = step["said"]["values"]
                    assert (values["way"], values["last"]) == ("–".join(names), names[-1])
                    assert set(step["cells"]) == set(way)
                    seen += 1
    assert seen
