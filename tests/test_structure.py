"""The rules that hold the parts apart."""

import ast
import gzip
import json
import re
import string
import subprocess
import sys

import inputs
import pytest
from hosting import ROOT

import knightcore as kc
from knightcore.rules.messages import ENGLISH

MICROPYTHON = {"array", "binascii", "deflate", "gc", "io", "json", "math", "random", "sys", "time"}
ONLY_FOR_TYPES = {"typing", "collections"}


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
    assert not {name.split(".")[0] for name in imports("web/solver")} & browser
    for folder, ours, others in (
        ("knightcore/rules", ("knightcore.rules", "knightcore.formats.svg"), {"zlib"}),
        ("web/page/model", ("knightcore.rules", "web.page.model"), set()),
        ("web/page", ("knightcore.rules", "web.page"), browser),
    ):
        outside = {name.split(".")[0] for name in imports(folder) if not name.startswith(ours)}
        assert outside <= MICROPYTHON | ONLY_FOR_TYPES | others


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


def test_the_site_is_small_and_has_its_licences(site):
    sizes = {name: len(gzip.compress(data, 6)) for name, data in site.items()}
    later = ("solver", "licences", "sw.js")
    assert sum(n for name, n in sizes.items() if not any(w in name for w in later)) <= 400_000
    assert sum(sizes.values()) <= 7_500_000
    for words in (b"Mozilla Public", b"Apache License", b"NumPy Developers", b"Damien", b"PSF"):
        assert words in site["licences.txt"]


def test_an_input_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "CACHE", tmp_path)
    monkeypatch.setattr(inputs, "run", lambda _, folder: (folder / "p.tgz").write_bytes(b"other"))
    with pytest.raises(inputs.BuildError, match="not the pinned"):
        inputs.fetch(inputs.PYSCRIPT)
    assert not list(tmp_path.iterdir())
