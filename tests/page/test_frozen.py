"""Each kind of game opens from a save, a link or moved progress as when it was written."""

import json

import pytest
from checker import cases
from page.device import Device


def assert_shows(tab, sample):
    scene = tab.scene
    assert (tab.game.kind, scene.head()) == (sample["kind"], sample["head"])
    assert scene.written == dict(sample["written"])
    assert sample["data"].items() <= scene.data.items()


@pytest.mark.parametrize("sample", cases("saves-v4"))
def test_a_save_opens_with_its_history(sample):
    device = Device()
    device.store |= {"shelf.g1": "keep:1:" + sample["text"], "last": "g1"}
    tab = device.open()
    assert_shows(tab, sample)
    if "against=link" not in tab.game.address:  # a move that was sent is not taken back
        tab.press("undo")
        assert tab.scene.data["visited"] == sample["data"]["visited"] - 1


@pytest.mark.parametrize("sample", cases("links-v3"))
def test_a_link_opens(sample):
    assert_shows(Device().open(sample["query"]), sample)


def test_moved_progress_brings_its_records_and_its_games():
    [sample] = cases("progress-v3")
    tab = Device().open(sample["query"])
    assert (
        json.loads(json.dumps(sorted(tab.services.records.entries().items()))) == sample["records"]
    )
    assert [game.moves for game in tab.shelf()] == [(20, 11)]
