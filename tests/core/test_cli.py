import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from checker import cases, check_tour
from hosting import ROOT

import knightcore as kc
from knightcore.cli import main

COMMAND = [sys.executable, "-m", "knightcore"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_solve_prints_a_board_and_a_link_to_the_same_route(run):
    status, out, _ = run("solve 6x6 --route a1,b3 --closed")
    board, link = out.rsplit("\n\n", 1)
    assert status == 0
    assert kc.read(board).route == kc.read(link).route
    check_tour([r * 6 + c for r, c in kc.read(link).route], 6, 6, (), [(5, 0), (3, 1)], True)


@pytest.mark.parametrize(
    ("line", "status", "word"),
    [
        ("solve 5x6 --holes a1,b1 --seed 4 --method backtrack", 0, "solved"),
        ("solve 5x5 --route b5", 1, "impossible"),
        ("solve 6x6 --route a1,a2", 2, "error"),
        ("solve 20000x20000", 2, "error"),
        ("solve 12 --method random --time-limit 0.05", 3, "unknown"),
        ("count 5x5", 0, "counted"),
        ("count 20", 3, "unknown"),
        ("check missing.txt", 2, "error"),
    ],
)
def test_json_and_exit_status(run, line, status, word):
    found, out, _ = run(line + " --json")
    data = json.loads(out)
    assert (found, data["status"]) == (status, word)
    assert data.keys() >= {"rows", "cols", "route", "reason"}
    assert (data["reason"] is None) == (status == 0)


@pytest.mark.parametrize("name", ["t.txt", "t.csv", "t.json", "t.svg", "T.PNG"])
def test_what_is_written_passes_check(run, name):
    assert run(f"solve 5x6 --end a1 -o {name}")[0] == 0
    status, out, _ = run(f"check {name}")
    assert (status, out.splitlines()[0]) == (0, "5x6 end=a1: valid.")


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [("two steps swapped", 1, "Number 10"), ("unfinished grid", 1, "only 10 of the 36")],
)
def test_check_names_the_fault(run, tmp_path, name, status, words):
    text = next(case["text"] for case in cases("texts") if case["name"] == name)
    (tmp_path / "route").write_text(text)
    found, out, _ = run("check route")
    assert found == status and words in out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve 6y6", "6y6"),
        ("solve 6 --route a1,zz", "zz"),
        ("solve 6 -o tour.bmp", ".svg"),
        ("solve 6 -o no/such/tour.svg", "no/such"),
        ("solve 6 --time-limit nan", "seconds"),
        ("solve 3000 --json", "4,000,000"),
        ("solve 101 --style line -o tour.svg", "10,000"),
        ("check .", "no files"),
        ("check a b --start 11", "not a square"),
        ("check a b --start h8 --board 6", "off the 6x6"),
        ("check a b -o marks.csv", "redirect"),
        ("check a --csv --json", "not both"),
        ("frobnicate", "solve"),
    ],
)
def test_bad_input_gets_a_message(run, line, words):
    status, _, err = run(line)
    assert status == 2 and words in err


def test_help_has_examples_and_statuses(run):
    status, out, _ = run("--help")
    assert status == 0 and "knightcore solve 6x6" in out and "3 gave up" in out


def test_standard_input():
    text = cases("texts")[0]["text"].encode("utf-16")
    done = subprocess.run([*COMMAND, "check", "-"], input=text, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_a_closed_pipe_is_quiet():
    line = [*COMMAND, "solve", "400", "--format", "grid"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@posix_only
def test_a_terminal_sees_progress_and_ctrl_c_is_clean():
    ours, theirs = os.openpty()
    line = [*COMMAND, "solve", "30", "--method", "random", "--time-limit", "60"]

    def allow_ctrl_c():  # a shell's background jobs ignore it, and children inherit that
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(line, stderr=theirs, cwd=ROOT, preexec_fn=allow_ctrl_c) as child:
        assert b"tried" in os.read(ours, 1000)
        child.send_signal(signal.SIGINT)
        assert child.wait() == 130
    rest = os.read(ours, 10_000)
    assert b"interrupted" in rest and b"Traceback" not in rest


def test_check_reports_on_every_route(run, tmp_path):
    tours = [kc.export(kc.solve(kc.Board(5, 5), seed=seed).tour) for seed in range(3)]
    tours[1] = tours[1].replace("10", "xx").replace("12", "10").replace("xx", "12")
    (tmp_path / "out").write_text("\n".join(f"Tour {n}:\n{t}" for n, t in enumerate(tours, 1)))
    status, out, _ = run("check out")
    assert status == 1 and "Route 2, 5x5: invalid. Number 10" in out and "2 of 3 routes" in out
    routes = json.loads(run("check out --json")[1])["routes"]
    assert [route["status"] for route in routes] == ["valid", "invalid", "valid"]


def test_check_says_what_it_assumed(run, tmp_path):
    (tmp_path / "out").write_text("a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2")
    assert "3x4 is assumed" in run("check out")[1]
    assert "assumed" not in run("check out --board 3x4")[1]


def test_a_puzzle_file_is_solved_and_is_no_tour(run):
    run("puzzle easy --kind numbers --seed 7 -o p.txt")
    assert run("solve p.txt")[1].startswith("5x5: solved")
    Path("bare.txt").write_text(Path("p.txt").read_text().partition("\n")[2])
    assert run("solve bare.txt")[1].startswith("5x5: solved")
    status, out, _ = run("check bare.txt")
    assert status == 1 and "is a numbered puzzle" in out


def test_a_faulty_tour_is_never_written_over_its_file(run):
    mine = "1 4 7 10\n8 12 2 5\n3 6 9 11\n"
    Path("mine.txt").write_text(mine)
    status, out, err = run("check mine.txt -o mine.txt")
    assert (status, Path("mine.txt").read_text()) == (1, mine)
    assert "Number 11" in out and "not written" in err


@posix_only
def test_a_write_that_fails_leaves_the_old_file(run, tmp_path):
    import resource

    Path("tour.txt").write_text("mine")
    done = subprocess.run(
        [sys.executable, "-B", *COMMAND[1:], "solve", "30", "-o", str(tmp_path / "tour.txt")],
        capture_output=True,
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert done.returncode == 2 and b"tour.txt" in done.stderr
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("tour.txt", "mine")]


@posix_only
def test_a_file_keeps_its_mode_and_its_link(run):
    Path("real.txt").touch(0o600)
    Path("link.txt").symlink_to("real.txt")
    assert run("solve 5 -o link.txt")[0] == 0
    assert Path("link.txt").is_symlink() and Path("real.txt").stat().st_mode & 0o777 == 0o600
    assert len(kc.read(Path("real.txt").read_text()).route) == 25


def test_a_limit_can_be_any_whole_number(run):
    assert len(run("tours 3x4 --limit 99999999999999999999")[1].splitlines()) == 16


def test_the_order_of_the_moves(run):
    data = json.loads(run("solve 5 --route a5 --method plain --order 76543210 --json")[1])
    assert data["route"][1] == [1, 2]


@pytest.fixture
def homework(tmp_path):
    board = kc.Board(6, 6)
    closed = kc.solve(board, ["a1"], closed=True).tour
    files = {
        "ann.txt": f"Found it!\n{closed}",
        "bo/out.txt": " ".join(closed.names),
        "cy.txt": str(kc.solve(board, ["a1"], end="f1").tour),
        "di.txt": str(kc.solve(board, ["b2"], closed=True).tour),
        "ed.txt": str(closed).replace("20", "50"),
        "fay.txt": "Segmentation fault",
        "gus.txt": str(kc.solve(kc.Board(5, 5)).tour),
        ".hidden": "",
    }
    for name, text in files.items():
        (tmp_path / "class" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "class" / name).write_text(text)


def test_a_folder_gets_a_row_for_each_file(run, homework):
    status, out, _ = run("check missing.txt class --board 6 --start A1 --closed --json")
    rows = json.loads(out)["files"]
    wanted = [
        ("ann.txt", "valid", ""),
        ("out.txt", "valid", ""),
        ("cy.txt", "invalid", "not closed: f1"),
        ("di.txt", "invalid", "starts on b2, but a1"),
        ("ed.txt", "invalid", "20 is missing"),
        ("fay.txt", "error", "No route found"),
        ("gus.txt", "invalid", "5x5 board, but 6x6"),
        ("missing.txt", "error", "No such file"),
    ]
    for row, (name, word, words) in zip(rows, wanted, strict=True):
        assert (Path(row["file"]).name, row["status"]) == (name, word)
        assert words in (row["reason"] or "")
    assert [row["same_as"] for row in rows] == [None, rows[0]["file"], *[None] * 6]
    assert status == 1


def test_the_marks_as_a_table_and_for_one_file(run, homework):
    status, out, _ = run("check class/bo class/ann.txt")
    assert status == 0 and "Same tour as" in out and out.endswith("2 of 2 files are valid.\n")
    assert [run(f"check class/cy.txt {more}")[0] for more in ("", "--closed")] == [0, 1]


def test_names_stay_text_in_a_spreadsheet(run):
    for name in ("=1+1", "007", "a,b"):
        Path(name).write_text("1 4 7 10\n8 11 2 5\n3 6 9 12\n")
    assert list(csv.reader(run("check . --csv")[1].splitlines())) == [
        ["file", "status", "reason", "same_as"],
        ["'007", "valid", "", ""],
        ["'=1+1", "valid", "", "'007"],
        ["a,b", "valid", "", "'007"],
    ]
