"""The reader on the smallest boards and at the edge of each of its rules, where it knows least."""

from math import isqrt

import numpy as np
import pytest
from checker import cases

import knightcore as kc
from knightcore.reading.cells import row_blocks
from knightcore.reading.choosing import best_guesses, readings
from knightcore.reading.header import Header, Line, sections
from knightcore.reading.outcome import flaw_of, notes_of
from knightcore.reading.shape import table_of
from knightcore.rules.limits import MAX_CLUED

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def written(position):
    """Such as "3x3 holes=b2 a1 c2"."""
    board = position.board

    def name(square):
        return f"{chr(97 + square[1])}{board.rows - square[0]}"

    holes = ",".join(map(name, sorted(board.holes)))
    clues = ",".join(f"{step}:{name(square)}" for step, square in sorted(position.clues.items()))
    rules = ["closed" * position.closed, holes and f"holes={holes}", clues and f"clues={clues}"]
    words = [f"{board.rows}x{board.cols}", *rules, *map(name, position.route)]
    return " ".join(filter(None, words))


def said(reading):
    return " ".join([str(reading.fault or ""), *notes_of(reading)]).strip()


@pytest.mark.parametrize("case", cases("small-texts"), ids=lambda case: case["name"])
def test_known_small_texts(case):
    board = kc.Board(*case["board"]) if "board" in case else None
    if "error" in case:
        with pytest.raises(kc.InputError) as refusal:
            readings(case["text"], board)
        assert str(refusal.value) == case["error"]
    else:
        found = readings(case["text"], board)
        assert [written(each.position) for each in found] == case["routes"]
        assert list(map(said, found)) == case.get("said", [""] * len(found))


GRID = "1 4 7 10\n8 11 2 5\n3 6 9 12\n"
NAMES = "a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1"
TOUR = "3x4 " + NAMES
PAIRS = [(3 - int(name[1]), ord(name[0]) - 97) for name in NAMES.split()]
OTHER = "a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3"
RING = "a3 c2 a1 b3 c1 a2 c3 b1"
PUZZLE = ". . . 10\n. . . .\n. 6 . .\n"


def lines(template, squares=PAIRS):
    return "".join(template.format(*each, n=n) + "\n" for n, each in enumerate(squares, 1))


def first(count):
    return " ".join(NAMES.split()[:count])


MEANT = {
    "a drawn map under its size": ("3x4\n#...\n....\n..S#", "3x4 holes=a3,d1 c1"),
    "one column of wide holes": ("3x1\n##\n..\n..", "3x1 holes=a3"),
    "a state with one square left": (GRID.replace("12", "0") + "\n" + GRID, TOUR),
    "NA for a blank": ("1 NA NA NA\nNA NA 2 NA\nNA NA NA NA", "3x4 a3 c2"),
    "a lone 0 that is no start": ("0 1 #\n# # #\n2 # #", "3x3 holes=c3,a2,b2,c2,b1,c1 b3 a1"),
    "a lone 0 that starts two steps": ("0 #\n# #\n# 1", "3x2 holes=b3,a2,b2,a1 a3 b1"),
    "three squares of four": ("a1 c2 a3 b1 c3 a2 c1", "3x3 a1 c2 a3 b1 c3 a2 c1"),
    "three quarters of the extent": (first(9), "3x4 " + first(9)),
    "pairs from 0 with no 0, off the top": ("3x4\n(1,4) (2,2)", "3x4 d3 b2"),
    "pairs from 0 with no 0, off the side": ("3x4\n(3,1) (2,3)", "3x4 a1 c2"),
    "a title of another size": ("Not the 5x5 board\n" + NAMES, TOUR),
    "a narrow list under its title": ("The 3x4 board\na1 c2 b1 a2 c1 b2", "3x4 a1 c2"),
    "two moves from and to": ("3x4 a3-c2 c2-a1", "3x4 a3 c2 a1"),
    "an echoed start": ("3x4\nStart: a3\n" + first(3), "3x4 " + first(3)),
    "knight moves on 3x4": ("a3 " + " ".join("N" + each for each in NAMES.split()[1:]), TOUR),
    "six columns": (lines("{n} 5 {0} {1} 7 40"), TOUR),
    "nine lines of four columns": (lines("{n} {0} {1} 7", PAIRS[:9]), "3x4 " + first(9)),
    "a heading of 30 letters": ("col,row," + "z" * 30 + "\n" + lines("{1},{0},ok"), TOUR),
    "nine rows among notes": (
        "col,row\n" + lines("{1},{0}\nfine\nso far", PAIRS[:9]),
        "3x4 " + first(9),
    ),
    "three rows and two notes": (
        "3x4\ncol,row\n" + lines("{1},{0}", PAIRS[:3]) + "fine\nso far",
        "3x4 " + first(3),
    ),
    "a route to a line": (f"{first(11)}\n{OTHER[:-3]}", f"3x4 {first(11)}", f"3x4 {OTHER[:-3]}"),
    "a title with three squares": (
        "Try a1 b3 c1\nor else b2 d3\n" + NAMES.replace(" ", "\n"),
        TOUR,
    ),
    "digits from a pair at the origin": ("(0, 0) 30530503503", TOUR),
    "digits that keep off the edge": ("4x4 (1, 1) 3", "4x4 b3 d2"),
    "a framed 3x4": ("".join(f"* {row} *\n" for row in GRID.splitlines()), TOUR),
    "a lone sign between numbers": ("1 ! 4 ! 7 ! 10\n8 ! 11 ! 2 ! 5\n3 ! 6 ! 9 ! 12", TOUR),
    "a setting on the tenth line": (
        "hi\n" * 9 + "hole=.\n1 4 7\n6 . 2\n3 8 5",
        "3x3 holes=b2 " + RING,
    ),
    "a setting on the eleventh": ("hi\n" * 10 + "hole=.\n1 4 7\n6 . 2\n3 8 5", "3x3 " + RING),
    "a puzzle of two rows, if told": ("clues\n. 4\n. .", "2x2 clues=4:b2"),
    "a full grid of clues": ("clues\n1 2\n3 4", "2x2 clues=1:a2,2:b2,3:a1,4:b1"),
    "a puzzle in zeros with no other sign": ("clues\n0 9\n3 4", "2x2 clues=3:a1,4:b1,9:b2"),
    "a nested puzzle after a plain one": (
        PUZZLE + "Next:\n[[0,0,7,0],[0,11,0,0],[0,0,0,0]]\nNext:\n" + PUZZLE,
        "3x4 clues=7:c3,11:b2",
        "3x4 clues=6:b1,10:d3",
        "3x4 clues=6:b1,10:d3",
    ),
    "a whole tour before one that is cut off": (f"{GRID}\nthen\n{GRID}", TOUR, TOUR),
    "a map with a blank row of dots": ("#...\n....\n...#", "3x4 holes=a3,d1"),
    "dots above a grid": ("...\n" + GRID, TOUR),
    "dots in a narrow map": ("hole=#\n#..\n...\n..#", "3x3 holes=a3,c1"),
    "uneven separators": ("1,4,7,10,\n8,11,2,5\n3,6,,9,12", TOUR),
}


@pytest.mark.parametrize("name", MEANT)
def test_a_text_is_read_as_it_was_meant(name):
    text, *routes = MEANT[name]
    assert [written(each.position) for each in readings(text)] == routes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (first(8), "size of the board is ambiguous"),
        ("a1", "size of the board is ambiguous"),
        ("a1 c2 e1 g2", "size of the board is ambiguous"),
        ("(0,0) (1,2) (2,0) (3,2) (5,3) (7,4) (5,5) (3,4) (1,5) (0,3) (2,2)", "size of the board"),
        ("3x4\n(1,1) (2,3)", "from 0 or from 1"),
        ("1 4 7 10\n8 1.5e+00 2 5\n3 6 9 12", r"Line 2: cannot read '1\.5e\+00'"),
        ("1 4 7 10\n...\n3 6 9 12", "Line 1: the board is cut short"),
        ("hi\n1 4 7 10\n8 11 2 5\n...\n3 6 9 12", "Line 2: the board is cut short"),
        ("1 4 7 10\n8 11 2 5\n3 6 9 11", "11 appears twice, on b2 and d1"),
        ("3x4 A3 4", "Step 2, digit 4, is off"),
        ("3x4 E3 4", "Step 1, e3, is off"),
        ("3x4 a3 305305035037", "Step 13 visits b2 a second time"),
        ("3x4 a3 c2 c2", "Step 3 visits c2 a second time"),
        ("3x4 a3 c2 a1 a1 b3 d2 b1", "Step 4 visits a1 a second time"),
        ("3x4\n" + first(4).replace(" ", "\n") + "\nthen d3 b2 d1 c3", "Step 5, from b3 to d3"),
        (" x.\n. x\nx. ", "could be 'space' or 'x'"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_exactly(text, words):
    with pytest.raises(kc.InputError, match=words):
        kc.read(text)


def test_cell_numbers_of_a_board_ten_wide_are_one_route():
    tour = kc.solve(kc.Board(3, 10)).tour
    text = " ".join(map(str, tour.cells))
    assert kc.read_all(text) == [kc.Position(tour.board, tour)]


def test_the_note_on_a_cut_off_grid_gives_its_first_line():
    [reading] = readings(GRID + "1 4 7 10\n8 11 2 5")
    assert said(reading) == "The board from line 4 is cut short, and is left out."


def test_the_preview_guesses_a_maps_holes_and_says_so():
    [guess] = best_guesses("x..\n...\n..x", kc.Board(6, 6), "")
    assert written(guess.position) == "3x3 holes=a3,c1"
    assert said(guess) == "Either symbol of this map could mean a hole. This takes 'x'."


def test_the_preview_does_not_guess_past_a_size_that_was_given():
    with pytest.raises(kc.InputError, match="3x4 board, but 5x5"):
        best_guesses(GRID, kc.Board(6, 6), "5x5")


@pytest.mark.parametrize(
    ("text", "flip"),
    [
        ("1 4 7 10\n8 . 2 5\n3 6 9 12", "clues"),
        ("1 4 7 10\n8 . 2 5\n3 9 6 .", None),
        ("1 4 7 10\n8 13 2 5\n3 6 9 12", None),
    ],
)
def test_only_a_grid_with_blanks_and_a_missing_number_may_be_a_puzzle(text, flip):
    [reading] = readings(text)
    assert reading.fault and reading.flip == flip


def test_stars_are_holes_if_the_knight_could_still_reach_one():
    assert written(kc.read("1 4 * *\n* * 2 5\n3 * * *")).startswith("3x4 holes=c3,d3,a2,b2,b1")


@pytest.mark.parametrize(("repeats", "is_puzzle"), [(2, True), (3, False)])
def test_a_puzzle_has_at_most_two_numbers_typed_again(repeats, is_puzzle):
    cells = (["9"] * (1 + repeats) + ["."] * 12)[:12] + ["20", ".", ".", "4"] + ["."] * 9
    [reading] = readings("\n".join(" ".join(cells[at : at + 5]) for at in range(0, 25, 5)))
    assert bool(reading.position.clues) == is_puzzle


def test_what_is_said_of_a_reading_that_is_no_tour():
    def flaw(text):
        return flaw_of(readings(text)[0])

    assert flaw(GRID) == ""
    assert flaw(PUZZLE).endswith("not a route. `knightcore solve` fills it in.")
    assert flaw(PUZZLE.replace(". 6", "10 6")).endswith("10 appears twice, on d3 and a1.")
    assert flaw("3x4") == "The route is legal, but visits only 0 of the 12 squares."
    assert "only 2 of the 12" in flaw("3x4 clues=3:a1\na3 c2")


def test_an_attempt_that_stopped_short_does_not_count_beside_a_tour():
    text = f"{OTHER[:-3]}\n\n{NAMES}"
    assert len(kc.read_all(text)) == 2 and written(kc.read(text)) == TOUR


def test_the_smallest_arrays():
    for one in ([[1]], np.array([[1]]), [np.array([1])]):
        assert written(kc.read(one)) == "1x1 a1"
    assert written(kc.read([[1, 0], [0, 0]])) == "2x2 a2"
    assert written(kc.read([[1, 4], [0, 5], [3, 2]], clues=True)).startswith("3x2 clues=1:a3")
    assert written(kc.read([[0, 0], [1, 2], [2, 0]], kc.Board(3, 3))) == "3x3 a3 c2 a1"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([[1, 0], 5], "rows of step numbers"),
        ([np.array([])], "rows of step numbers"),
        ([[1, 0], [0, 0], [0, 0, 0]], "Line 3 has 3 squares, but the first row has 2"),
        ([[1, 4], [6, 5], [3, 2]], "Number 3, on a1, is not a knight's move"),
    ],
)
def test_a_faulty_array_is_refused(rows, words):
    with pytest.raises(kc.InputError, match=words):
        kc.read(rows)


@pytest.mark.parametrize(
    ("limit", "given", "size"),
    [
        ("decoding.MAX_TEXT", GRID, len(GRID)),
        ("decoding.MAX_LINES", GRID, 3),
        ("arrays._MOST_CELLS", [row.split() for row in GRID.splitlines()], 12),
        ("strings._MOST_LOOSE_DIGITS", "a3 30530503503", 11),
    ],
)
def test_a_limit_itself_is_allowed(monkeypatch, limit, given, size):
    monkeypatch.setattr("knightcore.reading." + limit, size)
    assert written(kc.read(given)) == TOUR
    monkeypatch.setattr("knightcore.reading." + limit, size - 1)
    with pytest.raises(kc.LimitError):
        kc.read(given)


def test_our_own_digits_have_no_such_limit_unless_the_header_says_more(monkeypatch):
    monkeypatch.setattr("knightcore.reading.strings._MOST_LOOSE_DIGITS", 100)
    tour = kc.solve(kc.Board(46, 46)).tour
    text = kc.export(tour, "digits")
    assert kc.read(text) == kc.Position(tour.board, tour)
    with pytest.raises(kc.LimitError):
        kc.read(text.replace("\n", " by me\n", 1))


def test_a_long_clean_grid_still_obeys_the_size_and_the_settings():
    text = kc.export(kc.solve(kc.Board(100, 100), closed=True).tour, "csv").partition("\n")[2]
    with pytest.raises(kc.InputError, match="100x100 board, but 6x6"):
        readings(text, kc.Board(6, 6))


def test_a_spreadsheets_thousands_are_one_number():
    tour = kc.solve(kc.Board(32, 32)).tour
    text = "\n".join(",".join(f'"{n:,}"' for n in row) for row in tour.grid.tolist())
    assert kc.read(text) == kc.Position(tour.board, tour)


@pytest.mark.parametrize(("size", "width"), [((10, 10), 2), ((11, 10), 3), ((3, 4), 2)])
def test_numbers_that_touch(size, width):
    tour = kc.solve(kc.Board(*size)).tour
    text = "\n".join("".join(f"{n - 1:{width}}" for n in row) for row in tour.grid.tolist())
    assert kc.read(text) == kc.Position(tour.board, tour)


def test_a_tall_grid_is_no_list_of_pairs_if_it_is_wider_or_gives_its_size():
    tour = kc.solve(kc.Board(121, 3)).tour
    assert kc.read(f"Found:\n{tour}") == kc.Position(tour.board, tour)
    assert kc.read("121x2\n1 .\n. .\n. 2\n" + ". .\n" * 118).route == ((0, 0), (2, 1))


def test_a_wrapped_or_long_line_of_numbers_may_be_a_grid():
    tour = kc.solve(kc.Board(45, 45)).tour
    assert kc.read(" ".join(map(str, tour.grid.ravel()))) == kc.Position(tour.board, tour)


@pytest.mark.parametrize(
    ("side", "is_puzzle"), [(isqrt(MAX_CLUED), True), (isqrt(MAX_CLUED) + 1, False)]
)
def test_only_a_board_that_can_have_clues_is_taken_for_a_puzzle(side, is_puzzle):
    rows = [[0] * side for _ in range(side)]
    rows[0][0], rows[5][5] = 50, 90
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    assert bool(readings(text)[0].position.clues) == is_puzzle
    assert (readings(text, settings="as route")[0].flip == "clues") == is_puzzle
    with pytest.raises(kc.InputError, match="is a puzzle" if is_puzzle else "1 is missing"):
        kc.read(rows)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("hi\nhi\n3x4\na1", [1]),
        ("hi\nhi\nhi\n3x4\na1", [1, 4]),
        ("hi\nhi\nhi\n3x4\n\na1", [1, 4]),
        ("hi\nhi\nhi\n3x4\n\n\na1", [1]),
        ("hi\nhi\nhi\n3x4", [1]),
        ("hi\nhi\nhi\nThe 3x4 board\na1", [1]),
        ("hi\n" * 10 + "The 3x4 board\na1", [1, 11]),
        ("3x4\na1\nThe 3x4 board\nThe 5x5 board\na1\n5x5 a1", [1, 4, 6]),
    ],
)
def test_a_size_begins_a_section_unless_it_is_a_footer_or_part_of_the_heading(text, starts):
    assert [body[0].number for _, body in sections(text, None, "")] == starts


@pytest.mark.parametrize(
    ("text", "rows", "trimmed"),
    [
        ("1,,\n,,\n,,", ["1..", "...", "..."], [["1.", "..", ".."]]),
        ("1,\n,\n2,", ["1.", "..", "2."], [["1", ".", "2"]]),
        ("1,,,\n,\n,,2,", ["1...", "..2."], [["1..", "..2"]]),
        ("1,,,,\n,,\n,,2,,", ["1....", ".....", "..2.."], [["1...", "....", "..2."]]),
        ("5,,,,,\n,,\n,,2,,,7", ["5.....", "..2..7"], []),
        ("5,,7,9\n2,4,6", ["579", "246"], []),
        ("5,,7,\n2,4", ["5.7.", "24"], []),
        ("5,,7\n2,4,", ["5.7", "24."], []),
        ("5|  |   \n  | 2|   ", ["5..", ".2."], []),
        ("5,  ,   \n  , 2,", ["5..", ".2."], [["5.", ".2"]]),
        ("|5| |\n| |2|", ["5.", ".2"], []),
        ("  |5| |\n  | |2|", ["5.", ".2"], []),
        ("  |5| |   \n  | |2|   ", [".5..", "..2."], []),
        ("  |5| |   \n| |2|", ["5.", ".2"], []),
        ("1|5| |\n2| |7|\n3| | |", ["5.", ".7", ".."], []),
        (
            ",5,7,9,2,4,6,8,3,1,\n,,,,,,,,,,",
            [".579246831.", "..........."],
            [[".579246831", ".........."]],
        ),
        ("5 ! 7 ! 9 ! 2 ! 4\n6 ! 8 ! 3 ! 1 ! 5", ["57924", "68315"], []),
        ("5 ! 7\n9 ! 2\n4 ! 6\n8 ! 3\n1 ! 5", ["57", "92", "46", "83", "15"], []),
        ("5 ! 7 ! 9 ! 2 ! 4 ! 6 ! 8 ! 3 ! 1", ["5!7!9!2!4!6!8!3!1"], []),
        ("5 !\n7 !\n9 !\n2 !\n4 !\n6 !\n8 !\n3 !\n1 !", [f"{n}!" for n in "579246831"], []),
        ("# 5 7 9\n# 2 4 6\n# 8 3 1", ["#579", "#246", "#831"], []),
        ("# 5 7 9 2 4\n# 6 8 3 1 5", ["57924", "68315"], []),
        ("5 7\n9 2\n\n4 6\n8 3\n\n1 5\n7 9", ["57", "92", "46", "83", "15", "79"], []),
    ],
)
def test_the_shape_of_a_table(text, rows, trimmed):
    """A dot stands for a blank cell. `trimmed` is without the edges that may be no squares."""

    def drawn(rows):
        return ["".join(cell or "." for cell in row.cells) for row in rows]

    [block] = row_blocks([Line(*each) for each in enumerate(text.split("\n"), 1)])
    table = table_of(block, Header(None))
    assert (drawn(table.rows), list(map(drawn, table.trimmed))) == (rows, trimmed)
