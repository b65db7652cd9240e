"""Put the static site together.

Every folder of the site is named for a hash of what it holds. So a page can never load a mix
of two releases, and a runtime that has not changed keeps its address and stays cached.
"""

import gzip
import html
import json
import re
import shutil
import sys
from pathlib import Path

import bytecode
import runtimes
from erasing import without_types
from files import Files, digest, read_files, write_files
from inputs import ROOT, BuildError
from joining import joined
from licences import licences

sys.path.insert(0, str(ROOT))
from knightcore.puzzles.catalogue import FIRST_LISTED, FIRST_NUMBERED, PAGE_END, PAGE_LINES
from knightcore.rules.messages import ENGLISH

_FIRST_DAYS = {"daily": FIRST_LISTED, "numbers": FIRST_NUMBERED}
_OUR_FOLDER = re.compile(r"(app|page|solver)-[0-9a-f]{12}")


# What the board can start without: the page's own solver, and then the sheets and views.
_LATER = {
    "advice.bin": (
        *(f"knightcore/{name}" for name in ("exact/", "clues/", "jobs/chance.")),
        *(
            f"knightcore/reasoning/{name}."
            for name in ("insight", "links", "losing_move", "numbers", "retracing")
        ),
        "web/answers.",
    ),
    "more.bin": (
        "web/sheets.html",
        "web/page/model/tools/",
        "knightcore/patterns/line.",
        *(f"web/page/ui/{name}" for name in ("sheets/", "panels/", "places.", "part.")),
    ),
}

# The page says everything by key, from its language's file, so it need not load these twice.
_NO_ENGLISH = b"""
class _Keys:
    def __getitem__(self, key):
        return key
ENGLISH = _Keys()
"""


def page_source() -> Files:
    """What MicroPython can import."""
    source = read_files(
        ROOT,
        *(f"knightcore/{folder}/*.py" for folder in ("rules", "exact", "reasoning", "clues")),
        *(f"knightcore/jobs/{name}.py" for name in ("__init__", "slices", "chance")),
        *(f"knightcore/patterns/{name}.py" for name in ("__init__", "chains", "line")),
        *(f"knightcore/puzzles/{name}.py" for name in ("__init__", "catalogue")),
        "knightcore/__init__.py",
        "web/answers.py",
        "web/page/**/*.py",
    )
    del source["web/page/model/ports.py"]
    source["knightcore/rules/messages.py"] = _NO_ENGLISH
    return {name: without_types(code) for name, code in source.items()} | {"web/__init__.py": b""}


def languages(folder: Path = ROOT / "web/locales") -> dict[str, dict[str, str]]:
    """Each file is a language. What it lacks is said in English.

    The page searches one from its top, so the library's messages come last."""
    found = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    return {code: found["en"] | ENGLISH | phrases for code, phrases in found.items()}


def _days(listing: str) -> list[bytes]:
    return (ROOT / f"knightcore/puzzles/{listing}.txt").read_bytes().splitlines(keepends=True)


def content_files(locales: Path = ROOT / "web/locales") -> Files:
    """What the page fetches as it needs it. The dailies are in parts, so that a day is small."""
    files = read_files(ROOT / "knightcore/puzzles", "levels.json")
    for code, phrases in languages(locales).items():
        files[f"locales/{code}.json"] = json.dumps(
            phrases, ensure_ascii=False, indent=0, separators=(",", ":")
        ).encode()
    for listing in _FIRST_DAYS:
        lines = _days(listing)
        for part, at in enumerate(range(0, len(lines), PAGE_LINES)):
            files[f"days/{listing}-{part}.txt"] = b"".join(lines[at : at + PAGE_LINES]) + PAGE_END
    return files


def _bundle(files: Files) -> bytes:
    """As web/launch.py reads it. Gzipped here, since a host may not compress a .bin."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), 9, mtime=0)


def _app(runtime: Files, page_folder: str) -> Files:
    solver = read_files(
        ROOT,
        "knightcore/**/*.py",
        "web/worker/*.py",
        "web/answers.py",
        "web/protocol.py",
        "knightcore/puzzles/*.txt",
        "knightcore/puzzles/*.json",
    )
    for name in list(solver):
        if name.startswith(("knightcore/cli", "knightcore/__main__", "web/worker/entry")):
            del solver[name]
    page = bytecode.for_micropython(joined(page_source(), "web.page.main"))
    page |= read_files(ROOT, "web/sheets.html")
    later = {
        name: {n: page.pop(n) for n in list(page) if n.startswith(starts)}
        for name, starts in _LATER.items()
    }
    packed = {"solver.zip": bytecode.for_pyodide(solver | {"web/__init__.py": b""})}
    sizes = json.dumps({name: len(data) for name, data in (runtime | packed).items()})
    return {
        **read_files(ROOT / "web", "boot.js", "launch.py", "style.css", "icons/*"),
        **content_files(),
        **packed,
        "runtime.mjs": (ROOT / "web/runtime.mjs").read_bytes().replace(b"%SIZES%", sizes.encode()),
        "start.mjs": (ROOT / "web/start.mjs").read_bytes().replace(b"%PAGE%", page_folder.encode()),
        "worker.py": (ROOT / "web/worker/entry.py").read_bytes(),
        **{name: _bundle(files) for name, files in (later | {"page.bin": page}).items()},
    }


def site_files(address: str = "") -> Files:
    """`address` is where the site will live. Only link previews need it."""
    solver, page = runtimes.solver_runtime(), runtimes.page_runtime()
    groups = {"app": _app(solver, f"page-{digest(page)}"), "page": page, "solver": solver}
    folder = {name: f"{name}-{digest(files)}" for name, files in groups.items()}
    site = {
        f"{folder[g]}/{name}": data for g, files in groups.items() for name, data in files.items()
    }
    days = {
        name: {"first": first, "days": len(_days(name)), "part": PAGE_LINES}
        for name, first in _FIRST_DAYS.items()
    }
    values = {
        "DAYS": html.escape(json.dumps(days)),
        "PAGE": folder["page"],
        "SOLVER": folder["solver"],
        "CORE": next(name for name in page if name.startswith("core-")),
        "ERROR": next(name for name in page if name.startswith("error-")),
        "LANGUAGES": html.escape(
            json.dumps({code: each["language_name"] for code, each in languages().items()})
        ),
        "ADDRESS": html.escape(address.rstrip("/") + "/") if address else "",
        "SOLVER_BYTES": str(
            len(groups["solver"]["pyodide.asm.wasm"]) + len(groups["solver"]["library.bin"])
        ),
    }

    def filled(source: str) -> bytes:
        text = (ROOT / source).read_text("utf-8").replace("web/", folder["app"] + "/")
        return re.sub(r"%([A-Z_]+)%", lambda found: values[found[1]], text).encode()

    # As an image, the splash's icon would be a request and a document of its own.
    icon = groups["app"]["icons/icon.svg"].strip()
    site["index.html"] = re.sub(rb'<img id="boot-icon".*?>', icon, filled("index.html"))
    site["manifest.webmanifest"] = filled("web/manifest.webmanifest")
    site["licences.txt"] = licences()
    values |= {
        "RELEASE": digest(site),
        "FILES": json.dumps({name: len(site[name]) for name in sorted(site)}),
    }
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
