"""The duel and the fewest jumps, against searches that share no code with them."""

import itertools
import json
import pickle
import random
from functools import cache

import pytest
from checker import DIGITS, cases
from hypothesis import given
from hypothesis import strategies as st

import knightcore as kc
from knightcore.cli import main
from knightcore.games.pairing import chances
from knightcore.games.rings import best_order, rings
from knightcore.rules.board import jumps


def moves_from(square, free):
    return [to for a, b in DIGITS if (to := (square[0] + a, square[1] + b)) in free]


def squares_of(board):
    return frozenset(itertools.product(range(board.rows), range(board.cols))) - board.holes


def searched(board, start):
    free, found, queue = squares_of(board), {start: 0}, [start]
    for square in queue:
        for other in moves_from(square, free):
            if other not in found:
                found[other] = found[square] + 1
                queue.append(other)
    return found


@cache
def wins(head, free):
    """For the player who has to move."""
    return any(not wins(to, free - {to}) for to in (moves_from(head, free) if head else free))


@st.composite
def boards(draw, longest):
    rows, cols = draw(st.integers(1, longest)), draw(st.integers(1, longest))
    squares = list(itertools.product(range(rows), range(cols)))
    holes = draw(st.sets(st.sampled_from(squares), max_size=len(squares) // 3))
    return kc.Board(rows, cols, holes)


def test_the_known_duels():
    for case in cases("duels"):
        fight = kc.duel(kc.Board(case["rows"], case["cols"], case["holes"]), case["route"])
        assert [list(square) for square in fight.moves] == sorted(case["moves"])
    assert pickle.loads(pickle.dumps(fight)) == fight


@given(boards(4), st.integers(0, 10**6))
def test_every_turn_of_a_duel_agrees_with_minimax(board, seed):
    rng, free, route, verdicts = random.Random(seed), squares_of(board), [], []
    while True:
        legal = moves_from(route[-1], free) if route else sorted(free)
        assert list(kc.duel(board, route).moves) == sorted(
            to for to in legal if not wins(to, free - {to})
        )
        verdicts.append(wins(route[-1] if route else None, free))
        if not legal:
            break
        route.append(rng.choice(legal))
        free -= {route[-1]}
    assert chances(board, [row * board.cols + col for row, col in route]) == verdicts


def check_way(board, start, end, fewest):
    way = kc.shortest(board, start, end)
    if fewest is None:
        assert way is None
    else:
        assert (way[0], way[-1], len(way) - 1) == (start, end, fewest)
        assert all((b[0] - a[0], b[1] - a[1]) in DIGITS for a, b in itertools.pairwise(way))
        assert all(0 <= r < board.rows and 0 <= c < board.cols for r, c in way)
        assert not set(way) & board.holes


@given(boards(12), st.data())
def test_distances_and_ways_with_holes(board, data):
    start, end = (data.draw(st.sampled_from(sorted(squares_of(board)))) for _ in range(2))
    found = searched(board, start)
    wanted = [[found.get((r, c), -1) for c in range(board.cols)] for r in range(board.rows)]
    assert kc.distances(board, start).tolist() == wanted
    check_way(board, start, end, found.get(end))


@pytest.mark.parametrize("size", [(1, 40), (2, 61), (3, 50), (47, 3), (4, 45), (5, 44), (31, 34)])
def test_the_formula_is_exact_on_open_boards_of_every_width(size):
    board, rng = kc.Board(*size), random.Random(0)
    squares = sorted(squares_of(board))
    for start in [squares[0], squares[-1], *rng.sample(squares, 3)]:
        found = searched(board, start)
        for end in [squares[0], squares[-1], *rng.sample(squares, 20)]:
            check_way(board, start, end, found.get(end))


def test_a_huge_open_board_needs_no_search():
    check_way(kc.Board(10_000, 10_000), (0, 0), (9999, 9999), 6666)


@given(st.lists(st.integers(0, 63), min_size=2, max_size=6, unique=True))
def test_the_best_order_beats_every_other(cells):
    to = {cell: rings(jumps(kc.Board(8, 8)), cell, ()) for cell in cells}

    def length(order):
        return sum(to[b][a] for a, b in itertools.pairwise([cells[0], *order]))

    order = best_order(cells[0], cells[1:], to)
    assert sorted(order) == sorted(cells[1:])
    assert length(order) == min(map(length, itertools.permutations(cells[1:])))


@pytest.mark.parametrize(("square", "words"), [("b2", "b2 is a hole"), ((9, 9), "off the")])
def test_a_square_that_cannot_be_stood_on_is_bad_input(square, words):
    board = kc.Board(8, 8, ["b2"])
    for call in (lambda: kc.distances(board, square), lambda: kc.shortest(board, "a1", square)):
        with pytest.raises(kc.InputError, match=words):
            call()


def test_the_path_command(capsys):
    assert main(["path", "8", "a1", "h8"]) == 0
    said = capsys.readouterr().out.split("\n")
    assert said[0] == "8x8: 6 jumps" and len(said[1].split()) == 7
    assert main(["path", "8", "a1", "h8", "--holes", "b3,c2", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["status"] == "impossible"
    assert main(["path", "8", "a1", "b3", "--holes", "b3"]) == 2
