"""Numbered puzzles: solved, counted, explained, made, written and read."""

import datetime
import json
import random
from itertools import islice

import pytest
from checker import cases, check_tour, squares_of
from hypothesis import given
from hypothesis import strategies as st
from proof_checker import check_numbers, check_readable
from strategies import small_games

import knightcore as kc
from knightcore.cli import main
from knightcore.puzzles.catalogue import NUMBERED_DAYS, fingerprint

SIX = kc.Board(6, 6)
MONDAY = datetime.date(2027, 3, 8)


def puzzle_of(case):
    clues = {step: (row, col) for step, row, col in case["clues"]}
    board = kc.Board(case["rows"], case["cols"], case["holes"])
    return kc.Position(board, closed=case["closed"], clues=clues)


def check(tour, puzzle):
    board = puzzle.board
    check_tour(
        tour.cells, board.rows, board.cols, board.holes, puzzle.route, puzzle.closed, puzzle.end
    )
    assert all(tour.route[step - 1] == square for step, square in puzzle.clues.items())


@pytest.mark.parametrize("part", range(4))
def test_known_cases(part):
    """The benchmark has the boards of over 100 squares."""
    for case in [each for each in cases("clues") if each["rows"] <= 10][part::4]:
        puzzle = puzzle_of(case)
        result = kc.solve(puzzle, time_limit=None)
        assert result.status == case["status"]
        if result.tour:
            check(result.tour, puzzle)
        if case["count"] is not None and case["count"] < 200 and case["rows"] < 7:
            assert kc.count(puzzle) == case["count"]


@given(small_games(), st.randoms(use_true_random=False))
def test_agrees_with_brute_force(game, rng):
    position, tours = game
    board = position.board
    squares = sorted({(r, c) for r in range(board.rows) for c in range(board.cols)} - board.holes)
    source = (
        rng.choice(tours) if tours and rng.random() < 0.8 else rng.sample(squares, len(squares))
    )
    clues = {
        at + 1: source[at]
        for at in rng.sample(range(len(source)), min(len(source), rng.randint(1, 3)))
    }
    fitting = [t for t in tours if all(t[step - 1] == square for step, square in clues.items())]
    assert kc.solve(position, clues=clues).status == ("solved" if fitting else "impossible")
    assert [list(tour) for tour in kc.tours(position, clues=clues)] == [list(t) for t in fitting]
    assert kc.count(position, clues=clues) == len(fitting)
    assert kc.explain(position, clues=clues).status == ("solved" if fitting else "impossible")


def test_many_tours_still_come_lazily_and_in_order():
    assert list(islice(kc.tours(SIX, clues={1: "a6"}), 12)) == list(
        islice(kc.tours(SIX, ["a6"]), 12)
    )


@pytest.mark.parametrize(
    ("clues", "route", "words"),
    [
        ({3: "a1", 5: "a1"}, [], "3 and 5 are both on a1"),
        ({37: "a1"}, [], "clue 37, on a1, is past the end"),
        (
            {1: "a1", 9: "a2"},
            [],
            "1 to 9 is an even number of jumps, but a1 to a2 always takes an odd",
        ),
        ({1: "a1", 8: "c1"}, [], "is an odd number of jumps, but a1 to c1 always takes an even"),
        ({4: "a1", 6: "f6"}, [], "4, on a1, is too far from 6, on f6"),
        ({2: "c2"}, ["a1", "b3"], "2 has to be on c2, but the route has it on b3"),
        ({8: "b3"}, ["a1", "b3"], "b3 has to be 8, but the route took it as 2"),
    ],
)
def test_clues_that_cannot_fit_are_named(clues, route, words):
    result = kc.solve(SIX, route, clues=clues)
    assert (result.status, result.reason.code) == ("impossible", "clue")
    assert words in str(result.reason) and kc.count(SIX, route, clues=clues) == 0


@pytest.mark.parametrize("clues", [{0: "a1"}, {"1": "a1"}, {1: "z9"}, {True: "a1"}, [(1, "a1")]])
def test_what_is_no_clue(clues):
    with pytest.raises(kc.InputError):
        kc.solve(SIX, clues=clues)


def test_a_method_that_would_ignore_clues_says_so_and_a_large_board_is_refused():
    with pytest.raises(kc.InputError, match="'warnsdorff' cannot honour the rule 'clues'"):
        kc.solve(SIX, method="warnsdorff", clues={1: "a1"})
    with pytest.raises(kc.LimitError, match="400"):
        kc.solve(kc.Board(1000, 1000), clues={1: "a1"})


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(3))
def test_every_move_of_a_puzzle_is_proved_and_so_is_a_wrong_one(level, seed):
    puzzle, route, rng = kc.puzzle(level, seed, kind="numbers"), [], random.Random(seed)
    size = (puzzle.board.rows, puzzle.board.cols, ())
    assert kc.count(puzzle) == 1 and not puzzle.board.holes
    while (why := kc.explain(puzzle, route)).square:
        assert why.deduced
        check_readable(why.steps, size[0])
        check_numbers(list(map(str, why.steps)), why.square, *size, route, puzzle.clues)
        wrong = set(puzzle.board.moves(route[-1])) - {why.square, *route} if route else ()
        if wrong and rng.random() < 0.3:
            lost = kc.explain(puzzle, [*route, min(wrong)])
            assert (lost.status, lost.square, lost.deduced) == ("impossible", min(wrong), True)
            check_numbers(
                list(map(str, lost.steps)), None, *size, [*route, min(wrong)], puzzle.clues
            )
            check_readable(lost.steps, size[0])
            assert kc.rescue(puzzle, [*route, min(wrong)]).kept == len(route)
        route.append(why.square)
    assert route == list(kc.solve(puzzle).tour)


@pytest.mark.parametrize(
    "sentence", ["From 1 to 4 there is only one way, by b3, d4.", "There is no way from 1 to 4."]
)
def test_the_checker_can_fail(sentence):
    with pytest.raises((AssertionError, ValueError)):
        check_numbers([sentence], None, 6, 6, (), [], dict(zip((1, 4), squares_of("a1 e2", 6))))


def test_a_small_puzzle_has_one_solution_among_all_the_tours():
    puzzle = kc.daily(MONDAY, kind="numbers")
    tours = kc.tours(puzzle.board, [puzzle.clues[1]])
    assert sum(all(t[n - 1] == s for n, s in puzzle.clues.items()) for t in tours) == 1


def test_the_dailies_climb_never_repeat_and_have_one_solution():
    days = [kc.daily(MONDAY + datetime.timedelta(n), kind="numbers") for n in range(NUMBERED_DAYS)]
    assert len(set(map(fingerprint, days))) == NUMBERED_DAYS
    assert [each.board.rows * each.board.cols for each in days[:7]] == [25, 36, 36, 49, 49, 56, 64]
    assert {kc.count(each) for each in days[::5]} == {1}
    assert kc.count(kc.daily(datetime.date.min, kind="numbers")) == 1


def test_what_a_seed_a_day_or_a_link_gives_never_changes():
    for case in cases("links-v2"):
        position = kc.read(case["code"])
        assert json.loads(kc.export(position, "json")) == case["position"]
        assert kc.to_link(position) == case["code"]
        if "level" in case:
            assert kc.puzzle(case["level"], case["seed"], kind="numbers") == position
        if "day" in case:
            assert kc.read(f"?daily={case['day']}&kind=numbers") == position


@pytest.mark.parametrize("kind", ["grid", "names", "digits", "csv", "json", "svg", "png"])
@pytest.mark.parametrize("route", [[], ["a6", "c5"]])
def test_every_export_reads_back(kind, route):
    board = kc.Board(6, 6, ["f1", "f2"])
    position = kc.Position(board, route, end="b2", clues={1: "a6", 9: "e4", 20: "c4"})
    assert kc.read(kc.export(position, kind)) == position


@pytest.mark.parametrize("blank", [".", "0", "_", "-", "*", "?", "..", "x"])
@pytest.mark.parametrize("between", [" ", ",", "\t", " | "])
def test_a_grid_as_people_type_it(blank, between):
    puzzle = kc.puzzle("medium", 4, kind="numbers")
    on = {square: str(step) for step, square in puzzle.clues.items()}
    text = "\n".join(between.join(on.get((r, c), blank) for c in range(6)) for r in range(6))
    assert (
        kc.read("Puzzle of the week\n" + text, clues=True)
        == kc.read("6x6 clues\n" + text)
        == puzzle
    )
    with pytest.raises(kc.InputError, match="missing"):
        kc.read(text)


def test_the_command_line(tmp_path, capsys):
    file = str(tmp_path / "puzzle.csv")
    assert main(["puzzle", "easy", "--kind", "numbers", "--seed", "2", "-o", file]) == 0
    puzzle = kc.puzzle("easy", 2, kind="numbers")
    (tmp_path / "bare.txt").write_text(kc.export(puzzle).partition("\n")[2])
    for source in (file, str(tmp_path / "bare.txt")):
        capsys.readouterr()
        assert main(["solve", source, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["route"] == [
            list(s) for s in kc.solve(puzzle).tour
        ]
    assert main(["check", str(tmp_path / "bare.txt")]) == 1
    assert main(["solve", "6x6", "--clues", "1=a6,9=a5"]) == 1
    capsys.readouterr()
    assert main(["count", "5x5", "--clues", "1=a1,25=c3"]) == 0
    assert int(capsys.readouterr().out) == kc.count(kc.Board(5, 5), ["a1"], end="c3")
