import string
import zlib

import pytest
from checker import DIGITS, cases
from hypothesis import given
from hypothesis import strategies as st
from strategies import arguments, positions

import knightcore as kc
from knightcore.rules.link import Link, encode
from knightcore.rules.packing import sealed

TOUR_CODE = cases("links-v1")[2]["code"]


def signed(body):
    """A code with a good checksum around any bytes."""
    return sealed("1", body)


@pytest.mark.parametrize("sample", cases("links-v1"), ids=lambda sample: sample["code"][:12])
def test_frozen_links_open_whole(sample):
    route = [tuple(sample["start"])] if sample["start"] else []
    for digit in sample["digits"]:
        down, right = DIGITS[int(digit)]
        route.append((route[-1][0] + down, route[-1][1] + right))
    board = kc.Board(sample["rows"], sample["cols"], sample["holes"])
    wanted = kc.Position(board, route, sample["closed"], sample["end"])
    assert kc.read("?t=" + sample["code"]) == wanted
    assert Link(sample["code"]).purpose == sample["purpose"]


def test_puzzles_stay_the_same():
    for sample in cases("puzzles"):
        assert encode(kc.puzzle(sample["level"], sample["seed"])) == sample["code"]


@given(positions())
def test_any_position_comes_back(position):
    code = kc.to_link(*arguments(position))
    assert code.isalnum() and code.isascii()
    assert kc.read(code) == kc.read(f"https://example.org/a/?t={code}&from=chat") == position


def test_lengths():
    board = kc.Board(8, 8)
    for seed in range(100):
        assert len(kc.to_link(board, kc.solve(board, [divmod(seed % 64, 8)], seed=seed).tour)) <= 40
    for board in (kc.Board(1000, 1000), kc.Board(999, 1001), kc.Board(3, 333333)):
        assert len(kc.to_link(board, kc.solve(board, [(2, 500)]).tour)) < 7800


def test_no_cut_or_changed_character_gives_another_route():
    for at in range(len(TOUR_CODE)):
        changed = (TOUR_CODE[:at] + c + TOUR_CODE[at + 1 :] for c in string.ascii_letters + "059-")
        for code in {TOUR_CODE[:at], *changed} - {TOUR_CODE}:
            with pytest.raises(kc.InputError, match="altered"):
                Link(code).position()


def test_newer_and_oversized_links_say_so():
    with pytest.raises(kc.InputError, match="newer version"):
        kc.read("?t=3" + TOUR_CODE[1:])
    with pytest.raises(kc.LimitError, match="characters"):
        kc.read("?t=1" + "a" * 4_000_000)
    with pytest.raises(kc.LimitError, match="1,000,000 squares"):
        Link(kc.to_link(kc.Board(1001, 1000)), on_page=True)


def test_inflating_stops_at_the_size_of_the_board():
    header = bytes([32, 40, 40, 0xC0, 12, 0])  # deflated, 40x40, 1600 squares, from the corner
    with pytest.raises(kc.InputError, match="altered"):
        kc.read(signed(header + zlib.compress(bytes(50_000_000), 1, -15)))


@given(st.one_of(st.binary(max_size=30), st.lists(st.integers(0, 40), max_size=9).map(bytes)))
def test_any_signed_bytes_give_a_legal_position_or_our_own_error(body):
    try:
        position = Link(signed(body)).position()
    except (kc.InputError, kc.LimitError) as error:
        assert str(error)
    else:
        assert kc.Position(*arguments(position)) == position


@pytest.mark.parametrize("size", ["5x6", "5X6", "5×6", "5*6", "5+x+6", "5%20x%206", "５ｘ６"])
def test_readable_links(size):
    position = kc.read(f"?board={size}&route=A1,b3&holes=f5&end=c1&closed=1&isappinstalled=0")
    assert position == kc.Position(kc.Board(5, 6, [(0, 5)]), [(4, 0), (2, 1)], True, (4, 2))
