"""Put the static site together.

Every folder of the site is named for a hash of what it holds. So a page can never load a mix
of two releases, and a runtime that has not changed keeps its address and stays cached.
"""

import gzip
import html
import json
import re
import shutil
from pathlib import Path

import bytecode
import runtimes
from files import Files, digest, read_files, write_files
from inputs import ROOT, BuildError
from licences import licences

_OUR_FOLDER = re.compile(r"(app|page|solver)-[0-9a-f]{12}")


# What the board can start without. It goes in a second bundle.
_LATER = (
    *(f"web/page/model/{name}." for name in ("tools", "editor", "intake", "lab", "sharing")),
    *(f"web/page/ui/{name}" for name in ("sheets/", "panels/", "places.", "part.")),
)


def page_files() -> Files:
    """What MicroPython can import or open."""
    source = read_files(
        ROOT,
        *(f"knightcore/{folder}/*.py" for folder in ("rules", "exact", "reasoning")),
        *(f"knightcore/jobs/{name}.py" for name in ("__init__", "slices", "chance")),
        *(f"knightcore/puzzles/{name}.py" for name in ("__init__", "catalogue")),
        "knightcore/__init__.py",
        "web/advice.py",
        "web/page/**/*.py",
    )
    del source["web/page/model/ports.py"]
    modules = bytecode.for_micropython(source | {"web/__init__.py": b""})
    locales = read_files(ROOT, "web/locales/*.json")
    return modules | {name: data.replace(b"\n ", b"") for name, data in locales.items()}


def _bundle(files: Files) -> bytes:
    """As web/launch.py reads it. Gzipped here, since a host may not compress a .bin."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), 9, mtime=0)


def _app() -> Files:
    content = ("knightcore/puzzles/levels.json", "knightcore/puzzles/daily.txt")
    solver = read_files(
        ROOT, "knightcore/**/*.py", "web/worker/*.py", "web/advice.py", "web/protocol.py"
    )
    for name in list(solver):
        if name.startswith(("knightcore/cli", "knightcore/__main__", "web/worker/entry")):
            del solver[name]
    page = page_files()
    return {
        **read_files(ROOT / "web", "boot.js", "launch.py", "runtime.mjs", "style.css", "icons/*"),
        **{Path(name).name: data for name, data in read_files(ROOT, *content).items()},
        "worker.py": (ROOT / "web/worker/entry.py").read_bytes(),
        "solver.zip": bytecode.for_pyodide(solver | {"web/__init__.py": b""}),
        "page.bin": _bundle({n: data for n, data in page.items() if not n.startswith(_LATER)}),
        "more.bin": _bundle({n: data for n, data in page.items() if n.startswith(_LATER)}),
    }


def site_files(address: str = "") -> Files:
    """`address` is where the site will live. Only link previews need it."""
    groups = {"app": _app(), "page": runtimes.page_runtime(), "solver": runtimes.solver_runtime()}
    folder = {name: f"{name}-{digest(files)}" for name, files in groups.items()}
    site = {
        f"{folder[g]}/{name}": data for g, files in groups.items() for name, data in files.items()
    }
    values = {
        "PAGE": folder["page"],
        "SOLVER": folder["solver"],
        "CORE": next(name for name in groups["page"] if name.startswith("core-")),
        "ADDRESS": html.escape(address.rstrip("/") + "/") if address else "",
        "SOLVER_BYTES": str(
            len(groups["solver"]["pyodide.asm.wasm"]) + len(groups["solver"]["library.bin"])
        ),
    }

    def filled(source: str) -> bytes:
        text = (ROOT / source).read_text("utf-8").replace("web/", folder["app"] + "/")
        return re.sub(r"%([A-Z_]+)%", lambda found: values[found[1]], text).encode()

    site["index.html"] = filled("index.html")
    site["manifest.webmanifest"] = filled("web/manifest.webmanifest")
    site["licences.txt"] = licences()
    values |= {"RELEASE": digest(site), "FILES": json.dumps(sorted(site))}
    return site | {"sw.js": filled("web/sw.js")}


def write_site(out: Path, address: str = "") -> None:
    """Replaces an earlier build in `out`, and leaves whatever else is there."""
    if (out / "index.html").exists() and not (out / "licences.txt").exists():
        raise BuildError(f"{out} holds an index.html that is not from this build.")
    files = site_files(address)
    for old in out.glob("*-*"):
        if _OUR_FOLDER.fullmatch(old.name):
            shutil.rmtree(old)
    write_files(out, files)
