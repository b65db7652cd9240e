"""The languages, and the bundle that each phrase ships in."""

import ast
import json
import re
import sys
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from files import Files, read_files
from inputs import ROOT

sys.path.insert(0, str(ROOT))
from knightcore.rules.messages import ENGLISH

LOCALES = ROOT / "web/locales"

# The page reaches these only through its sheets, so only once more.bin has come.
_BEHIND_SHEETS = ("web/later/", "knightcore/reading/", "knightcore/vision/", "knightcore/cli/")


def languages(folder: Path = LOCALES) -> dict[str, dict[str, str]]:
    """Each file is a language. What it lacks is said in English."""
    found = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    return {code: found["en"] | ENGLISH | phrases for code, phrases in found.items()}


@cache
def _strings(name: str, text: bytes) -> set[str]:
    if not name.endswith(".py"):
        return set(re.findall(r'"(\w+)"', text.decode()))
    constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def said_by(keys: Collection[str], source: Files) -> set[str]:
    """The keys that these files name or could put together, as `"form_" + kind` and
    `key + "_detail"` do."""
    named = {text for name, content in source.items() for text in _strings(name, content)}
    starts = tuple(text for text in named if len(text) > 1 and text.endswith("_"))
    ends = tuple(text for text in named if len(text) > 1 and text.startswith("_"))
    return {key for key in keys if key in named or key.startswith(starts) or key.endswith(ends)}


def bundled_phrases(bundles: Mapping[str, Collection[str]]) -> dict[str, set[str]]:
    """For each later bundle, the keys that it can say and the first board cannot.

    What the worker says reaches the page only once advice.bin has come, so it is kept there.
    """
    keys = languages()["en"]
    source = read_files(ROOT, "knightcore/**/*.py", "web/**/*.py", "index.html", "web/later/*.html")
    del source["knightcore/rules/messages.py"]
    files = {name: set(bundle) & source.keys() for name, bundle in bundles.items()}
    files["page.bin"].add("index.html")
    for name in source.keys() - set().union(*files.values()):
        files["more.bin" if name.startswith(_BEHIND_SHEETS) else "advice.bin"].add(name)
    said = {name: said_by(keys, {f: source[f] for f in files[name]}) for name in files}
    first = {key for key in said.pop("page.bin") if "." not in key}
    for name in said:
        kind = Path(name).stem + "."  # as in "duel.your_turn"
        own = {key for key in keys if key.startswith(kind)}
        said[name] = {key for key in said[name] - first if "." not in key} | own
    return said


def phrase_files(folder: str, keys: Collection[str], locales: Path = LOCALES) -> Files:
    """These phrases, in a file for each language."""
    return {
        f"{folder}/{code}.json": json.dumps(
            {key: text for key, text in phrases.items() if key in keys},
            ensure_ascii=False,
            separators=(",", ":"),
        ).encode()
        for code, phrases in languages(locales).items()
    }
