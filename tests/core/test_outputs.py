"""Whole outputs of programs: with titles, logs, several tours and faults."""

import json
import random

import pytest
from checker import cases
from printouts import GRIDS, LISTS, REPEATING, Printed

import knightcore as kc
from knightcore.reading.choosing import best_guesses, readings

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
STYLES = GRIDS | LISTS
SIZES = [(5, 5), (5, 6), (8, 8), (7, 6)]


def printed(size, seed=0):
    return Printed(*size, list(kc.solve(kc.Board(*size), [(0, 0)], seed=seed).tour.route))


def position(p):
    return kc.Position(kc.Board(p.rows, p.cols), p.route)


def images(rows, cols, route):
    flips = [
        [(rows - 1 - r if a else r, cols - 1 - c if b else c) for r, c in route]
        for a in (0, 1)
        for b in (0, 1)
    ]
    return flips + [[(c, r) for r, c in each] for each in flips]


@pytest.mark.parametrize("case", cases("outputs"), ids=lambda case: case["name"])
def test_known_outputs(case):
    if "error_names" in case:
        with pytest.raises(kc.InputError, match=case["error_names"]):
            kc.read(case["text"])
        return
    board = kc.Board(case["rows"], case["cols"], case.get("holes", []))
    given = board if case.get("give_board") else None
    if "routes" in case:
        assert kc.read_all(case["text"]) == [kc.Position(board, r) for r in case["routes"]]
        with pytest.raises(kc.InputError, match=f"holds {len(case['routes'])} routes"):
            kc.read(case["text"])
    elif case.get("any_orientation"):
        assert list(kc.read(case["text"]).route) in images(board.rows, board.cols, case["route"])
    else:
        assert kc.read_all(case["text"], given) == [kc.Position(board, case["route"])]


@pytest.mark.parametrize("style", STYLES | REPEATING)
def test_printouts(style):
    for size in SIZES:
        p = printed(size)
        assert kc.read_all((STYLES | REPEATING)[style](p)) == [position(p)]


@pytest.mark.parametrize("style", STYLES)
def test_a_faulty_route_never_passes(style):
    rng = random.Random(style)
    for size in SIZES[1:3]:
        for at in (rng.randrange(3, 20), size[0] * size[1] - 2):
            route = printed(size).route
            route[at : at + 2] = route[at + 1], route[at]
            found = readings(STYLES[style](Printed(*size, route)))
            assert [(bool(each.fault), each.position.route) for each in found] == [
                (True, tuple(route[:at]))
            ]


@pytest.mark.parametrize("title", ["\n", "\nSolution {}:\n", "\n\n-----\n"])
@pytest.mark.parametrize(
    "style", ["padded", "ruled", "ranks", "go", "arrows", "pairs from 1", "objects", "two digits"]
)
@pytest.mark.parametrize("sizes", [[(6, 6)] * 3, SIZES[:3]], ids=["alike", "unlike"])
def test_several_tours(sizes, style, title):
    tours = [printed(size, seed) for seed, size in enumerate(sizes)]
    text = "".join(title.format(n) + STYLES[style](p) + "\n" for n, p in enumerate(tours, 1))
    assert kc.read_all(text) == [position(p) for p in tours]


def test_tours_with_nothing_between_them():
    tours = [printed((6, 6), seed) for seed in range(3)]
    wanted = [position(p) for p in tours]
    assert kc.read_all("".join(p.grid() for p in tours)) == wanted
    assert kc.read_all(json.dumps([p.numbers() for p in tours])) == wanted
    assert kc.read_all(json.dumps([p.route for p in tours])) == wanted
    assert kc.read_all("\n".join(" ".join(p.names) for p in tours)) == wanted
    for kind in ("json", "names", "digits", "grid"):
        assert kc.read_all("".join(kc.export(each, kind) for each in wanted)) == wanted


def test_a_fault_among_several_is_named():
    good, bad = printed((5, 5)), printed((5, 5), 1)
    bad.route[4:6] = bad.route[5], bad.route[4]
    with pytest.raises(kc.InputError, match="Route 2 of 2: Number 5"):
        kc.read_all(good.grid() + "\n" + bad.grid())


def test_a_step_column_is_obeyed():
    rows = [[n, *square] for n, square in enumerate(printed((5, 5)).route, 1)]
    rows[6][0], rows[7][0] = 8, 7
    with pytest.raises(kc.InputError, match="Step 7"):
        kc.read("step,row,col\n" + "\n".join(",".join(map(str, row)) for row in rows))


def test_holes_may_have_spaces_between_them():
    assert kc.read("4x4 holes=a1, b1\nc1 d3") == kc.Position(
        kc.Board(4, 4, [(3, 0), (3, 1)]), [(3, 2), (1, 3)]
    )


@pytest.mark.parametrize("at", [20, 63])
def test_a_step_off_the_board_does_not_enlarge_it(at):
    route = printed((8, 8)).route
    route[at] = (8, 5)
    with pytest.raises(kc.InputError, match=rf"Step {at + 1}, \(8, 5\), is off the 8x8"):
        kc.read(str(route))


def test_the_board_in_play_is_assumed_only_where_it_fits():
    [reading] = best_guesses("a1 b3 a5", kc.Board(6, 6), "")
    assert [each["key"] for each in reading.assumed] == ["assumed_in_play"]
    with pytest.raises(kc.InputError, match="size of the board is ambiguous"):
        best_guesses("a1 b3 a5 b7 c5", kc.Board(6, 6), "")


def test_dashes_that_may_be_holes_are_spoken_of():
    text = "1 4 7\n6 - 2\n3 8 5"
    with pytest.warns(UserWarning, match="holes.*whole tour"):
        assert not kc.read(text).board.holes
    [other] = readings(text, settings=readings(text)[0].flip)
    assert (other.position.board.holes, other.assumed) == ({(1, 1)}, ())


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252"]
)
@pytest.mark.parametrize("between", [" ", " – ", "，", "\u00a0", " → ", "\u3000"])
def test_encodings(encoding, between):
    p = printed((6, 6))
    for text in (
        between.join(p.names),
        "Résultat:\n" + p.grid("{}", between.strip("–→ ") or " "),
        "路径：\n" + p.grid(),
    ):
        if text.encode(encoding, "ignore").decode(encoding) == text:
            assert kc.read(text.encode(encoding)) == position(p)


GRID = "1 4 7 10\n8 11 2 5\n3 6 9 12\n"


def test_a_level_in_a_header_is_no_link_and_a_link_may_end_in_chinese():
    assert len(kc.read("level=3 seed=7\n" + GRID).route) == 12
    assert kc.read("https://example.org/?level=7，快来") == kc.read("?level=7")
    assert kc.read("?board=5x5&route=a1,b3快来") == kc.read("?board=5x5&route=a1,b3")


def test_a_map_before_its_grid_keeps_the_end():
    tour = kc.solve(kc.Board(5, 5, ["c3"]), end="a4").tour
    grid = str(tour).replace("#", "-")
    blank = "\n".join(
        " ".join("-" if (r, c) == (2, 2) else "." for c in range(5)) for r in range(5)
    )
    assert kc.read(f"5x5 end=a4\n{blank}\n\n{grid}") == kc.Position(tour.board, tour, end="a4")


@pytest.mark.parametrize("text", ["?t=1\ud800", "?board=\ud800", "?board=5&route=a1%41\udfff"])
def test_a_lone_surrogate_gets_a_message_that_can_be_printed(text):
    with pytest.raises(kc.InputError) as refusal:
        kc.read(text)
    assert str(refusal.value).encode()


def test_a_board_that_is_cut_short_is_refused_by_itself():
    rows = str(kc.solve(kc.Board(12, 12)).tour).splitlines()
    with pytest.raises(kc.InputError, match="cut short"):
        kc.read("\n".join([*rows[:3], "...", *rows[-3:]]))


@pytest.mark.parametrize("cell", ["{:3}", "{},", "{}\t"])
@pytest.mark.parametrize(("first", "blank"), [(0, -1), (1, -1), (1, 0)])
def test_a_dead_ends_blanks_are_no_numbers(cell, first, blank):
    route = printed((8, 8)).route
    for length in range(40, 63):
        p = Printed(8, 8, route[:length])
        assert kc.read_all(p.grid(cell, first=first, blank=blank)) == [position(p)]


FROM_1 = {"pairs from 1", "column first", "judge", "yes first", "chinese rows"}


@pytest.mark.parametrize("style", sorted(LISTS.keys() - {"two digits", "cells from 1", "prolog"}))
def test_an_unfinished_list_on_a_known_board(style):
    for length in (14, 29):
        p = Printed(6, 7, printed((6, 7)).route[:length])
        origin = "from 1" if style in FROM_1 else ""
        [reading] = readings(LISTS[style](p), kc.Board(6, 7), origin)
        assert (reading.position, reading.fault) == (position(p), None)


@pytest.mark.parametrize("style", ["arrows", "numbered names", "go pairs", "objects", "tab table"])
def test_a_list_that_goes_home_is_a_closed_tour(style):
    tour = kc.solve(kc.Board(6, 6), ["a6"], closed=True).tour
    text = LISTS[style](Printed(6, 6, [*tour, tour[0]]))
    assert kc.read_all(text + "\n\n" + text) == [kc.Position(tour.board, tour, closed=True)] * 2


def test_a_fault_marks_its_squares():
    def marks(right, typed):
        grid = GRID.replace(f" {right} ", f" {typed} ")
        return readings(grid)[0].fault.marks

    assert (marks(4, 2), marks(4, 9), marks(4, 44)) == ([1, 6], [1, 10], [7])


def test_pairs_that_fill_the_board_show_where_they_count_from():
    route = printed((5, 5)).route
    for text in (str(route), str([(r + 1, c + 1) for r, c in route])):
        assert list(kc.read(text, kc.Board(5, 5)).route) == route
    shifted = [(r + 1, c + 1) for r, c in route]
    assert list(kc.read("6x6 from 0\n" + str(shifted)).route) == shifted
    with pytest.raises(kc.InputError, match="off the 4x4"):
        kc.read(str(route), kc.Board(4, 4))


@pytest.mark.parametrize("last", ["a1", "c3", "e5"])
def test_a_faulty_last_step_is_not_taken_for_a_footer(last):
    names = printed((6, 6)).names
    [reading] = readings("\n".join(names[:20]) + f"\nthen {last}", kc.Board(6, 6))
    assert len(reading.position.route) == 20
    assert bool(reading.fault) == (last not in names[:20])


def five_by_five(seed):
    tour = kc.Position(kc.Board(5, 5), kc.solve(kc.Board(5, 5), seed=seed).tour.route)
    steps = {square: step for step, square in enumerate(tour.route, 1)}
    return tour, [[steps[row, col] for col in range(5)] for row in range(5)]


@pytest.mark.parametrize("cell", ["{n} {word}", "{word} {n}", "{n}{word}", "{word} ({n})"])
@pytest.mark.parametrize("between", ["  ", " | ", "\t", ","])
@pytest.mark.parametrize("verse", ["sur l'é- chi- quier va", "白 日 依 山 尽", "से ना ली ली ली"])
def test_a_syllable_beside_each_number(cell, between, verse):
    (tour, grid), words = five_by_five(1), verse.split()
    rows = [between.join(cell.format(n=n, word=words[n % 5]) for n in row) for row in grid]
    assert kc.read("\n".join(rows)) == tour


@pytest.mark.parametrize("whole", [1, 2, 3])
@pytest.mark.parametrize("kept", [2, 3, 4])
def test_a_last_grid_that_is_cut_off_is_left_out_and_that_is_said(whole, kept):
    tours, grids = zip(*map(five_by_five, range(whole + 1)))
    rows = [" ".join(map(str, row)) for grid in grids for row in grid]
    found = readings("\n".join(rows[: 5 * whole + kept]))
    assert [each.position for each in found] == list(tours[:whole])
    assert [note["key"] for note in found[0].assumed] == ["assumed_cut_short"]
