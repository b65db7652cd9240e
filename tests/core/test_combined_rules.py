"""Where rules meet: counts, magic and symmetry with clues, and counts that are split."""

import random
from itertools import islice

import pytest
from checker import cases, check_tour
from hypothesis import given
from hypothesis import strategies as st
from strategies import small_games

import knightcore as kc
from knightcore.arrays import free_mask
from knightcore.counting import total
from knightcore.counting.frontier import Sweep
from knightcore.counting.plan import paths_from_anywhere, paths_from_head, sweep_order
from knightcore.counting.splitting import split
from knightcore.dispatch.magic import known_magic, magic_tours
from knightcore.dispatch.methods import counting
from knightcore.dispatch.strategy import auto
from knightcore.exact.longest import Best, furthest
from knightcore.jobs.slices import Progress, finish
from knightcore.patterns.known_magic import known_beginning
from knightcore.patterns.magic import magic_walks
from knightcore.patterns.magic_puzzle import magic_puzzle
from knightcore.puzzles.numbered import is_finished_by
from knightcore.puzzles.shipped import shipped
from knightcore.reasoning.numbers import NumberLogic
from knightcore.rules.link import encode
from knightcore.rules.position import cells_of, rules_of
from knightcore.rules.reasons import status_of
from knightcore.rules.theorems import refute

SIX, EIGHT = kc.Board(6, 6), kc.Board(8, 8)
MAGIC = kc.Position(EIGHT, magic=True)
FROZEN = [
    "2GU5uP59w4db4ywXbZuBW0C5FBLgwCjsDA2V4rOVw3v8o4JBlXOkSVKf3cthHpxIQeh",
    "2GU5uP59w4lm0AlxEmW7KOf0GRpUlUmNHh1zG9PqOlFRc3sf0RrINRDZ2QNG35YM6t6",
]  # the magic puzzles of seeds 0 and 1
BEVERLEY = """
     1 30 47 52  5 28 43 54
    48 51  2 29 44 53  6 27
    31 46 49  4 25  8 55 42
    50  3 32 45 56 41 26  7
    33 62 15 20  9 24 39 58
    16 19 34 61 40 57 10 23
    63 14 17 36 21 12 59 38
    18 35 64 13 60 37 22 11
"""


def position_of(case):
    return kc.Position(
        kc.Board(case["rows"], case["cols"]),
        clues={step: (row, col) for step, row, col in case["clues"]},
        symmetry=case.get("symmetry"),
        magic=case.get("magic", False),
    )


def fits(tour, clues):
    return all(tuple(tour[step - 1]) == square for step, square in clues.items())


def squares(cells):
    return [divmod(cell, 8) for cell in cells]


def is_magic(cells):
    sums = [0] * 16
    for step, (row, col) in enumerate(squares(cells), 1):
        sums[row] += step
        sums[8 + col] += step
    return set(sums) == {260}


def test_known_cases():
    for case in cases("hard-rules"):
        position = position_of(case)
        if "count" in case:
            assert kc.count(position) == case["count"], case
            continue
        tour = kc.solve(position, time_limit=None).tour
        check_tour(tour.cells, case["rows"], case["cols"], closed="symmetry" in case)
        assert fits(tour, dict(position.clues))
        if "magic" in case:
            assert is_magic(tour.cells.tolist())
        else:
            assert kc.describe(tour).symmetry in (case["symmetry"], "quarter")


@given(small_games(), st.randoms(use_true_random=True))
def test_counts_with_clues_agree_with_brute_force(game, rng):
    plain, tours = game
    board = plain.board
    free = [(r, c) for r in range(board.rows) for c in range(board.cols)]
    free = [square for square in free if square not in board.holes]
    source = rng.choice(tours) if tours and rng.random() < 0.8 else rng.sample(free, len(free))
    steps = rng.sample(range(1, len(free) + 1), min(len(free), rng.choice([1, 1, 2, 3])))
    clues = {step: source[step - 1] for step in steps}
    position = kc.Position(board, plain.route, plain.closed, plain.end, clues=clues)
    wanted = sum(fits(tour, clues) for tour in tours)
    assert kc.count(position) == wanted


@pytest.mark.parametrize(("rows", "cols", "closed"), [(5, 5, False), (3, 10, True), (5, 6, True)])
def test_counts_with_clues_a_route_and_an_end_in_any_memory(rows, cols, closed):
    board, rng = kc.Board(rows, cols), random.Random(rows)
    tours = [tour.route for tour in kc.tours(board, closed=closed)]
    for _ in range(25):
        source = rng.choice(tours)
        clues = {at + 1: source[at] for at in rng.sample(range(rows * cols), rng.randint(1, 3))}
        route, end = source[: rng.choice([0, 0, 1, 3])], rng.choice([None, None, source[-1]])
        wanted = sum(
            fits(tour, clues) and tour[: len(route)] == route and end in (None, tour[-1])
            for tour in tours
        )
        position = kc.Position(board, route, closed, end, clues=clues)
        assert kc.count(position) == finish(counting(position, 5000)) == wanted


def test_a_square_that_is_settled_late_is_not_left_to_other_steps():
    board = kc.Board(4, 5, [(0, 3), (0, 4), (1, 4), (2, 0), (3, 0), (3, 1)])
    assert kc.count(board, clues={5: (2, 4), 8: (2, 3)}) == 4


def test_a_count_with_clues_keeps_its_time_limit():
    with pytest.raises(kc.LimitError, match="within"):
        kc.count(EIGHT, clues={1: "a8", 40: "d4"}, time_limit=0.05)


def test_a_large_board_with_few_empty_squares_is_counted():
    tour = kc.solve(kc.Board(10, 10)).tour
    clues = {step: tour[step - 1] for step in [*range(1, 60, 2), *range(60, 85, 3)]}
    position = kc.Position(tour.board, clues=clues)
    assert kc.count(position) == sum(1 for _ in kc.tours(position)) > 1


@pytest.mark.parametrize(
    "position",
    [
        kc.Position(kc.Board(5, 5)),
        kc.Position(kc.Board(5, 6)),
        kc.Position(SIX, closed=True),
        kc.Position(kc.Board(5, 5), ["c3"]),
        kc.Position(kc.Board(5, 5), ["a1"], end="c3"),
    ],
)
def test_the_parts_of_a_split_add_up(position):
    board, free = position.board, free_mask(position)
    if position.route:
        whole = finish(paths_from_head(position, free))
    else:
        whole = paths_from_anywhere(position, free)
    parts = split(whole, board)
    parts = parts[1:] + split(parts[0], board)
    sweeps = [Sweep(part, finish(sweep_order(part, board.cols)), 10**6) for part in parts]
    assert sum(finish(sweep.run()) for sweep in sweeps) == kc.count(position)


def test_a_count_that_is_too_wide_is_split_and_reports_its_progress(monkeypatch):
    # A graph is taken as too wide while its middle square has all eight moves.
    monkeypatch.setattr(total, "slots_short", lambda paths, _: len(paths.edges[12]) - 7)
    shares = []
    assert kc.count(kc.Board(5, 5), progress=shares.append) == 1728
    assert len(shares) > 3 and shares == sorted(shares) and shares[-1] == 1


def test_the_known_magic_tours_are_magic_and_start_everywhere():
    tours = known_magic(MAGIC)
    assert len({tuple(tour) for tour in tours}) == len(tours) >= 1760
    assert {tour[0] for tour in tours} == set(range(64))
    assert list(cells_of(kc.read(BEVERLEY))) in tours
    for tour in tours:
        check_tour(tour, 8, 8)
        assert is_magic(tour)


def test_the_known_magic_tours_are_listed_first_and_once():
    first = [tour.cells.tolist() for tour in islice(kc.tours(MAGIC), len(known_magic(MAGIC)))]
    assert sorted(first) == sorted(known_magic(MAGIC))
    position = kc.Position(EIGHT, squares(first[0][:30]), magic=True)
    listed = [tour.cells.tolist() for tour in kc.tours(position)]
    assert sorted(listed) == sorted(filter(None, magic_tours(position, Progress())))


def test_the_magic_search_finds_every_known_tour_that_fits():
    rng, tours = random.Random(1), known_magic(MAGIC)
    for source in rng.sample(tours, 12):
        clues = {at + 1: divmod(source[at], 8) for at in rng.sample(range(64), 18)}
        position = kc.Position(EIGHT, clues=clues, magic=True)
        found = list(filter(None, magic_tours(position, Progress())))
        assert all(is_magic(tour) and fits(squares(tour), clues) for tour in found)
        assert all(tour in found for tour in tours if fits(squares(tour), clues))


def test_both_magic_searches_agree():
    for source in random.Random(2).sample(known_magic(MAGIC), 6):
        position = kc.Position(EIGHT, squares(source[:40]), magic=True)
        found = [sorted(filter(None, s(position, Progress()))) for s in (magic_tours, magic_walks)]
        assert found[0] == found[1] and source in found[0]


def test_past_the_known_magic_tours_there_is_a_quick_answer_and_a_way_back():
    route = ["a8", "c7", "e8", "g7", "h5"]
    position = kc.Position(EIGHT, route, magic=True)
    kept = known_beginning(position, shipped("magic.txt"))
    assert 1 <= kept < len(route)
    assert known_magic(kc.Position(EIGHT, route[:kept], magic=True))
    assert not known_magic(kc.Position(EIGHT, route[: kept + 1], magic=True))
    assert status_of(finish(auto(position, 0, Progress(), is_quick=True))) == "unknown"
    assert known_beginning(kc.Position(kc.Board(12, 12), magic=True), shipped("magic.txt")) is None


def test_a_magic_puzzle_has_one_answer_which_reasoning_finds():
    puzzles = [finish(magic_puzzle(seed)) for seed in range(2)]
    assert [encode(puzzle) for puzzle in puzzles] == FROZEN
    for puzzle in puzzles:
        assert puzzle.magic and len(puzzle.clues) < 32
        assert kc.count(EIGHT, clues=puzzle.clues) == 1
        assert is_magic(kc.solve(EIGHT, clues=puzzle.clues).tour.cells.tolist())
        assert finish(is_finished_by(NumberLogic(EIGHT), rules_of(puzzle).cell_at, 64, 2))


@pytest.mark.parametrize(
    ("board", "turn"),
    [
        (SIX, "half"),
        (SIX, "quarter"),
        (kc.Board(3, 10), "half"),
        (kc.Board(5, 8), "half"),
        (kc.Board(3, 3, ["b2"]), "quarter"),
    ],
)
def test_symmetric_tours_with_clues_are_those_that_fit(board, turn):
    rng, tours = random.Random(3), [tour.route for tour in kc.tours(board, symmetry=turn)]
    for _ in range(6):
        # Clues from two tours often fit none.
        sources = [rng.choice(tours)] * 3 + [rng.choice(tours)]
        steps = rng.sample(range(len(tours[0])), rng.randint(1, 4))
        clues = {at + 1: source[at] for at, source in zip(steps, sources)}
        route = sources[0][: rng.choice([0, 0, 2])]
        wanted = [tour for tour in tours if fits(tour, clues) and tour[: len(route)] == route]
        position = kc.Position(board, route, clues=clues, symmetry=turn)
        assert kc.count(position) == len(wanted)
        result = kc.solve(position, time_limit=None)
        assert result.tour.route in wanted if wanted else result.status == "impossible"


def test_a_symmetric_tour_of_two_squares_counts_once():
    board = kc.Board(2, 3, [(0, 1), (0, 2), (1, 0), (1, 1)])
    assert kc.count(board, clues={2: (0, 0)}, symmetry="half") == 1


@pytest.mark.parametrize(
    ("size", "rules"),
    [
        ((6, 6), {"magic": True}),
        ((7, 8), {"magic": True}),
        ((8, 8), {"symmetry": "quarter"}),
        ((6, 8), {"symmetry": "quarter"}),
        ((7, 7), {"symmetry": "half"}),
        ((8, 12), {"symmetry": "quarter", "magic": True}),
        ((10, 10), {"symmetry": "half", "magic": True}),
    ],
)
def test_what_one_rule_refutes_is_refuted_with_sizes_that_work(size, rules):
    position = kc.Position(kc.Board(*size), **rules)
    reason = refute(position)
    assert kc.solve(position).reason == reason and kc.count(position) == 0
    advice = str(reason).split(". ")[-1]
    named = [side for side in (6, 8, 10) if f"{side}x{side}" in advice]
    if "half turn" in advice:
        rules = rules | {"symmetry": "half"}
    assert named and all(kc.solve(kc.Board(side, side), **rules).tour for side in named)


def test_the_longest_route_stands_whenever_the_search_is_stopped():
    board = kc.Board(100, 100)
    position = kc.Position(board, [(0, 0), (1, 2)])
    best = Best(position)

    def endless(*_):
        while True:
            yield

    for _ in islice(furthest(position, best, endless), 20):
        pass
    route = [divmod(cell, 100) for cell in best.cells]
    assert kc.Position(board, route).route[:2] == position.route
    assert len(route) > 3000 and not best.is_proved
