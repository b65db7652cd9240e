"""The fewest jumps: levels, endless drills, hints, the search, and setting a drill."""

import re

import pytest
from checker import DIGITS
from page.device import Device

from web.page.games.jumps.making import GRADES, LEVEL_COUNT
from web.page.model.storage.records import SHORT_OF_BEST

CORNERS = "?game=jumps&board=8x8&route=a1&stars=h8"


def fewest(drill):
    """A search over the knight's square and the stars that are left, all at once."""
    cols, queue = drill.board.cols, [(drill.start, drill.stars)]
    found = {queue[0]: 0}
    for cell, left in queue:
        if not left:
            return found[cell, left]
        for down, right in DIGITS:
            row, col = cell // cols + down, cell % cols + right
            to = row * cols + col
            if 0 <= row < drill.board.rows and 0 <= col < cols and to not in drill.barred:
                counts = to == left[0] or not drill.is_ordered
                state = (to, tuple(star for star in left if star != to or not counts))
                if state not in found:
                    found[state] = found[cell, left] + 1
                    queue.append(state)
    return None


def follow_hints(tab):
    """By their words and the numbers on the board."""
    while "won" not in tab.scene.data:
        if "study" not in tab.offers:
            tab.press("hint")
            tab.device.wait(10)
        if wanted := re.search(r"Jump to a (\d+)", tab.scene.detail):
            cell = next(c for c in tab.scene.legal if tab.scene.labels.get(c) == wanted[1])
        else:
            cell = tab.cell(re.search(r"star on (\w+) is one jump", tab.scene.detail)[1])
        tab.do(tab.referee.tap, cell)


@pytest.mark.parametrize(
    "query",
    [f"level={n}" for n in range(1, LEVEL_COUNT + 1)]
    + [f"grade={grade}&seed={seed}" for grade in GRADES for seed in range(3)]
    + ["board=7x6&holes=c3,d4&route=a1&stars=a2,b2,f7,f1,a7,d5,e3,c6"],
)
def test_par_is_exact_and_the_hints_reach_it(query):
    tab = Device().open("?game=jumps&" + query, "slow")
    par = fewest(tab.game.drill)
    tab.says(f"Fewest possible: {par} ")
    follow_hints(tab)
    tab.says(f"Perfect: just {par}!")
    assert tab.scene.data["visited"] == par + 1


def test_the_queens_drill_is_the_well_known_one():
    drill = Device().open(f"?game=jumps&level={LEVEL_COUNT}").game.drill
    assert (len(drill.stars) + 1, drill.par()) == (36, 158)


def test_over_par_wins_but_earns_no_star_until_it_is_bettered():
    tab = Device().open("?game=jumps&level=3")
    for moves, flag in (("b3 a1 b3 c5", SHORT_OF_BEST), ("b3 c5", 0)):
        tab.tap(moves)
        assert tab.scene.data["won"] == "yes"
        assert tab.services.records.entry((13, 3))[0] & SHORT_OF_BEST == flag
        if flag:
            tab.says("You took 4 jumps. It can be done in 2")
            tab.press("again")


def test_attacks_are_shown_at_first_and_later_only_told():
    tab = Device().open("?game=jumps&level=14")
    assert len(tab.scene.barred) == 10
    tab.go("?game=jumps&level=17")
    tab.tap("c2")
    tab.says("c2 is attacked by the rook on c4")
    assert not tab.scene.barred and tab.cell("c2") in tab.scene.legal


def test_a_hint_spreads_ring_by_ring_and_the_search_shows_its_queue():
    tab, rings = Device().open(CORNERS), []
    tab.press("hint")
    for _ in range(5):
        rings.append(max(tab.scene.labels.values()))
        tab.device.wait(0.56)
    assert rings == list("12345")
    tab.do(tab.controller.open, "lab")
    tab.says("Breadth-first.*Queue: h8$")
    tab.do(tab.controller.press, "step-on")
    tab.says("Take h8.*Queue: f7, g6$")
    tab.do(tab.controller.press, "resume")
    tab.device.wait(60)
    tab.says("the fewest jumps are 6")


def test_a_walk_may_repeat_squares_and_is_saved_undone_and_shared():
    tab = Device().open(CORNERS)
    tab.tap("b3 a1 b3")
    tab.reload()
    assert Device().open(tab.share(is_watch=True)).scene.data["visited"] == 4
    assert tab.share(is_watch=False) == CORNERS
    tab.press("undo", "solve")
    tab.says("The fewest jumps: 6")
    tab.press("undo")
    assert tab.scene.data["visited"] == 3


def test_a_coach_sets_a_drill_sends_it_and_prints_it():
    tab = Device().open()
    for stars in ("h8", "c3 h1"):
        tab.do(tab.controller.follow, {"game": "jumps", "board": "8x8"})
        tab.tap("a1 " + stars)
    tab.pick("R")
    tab.tap("e3")
    tab.says("cannot reach c3")
    tab.tap("e3 e5")
    tab.reload()
    link = tab.share()
    assert link == "?game=jumps&board=8x8&route=a1&stars=c3,h1&pieces=Re5"
    tab.press("print")
    tasks = [each.task for each in tab.tools.worksheet.exercises]
    assert tasks == [f"Fewest possible: {n}" for n in (fewest(Device().open(link).game.drill), 6)]


def test_someone_who_keeps_missing_is_offered_the_drills():
    tab = Device().open()
    tab.tap("a1 a2 a3")
    assert tab.offers == []
    tab.tap("b1")
    tab.press("learn-jump")
    assert tab.controller.query() == "game=jumps&level=1"


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("board=3x3&route=a1&stars=b2", "cannot reach b2"),
        ("board=8&route=a1&stars=h8&holes=h8", "h8 is a hole"),
        ("board=8&route=a1,a2&stars=h8", "not a knight's move"),
        ("board=8&route=a1&stars=h8&pieces=Za2", "'Za2' is not a piece"),
        ("board=8&route=a1&stars=h8&pieces=Ra2", "not safe on a1"),
        ("board=8&route=a1&stars=b1,b2,b3,b4,b5,b6,b7,b8,c1", "at most 8"),
    ],
)
def test_a_bad_link_says_why(more, words):
    Device().open("?game=jumps&" + more).says(words)


def test_a_hint_says_when_par_is_out_of_reach():
    tab = Device().open("?game=jumps&board=8x8&route=a1&stars=c5")
    tab.tap("c2")
    tab.press("hint")
    tab.says("To do it in 2, go back with Undo")
    tab.press("undo", "hint")
    assert "Undo" not in tab.scene.detail
