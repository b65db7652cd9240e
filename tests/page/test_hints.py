"""What a first hint says, and how a loss that only a search shows is drawn."""

import re
from itertools import pairwise

import pytest
from page.device import Device


@pytest.mark.parametrize(
    "link", ["?daily=2027-01-14", "?daily=2027-01-16", "?board=6x6", "?board=6x6&route=c3&closed=1"]
)
def test_a_first_hint_is_about_this_move(link):
    tab, said = Device().open(link), []
    while not tab.game.route.is_won():
        tab.press("hint")
        scene = tab.scene
        assert (scene.lead == "Look here") == bool(scene.noticed) == bool(scene.shown)
        named = {tab.cell(name) for name in re.findall(r"\b[a-z]\d+\b", scene.detail)}
        assert named <= set(scene.noticed)
        assert not scene.shown or named & set(scene.legal)
        assert not scene.detail.startswith(("After", "Every jump"))
        said.append(scene.detail)
        tab.press("hint")
        tab.do(tab.referee.tap, tab.scene.winning[0])
    assert len(set(said)) == len(said) > 10


def test_a_loss_that_only_a_search_shows_is_tried_to_its_dead_end():
    tab = Device().open("?board=6x6&route=c6,d4,f3,e1,c2,a3")
    tab.press("hint")
    tab.press("why")
    tab.says("No way on from here wins. For example, the green line gets stuck on")
    links = tab.scene.links
    assert links[0][0] == tab.scene.head() and list(tab.scene.noticed) == [links[-1][1]]
    assert all(a[1] == b[0] for a, b in pairwise(links))
    assert tab.scene.shown + len(links) + len(tab.scene.trouble) == 36
