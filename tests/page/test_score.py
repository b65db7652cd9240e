"""The clock, help, stars and the streak are honest."""

import pytest
from page.device import Device

import knightcore as kc
from web.page.model.storage.records import DAYS, LEVELS, WON

TODAY = "?daily=2027-03-09"
NUMBERED = TODAY + "&kind=numbers"


def blunder(tab):
    """Plays rightly until there is a wrong move, and then that."""
    tour = kc.solve(tab.game.route.position()).tour.cells.tolist()
    while True:
        position = tab.game.route.position()
        names = {
            cell: [*position.route, divmod(cell, position.board.cols)] for cell in tab.scene.legal
        }
        wrong = [cell for cell, route in names.items() if not kc.solve(position, route).tour]
        tab.do(tab.referee.tap, wrong[0] if wrong else tour[tab.game.shown])
        if wrong:
            return wrong[0]


def get_stuck(tab):
    blunder(tab)
    while tab.scene.legal and tab.verdict != "impossible":
        tab.do(tab.referee.tap, tab.scene.legal[0])


def test_the_clock_stops_only_behind_a_cover():
    tab = Device().open(TODAY, "slow")
    score = tab.score
    for place, is_running in (("share", True), ("home", False)):
        tab.do(tab.controller.open, place)
        assert (tab.scene.clock[1], tab.scene.is_covered) == (is_running, not is_running)
        tab.device.wait(10)
        tab.do(tab.controller.back)
    tab.services.solver.start()
    tab.open_puzzle("numbers", "hard")
    tab.device.wait(3)
    assert tab.scene.is_covered and score.milliseconds(tab.ticks()) == 10_000
    tab.device.wait(60)  # the solver never comes, and the game is given back
    assert not tab.scene.is_covered and score.is_running()


def test_solve_asks_first_and_then_shows_that_it_will_not_count():
    tab = Device().open(NUMBERED)
    tab.press("solve", "solve")
    assert (tab.offers, tab.score.is_open(), tab.scene.written) == (
        ["keep-trying", "solve-anyway"],
        True,
        {},
    )
    tab.press("keep-trying", "solve", "solve-anyway", "undo")
    tab.says("will not count")
    assert tab.scene.clock is None


@pytest.mark.parametrize(("won", "streak"), [("10T00:01", 1), ("10T09:00", 0)])
def test_a_daily_that_runs_just_past_midnight_counts(won, streak):
    tab = Device("2027-03-09T23:58+00:00").open(NUMBERED)
    tab.device.set_time(f"2027-03-{won}+00:00")
    tab.win()
    assert tab.services.records.streak() == streak


def test_yesterdays_opened_after_midnight_does_not_count():
    tab = Device("2027-03-10T00:01+00:00").open(NUMBERED)
    tab.win()
    tab.says("streak counts only on the day")


def test_tomorrows_from_further_east_counts_and_either_kind_keeps_the_streak():
    device = Device()
    for now, link in (
        ("09", TODAY),
        ("09", "?daily=2027-03-10&kind=numbers"),
        ("11", "?daily=2027-03-11"),
    ):
        device.set_time(f"2027-03-{now}T20:00+00:00")
        tab = device.open(link)
        tab.win()
    tab.says("Streak 3")
    assert tab.services.records.habits(DAYS)[:2] == (3, 3)


@pytest.mark.parametrize("link", [TODAY, "?level=16"])
def test_one_mistake_costs_one_hint(link):
    tab = Device().open(link)
    get_stuck(tab)
    assert tab.score.hints == 0
    tab.press("hint")
    tab.do(tab.controller.press, "why")
    tab.reload()
    tab.press("rescue")
    assert tab.score.hints == 1


def test_a_hint_is_paid_for_once_even_on_a_forced_move():
    tab = Device().open(TODAY)
    tour = kc.solve(tab.game.route.position()).tour.cells.tolist()
    for cell in tour[1:-1]:
        tab.press("hint", "hint")
        tab.do(tab.referee.tap, cell)
        tab.press("undo", "hint", "redo")
    assert tab.score.hints == len(tour) - 2


def test_reading_why_and_restarting_earns_no_star_until_another_sitting():
    for is_new_sitting in (False, True):
        tab = Device().open("?level=16")
        get_stuck(tab)
        tab.press("why", "restart")
        for level in range(1, 11):
            tab.go(f"?level={level}")
        tab = tab.device.open() if is_new_sitting else tab
        tab.go("?level=16")
        tab.win()
        assert tab.services.records.entry((LEVELS, 16))[1] == (not is_new_sitting)


def test_a_scored_game_shows_no_answers_whatever_the_settings():
    tab = Device().open(TODAY)
    for switch in ("ways", "guard"):
        tab.do(tab.services.settings.turn, switch, True)
    tab.do(tab.referee.advise_again)
    assert not (tab.scene.labels or tab.scene.cannot_win)
    blunder(tab)
    assert tab.scene.blunder is None and (tab.verdict == "none" or tab.referee.advice.is_over)


def test_a_result_is_a_short_line_that_spoils_nothing():
    tab = Device().open(NUMBERED)
    tab.device.wait(78)
    tab.win()
    tab.share()  # its code has come
    tab.press("send-result")
    sharing = tab.tools.sharing
    assert sharing.message == "♞ Knight's Tour #436 · Easy · 1:18, no hints\n" + "🟩" * 10
    assert (sharing.query, sharing.take_hurry()) == (NUMBERED[1:] + "&time=78&hints=0", True)
    assert sharing.filed() is None


def test_the_week_tells_a_day_that_is_still_open_from_one_that_is_ahead():
    tab = Device("2027-03-10T10:00+00:00").open("?daily=2027-03-09&kind=numbers")
    tab.win()
    week = [state for _, state in tab.scene.trophy["week"]]
    assert week == ["missed", "late", "missed", "ahead", "ahead", "ahead", "ahead"]


def test_a_day_that_was_only_begun_is_not_won():
    tab = Device().open("?daily=2027-03-09&kind=numbers")
    tab.press("hint")
    assert not any(flags & WON for flags in tab.services.records.days().values())
