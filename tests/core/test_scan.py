"""Screenshots, drawn by tests/screens.py."""

import io
import json
import sys

import numpy as np
import pytest
from checker import check_tour
from photographs import Photograph, Printed
from PIL import Image, ImageDraw
from screens import Screen

import knightcore as kc
from knightcore.cli import main
from knightcore.vision.meaning import Odds, meaning, with_even_colours, with_rare_holes
from knightcore.vision.networks import FREE, HOLE, VISITED
from knightcore.vision.scanning import checks_of, scan_pixels


@pytest.fixture(scope="module")
def screen():
    """One that is read rightly, and can be won."""
    for each in map(Screen, range(40)):
        game = each.game
        board = kc.Board(game.rows, game.cols, game.holes)
        if kc.solve(board, game.route).tour and each.is_read(kc.scan(each.pixels)):
            return each
    raise AssertionError("no such screen")


def test_many_looks():
    readings = [(each, kc.scan(each.pixels)) for each in map(Screen, range(40))]
    assert sum(each.is_read(seen) for each, seen in readings) >= 36
    assert all(each.is_read(seen) for each, seen in readings if seen.sure)
    assert sum(seen.sure for _, seen in readings) >= 20


@pytest.mark.parametrize("seed", [95, 114, 138])
def test_a_small_board_between_wide_bars_is_found_at_the_second_try(seed):
    screen = Screen(seed)
    seen = kc.scan(screen.pixels)
    assert screen.is_read(seen) and not seen.sure


def test_numbers_give_the_route_and_a_lone_number_does_not():
    screens = list(map(Screen, range(40, 80)))
    numbered = [kc.scan(each.pixels).route == each.route for each in screens if each.route]
    assert sum(numbered) >= 0.85 * len(numbered) > 5
    lone = [each for each in screens if len(each.numbers) == 1 and len(each.game.route) > 3]
    assert lone and all(kc.scan(each.pixels).route is None for each in lone)


def test_a_puzzles_numbers_are_clues():
    puzzle = kc.puzzle("medium", 3, kind="numbers")
    picture = Image.new("RGB", (600, 900), "white")
    draw = ImageDraw.Draw(picture)
    for row, col in np.ndindex(6, 6):
        draw.rectangle(
            (60 + 80 * col, 200 + 80 * row, 140 + 80 * col, 280 + 80 * row), None, "black", 2
        )
    for step, (row, col) in puzzle.clues.items():
        draw.text((100 + 80 * col, 240 + 80 * row), str(step), "black", anchor="mm", font_size=38)
    assert kc.scan(np.asarray(picture)).clues == puzzle.clues


def test_photographs_are_straightened():
    photos = [Photograph(kind(seed), seed) for kind in (Printed, Screen) for seed in range(3, 7)]
    readings = [(each, kc.scan(each.pixels)) for each in photos]
    right = [(each, seen) for each, seen in readings if each.is_read(seen)]
    assert len(right) >= 7
    assert all(each.is_read(seen) for each, seen in readings if seen.sure)
    assert all(np.allclose(checks_of(seen).frame, each.corners, atol=0.02) for each, seen in right)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_photograph_on_its_side_is_turned_until_its_numbers_can_be_read(turns):
    photo = Photograph(Printed(3), 3)
    assert photo.is_read(kc.scan(np.rot90(photo.pixels, turns)))


class Knightless(Screen):
    def _ground(self, square):
        self.look["knight"] = "piece"  # so its square has no colour of its own
        return super()._ground(square)

    def _knight(self, square):
        self._mark_visited(square, len(self.game.route))


@pytest.mark.parametrize("seed", [3008, 3031, 3038, 3052, 3077])
def test_the_mark_of_the_only_move_is_not_surely_a_knight(seed):
    screen = Knightless(seed)
    seen = kc.scan(screen.pixels)
    assert screen.is_read(seen) or not seen.sure


def test_a_frame_past_the_pictures_edge_gives_the_missing_row():
    sheet = Printed(0)
    left, top, right, bottom = sheet.frame
    pixels = sheet.pixels[: int(bottom - (bottom - top) / sheet.side) + 3]
    assert not kc.scan(pixels).sure
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    frame = [(x / pixels.shape[1], y / pixels.shape[0]) for x, y in corners]
    seen, last = scan_pixels(pixels, (frame, sheet.side, sheet.side)), sheet.side - 1
    assert seen.clues == {step: square for step, square in sheet.clues.items() if square[0] < last}
    assert (seen.rows, seen.holes, seen.sure) == (sheet.side, set(), False)
    assert set(checks_of(seen).doubts) >= set(range(last * sheet.side, sheet.side**2))


def test_an_alpha_channel_changes_nothing(screen):
    opaque = np.asarray(Image.fromarray(screen.pixels).convert("RGBA"))
    assert kc.scan(opaque) == kc.scan(screen.pixels)


def test_a_frame_and_a_size_given_by_hand(screen):
    frame = [(x + 0.002, y + 0.002) for x, y in checks_of(kc.scan(screen.pixels)).frame]
    assert screen.is_read(scan_pixels(screen.pixels, (frame, screen.game.rows, screen.game.cols)))


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((800, 400, 3), 200, np.uint8),
        np.random.default_rng(0).integers(0, 256, (600, 400, 3), np.uint8),
        np.broadcast_to(np.arange(256, dtype=np.uint8)[:, None], (500, 256, 3)),
        np.zeros((0, 0, 4), np.uint8),
    ],
    ids=["blank", "noise", "gradient", "empty"],
)
def test_no_board(pixels):
    with pytest.raises(kc.InputError, match="board"):
        kc.scan(pixels)


@pytest.mark.parametrize("pixels", [None, np.zeros((99, 99), np.uint8), np.zeros((99, 99, 3))])
def test_what_is_not_a_picture(pixels):
    with pytest.raises(kc.InputError, match="uint8"):
        kc.scan(pixels)


def test_an_enormous_picture():
    with pytest.raises(kc.LimitError):
        kc.scan(np.broadcast_to(np.uint8(0), (40_000, 40_000, 3)))


@pytest.mark.parametrize("command", ["scan", "check"])
def test_the_command_line_finishes_the_game(screen, command, tmp_path, capsys):
    Image.fromarray(screen.pixels).save(tmp_path / "game.png")
    assert main([command, str(tmp_path / "game.png"), "--json"]) == 0
    rest, game = json.loads(capsys.readouterr().out)["route"][1:], screen.game
    cells = [row * game.cols + col for row, col in game.route + rest]
    check_tour(cells, game.rows, game.cols, game.holes)


def test_the_command_line_names_damage_and_a_missing_extra(screen, tmp_path, capsys, monkeypatch):
    whole = io.BytesIO()
    Image.fromarray(screen.pixels).save(whole, "JPEG")
    (tmp_path / "cut.jpg").write_bytes(whole.getvalue()[:2000])
    assert main(["scan", str(tmp_path / "cut.jpg")]) == 2
    assert "damaged" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert main(["scan", str(tmp_path / "cut.jpg")]) == 2
    assert "Pillow" in capsys.readouterr().err


def odds_of(board, states, knight, doubt):
    """Each square's state, which beats the others by `doubt` in log-odds."""
    cells = board.rows * board.cols
    logs, knights = np.full((cells, 3), -doubt, np.float32), np.full(cells + 1, -30, np.float32)
    logs[range(cells), states], knights[knight] = 0, 0
    return Odds(logs, knights, np.eye(cells, dtype=np.float32))


def test_holes_that_are_all_of_one_colour_are_squares():
    board = kc.Board(6, 6)
    for holes, kept in (([0, 2, 4, 7, 9], []), ([0, 1, 2, 3], [0, 1, 2, 3])):
        odds = odds_of(board, [HOLE if c in holes else FREE for c in range(36)], 35, 5)
        states = with_even_colours(board, odds).states.argmax(axis=1)
        assert np.flatnonzero(states == HOLE).tolist() == kept


@pytest.mark.parametrize(
    ("holes", "doubt", "kept"), [([8], 2, []), ([8], 9, [8]), ([8, 9], 2, [8, 9])]
)
def test_a_lone_hole_needs_strong_evidence(holes, doubt, kept):
    odds = odds_of(kc.Board(6, 6), [HOLE if c in holes else FREE for c in range(36)], 35, doubt)
    assert np.flatnonzero(with_rare_holes(odds).states.argmax(axis=1) == HOLE).tolist() == kept


def test_a_knight_on_a_square_like_the_other_visited_ones_is_not_sure():
    board, route = kc.Board(6, 6), [0, 8, 4]
    odds = odds_of(board, [VISITED if c in route else FREE for c in range(36)], 4, 15)
    assert meaning(board, odds)[1]
    odds.alike[np.ix_(route, route)] = 1
    assert not meaning(board, odds)[1]


@pytest.mark.parametrize(("doubt", "visited", "is_sure"), [(5, 7, False), (15, 30, True)])
def test_where_either_kind_could_be_visited_the_fewer_are_taken_unless_it_is_plain(
    doubt, visited, is_sure
):
    board = kc.Board(6, 6)
    tour = kc.solve(board, ["a1"]).tour.cells.tolist()
    odds = odds_of(board, [VISITED if c in tour[:30] else FREE for c in range(36)], tour[29], doubt)
    guess, sure, _ = meaning(board, odds)
    assert (len(guess.visited), guess.knight, sure) == (visited, tour[29], is_sure)
