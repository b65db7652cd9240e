"""Games from other apps, the editor, the preview and the lab."""

import numpy as np
import pytest
from browser.player import LOST_GAME
from page.device import Device
from screens import Screen

import knightcore as kc
from web.page.tools.lab import METHODS


def copied(black, knight, start="", solver="ready"):
    tab = Device().open("", solver)
    tab.do(tab.tools.intake.paint, True, kc.Board(6, 6))
    tab.tap(black)
    for brush, name in (("knight", knight), ("start", start)):
        tab.do(tab.tools.editor.choose, brush)
        tab.tap(name)
    return tab


def test_the_editor_asks_for_the_knight_only_when_a_tap_would_place_it():
    tab = copied("a1 b3", "")
    tab.says("choose Knight")
    tab.do(tab.tools.editor.choose, "knight")
    tab.says("Now place the knight")
    tab.tap("b3")
    assert tab.tools.editor.is_ready()


def test_the_knight_does_not_unpaint():
    tab = copied("a1 b3 c5 e6", "b3 d4 e6")
    assert (tab.seen, tab.scene.black) == ("e6", {tab.cell(n) for n in ("a1", "b3", "c5")})


@pytest.mark.parametrize("solver", ["ready", "slow"])
def test_a_game_that_can_be_won_is_led_on_a_move_at_a_time(solver):
    tab = copied("a1 b3 c5", "c5", solver=solver)
    tab.do(tab.tools.editor.finish)
    tab.says("c5 → .*move 4 of 36")
    tab.press("redo", "redo", "undo")
    tab.reload()
    tab.says("move 5 of 36")
    friend = Device().open(tab.share())
    assert (friend.scene.data["goal"], len(friend.scene.black), friend.scene.shown) == (
        "copied",
        2,
        2,
    )
    tab.press("edit")
    assert (tab.seen, len(tab.scene.black)) == ("c5", 2)


def test_a_lost_game_is_told_how_far_to_undo():
    moves = LOST_GAME.split()[:12]
    tab = copied(" ".join(moves), moves[-1], moves[0])
    tab.do(tab.tools.editor.finish)
    assert tab.verdict == "impossible"
    for name in reversed(moves[:-1]):
        if "step-back-there" not in tab.offers:
            tab.says("Where were you before")
            if tab.cell(name) in tab.scene.noticed:
                tab.tap(name)
    tab.says("Undo 3 moves")
    tab.press("step-back-there")
    tab.says("d3 → f2.*move 10 of 36")


def test_a_lost_game_is_offered_a_route_from_its_own_start():
    tab = copied(LOST_GAME, "f4", "a6")
    tab.do(tab.tools.editor.finish)
    tab.press("whole")
    tab.says("a6 → .*move 2 of 36")


def test_invert_a_pinch_and_a_reload():
    tab = copied("a1 b1", "")
    editor = tab.tools.editor
    tab.do(editor.invert)
    tab.do(editor.choose, "black")
    tab.do(editor.stroke, 0, True)
    tab.do(editor.take_back_stroke)
    tab.reload()
    assert (tab.places, len(tab.scene.black)) == (["editor"], 34)


def test_a_made_board_keeps_its_ends_and_a_hopeless_one_warns():
    tab = Device().open()
    editor = tab.tools.editor
    tab.do(tab.tools.intake.paint, False, kc.Board(6, 6))
    for brush, names in (("hole", "a1 b1"), ("knight", "a6"), ("end", "c6")):
        tab.do(editor.choose, brush)
        tab.tap(names)
    made = kc.read(tab.share())
    assert tab.tools.sharing.is_hopeless
    tab.do(editor.finish)
    tab.go("")
    tab.press("edit")
    assert (
        tab.scene.route.position()
        == made
        == kc.Position(kc.Board(6, 6, [(5, 0), (5, 1)]), [(0, 0)], end=(0, 2))
    )
    tab.do(tab.tools.editor.choose, "end")
    tab.tap("b6")
    tab.share()
    assert not tab.tools.sharing.is_hopeless
    tab.do(tab.tools.editor.finish)
    assert len(tab.shelf()) == 1


def rgba(pixels):
    return np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)]).tobytes(), pixels.shape[
        1::-1
    ]


def test_a_picture_is_read_or_else_framed():
    tab, screen = Device().open(), Screen(0)
    tab.do(tab.tools.intake.scan, *rgba(screen.pixels))
    found = tab.scene.route.position()
    assert (tab.places, found.route) == (["editor"], (screen.game.route[-1],))
    frame = tab.scene.photo
    tab.do(tab.tools.intake.scan, *rgba(screen.pixels * 0))
    tab.says("No board found")
    framing = tab.tools.intake.framing
    framing.pixels = rgba(screen.pixels)[0]
    framing.grab(*frame[2], (1e-6, 1e-6))
    framing.pull(*frame[0])
    framing.resize(screen.game.rows, screen.game.cols)
    tab.do(tab.tools.intake.read_frame)
    assert tab.scene.route.position() == found


@pytest.mark.parametrize(("text", "side"), [("a1 b3 c5", 6), ("8x8\na1 b3 c5", 8)])
def test_the_examples_that_the_page_gives_for_pasting_are_read(text, side):
    tab = Device().open()
    tab.do(tab.tools.intake.read, text, len(text), kc.Board(6, 6))
    assert ("such as 8x8" in tab.scene.detail) == (side == 6)
    tab.do(tab.tools.intake.accept)
    assert (tab.seen, tab.game.route.board) == ("a1 b3 c5", kc.Board(side, side))


def test_one_of_several_tours_is_picked():
    tours = [kc.solve(kc.Board(5, 5), seed=seed).tour for seed in range(3)]
    text = "\n".join(map(kc.export, tours))
    tab = Device().open()
    tab.do(tab.tools.intake.read, text, len(text), kc.Board(6, 6))
    tab.do(tab.tools.intake.turn, -1)
    assert tab.scene.title == "Route 3 of 3"
    tab.do(tab.tools.intake.accept)
    assert tab.game.route.position().route == tours[2].route


def lab_on(query, method, speed="medium"):
    tab = Device().open(query)
    tab.do(tab.controller.open, "lab")
    tab.do(tab.tools.lab.choose, method)
    tab.do(tab.tools.lab.set_speed, speed)
    return tab, tab.tools.lab


@pytest.mark.parametrize("method", METHODS)
def test_figures_do_not_depend_on_the_speed(method):
    route = "b2" if method == "plain" else "a1,c2"  # each has to retreat, but not for long
    found = []
    for speed in ("medium", "fast", "full"):
        tab, lab = lab_on("?board=3x7&route=" + route, method, speed)
        tab.do(lab.run)
        tab.device.wait(2000)
        found.append((lab.snapshot["figures"] | {"seconds": 0}, tab.seen))
    assert found[0] == found[1] == found[2] and found[0][0]["status"]


def test_a_walk_counts_from_its_first_step():
    tab, lab = lab_on("?board=6x6&route=a1", "random")
    tab.do(lab.step)
    assert lab.snapshot["figures"]["attempts"] == "1"


def test_the_order_the_candidates_and_a_step_back():
    tab, lab = lab_on("?board=6x6&route=c3", "plain")
    tab.do(lab.put_first, "5")
    assert tab.scene.badges[tab.cell("d5")] == "5"
    for command, seen in ((lab.step, "c3 d5"), (lab.step, "c3 d5 b4"), (lab.step_back, "c3 d5")):
        tab.do(command)
        assert tab.seen == seen
    tab.do(lab.choose, "guided")
    assert tab.scene.labels[tab.cell("a2")] == "2"


def test_a_dropped_branch_says_why_and_retreats_are_counted():
    tab, lab = lab_on("?board=6x6&route=a1", "backtrack")
    lengths, reasons = [1], []
    for _ in range(60):
        tab.do(lab.step)
        lengths.append(tab.scene.shown)
        reasons += [tab.scene.detail] * (tab.scene.lead == "This branch is dropped")
    assert "only one way in" in reasons[0]
    assert lab.snapshot["figures"]["retreats"] == str(sum(np.diff(lengths) < 0))


def test_auto_links_squares_and_joins_loops():
    tab, lab = lab_on("?board=8x8&route=a1", "auto")
    said = []
    for _ in range(300):
        if not lab.is_solved():
            tab.do(lab.step)
            said.append((len(tab.scene.links), tab.scene.detail))
    assert len({links for links, _ in said}) > 30 and any("pieces" in words for _, words in said)
    tab.do(lab.keep)
    assert len(kc.read(tab.share(is_watch=True)).route) == 64


def test_each_tour_has_its_own_figures():
    tab, lab = lab_on("?board=5x5&route=a5", "table", "full")
    tab.do(lab.run)
    tab.device.wait(1)
    first = lab.snapshot["figures"]["attempts"]
    tab.do(lab.next_tour)
    tab.says("Tour 2")
    assert int(lab.snapshot["figures"]["attempts"]) > int(first)


def test_the_map_shows_the_librarys_figures():
    tab, lab = lab_on("?board=5x5", "backtrack")
    tab.do(lab.show, "map")
    attempts = kc.solve(kc.Board(5, 5), [(0, 0)], method="backtrack").attempts
    assert (tab.scene.labels[0], tab.scene.labels[1], lab.is_running) == (str(attempts), "×", False)
    tab.tap("c3")
    assert (lab.mode, tab.seen) == ("watch", "c3")


def test_the_editor_undoes_keeps_what_a_smaller_board_hides_and_lets_the_knight_go():
    tab = copied("a1 f6", "f6")
    editor = tab.tools.editor
    before = tab.scene.route.position()
    for size in (4, 6):
        tab.do(editor.resize, size, size)
    assert tab.scene.route.position() == before
    tab.do(editor.choose, "knight")
    tab.tap("f6")
    assert tab.seen == ""
    tab.do(editor.undo)
    assert tab.scene.route.position() == before


def scanned(names, is_ordered, **more):
    tab = Device().open()
    cells = [tab.cell(name) for name in names.split()]
    seen = {
        "rows": 6,
        "cols": 6,
        "frame": [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)],
        "doubts": [],
        "rivals": [],
        "holes": [],
        "clues": [],
        "sure": True,
    }
    seen |= {"visited": cells, "knight": cells[-1], "route": cells * is_ordered} | more
    tab.do(lambda: (tab.tools.editor.load_scan(seen), tab.controller.open("editor")))
    return tab


def test_a_numbered_screenshot_is_told_its_losing_move_with_no_question():
    tab = scanned(LOST_GAME, is_ordered=True)
    assert tab.shelf() == []
    tab.reload()
    tab.do(tab.tools.editor.finish)
    tab.says("Move 10, c1, lost it. Undo 15 moves")
    tab.press("step-back-there")
    tab.says("d3 → f2.*move 10 of 36")


def test_a_reading_that_cannot_be_right_leads_back_to_its_picture():
    tab = scanned("a1 b3 c2 e4 d5 f6", is_ordered=False)
    tab.do(tab.tools.editor.finish)
    tab.press("check-reading")
    assert tab.scene.photo and "Red ×: a hole" in tab.scene.detail


@pytest.mark.parametrize(("is_yes", "holes"), [(True, 1), (False, 0)])
def test_a_doubt_that_changes_the_verdict_is_asked_about_first(is_yes, holes):
    tab = scanned("a6 b4 c6", is_ordered=True, rivals=[[(35, "hole")]])
    editor = tab.tools.editor
    tab.says("Is f1 a hole")
    tab.do(editor.finish)
    assert (tab.places, tab.scene.noticed) == (["editor"], [35])
    tab.do(editor.answer, is_yes)
    tab.do(editor.finish)
    assert (tab.places, len(tab.scene.route.board.holes)) == ([], holes)


def test_a_doubt_that_changes_nothing_is_only_pointed_at():
    tab = scanned("c4", is_ordered=False, rivals=[[(0, "knight"), (14, "free")]])
    assert tab.scene.noticed == [0] and tab.tools.editor.can_finish()
    tab.says("outlined squares are unclear")


def test_a_square_that_no_knight_could_have_visited_is_flagged_at_once():
    tab = scanned("f1 a6 b4", is_ordered=False)
    assert tab.scene.trouble == [tab.cell("f1")]
    tab.tap("f1")
    assert not tab.scene.trouble


@pytest.mark.parametrize(("brush", "back"), [("black", "e5"), ("knight", "c6")])
def test_the_last_move_comes_and_goes_and_the_numbers_stay(brush, back):
    tab = scanned("a6 b4 c6", is_ordered=True)
    tab.do(tab.tools.editor.choose, brush)
    tab.tap("e5")
    assert tab.seen == "a6 b4 c6 e5"
    tab.tap(back)
    assert tab.seen == "a6 b4 c6"


def test_a_numbered_game_and_a_puzzle_can_be_switched():
    tab = scanned("a6 b4 c6", is_ordered=True)
    tab.do(tab.tools.editor.switch)
    assert tab.scene.given == {0: 1, 13: 2, 2: 3}
    tab.do(tab.tools.editor.switch)
    assert (tab.seen, tab.scene.given) == ("a6 b4 c6", {})


def test_a_second_picture_with_no_board_leaves_the_first_in_place():
    tab, pixels, shown = Device().open(), Screen(0).pixels, []
    intake = tab.tools.intake
    tab.do(intake.scan, *rgba(pixels), "first", lambda: shown.append("first"))
    tab.do(intake.scan, *rgba(pixels * 0), "second", lambda: shown.append("second"))
    tab.do(tab.controller.back)
    tab.do(intake.reframe)
    assert (shown, intake.framing.canvas) == (["first"], "first")


def test_one_corner_moves_alone_and_past_the_edge_but_never_folds_the_frame():
    tab = Device().open()
    tab.do(tab.tools.intake.scan, *rgba(np.zeros((99, 99, 3), np.uint8)))
    framing = tab.tools.intake.framing
    before = framing.frame
    framing.grab(*before[2], (0.05, 0.05))
    framing.pull(1.2, 1.1)
    framing.pull(0.95, 0.05)
    framing.nudge(0.01, 0, False)
    assert framing.frame == [*before[:2], (1.21, 1.1), before[3]]


def test_a_start_that_cannot_win_is_replaced_openly():
    tab = Device().open("?board=5x5")
    tab.do(tab.tools.intake.paint, True, kc.Board(5, 5))
    tab.tap("b5 c3")
    for brush, name in (("knight", "c3"), ("start", "b5")):
        tab.do(tab.tools.editor.choose, brush)
        tab.tap(name)
    tab.do(tab.tools.editor.finish)
    tab.press("whole")
    tab.says("No tour starts on b5, so start on")


def test_a_drag_across_the_frame_makes_a_new_one_and_back_keeps_the_reading():
    tab = Device().open()
    tab.do(tab.tools.intake.scan, *rgba(Screen(0).pixels))
    framing, read = tab.tools.intake.framing, tab.scene.route.position()
    tab.do(tab.controller.open, "framing")
    (left, top), _, (right, bottom), _ = before = framing.frame
    framing.grab(left + 0.01, top + 0.01, (0.04, 0.04))
    for share in (0.1, 0.5, 0.99):
        framing.pull(left + share * (right - left), top + share * (bottom - top))
    assert np.allclose(framing.frame, before, atol=0.011) and framing.frame != before
    tab.do(tab.controller.back)
    assert (tab.places, tab.scene.route.position()) == (["editor"], read)


def test_the_lab_keeps_a_copied_games_black_squares():
    tab = copied("a1 b3 c5", "c5")
    tab.do(tab.tools.editor.finish)
    tab.do(tab.controller.open, "lab")
    tab.do(tab.tools.lab.run)
    tab.device.wait(2000)
    tab.do(tab.tools.lab.keep)
    assert (tab.scene.data["goal"], len(tab.scene.black)) == ("copied", 2)


def test_the_map_follows_the_order_and_a_tap_watches_the_run_that_it_shows():
    tab, lab = lab_on("?board=3x4&route=a1,b3", "random", "full")
    tab.do(lab.show, "map")
    tab.do(lab.put_first, "5")
    figure = tab.scene.labels[0]
    tab.tap("a3")
    tab.do(lab.run)
    tab.device.wait(5)
    assert (tab.seen[:2], lab.snapshot["figures"]["attempts"]) == ("a3", figure)
    tab.reload()
    assert (tab.tools.lab.method, tab.tools.lab.order) == ("random", "50123467")
