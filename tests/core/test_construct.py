import random
import tracemalloc

import numpy as np
import pytest
from checker import check_tour
from large_boards import wander

import knightcore as kc


def has_closed_tour(rows, cols):
    short, long = sorted((rows, cols))
    return rows * cols % 2 == 0 and short not in (1, 2, 4) and (short > 3 or long >= 10)


def starts_a_tour(rows, cols, row, col):
    if rows > cols:
        return starts_a_tour(cols, rows, col, row)
    if (rows < 3 and cols > 1) or (rows, cols) in ((3, 3), (3, 5), (3, 6), (4, 4)):
        return False
    return not (
        (rows * cols % 2 and (row + col) % 2)
        or (rows == 4 and row in (1, 2))
        or (cols == 4 and col in (1, 2))
        or (rows, cols, row, col) in ((3, 7, 1, 3), (3, 8, 1, 2), (3, 8, 1, 5))
    )


def check_start(rows, cols, start, closed=False, seed=0):
    result = kc.solve(kc.Board(rows, cols), [start], closed, seed=seed)
    if has_closed_tour(rows, cols) if closed else starts_a_tour(rows, cols, *start):
        check_tour(result.tour.cells, rows, cols, route=[start], closed=closed)
    else:
        assert result.status == "impossible"
        assert result.reason.code in ("theorem", "colour")


@pytest.mark.parametrize("rows", range(1, 21))
def test_every_start_of_every_board(rows):
    for cols in range(1, 21):
        for start in np.ndindex(rows, cols):
            check_start(rows, cols, start)
        check_start(rows, cols, (rows // 2, cols // 3), closed=True)


def test_middling_boards_with_other_seeds():
    rng = random.Random(1)
    for seed in range(400):
        size = rng.sample([rng.choice([3, 4, 5, rng.randint(6, 60)]), rng.randint(20, 90)], 2)
        check_start(*size, tuple(map(rng.randrange, size)), rng.random() < 0.3, seed)


@pytest.mark.parametrize(
    "size",
    [(3, 333333), (333332, 3), (4, 250000), (250000, 4), (5, 200000), (999, 1001), (1000, 1000)],
)
def test_a_million_squares(size):
    rng = random.Random(2)
    for start in [(0, 0), *(tuple(map(rng.randrange, size)) for _ in range(4))]:
        check_start(*size, start)
    check_start(*size, (1, 1), closed=True)


@pytest.mark.parametrize(
    ("size", "moves", "holes", "closed", "end"),
    [
        ((200, 200), 30, [], False, None),
        ((200, 200), 30, [], True, None),
        ((999, 1001), 30, [], False, None),
        ((1000, 1000), 1, [], False, (999, 998)),
        ((300, 300), 0, [], False, (150, 7)),
        ((300, 300), 5, [(9, 9), (290, 11), (150, 150), (20, 281)], False, None),
        ((301, 301), 0, [(100, 100)], True, None),
        ((3, 30000), 2, [], False, None),
        ((4, 30000), 2, [], False, None),
    ],
)
def test_disturbed_large_boards(size, moves, holes, closed, end):
    board = kc.Board(*size, holes)
    route = wander(random.Random(3), board, moves)[:moves]
    if size[0] == 4:
        route = [(0, 500), (2, 501)]
    result = kc.solve(board, route, closed, end, time_limit=None)
    check_tour(result.tour.cells, *size, holes, route, closed, end)


def test_a_large_board_is_proved_lost():
    cornered = kc.solve(kc.Board(1000, 1000), [(1, 2), (3, 3), (2, 1), (4, 2)])
    assert (cornered.status, cornered.reason.squares) == ("impossible", ((0, 0),))


def test_limits_are_refused_before_anything_is_allocated():
    tracemalloc.start()
    with pytest.raises(kc.LimitError, match="100,000,000"):
        kc.Board(10_000, 10_001)
    with pytest.raises(kc.LimitError, match="1,000,000"):
        kc.solve(kc.Board(5000, 5000), method="backtrack")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25_000_000  # less than a byte a square
