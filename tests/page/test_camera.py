"""Where the board is on the screen, and what a finger does to it."""

import pytest
from pytest import approx

from web.page.model.camera import TOO_FINE, Camera
from web.page.model.gestures import Gestures


def framed(rows, cols, width=400, height=300, scale=None):
    camera = Camera()
    camera.frame(rows, cols, width, height)
    if scale:
        camera.zoom(scale / camera.scale, 0, 0)
        camera.centre(rows / 2, cols / 2)
    return camera


def middle(camera):
    return camera.locate((camera.left + camera.right) / 2, (camera.top + camera.bottom) / 2)


def edges(camera):
    right, bottom = camera.x + camera.cols * camera.scale, camera.y + camera.rows * camera.scale
    return camera.x, camera.y, right, bottom


@pytest.mark.parametrize(
    ("size", "wanted"),
    [
        ((9, 3), (161, 8, 251, 278)),
        ((3, 12), (26, 98, 386, 188)),
        ((100, 346), (40, 93, 386, 193)),  # three digits of rank need a wider gutter
        ((1, 2), (86, 83, 326, 203)),  # a square is never over 120 pixels
    ],
)
def test_a_board_is_as_large_as_fits_between_the_gutters_and_in_the_middle(size, wanted):
    camera = framed(*size)
    assert edges(camera) == approx(wanted) and not camera.is_zoomed()
    camera.pan(50, -50)
    assert edges(camera) == approx(wanted)
    assert camera.visible() == (0, 0, *size)


def test_a_screen_with_no_room_leaves_one_pixel():
    assert framed(1, 9, 0, 300).scale == approx(1 / 9) == framed(9, 1, 300, 0).scale


def test_the_middle_outlives_a_new_screen_and_a_new_board_is_fitted():
    camera = framed(100, 100, scale=20)
    camera.centre(30, 60)
    assert middle(camera) == approx((30, 60))
    camera.frame(100, 100, 300, 500)
    assert (*middle(camera), camera.scale) == approx((30, 60, 20))
    camera.frame(100, 100, 4000, 4000)
    assert camera.scale == camera.fit_scale > 20
    camera.frame(100, 100, 400, 300)
    assert not camera.is_zoomed()
    camera.zoom(5, 0, 0)
    camera.frame(90, 100, 400, 300)
    assert not camera.is_zoomed()


def test_zoom_has_limits_and_a_pan_stops_at_the_edge():
    camera = framed(100, 100)
    camera.zoom(1.01, 0, 0)
    assert camera.is_zoomed()
    camera.zoom(1000, 0, 0)
    assert camera.scale == approx(72)
    camera.pan(1e6, -1e6)
    assert (edges(camera)[0], edges(camera)[3]) == approx((camera.left, camera.bottom))
    camera.fit()
    assert edges(camera) == approx(edges(framed(100, 100)))


def test_a_board_can_be_zoomed_if_its_squares_are_under_26_pixels():
    assert [framed(3, 12, 40 + 12 * size).can_zoom() for size in (25.9, 26)] == [True, False]


def test_each_point_of_the_board_is_on_its_square_and_no_other_point_is_on_any():
    camera = framed(3, 12)
    assert [camera.cell_at(*camera.point(cell)) for cell in range(36)] == list(range(36))
    assert (camera.cell_at(26, 98), framed(9, 3).cell_at(161, 8)) == (0, 0)
    assert {camera.cell_at(*at) for at in ((100, 97), (100, 188), (25, 100), (387, 100))} == {None}
    zoomed = framed(100, 100, scale=20)
    assert {zoomed.cell_at(*at) for at in ((39, 100), (100, 7), (100, 279))} == {None}


def test_the_visible_squares_cover_the_window():
    camera = framed(100, 100, scale=20)  # the window is 13.5 squares by 17.3
    assert camera.visible() == (43, 41, 57, 59)
    assert camera.visible(40) == (41, 39, 59, 61)
    assert camera.visible(1e6) == (0, 0, 100, 100)
    assert camera.shows(5050) and not camera.shows(0)


def test_following_moves_just_enough_to_show_every_jump():
    camera = framed(100, 100, scale=20)
    before = edges(camera)
    camera.follow(5151)
    assert edges(camera) == before
    camera.follow(2020)
    assert camera.point(2020) == approx((camera.left + 52, camera.top + 52))
    camera.follow(8080)
    assert camera.point(8080) == approx((camera.right - 52, camera.bottom - 52))
    camera.zoom(1000, 0, 0)
    camera.follow(3040)  # its jumps no longer fit, so it goes in the middle
    assert middle(camera) == approx((30.5, 40.5))


class Hand(list):
    tap = list.append

    def __init__(self, is_brush=False):
        self.is_painting = lambda: is_brush

    def stroke(self, cell, is_first):
        self.append((cell, is_first))


@pytest.mark.parametrize("way", [range(17, 26), range(18, 200, 16), range(204, 30, -17)])
def test_a_quick_stroke_paints_every_square_on_its_way(way):
    camera, hand = framed(16, 16), Hand(is_brush=True)
    gestures = Gestures(camera, hand)
    gestures.down(1, *camera.point(way[0]), True, None)
    assert gestures.move(1, *camera.point(way[-1]))
    assert hand[0] == (way[0], True) and not any(is_first for _, is_first in hand[1:])
    assert list(dict.fromkeys(cell for cell, _ in hand)) == list(way)


def test_a_slow_stroke_paints_where_it_ends_and_nothing_off_the_board():
    camera, hand = framed(3, 12), Hand(is_brush=True)
    gestures = Gestures(camera, hand)
    gestures.down(1, 55, 99, True, None)
    gestures.move(1, 57, 99)
    gestures.move(1, 57, 95)
    assert hand == [(0, True), (1, False)]


@pytest.mark.parametrize(("scale", "is_fine"), [(TOO_FINE, False), (TOO_FINE - 1, True)])
def test_squares_that_are_too_fine_are_neither_tapped_nor_painted(scale, is_fine):
    for hand in (Hand(), Hand(is_brush=True)):
        camera = framed(3, 20, 40 + 20 * scale)
        gestures = Gestures(camera, hand)
        gestures.down(1, *camera.point(25), True, None)
        gestures.up(1, *camera.point(25), 0)
        assert (camera.is_zoomed(), not hand) == (is_fine, is_fine)


@pytest.mark.parametrize(
    ("side", "wander", "is_tap"), [(100, 10, True), (100, 11, False), (3, 30, True)]
)
def test_a_tap_may_wander_ten_pixels_or_all_over_a_square_that_cannot_pan(side, wander, is_tap):
    camera, hand = framed(side, side, scale=72), Hand()
    gestures = Gestures(camera, hand)
    assert not gestures.move(1, 200, 140)
    gestures.down(1, 180, 130, True, None)
    assert gestures.move(1, 180 + wander, 130) != is_tap
    gestures.up(1, 180 + wander, 130, 0)
    assert len(hand) == is_tap


def test_a_pinch_keeps_the_board_under_the_fingers_middle():
    camera = framed(100, 100, scale=20)
    gestures, under = Gestures(camera, Hand()), camera.locate(150, 120)
    gestures.down(1, 150, 100, True, None)
    gestures.down(2, 150, 140, False, None)
    gestures.move(2, 190, 100)
    assert (*camera.locate(170, 100), camera.scale) == approx((*under, 20))
