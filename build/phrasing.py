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
_BEHIND_SHEETS = ("web/sheets.html", "knightcore/reading/", "knightcore/vision/", "knightcore/cli/")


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


def only_for_sheets(keys: Collection[str], source: Files, later: Collection[str]) -> set[str]:
    """The keys that the files `later` name, and that no other file names or could put together,
    as `"form_" + kind` and `key + "_detail"` do."""
    named: dict[bool, set[str]] = {True: set(), False: set()}
    for name, text in source.items():
        named[name in later] |= _strings(name, text)
    early = named[False]
    starts = tuple(text for text in early if len(text) > 1 and text.endswith("_"))
    ends = tuple(text for text in early if len(text) > 1 and text.startswith("_"))
    return {
        key
        for key in named[True].intersection(keys) - early
        if "." not in key and not key.startswith(starts) and not key.endswith(ends)
    }


def homes(bundles: Mapping[str, Collection[str]]) -> dict[str, str]:
    """The bundle of each phrase that the first board can do without, by its key."""
    keys = languages()["en"]
    source = read_files(ROOT, "knightcore/**/*.py", "knightcore/**/*.json", "web/**/*.py")
    source |= read_files(ROOT, "index.html", "web/sheets.html")
    del source["knightcore/rules/messages.py"]
    elsewhere = {file for name in bundles if name != "more.bin" for file in bundles[name]}
    later = {*bundles["more.bin"], *(name for name in source if name.startswith(_BEHIND_SHEETS))}
    found = dict.fromkeys(only_for_sheets(keys, source, later - elsewhere), "more.bin")
    for key in keys:
        kind, dot, _ = key.partition(".")  # as in "duel.your_turn"
        if dot and f"games/{kind}.bin" in bundles:
            found[key] = f"games/{kind}.bin"
    return found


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
