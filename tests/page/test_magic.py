"""Magic tours on the page: the way back to a known one, and the puzzle."""

from checker import check_tour
from page.device import Device

MAGIC = "?board=8x8&magic=1"


def assert_magic(tab):
    route = [tuple(square) for square in tab.position().route]
    check_tour([row * 8 + col for row, col in route], 8, 8)
    for axis in (0, 1):
        sums = [
            sum(n for n, square in enumerate(route, 1) if square[axis] == at) for at in range(8)
        ]
        assert sums == [260] * 8


def test_past_all_known_tours_both_hint_and_solve_offer_the_way_back():
    for button in ("hint", "solve"):
        tab = Device().open(MAGIC)
        tab.tap("a1 b3 c5 d7 f8 h7 g5 e4")
        tab.press(button)
        tab.says("no known one goes on from here")
        tab.press("known")
        assert 0 < tab.scene.shown < 8 and tab.scene.winning
        tab.do(tab.referee.tap, tab.scene.winning[0])
        tab.press("solve")
        tab.device.wait(60)
        assert_magic(tab)
        assert tab.scene.sums == (260, 260)
