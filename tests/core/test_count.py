import pytest
from checker import cases
from hypothesis import given
from strategies import arguments, case_arguments, small_games

import knightcore as kc
from knightcore.counting.total import count_tours
from knightcore.jobs.slices import finish


def test_known_counts():
    slow = {"rows": 6, "cols": 8}  # the benchmark has it
    for case in cases("counts") + cases("positions"):
        if "count" in case and not slow.items() <= case.items():
            assert kc.count(*case_arguments(case), time_limit=None) == case["count"], case


@given(small_games())
def test_agrees_with_brute_force(game):
    position, tours = game
    if position.closed and not position.route:
        tours = {frozenset(map(frozenset, zip(t, t[1:] + t[:1], strict=True))) for t in tours}
    assert kc.count(*arguments(position)) == len(tours)


def test_counts_beyond_64_bits_add_up():
    board = kc.Board(3, 60)
    circuits = kc.count(board, closed=True)
    assert type(circuits) is int and circuits > 2**64
    assert kc.count(board, [(1, 30)], closed=True) == 2 * circuits
    assert kc.count(kc.Board(60, 3), closed=True) == circuits


def test_there_is_no_partial_count():
    with pytest.raises(kc.LimitError, match="within 0 s"):
        kc.count(kc.Board(6, 6), time_limit=0)
    with pytest.raises(kc.LimitError, match="memory"):
        kc.count(kc.Board(20, 20))
    with pytest.raises(kc.LimitError, match="memory"):
        finish(count_tours(kc.Position(kc.Board(6, 6)), max_states=100))
