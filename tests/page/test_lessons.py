"""A player who does just what a lesson says wins, up to the chapter that is about judgement."""

import random
import re
from functools import cache

import pytest
from checker import DIGITS
from page.device import Device

import knightcore as kc
from knightcore.puzzles.shipped import levels
from web.page.games.lesson.chapters import CHAPTERS
from web.page.model.storage.records import STARTS, WON

LEVEL_COUNT = len(levels())
FIRST_LEVELS = {name: first for first, (name, _) in CHAPTERS.items()}
TOURS = [n for n, level in enumerate(levels(), 1) if "clues" not in level]


def test_the_chapters_begin_where_the_levels_say():
    chapters = [level["chapter"] for level in levels()]
    assert FIRST_LEVELS == {
        name: chapters.index(name) + 1 for name in chapters if name != "numbers"
    }


def allowed(tab):
    """The moves that the lesson's words and marks leave to the player."""
    scene = tab.scene
    moves = scene.legal or [cell for cell in range(64) if tab.game.can_play(cell)]
    picks = tab.referee.lesson.picks(scene.route, scene.shown)
    moves = moves if "no help" in scene.detail else picks or moves
    assert not scene.cannot_win or "×" in scene.detail
    return [cell for cell in moves if not (scene.cannot_win and scene.cannot_win(cell))]


@pytest.mark.parametrize("number", TOURS)
def test_every_move_that_the_screen_allows_wins(number):
    tab, rng, said = Device().open(f"?level={number}"), random.Random(number), []
    while not tab.game.route.is_full():
        position, moves = tab.position(), allowed(tab)
        cols = position.board.cols
        assert not tab.scene.noticed or list(tab.scene.noticed) == moves
        wins = [c for c in moves if kc.solve(position, [*position.route, divmod(c, cols)]).tour]
        assert wins == moves or (41 <= number <= 45 and "Before you choose" in tab.scene.detail)
        said.append(tab.scene.detail)
        tab.do(tab.referee.tap, rng.choice(wins or tab.referee.advice.winners()))
    tab.says("You did it")
    for word, taught in (("colour", 25), ("closed", 36), ("flag", 30), ("ways on", 14)):
        assert number >= taught or word not in " ".join([*said, tab.scene.detail])


@pytest.mark.parametrize("number", range(3, 25, 3))
def test_a_loss_is_explained_without_the_colour_rule_before_that_is_taught(number):
    rng = random.Random(number)
    for _ in range(6):
        tab = Device().open(f"?level={number}")
        while tab.scene.legal and tab.verdict != "impossible":
            tab.do(tab.referee.tap, rng.choice(tab.scene.legal))
        said = tab.scene.detail
        while step := [offer for offer in ("why-on", "why") if offer in tab.offers]:
            tab.press(step[0])
            if "why" in tab.offers:
                break
            said += tab.scene.detail
            assert tab.scene.trouble or tab.scene.noticed or "why-on" not in tab.offers
        assert not re.search("colour|light|dark", said)


@pytest.mark.parametrize(
    ("level", "moves", "words", "kept"),
    [
        (51, "b6 d5", "d5 goes round the wrong way. The ring then ends on a8", 1),
        (51, "b6 d5 c7", "d5 goes round the wrong way", 1),
        (53, "d1 c3 a4 b6 d5 c7 a8", "d5 goes round the wrong way.*twin ring", 5),
        (52, "e4 g3 h1 f2 d1 b2 a4 c3 d5 b6 a8 c7", "e4 leaves the ring before", 1),
    ],
)
def test_leaving_the_method_is_caught_at_the_move_that_left_it(level, moves, words, kept):
    tab = Device().open(f"?level={level}")
    tab.tap(moves)
    tab.says(words)
    tab.press("to-method")
    assert (tab.game.shown, tab.score.hints, tab.scene.tone) == (kept, 0, "")


def test_the_quarters_and_colours_stay_through_a_hint_and_nothing_unseen_is_called_black():
    tab = Device().open("?level=52")
    tab.press("hint")
    assert tab.scene.is_quartered and len(tab.scene.tints) == 64 and tab.scene.noticed
    tab.go("?level=54")
    tab.do(tab.referee.tap, allowed(tab)[0])
    tab.tap("d5")
    tab.says("You have been on d5")


@pytest.mark.parametrize("chapter", FIRST_LEVELS)
def test_a_chapters_first_level_draws_its_idea_and_its_last_does_not(chapter):
    def drawn(number):
        tab, marks = Device().open(f"?level={number}"), []
        for cell in kc.solve(tab.game.route.position()).tour.cells.tolist()[tab.game.shown :][:6]:
            scene = tab.scene
            marks.append(
                bool(
                    scene.elbows
                    or scene.links
                    or scene.new_links
                    or scene.badges
                    or scene.noticed
                    or (chapter == "beyond" and scene.labels)
                )
            )
            tab.do(tab.referee.tap, cell)
        return marks

    last = max(n for n, level in enumerate(levels(), 1) if level["chapter"] == chapter)
    assert drawn(FIRST_LEVELS[chapter])[0] and not any(drawn(last))


def test_a_mistake_is_answered_in_the_chapters_terms():
    tab = Device().open("?level=25")
    tab.says("There are \\d+ light squares and \\d+ dark")
    tab.do(
        tab.referee.tap,
        next(c for c in range(25) if tab.game.can_play(c) and c not in tab.scene.noticed),
    )
    tab.says("lost it. It is on the colour with fewer squares")


def test_the_method_as_worded_wins_from_every_start_whatever_is_chosen():
    """Written from the sentences alone: two diamonds and two boxes in each quarter."""

    def jumps(square):
        return [
            (r, c)
            for a, b in DIGITS
            if 0 <= (r := square[0] + a) < 8 and 0 <= (c := square[1] + b) < 8
        ]

    def ring(square):
        r, c = square[0] % 4, square[1] % 4
        shapes = [
            [(0, 0), (1, 2), (3, 3), (2, 1)],
            [(0, 3), (2, 2), (3, 0), (1, 1)],
            [(0, 1), (1, 3), (3, 2), (2, 0)],
            [(0, 2), (2, 3), (3, 1), (1, 0)],
        ]
        return (
            next(n for n, shape in enumerate(shapes) if (r, c) in shape),
            square[0] // 4,
            square[1] // 4,
        )

    def onward(square, done):
        kind = ring(square)[0]
        free = [s for s in jumps(square) if ring(s) not in done]
        if len(done) % 4:
            return [s for s in free if ring(s)[0] == kind]
        return [s for s in free if ring(s)[0] // 2 != kind // 2]

    @cache
    def always_wins(entry, done):
        done |= {ring(entry)}
        ends = [s for s in jumps(entry) if ring(s) == ring(entry) and onward(s, done)]
        return len(done) == 16 or (
            bool(ends) and all(always_wins(s, done) for end in ends for s in onward(end, done))
        )

    assert all(always_wins((r, c), frozenset()) for r in range(8) for c in range(8))


def test_the_pages_method_wins_from_every_start():
    from knightcore.rules.position import with_cells
    from web.page.games.lesson.chapters import lesson_of
    from web.page.model.route import route_of

    lesson, rng = lesson_of(51), random.Random(0)
    for start in range(64):
        route = route_of(with_cells(kc.Position(kc.Board(8, 8)), [start]))
        while picks := lesson.picks(route, route.length):
            route = route.extend(rng.choice(picks))
        assert route.is_won()


def test_practice_calls_a_new_start_and_its_hints_speak_of_the_method():
    tab = Device().open("?practice=d4", "slow")
    tab.press("hint", "hint")
    tab.says("Jump to .*Go round this ring")
    tab.win()
    assert list(tab.services.records.table(STARTS, WON)) == [tab.cell("d4")]
    tab.press("onward")
    assert tab.scene.lead.startswith("Your start is") and tab.seen != "d4"
    tab.go(f"?level={LEVEL_COUNT}")
    assert tab.scene.is_blind and not tab.scene.spoken


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("?board=50x50&route=d4", "fewest ways on wins|Which has fewest"),
        ("?board=80x80&route=d4", "No quick rule is proved"),
        ("?t=11NFZJNkrz1t19jGHej", "counting cannot choose"),
    ],
)
def test_a_hint_says_only_what_was_proved(link, words):
    tab = Device().open(link)
    tab.press("hint")
    tab.says(words)


def test_the_colours_are_a_step_of_their_own_and_the_one_way_in_is_drawn():
    tab = Device().open("?board=6x6&route=d4,c2,b4,d5,f4,e2,c3,e4,c5,e6")
    tab.press("why")
    tab.says(
        "Every jump changes colour. The next square, number 4, is light, "
        "so square 36, the last, is light"
    )
    assert list(tab.scene.noticed) == [tab.cell(name) for name in ("a6", "c6", "d5", "d3", "a2")]
    assert tab.offers[:2] == ["why-back", "why-on"]
    tab.press("why-on")
    tab.says("only one way in")
    assert len(tab.scene.new_links) == 1


def test_ways_to_win_in_a_lost_game_lead_back():
    tab = Device().open("?board=6x6&route=b3,d4,c2")
    tab.services.settings.turn("ways", True)
    tab.do(tab.referee.advise_again)
    assert (tab.verdict, tab.offers[0]) == ("impossible", "rescue")


def test_no_hint_speaks_of_counting_before_it_is_taught():
    for level in range(1, 14):
        tab = Device().open(f"?level={level}")
        while "won" not in tab.scene.data:
            tab.press("hint")
            assert "ways on" not in tab.scene.detail and not tab.scene.labels, level
            tab.press("hint")
            tab.do(tab.referee.tap, tab.scene.winning[0])
