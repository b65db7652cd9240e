import csv
import itertools
import json

import numpy as np
import pytest
from checker import DIGITS as STEPS
from checker import cases
from hypothesis import given
from hypothesis import strategies as st
from strategies import positions_with_any_rules

import knightcore as kc
from knightcore.reading.choosing import best_guesses, readings
from knightcore.rules.limits import MAX_TEXT

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TEXTS = cases("texts")
ROUTE = [tuple(square) for square in TEXTS[0]["route"]]
GRID = [line.split() for line in TEXTS[0]["text"].splitlines()]
NAMES = [f"{'abcdef'[c]}{6 - r}" for r, c in ROUTE]
DIGITS = "".join(kc.export(kc.Position(kc.Board(6, 6), ROUTE), "digits").split()[2:])
PARTIAL = [[cell if int(cell) <= 10 else "" for cell in row] for row in GRID]
CODE = kc.to_link(kc.Board(6, 6), ROUTE)
NUMBERS = [[int(cell) for cell in row] for row in GRID]


def table(rows, between, before="", after=""):
    return "".join(before + between.join(row) + after + "\n" for row in rows)


@pytest.mark.parametrize("case", TEXTS, ids=lambda case: case["name"])
def test_known_texts(case):
    board = kc.Board(case["rows"], case["cols"]) if case.get("give_board") else None
    if "error_names" in case:
        with pytest.raises(kc.InputError, match=case["error_names"]):
            kc.read(case["text"], board)
    else:
        wanted = kc.Position(kc.Board(case["rows"], case["cols"]), case["route"])
        assert kc.read(case["text"], board) == wanted


WHOLE = {
    "utf-16": table(GRID, "\t").encode("utf-16"),
    "utf-16 with no mark": table(GRID, "\t").encode("utf-16-be"),
    "gb18030": ("找到路径：\n" + table(GRID, "，")).encode("gb18030"),
    "windows dashes": " – ".join(NAMES).encode("cp1252"),
    "quoted": table(GRID, '","', '"', '"'),
    "spreadsheet margins": "sep=;\nMy tour;;;;;;;\n;;;;;;;\n" + table(GRID, ";", ";", ";"),
    "empty rows between": table(GRID, ",", "", "\n,,,,,"),
    "pandas": ",0,1,2,3,4,5\n" + table([[str(i), *row] for i, row in enumerate(GRID)], ","),
    "column names": "col1,col2,col3,col4,col5,col6\n" + table(GRID, ","),
    "labels all round": table(
        [list("ABCDEF"), *([str(6 - i), *r, str(6 - i)] for i, r in enumerate(GRID))], " "
    ),
    "markdown": "|a|b|c|d|e|f|\n|:-:|---|---|---|---|---|\n" + table(GRID, " | ", "| ", " |"),
    "box drawing": "┌──┬──┐\n" + table(GRID, "│", "│", "│") + "└──┴──┘",
    "title and footer": "Solution 1 (took 12 ms)\n" + table(GRID, " ") + "Total: 36 squares",
    "code fence": "```\n" + table(GRID, " ") + "```",
    "numpy": str(np.array(NUMBERS)),
    "numpy floats": repr(np.array(NUMBERS, float)),
    "savetxt": table([[f"{n:.18e}" for n in row] for row in NUMBERS], " "),
    "named columns": "name,col,row,x\n" + "".join(f"s,{c}.0,{r},7\n" for r, c in ROUTE),
    "c array": "int board[6][6] = " + str(NUMBERS).replace("[", "{").replace("]", "}") + ";",
    "printed rows": "\n".join(map(str, NUMBERS)),
    "indented json": json.dumps(NUMBERS, indent=2),
    "json pairs": json.dumps(ROUTE, indent=2),
    "json names": json.dumps(NAMES),
    "json under a key": json.dumps({"tour": ROUTE}),
    "python pairs": f"path = {ROUTE}",
    "two columns": "row,col\n" + table([map(str, square) for square in ROUTE], ","),
    "columns turned": "col,row\n" + table([map(str, square[::-1]) for square in ROUTE], ","),
    "three columns": table([map(str, (i, *s)) for i, s in enumerate(ROUTE, 1)], ","),
    "bare pairs": " -> ".join(f"{r},{c}" for r, c in ROUTE),
    "labelled pairs": "".join(f"Step {i}: {s}\n" for i, s in enumerate(ROUTE, 1)),
    "chinese steps": "".join(f"第{i}步：{s}\n" for i, s in enumerate(ROUTE, 1)),
    "labelled names": "Route: " + " → ".join(NAMES),
    "names under a title": "A tour of the 6x6 board from a6:\n" + "\n".join(NAMES),
    "numbered lines": "".join(f"{i}) {name}\n" for i, name in enumerate(NAMES, 1)),
    "figurines": " ".join("♘" + name for name in NAMES),
    "from-to moves": " ".join(f"{a}-{b}" for a, b in itertools.pairwise(NAMES)),
    "digits": f"a6 {DIGITS}",
    "labelled digits": f"Start: a6\nMoves: {' '.join(DIGITS)}",
    "digits from a pair": f"(0, 0) {DIGITS}",
    "digits from a pair from 1": f"(1, 1) {DIGITS}",
    "digits first": f"{DIGITS} from a6",
    "link in a message": f"Look! https://example.org/k/?from=x&t={CODE}.",
    "readable link": "https://example.org/?lang=zh&route=" + "%2C".join(NAMES) + "&board=6%C3%976",
}


@pytest.mark.parametrize("name", WHOLE)
def test_other_ways_to_write_a_tour(name):
    assert kc.read(WHOLE[name]) == kc.Position(kc.Board(6, 6), ROUTE)


@pytest.mark.parametrize(
    "text",
    [
        table(PARTIAL, ","),
        table(PARTIAL, "\t"),
        table(PARTIAL, ",", after=","),
        "6x6\n" + table(PARTIAL, ",", after=",") + ",,,,,,\n",
        table(PARTIAL, " | ", "| ", " |"),
        table([[str(int(cell or 0) - 1) for cell in row] for row in PARTIAL], " "),
        table([[cell or "--" for cell in row] for row in PARTIAL], " "),
        json.dumps([[int(cell) if cell else None for cell in row] for row in PARTIAL]),
        "6 x 6\n" + " ".join(NAMES[:10]),
        "6x6 from 1\n" + str([(r + 1, c + 1) for r, c in ROUTE[:10]]),
    ],
)
def test_unfinished_routes(text):
    assert kc.read(text) == kc.Position(kc.Board(6, 6), ROUTE[:10])


def test_a_lone_zero_can_be_the_one_square_left():
    text = table([["0" if cell == "36" else cell for cell in row] for row in GRID], " ")
    assert list(kc.read(text).route) == ROUTE[:35]


def test_a_way_home_makes_a_closed_tour():
    tour = kc.solve(kc.Board(6, 6), closed=True).tour
    assert kc.read(str([*tour.route, tour.route[0]])) == kc.Position(tour.board, tour.route, True)


@pytest.mark.parametrize(
    ("text", "holes", "route"),
    [
        ("#...\n....\n..S#", {(0, 0), (2, 3)}, [(2, 2)]),
        ("hole=x\nx . .\n. . .\n. . x", {(0, 0), (2, 2)}, []),
        ("hole=.\n.xx\nx1x\nxx.", {(0, 0), (2, 2)}, [(1, 1)]),
        ("hole=space\n xxx\nxxxx\nxxx", {(0, 0), (2, 3)}, []),
        ("hole=0\n0,1,1\n1,1,1\n1,1,0", {(0, 0), (2, 2)}, []),
        ("1 x 3\n4 . .\n. 2 .", {(0, 1)}, [(0, 0), (2, 1), (0, 2), (1, 0)]),
    ],
)
def test_maps_of_holes(text, holes, route):
    position = kc.read(text)
    assert (position.board.holes, list(position.route)) == (holes, route)


def test_a_reading_can_be_flipped():
    [first] = readings("#..\n...\n..#")
    [second] = readings("#..\n...\n..#", settings=first.flip)
    assert len(second.position.board.holes) == 7
    assert readings("#..\n...\n..#", settings=second.flip)[0].position == first.position


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x..\n...\n..x", "Ambiguous.*'x' or '.'"),
        ("6x6\n(1,1) (2,3)", "Ambiguous.*from 0 or from 1"),
        ("a1 b3 c5", "size of the board is ambiguous"),
        (DIGITS, "need a start"),
        ("6x6 a6 2184", "Step 4 is the digit 8"),
        ("6x6 a6 25555", "Step 4.*off the 6x6"),
        ("6x6 a6 c5 q a4", "cannot read 'q'"),
        ("6x6 (0,0) (1,2) (2,0", "cannot read"),
        (str(NUMBERS)[:-30], "cannot read"),
        (table(GRID, " ").replace("29", "2o"), "Line 2.*'2o'"),
        (table(GRID, " ").replace(" 29", ""), "Line 2 has 5"),
        (table(GRID, " ").replace("29", "."), "29 is missing"),
        (table(GRID, " ").replace("29", "33"), "29 is missing, and 33 appears twice"),
        ('{"rows": 6, "cols": 6, "path": [[0, 0]]}', "needs rows, cols and route"),
        ('{"rows": ' + "[" * 100_000, "JSON"),
        ("row,col\n0,n/a\n1,2\n2,0", "Line 2.*n/a"),
        ("hello there", "No route found"),
        ("", "No route found"),
        (b"\x89PNG\r\n", "nor a picture of ours"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_faults_are_named(text, words):
    with pytest.raises(kc.InputError, match=words):
        kc.read(text)


def test_the_size_limit():
    with pytest.raises(kc.LimitError, match="32,000,000"):
        kc.read("1" * (MAX_TEXT + 1))
    with pytest.raises(kc.LimitError, match="lines"):
        kc.read("#\n" * 3_000_000)


def test_a_million_square_grid_reads_back():
    tour = kc.solve(kc.Board(1000, 1000)).tour
    assert kc.export(kc.read(kc.export(tour, "grid")), "digits").split()[-1] == tour.digits


@given(positions_with_any_rules())
def test_every_export_reads_back(position):
    for kind in ("grid", "names", "digits", "csv", "json", "svg"):
        assert kc.read(kc.export(position, kind)) == position
        assert kc.read(kc.export(position, kind).encode(), position.board) == position
    assert best_guesses(kc.export(position, "csv"), kc.Board(6, 6), "")[0].position == position
    assert len({len(row) for row in csv.reader(kc.export(position, "csv").splitlines())}) == 1


def test_a_csv_with_rules_loads_in_numpy_and_its_earlier_form_is_still_read():
    tour = kc.solve(kc.Board(6, 6), closed=True, clues={1: "a1", 2: "b3"}).tour
    lines = kc.export(tour, "csv").splitlines()
    assert np.array_equal(np.loadtxt(lines, delimiter=","), tour.grid)
    earlier = "\n".join(["6x6 closed clues=1:a1,2:b3", *lines[1:]])
    assert kc.read(earlier) == kc.Position(tour.board, tour, True, clues={1: "a1", 2: "b3"})


@pytest.mark.parametrize("kind", ["digits", "json"])
def test_a_long_route_has_the_same_faults_as_a_short_one(kind):
    tour = kc.solve(kc.Board(70, 70, ["bp68", "bq68"])).tour
    text = kc.export(tour, kind)
    assert kc.read(text) == kc.Position(tour.board, tour)
    for at, digit in itertools.product(
        [*range(4200, 4898, 233), tour.names.index("bo70") + 1], range(8)
    ):
        route = list(tour)
        route[at] = (route[at - 1][0] + STEPS[digit][0], route[at - 1][1] + STEPS[digit][1])
        if kind == "digits":
            route = route[: at + 1]
            faulty = text[: text.index(tour.digits) + at - 1] + str(digit)
        else:
            faulty = json.dumps(json.loads(text) | {"route": route})
        [reading] = readings(faulty)
        try:
            assert reading.position == kc.Position(tour.board, route) and not reading.fault
        except kc.InputError as fault:
            assert (reading.fault.key, reading.fault.marks) == (fault.key, fault.marks)
            assert reading.position == fault.good


def test_long_digits_that_go_home_are_a_closed_tour():
    tour = kc.solve(kc.Board(50, 50), closed=True).tour
    home = STEPS.index((tour[0][0] - tour[-1][0], tour[0][1] - tour[-1][1]))
    text = f"50x50\n{tour.names[0]} {tour.digits}{home}"
    assert kc.read(text) == kc.Position(tour.board, tour, closed=True)


def test_pairs_count_from_where_the_header_says_and_the_player_overrules_it():
    text = "6x6 from 1\n(1,1) (2,3)"
    assert kc.read(text).route == ((0, 0), (1, 2))
    assert kc.read(text.replace("from 1", "from 0")).route == ((1, 1), (2, 3))
    assert readings(text, settings="from 0")[0].position.route == ((1, 1), (2, 3))
    assert kc.read("6x6 from 1\n(1,1) 21").route == ((0, 0), (2, 1), (4, 0))
    [guess] = best_guesses("6x6\n(1,1) (2,3)", kc.Board(6, 6), "")
    assert (guess.position.route, guess.flip) == (((0, 0), (1, 2)), "from 0")
    assert [each["key"] for each in guess.assumed] == ["assumed_origin"]


@pytest.mark.parametrize("kind", ["grid", "names", "digits", "csv", "json", "svg", "png"])
@pytest.mark.parametrize("size", [(6, 6), (3, 800), (60, 60)])
def test_exports_of_tours_read_back(kind, size):
    tour = kc.solve(kc.Board(*size), closed=True).tour
    assert kc.read(kc.export(tour, kind)) == kc.Position(tour.board, tour.route, closed=True)


_WORDS = 'a1 b3 Nc5 6x6 hole= end= holes= ?t= board= &route= (0,0) {"rows": 999999999999 closed'
PIECES = st.sampled_from(
    [*'0123456789 \n\n\t,;|.#x-()[]{}":²٣S', *_WORDS.split(), "3x3 ", "from 1"]
)


@given(st.one_of(st.text(), st.binary(), st.lists(PIECES, max_size=40).map("".join)))
def test_any_text_gives_a_position_or_our_own_error(text):
    for board in (None, kc.Board(3, 3)):
        try:
            position = kc.read(text, board)
        except (kc.InputError, kc.LimitError) as error:
            assert str(error)
        else:
            assert (
                kc.Position(position.board, position.route, position.closed, position.end)
                == position
            )


@given(st.sampled_from(TEXTS), st.integers(0, 400), st.integers(0, 3), PIECES)
def test_a_damaged_text_gives_a_legal_route_or_our_own_error(case, at, cut, piece):
    at %= len(case["text"])
    try:
        position = kc.read(case["text"][:at] + piece + case["text"][at + cut :])
    except (kc.InputError, kc.LimitError) as error:
        assert str(error)
    else:
        assert kc.Position(position.board, position.route).route == position.route
