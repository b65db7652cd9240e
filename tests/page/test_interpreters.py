"""The shipped code on the shipped interpreters, under Node."""

import gzip
import json
import subprocess

import assemble
import inputs
from bytecode import pyodide_command
from checker import cases
from files import write_files
from hosting import ROOT
from page.exercise import exercise

import knightcore as kc
from knightcore.rules.link import encode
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
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
const { home, folder, code } = JSON.parse(readFileSync(0, "utf8"));
const python = await (await import(home)).loadMicroPython();
python.FS.writeFile("page.bin", gunzipSync(readFileSync(`${folder}/page.bin`)));
for (const name of ["advice.bin", "more.bin"])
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
    write_files(
        folder, {name.split("/")[1]: data for name, data in site.items() if name.endswith(".bin")}
    )
    code = f"""
__name__ = "launch"
{(ROOT / "web/launch.py").read_text()}
bundles = mounted()
for name in ("advice.bin", "more.bin"):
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
    files = list(assemble.page_source())
    modules = [name.removesuffix(".py").replace("/", ".") for name in files]
    links, saves = cases("links-v1"), cases("saves-v1") + cases("saves-v2") + cases("saves-v3")
    code = f"""
for name in {[name.removesuffix(".__init__") for name in modules]}:
    __import__(name)
from knightcore.rules.link import Link
from knightcore.rules.position import digits_of
from web.page.model.storage.records import decode
from web.page.model.storage.saves import dumps, loads
routes = [digits_of(Link(code).position()) for code in {[link["code"] for link in links]}]
saves = [loads(dumps(loads(text))).shown for text in {[save["text"] for save in saves]}]
records = sorted(decode({cases("records")[1]["text"]!r}).items())
print(json.dumps([["".join(str(digit) for digit in route) for route in routes], saves, records]))
"""
    records = json.loads(json.dumps(sorted(decode(cases("records")[1]["text"]).items())))
    wanted = [[link["digits"] for link in links], [save["shown"] for save in saves], records]
    assert on_micropython(site, tmp_path, code) == wanted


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
