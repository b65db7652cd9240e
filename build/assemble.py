"""Put the static site together.

Every folder of the site is named for a hash of what it holds. So a page can never load a mix
of two releases, and a runtime that has not changed keeps its address and stays cached.
"""

import base64
import gzip
import hashlib
import html
import json
import re
import shutil
import sys
from collections.abc import Collection
from pathlib import Path

import bytecode
import runtimes
from bundles import page_bundles
from files import Files, digest, read_files, write_files
from inputs import ROOT, BuildError
from licences import licences
from phrasing import LOCALES, bundled_phrases, languages, phrase_files
from shrinking import shrunk_markup, shrunk_python, shrunk_script, shrunk_style

sys.path.insert(0, str(ROOT))
from knightcore.puzzles.catalogue import FIRST_LISTED, FIRST_NUMBERED, PAGE_END, PAGE_LINES

_FIRST_DAYS = {"daily": FIRST_LISTED, "numbers": FIRST_NUMBERED}
_OUR_FOLDER = re.compile(r"(app|page|solver)-[0-9a-f]{12}")


def _days(listing: str) -> list[bytes]:
    return (ROOT / f"knightcore/puzzles/{listing}.txt").read_bytes().splitlines(keepends=True)


def content_files(locales: Path = LOCALES, bundled: Collection[str] = ()) -> Files:
    """What the page fetches as it needs it. The dailies are in parts, so that a day is small.

    `bundled` are the keys of the phrases that ship with the code that uses them."""
    files = read_files(ROOT / "knightcore/puzzles", "levels.json")
    keys = {key for phrases in languages(locales).values() for key in phrases}
    files |= phrase_files("locales", keys.difference(bundled), locales)
    for listing in _FIRST_DAYS:
        lines = _days(listing)
        for part, at in enumerate(range(0, len(lines), PAGE_LINES)):
            files[f"days/{listing}-{part}.txt"] = b"".join(lines[at : at + PAGE_LINES]) + PAGE_END
    return files


def packed_bundle(files: Files) -> bytes:
    """As web/launch.py reads it. Gzipped here, since a host may not compress a .bin."""
    # A module holds its own name too, so the name packs best just before it.
    parts = [f"/{name} {len(data)}\n".encode() + data for name, data in files.items()]
    return gzip.compress(b"".join([*parts, b"end 0"]), 9, mtime=0)


def _compiled(bundles: dict[str, Files], with_lines: bool) -> dict[str, Files]:
    source = {file: code for files in bundles.values() for file, code in files.items()}
    compiled = bytecode.for_micropython(source, with_lines)
    names = {file: file.removesuffix("py") + "mpy" for file in source}
    return {
        name: {names[file]: compiled[names[file]] for file in files}
        for name, files in bundles.items()
    }


def _script(name: str, **values: object) -> str:
    """A script of ours as it ships. Each "%NAME%", with its quotes, becomes that value."""
    text = shrunk_script((ROOT / "web" / name).read_text("utf-8"))
    for key, value in values.items():
        written = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        text = text.replace(f'"%{key}%"', written.replace("<", "\\u003c"))
    return text.replace('"%FETCHING%";', _script("fetching.js")) if "%FETCHING%" in text else text


def _boot_keys() -> set[str]:
    """These phrases ship in index.html alone."""
    return {key for key in languages()["en"] if key.startswith("boot_")}


def _sizes(files: Files) -> dict[str, int]:
    return {name: len(files[name]) for name in sorted(files)}


def _later() -> Files:
    """The markup and the styles of the sheets and panels, each as one file."""
    markup, styles = (read_files(ROOT, f"web/later/*.{ending}") for ending in ("html", "css"))
    style = shrunk_style(b"".join(styles.values()).decode())
    return {"web/later.html": b"".join(markup.values()), "web/later.css": style.encode()}


def _app(runtime: Files, page_folder: str, with_lines: bool) -> Files:
    solver = read_files(
        ROOT,
        "knightcore/**/*.py",
        "web/worker/*.py",
        "web/answers.py",
        "web/protocol.py",
        "web/slicing.py",
        "knightcore/puzzles/*.txt",
        "knightcore/puzzles/*.json",
    )
    for name in list(solver):
        if name.startswith(("knightcore/cli", "knightcore/__main__", "web/worker/entry")):
            del solver[name]
    source = page_bundles()
    bundles, phrases = _compiled(source, with_lines), bundled_phrases(source)
    bundles["more.bin"] |= _later()
    # A bundle holds its phrases in every language, so a change of language needs no more files.
    for name, keys in phrases.items():
        bundles[name] |= phrase_files(f"phrases/{Path(name).stem}", keys)
    packed = {"solver.zip": bytecode.for_pyodide(solver | {"web/__init__.py": b""})}
    return {
        **read_files(ROOT / "web", "icons/*"),
        **content_files(bundled=set().union(*phrases.values(), _boot_keys())),
        **packed,
        "runtime.mjs": _script(
            "runtime.mjs", HOME=f"../solver-{digest(runtime)}/", SIZES=_sizes(runtime | packed)
        ).encode(),
        "start.mjs": _script("start.mjs").replace("%PAGE%", page_folder).encode(),
        "worker.py": (ROOT / "web/worker/entry.py").read_bytes(),
        **{name: packed_bundle(files) for name, files in bundles.items()},
    }


def _policy_for(inline: str) -> str:
    """What lets the Content-Security-Policy pass this script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _inlined(page: str, folders: dict[str, Files]) -> str:
    """The page holds whatever it needs to say that another file did not come."""
    keys = _boot_keys() | {"title", "retry"}
    words = {
        code: {k: text for k, text in each.items() if k in keys}
        for code, each in languages().items()
    }
    sizes = {name: _sizes(files) for name, files in folders.items()}
    # They are two, so that a browser that cannot parse the first still runs the second.
    scripts = [_script("fetching.js"), _script("boot.js", SITE={"sizes": sizes, "words": words})]
    style = shrunk_style((ROOT / "web/style.css").read_text("utf-8"))
    launch = shrunk_python((ROOT / "web/launch.py").read_text("utf-8"))
    icon = (ROOT / "web/icons/icon.svg").read_text("utf-8").strip()
    for old, new in {
        "%SCRIPT_HASHES%": " ".join(map(_policy_for, scripts)),
        "%STYLE_HASH%": _policy_for(style),
        '<link rel="stylesheet" href="web/style.css">': f"<style>{style}</style>",
        '<img id="boot-icon" src="web/icons/icon.svg" alt="">': icon,
        ' src="web/launch.py"></script>': f">\n{launch}\n</script>",
        '<script src="web/boot.js"></script>': "".join(f"<script>{s}</script>" for s in scripts),
    }.items():
        if old not in page:
            raise BuildError(f"index.html no longer holds {old}")
        page = page.replace(old, new)
    return page


def site_files(address: str = "", with_lines: bool = False) -> Files:
    """`address` is where the site will live. Only link previews need it.

    `with_lines` keeps the line numbers for tracebacks, which makes the page's code larger."""
    solver, page = runtimes.solver_runtime(), runtimes.page_runtime()
    app = _app(solver, f"page-{digest(page)}", with_lines)
    groups = {"app": app, "page": page, "solver": solver}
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
        "CORE": next(name for name in page if name.startswith("core-")),
        "ERROR": next(name for name in page if name.startswith("error-")),
        "LANGUAGES": html.escape(
            json.dumps({code: each["language_name"] for code, each in languages().items()})
        ),
        "ADDRESS": html.escape(address.rstrip("/") + "/") if address else "",
    }

    def filled(text: str) -> bytes:
        text = text.replace("web/", folder["app"] + "/")
        return re.sub(r"%([A-Z_]+)%", lambda found: values[found[1]], text).encode()

    index = shrunk_markup((ROOT / "index.html").read_text("utf-8"))
    site["index.html"] = filled(_inlined(index, {folder[g]: groups[g] for g in groups}))
    site["manifest.webmanifest"] = filled((ROOT / "web/manifest.webmanifest").read_text("utf-8"))
    site["licences.txt"] = licences()
    site["sw.js"] = filled(_script("sw.js", SIZES=_sizes(site)).replace("%RELEASE%", digest(site)))
    # A chat app asks for a link's picture long after the release that was shared is gone.
    return site | {"preview.png": app["icons/icon-512.png"]}


def write_site(out: Path, address: str = "", with_lines: bool = False) -> None:
    """Replaces an earlier build in `out`, and leaves whatever else is there."""
    if (out / "index.html").exists() and not (out / "licences.txt").exists():
        raise BuildError(f"{out} holds an index.html that is not from this build.")
    files = site_files(address, with_lines)
    for old in out.glob("*-*"):
        if _OUR_FOLDER.fullmatch(old.name):
            shutil.rmtree(old)
    write_files(out, files)
