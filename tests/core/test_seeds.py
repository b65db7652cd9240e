"""A seed keeps its tour. The digests are of what release 1.1.0 gave."""

import hashlib

import pytest
from checker import cases
from strategies import case_arguments

import knightcore as kc


def exact():
    return [kc.solve(*case_arguments(case), seed=1) for case in cases("hard-positions")[::3]]


def clued():
    small = [case for case in cases("clues") if case["rows"] <= 8][::6]
    return [
        kc.solve(kc.Board(c["rows"], c["cols"]), clues={n: square for n, *square in c["clues"]})
        for c in small
    ]


def symmetric():
    sizes = [(6, 6, "quarter"), (14, 14, "quarter"), (8, 8, "half"), (7, 12, "half")]
    return [
        kc.solve(kc.Board(rows, cols), symmetry=turn, seed=seed)
        for rows, cols, turn in sizes
        for seed in range(4)
    ]


def digest(results):
    tours = [result.tour.cells.tolist() if result.tour else result.status for result in results]
    return hashlib.sha256(str(tours).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("search", "wanted"),
    [(exact, "89df501e304e"), (clued, "d27380426bcd"), (symmetric, "93b6e8e780a7")],
)
def test_a_seed_keeps_its_tour(search, wanted):
    assert digest(search()) == wanted
