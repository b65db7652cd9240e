"""Build, serve, test and measure the project. Each command installs what it needs."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (the message is for those on older versions)
    sys.exit("This needs Python 3.11 or newer.")

import tomllib

from assemble import write_site
from inputs import ROOT, BuildError, installed_chromium, run
from watching import keep_built

DIST = ROOT / "dist"


def _environment(*groups: str) -> str:
    """The Python of .venv, with these dependency groups of pyproject.toml installed."""
    home = ROOT / ".venv"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    for group in groups:
        stamp, wanted = home / f"{group}.txt", "\n".join(declared[group])
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Installing the {group} tools into .venv", flush=True)
            run([str(python), "-m", "pip", "install", *declared[group]])
            stamp.write_text(wanted)
    return str(python)


def _ensure_chromium(python: str) -> None:
    if not installed_chromium():
        print("No Chromium on PATH or in KNIGHT_CHROMIUM: installing Playwright's", flush=True)
        run([python, "-m", "playwright", "install", "chromium"])


def _with_our_path() -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(str(ROOT / each) for each in (".", "tests", "build"))
    }


def site(args: argparse.Namespace) -> int:
    write_site(args.out, args.url)
    print(f"The site is in {args.out}")
    return 0


def serve(args: argparse.Namespace) -> int:
    keep_built(DIST)
    sys.path.insert(0, str(ROOT))
    from knightcore.cli import serving

    serving.serve(DIST, args.port, not args.no_browser)
    return 0


def test(args: argparse.Namespace) -> int:
    python = _environment("test")
    _ensure_chromium(python)
    write_site(DIST)
    workers = str(min(os.cpu_count() or 1, 4))
    steps = (
        [python, "-m", "ruff", "check", "."],
        [python, "-m", "ruff", "format", "--check", "."],
        [str(Path(python).with_name("lint-imports")), "--no-cache"],
        [python, "-m", "mypy"],
        [python, "-m", "pytest", "-q", "-n", workers, "--dist", "worksteal", *args.rest],
    )
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # the workers already fill the cores
    return max(subprocess.call(step, cwd=ROOT, env=env) for step in steps)


def bench(args: argparse.Namespace) -> int:
    python = _environment("test", "bench")
    _ensure_chromium(python)
    write_site(DIST)
    command = [python, "-m", "benchmarks", *args.rest]
    return subprocess.call(command, cwd=ROOT, env=_with_our_path())


def content(args: argparse.Namespace) -> int:
    python = _environment("test", *["train"] * (args.name == "train_reader"))
    return subprocess.call([python, str(ROOT / f"build/{args.name}.py")], env=_with_our_path())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serving = commands.add_parser("serve", help="build the site, serve it, open it, keep it built")
    serving.add_argument("--port", type=int, metavar="N", help="default: 8000")
    serving.add_argument("--no-browser", action="store_true")
    serving.set_defaults(run=serve)
    writing = commands.add_parser("site", help="write the static site")
    writing.add_argument("--out", type=Path, default=DIST, metavar="DIR", help="default: dist/")
    writing.add_argument("--url", default="", help="the site's public address, for link previews")
    writing.set_defaults(run=site)
    testing = commands.add_parser("test", help="lint, imports, types, unit tests and browser tests")
    testing.add_argument("rest", nargs="*", metavar="PATH", help="only these tests")
    testing.set_defaults(run=test)
    measuring = commands.add_parser("bench", help="run the benchmarks")
    measuring.add_argument("rest", nargs="*", metavar="NAME", help="only these benchmarks")
    measuring.set_defaults(run=bench)
    making = commands.add_parser("content", help="make one of the shipped data files again")
    making.add_argument(
        "name", choices=("dailies", "numbered_dailies", "magic_tours", "train_reader")
    )
    making.set_defaults(run=content)
    args = parser.parse_args()
    try:
        status: int = args.run(args)
    except (BuildError, OSError) as error:
        sys.exit(f"make.py: {error}")
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
