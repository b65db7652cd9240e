"""Two windows side by side. Both are in sight, so neither is told when the player changes over."""

import pytest
from page.device import Device

NUMBERED = "?daily=2027-01-01&kind=numbers"
TIMED = [NUMBERED, "?daily=2027-03-09", "?practice=a1"]
ANY = [*TIMED, "?level=9", "?game=jumps&level=7", "?game=duel&board=6x6&against=here"]


def move(tab):
    tab.device.wait(1)
    tab.tap_cell(min(tab.scene.legal, default=0))


@pytest.mark.parametrize("link", TIMED)
def test_a_window_whose_clock_stops_does_not_write_over_the_others_move(link):
    device = Device()
    first = device.open(link)
    move(first)
    second = device.open(link)
    first.controller.set_in_sight(True)
    move(second)
    device.tabs.clear()  # the browser is killed, and neither window saves again
    assert device.open(link).scene.count == second.scene.count == first.scene.count + 1


@pytest.mark.parametrize("link", ANY)
def test_a_marked_square_can_be_played_after_the_other_window_has_run_the_clock(link):
    device = Device()
    first = device.open(link)
    move(first)
    second, before = device.open(link), first.game.at
    device.wait(1)
    second.do(second.controller.open, "share")
    move(first)
    assert first.game.at == before + 1


def test_a_number_from_the_strip_stays_in_hand_while_another_window_is_open():
    device = Device()
    first, second = device.open(NUMBERED), device.open(NUMBERED)
    device.wait(1)
    first.controller.set_in_sight(True)
    device.wait(1)
    second.pick(second.scene.strip[-1][0])
    step, cell = second.referee.armed, second.cell("b3")
    second.tap("b3")
    assert second.scene.written == {cell: step}


@pytest.mark.parametrize("link", TIMED)
def test_an_idle_window_writes_nothing_that_could_cross_with_anothers_move(link):
    device = Device()
    tab = device.open(link, "slow")
    move(tab)
    saved = tab.controller.shelf.save_of(tab.game.name)
    device.wait(5)
    tab.controller.commit()  # as when a download ends
    assert tab.controller.shelf.save_of(tab.game.name) == saved
    tab.reload()
    assert tab.score.milliseconds(device.ticks) == 6000


def test_moves_are_still_saved_after_the_games_entry_has_become_unreadable():
    tab = Device().open(NUMBERED)
    move(tab)
    tab.device.store["shelf." + tab.game.name] = "keep:9999999999999:damaged"
    move(tab)
    assert tab.device.open(NUMBERED).scene.written == tab.scene.written
