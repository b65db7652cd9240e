"""Levels, the daily, scores, the streak and sending them on."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from page.device import Device

import knightcore as kc
from knightcore.puzzles.catalogue import fingerprint
from knightcore.puzzles.shipped import levels
from web.page.model.goals.level import MAIN_COURSE
from web.page.model.storage.records import DAYS, LEVELS, Records, decode

TODAY = "?daily=2027-03-09"


def test_every_level_opens_and_leads_on_without_the_worker():
    tab = Device().open("", "slow")
    tab.press("learn")
    for number in range(1, len(levels()) + 1):
        assert (tab.scene.data["goal"], tab.controller.query()) == ("level", f"level={number}")
        shared, here = kc.read(tab.share()), tab.position()
        assert shared == here or (shared.board, shared.clues) == (here.board, here.clues or None)
        tab.win()
        tab.press(tab.offers[0])
    assert number == MAIN_COURSE.count and tab.controller.query().startswith("practice=")


def test_a_level_is_marked_for_an_unaided_win():
    tab = Device().open("?level=6")
    tab.press("hint", "hint")
    tab.win()
    assert tab.services.records.entry((LEVELS, 6))[1] == 1
    tab.press("again")
    tab.win()
    assert tab.services.records.entry((LEVELS, 6))[1] == 0
    tab.go("")
    assert tab.scene.offers[1] == ("learn", "Go on: Level 7")


def test_the_clock_counts_thinking_and_nothing_else():
    device = Device()
    tab = device.open(TODAY, "slow")
    assert tab.game.route.position() == kc.daily(datetime.date(2027, 3, 9))
    device.wait(20)
    tab.reload()
    tab.do(tab.tools.intake.paint, False, kc.Board(6, 6))
    device.wait(100)
    tab.do(tab.controller.back)
    tab.hide()
    device.wait(100)
    tab.front()
    device.wait(58)
    tab.win()
    tab.says(r"1:18 \| No hints · Streak 1\nNext puzzle in 13 h 56 min")


def test_a_hint_that_names_the_losing_move_is_counted():
    tab = Device().open(TODAY)
    for _ in range(40):
        wrong = [
            c
            for c in tab.scene.legal
            if c != kc.solve(*board_and_route(tab)).tour.cells[tab.game.shown]
        ]
        tab.do(tab.referee.tap, (wrong or tab.scene.legal)[0])
        if wrong:
            break
    assert tab.scene.blunder is None
    tab.press("hint")
    assert (tab.scene.blunder, tab.score.hints) == (wrong[0], 1)


def board_and_route(tab):
    position = tab.game.route.position()
    return position.board, position.route


def test_solve_is_not_forgotten_and_the_win_says_why_it_does_not_count():
    tab = Device().open(TODAY)
    tab.press("solve", "solve-anyway", "undo")
    for key in [key for key in tab.device.store if key.startswith("shelf.")]:
        del tab.device.store[key]
    tab.close()
    tab = tab.device.open(TODAY)
    tab.win()
    tab.says("does not count, because Solve")
    assert tab.services.records.streak() == 0


def test_the_lab_does_not_spoil_a_puzzle():
    tab = Device().open(TODAY)
    tab.do(tab.controller.open, "lab")
    tab.says("plain board")
    assert tab.scene.route.board == kc.Board(6, 6)


def test_the_lab_takes_a_stuck_game_from_its_first_square():
    tab = Device().open("?board=3x4&route=a1,b3,c1,a2,c3,d1,b2,d3")
    assert tab.scene.legal == []
    tab.do(tab.controller.open, "lab")
    assert tab.scene.shown == 1


@pytest.mark.parametrize("link", ["?level=18", TODAY])
def test_a_shared_goal_is_not_crowded_by_invitations(link):
    assert Device().open(link).scene.offers == []


def test_a_tap_does_not_cancel_a_puzzle_that_is_loading():
    tab = Device().open("", "slow")
    tab.open_puzzle("shape", "easy")
    tab.tap("a1")
    tab.arrive()
    assert tab.scene.data["goal"] == "puzzle"


def test_endless_puzzles_do_not_repeat():
    tab, seen = Device().open(), set()
    for _ in range(30):
        tab.open_puzzle("shape", "easy")
        seen.add(fingerprint(tab.game.route.position()))
    assert len(seen) == 30


def test_yesterdays_board_says_so_and_does_not_count():
    device = Device()
    tab = device.open(TODAY)
    device.set_time("2027-03-10T08:00+00:00")
    tab.reload()
    tab.says("Mar 9, not today's puzzle.*exactly one way")
    tab.win()
    tab.says("streak counts only on the day")
    tab.press("today")
    assert tab.controller.query() == "daily=2027-03-10&kind=numbers"


@pytest.mark.parametrize(
    ("times", "streak"),
    [
        (["03-09T10:00+00:00", "03-10T10:00+00:00", "03-12T10:00+00:00"], 1),
        (["03-09T10:00+00:00", "03-10T10:00+00:00", "03-02T10:00+00:00", "03-11T10:00+00:00"], 3),
        (["03-09T23:00-08:00", "03-11T01:00+13:00"], 2),  # flying west over the date line
        (["03-10T08:00+08:00", "03-09T20:00-08:00", "03-11T08:00-08:00"], 3),
    ],
)
def test_streaks(times, streak):
    device = Device()
    for time in times:
        device.set_time("2027-" + time)
        tab = device.open("?daily=2027-" + time[:5])
        tab.win()
    assert tab.services.records.streak() == streak


@pytest.mark.parametrize("kind", ["daily", "level", "puzzle"])
def test_a_result_is_sent_on_and_compared(kind):
    tab = Device().open({"daily": TODAY, "level": "?level=9", "puzzle": ""}[kind])
    if kind == "puzzle":
        tab.open_puzzle("shape", "hard")
    start = tab.game.route.position()
    tab.device.wait(78)
    tab.win()
    link = tab.share()
    assert "1:18, no hints" in tab.tools.sharing.message and kc.read(link) == start
    friend = Device().open(link + ").", "slow")
    assert friend.game.goal.score.key == tab.game.goal.score.key
    friend.says("To beat: 1:18")
    friend.device.wait(60)
    friend.win()
    friend.says("You beat your friend's 1:18")
    assert kc.read(friend.share()) == start and "time=60" in friend.share()


def test_a_days_result_can_be_seen_and_shared_later():
    tab = Device().open(TODAY)
    tab.device.wait(30)
    tab.win()
    for level in range(1, 12):
        tab.go(f"?level={level}")
    tab.go(TODAY)
    tab.says("0:30 . No hints")
    assert tab.share() == TODAY + "&time=30&hints=0"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("?level=0", "no level '0'"),
        ("?level=<b>", "no level '<b>'"),
        ("?daily=2027-02-30", "not a date"),
        ("?daily=" + "9" * 5000, "not a date"),
        (TODAY + "&time=-5", "time cannot be '-5'"),
        (TODAY + "&time=5&hints=²", "hints cannot be"),
        ("?progress=2abc", "cut off or altered"),
        ("?t=" + kc.to_link(kc.Board(6, 6)) + "&puzzle=easy", "cut off or altered"),
    ],
)
def test_nonsense_gets_a_message_and_a_working_board(query, words):
    tab = Device().open(query)
    tab.says(words)
    shown = tab.scene.shown
    tab.do(tab.referee.tap, (tab.scene.legal or [0])[0])
    assert tab.scene.shown == shown + 1


def test_pencilled_links_are_kept_and_rubbed_out():
    tab = Device().open("?board=6x6")
    tab.do(tab.referee.pencil.toggle)
    tab.tap("a1 b3 f6 f5 e3")
    tab.reload()
    assert (len(tab.scene.pencilled), tab.scene.shown) == (2, 0)
    tab.do(tab.referee.pencil.link, tab.cell("b3"), tab.cell("a1"))
    assert tab.scene.pencilled == ((tab.cell("f5"), tab.cell("e3")),)


def test_progress_is_carried_to_another_browser():
    chat, safari = Device().open(TODAY), Device("2027-03-08T10:00+00:00").open("?daily=2027-03-08")
    for tab in (chat, safari):
        tab.win()
    chat.go("?level=4")
    chat.win()
    chat.do(chat.controller.open, "carry")
    safari.device.set_time("2027-03-09T12:00+00:00")
    safari.do(
        safari.tools.intake.take_link, f"Mine: https://example.org/?{chat.tools.sharing.query}\n"
    )
    safari.says("Progress added")
    assert safari.services.records.streak() == 2 and 4 in safari.services.records.table(LEVELS)


ENTRIES = st.dictionaries(
    st.tuples(st.sampled_from([LEVELS, DAYS, 2]), st.integers(1, 3)),
    st.tuples(st.sampled_from([0, 1, 3, 4]), st.integers(0, 3), *[st.integers(1, 3)] * 3),
)


@given(st.lists(ENTRIES, min_size=2, max_size=3))
def test_records_merge_alike_in_any_order_and_lose_no_win(parts):
    codes = []
    for order in (parts, parts[::-1] * 2):
        records = Records(Device().store, clock=None)
        for part in order:
            records.merge(part)
        codes.append(records.code())
    assert codes[0] == codes[1]
    won = {key for part in parts for key, entry in part.items() if entry[0] & 1}
    assert won == {key for key, entry in decode(codes[0]).items() if entry[0] & 1}
