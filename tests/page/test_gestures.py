import pytest

from web.page.model.camera import Camera
from web.page.model.gestures import Gestures


class Hand(list):
    tap, is_brush = list.append, False

    def is_painting(self):
        return self.is_brush

    def stroke(self, cell, _is_first):
        self.append(cell)

    def take_back_stroke(self):
        self.clear()


def hand(side):
    camera, taps = Camera(), Hand()
    camera.frame(side, side, 360, 360)
    return camera, Gestures(camera, taps), taps


def test_a_move_commits_on_release_and_only_on_its_square():
    camera, gestures, taps = hand(6)
    gestures.down(1, *camera.point(7), True, None)
    assert taps == []
    gestures.up(1, *camera.point(7), 0)
    gestures.down(1, *camera.point(8), True, None)
    gestures.up(1, *camera.point(9), 0)
    gestures.down(1, *camera.point(7), True, 7)  # the knight itself can be dragged
    gestures.up(1, *camera.point(15), 0)
    assert taps == [7, 15]


def test_a_pan_that_comes_back_and_a_pinch_are_not_moves():
    camera, gestures, taps = hand(100)
    camera.zoom(12, 180, 180)
    under = camera.locate(180, 180)
    gestures.down(1, 100, 100, True, None)
    gestures.move(1, 130, 100)
    gestures.up(1, 100, 100, 0)
    scale = camera.scale
    gestures.down(1, 160, 180, True, None)
    gestures.down(2, 200, 180, False, None)
    gestures.up(2, 220, 180, 0)
    gestures.up(1, 160, 180, 0)
    assert taps == []
    assert camera.scale == pytest.approx(1.5 * scale, rel=0.02)
    assert camera.locate(190, 180) == pytest.approx(under)


def test_a_pinch_paints_nothing():
    camera, gestures, painted = hand(16)
    painted.is_brush = True
    gestures.down(1, *camera.point(40), True, None)
    assert painted == [40]
    gestures.down(2, *camera.point(90), False, None)
    gestures.up(1, *camera.point(20), 0)
    assert painted == []


def test_the_second_tap_of_a_double_tap_that_zoomed_plays_nothing():
    _, gestures, taps = hand(200)
    for now, played in ((0, 0), (200, 0), (900, 1)):
        gestures.down(1, 100, 100, True, None)
        gestures.up(1, 100, 100, now)
        assert len(taps) == played


def test_only_a_board_of_over_ten_squares_a_side_is_fine_enough_to_zoom():
    for side in (10, 11):
        camera = Camera()
        camera.frame(side, side, 240, 240)
        assert camera.can_zoom() == (side > 10)
