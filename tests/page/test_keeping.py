"""No game is lost, Undo only goes back, stale work is dropped, and downloads can be retried."""

import json

import pytest
from browser.player import LOST_GAME
from page.device import CONTENT, Device

import knightcore as kc
from knightcore.reasoning.steps import point
from knightcore.rules.reasons import phrase
from web.page.model.opening import empty_game
from web.page.model.words import Phrases

FIVE = "a1 b3 c5 d7 f8"


def test_a_game_that_is_left_during_its_replay_is_on_the_shelf():
    tab = Device().open("?board=8x8")
    tab.tap(FIVE)
    tab.press("solve")
    tab.device.wait(1)
    shown = tab.scene.shown
    tab.do(tab.controller.open, "home")
    assert tab.scene.shown == shown < 64
    tab.do(tab.controller.start, empty_game(5, 5))
    assert [game.shown for game in tab.shelf()] == [shown]


def test_undo_goes_back_along_a_replay_and_redo_forward():
    tab = Device().open("?board=8x8")
    tab.tap(FIVE)
    tab.press("solve", "stop")
    tab.do(tab.referee.replay.seek, 2)
    tab.press("undo")
    assert (tab.seen, tab.scene.buttons["undo"]) == ("a1", "off")
    tab.press("redo")
    assert tab.seen == "a1 b3"
    tab.go("?board=5x5&route=a1")
    tab.win()
    tab.press("solve")
    tab.do(tab.referee.replay.seek, 7)
    tab.press("undo")
    assert tab.scene.shown == 6


@pytest.mark.parametrize("switch", ["onward", "ways"])
def test_a_stopped_replay_has_its_numbers(switch):
    tab = Device().open("?board=5x5&route=a1")
    tab.services.settings.turn(switch, True)
    tab.press("solve")
    tab.device.wait(0.5)
    tab.press("stop")
    assert tab.scene.winning[0] in tab.scene.labels


@pytest.mark.parametrize("moves", ["", "f6 e4 c5"])
def test_another_tabs_restart_does_not_replace_this_position(moves):
    device, seven = Device(), " ".join(LOST_GAME.split()[:7])
    first = device.open()
    first.tap(seven)
    second = device.open()
    second.press("restart")
    second.tap(moves)
    first.front()
    assert (first.seen, second.seen) == (seven, moves)
    assert 7 in [game.shown for game in first.shelf()]


def test_the_shelf_takes_nothing_idle_and_lets_a_game_go():
    tab = Device().open()
    tab.tap("a1 b3")
    tab.press("restart")
    tab.do(tab.controller.start, empty_game(4, 4))
    tab.tap("a1 b3")
    tab.go("?board=5x5")
    assert tab.shelf() == []
    tab.tap("a1")
    for is_kept in (False, True):
        tab.do(tab.controller.shelf.set_kept, tab.game.name, is_kept)
        assert len(tab.shelf()) == is_kept


def test_a_link_opens_what_was_sent_once_the_player_has_left_that_behind():
    link = "?board=6x6&route=a1,b3"
    tab = Device().open(link)
    tab.press("restart")
    tab.tap("f6 e4 c5")
    tab.go(link)
    assert tab.seen == "a1 b3" and [game.shown for game in tab.shelf()] == [3]


def test_a_bigger_board_keeps_the_rule_and_start_elsewhere_says_where():
    tab = Device().open("?board=3x10&closed=1&route=a1")
    tab.win()
    tab.press("bigger")
    assert tab.game.route.position() == kc.Position(kc.Board(6, 6), closed=True)
    tab.go("?board=5x5")
    tab.tap("b5")
    tab.press("rescue")
    tab.says("Start on a ringed square: a5, c5")
    assert len(tab.scene.winning) == 13 and not tab.offers


def test_a_long_tour_that_waits_for_the_solver_shows_its_count():
    tab = Device().open()
    tab.do(tab.controller.start, empty_game(120, 120))
    tab.services.settings.set_calm(True)
    tab.press("solve")
    tab.solver = "slow"
    tab.reload()
    assert (tab.scene.count, tab.offers) == (14_400, [])


@pytest.mark.parametrize("button", ["solve", "hint"])
def test_a_stale_answer_is_dropped(button):
    tab = Device().open("?board=20x20&route=a1")
    tab.is_held = True
    tab.press(button)
    tab.tap("b3")
    tab.is_held = False
    tab.settle()
    assert (tab.game.route.length, tab.verdict, tab.game.hint_stage) == (2, "none", 0)


def test_a_job_that_was_under_way_is_sent_again_after_retry():
    tab = Device().open("?board=20x20&route=a1")
    tab.is_held = True
    tab.press("solve")
    tab.device.wait(9)
    assert tab.scene.data["solver"] == "failed"
    tab.is_held = False
    tab.press("retry")
    assert tab.game.route.length == 400


@pytest.mark.parametrize("fault", ["fails", "hangs", b"<html>", "short"])
@pytest.mark.parametrize(
    ("name", "link"),
    [("levels.json", "level=7"), ("days/numbers-13.txt", "daily=2027-03-09&kind=numbers")],
)
def test_a_link_outlives_a_failed_download(name, link, fault):
    device = Device()
    device.faults[name] = CONTENT[name][:-90] if fault == "short" else fault
    tab = device.open("?" + link)
    device.wait(5)
    tab.reload()
    device.wait(5)
    assert (tab.controller.query(), tab.scene.data["goal"]) == (link, "free")
    device.faults.clear()
    tab.press("retry")
    assert (tab.controller.query(), tab.scene.data["goal"]) == (link, link[:5])


def test_a_sheet_that_waits_for_its_code_says_so_and_a_failure_heals_by_itself():
    device = Device()
    device.faults = {"more.bin": "hangs", "advice.bin": "fails"}
    tab = device.open("?board=5x5&route=a1", "slow")
    tab.press("share")
    device.wait(1)
    assert "Loading" in tab.scene.news
    device.wait(4)
    del device.faults["more.bin"]
    tab.press("retry")
    assert tab.places == ["share"]
    tab.do(tab.controller.back)
    tab.press("hint")
    assert "download failed" in tab.scene.news
    device.faults.clear()
    device.wait(10)
    assert tab.verdict == "solved"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_phrase_is_found_in_its_file_and_a_short_file_is_refused(language):
    data = CONTENT[f"locales/{language}.json"]
    whole, phrases = json.loads(data), Phrases(data)
    assert len(whole) > 600 and {key: phrases[key] for key in whole} == whole
    for damaged in [b"<html>Sign in</html>", *(data[:size] for size in range(0, len(data), 7))]:
        with pytest.raises(ValueError):
            Phrases(damaged)


def test_a_language_is_one_file(tmp_path):
    import assemble

    (tmp_path / "en.json").write_bytes(CONTENT["locales/en.json"])
    (tmp_path / "de.json").write_text(
        json.dumps({"level": "Stufe {n}", "language_name": "Deutsch"})
    )
    device = Device()
    device.files = assemble.content_files(tmp_path)
    tab = device.open("?level=1&lang=de-AT")
    assert (tab.scene.title, tab.scene.lead) == ("Stufe 1", "Ring")


def test_a_solver_that_keeps_failing_is_left_until_it_is_asked_for():
    tab = Device().open("?board=20x20&route=a1", "failed")
    tab.device.wait(600)
    tab.solver = "ready"
    tab.device.wait(600)
    assert tab.scene.data["solver"] == "failed"
    tab.press("solve")
    assert tab.game.route.length == 400


def test_a_large_board_is_given_longer_to_answer():
    tab = Device().open("?board=120x120&route=a1")
    tab.is_held = True
    tab.press("solve")
    tab.device.wait(30)
    assert tab.scene.data["solver"] == "busy"


def test_records_that_cannot_be_read_are_put_aside():
    device = Device()
    device.store["progress"] = "7fromthefuture"
    device.open("?level=1").win()
    assert device.store["unreadable.progress"] == "7fromthefuture"


def test_a_days_first_result_stands():
    records, key = Device().open().services.records, (1, 20_000)
    for result in ((3, 90), (0, 5)):
        records.add_win(key, result, 20_000)
    assert records.entry(key)[1:3] == (3, 90)


def test_the_first_game_to_keep_asks_for_lasting_storage():
    tab = Device().open()
    assert not tab.device.store.is_protected
    tab.tap("a1")
    assert tab.device.store.is_protected


def test_a_hint_outlives_a_reload():
    tab = Device().open("?board=6x6&route=a1")
    tab.press("hint", "hint")
    tab.reload()
    tab.says("Jump to")


def test_stop_drops_a_solve_that_is_under_way():
    tab = Device().open("?board=20x20&route=a1")
    tab.is_held = True
    tab.press("solve", "stop")
    tab.is_held = False
    tab.settle()
    assert tab.game.route.length == 1


def test_share_during_a_replay_is_of_the_whole_tour():
    tab = Device().open("?board=6x6&route=a1")
    tab.press("solve", "share")
    assert tab.game.shown == 36


def test_giving_up_on_the_losing_move_does_not_unsay_the_loss(monkeypatch):
    tab = Device().open()
    gave_up = {"status": "unknown", "kept": None, "steps": [point(phrase("thinking"))]}
    monkeypatch.setattr(tab.services.solver, "explain", lambda *all: all[-1](gave_up))
    tab.tap(LOST_GAME)
    assert tab.scene.data["verdict"] == "impossible"


def test_a_clock_set_back_does_not_make_a_new_game_the_oldest():
    tab = Device().open("?board=5x5")
    tab.tap("a1")
    tab.device.set_time("2020-01-01T00:00+00:00")
    tab.go("?board=7x7")
    tab.tap("a1")
    assert tab.controller.shelf.unfinished()[0] == tab.game.name
