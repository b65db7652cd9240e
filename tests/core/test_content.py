"""The levels and the daily puzzles."""

import hashlib
import json
from datetime import date, timedelta
from functools import cache
from itertools import groupby, islice, product

import numpy as np
import pytest
from checker import brute_force, check_tour
from dailies import effort
from habits import CHAPTERS, Table, difficulty
from hosting import ROOT

import knightcore as kc
from knightcore.puzzles.catalogue import GRADED_DAYS, level_position
from knightcore.puzzles.shipped import levels

FIRST = date(2027, 1, 1)


@cache
def dailies():
    return [kc.daily(FIRST + timedelta(days)) for days in range(GRADED_DAYS + 1000)]


def shape(puzzle):
    """The same for all its mirrors and turns, wherever it starts."""
    grid = np.ones((puzzle.board.rows, puzzle.board.cols), int)
    grid[tuple(zip(*puzzle.board.holes))] = 0
    return min(np.rot90(side, turns).tolist() for side in (grid, grid.T) for turns in range(4))


def test_no_shape_comes_back_within_a_thousand_days():
    last_seen = {}
    for day, puzzle in enumerate(dailies()):
        key = str(shape(puzzle))
        assert day - last_seen.get(key, -1000) >= 1000
        last_seen[key] = day


def test_each_daily_is_within_a_square_of_its_mirror_image():
    for puzzle in dailies():
        board = puzzle.board
        squares = set(product(range(board.rows), range(board.cols))) - set(board.holes)
        axes = range(board.cols - 2, board.cols + 1)  # the odd square may widen the board
        assert min(len(squares - {(r, axis - c) for r, c in squares}) for axis in axes) <= 1


def test_each_daily_has_one_solution():
    for puzzle in dailies()[:GRADED_DAYS]:
        assert len(puzzle.route) == 1
        assert len(list(islice(kc.tours(puzzle.board, puzzle.route), 2))) == 1
    for puzzle in dailies()[::101]:
        board = puzzle.board
        assert len(list(brute_force(board.rows, board.cols, board.holes, puzzle.route))) == 1


def test_each_week_climbs_and_needs_no_guess():
    for monday in range(3, len(dailies()) - 7, 7 * 8):
        assert (FIRST + timedelta(monday)).weekday() == 0
        efforts = [effort(puzzle) for puzzle in dailies()[monday : monday + 7]]
        assert None not in efforts
        assert efforts == sorted(efforts) and efforts[6] >= 3 * efforts[0]


@pytest.mark.parametrize("day", ["2025-12-31", "2026-01-01", "2026-07-09", "2026-12-31"])
def test_earlier_days_keep_their_puzzle(day):
    assert kc.daily(date.fromisoformat(day)) == kc.puzzle("medium", int(day.replace("-", "")))


@pytest.mark.parametrize("day", [date.min, date(2100, 3, 1), date.max])
def test_the_days_never_run_out(day):
    puzzle = kc.daily(day)
    assert kc.count(puzzle.board, puzzle.route) == 1


def test_what_a_released_link_opens_never_changes():
    """Links and records name days and levels by number. Add new ones after these."""
    listing = (ROOT / "knightcore/puzzles/daily.txt").read_bytes()
    boards = str([(level["map"], level["closed"]) for level in levels()[:45]]).encode()
    assert hashlib.sha256(listing + boards).hexdigest()[:16] == "bc77e053f8db0431"


def test_each_level_can_be_won_and_has_its_own_names():
    for level in levels():
        game = level_position(level)
        board, rules = game.board, (game.route, game.closed, game.end)
        assert not game.clues or kc.count(game) == 1
        check_tour(kc.solve(game).tour.cells, board.rows, board.cols, board.holes, *rules)
    for language in ("en", "zh"):
        names = json.loads((ROOT / f"web/locales/{language}.json").read_bytes())["level_names"]
        assert len(set(names.split("|"))) == len(levels())
    chapters = [name for name, _ in groupby(level["chapter"] for level in levels())]
    assert chapters == [*CHAPTERS, "numbers", "chains"]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_needs_its_idea_and_grows_harder(chapter):
    tables = [Table(each["map"], each["closed"]) for each in levels() if each["chapter"] == chapter]
    lacking, knowing, _ = CHAPTERS[chapter]
    for table in tables:
        if not lacking:
            assert table.win_rate(knowing) >= 0.25
        elif not knowing:
            assert table.win_rate(lacking) == 0
        else:
            assert table.win_rate(knowing) >= max(0.75, table.win_rate(lacking) / 0.65)
    measured = [difficulty(table, chapter) for table in tables]
    assert measured == sorted(set(measured))
