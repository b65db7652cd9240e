"""Numbered puzzles, patterns and the longest route, on the page."""

import datetime

import pytest
from browser.player import LOST_GAME
from page.device import Device

import knightcore as kc

MONDAY = "?daily=2027-03-08&kind=numbers"
SMALL = "?board=5x5&clues=1:a1,3:c5,6:b1,25:a5"


@pytest.mark.parametrize("day", [8, 13])
def test_hints_alone_win_a_numbered_daily_without_the_worker(day):
    tab = Device(f"2027-03-{day:02}T10:00+00:00").open("", "slow")
    tab.press("today")
    assert kc.read(tab.share()) == kc.daily(datetime.date(2027, 3, day), kind="numbers")
    while not tab.game.route.is_full():
        tab.press("hint")
        assert tab.scene.noticed and "search" not in tab.scene.detail
        tab.press("hint")
        tab.do(tab.play.tap, tab.scene.winning[0])
    tab.says("Puzzle solved")


def test_a_tap_that_a_clue_forbids_says_why():
    tab = Device().open(SMALL)
    for moves, words in (
        ("e1", "1 is given, on a1"),
        ("a1 b3 d4", "3 is given, on c5"),
    ):
        tab.tap(moves)
        tab.says(words)
    tab.tap("c5 e4 d2")
    tab.says("Now jump to 6")
    tab.press("restart")
    tab.tap("a1 c2")
    tab.says("3 is not a jump from here")
    tab.go("?board=5x5&clues=1:a1,9:c5")
    tab.tap("a1 b3 c5")
    tab.says("c5 is 9, and your next jump is step 3")


def test_the_pencil_works_outward_from_any_number_and_undo_takes_back_the_last_thing():
    tab = Device().open(SMALL)
    tab.tap("a1")
    tab.press("pencil")
    tab.tap("b1 a3 c4")
    assert tab.scene.written == {tab.cell("a3"): 7, tab.cell("c4"): 8}
    tab.tap("c4 b1 d2")
    assert tab.scene.written == {tab.cell("a3"): 7, tab.cell("d2"): 5}
    tab.press("pencil")
    tab.tap("b3")
    tab.reload()
    for seen, marks in (("a1", 2), ("a1", 1), ("a1", 2)):
        tab.press("undo")
        assert (tab.seen, len(tab.scene.written)) == (seen, marks)


def test_a_second_tap_turns_a_number_the_other_way_and_a_hint_shows_through_the_pencil():
    tab = Device().open(SMALL)
    tab.press("pencil")
    tab.tap("b1 d2 d2")
    assert tab.scene.written == {tab.cell("d2"): 5}
    tab.go(MONDAY)
    tab.press("pencil", "hint")
    tab.says("Look here")


@pytest.mark.parametrize("link", [MONDAY, "?daily=2027-03-09"])
def test_one_tap_plays_a_run_and_one_undo_takes_it_back(link):
    tab = Device().open(link)
    tour = kc.solve(tab.game.route.position()).tour.cells.tolist()
    while not tab.scene.run:
        tab.do(tab.play.tap, tour[tab.game.shown])
    before, run = tab.game.shown, tab.scene.run
    tab.says(f"to play {len(run)} moves at once")
    tab.do(tab.play.tap, run[-1])
    assert list(tab.game.route.position().route) == [
        divmod(c, tab.game.route.board.cols) for c in tour[: before + len(run)]
    ]
    tab.press("undo")
    assert tab.game.shown == before


@pytest.mark.parametrize(("dropped", "words"), [(0, "exactly one"), (5, "more than one")])
def test_a_pasted_grid_is_filled_in(dropped, words):
    puzzle = kc.puzzle("medium", 1, kind="numbers")
    given = kc.Position(puzzle.board, clues=dict(list(puzzle.clues.items())[dropped:]))
    text, tab = kc.export(given).partition("\n")[2], Device().open()
    tab.do(tab.tools.intake.read, text, len(text), kc.Board(8, 8))
    tab.says("A numbered puzzle on 6×6.*" + words)
    tab.do(tab.tools.intake.accept, True)
    tab.device.wait(10)
    tab.says("A complete tour.*" + words)


def test_a_teacher_types_a_puzzle_and_is_warned_until_it_has_one_answer():
    puzzle, tab = kc.puzzle("easy", kind="numbers"), Device().open("?board=5x5")
    editor = tab.tools.editor
    tab.do(tab.tools.intake.paint, False, puzzle.board)
    tab.do(editor.choose, "number")
    for step, (row, col) in puzzle.clues.items():
        tab.do(editor.set_number, str(step))
        tab.do(editor.tap, row * 5 + col)
        tab.says("several answers" if step == 1 else "answer")
    tab.reload()
    tab.says("exactly one answer")
    assert kc.read(tab.share()) == puzzle


def test_a_worksheet_has_six_different_puzzles():
    tab = Device().open()
    tab.do(tab.tools.worksheet.make, "numbers", "easy", "https://example.org/")
    tours = [kc.read(code) for code, _ in tab.tools.worksheet.printed["puzzles"]]
    assert len(set(tours)) == 6 and {kc.count(kc.Board(5, 5), clues=t.clues) for t in tours} == {1}


def test_a_symmetric_game_is_mirrored_solved_described_and_solved_again():
    tab = Device().open("?board=6x6&symmetry=quarter")
    tab.tap("a1 b3")
    assert len(tab.scene.echoes) == 3
    routes = set()
    for button in ("solve", "another", "another", "another"):
        tab.press(button)
        tab.device.wait(10)
        tab.says("A complete tour")
        assert "It is closed. A quarter turn" in tab.scene.detail and tab.seen.startswith("a1 b3")
        routes.add(tab.seen)
    assert len(routes) > 1 and tab.scene.is_line
    tab.tap("c3")
    assert not tab.scene.is_line and "Crossings" in tab.scene.detail


@pytest.mark.parametrize("solver", ["ready", "slow"])
@pytest.mark.parametrize(
    ("link", "most"),
    [
        ("?board=4x4", "15 of 16"),
        ("?board=6x6&route=" + ",".join(LOST_GAME.split()[:10]), "34 of 36"),
    ],
)
def test_the_best_that_is_left_is_offered_and_shown(link, most, solver):
    tab = Device().open(link, solver)
    tab.press("hint")
    assert dict(tab.scene.offers)["longest"] == "Reach " + most
    before = tab.seen
    tab.press("longest")
    tab.device.wait(10)
    tab.reload()
    tab.says(most + " squares.*the most that can be reached")
    assert tab.seen.startswith(before)


def test_a_hint_goes_on_from_what_has_been_pencilled():
    tab = Device().open("?daily=2027-03-13&kind=numbers", "slow")
    tab.press("hint")
    tab.says("From 46 to 48 there is only one way, by a6. Pencil that in")
    tab.press("pencil")
    tab.tap("b4 a6")
    tab.press("hint")
    assert (
        tab.scene.lead == "Look here" and tab.scene.deduced and 47 not in tab.scene.deduced.values()
    )
    tab.press("hint")
    tab.says("Jump to f4")
    assert tab.game.goal.score.hints == 1
