"""The rules that hold the parts apart."""

import ast
import json
import re
import shutil
import string
import subprocess
import sys

from hosting import ROOT

import knightcore as kc
from knightcore.rules.messages import ENGLISH

MICROPYTHON = {"array", "binascii", "deflate", "gc", "io", "json", "math", "random", "struct"}
MICROPYTHON |= {"sys", "time", "ubinascii"}
ONLY_FOR_TYPES = {"typing", "collections", "__future__"}


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_imports_run_one_way():
    browser = {"js", "jsffi", "pyscript", "polyscript", "pyodide"}
    assert not {name.split(".")[0] for name in imports("knightcore")} & {"web", *browser}
    assert not any(name.startswith("web.page") for name in imports("web/worker"))
    rules = ("knightcore.rules",)
    exact = (*rules, "knightcore.exact", "knightcore.jobs.slices", "knightcore.jobs.chance")
    reasoning = (*exact, "knightcore.reasoning")
    model = (*reasoning, "knightcore.puzzles.catalogue", "web.advice", "web.protocol")
    for folder, ours, others in (
        ("knightcore/rules", rules, {"zlib"}),
        ("knightcore/exact", exact, set()),
        ("knightcore/reasoning", reasoning, set()),
        ("web/page/model", (*model, "web.page.model"), set()),
        ("web/page/platform", (*model, "web.page.model", "web.page.platform"), browser),
        ("web/page/ui", (*model, "web.page.model", "web.page.platform", "web.page.ui"), browser),
    ):
        outside = {name.split(".")[0] for name in imports(folder) if not name.startswith(ours)}
        assert outside <= MICROPYTHON | ONLY_FOR_TYPES | others, folder


TYPOS = [
    ("web/page/model/solver.py", '"op": "count"', '"op": "cuont"'),
    ("web/page/model/solver.py", '_ask("puzzle"', '_ask("puzle"'),
    ("web/page/model/jobs.py", 'reply["done"]', 'reply["dnoe"]'),
    ("web/worker/dispatch.py", 'case "race"', 'case "rcae"'),
    ("web/page/model/advice.py", '== "impossible"', '== "imposible"'),
    ("web/page/model/controller.py", 'self.open("share")', 'self.open("shrae")'),
]


def test_typos_in_the_protocol_fail_mypy(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for folder in ("web", "knightcore"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, right, wrong in TYPOS:
        text = (tmp_path / name).read_text("utf-8")
        assert right in text
        (tmp_path / name).write_text(text.replace(right, wrong, 1), "utf-8")
    command = [sys.executable, "-m", "mypy", "web"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    blamed = re.findall(r"^(\S+\.py):\d+: error", told.replace("\\", "/"), re.MULTILINE)
    assert sorted(blamed) == sorted(name for name, _, _ in TYPOS), told


def test_the_rules_load_without_numpy():
    code = "import sys, knightcore.rules.link; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    for name in kc.__all__:
        assert getattr(kc, name).__doc__ and f"`{name}" in manual, name


def test_the_languages_say_the_same_things():
    english, chinese = (
        json.loads((ROOT / f"web/locales/{name}.json").read_text("utf-8")) for name in ("en", "zh")
    )

    def fields(phrases):
        parse = string.Formatter().parse
        return {key: {part[1] for part in parse(text)} - {None} for key, text in phrases.items()}

    assert fields(english | ENGLISH) == fields(chinese)
    source = "".join(path.read_text("utf-8") for path in (ROOT / "web/page").rglob("*.py"))
    used = re.findall(r'\bt\(\s*"(\w*[^_])"', source)
    used += re.findall(r'data-(?:t|label)="(\w+)"', (ROOT / "index.html").read_text("utf-8"))
    assert len(used) > 100 and set(used) <= chinese.keys()
