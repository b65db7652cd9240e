"""The duel, the fewest jumps and magic, with real taps."""

import pytest
from browser.player import Player
from playwright.sync_api import expect


def test_a_whole_duel_by_link_between_two_phones(visit):
    first = visit("?game=duel&board=3x3&against=link&id=7", solver=False)
    second = visit(None, solver=False)
    for at, square in enumerate("a1 b3 c1 a2 c3 b1 a3 c2".split()):
        mover, other = (second, first) if at % 2 else (first, second)
        mover.tap(square)
        mover.has(visited=at + 1)
        mover.reload()
        other.open("?" + mover.link().partition("?")[2])
        other.has(visited=at + 1)
    for player in (first, second):
        player.has(winner="second")


def test_a_drill_survives_a_reload_and_back_closes_its_lobby(visit):
    player = visit("?game=jumps&board=8x8&route=a1&stars=d4", solver=False)
    player.tap("b3")
    player.reload()
    player.double_tap("#home")
    player.page.go_back()
    expect(player.page.locator("dialog[open]")).to_have_count(0)
    player.tap("d4")
    player.has(won="yes")


def test_magic_is_offered_as_a_puzzle_and_as_a_tour_to_watch(visit):
    player = visit()
    player.press("home", "open-magic", "magic-puzzle")
    player.says("same sum")
    player.reload()
    player.press("hint")
    player.says("Look")
    player.open("?board=8x8&magic=1").press("home", "open-size", "magic-watch")
    player.has(verdict="solved", visited=64)
    player.press("home", "open-size")
    player.page.fill("#size-rows", "6")
    player.page.fill("#size-cols", "6")
    player.says("8x8", "size-note")


def test_large_text_is_never_covered_by_the_toolbar(visit):
    player = visit("?board=5x5", solver=False)
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.page.evaluate("document.documentElement.style.fontSize = '200%'")
    player.laid_out()
    words, tools = (player.page.locator(each).bounding_box() for each in ("#detail", "#tools"))
    assert words["y"] + words["height"] <= tools["y"]


def test_the_game_can_be_played_at_twice_the_size(visit):
    player = visit("?board=5x5", solver=False)
    player.page.set_viewport_size({"width": 195, "height": 360})
    player.laid_out()
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 195
    player.tap("c3")
    player.has(visited=1)
    player.press("undo")
    player.has(visited=0)


@pytest.mark.parametrize(
    ("link", "moves", "state"),
    [
        ("?game=duel&board=6x6&against=here", "a1 b3", {"visited": 2}),
        ("?game=jumps&board=8x8&route=a1&stars=h8", "b3 d4", {"visited": 3}),
        ("?daily=2027-01-01&kind=numbers", "b3 c6", {"filled": 16}),
    ],
)
def test_two_tabs_play_one_game_of_any_kind(visit, host, link, moves, state):
    first = visit(link, solver=False)
    first.tap(moves.split()[0])
    second = Player(first.context, host).open(link)
    second.tap(moves.split()[1])
    second.has(**state)
    second.page.close()
    first.reload()
    first.has(**state)
    assert second.errors == []
