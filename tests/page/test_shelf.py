"""The shelf by itself: what it keeps, what it lets go, and what it takes from elsewhere."""

import json

import pytest
from checker import cases
from page.device import Device, Store

from knightcore.rules.packing import compress, sealed
from web.page.model.opening import empty_game
from web.page.model.saving.carrying import adopt_games
from web.page.model.saving.saves import checksum, dumps, loads
from web.page.model.saving.shelf import Shelf

FREE, DAILY = (case["text"] for case in cases("saves-v1"))


def idle(shelf, rows):
    game = empty_game(rows)
    shelf.save(game)
    return game.name


def on_shelf(store):
    return [key[6:] for key in store if key.startswith("shelf.")]


def test_the_latest_eight_idle_games_are_spare():
    tab = Device().open()
    names = [idle(tab.controller.shelf, rows) for rows in range(3, 15)]
    assert on_shelf(tab.device.store) == names[-8:]
    assert tab.controller.shelf.unfinished() == []


def test_a_full_device_gives_up_its_oldest_spare_game_and_no_more():
    class Small(Store):
        def put(self, key, value):
            self.is_full = key.startswith("shelf.") and key not in self and len(on_shelf(self)) == 3
            return super().put(key, value)

    device = Device()
    device.store = Small()
    shelf = device.open().controller.shelf
    names = [idle(shelf, rows) for rows in range(3, 8)]
    assert on_shelf(device.store) == names[-3:] and not shelf.is_failing


def test_an_entry_has_the_time_in_milliseconds_and_a_damaged_one_is_not_listed():
    tab = Device().open()
    tab.device.wait(1)
    tab.tap("a1 b3")
    mark, time, _ = tab.device.store["shelf." + tab.game.name].split(":", 2)
    assert mark == "keep" and 0 <= int(time) - 1000 * tab.now() < 5
    tab.device.store.update({"shelf.g1": "keep:5", "shelf.g2": "keep:x:1", "shelf.g3": "keep:5:x"})
    assert tab.controller.shelf.unfinished() == [tab.game.name, "g3"]


def test_taking_a_game_off_the_shelf_is_not_another_tabs_move():
    tab = Device().open()
    tab.tap("a1 b3")
    shelf = tab.controller.shelf
    shelf.set_kept(tab.game.name, False)
    assert shelf.unfinished() == [] and not shelf.is_stale(tab.game)
    other = Shelf(tab.services)
    other.set_kept(tab.game.name, True)
    assert other.unfinished() == [tab.game.name]


def test_a_game_that_is_set_aside_is_not_the_one_that_the_bare_address_opens():
    tab = Device().open("?board=5x5&route=a1")
    tab.tap("b3 c5")
    shelf, last = tab.controller.shelf, tab.controller.shelf.last_name()
    shelf.set_aside(tab.game)
    assert shelf.unfinished() == [tab.game.name] and shelf.last_name() == last != tab.game.name


@pytest.mark.parametrize(("link", "games"), [("?board=6x6", 2), ("?practice=a1", 1)])
def test_two_tabs_that_save_at_once_part_only_a_free_game(link, games):
    first = Device().open(link)
    first.tap("b3" if games == 1 else "a1 b3")
    second = Shelf(first.services)
    theirs = second.take(first.game.name)
    first.tap("c5")
    theirs.add_state(theirs.states[theirs.at])
    second.save(theirs)
    assert len(second.unfinished()) == games


def test_version_1_slots_keep_their_address_and_the_last_game():
    tab = Device().open()
    tab.device.store.clear()
    tab.device.store["earlier"], tab.store["tab:board=6x6"] = DAILY, FREE
    shelf = Shelf(tab.services)
    assert [shelf.peek(name).address for name in shelf.unfinished()] == ["board=6x6", ""]
    assert shelf.last_name() == ""


@pytest.mark.parametrize(
    ("about", "fixed", "name", "is_own"),
    [
        ({}, 0, "free", False),
        ({}, 1, "challenge", False),
        ({"painted": False}, 0, "challenge", True),
    ],
)
def test_the_goal_of_a_version_1_game(about, fixed, name, is_own):
    body = json.dumps(json.loads(FREE.split(":", 2)[2]) | {"about": about, "fixed": fixed})
    goal = loads(f"1:{checksum(body)}:{body}").goal
    assert (goal.name, goal.is_own) == (name, is_own)


def test_a_version_1_puzzle_is_known_by_its_fingerprint():
    saved = json.loads(DAILY.split(":", 2)[2]) | {"about": {"level": "medium"}}
    body = json.dumps(saved)
    tab = Device().open("?puzzle=medium&t=" + saved["tracks"][0][0])
    assert loads(f"1:{checksum(body)}:{body}").goal.score.key == tab.score.key


def test_a_link_brings_only_whole_saves_under_proper_names():
    shelf, save = Device().open().controller.shelf, dumps(empty_game())
    text = f"g1 {save}\ngx2 {save}\ng3 {save[:-1]}".encode()
    adopt_games(shelf, f"{len(text)}z{sealed('1', compress(text))}")
    assert shelf.unfinished() == ["g1"]


def test_a_puzzle_is_kept_from_its_first_move_and_not_before():
    tab = Device().open("?daily=2027-03-09")
    assert not tab.game.is_unfinished()
    tab.do(tab.referee.tap, tab.scene.legal[0])
    assert tab.game.is_unfinished()


@pytest.mark.parametrize(("link", "is_won"), [("?daily=2027-03-09", True), ("?level=1", False)])
def test_a_won_puzzle_opens_as_it_was_left_and_a_won_level_afresh(link, is_won):
    tab = Device().open(link)
    tab.win()
    tab.go(link)
    assert tab.game.is_over() == is_won


def test_a_level_that_is_opened_again_keeps_its_moves_and_its_hints():
    tab = Device().open("?level=9")
    tab.press("hint", "hint")
    tab.do(tab.referee.tap, tab.scene.legal[0] if tab.scene.legal else 0)
    seen, hints = tab.seen, tab.score.hints
    other = tab.device.open("?level=9")
    assert (other.seen, other.score.hints) == (seen, hints) and hints


def test_a_game_with_a_result_stays_finished_after_undo():
    tab = Device().open("?level=1")
    tab.win()
    tab.game.undo()
    assert tab.game.is_finished() and not tab.game.is_over()


def test_a_shared_link_goes_on_where_it_was_left():
    link = "?board=5x5&route=a1,b3"
    tab = Device().open(link)
    tab.tap("c5")
    assert tab.device.open(link).seen == "a1 b3 c5"


def test_the_game_that_is_left_is_saved_with_its_clock():
    tab = Device().open("?daily=2027-03-09")
    name = tab.game.name
    tab.ticks = lambda: 20.0  # time passes with no commit
    tab.controller.start(empty_game())
    assert tab.controller.shelf.peek(name).goal.score.milliseconds(0) == 20_000


def test_a_game_that_becomes_worth_keeping_asks_for_lasting_storage_once():
    tab = Device().open()
    tab.tap("a1 b3")
    assert tab.device.store.is_protected
    tab.device.store.is_protected = False
    tab.tap("c5")
    assert not tab.device.store.is_protected
