"""Playing, advice and the shelf, where two features meet."""

import re

import pytest
from browser.player import LOST_GAME
from hosting import ROOT
from page.device import Device

import knightcore as kc
from web.page.model.opening import empty_game
from web.worker import dispatch

FIVE = "a1 b3 c5 d7 f8"
any_solver = pytest.mark.parametrize("solver", ["ready", "slow", "failed"])


def paused_at_20():
    tab = Device().open("?board=8x8")
    tab.tap(FIVE)
    tab.press("solve")
    tab.do(tab.referee.replay.seek, 20)
    return tab


def test_undo_returns_to_a_paused_replay():
    tab = paused_at_20()
    gold = tab.game.route.cell(20)
    tab.do(tab.referee.tap, next(cell for cell in tab.scene.legal if cell != gold))
    tab.press("undo")
    assert tab.scene.shown == 20
    for _ in range(2):
        tab.do(tab.referee.tap, tab.scene.winning[0])
    tab.press("undo")
    assert tab.scene.shown == 21
    tab.press("restart", "undo")
    assert tab.scene.shown == 21


def test_hint_speaks_in_a_paused_replay_and_on_a_won_board():
    tab = paused_at_20()
    tab.press("hint")
    tab.says("This route wins. Its next move is")
    tab.do(tab.referee.replay.seek, 64)
    tab.press("hint")
    tab.says("The board is won")


@any_solver
def test_hints_win_a_12x12_whatever_the_worker_does(solver):
    tab = Device().open("?board=12x12&route=a1", solver)
    for _ in range(143):
        tab.press("hint")
        assert (tab.verdict, tab.scene.winning) == ("solved", ())
        tab.press("hint")
        tab.do(tab.referee.tap, tab.scene.winning[0])
    tab.says("You did it")


def test_hints_stay_on_one_tour_across_the_hand_over():
    routes = []
    for arrival in (0, 20, 99):
        tab = Device().open("?board=8x8&route=d4", "slow")
        for step in range(63):
            if step == arrival:
                tab.arrive()
            tab.press("hint", "hint")
            tab.do(tab.referee.tap, tab.scene.winning[0])
        routes.append(tab.seen)
    assert routes[0] == routes[1] == routes[2]


@any_solver
def test_a_loss_is_explained_on_the_board_as_it_stood(solver):
    tab = Device().open("", solver)
    tab.tap(LOST_GAME)
    tab.says("Stuck, with 12 left.*Move 10, c1, lost it")
    tab.press("why")
    assert tab.scene.shown == 10
    tab.says("After c1, a1 has only one way in")
    tab.press("why-on")
    assert tab.scene.links and tab.scene.new_links
    tab.press("rescue")
    tab.says("Winning moves: f2")
    tab.tap("b2")  # it is crossed out
    tab.says("Move 10, b2, lost it")


def test_sharing_during_an_explanation_shows_what_is_shared():
    tab = Device().open()
    tab.tap(LOST_GAME)
    tab.press("why")
    assert len(kc.read(tab.share(False)).route) == tab.scene.shown == 24


def test_a_known_loss_is_remembered():
    tab = Device().open("?board=4x4")
    tab.tap("a1 b3")
    assert tab.verdict == "impossible"
    tab.go("?board=6x6&route=b3,d4,c2")
    assert tab.verdict == "none"
    tab.press("hint")
    tab.tap("e3")
    tab.reload()
    assert (tab.verdict, tab.offers[0]) == ("impossible", "rescue")


def test_the_losing_move_is_looked_for_in_the_open():
    tab = Device().open("?board=200x200&route=b3,d4,c2,e3,f5,g7")
    tab.press("solve")
    tab.says("Move 3, c2, lost it")
    tab.is_held = True
    tab.reload()
    tab.press("rescue")
    tab.says("Looking for the move")
    assert "rescue" in tab.offers
    tab.is_held = False
    tab.settle()
    assert tab.seen == "b3 d4"


def test_the_habit_is_offered_once():
    tab, offered = Device().open(), []
    for _ in range(3):
        tab.tap(LOST_GAME)
        offered.append("habit" in tab.offers)
        tab.press("restart")
    assert offered == [False, True, False]


def test_a_move_has_one_kind_of_number_and_it_is_named():
    tab = Device().open("?board=6x6&route=a6")
    for switch, label, words in (("ways", "262243", "524,486 in all"), ("onward", "5", "ways on")):
        tab.services.settings.turn(switch, True)
        tab.do(tab.referee.advise_again)
        assert tab.scene.labels[tab.cell("c5")] == label
        tab.says(words)


@pytest.mark.parametrize(
    ("query", "moves", "words"),
    [
        ("?board=5x5&closed=1", "", "no closed tour"),
        ("?board=1x1", "a1", "The only square"),
        ("?board=100x100", "", "A tap zooms in"),
        ("?board=6x6&end=c5&route=a1", "b3 c5", "On the flag too soon"),
    ],
)
def test_words(query, moves, words):
    tab = Device().open(query)
    tab.tap(moves)
    tab.says(words)


def test_a_bigger_board_is_bigger():
    tab = Device().open("?board=3x10&route=a1")
    tab.win()
    tab.press("bigger")
    assert tab.game.route.board == kc.Board(6, 6)


def test_a_fault_in_one_job_is_not_a_dead_worker(monkeypatch):
    monkeypatch.setattr(dispatch, "auto", None)
    tab = Device().open("?board=20x20&route=a1")
    tab.press("hint")
    tab.says(r"fault in the app \(TypeError\)")
    assert tab.scene.data["solver"] == "ready"


def test_retry_comes_back_within_seconds():
    device = Device()
    tab = device.open("?board=20x20&route=a1", "failed")
    tab.press("hint")
    tab.solver = "slow"
    tab.do(tab.services.solver.retry)
    assert not tab.services.solver.can_retry
    device.wait(4)
    assert tab.services.solver.can_retry
    tab.solver = "ready"
    device.wait(60)  # by itself
    assert tab.verdict == "solved"


def test_another_tabs_moves_survive_a_reload():
    device = Device()
    first = device.open()
    first.tap("a1 b3")
    second = device.open()
    second.tap("c5 e6")
    second.close()
    first.reload()
    assert first.seen == "a1 b3 c5 e6"


def test_tabs_that_part_keep_a_game_each():
    device = Device()
    first = device.open()
    first.tap("a1")
    second = device.open()
    second.tap("b3")
    first.tap("c2")
    for tab, seen in ((first, "a1 c2"), (second, "a1 b3")):
        tab.reload()
        assert tab.seen == seen


def test_every_kind_of_unfinished_game_is_kept():
    tab = Device().open()
    tab.tap("a1 b3")
    for link in ("?level=3", "?daily=2027-03-09", "?board=5x5&route=c3"):
        tab.go(link)
        tab.do(tab.referee.tap, tab.scene.legal[0])
    for level in ("easy", "medium"):
        tab.open_puzzle("shape", level)
        tab.do(tab.referee.tap, tab.scene.legal[0])
    tab.do(tab.tools.intake.paint, True, kc.Board(6, 6))
    tab.tap("a1")
    tab.go("?board=5x5&route=c3")
    assert tab.scene.shown == 2
    kinds = sorted(game.played_for() for game in tab.shelf())
    assert kinds == ["copied", "daily", "free", "free", "level", "puzzle", "puzzle"]
    assert tab.device.store.is_protected


def test_no_unfinished_game_is_pushed_out():
    tab = Device().open()
    for number in range(40):
        tab.do(tab.controller.start, empty_game(5, 5 + number))
        tab.tap("a1")
    for _ in range(20):
        tab.do(tab.controller.start, empty_game(1, 1))
        tab.tap("a1")
        tab.do(tab.controller.start, empty_game())
    assert sorted(game.route.board.cols for game in tab.shelf()) == list(range(5, 45))


def test_a_full_device_still_survives_a_reload():
    device = Device()
    device.store.is_full = True
    tab = device.open()
    tab.tap("a1 b3")
    assert "not being saved" in tab.scene.news
    tab.reload()
    assert tab.seen == "a1 b3"


def test_what_is_shared_is_what_is_on_the_screen():
    tab = paused_at_20()
    assert kc.read(tab.share()) == tab.game.seen().position()
    assert "20 of 64" in tab.tools.sharing.about()
    watch = tab.share(is_watch=True)
    friend = Device().open(watch + "。")
    friend.do(friend.referee.replay.seek, 3)
    friend.press("restart")
    friend.go(watch)
    assert friend.game.route.position() == tab.game.route.position()
    names = [tab.tools.sharing.file_name(kind) for kind in ("grid", "names", "digits", "csv")]
    assert len(set(names)) == 4


def test_a_language_in_the_link_survives_a_reload():
    tab = Device().open("?lang=zh-CN")
    tab.do(tab.controller.start, empty_game(5, 5))
    tab.reload()
    assert (tab.controller.query(), tab.services.settings.language) == ("lang=zh", "zh")


def test_the_longest_route_wound_back_to_before_the_loss_can_be_solved():
    tab = Device().open()
    tab.tap("d5 e3 c2")
    tab.press("hint", "longest")
    tab.device.wait(30)
    for shown, verdict in ((20, "impossible"), (3, "impossible"), (2, "none")):
        tab.do(tab.referee.seek, shown)
        assert tab.verdict == verdict
    tab.press("solve")
    assert tab.game.route.is_won() and tab.game.route.cells()[:2] == [9, 22]


def test_undo_is_not_said_to_leave_a_longest_route_that_it_would_only_step_along():
    tab = Device().open()
    tab.tap("d5 e3 c2")
    tab.press("hint", "longest")
    tab.device.wait(30)
    tab.do(tab.referee.seek, 34)
    tab.tap_cell(tab.game.route.cell(34))
    tab.says("that is the most")
    assert "Undo" not in tab.scene.detail


def test_undo_leaves_the_longest_route_as_its_message_says():
    tab = Device().open()
    tab.tap("d5 e3 c2")
    tab.press("hint", "longest")
    tab.device.wait(30)
    tab.says("With your first 3 moves, that is the most.*Undo goes back to your own game")
    tab.press("undo")
    assert tab.game.route.cells() == [9, 22, 26]


def test_a_double_tap_on_the_last_square_leaves_the_line_to_be_drawn():
    tab = Device().open("?board=3x4&route=a1")
    tab.win()
    tab.tap("a1")
    assert tab.scene.is_line
    tab.device.wait(2)
    tab.tap("a1")
    assert not tab.scene.is_line


def test_the_manuals_first_example():
    manual = (ROOT / "docs/playing.md").read_text("utf-8")
    squares = re.search(r"on the 6x6 tap (.*), and press", manual)[1]
    tab = Device().open()
    tab.tap(" ".join(re.findall(r"[a-f][1-6]", squares)))
    tab.press("hint")
    tab.says("c2, lost it. After c2, a1 can be entered only by the very next jump")
    assert f"**{dict(tab.scene.offers)['rescue']}**" in manual
    tab.press("rescue")
    assert (tab.verdict, tab.scene.shown) == ("solved", 2)
