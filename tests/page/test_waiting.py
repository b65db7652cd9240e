"""Downloads, the worker and the controller, while something is on its way or has failed."""

import datetime
import json
from itertools import pairwise
from unittest.mock import mock_open

import pytest
from page.device import Device, Tab

import knightcore as kc
from web.page.model import words
from web.page.model.downloads import ADVICE, MORE, MOST_RETRIES
from web.page.model.navigation import Navigation
from web.page.model.route import route_of
from web.page.model.solving.solver import Solver
from web.page.model.storage.settings import SWITCHES
from web.page.model.words import Phrases

TODAY = "?daily=2027-03-09"


def noting(monkeypatch, method):
    """The time and the arguments of each call that the model makes."""
    calls, real = [], getattr(Tab, method)

    def note(tab, *arguments):
        calls.append((tab.ticks(), *arguments))
        return real(tab, *arguments)

    monkeypatch.setattr(Tab, method, note)
    return calls


def test_a_download_is_tried_again_ever_later_past_the_caches_and_then_left(monkeypatch):
    tab = Device().open()
    loads = noting(monkeypatch, "load")
    tab.device.faults["file"] = "fails"
    for _ in range(2):
        tab.services.downloads.need("file", lambda: None)
    tab.settle()
    tab.services.downloads.need("file")  # nobody waits for this, so it hurries nothing
    tab.device.wait(1000)
    assert [b[0] - a[0] for a, b in pairwise(loads)] == [10, 20, 30, 40, 50, 60]
    assert [load[2] for load in loads] == [False] + [True] * MOST_RETRIES
    tab.services.downloads.need("file", lambda: None)
    assert len(loads) == MOST_RETRIES + 2


def test_a_worker_is_started_again_ever_later_and_then_left(monkeypatch):
    starts = noting(monkeypatch, "start")
    tab = Device().open(solver="failed")
    tab.device.wait(1000)
    assert [b[0] - a[0] for a, b in pairwise(starts)] == [10, 20, 30, 40, 50, 60]
    tab.arrive()
    tab.solver = "failed"
    del starts[:]
    tab.do(tab.services.solver.start)
    tab.device.wait(15)
    assert [start[0] for start in starts] == [1000, 1010]


def test_progress_takes_retry_away_and_a_whole_download_is_given_time_to_start():
    tab = Device().open(solver="slow")
    solver = tab.services.solver
    tab.tap("a1")
    for share, stalls in ((0.5, True), (1, False)):
        tab.device.wait(5)
        assert (tab.scene.news, tab.scene.buttons["retry"]) == (
            "The full solver has not loaded.",
            "on",
        )
        solver.on_progress(share)
        assert (tab.scene.news, tab.scene.buttons["retry"]) == ("", "hidden")
        tab.device.wait(5)
        assert solver.can_retry == stalls


@pytest.mark.parametrize(
    ("solver", "news"),
    [("slow", "Loading the solver…"), ("failed", "The solver failed to load or stopped")],
)
@pytest.mark.parametrize(
    ("size", "rules", "waits"),
    [((16, 16), {}, False), ((17, 16), {}, True), ((6, 6), {"symmetry": "half"}, True)],
)
def test_only_a_large_or_patterned_board_waits_for_the_worker(solver, news, size, rules, waits):
    tab, answers = Device().open(solver=solver), []
    route = route_of(kc.Position(kc.Board(*size), ["a1"], **rules))
    tab.services.solver.judge("main", route, False, answers.append)
    assert tab.services.solver.needs_worker("main") == waits
    assert not tab.services.solver.needs_worker("sheet")
    tab.settle()
    tab.controller.commit()
    assert (tab.scene.news == news, len(answers)) == (waits, not waits)


@pytest.mark.parametrize(("area", "state"), [(10_000, "failed"), (10_001, "ready")])
def test_the_worker_has_eight_seconds_unless_the_board_is_large(area, state):
    tab = Device().open()
    tab.is_held, solver = True, tab.services.solver
    solver.expect_board(area)
    solver.count(tab.scene.route, [0], print)
    tab.device.wait(8)
    assert solver.state == state and solver.needs_worker("moves") == (state == "failed")


def test_the_newest_job_goes_first_and_each_request_is_sent_once(monkeypatch):
    tab, sent = Device().open(), []
    tab.do(tab.services.downloads.need, ADVICE)
    monkeypatch.setattr(tab, "send", lambda text, _: sent.append(json.loads(text)))
    solver = tab.services.solver
    solver.count(tab.scene.route, [0], print)
    solver.qr("text", print)
    for _ in range(3):
        solver.on_reply('{"done": false, "answer": null, "error": null}', {})
    assert [(each["channel"], bool(each["request"])) for each in sent] == [
        ("moves", True),
        ("sheet", True),
        ("moves", False),
        ("sheet", False),
    ]


def test_a_jobs_error_goes_to_its_own_handler():
    tab, errors = Device().open(), []
    tab.services.solver.read("hello", (6, 6), "", 0, print, errors.append)
    tab.settle()
    assert [error["key"] for error in errors] == ["text_unknown"] and not tab.services.notice


def test_a_new_release_is_offered_and_retry_loads_it():
    tab, reloads = Device().open(), []
    assert tab.scene.buttons["retry"] == "hidden"
    tab.services.downloads.notice_release(lambda: reloads.append(1))
    assert "updated" in tab.scene.news
    tab.press("retry")
    assert reloads == [1]


@pytest.mark.parametrize(("seconds", "arrives"), [(3, True), (3.1, False)])
def test_a_move_after_three_seconds_of_waiting_drops_what_was_asked_for(seconds, arrives):
    tab = Device().open()
    tab.is_held = True
    tab.open_puzzle("shape", "easy")
    tab.device.wait(1)
    tab.controller.commit()
    tab.device.wait(seconds - 1)
    assert (tab.scene.buttons["stop"], tab.scene.buttons["resume"]) == ("on", "hidden")
    tab.tap("a1")
    assert tab.controller.opener.is_making() == arrives


def test_a_command_is_shown_once():
    tab, scenes = Device().open(), []
    tab.controller.viewers.append(scenes.append)
    tab.controller.do(lambda: (tab.services.changed(), tab.services.changed()))
    assert len(scenes) == 1


def test_the_clock_stops_when_its_game_is_left_and_can_be_hidden():
    tab = Device().open(TODAY)
    score = tab.score
    tab.device.wait(7)
    assert score.is_running()
    tab.win()
    assert tab.scene.clock == (7000, False)
    for is_shown in (False, True):
        tab.do(tab.controller.press, "clock")
        tab.reload()
        assert (tab.scene.clock is not None) == is_shown
    tab.go("?daily=2027-03-08")
    score = tab.score
    tab.do(tab.controller.follow, {"board": "5x5"})
    assert not score.is_running()


def test_the_clock_runs_in_the_tab_that_is_being_played():
    first = Device().open(TODAY)
    second = first.device.open(TODAY)
    first.front()
    second.do(second.referee.tap, second.scene.legal[0])
    assert (first.score.is_running(), second.score.is_running()) == (False, True)
    first.do(lambda: None)
    assert first.seen == second.seen and first.score.is_running()


def test_a_plain_game_has_none_of_the_special_looks():
    tab = Device().open()
    tab.tap("a1 b3")
    assert [name for name, value in vars(tab.scene).items() if value is True] == []
    assert not tab.controller.view.is_painting()


@pytest.mark.parametrize(
    ("before", "place", "after", "closed"),
    [
        (["home"], "share", ["home", "share"], []),
        (["home", "import"], "framing", ["import", "framing"], ["import", "framing"]),
        (["import", "framing"], "editor", ["import", "editor"], ["import", "editor"]),
        (["framing", "home", "share"], "home", ["framing", "home"], ["framing"]),
    ],
)
def test_a_sheet_opens_over_what_is_there_and_a_view_replaces_sheets(before, place, after, closed):
    tab = Device().open()
    navigation = Navigation(tab.services, lambda _, places: places)
    tab.do(navigation.go, before)
    tab.do(navigation.open, place)
    assert navigation.places == after
    tab.do(navigation.close_sheets)
    assert navigation.places == closed


@pytest.mark.parametrize(
    ("place", "kinds"), [("home", []), ("lobby", ["duel"]), ("editor", ["copied", "numbers"])]
)
def test_a_place_fetches_only_the_code_that_it_needs(monkeypatch, place, kinds):
    tab = Device().open()
    tab.store.put("lobby", "duel")
    loads = noting(monkeypatch, "load")
    tab.do(Navigation(tab.services, lambda _, places: places).open, place)
    assert [load[1] for load in loads] == [MORE, *(f"games/{kind}.bin" for kind in kinds)]


def test_a_sheets_work_is_dropped_only_when_the_sheet_goes():
    tab = Device().open()
    tab.do(tab.controller.open, "home")
    tab.is_held = True
    tab.services.solver.qr("text", print)
    for places, is_working in ((["home"], True), ([], False)):
        tab.do(tab.controller.navigation.go, places)
        assert tab.services.solver.is_working("sheet") == is_working


def puzzle_link(rows, cols, route=("a1",), **rules):
    return "?puzzle=easy&t=" + kc.to_link(kc.Position(kc.Board(rows, cols), route, **rules))


def copied_link(route, real):
    return f"?t={kc.to_link(kc.Board(5, 5, ['b3']), route)}&of={kc.to_link(kc.Board(*real))}"


@pytest.mark.parametrize(
    ("link", "opens"),
    [
        (puzzle_link(8, 8), True),
        (puzzle_link(3, 9), False),
        (puzzle_link(5, 5, (), clues={1: "a1"}), True),
        (puzzle_link(5, 5, (), clues={2: "b3"}), False),
        (copied_link(["a1"], (5, 5)), True),
        (copied_link(["a1"], (5, 6)), False),
        (copied_link([], (5, 5)), False),
        ("?level=1&time=1", True),
        ("?level=1&time=0", False),
        ("?level=1&time=999999", True),
        ("?level=1&time=1000000", False),
        ("?level=", False),
    ],
)
def test_a_link_at_the_edge_of_what_makes_sense(link, opens):
    tab = Device().open(link)
    assert (tab.services.notice is None) == opens


def test_a_copied_games_knight_cannot_be_undone_but_its_moves_can():
    tab = Device().open(copied_link(["a1", "c2"], (5, 5)))
    for _ in range(2):
        tab.do(tab.controller.press, "undo")
    assert tab.seen == "a1"


def test_a_chosen_language_leaves_the_address():
    tab = Device().open("?lang=zh")
    tab.do(tab.services.settings.speak, "en")
    assert tab.controller.query() == ""


def test_the_seed_differs_from_one_millisecond_to_the_next():
    tab = Device("1970-01-12T13:46:41.5+00:00").open()  # a million seconds, and 1.5
    assert tab.services.seed() == 1500


def test_a_switch_is_off_until_it_is_turned_on_and_then_outlives_a_reload():
    tab = Device().open()
    assert not any(map(tab.services.settings.is_on, SWITCHES))
    tab.services.settings.turn("sound", True)
    tab.reload()
    assert list(filter(tab.services.settings.is_on, SWITCHES)) == ["sound"]


@pytest.mark.parametrize("data", [b"{}", b'["undo"]'])
def test_a_language_file_with_no_phrases_is_damaged(data):
    with pytest.raises(ValueError, match="not a language"):
        Phrases(data)


def test_a_bundle_brings_its_phrases(monkeypatch):
    opened = mock_open(read_data=b'{"pass": "Pass"}')
    monkeypatch.setattr(words, "_bundles", set())
    monkeypatch.setattr(words, "open", opened, raising=False)
    words.add_bundle("games/duel.bin")
    assert Phrases(b'{"undo": "Undo"}')["pass"] == "Pass"
    opened.assert_called_once_with("/page/phrases/duel/en.json", "rb")


def test_news_of_a_job_is_passed_on_only_when_there_is_some(monkeypatch):
    tab, news = Device().open(), []
    tab.do(tab.services.downloads.need, ADVICE)
    monkeypatch.setattr(tab, "send", lambda *_: None)
    tab.services.solver.race({}, news.append)
    for answer in (None, {"runs": 1}):
        tab.services.solver.on_reply(
            json.dumps({"done": False, "answer": answer, "error": None}), {}
        )
    assert news == [{"runs": 1}]


def test_a_question_that_the_page_can_answer_does_not_load_the_worker(monkeypatch):
    tab, answers = Device().open(), []
    starts = noting(monkeypatch, "start")
    solver = Solver(tab, tab, tab.services.downloads, lambda: None, print)
    solver.judge("main", tab.scene.route.extend(0), False, answers.append)
    tab.settle()
    assert (len(answers), starts, solver.can_retry) == (1, [], False)


def test_the_clock_is_covered_while_the_next_game_is_fetched():
    tab = Device().open(TODAY)
    tab.device.faults["levels.json"] = "hangs"
    tab.do(tab.controller.follow, {"level": "1"})
    assert tab.scene.is_covered and not tab.score.is_running()


def test_a_replay_is_paused_when_its_tab_is_hidden():
    tab = Device().open("?board=5x5&route=a1")
    tab.press("solve")
    tab.front()
    assert tab.scene.is_replaying
    tab.hide()
    assert not tab.scene.is_replaying


def test_a_link_to_a_board_too_large_for_the_page_is_refused():
    huge = kc.to_link(kc.Board(10_000, 10_000))
    for link in (f"?t={huge}", f"?t={kc.to_link(kc.Board(5, 5), ['a1'])}&of={huge}"):
        assert Device().open(link).services.notice[1]["key"] == "board_limit"


@pytest.mark.parametrize("kind", ["shape", "numbers"])
@pytest.mark.parametrize("date", ["2026-12-31", "2027-01-01"])
def test_the_days_on_either_side_of_the_first_listing_have_the_librarys_puzzle(date, kind):
    tab = Device().open(f"?daily={date}&kind={kind}")
    wanted = kc.daily(datetime.date.fromisoformat(date), kind=kind)
    assert (tab.position().board, tab.position().clues) == (wanted.board, wanted.clues)
