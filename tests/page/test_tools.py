"""Games from other apps, the editor, the preview and the lab."""

import numpy as np
import pytest
from browser.player import LOST_GAME
from page.device import Device
from screens import Screen

import knightcore as kc
from web.page.model.lab import METHODS


def copied(black, knight, start="", solver="ready"):
    tab = Device().open("", solver)
    tab.do(tab.tools.intake.paint, True, kc.Board(6, 6))
    tab.tap(black)
    for brush, name in (("knight", knight), ("start", start)):
        tab.do(tab.tools.editor.choose, brush)
        tab.tap(name)
    return tab


def test_the_knight_does_not_unpaint():
    tab = copied("a1 b3 c5 e6", "b3 d4 e6 e6")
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
    assert (friend.game.goal.kind, len(friend.scene.black), friend.scene.shown) == ("copied", 2, 2)
    tab.do(tab.controller.edit)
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
    assert (tab.controller.places, len(tab.scene.black)) == (["editor"], 34)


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
    tab.do(tab.controller.edit)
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
    assert (tab.controller.places, found.route) == (["editor"], (screen.game.route[-1],))
    frame = tab.scene.photo
    tab.do(tab.tools.intake.scan, *rgba(screen.pixels * 0))
    tab.says("No board found")
    framing = tab.tools.intake.framing
    framing.pixels = rgba(screen.pixels)[0]
    framing.drag(frame[2], frame[3], frame[0], frame[1])
    framing.resize(screen.game.rows, screen.game.cols)
    tab.do(tab.tools.intake.read_frame)
    assert tab.scene.route.position() == found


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
    found = []
    for speed in ("medium", "fast", "full"):
        tab, lab = lab_on("?board=3x7&route=a1", method, speed)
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
