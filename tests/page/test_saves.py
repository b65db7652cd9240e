import datetime
import json
import random

import pytest
from checker import cases
from hypothesis import given
from hypothesis import strategies as st
from page.device import Device

import knightcore as kc
from knightcore.rules.dates import date_of, day_number
from web.page.model.opening import empty_game
from web.page.model.saving.saves import dumps, loads
from web.page.model.storage.records import DAYS


def cells(game):
    assert game.route.track.load()
    return [game.route.cell(at) for at in range(game.route.length)]


@pytest.mark.parametrize("sample", cases("saves-v1") + cases("saves-v2") + cases("saves-v3")[1:])
def test_frozen_saves_open_whole(sample):
    game = loads(sample["text"])
    assert cells(game) == sample["states"][sample["at"]]
    assert game.shown == sample["shown"]
    about = sample.get("goal") or {key: sample["about"].get(key) for key in ("ms", "hints")}
    saved = game.goal.saved()
    if game.kind == "copied":  # what was its goal's is now its own
        saved |= game.saved() | {"kind": game.played_for()}
    about = {
        key: value for key, value in about.items() if key not in ("chapter", "name")
    }  # a level's number gives these
    assert {key: saved.get(key, value and None) for key, value in about.items()} == about
    assert [list(mark) for mark in game.marks] == sample.get(
        "marks", json.loads(sample["text"].split(":", 2)[2]).get("pencilled", [])
    )
    for at, state in enumerate(sample["states"]):
        game.at = at
        assert cells(game) == state
    assert len(game.states) == len(sample["states"])


def test_a_numbered_game_of_version_3_opens_with_its_route_and_marks_written():
    sample, device = cases("saves-v3")[0], Device()
    device.store |= {"shelf.g1": "keep:1:" + sample["text"], "last": "g1"}
    tab = device.open()
    assert (tab.scene.written, tab.scene.given[10]) == ({1: 2, 11: 24}, 1)
    assert {key: tab.game.goal.saved()[key] for key in ("hints", "number")} == {
        "hints": 1,
        "number": 20885,
    }
    for written in ({1: 2}, {}):
        tab.press("undo")
        assert tab.scene.written == written


def test_a_damaged_or_newer_save_is_refused():
    text = cases("saves-v1")[0]["text"]
    for damaged in ("", "{}", "1:", text[:-1], text.replace("12", "13"), "5" + text[1:]):
        assert loads(damaged) is None


@given(st.integers(0, 10**6))
def test_history_behaves_like_a_list_of_routes_through_any_reload(seed):
    rng = random.Random(seed)
    game, model, at = empty_game(5, 5), [[]], 0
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
            game = loads(dumps(game))
        elif action in ("undo", "redo"):
            getattr(game, action)()
            at = min(max(at + (1 if action == "redo" else -1), 0), len(model) - 1)
        assert cells(game) == model[at]
        kc.Position(kc.Board(5, 5), [divmod(cell, 5) for cell in cells(game)])


def test_a_linked_route_can_be_undone_but_a_challenge_cannot():
    plain, challenge = (Device().open("?t=" + cases("links-v1")[at]["code"]).game for at in (1, 4))
    plain.seek(plain.route.length)
    plain.undo()
    assert cells(plain) == [30] and plain.can_redo()
    challenge.undo()
    challenge.rewind(0)
    assert cells(challenge) == [0]


def test_version_1_slots_and_records_are_migrated():
    device = Device("2026-12-25T10:00+00:00")
    own, daily = cases("saves-v1")
    device.store |= {"game": daily["text"], "earlier": own["text"]}
    device.store["records"] = cases("records")[0]["text"]
    tab = device.open()
    assert (tab.scene.data["goal"], cells(tab.game), tab.score.hints) == (
        "daily",
        [28, 17],
        1,
    )
    assert {tuple(cells(game)) for game in tab.shelf()} == {(28, 17), tuple(own["states"][4])}
    tab.go("?daily=2026-12-25")
    assert cells(tab.game) == [28, 17]


@pytest.mark.parametrize("sample", cases("records"))
def test_frozen_records_open_whole(sample):
    device = Device("2026-12-25T10:00+00:00")
    device.store[sample["key"]] = sample["text"]
    records = device.open().services.records
    assert (records.streak(), records.best("shape", "easy")) == (3, ((0, 60), 4))
    assert records.entry((DAYS, 20811))[1:3] == (1, 95)


def test_an_unreadable_save_is_put_aside():
    device = Device()
    device.store |= {"game": "9:newer", "progress": "9newer"}
    device.open("?level=1").win()
    assert {"9:newer", "9newer"} <= set(device.store.values())


@given(st.dates(datetime.date(1970, 1, 1)))
def test_day_numbers(date):
    number = (date - datetime.date(1970, 1, 1)).days
    assert (day_number(*date.timetuple()[:3]), date_of(number)) == (number, date.timetuple()[:3])
