"""A numbered puzzle is solved by writing numbers, and its hints can be followed."""

import datetime
import itertools
import random
import re

import pytest
from page.device import Device

import knightcore as kc
from knightcore.rules.board import neighbours
from web.page.games.numbers.hints import LESSONS

MONDAY = "?daily=2027-03-08&kind=numbers"
SMALL = "?board=5x5&clues=1:a1,3:c5,6:b1,25:a5"
SLIP = "1:a1,9:a3,11:d2,13:e3,17:d6,19:c3,21:b6,23:b2,24:d1,26:e2,30:a2,33:f4"


def written(tab):
    cols, rows = tab.scene.route.board.cols, tab.scene.route.board.rows
    return {f"{chr(97 + c % cols)}{rows - c // cols}": n for c, n in tab.scene.written.items()}


def answer(tab):
    return dict(enumerate(kc.solve(tab.position()).tour.names, 1))


def follow_a_hint(tab):
    """By its words alone. Returns the heading of its first stage."""
    tab.press("hint")
    first = tab.scene.lead
    for _ in range(2):
        if "rub-out" in tab.offers:
            tab.press("rub-out")
            return first
        if not tab.scene.lead.startswith("Tap "):
            assert tab.scene.noticed and len(tab.scene.detail.split()) <= 26
            tab.press("hint")
    name, step = re.fullmatch(r"Tap (\w+) to write (\d+)", tab.scene.lead).groups()
    tab.tap(name)
    assert "won" in tab.scene.data or written(tab)[name] == int(step)
    return first


@pytest.mark.parametrize("week", range(8))
def test_the_words_of_the_hints_win_every_daily_without_the_worker(week):
    for day in range(7 * week, 7 * week + 7):
        date = datetime.date(2026, 12, 21) + datetime.timedelta(day)
        tab = Device().open(f"?daily={date}&kind=numbers", "slow")
        assert tab.position() == kc.daily(date, kind="numbers")
        while "won" not in tab.scene.data:
            follow_a_hint(tab)
            assert "search" not in tab.scene.detail
        tab.says("Puzzle solved")


def test_numbers_are_written_from_any_number_in_either_direction():
    tab = Device().open(SMALL)
    tab.tap("b1")
    tab.says("From 6, write 7.*Tap 6 again to write 5")
    assert set(tab.scene.ghosts.items()) == {(tab.cell(n), 7) for n in ("a3", "c3", "d2")}
    tab.tap("a3 c4 b1 d2")
    assert written(tab) == {"a3": 7, "c4": 8, "d2": 5}
    tab.tap("e4")
    assert written(tab)["e4"] == 4
    tab.says("From 3, write 2")  # the hold has moved along the numbers that joined up
    assert (tab.scene.data["filled"], tab.scene.data["visited"]) == (8, 1)
    tab.tap("b3")
    assert tab.scene.data["visited"] == 8


def test_one_tap_turns_the_direction_and_a_drag_writes_a_run():
    tab = Device().open(SMALL)
    for at, name in enumerate("b1 b1 c1 c2 d2 d3 e3 e4".split()):
        tab.do(tab.referee.stroke, tab.cell(name), at < 2)
    assert written(tab) == {"d2": 5, "e4": 4}
    tab.do(tab.referee.take_back_stroke)
    assert written(tab) == {}


def test_any_number_goes_anywhere_and_can_be_changed_rubbed_out_and_brought_back():
    tab = Device().open(SMALL)
    history = [{}]
    for action, after in (
        (lambda: (tab.tap("e5"), tab.pick(17)), {"e5": 17}),
        (lambda: (tab.pick(20), tab.tap("e1")), {"e5": 17, "e1": 20}),
        (lambda: (tab.tap("e5"), tab.pick(11)), {"e5": 11, "e1": 20}),
        (lambda: tab.type("c3=20"), {"e5": 11, "c3": 20}),
        (lambda: (tab.tap("e5"), tab.pick("")), {"c3": 20}),
        (lambda: tab.press("restart"), {}),
    ):
        action()
        assert written(tab) == after
        assert not {key[0] for key in tab.scene.strip} & set(map(str, after.values()))
        history.append(after)
    tab.reload()
    for before in reversed(history[:-1]):
        tab.press("undo")
        assert written(tab) == before


@pytest.mark.parametrize(
    ("typed", "words"),
    [("a1=2", "1 is given, on a1"), ("e5=3", "3 is given, on c5"), ("e5=26", "from 1 to 25")],
)
def test_what_cannot_be_written_says_why(typed, words):
    tab = Device().open(SMALL)
    tab.type(typed)
    tab.says(words)
    assert written(tab) == {}


def test_digits_make_one_number_and_take_nothing_on_the_way():
    tab = Device().open(SMALL)
    tab.type("b3=2")
    for name, digits in (("e5", "17"), ("e1", "24")):
        for digit in digits:
            tab.do(tab.referee.key, tab.cell(name), digit)
    assert written(tab) == {"b3": 2, "e5": 17, "e1": 24}
    tab.press("undo")
    tab.do(tab.referee.key, tab.cell("b3"), "Backspace")
    assert written(tab) == {"e5": 17}


def test_the_last_right_number_wins_in_any_order_and_a_wrong_grid_says_where():
    tab = Device().open(MONDAY, "slow")
    left = [(n, name) for n, name in answer(tab).items() if n not in tab.position().clues]
    random.Random(1).shuffle(left)
    (a, x), (b, y) = left[:2]
    tab.type(" ".join(f"{name}={n}" for n, name in [(a, y), (b, x), *left[2:]]))
    tab.says(r"full, but not right.*\d+ and \d+ are not a jump apart")
    assert tab.cell(x) in tab.scene.trouble and tab.score.result is None
    tab.type(f"{x}={a} {y}={b}")
    tab.says("Puzzle solved.*No hints, 1 correction")
    assert tab.scene.data["won"] == "yes"


def test_a_hint_points_at_the_first_wrong_number_and_costs_one():
    tab = Device().open(MONDAY, "slow")
    left = [(n, name) for n, name in answer(tab).items() if n not in tab.position().clues]
    tab.type(f"{left[0][1]}={left[0][0]} {left[5][1]}={left[9][0]} {left[2][1]}={left[2][0]}")
    tab.press("hint", "hint")
    tab.says(f"{left[9][0]} on {left[5][1]} is wrong")
    assert (tab.scene.trouble, tab.verdict) == ([tab.cell(left[5][1])], "impossible")
    tab.press("rub-out")
    assert len(written(tab)) == 2 and tab.score.hints == 1


def test_a_number_of_another_answer_is_not_called_wrong():
    tab = Device().open("?board=5x5&clues=1:a1")
    for name in ("b3", "c2"):
        tab.type(name + "=2")
        tab.press("hint")
        assert tab.verdict == "solved"
    while "won" not in tab.scene.data:
        follow_a_hint(tab)


@pytest.mark.parametrize(("level", "key"), LESSONS.items())
def test_a_level_teaches_its_deduction_and_what_it_says_wins_with_no_hint(level, key):
    tab, taught = Device().open(f"?level={level}", "slow"), 0
    right = answer(tab)
    while "won" not in tab.scene.data:
        fact = tab.referee._hint["point"]
        assert tab.scene.noticed and tab.scene.detail
        taught += fact["said"]["key"] == key and bool(tab.scene.new_links)
        for step, cell in fact["numbers"]:
            assert tab.cell(right[step]) == cell
            tab.type(f"{right[step]}={step}")
    assert taught and tab.score.result[0] == 0


def test_the_rules_are_on_show_on_any_day_and_nothing_leads_away():
    for link in (MONDAY, "?daily=2027-03-09&kind=numbers", SMALL):
        tab = Device().open(link)
        tab.says("Fill in 1 to")
        assert tab.offers == []


def test_a_hard_day_offers_a_small_lesson_until_a_numbered_puzzle_is_won():
    friday = "?daily=2027-03-12&kind=numbers"
    tab = Device().open(friday)
    tab.says("Fill in 1 to")
    assert tab.scene.main_offer == ""  # the puzzle itself stays the main thing to do
    tab.press("learn-numbers")
    assert tab.game.kind == "numbers" and tab.game.total < 36
    tab.win()
    tab.go(friday)
    assert tab.offers == []


def test_a_number_that_a_hint_called_wrong_is_not_suggested_there_again():
    tab = Device().open(MONDAY)
    answer = kc.solve(tab.game.puzzle.blank).tour.cells.tolist()
    step, wrong = next(
        (at + 2, cell)
        for at, before in enumerate(answer[:-1])
        if before in tab.game.given and tab.game.is_missing(at + 2)
        for cell in neighbours(tab.game.board, before)
        if tab.game.is_empty(cell) and cell != answer[at + 1]
    )
    tab.do(tab.referee.write, wrong, step)
    tab.press("hint", "rub-out")
    assert answer[step - 1] in tab.scene.ghosts and wrong not in tab.scene.legal


def test_the_number_that_closes_a_gap_is_offered_first():
    tab = Device().open("?daily=2027-01-01&kind=numbers")
    tab.tap("e4")  # a jump from 31 and from 33
    assert [key[0] for key in tab.scene.strip[:3]] == ["32", "6", "8"]
    tab.tap("g7")  # 2, 4, 6 and 8 each have a neighbour that is no jump from here
    assert [key[0] for key in tab.scene.strip[:2]] == ["5", "9"]


def test_todays_puzzle_is_offered_once():
    tab = Device("2027-01-01T10:00+00:00").open("?daily=2027-01-01&kind=numbers")
    tab.tap("b3")
    tab.go("")
    assert tab.scene.offers[0] == ("today", "Today: continue") and "go-on" not in tab.offers


def test_forward_to_a_sheet_waits_for_the_game_that_it_is_about():
    device = Device()
    device.faults["games/numbers.bin"] = "hangs"
    tab = device.open(MONDAY)
    tab.do(tab.controller.go, ["share"])
    assert tab.scene is None
    device.faults.clear()
    device.wait(5)
    assert tab.controller.navigation.places == ["share"]


def test_a_look_at_home_leaves_the_greeting_and_a_move_ends_it():
    tab = Device().open()
    tab.tap("a1")
    tab.go("")
    tab.do(tab.controller.press, "home")
    tab.do(tab.controller.back)
    assert "today" in tab.offers
    tab.tap("b3")
    assert tab.offers == []


def test_only_the_links_near_the_held_number_are_drawn():
    tab = Device().open(MONDAY)
    answer = kc.solve(tab.game.puzzle.blank).tour.cells.tolist()
    for step, cell in enumerate(answer[:15], 1):
        if cell not in tab.game.given:
            tab.do(tab.referee.write, cell, step)
    tab.do(tab.referee.tap, answer[7])
    assert {cell for link in tab.scene.threads for cell in link} == set(answer[5:10])


def typing_in(size):
    tab = Device().open()
    tab.do(tab.controller.follow, {"game": "numbers", "board": size})
    return tab


def test_a_puzzle_is_typed_in_played_and_corrected():
    puzzle, tab = kc.puzzle("easy", kind="numbers"), typing_in("5x5")
    for step, (row, col) in puzzle.clues.items():
        tab.do(tab.referee.tap, row * 5 + col)
        tab.pick(step)
        tab.says("several answers" if step == 1 else "answer")
    tab.reload()
    assert kc.read(tab.share()) == puzzle
    tab.press("play-it")
    tab.reload()
    tab.says("exactly one answer")
    assert tab.position() == puzzle
    tab.press("edit")
    for row, col in list(puzzle.clues.values())[1:]:
        tab.do(tab.referee.key, row * 5 + col, "Backspace")
    tab.press("play-it")
    tab.says("more than one answer")
    assert len(tab.shelf()) == 1


def test_a_smallest_set_of_clues_that_clash_is_marked():
    tab = Device().open("?board=6x6&clues=" + SLIP)
    tab.says("no answer.*cannot all be right")
    board, clues = kc.Board(6, 6), tab.position().clues
    blamed = {n: at for n, at in clues.items() if at[0] * 6 + at[1] in tab.scene.trouble}
    assert kc.solve(board, clues=blamed).status == "impossible" and len(blamed) == 3
    for fewer in itertools.combinations(clues.items(), 2):
        assert kc.solve(board, clues=dict(fewer)).status == "solved"


def test_a_link_carries_what_has_been_written_but_a_daily_does_not():
    tab = Device().open(SMALL)
    tab.type("b3=2 e1=20")
    assert written(Device().open(tab.share())) == {"b3": 2, "e1": 20}
    tab.go(MONDAY)
    follow_a_hint(tab)
    assert tab.share() == MONDAY


def test_a_stray_tap_and_a_double_tap_do_not_stop_a_run():
    tab = Device().open("?daily=2026-12-28&kind=numbers")
    marked = tab.scene.legal[0]
    stray = next(c for c in range(25) if tab.game.is_empty(c) and c not in tab.scene.legal)
    for cell in (stray, marked, marked):
        tab.do(tab.referee.tap, cell)
    assert tab.scene.written == {marked: 2}
    assert tab.scene.held == marked and tab.scene.lead == "From 2, write 3"


def test_a_number_that_is_no_jump_from_its_neighbour_is_corrected_from_the_strip():
    tab = Device().open("?daily=2026-12-28&kind=numbers")
    tab.tap("b1 c5")
    tab.type("c4=7")
    tab.says("7 and 8 are not a jump apart.*Choose another number for it below")
    tab.pick("2")
    assert tab.scene.written[tab.cell("c4")] == 2 and not tab.scene.broken_links


def test_an_empty_square_is_offered_its_likely_numbers_first():
    tab = Device().open("?daily=2026-12-28&kind=numbers")
    tab.tap("c5")  # a jump from 4, 8 and no other number
    offered = [int(value) for value, _, _ in tab.scene.strip]
    assert offered[:3] == [3, 7, 12] and len(set(offered)) == len(offered) == 15
    assert offered.index(9) > offered.index(23)  # 10 is on e2, which is no jump from c5


def test_the_run_goes_on_after_its_last_number_is_rubbed_out():
    tab = Device().open("?daily=2026-12-28&kind=numbers")
    marked = tab.scene.legal
    tab.do(tab.referee.tap, marked[0])
    tab.pick("")
    assert (tab.scene.written, tab.scene.legal) == ({}, marked)
