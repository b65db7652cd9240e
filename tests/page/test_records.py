"""Known answers for the records, the score and what a goal says of them."""

import json

import pytest
from checker import cases
from page.device import Device

import knightcore as kc
from knightcore.puzzles.catalogue import FIRST_NUMBERED
from web.page.model.goals.goal import Course
from web.page.model.goals.level import MAIN_COURSE, LevelGoal, PracticeGoal
from web.page.model.goals.puzzle import DailyGoal, PuzzleGoal
from web.page.model.goals.results import help_text
from web.page.model.goals.score import Score
from web.page.model.lobbies import level_row, tabs
from web.page.model.storage.records import (
    DAYS,
    GIVEN_AWAY,
    LEVELS,
    NUMBERED_DAYS,
    ON_TIME,
    SHORT_OF_BEST,
    SKIPPED,
    STARTS,
    WON,
    decode,
)
from web.page.model.words import clock_text, direction_text, names_text

TODAY = 20886  # Tuesday, 9 March 2027
MINUTE = TODAY * 1440 + 600
IN_TIME = WON | ON_TIME
SHORT_COURSE = Course(12, 3, "level_names", {"game": "duel"}, "rg")


@pytest.fixture
def tab():
    return Device().open(solver="slow")


@pytest.fixture
def records(tab):
    return tab.services.records


def won(seconds, hints=0, flags=WON):
    return flags, hints, seconds, 0, 0


@pytest.mark.parametrize(
    ("table", "a", "b", "merged"),
    [
        (DAYS, (GIVEN_AWAY, 1, 9, 3, 0), (0, 2, 5, 7, 0), (GIVEN_AWAY, 2, 9, 7, 0)),
        (DAYS, (0, 1, 0, 0, 0), (WON, 0, 30, 2, 9), (WON, 0, 30, 2, 9)),
        (DAYS, (SKIPPED, 0, 0, 0, 0), (WON, 0, 30, 2, 9), (WON | SKIPPED, 0, 30, 2, 9)),
        # A day keeps its first win, or else the worse. A win with no time comes last.
        (DAYS, (WON, 0, 30, 0, 8), (WON, 1, 50, 0, 9), None),
        (DAYS, (WON, 0, 30, 0, 9), (WON, 0, 0, 1, 0), None),
        (DAYS, (WON, 2, 30, 0, 0), (WON, 1, 50, 0, 0), None),
        (DAYS, (WON, 1, 50, 0, 0), (WON, 1, 30, 4, 0), None),
        (DAYS, (WON, 1, 30, 4, 0), (IN_TIME, 1, 30, 0, 0), None),
        (DAYS, (IN_TIME, 1, 30, 0, 0), (WON, 1, 30, 0, 0), None),
        # A level keeps its best.
        (LEVELS, (WON, 0, 50, 0, 9), (WON, 1, 30, 0, 8), None),
        (LEVELS, (WON, 3, 50, 0, 9), (WON, 0, 0, 1, 0), None),
        (LEVELS, (WON, 3, 50, 0, 9), (WON | SHORT_OF_BEST, 0, 30, 0, 0), None),
        (LEVELS, (IN_TIME, 0, 50, 0, 9), (WON, 0, 50, 0, 9), None),
    ],
)
def test_two_entries_merge_alike_in_either_order(records, table, a, b, merged):
    """With no `merged`, the first is kept whole."""
    records.merge({(table, 1): a, (table, 2): b})
    records.merge({(table, 1): b, (table, 2): a})
    assert decode(records.code()) == {(table, 1): merged or a, (table, 2): merged or a}


def test_a_win_is_kept_with_its_minute_and_help_with_nothing_else(records):
    records.add_help((DAYS, TODAY), 1, False)
    assert records.entry((DAYS, TODAY)) == (0, 1, 0, 0, 0)
    records.add_win((DAYS, TODAY), (1, 40), TODAY, 3)
    assert records.entry((DAYS, TODAY)) == (IN_TIME, 1, 40, 3, MINUTE)


def test_earlier_records_gain_nothing_that_they_did_not_hold(tab, records):
    early = {"easy": [1, 40, 7], "medium": [0, -1, 2], "hard": [0, 1.5, 2]}
    tab.device.store["records"] = json.dumps(early | {"daily": [TODAY, 2, 1, 90]})
    assert records.entries() == {
        (5, 0): won(40, 1),
        (6, 0): (0, 7, 0, 0, 0),
        (DAYS, TODAY): won(90, 1, IN_TIME),
        (DAYS, TODAY - 1): won(0, 0, IN_TIME),
    }
    [code] = [case["text"] for case in cases("records") if case["key"] == "progress"]
    assert {entry[3:] for entry in decode(code).values()} == {(0, 0)}


def test_the_best_result_is_of_one_kind_and_difficulty(records):
    records.merge({(9, 1): won(20, 1), (9, 2): won(70), (9, 3): won(0, 0, 0), (8, 1): won(5)})
    assert records.best("numbers", "medium") == ((0, 70), 2)
    assert records.best("shape", "medium") == (None, 0)
    assert PuzzleGoal("numbers", "medium", 2, {}).score.key == (9, 2)


@pytest.mark.parametrize(
    ("time", "day", "counts"),
    [("02:59", -1, True), ("03:00", -1, False), ("10:00", 1, True), ("10:00", 2, False)],
)
def test_a_day_counts_from_a_day_early_until_three_hours_late(tab, records, time, day, counts):
    tab.device.set_time(f"2027-03-09T{time}+00:00")
    assert records.would_count(TODAY + day, TODAY + day) == counts


def test_a_date_that_a_journey_east_jumps_is_skipped_and_keeps_the_streak(tab, records):
    tab.device.set_time("2027-03-07T23:00-10:00")
    records.add_win((DAYS, TODAY - 2), (0, 9), 0)
    tab.device.set_time("2027-03-09T09:00+12:00")
    assert records.streak() == 1
    records.add_win((DAYS, TODAY), (0, 9), 0)
    assert (records.entry((DAYS, TODAY - 1)), records.streak()) == ((SKIPPED, 0, 0, 0, 0), 2)


@pytest.mark.parametrize(
    ("days", "streak"),
    [([-2, -3], 0), ([-1, -2, -9], 2), ([-9, 0, 1], 2), ([-9, 4, 5, 6], 3), ([-1, -2, 5], 2)],
)
def test_the_streak_ends_today_yesterday_or_on_a_later_day_that_was_won(records, days, streak):
    records.merge({(DAYS, TODAY + day): won(9, 0, IN_TIME) for day in days})
    assert records.streak() == streak


def test_habits_are_the_days_played_the_best_streak_and_the_lower_median(records):
    assert records.habits(DAYS) == (0, 0, 0)
    times = {1: 40, 2: 10, 3: 0, 5: 30, 6: 20}
    records.merge({(DAYS, day): won(time, 0, IN_TIME) for day, time in times.items()})
    assert records.habits(DAYS) == (5, 3, 20)
    records.merge({(DAYS, 9): won(50), (NUMBERED_DAYS, 4): won(99, 0, IN_TIME)})
    assert records.habits(DAYS) == (7, 6, 30)


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ([61, 80, 70], "Your fastest of 4 like it"),
        ([60, 80, 70], "You usually take 1:10 on these"),
        ([10, 20, 30, 90], "You usually take 0:20 on these"),
    ],
)
def test_a_minute_is_compared_with_the_others_of_its_kind(records, others, words):
    for goal in (
        PuzzleGoal("shape", "easy", 0, {"result": [0, 60]}),
        DailyGoal("shape", TODAY - 9, {"result": [0, 60]}),
    ):
        table, number = goal.score.key
        records.merge({(table, number): won(60, 0, IN_TIME)})
        records.merge({(table, n): won(time) for n, time in enumerate(others, 1)})
        assert goal.verdict(records)[1:] == [words]


@pytest.mark.parametrize(
    ("day", "flags", "rival", "words"),
    [
        (0, IN_TIME, None, ["No hints · Streak 1", "Next puzzle in 14 h 0 min"]),
        (0, IN_TIME, [0, 60], ["No hints · Streak 1", "Tied with your friend: 1:00, no hints."]),
        (-1, IN_TIME, None, ["No hints · Streak 1"]),
        (-5, WON, None, ["No hints", "The streak counts only on the day."]),
        (
            -5,
            WON,
            [0, 59],
            [
                "No hints",
                "Your friend did better: 0:59, no hints.",
                "The streak counts only on the day.",
            ],
        ),
    ],
)
def test_what_is_said_under_a_days_win(records, day, flags, rival, words):
    goal = DailyGoal("shape", TODAY + day, {"result": [0, 60], "rival": rival})
    records.merge({goal.score.key: won(60, 0, flags)})
    assert goal.verdict(records) == words


def test_a_days_heading_and_what_it_offers(tab, records):
    def offers(day):
        return [offer for offer, _ in DailyGoal("shape", day, {}).afterwards(records)]

    assert DailyGoal("shape", TODAY, {}).greeting(records) == ""
    assert DailyGoal("numbers", TODAY, {}).greeting(records).startswith("#")
    assert DailyGoal("shape", TODAY - 5, {"rival": [0, 9]}).greeting(records).startswith("To beat")
    for day, name in ((FIRST_NUMBERED, " #1 · "), (FIRST_NUMBERED - 1, " 202")):
        assert name in DailyGoal("numbers", day, {"result": [0, 9]}).invitation()[0]
    assert (offers(TODAY), offers(TODAY - 1)) == (["send", "onward"], ["send", "today"])
    records.merge({(DAYS, TODAY): won(9)})
    assert offers(TODAY - 1) == ["send", "onward"]


def test_the_invitation_to_todays_puzzle_says_how_far_it_is(tab):
    assert dict(tab.scene.offers)["today"] == "Today's puzzle"
    tab.press("today")
    tab.device.wait(15)
    tab.hide()
    tab = tab.device.open()
    assert dict(tab.scene.offers)["today"] == "Today: continue"
    tab.do(tab.services.settings.speak, "zh")
    assert not dict(tab.scene.offers)["today"].isascii()


@pytest.mark.parametrize(("wins", "level"), [([], 1), ([2], 3), ([1, 3], 2), ([1, 2, 3], 0)])
def test_the_next_level_is_after_the_last_won_or_else_the_first_gap(records, wins, level):
    records.merge({(SHORT_COURSE.table, n): won(9) for n in wins})
    assert SHORT_COURSE.next_level(records) == level


def test_a_course_has_a_button_for_each_level_and_leads_on_from_the_last(records):
    assert [SHORT_COURSE.colour(n) for n in (1, 2, 3)] == ["r", "g", "none"]
    opened = [item["opens"] for item in level_row(SHORT_COURSE, "")["items"]]
    assert opened == [{"game": "duel", "level": n} for n in "123"]
    for course, level, hints, offers in (
        (SHORT_COURSE, 2, 0, ["Next level", "Share"]),
        (SHORT_COURSE, 3, 1, ["Play on", "Again, unaided"]),
        (MAIN_COURSE, 54, 0, ["Call a start", "Share"]),
    ):
        goal = LevelGoal(course, level, {"result": [hints, 9]})
        assert [label for _, label in goal.afterwards(records)] == offers


@pytest.mark.parametrize(("count", "style"), [(5, "tabs"), (6, "sizes")])
@pytest.mark.parametrize(("before", "after"), [("3", "3"), ("9", "1")])
def test_a_lobbys_choice_is_kept_if_it_is_on_offer(count, style, before, after):
    choices = {"size": before}
    row = tabs(choices, "size", "", [(str(n), "") for n in range(count)], "1")
    assert [item["sets"] for item in row["items"] if item["is_on"]] == [("size", after)]
    assert (choices, row["style"]) == ({"size": after}, style)


def test_practice_calls_a_start_that_is_not_yet_won_and_may_be_bettered(tab, records):
    records.merge({(STARTS, cell): won(9) for cell in range(64) if cell != 62})
    for _ in range(2):
        tab.device.wait(0.001)
        tab.go("?practice=any")
        assert (tab.seen, tab.scene.title, tab.position().board) == (
            "g1",
            "From g1",
            kc.Board(8, 8),
        )
    assert not PracticeGoal(0, {}).score.lasts


def test_a_score_takes_up_what_the_records_know(tab, records):
    records.merge({(DAYS, 1): (0, 2, 9, 0, 0), (DAYS, 2): won(0), (DAYS, 3): won(40, 1)})
    scores = [Score((DAYS, day), True, {"hints": 1}) for day in (1, 2, 3)]
    for score in scores:
        score.take_up(tab.services, True, (1, 40))
    assert [(score.hints, score.result, score.rival) for score in scores] == [
        (2, None, (1, 40)),
        (1, None, (1, 40)),
        (1, (1, 40), None),
    ]


def test_help_in_one_course_is_not_charged_to_another(tab):
    Score((LEVELS, 1), False, {}).charge(tab.services, 0, 0)
    scores = [Score(key, False, {}) for key in ((LEVELS, 1), (SHORT_COURSE.table, 1))]
    for score in scores:
        score.take_up(tab.services, True, None)
    assert [score.hints for score in scores] == [1, 0]


def test_a_score_stops_its_clock_and_shows_each_tenth(tab):
    score, shown = Score((LEVELS, 1), False, {}), Score((LEVELS, 2), False, {})
    for share in (0.35, 1):
        score.note_correction(share)
    score.finish(tab.services, True)
    shown.give_away(tab.services)
    assert not (score.is_running() or shown.is_running())
    assert (score.result, score.pattern()) == ((0, 1), "🟩🟩🟩🟨🟩🟩🟩🟩🟩🟨")
    assert Score((LEVELS, 1), False, {"result": [1, 9]}).pattern() == ""


def test_numbers_in_words(tab):
    assert [help_text(0, 1), help_text(2, 2)] == [
        "no hints, 1 correction",
        "2 hints, 2 corrections",
    ]
    assert [clock_text(59), clock_text(60), clock_text(3601)] == ["0:59", "1:00", "60:01"]
    assert [direction_text(1, -2), direction_text(-2, 1)] == ["1 down, 2 left", "2 up, 1 right"]
    row = "a1, b1, c1, d1, e1, f1, g1, h1"
    assert [names_text(kc.Board(1, 9), range(n)) for n in (8, 9)] == [row, row + "…"]
