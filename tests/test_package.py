"""The wheel as a user gets it: installed away from the checkout, with no Node on PATH."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import urllib.request
import venv

import pytest
from hosting import ROOT
from inputs import CACHE

BIN = "Scripts" if os.name == "nt" else "bin"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, home):
    """Into a new environment that borrows numpy from this one."""
    venv.create(home)
    python = str(home / BIN / "python")
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    with open(f"{packages}/borrowed.pth", "w") as file:  # noqa: PTH123
        file.write(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-index", "--no-build-isolation"]
    run(
        python,
        "-m",
        "pip",
        "install",
        *options,
        source,
        env=os.environ | {"KNIGHT_CACHE": str(CACHE)},
    )
    return {
        "cwd": home,
        "env": {"PATH": str(home / BIN), "SYSTEMROOT": os.getenv("SYSTEMROOT", "")},
    }


def check_serves(site, home, bare):
    command = [home / BIN / "knightcore", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **bare) as server:
        try:
            address = re.search(r"http://127.0.0.1:\d+/knight/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for name, data in site.items():
                with direct.open(address + name) as response:
                    assert response.read() == data, name
        finally:
            server.terminate()


def test_the_wheel_serves_is_typed_and_runs_the_readme(site, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    home = tmp_path / "home"
    bare = install(str(next(tmp_path.glob("*.whl"))), home)
    check_serves(site, home, bare)

    (home / "user.py").write_text("import knightcore as kc\nreveal_type(kc.count(kc.Board(5, 5)))")
    told = run(home / BIN / "python", "-m", "mypy", "--strict", "user.py", **bare)
    assert re.search(r'Revealed type is "(builtins\.)?int"', told)

    readme = (ROOT / "README.md").read_text("utf-8")
    examples = re.findall(r"^knightcore ((?!serve)[^#\n]*)(?:# prints (.*))?", readme, re.M)
    assert len(examples) >= 3
    for arguments, printed in examples:
        assert printed in run(home / BIN / "knightcore", *shlex.split(arguments), **bare)


def test_a_git_url_installs_the_same_site(site, tmp_path):
    copy = tmp_path / "copy"
    run("git", "init", "-q", copy)
    git = ["git", f"--git-dir={copy}/.git", f"--work-tree={ROOT}"]
    run(*git, "add", "-A", cwd=ROOT)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, *identity, "-c", "commit.gpgsign=false", "commit", "-qm", "Copy", cwd=ROOT)
    home = tmp_path / "home"
    check_serves(site, home, install("git+" + copy.as_uri(), home))


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_python_examples(name):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / name).read_text("utf-8"), re.S)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 3 and not failed
