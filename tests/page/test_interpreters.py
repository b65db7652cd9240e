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

ON_PYODIDE = """
import json, pathlib, sys
sys.path += [str(next(pathlib.Path("/site").glob("app-*/solver.zip"))), "/tests"]
import traceback
try:
    {}["key"]
except KeyError:
    assert traceback.format_exc().endswith("KeyError: 'key'\\n")  # a fault can still be reported
from exercise import exercise
print(json.dumps(exercise(next(pathlib.Path("/site").glob("solver-*/segno.zip")).read_bytes())))
"""

ON_MICROPYTHON = """
import { readFileSync } from "node:fs";
const { home, bundle, code } = JSON.parse(readFileSync(0, "utf8"));
const python = await (await import(home)).loadMicroPython();
python.FS.writeFile("page.bin", readFileSync(bundle));
python.FS.writeFile("pyscript.py", "PyWorker = None");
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
    assert answers == exercise(b"")
    assert answers["blame"] == {"kept": 9}
    assert sum(int(ways) for _, ways in answers["ways"]["ways"]) == 524_486
    assert all(int(ways) > 2**64 for _, ways in answers["over 64 bits"]["ways"])
    assert answers["gb18030"]["length"] == 12
    assert answers[repr("a1 a2")]["error"]["key"] == "step_illegal"


def test_the_page_imports_and_opens_frozen_samples_on_micropython(site, tmp_path):
    (tmp_path / "page.bin").write_bytes(next(d for n, d in site.items() if n.endswith("page.bin")))
    files = [name for name in assemble.page_files() if not name.endswith(".json")]
    modules = [name.removesuffix(".mpy").replace("/", ".") for name in files]
    links, saves = cases("links-v1"), cases("saves-v1")
    code = f"""
__name__ = "launch"
{(ROOT / "web/launch.py").read_text()}
import json
for name in {[name.removesuffix(".__init__") for name in modules]}:
    __import__(name)
from knightcore.rules.link import Link
from knightcore.rules.position import digits_of
from web.page.model.game import loads
from web.page.modes.telling import short_count
assert short_count("12345678") == "12.3M"
routes = [digits_of(Link(code).position()) for code in {[link["code"] for link in links]}]
saves = [loads(loads(text).dumps()).shown for text in {[save["text"] for save in saves]}]
print(json.dumps(["".join(str(digit) for digit in route) for route in routes] + saves))
"""
    home = (inputs.fetch(inputs.MICROPYTHON) / "micropython.mjs").as_uri()
    job = {"home": home, "bundle": str(tmp_path / "page.bin"), "code": code}
    command = [inputs.tool("node"), "--input-type=module", "-e", ON_MICROPYTHON]
    printed = subprocess.run(command, input=json.dumps(job), capture_output=True, text=True).stdout
    wanted = [link["digits"] for link in links] + [save["shown"] for save in saves]
    assert printed.strip() == json.dumps(wanted)
