"""Nothing is lost or left unsaid: the shelf, a second tab, failed downloads, help and results."""

import pytest
from browser.player import LOST_GAME
from page.device import Device
from page.test_score import blunder, get_stuck
from page.test_tools import copied

import knightcore as kc
from web.page.model.storage.records import LEVELS, NUMBERED_DAYS

SHAPED = "?daily=2027-03-09"
NUMBERED = SHAPED + "&kind=numbers"


def make_a_move(tab):
    tab.do(tab.referee.tap, tab.scene.legal[0])


def wander(tab):
    """Enough other games to push out every spare one."""
    for level in range(1, 12):
        tab.go(f"?level={level}")


@pytest.mark.parametrize("link", [SHAPED, NUMBERED])
def test_a_restarted_puzzle_stays_on_the_shelf_with_its_clock(link):
    tab = Device().open(link)
    make_a_move(tab)
    tab.device.wait(45)
    tab.press("restart")
    wander(tab)
    tab.go(link)
    tab.device.wait(5)
    tab.win()
    assert tab.score.result == (0, 50)


def test_own_moves_stay_on_the_shelf_after_solve():
    tab = Device().open("?board=6x6")
    tab.tap("a1 b3")
    tab.press("solve")
    tab.device.wait(20)
    wander(tab)
    tab.do(tab.controller.take_from_shelf, tab.controller.shelf.unfinished()[0])
    tab.press("undo")
    assert tab.seen == "a1 b3"


@pytest.mark.parametrize("is_away", [False, True])
@pytest.mark.parametrize("link", ["", "?level=18", NUMBERED, "?game=jumps&level=10"])
def test_a_restart_in_a_second_tab_leaves_the_first_as_it_was(link, is_away):
    device = Device()
    first = device.open(link)
    if not link:
        first.tap("a1")
    make_a_move(first)
    before = first.scene.data
    device.wait(1)
    second = device.open(link)
    device.tabs = [second] if is_away else device.tabs  # a tab that is discarded hears nothing
    second.press("restart")
    assert second.scene.data != before
    if is_away:
        first._load(first.controller.query(), first.controller.bookmark())
    else:
        first.front()
    assert first.scene.data["visited"] == before["visited"]
    assert first.scene.data.get("filled") == before.get("filled")


def test_storage_that_fills_late_is_told_and_saving_starts_again_when_it_can():
    tab = Device().open()
    tab.tap("a1 b3 c5 e6 f4")
    tab.device.store.is_full = True
    tab.tap("e2")
    assert "not being saved" in tab.scene.news and tab.scene.lead == "On e2, 30 to go"
    tab.device.store.is_full = False
    tab.do(lambda: None)
    assert (tab.scene.news, tab.device.open().scene.shown) == ("", 6)


def test_a_failed_download_has_its_own_line_and_is_dropped_once_the_player_moves_on():
    device = Device()
    device.faults["days/numbers-13.txt"] = "fails"
    tab = device.open("?level=5")
    lesson = tab.scene.detail
    tab.do(tab.controller.press, "today")
    assert (tab.scene.detail, tab.scene.buttons["retry"]) == (lesson, "on")
    assert "download failed" in tab.scene.news
    make_a_move(tab)
    assert tab.scene.news == ""
    device.faults.clear()
    device.wait(120)
    assert (tab.controller.query(), tab.scene.shown) == ("level=5", 2)


def test_a_stuck_game_is_shared_as_stuck_and_a_file_holds_no_more_than_the_link():
    tab = Device().open()
    tab.tap(LOST_GAME)
    tab.share()
    assert "I got stuck" in tab.tools.sharing.message
    tab.go("?board=5x5&route=a1")
    tab.win()
    for is_watch, length, style in ((False, 1, "numbers"), (True, 25, "line")):
        tab.share(is_watch)
        assert (tab.tools.sharing.filed().length, tab.tools.sharing.style()) == (length, style)


def test_a_copied_games_way_out_comes_back_after_undo():
    moves = LOST_GAME.split()[:12]
    tab = copied(" ".join(moves), moves[-1], moves[0])
    tab.do(tab.tools.editor.finish)
    before = tab.offers
    tab.press("longest", "undo")
    assert tab.offers == before and "whole" in before


def test_the_lab_counts_a_copied_games_black_squares():
    tab = copied("a1 b3 c5", "c5")
    tab.do(tab.tools.editor.finish)
    tab.do(tab.controller.open, "lab")
    tab.do(tab.tools.lab.step)
    assert tab.tools.lab.most_squares(tab.tools.lab.snapshot["figures"]) == tab.scene.count == 4


def test_seeking_drops_the_hints_stage():
    tab = Device().open("?board=5x5&route=a1")
    tab.press("solve", "stop")
    tab.game.raise_hint(2)
    tab.do(tab.referee.seek, 9)
    assert tab.game.hint_stage == 0


def test_a_bigger_board_has_a_quarter_turn_only_where_one_exists():
    tab = Device().open("?board=6x6&symmetry=quarter&route=a1")
    tab.win()
    tab.press("bigger")
    assert (tab.scene.title, tab.position().symmetry) == ("10×10 quarter turn", "quarter")


def test_one_square_is_not_offered_as_the_longest_route():
    assert Device().open("?board=1x4").offers == []


def test_walking_the_most_that_was_left_is_praised_and_a_dead_end_offers_it():
    tab = Device().open("?board=4x4")
    tab.tap("a1 b3 d4 c2 a3 b1 d2 c4 b2 a4 c3 d1")
    assert (
        tab.scene.tone == "bad" and dict(tab.scene.offers)["longest"] == "See how to reach 15 of 16"
    )
    tab.press("restart")
    for row, col in kc.longest(kc.Board(4, 4)).route:
        tab.do(tab.referee.tap, 4 * row + col)
    tab.says("Well done.*15 of 16")


def test_another_gives_another_or_says_that_there_is_none():
    tab, seen = Device().open("?board=6x6&symmetry=quarter&route=a1,b3"), []
    tab.services.settings.set_calm(True)
    tab.press("solve")
    while "No other" not in tab.scene.detail:
        seen.append(tab.seen)
        tab.press("another")
    assert len(set(seen)) == len(seen) > 1


def test_play_steps_through_a_replay_even_with_reduced_motion():
    tab = Device().open("?board=5x5&route=a1")
    tab.services.settings.set_calm(True)
    tab.press("solve", "resume")
    tab.device.wait(2)
    assert 1 < tab.scene.shown < 10


def test_help_shows_its_price_before_it_is_charged():
    tab = Device().open("?level=16")
    get_stuck(tab)
    assert all("1 hint" in label for _, label in tab.scene.offers) and tab.score.hints == 0
    tab.press("why")
    assert not any("1 hint" in label for _, label in tab.scene.offers) and tab.score.hints == 1


def test_solve_in_a_lost_puzzle_does_what_it_said():
    tab = Device().open(SHAPED)
    blunder(tab)
    tab.press("solve", "solve-anyway")
    assert tab.score.is_given_away and tab.game.route.is_won()


def test_corrections_are_recorded_and_shared_beside_the_hints():
    tab = Device().open(NUMBERED)
    for _ in range(3):
        make_a_move(tab)
        tab.press("undo")
    tab.device.wait(37)
    tab.win()
    wander(tab)
    tab.go(NUMBERED)
    tab.share()
    assert "0:37, no hints, 3 corrections" in tab.tools.sharing.message


def test_the_pattern_shows_where_help_was_needed():
    tab = Device().open(NUMBERED)
    make_a_move(tab)
    tab.press("undo")
    tab.win()
    tab.share()
    assert sorted(tab.tools.sharing.message.split("\n")[1]) == ["🟨"] + ["🟩"] * 9


def test_a_first_result_stands_when_progress_is_moved_and_unfinished_games_go_too():
    first, second = Device().open(NUMBERED), Device("2027-03-09T11:00+00:00").open(NUMBERED)
    first.device.wait(90)
    for tab in (first, second):
        tab.win()
    second.go("?game=duel&board=5x5")
    second.tap("a1 b3")
    second.do(second.controller.open, "carry")
    first.go("?" + second.tools.sharing.query)
    assert first.services.records.entry((NUMBERED_DAYS, 20886))[2] == 90
    assert [game.moves for game in first.shelf()] == [second.game.moves]


def test_a_level_that_is_won_with_help_earns_its_star_by_restart():
    tab = Device().open("?level=6")
    tab.press("hint")
    tab.win()
    tab.press("restart")
    tab.win()
    assert tab.services.records.entry((LEVELS, 6))[1] == 0


@pytest.mark.parametrize("link", [NUMBERED, "?level=2"])
def test_ones_own_link_is_no_friend(link):
    tab = Device().open(link)
    tab.win()
    tab.go(tab.share())
    assert "friend" not in tab.scene.detail and "To beat" not in tab.scene.lead


def test_a_win_from_a_far_future_link_holds_no_streak():
    tab = Device().open("?daily=2027-06-01&kind=numbers")
    tab.win()
    tab.device.set_time("2027-06-01T10:00+00:00")
    assert tab.services.records.streak() == 0


def test_coming_back_to_a_lost_game_still_shows_today_and_the_way_out():
    tab = Device().open()
    tab.tap("d5 e3 c2")
    tab.press("hint")
    own = tab.offers
    tab.reload()
    assert tab.offers == own
    tab.go("")
    assert tab.offers == ["today", *own] and tab.scene.main_offer == "rescue"
    tab.press("rescue")
    assert "today" not in tab.offers and tab.scene.shown == 2


def test_a_loss_marks_the_square_that_its_reason_names():
    tab = Device().open()
    tab.tap("d5 c3 e4 c5 b3 a1")
    tab.press("hint")
    tab.says("After e4, f6")
    assert tab.cell("f6") in tab.scene.noticed


def test_a_warning_does_not_name_the_winning_move_as_the_trouble():
    tab = Device().open()
    tab.tap("c3 d5 f6 e4 c5 a6 b4 c2 a1 b3 a5 c6 e5 f3 e1 d3 f2 d1")
    tab.press("hint")
    tab.says("e3, you will lose. Only one")
    assert list(tab.scene.noticed) == [tab.cell("e3")]


@pytest.mark.parametrize("moves", ["a1 b3 c5", ""])
def test_a_solved_board_says_how_to_get_the_players_own_moves_back(moves):
    tab = Device().open()
    tab.tap(moves)
    tab.press("solve")
    tab.device.wait(20)
    assert ("Undo goes back" in tab.scene.detail) == bool(moves)
    tab.says("Tap the board")
    tab.tap("c3")
    assert not tab.scene.is_line and tab.scene.shown == 36
    tab.press("undo")
    assert tab.seen == moves


def test_a_hint_after_a_rescue_names_one_of_the_winning_moves():
    tab = Device().open()
    tab.tap(LOST_GAME)
    tab.press("rescue")
    winners = list(tab.scene.winning)
    tab.press("hint")
    assert len(tab.scene.winning) == 1 and tab.scene.winning[0] in winners


@pytest.mark.parametrize(
    "link",
    [
        SHAPED,
        NUMBERED,
        "?board=6x6&route=a1",
        "?game=jumps&board=8x8&route=a1&stars=h8",
        "?game=duel&board=6x6&route=a1",
        "?game=duel&board=6x6&route=a1,b3&against=computer",
        "?game=duel&board=6x6&route=a1&against=computer",
    ],
)
def test_restart_says_that_undo_brings_the_game_back_and_it_does(link):
    tab = Device().open(link)
    tab.device.wait(3)
    tab.tap_cell(tab.scene.legal[0])
    tab.device.wait(3)
    before = tab.seen, tab.scene.written, tab.scene.head()
    tab.press("restart")
    tab.device.wait(3)
    tab.says("Undo brings your game back")
    assert (tab.seen, tab.scene.written, tab.scene.head()) != before
    tab.press("undo")
    assert (tab.seen, tab.scene.written, tab.scene.head()) == before


def test_a_returning_player_sees_today_and_their_level_and_is_not_sent_back_to_the_first():
    tab = Device().open(SHAPED)
    tab.win()
    tab.go("")
    assert tab.scene.offers[0] == ("today", "Today's puzzle · Streak 1")  # it opens the numbers
    tab.press("today")
    tab.win()
    tab.go("?level=5")
    make_a_move(tab)
    tab.go("")
    assert tab.scene.offers == [
        ("today", "Today: solved ✓ · Streak 1"),
        ("go-on", "Go on: Level 5"),
    ]
    tab = Device().open()
    tab.services.records.merge({(LEVELS, n): (1, 0, 9, 0, 0) for n in range(1, 55)})
    tab.go("")
    tab.press("learn")
    assert tab.controller.query().startswith("practice=")


def test_a_result_is_compared_with_the_players_own_once_there_are_enough():
    device = Device()
    for day, seconds in (("01", 50), ("02", 70), ("08", 60), ("09", 40)):
        device.set_time(f"2027-03-{day}T10:00+00:00")
        tab = device.open(f"?daily=2027-03-{day}&kind=numbers")
        device.wait(seconds)
        tab.win()
        assert ("Your fastest of 4" in tab.scene.detail) == (day == "09")
    assert [state for _, state in tab.scene.trophy["week"]] == ["won"] * 2 + ["ahead"] * 5


def test_a_worksheets_link_brings_the_same_sheet_back():
    sheets = []
    for when in ("2027-03-09", "2028-01-01"):
        tab = Device(when + "T10:00+00:00").open("?worksheet=shape-easy-417")
        tab.do(tab.tools.worksheet.make, "https://example.org/")
        assert tab.places == ["worksheet"]
        sheets.append([each.answer.route.position() for each in tab.tools.worksheet.exercises])
    assert sheets[0] == sheets[1] and len(sheets[0]) == 6


def test_a_hints_numbers_do_not_pass_for_the_ways_to_win():
    tab = Device().open("?board=6x6&route=c3")
    tab.do(tab.services.settings.turn, "ways", True)
    tab.do(tab.referee.advise_again)
    before = tab.scene.labels
    tab.press("hint")
    assert tab.scene.labels == before and len(before) > 1


def test_ways_to_win_says_when_a_move_is_undecided():
    tab = Device().open("?board=6x6&route=a1")
    tab.do(tab.services.settings.turn, "ways", True)
    moves = {tab.cell("b3"): "solved", tab.cell("c2"): "unknown"}
    tab.do(tab.referee.advice.moves.update, moves)
    tab.says("could not decide")
    assert tab.scene.labels[tab.cell("c2")] == "?"


def test_a_flag_with_no_start_is_mentioned_and_not_crossed_out():
    tab = Device().open("?board=5x5&end=c3")
    tab.says("flag at c3")
    assert tab.scene.cannot_win(tab.cell("b5")) and not tab.scene.cannot_win(tab.cell("c3"))
