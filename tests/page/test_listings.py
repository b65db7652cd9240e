"""The Python that the lab shows beside a search is that search."""

import random

import pytest
from checker import DIGITS, check_tour
from page.test_tools import lab_on

import knightcore as kc
from web.page.tools.listings import listing


class Route(list):
    """It counts the squares that are tried."""

    tried = 0

    def append(self, square):
        self.tried += 1
        super().append(square)


def run(method, rows, cols, start):
    route, squares = Route([start]), {(r, c) for r in range(rows) for c in range(cols)}

    def moves(walked):
        around = [(walked[-1][0] + a, walked[-1][1] + b) for a, b in DIGITS]
        return [square for square in around if square in squares and square not in route]

    def strands(_):
        left = squares - set(route)
        return sum(len(moves([square])) + (square in moves(route)) < 2 for square in left) > 1

    def follow(digits):
        del route[1:]
        for digit in digits:
            square = (route[-1][0] + DIGITS[digit][0], route[-1][1] + DIGITS[digit][1])
            if square not in moves(route):
                break
            route.append(square)
        return route

    names = {"route": route, "squares": len(squares), "given": 1, "moves": moves, "follow": follow}
    names |= {"ways_on": lambda square: len(moves([square])), "strands": strands}
    names["first_bad_move"] = lambda d: None if len(follow(d)) > len(d) else len(route) - 1
    exec("\n".join(listing(method)), names := names | {"choice": random.Random(0).choice})
    if method not in ("random", "table"):
        assert names.get("search", names.get("walk"))(route)
    check_tour([row * cols + col for row, col in route], rows, cols)
    return route


@pytest.mark.parametrize("method", ["plain", "backtrack", "guided", "table"])
def test_a_listing_finds_the_tour_that_the_method_finds(method):
    route, result = run(method, 4, 5, (0, 0)), kc.solve(kc.Board(4, 5), [(0, 0)], method=method)
    assert tuple(route) == result.tour.route
    assert method in ("backtrack", "table") or route.tried == result.attempts


@pytest.mark.parametrize("method", ["warnsdorff", "random"])
def test_the_walks_find_tours(method):
    assert len(run(method, 5, 5, (0, 0))) == 25


def test_the_line_that_is_lit_is_the_one_that_the_step_ran():
    tab, lab = lab_on("?board=3x4&route=a3", "plain")
    tab.says("Tap a square to start there.*corner.*order")
    lit = set()
    while not lab.is_solved():
        before = tab.scene.shown
        tab.do(lab.step)
        line = listing("plain")[lab.line()].strip()
        lit.add(line)
        assert lab.is_solved() or (line == "route.pop()") == (tab.scene.shown < before)
        assert lab.stack() == tab.seen
    assert lit == {"route.append(square)", "route.pop()", "return True"}
