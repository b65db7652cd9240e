import datetime
import random

import pytest
from checker import cases
from hypothesis import given
from hypothesis import strategies as st

import knightcore as kc
from web.page.model.camera import Camera
from web.page.model.game import Game, game_from_code, loads
from web.page.model.gestures import Gestures
from web.page.model.records import Records, day_number
from web.page.model.route import empty_route


def cells(game):
    assert game.route.track.load()
    return [game.route.cell(at) for at in range(game.route.length)]


@pytest.mark.parametrize("sample", cases("saves-v1"))
def test_frozen_saves_open_whole(sample):
    game = loads(sample["text"])
    assert cells(game) == sample["states"][sample["at"]]
    assert (game.shown, game.about) == (sample["shown"], sample["about"])
    while game.can_redo():
        game.redo()
    for state in reversed(sample["states"]):
        assert cells(game) == state
        game.undo()
    assert not game.can_undo()


def test_a_damaged_or_newer_save_is_refused():
    text = cases("saves-v1")[0]["text"]
    for damaged in ("", "{}", "1:", text[:-1], text.replace("12", "13"), "2" + text[1:]):
        assert loads(damaged) is None


@given(st.integers(0, 10**6))
def test_history_behaves_like_a_list_of_routes_through_any_reload(seed):
    rng = random.Random(seed)
    game, model, at = Game(empty_route(kc.Position(kc.Board(5, 5)))), [[]], 0
    for _ in range(40):
        action = rng.choice(["play", "play", "play", "undo", "redo", "rewind", "reload"])
        if action == "play":
            legal = [cell for cell in range(25) if game.can_play(cell)]
            if legal:
                game.play(cell := rng.choice(legal))
                model, at = [*model[: at + 1], [*model[at], cell]], at + 1
        elif action == "rewind" and model[at]:
            game.rewind(length := rng.randrange(len(model[at])))
            model, at = [*model[: at + 1], model[at][:length]], at + 1
        elif action == "reload":
            game = loads(game.dumps())
        elif action in ("undo", "redo"):
            getattr(game, action)()
            at = min(max(at + (1 if action == "redo" else -1), 0), len(model) - 1)
        assert cells(game) == model[at]
        kc.Position(kc.Board(5, 5), [divmod(cell, 5) for cell in cells(game)])


def test_a_linked_route_can_be_undone_but_a_challenge_cannot():
    plain, challenge = (game_from_code(cases("links-v1")[at]["code"]) for at in (1, 4))
    plain.undo()
    assert cells(plain) == [30] and plain.can_redo()
    challenge.undo()
    challenge.rewind(0)
    assert cells(challenge) == [0]


def test_records():
    records = Records('{"easy": "junk", "daily": [1]}')
    for hints, seconds in ((1, 20), (0, 90), (0, 60), (2, 5)):
        records.add("easy", None, hints, seconds)
    for day in (100, 101, 101, 99, 102):
        records.add("medium", day, 0, day)
    records = Records(records.dumps())
    assert records.best == {"easy": [0, 60, 4]}
    assert [records.streak(day) for day in (102, 103, 104)] == [3, 3, 0]
    records.add("medium", 104, 0, 1)
    assert records.streak(104) == 1


@given(st.dates(datetime.date(1970, 1, 1)))
def test_day_numbers(date):
    assert day_number(date.year, date.month, date.day) == (date - datetime.date(1970, 1, 1)).days


def hand(side):
    camera, taps = Camera(), []
    camera.frame(side, side, 360, 360)
    return camera, Gestures(camera, taps.append, lambda *_: False), taps


def test_a_move_commits_on_release_and_only_on_its_square():
    camera, gestures, taps = hand(6)
    gestures.down(1, *camera.point(7), True, None)
    assert taps == []
    gestures.up(1, *camera.point(7))
    gestures.down(1, *camera.point(8), True, None)
    gestures.up(1, *camera.point(9))
    gestures.down(1, *camera.point(7), True, 7)  # the knight itself can be dragged
    gestures.up(1, *camera.point(15))
    assert taps == [7, 15]


def test_a_pan_that_comes_back_and_a_pinch_are_not_moves():
    camera, gestures, taps = hand(100)
    camera.zoom(12, 180, 180)
    under = camera.locate(180, 180)
    gestures.down(1, 100, 100, True, None)
    gestures.move(1, 130, 100)
    gestures.up(1, 100, 100)
    scale = camera.scale
    gestures.down(1, 160, 180, True, None)
    gestures.down(2, 200, 180, False, None)
    gestures.up(2, 220, 180)
    gestures.up(1, 160, 180)
    assert taps == []
    assert camera.scale == pytest.approx(1.5 * scale, rel=0.02)
    assert camera.locate(190, 180) == pytest.approx(under)
