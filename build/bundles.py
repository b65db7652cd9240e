"""Sorts the page's modules into bundles, by following their imports.

| Bundle | Holds |
| --- | --- |
| page.bin | What web.page.main imports at module level |
| advice.bin | The page's own solver, and the code that words its answers |
| games/NAME.bin | The folder web/page/games/NAME, unless page.bin holds it, and what it imports |
| more.bin | The rest of web/page, and what it imports |

Each later bundle needs only page.bin, so two of them may hold the same module.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from erasing import TYPE_MODULES, without_types
from files import Files, read_files
from inputs import ROOT

_GAMES = "web/page/games/"
_ADVICE = ("web/answers.py", _GAMES + "tour/explaining.py", _GAMES + "tour/prospects.py")

# The page says everything by key, from its language's file, so it need not load these twice.
_NO_ENGLISH = b"""
class _Keys:
    def __getitem__(self, key):
        return key
ENGLISH = _Keys()
"""


def _named(node: ast.AST, is_inside: bool) -> Iterator[tuple[str, bool]]:
    """Each name that is imported, such as "a.b.c" for `from a.b import c`, and whether a function
    imports it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, is_inside) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((f"{node.module}.{alias.name}", is_inside) for alias in node.names)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _named(child, is_inside or isinstance(node, ast.FunctionDef))


@cache
def _imports(code: bytes) -> list[tuple[str, bool]]:
    return list(_named(ast.parse(without_types(code)), False))


class _Graph:
    def __init__(self, source: Files) -> None:
        self._source = source

    def files(self, name: str) -> list[str]:
        """The files that importing this name runs, its packages' included."""
        parts = name.split(".")
        paths = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
        files = [path + ending for path in paths for ending in ("/__init__.py", ".py")]
        return [file for file in files if file in self._source]

    def reach(self, roots: Iterable[str]) -> set[str]:
        """These files, and all that importing them runs."""
        found, waiting = set(), list(roots)
        while waiting:
            file = waiting.pop()
            if file not in found:
                found.add(file)
                waiting += self.files(file.removesuffix(".py").replace("/", "."))
                for name, is_inside in _imports(self._source[file]):
                    if not is_inside:
                        waiting += self.files(name)
        return found

    def _needs_numpy(self, files: set[str]) -> bool:
        names = (each for file in files for each in _imports(self._source[file]))
        return any(name.startswith("numpy") and not is_inside for name, is_inside in names)

    def library_of(self, files: Iterable[str]) -> set[str]:
        """What these files' functions import from knightcore, if the page can run it."""
        found: set[str] = set()
        for file in files:
            for name, is_inside in _imports(self._source[file]):
                if is_inside and name.startswith("knightcore."):
                    needed = self.reach(self.files(name))
                    if not self._needs_numpy(needed):
                        found |= needed
        return found

    def beyond(self, first: set[str], roots: Iterable[str]) -> set[str]:
        """All that `roots` need and `first` lacks."""
        found = self.reach(roots) - first
        while more := self.library_of(found) - first - found:
            found |= more
        return found


def sort_into_bundles(source: Files) -> dict[str, set[str]]:
    graph = _Graph(source)
    first = graph.reach(["web/page/main.py"])
    bundles = {
        "page.bin": first,
        "advice.bin": graph.beyond(first, [file for file in _ADVICE if file in source]),
    }
    rest = {file for file in source if file.startswith("web/page/")} - first - set(_ADVICE)
    for folder in sorted({file.split("/")[3] for file in rest if file.startswith(_GAMES)}):
        own = {file for file in source if file.startswith(f"{_GAMES}{folder}/")}
        if own and not own & first:
            bundles[f"games/{folder}.bin"] = graph.beyond(first, own)
            rest -= own
    rest |= graph.library_of(first) - bundles["advice.bin"]
    return bundles | {"more.bin": graph.beyond(first, rest)}


def imported_late(source: Files, among: Iterable[str]) -> set[str]:
    """The files of `source` that functions in the files `among` import."""
    names = [name for file in among for name, is_inside in _imports(source[file]) if is_inside]
    return {file for name in names for file in _Graph(source).files(name)}


def page_bundles() -> dict[str, Files]:
    """The source of each bundle, as MicroPython can run it."""
    source = read_files(
        ROOT, "knightcore/**/*.py", "web/answers.py", "web/slicing.py", "web/page/**/*.py"
    )
    # The page imports each module by its full name, so it needs no table of the public names.
    source |= {"web/__init__.py": b"", "knightcore/__init__.py": b""}
    source["knightcore/rules/messages.py"] = _NO_ENGLISH
    for module in TYPE_MODULES:
        source.pop(module.replace(".", "/") + ".py", None)
    return {
        name: {file: without_types(source[file]) for file in sorted(files)}
        for name, files in sort_into_bundles(source).items()
    }
