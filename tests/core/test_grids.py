"""A grid is read as it is written: its shape first, and then as a route or as a puzzle."""

import random
import warnings

import numpy as np
import pytest
from checker import cases
from printouts import Printed
from puzzle_layouts import COMMON, FURTHER, cut_puzzle, rows_of, table

import knightcore as kc
from knightcore.reading.choosing import best_guesses, readings

LAYOUTS = COMMON | FURTHER
TOUR = Printed(8, 8, list(kc.solve(kc.Board(8, 8), ["a8"]).tour))
PUZZLE = kc.puzzle("easy", 7, kind="numbers")
GRID = rows_of(PUZZLE.board.rows, PUZZLE.board.cols, PUZZLE.clues)


def pasted(text, settings=""):
    [reading] = best_guesses(text, kc.Board(6, 6), settings)
    return reading


def notes(reading):
    return [each["key"] for each in reading.assumed]


@pytest.fixture(autouse=True)
def quiet():
    with warnings.catch_warnings(action="ignore"):
        yield


@pytest.fixture(scope="module")
def puzzles():
    rng = random.Random(0)
    return [cut_puzzle(rng) for _ in range(12)]


@pytest.mark.parametrize("case", cases("puzzle-texts"), ids=lambda case: case["name"])
def test_known_puzzles(case):
    clues = {step: (row, col) for step, row, col in case["clues"]}
    wanted = kc.Position(kc.Board(case["rows"], case["cols"]), clues=clues)
    assert kc.read(case["text"], clues=True) == pasted(case["text"]).position == wanted


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_puzzle_in_any_layout(layout, puzzles):
    for grid, wanted in puzzles:
        text = LAYOUTS[layout](grid)
        assert kc.read(text, clues=True) == pasted(text).position == wanted


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"stars", "crosses"}))
def test_a_part_played_game_in_any_layout(layout):
    for length in (2, 5, 30):
        game = Printed(8, 8, TOUR.route[:length])
        assert kc.read(LAYOUTS[layout](game.numbers())) == kc.Position(kc.Board(8, 8), game.route)


def test_a_number_is_never_split():
    text = " .  4  .  .  .\n12  .  .  . 14\n .  .  5  .  .\n .  .  .  .  2\n . 16  .  .  ."
    clues = {4: "b5", 12: "a4", 14: "e4", 5: "c3", 2: "e2", 16: "b1"}
    assert pasted(text).position == kc.Position(kc.Board(5, 5), clues=clues)
    grid = [[0, 0, 0, 10], [0] * 4, [0] * 4]
    for given in (grid, np.array(grid), np.array(grid, float), table(grid, 0, " ")):
        assert kc.read(given, clues=True) == kc.Position(kc.Board(3, 4), clues={10: "d3"})


def test_an_array_is_no_text():
    assert kc.read([[1, 2, 3], [None, np.nan, ""], [0, 0, 0]], clues=True).board == kc.Board(3, 3)
    with pytest.raises(kc.InputError, match=r"cannot read '2\.5'"):
        kc.read([[1, 0, 0], [0, 0, 2.5], [0, 0, 0]])
    with pytest.raises(kc.InputError, match="is a puzzle"):
        kc.read(GRID)
    with pytest.raises(kc.InputError, match="8x8 board, but 6x6"):
        kc.read(np.array(TOUR.numbers()), kc.Board(6, 6))
    assert list(kc.read(TOUR.route).route) == TOUR.route


def test_a_trailing_separator_is_no_column_and_the_reading_says_so():
    for text in (table(GRID, "", ",", "{},\n"), "Puzzle,,,,\n,,,,\n" + table(GRID, "", ",")):
        reading = pasted(text)
        assert (reading.position, notes(reading)) == (PUZZLE, ["assumed_edge"])
        other = pasted(text, reading.flip).position
        assert f"{other.board.rows}x{other.board.cols}" == reading.flip != "5x5"


def test_a_blank_column_is_kept_where_the_numbers_need_it():
    past_25 = pasted(",,,,30,\n,14,,,,\n,,,,20,\n,8,,,,\n,,,,28,\n")
    assert (past_25.position.board, notes(past_25)) == (kc.Board(5, 6), [])
    wrong_colour = pasted("2,,,,,\n,14,,,,\n,,,,20,\n,,,,,\n,,,,,\n")
    assert (wrong_colour.position.board, wrong_colour.flip) == (kc.Board(5, 6), "5x5")


def test_a_few_clues_that_fit_either_size_are_ambiguous():
    text = "1,14,,,,\n24,,,,,\n13,,,,,\n,,,,,\n,,,,,\n"
    with pytest.raises(kc.InputError, match="could be 5x6 or 5x5"):
        kc.read(text, clues=True)
    guess = pasted(text)
    assert (guess.position.board, notes(guess), guess.flip) == (
        kc.Board(5, 6),
        ["assumed_edge"],
        "5x5",
    )


@pytest.mark.parametrize("layout", ["dots unaligned", "csv", "zeros unaligned", "bars"])
def test_a_puzzle_with_a_short_row_is_refused(layout, puzzles):
    for grid in (grid for grid, _ in puzzles if any(grid[2][:-1])):
        text = LAYOUTS[layout]([*grid[:2], grid[2][:-1], *grid[3:]])
        for read in (lambda text: kc.read(text, clues=True), pasted):
            with pytest.raises(kc.InputError, match="Line 3 has"):
                read(text)


@pytest.mark.parametrize("slip", ["n/a", "l2", "inf", "#DIV/0!"])
@pytest.mark.parametrize("square", [(1, 0), (1, 1), (0, 3), (4, 4)])
def test_a_bad_cell_in_a_sparse_row_is_named(slip, square):
    grid = [row[:] for row in GRID]
    grid[square[0]][square[1]] = slip
    with pytest.raises(kc.InputError, match=f"Line {square[0] + 1}: cannot read"):
        pasted(table(grid, "", ","))


def test_a_puzzle_must_show_its_blanks():
    with pytest.raises(kc.InputError, match="does not show its empty squares"):
        kc.read("4    17\n  12   14\n 5  22", clues=True)


def test_several_puzzles(puzzles):
    text = "\n".join(COMMON["dots"](grid) for grid, _ in puzzles[:3])
    assert kc.read_all(text, clues=True) == [wanted for _, wanted in puzzles[:3]]


def test_a_puzzle_above_its_solution_gives_the_solution():
    tour = kc.solve(PUZZLE).tour
    assert kc.read(f"{COMMON['dots'](GRID)}\n{tour}").route == tour.route


@pytest.mark.parametrize(("length", "right", "typed"), [(64, 41, 71), (20, 7, 47), (6, 6, 66)])
def test_a_route_with_a_slip_is_no_puzzle(length, right, typed):
    grid = Printed(8, 8, TOUR.route[:length]).numbers()
    reading = pasted(table([[typed if n == right else n for n in row] for row in grid], ".", " "))
    assert str(reading.fault) == f"The number {right} is missing."
    assert list(reading.position.route) == TOUR.route[: right - 1]


def test_a_sparse_grid_is_a_puzzle_and_can_be_flipped():
    text = COMMON["dots"](GRID)
    with pytest.raises(kc.InputError, match="clues=True"):
        kc.read(text)
    as_route = pasted(text, pasted(text).flip)
    assert as_route.fault.key == "grid_missing"
    assert pasted(text, as_route.flip).position == PUZZLE


def test_a_puzzle_with_a_number_typed_twice_is_still_a_puzzle():
    reading = pasted("1 . . . .\n. . 12 . .\n. . . . 20\n12 . . . .\n. . . 8 .")
    assert str(reading.fault) == "The number 12 appears twice, on c4 and a2."
    assert reading.position.clues == {1: (0, 0), 8: (4, 3), 20: (2, 4)}


@pytest.mark.parametrize("sign", "x*")
@pytest.mark.parametrize("between", [" ", ","])
def test_marks_on_the_next_moves_are_no_holes(sign, between):
    text = "1 . . . x\n. . 2 . .\nx . . . x\n. x . x .\n. . . . ."
    text = text.replace("x", sign).replace(" ", between)
    reading = pasted(text)
    assert (reading.position.board.holes, notes(reading)) == (set(), ["assumed_next_moves"])
    assert len(pasted(text, reading.flip).position.board.holes) == 5
    elsewhere = pasted(text[:-1] + sign)
    assert (len(elsewhere.position.board.holes), notes(elsewhere)) == (6, ["assumed_holes"])
    assert not pasted(text[:-1] + sign, elsewhere.flip).position.board.holes


def test_a_puzzle_can_have_holes():
    text = "1 . x . .\n. . . . 14\n. # . . .\n. . 9 . .\n. . . . 20"
    reading = pasted(text)
    assert (reading.position.board.holes, notes(reading)) == ({(0, 2), (2, 1)}, ["assumed_holes"])
    assert pasted("hole=#\n" + text).position.board.holes == {(2, 1)}


@pytest.mark.parametrize(
    "holes", [["a5", "b5", "a1"], ["f5", "e5", "f1"], ["a5", "f5", "a1", "f1"]], ids=str
)
@pytest.mark.parametrize("aligned", [True, False])
def test_gaps_in_uneven_rows_are_holes_and_the_reading_says_so(holes, aligned):
    tour = kc.solve(kc.Board(5, 6, holes)).tour
    text = table(tour.grid.tolist(), "", " ", cell="{:>2}")
    if not aligned:
        text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    reading = pasted(text)
    assert (reading.position, notes(reading)) == (kc.Position(tour.board, tour), ["assumed_gaps"])


def test_a_frame_of_other_signs_is_cut_off_and_the_reading_says_so():
    reading = pasted("+ ! +\n" + TOUR.grid(line="+ {} ! +\n"))
    assert (list(reading.position.route), notes(reading)) == (TOUR.route, ["assumed_numbers_only"])


@pytest.mark.parametrize("size", ["5x5", None])
@pytest.mark.parametrize("above", ["Puzzle,,,,\n,,,,\n", ""])
def test_a_known_size_settles_the_blank_edges(above, size):
    text = above.replace(",\n", ",,\n") + table(GRID, "", ",", "{},\n") + ",,,,,\n"
    [reading] = readings(text, None if size else PUZZLE.board, size or "")
    assert (reading.position, notes(reading)) == (PUZZLE, [])


def test_arrays_of_every_kind():
    wanted, grid = kc.Position(kc.Board(8, 8), TOUR.route), np.array(TOUR.numbers())
    for given in (grid, grid - 1, grid.astype(np.uint8), grid.astype(float), list(grid)):
        assert kc.read(given) == kc.read(given, wanted.board) == wanted
    assert len(kc.read(grid, clues=True).clues) == 64
    assert len(kc.read(np.where(grid > 9, 0, grid)).route) == 9
    assert kc.read([[1, 0], [0, 0], [0, 2]], kc.Board(3, 2)).route == ((0, 0), (2, 1))
    for wrong in (grid[:0], grid[0], [[]], [grid], []):
        with pytest.raises(kc.InputError, match="rows of step numbers"):
            kc.read(wrong)


@pytest.mark.parametrize(
    ("steps", "is_puzzle"),
    [
        ([1, 3], False),
        ([3], True),
        ([1, 2, 4, 6], False),
        ([1, 2, 3, 4, 5, 6, 30], True),
        ([1, 2, 3, 4, 5, 6, 7, 30], False),
        ([*range(1, 30), 50, 60], False),
        ([*range(1, 30), 40, 50, 60], True),
        ([n for n in range(1, 65) if n % 4], True),
        ([n for n in range(1, 65) if n % 4 or n == 64], False),
    ],
)
def test_where_a_route_with_slips_ends_and_a_puzzle_begins(steps, is_puzzle):
    grid = [[n if n in steps else 0 for n in row] for row in TOUR.numbers()]
    reading = pasted(table(grid, ".", " "))
    assert (bool(reading.position.clues), bool(reading.fault)) == (is_puzzle, not is_puzzle)


@pytest.mark.parametrize("caption", ["7", "5 5", "5 5 9", "*****", "Puzzle 3 - 2031"])
@pytest.mark.parametrize("layout", ["dots", "csv", "bars", "zeros"])
def test_a_caption_above_or_below_is_no_row(caption, layout):
    text = LAYOUTS[layout](GRID)
    for whole in (f"{caption}\n{text}", text + caption, f"{caption}\n\n{text}\n{caption}"):
        assert kc.read(whole, clues=True) == pasted(whole).position == PUZZLE


@pytest.mark.parametrize("between", ["|", ",", "\t"])
@pytest.mark.parametrize("first", [0, 1])
def test_numbered_rows_and_columns_are_labels(between, first):
    rows = [[str(first + at), *row] for at, row in enumerate(GRID)]
    text = table(rows, "", between, "{}|\n" if between == "|" else "{}\n")
    for heading in ("", " ".join(str(first + at) for at in range(5)) + "\n"):
        assert pasted(heading + text).position == PUZZLE


def test_a_word_in_a_narrow_first_row_is_not_taken_for_a_title():
    rest = "\n. . .\n. 2 .\n. . ."
    assert kc.read("start . ." + rest) == kc.Position(kc.Board(4, 3), [(0, 0), (2, 1)])
    with pytest.raises(kc.InputError, match="Line 1: cannot read 'oops'"):
        kc.read(". . oops" + rest)
