"""The shipped code on the shipped interpreters, under Node."""

import gzip
import json
import re
import subprocess

import assemble
import bundles
import bytecode
import inputs
import phrasing
from bytecode import pyodide_command
from checker import cases
from files import write_files
from hosting import ROOT
from page.device import Device
from page.exercise import exercise

import knightcore as kc
from knightcore.rules.link import encode
from web.page.model.saving.saves import loads
from web.page.model.storage.records import decode

ON_PYODIDE = """
import json, pathlib, sys
sys.path += [*map(str, pathlib.Path("/site").glob("*/[sc]*r.zip")), "/tests"]
sys.path += map(str, pathlib.Path("/site").glob("*/segno.zip"))
import os
os.chdir(next(pathlib.Path("/site").glob("solver-*")))
import traceback
try:
    {}["key"]
except KeyError:
    assert traceback.format_exc().endswith("KeyError: 'key'\\n")  # a fault can still be reported
import numpy, sitecustomize
try:
    numpy.pad([1], 1)
except sitecustomize.TrimmedError as error:
    assert "pad is not shipped" in str(error)
from exercise import exercise
print(json.dumps(exercise()))
"""

ON_MICROPYTHON = """
import { readdirSync, readFileSync } from "node:fs";
const { home, folder, code } = JSON.parse(readFileSync(0, "utf8"));
const python = await (await import(home)).loadMicroPython();
for (const name of readdirSync(folder))
  python.FS.writeFile(name, readFileSync(`${folder}/${name}`));
python.registerJsModule("polyscript", { XWorker: null });
globalThis.document = {};
try { python.runPython(code); } catch (error) { console.log(String(error)); }
"""


def test_the_trimmed_runtime_answers_every_operation_as_cpython_does(site, tmp_path):
    write_files(tmp_path, site | {"script.py": ON_PYODIDE.encode()})
    home, script = next(tmp_path.glob("solver-*")), tmp_path / "script.py"
    (home / "python_stdlib.zip").write_bytes(gzip.decompress((home / "library.bin").read_bytes()))
    command = pyodide_command(home, script, site=tmp_path, tests=ROOT / "tests/page")
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    answers = json.loads(done.stdout)
    assert answers == exercise()
    assert not [name for name, answer in answers.items() if answer.get("key") == "job_failed"]
    assert (answers["blame"]["kept"], answers["far"]["kept"]) == (9, 2)
    assert (answers["scan"]["visited"], answers["scan"]["knight"]) == ([0, 7, 14], 14)
    assert sum(int(ways) for _, ways in answers["ways"]["ways"]) == 524_486
    assert all(int(ways) > 2**64 for _, ways in answers["over 64 bits"]["ways"])
    assert answers["gb18030"]["track"]["length"] == 12
    assert answers[repr("a1 a2")]["fault"]["said"]["key"] == "step_illegal"


def on_micropython(site, folder, code):
    names = {name.split("/")[-1]: name for name in site if re.match(r"app-.*\.bin", name)}
    write_files(folder, {short: site[name] for short, name in names.items()})
    code = f"""
__name__ = "launch"
{(ROOT / "web/launch.py").read_text()}
bundles = mounted()
for name in {list(names)}:
    bundles.add(open(name, "rb").read())
import json, web.page.main
{code}"""
    home = (inputs.fetch(inputs.MICROPYTHON) / "micropython.mjs").as_uri()
    job = json.dumps({"home": home, "folder": str(folder), "code": code})
    command = [inputs.tool("node"), "--input-type=module", "-e", ON_MICROPYTHON]
    printed = subprocess.run(command, input=job, capture_output=True, text=True).stdout
    assert printed.startswith("["), printed
    return json.loads(printed)


def test_the_page_imports_and_opens_frozen_samples_on_micropython(site, tmp_path):
    files = [file for bundle in bundles.page_bundles().values() for file in bundle]
    modules = [name.removesuffix(".py").replace("/", ".") for name in files]
    links, saves = cases("links-v1"), cases("saves-v1") + cases("saves-v2") + cases("saves-v3")
    code = f"""
for name in {[name.removesuffix(".__init__") for name in modules]}:
    __import__(name)
from knightcore.rules.link import Link
from knightcore.rules.position import digits_of
from web.page.model.storage.records import decode
from web.page.model.saving.saves import dumps, loads
routes = [digits_of(Link(code).position()) for code in {[link["code"] for link in links]}]
games = [loads(dumps(loads(text))) for text in {[save["text"] for save in saves]}]
saves = [game.picture().data["visited"] for game in games]
records = sorted(decode({cases("records")[1]["text"]!r}).items())
print(json.dumps([["".join(str(digit) for digit in route) for route in routes], saves, records]))
"""
    records = json.loads(json.dumps(sorted(decode(cases("records")[1]["text"]).items())))
    wanted = [
        [link["digits"] for link in links],
        [loads(save["text"]).picture().data["visited"] for save in saves],
        records,
    ]
    assert on_micropython(site, tmp_path, code) == wanted


def test_a_kinds_phrases_come_with_its_bundle_in_every_language(site, tmp_path):
    english = {"undo": "Undo", "duel.go": "Go, {name}", "duel.won": "Won"}
    written = {"en.json": english, "zh.json": {"duel.go": "{name}走"}}
    write_files(
        tmp_path / "in", {name: json.dumps(each).encode() for name, each in written.items()}
    )
    first = assemble.content_files(tmp_path / "in", keys := ["duel.go", "duel.won"])
    assert b"duel." not in first["locales/en.json"] + first["locales/zh.json"]
    duel = assemble.packed_bundle(phrasing.phrase_files("phrases/duel", keys, tmp_path / "in"))
    code = f"""
from web.page.model.words import Phrases, add_bundle, t, use_phrases
add_bundle("games/duel.bin")
said = []
for language, data in {[(code, first[f"locales/{code}.json"]) for code in ("en", "zh")]}:
    use_phrases(Phrases(data, language))
    said += [t("undo"), t("duel.go", name="A"), t("duel.won")]
print(json.dumps(said))
"""
    said = on_micropython(site | {"app-/duel.bin": duel}, tmp_path / "out", code)
    assert said == ["Undo", "Go, A", "Won", "Undo", "A走", "Won"]


def test_a_traceback_names_its_file_and_line_as_the_site_is_served(site, tmp_path):
    faulty = bytecode.for_micropython({"web/faulty.py": b"a = 1\n\nb = a / 0"}, with_lines=True)
    code = """
try:
    import web.faulty
except ZeroDivisionError as error:
    sys.print_exception(error, text := io.StringIO())
    print(json.dumps([text.getvalue()]))
"""
    site = site | {"app-/faulty.bin": assemble.packed_bundle(faulty)}
    assert 'File "web/faulty.py", line 3' in on_micropython(site, tmp_path, code)[0]


def test_a_fault_in_a_job_on_the_page_ends_that_job_and_is_told(monkeypatch):
    def faulty(*_):
        yield
        raise KeyError("fault")

    monkeypatch.setattr("web.answers.Adviser.answer", faulty)
    tab = Device().open("?board=6x6&route=a1", solver="slow")
    tab.press("hint")
    assert not tab.services.solver.is_working("main")
    tab.says("KeyError")


def test_the_page_explains_as_the_library_does(site, tmp_path):
    games = [case for case in cases("positions") if case["rows"] * case["cols"] <= 64][::6]
    positions = [
        kc.Position(
            kc.Board(c["rows"], c["cols"], c.get("holes", [])),
            c["route"],
            c.get("closed", False),
            c.get("end"),
        )
        for c in games
    ]
    for level in ("easy", "hard"):
        puzzle = kc.puzzle(level, kind="numbers")
        route = kc.solve(puzzle).tour.route
        positions += [kc.Position(puzzle.board, route[:n], clues=puzzle.clues) for n in (1, 5, 9)]
    code = f"""
from knightcore.jobs.slices import finish
from knightcore.rules.link import Link
from web.answers import Adviser, solve_lightly
answers = []
for code in {list(map(encode, positions))}:
    adviser = Adviser(solve_lightly, None, lambda: 0)
    why = finish(adviser.answer({{"op": "explain", "given": 0}}, Link(code).position()))
    answers.append([why["status"], why["cell"], why["deduced"], len(why["steps"])])
print(json.dumps(answers))
"""
    wanted = []
    for each in positions:
        why = kc.explain(each)
        cell = why.square and why.square[0] * each.board.cols + why.square[1]
        wanted.append([why.status, cell, why.deduced, len(why.steps)])
    assert len(wanted) > 40 and on_micropython(site, tmp_path, code) == wanted
