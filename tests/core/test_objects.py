"""Whatever one function gives, the next takes, and everything prints well."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from hosting import ROOT

import knightcore as kc

BOARD = kc.Board(6, 6)


def test_a_position_goes_wherever_a_board_goes_with_its_rules():
    position = kc.Position(BOARD, ["a6", "C5"], end="b6")
    parts = (BOARD, [(0, 0), (1, 2)], False, (0, 1))
    for call in (kc.solve, kc.rescue, kc.count, kc.to_link):
        assert call(position) == call(*parts)
    assert next(kc.tours(position)) == next(kc.tours(*parts))
    assert str(kc.explain(position)) == str(kc.explain(*parts))
    assert kc.solve(position, ["f1"]).tour.names[::35] == ["f1", "b6"]
    assert kc.solve(kc.puzzle("easy")).status == "solved"


def test_results_go_on_too():
    result = kc.solve(BOARD, ["a1"], closed=True)
    assert kc.describe(result).closed and kc.export(result) == kc.export(result.tour)
    assert kc.solve(BOARD, result.tour[:9], end=result.tour[-1]).status == "solved"
    assert kc.read(kc.to_link(result.tour)).closed
    assert len(kc.read(kc.export(kc.longest(kc.Board(4, 4)))).route) == 15
    with pytest.raises(kc.InputError, match="No tour exists"):
        kc.describe(kc.solve(kc.Board(4, 4)))


def test_a_tour_is_a_sequence_a_grid_and_names():
    tour = next(kc.tours(kc.Board(3, 4)))
    assert str(tour) == " 1  4  7 10\n 8 11  2  5\n 3  6  9 12"
    assert (list(tour)[:2], tour.names[:2], len(tour)) == ([(0, 0), (1, 2)], ["a3", "c2"], 12)
    for grid in (tour.grid, tour.grid.tolist(), tour.grid - 1, tour.grid.astype(float), str(tour)):
        assert kc.read(grid).route == tour.route
    holed = kc.solve(kc.Board(3, 3, ["b2"])).tour
    assert holed.grid[1, 1] == 0 and kc.read(holed.grid, holed.board).board == holed.board
    assert BOARD.moves("a6") == [(2, 1), (1, 2)] and kc.__version__ == "1.1.0"
    assert len(str(kc.solve(kc.Board(1000, 1000)))) < 100


@pytest.mark.parametrize("grid", [[], [1, 2], np.zeros((2, 2, 2)), None, [[1, 2], [3]]])
def test_what_is_no_grid(grid):
    with pytest.raises(kc.InputError):
        kc.read(grid)


def test_tours_stream_to_a_reader_that_stops():
    command = [sys.executable, "-m", "knightcore", "tours", "8x8", "--route", "a1"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as lister:
        assert len(kc.read(lister.stdout.readline()).route) == 64
        lister.stdout.close()
        assert (lister.wait(), lister.stderr.read()) == (141, b"")


@pytest.mark.parametrize("kind", ["grid", "csv", "names"])
def test_a_long_clean_text_reads_as_any_other_and_its_faults_are_named(kind):
    tour = kc.solve(kc.Board(70, 90)).tour
    text = kc.export(tour, kind)
    assert kc.read(text) == kc.read("My tour\n" + text) == kc.Position(tour.board, tour)
    a, b = (tour.names[5000], tour.names[5002]) if kind == "names" else ("5001", "5003")
    with pytest.raises(kc.InputError, match="500"):
        kc.read(text.replace(a, "?").replace(b, a).replace("?", b))


@pytest.mark.parametrize("call", [kc.solve, kc.rescue, kc.explain, kc.longest])
def test_results_are_equal_and_can_be_pickled(call):
    lost, won = kc.Position(kc.Board(5, 5), ["b1"]), kc.solve(BOARD).tour
    for subject in (lost, won):
        result = call(subject)
        assert pickle.loads(pickle.dumps(result)) == result == call(subject)
        assert hash(result) == hash(call(subject))
    assert call(lost) != call(kc.Position(kc.Board(5, 7), ["a2"]))


def test_a_long_position_can_be_pickled():
    position = kc.read(kc.export(kc.solve(kc.Board(70, 70), closed=True), "digits"))
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    "slip",
    [
        lambda: kc.start(BOARD).advance(None),
        lambda: kc.start(BOARD).advance(float("nan")),
        lambda: kc.solve(BOARD, symmetry=np.array(["half", "half"])),
    ],
)
def test_a_slip_gets_our_own_error(slip):
    with pytest.raises(kc.InputError):
        slip()


@pytest.mark.parametrize(
    "job",
    [
        lambda: kc.longest(kc.Board(5000, 5000)),
        lambda: kc.count(kc.Board(10000, 10000), symmetry="half"),
        lambda: kc.export(kc.Board(101, 100), "svg", style="line"),
        lambda: kc.read("Moves from a1: " + "0" * 2_000_001),
    ],
)
def test_a_job_past_its_limit_is_refused(job):
    with pytest.raises(kc.LimitError):
        job()
