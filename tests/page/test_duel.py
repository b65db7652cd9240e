"""The duel: on one device, against the computer, and by link."""

import random

import pytest
from page.device import Device

import knightcore as kc
from knightcore.games.pairing import Pairing
from web.page.games.duel.computer import good_moves
from web.page.model.route import route_of

BY_LINK = "?game=duel&board=4x4&against=link&id=7"


def play(tab, choose):
    while "winner" not in tab.scene.data:
        if tab.game.is_theirs():
            tab.device.wait(0.51)
        else:
            tab.do(tab.referee.tap, choose(tab))


def test_two_players_on_one_device_and_the_look_back():
    tab = Device().open("?game=duel&board=6x6", "slow")
    tab.says("Player 1 to move.*place the knight")
    tab.tap("a1 b3 b3 a2")
    tab.says("a2 is out of reach")
    rng = random.Random(3)
    play(tab, lambda tab: rng.choice(tab.game.legal()))
    route, board = list(tab.position().route), kc.Board(6, 6)
    assert tab.scene.data["winner"] == ("second", "first")[len(route) % 2]
    slips = [at for at in range(len(route) % 2, len(route), 2) if kc.duel(board, route[:at]).moves]
    tab.reload()
    tab.press("look-back")
    tab.says(f"Move {slips[-1] + 1}, .* threw the win away")
    tab.press("secret")
    paired = {cell for pair in tab.scene.links for cell in pair}
    assert tab.scene.shown == slips[-1] + 1
    assert set(tab.scene.route.legal(tab.scene.shown)) <= paired
    tab.press("got-it", "look-back", "rescue")
    assert [divmod(c, 6) for c in tab.scene.winning] == list(
        kc.duel(board, route[: slips[-1]]).moves
    )


@pytest.mark.parametrize("board", ["6x6&side=first", "7x7&side=second", "5x6&holes=a1&side=second"])
def test_the_perfect_computer_never_loses_a_won_position(board):
    for seed in range(8):
        device, rng = Device(), random.Random(seed)
        device.wait(seed)
        tab = device.open("?game=duel&against=computer&board=" + board, "slow")
        play(tab, lambda tab, rng=rng: rng.choice(tab.game.legal()))
        tab.says("The computer wins")


def child_wins(strength, games=200):
    """A child jumps anywhere, but takes a win that is one jump away. Sides alternate."""
    board, rng, won = kc.Board(5, 5), random.Random(0), 0
    for game in range(games):
        route = route_of(kc.Position(board))
        while legal := route.legal(route.length) if route.length else list(range(25)):
            if route.length % 2 == game % 2:
                legal = [c for c in legal if not route.moves_from(c, route.length)] or legal
            else:
                legal = good_moves(route, legal, strength, Pairing(board, route.cells()))
            route = route.extend(rng.choice(legal))
        won += route.length % 2 != game % 2
    return won / games


def test_the_strengths_are_in_order_and_a_child_beats_the_weakest():
    easy, medium, perfect = map(child_wins, ("easy", "medium", "perfect"))
    assert easy > 0.65 and easy - 0.3 > medium > perfect + 0.1, (easy, medium, perfect)


def test_undo_passes_over_the_computers_turn_and_a_rematch_swaps_sides():
    tab = Device().open("?game=duel&board=4x4&against=computer&strength=easy", "slow")
    tab.tap("a1")
    tab.reload()
    tab.device.wait(1)
    both = tab.seen
    tab.press("undo")
    tab.device.wait(1)
    assert tab.seen == ""
    tab.press("redo")
    assert tab.seen == both and len(both.split()) == 2
    play(tab, lambda tab: tab.game.legal()[0])
    tab.press("rematch")
    tab.device.wait(1)
    tab.says("Your turn.*The computer went to")


def test_a_whole_duel_by_link_is_one_game_on_each_shelf():
    tabs, links = [Device().open(BY_LINK), Device().open()], []
    while "winner" not in tabs[0].scene.data:
        mover, friend = tabs
        mover.says("Your turn")
        mover.do(mover.referee.tap, mover.game.legal()[0])
        seen = mover.seen
        mover.tap("d4 a1 b1 c1")
        assert mover.seen == seen and mover.offers[0] == "send-move"
        links.append(mover.share())
        friend.go(links[-1] + "&from=singlemessage。")
        assert friend.seen == seen and not friend.game.can_undo()
        for old in links:
            friend.go(old)
            assert friend.seen == seen and len(friend.shelf()) <= 1
        tabs.reverse()
    tabs[0].says("Your friend wins")
    tabs[1].says("You win")
    for tab in tabs:
        was_first = tab.game.match.side == 0
        tab.press("rematch")
        tab.says("Over to your friend" if was_first else "Your turn")
    assert tabs[0].game.name == tabs[1].game.name


def test_a_reply_to_a_move_that_was_taken_back_still_carries_the_game_on():
    tab, friend = Device().open(BY_LINK), Device().open()
    tab.tap("a1")
    friend.go(tab.share())
    tab.press("undo")
    tab.tap("d4")
    friend.tap("b3")
    tab.go(friend.share())
    assert (tab.seen, len(tab.shelf())) == ("a1 b3", 1)
    tab.says("Your turn.*Your friend went to b3")


def test_whoever_opens_a_plain_link_makes_the_next_move():
    tab = Device().open("?game=duel&board=6x6&route=a1,b3&against=link")
    tab.tap("c5")
    tab.go(tab.share())
    tab.says("the link that you sent")
    tab.tap("e6")
    assert "route=a1,b3,c5,e6" in tab.share()


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_doing_what_a_level_says_beats_the_perfect_computer(level):
    def as_worded(tab):
        if level <= 2:
            return tab.scene.noticed[0]
        head, cols = tab.scene.head(), tab.game.board.cols
        (inside,) = (
            cell
            for cell in tab.scene.legal
            if (cell // cols // 2, cell % cols // 4) == (head // cols // 2, head % cols // 4)
        )
        return inside

    for seed in range(5):
        device = Device()
        device.wait(seed)
        tab = device.open(f"?game=duel&level={level}", "slow")
        play(tab, as_worded)
        tab.says("You win.*★")
    tab.press("onward")
    assert tab.controller.query() == f"game=duel&level={level + 1}" or tab.places == ["lobby"]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("board=21x5", "at most 20"),
        ("board=6&against=<b>", "against cannot be '<b>'"),
        ("board=6&route=a1,a2", "not a knight's move"),
        ("level=9", "no level '9'"),
    ],
)
def test_a_bad_link_says_why(more, words):
    Device().open("?game=duel&" + more).says(words)


def test_a_move_that_is_still_to_be_sent_is_told_from_one_that_was():
    tab = Device().open(BY_LINK)
    tab.tap("a1 a1")
    tab.says("Over to your friend.*Send your move")
    tab.press("send-move")
    tab.do(tab.controller.back)
    tab.says("Your friend's turn.*open the link")
    assert tab.scene.offers == [("send-move", "Send it again")]
