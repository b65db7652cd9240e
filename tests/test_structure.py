"""The rules that hold the parts apart."""

import ast
import json
import re
import shutil
import string
import subprocess
import sys

import bundles
import pytest
from hosting import ROOT

import knightcore as kc
from knightcore.counting.total import count_tours
from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress, finish
from knightcore.reasoning.links import Deduction
from knightcore.rules.messages import ENGLISH
from knightcore.search.nodes import Nodes
from web.page.games.kind import KINDS

MICROPYTHON = {"array", "binascii", "deflate", "gc", "io", "json", "math", "random", "struct"}
MICROPYTHON |= {"sys", "time", "uos", "js", "jsffi", "polyscript"}


def test_the_page_imports_only_what_micropython_has():
    """.importlinter holds the order of our own modules."""
    for files in bundles.page_bundles().values():
        for name, source in files.items():
            imported = set()
            for node in ast.parse(source).body:
                if isinstance(node, ast.Import):
                    imported |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module)
            assert {each.split(".")[0] for each in imported} <= MICROPYTHON | {
                "knightcore",
                "web",
            }, name


def nodes(folder, kind):
    for path in (ROOT / folder).rglob("*.py"):
        name = path.relative_to(ROOT).as_posix()
        yield from (
            (name, n) for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, kind)
        )


def test_no_position_is_rebuilt_from_its_parts_and_the_steps_are_stated_once():
    for name, call in [*nodes("knightcore", ast.Call), *nodes("web", ast.Call)]:
        if getattr(call.func, "id", "") == "Position":
            assert not re.search(r"(position|rules|old)\.(closed|end)\b", ast.unparse(call)), name
    source = "".join(
        p.read_text("utf-8") for f in ("knightcore", "web") for p in (ROOT / f).rglob("*.py")
    )
    assert source.count("(-2, 1)") == 1


@pytest.mark.parametrize("rule", [{"clues": {1: "a1"}}, {"symmetry": "half"}, {"magic": True}])
def test_no_solver_can_be_handed_a_rule_that_it_would_ignore(rule):
    position = kc.Position(kc.Board(6, 6), ["a1"], **rule)
    for use in (
        lambda p: finish(solve_exactly(p, 0, Progress())),
        lambda p: finish(count_tours(p)),
        Nodes,
        Deduction,
        kc.longest,
    ):
        with pytest.raises(kc.InputError, match="cannot honour"):
            use(position)


def test_the_shell_never_asks_which_kind_it_holds():
    """The name "numbers" is left out, since it is also the form of a day's puzzle."""
    kinds = "|".join(set(KINDS) - {"numbers"})
    for folder in ("web/page/model", "web/page/ui"):
        for name, node in nodes(folder, ast.Compare):
            if not name.endswith("migration.py"):
                assert not re.search(f"'({kinds})'", ast.unparse(node)), name


def test_each_piece_of_state_has_one_writer():
    """A scene and a sketch are filled in by whoever makes them, and so is a game that is loaded."""
    for name, node in nodes("web/page", ast.Attribute):
        owner = ast.unparse(node.value).rpartition(".")[2]
        if isinstance(node.ctx, ast.Store) and not name.endswith("/game.py"):
            assert owner not in (
                "game",
                "advice",
                "goal",
                "score",
                "referee",
                "settings",
                "services",
                "solver",
                "navigation",
            ), name


TYPOS = [
    ("web/page/model/solving/solver.py", '"op": "count"', '"op": "cuont"'),
    ("web/page/model/solving/solver.py", '_ask("puzzle"', '_ask("puzle"'),
    ("web/page/model/solving/jobs.py", 'reply["done"]', 'reply["dnoe"]'),
    ("web/worker/dispatch.py", 'case "race"', 'case "rcae"'),
    ("web/page/games/tour/advice.py", '== "impossible"', '== "imposible"'),
    ("web/page/model/controller.py", 'self.open("share")', 'self.open("shrae")'),
    ("web/page/ui/talk.py", 'text("lead"', 'text("laed"'),
    ("web/page/ui/talk.py", '"data-tone"', '"data-tnoe"'),
    ("web/page/ui/screen.py", "document.activeElement", "document.activeElemnt"),
    ("web/page/ui/sheets/share.py", 'self._say("copied")', 'self._say("copeid")'),
    ("web/page/model/opening.py", '"bad_link"', '"bad_lnik"'),
    ("web/page/ui/sheets/ways.py", 'el("size-closed").checked =', 'el("size-closed").chekced ='),
    ("web/page/ui/sheets/home.py", 'self.on("open-today"', 'self.on("open-toady"'),
    ("web/page/games/tour/narration.py", 't("legal_moves", names=', 't("legal_moves", name='),
    ("web/page/model/inviting.py", 't("learn")', 't("laern")'),
]


def test_slips_in_the_protocol_an_id_an_attribute_or_a_message_fail_mypy(tmp_path):
    for name in ("pyproject.toml", "index.html"):
        shutil.copy(ROOT / name, tmp_path)
    for folder in ("web", "knightcore", "build"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    if (ROOT / ".mypy_cache").exists():  # so that only what the slips touch is checked again
        shutil.copytree(ROOT / ".mypy_cache", tmp_path / ".mypy_cache")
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
    used = re.findall(r'\bt\(\s*"([\w.]*[^_])"', source)
    for markup in (ROOT / "index.html", *ROOT.glob("web/later/*.html")):
        used += re.findall(r'data-(?:t|label)="(\w+)"', markup.read_text("utf-8"))
    assert len(used) > 100 and set(used) <= chinese.keys()
