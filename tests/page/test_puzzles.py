"""Shaped puzzles, worksheets, patterns and the longest route, on the page."""

import pytest
from browser.player import LOST_GAME
from page.device import Device

import knightcore as kc


def test_one_tap_plays_a_run_and_one_undo_takes_it_back():
    tab = Device().open("?daily=2027-03-09")
    tour = kc.solve(tab.game.route.position()).tour.cells.tolist()
    while not tab.scene.run:
        tab.do(tab.referee.tap, tour[tab.game.shown])
    before, run = tab.game.shown, tab.scene.run
    tab.says(f"to play {len(run)} moves at once")
    tab.do(tab.referee.tap, run[-1])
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
    tab.do(tab.tools.worksheet.choose, "numbers", "easy")
    tab.do(tab.tools.worksheet.make, "https://example.org/")
    tours = [each.answer.route.position() for each in tab.tools.worksheet.exercises]
    assert len(set(tours)) == 6 and {kc.count(kc.Board(5, 5), clues=t.clues) for t in tours} == {1}


def test_a_symmetric_game_is_mirrored_solved_described_and_solved_again():
    tab = Device().open("?board=6x6&symmetry=quarter")
    tab.tap("a1 b3")
    assert len(tab.scene.threads) == 3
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
    assert dict(tab.scene.offers)["longest"] == "See how to reach " + most
    before = tab.seen
    tab.press("longest")
    tab.device.wait(10)
    tab.reload()
    tab.says(most + " squares.*the most that can be reached")
    assert tab.seen.startswith(before)
