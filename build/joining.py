"""Joins a module and all that it imports at its top into one.

MicroPython searches every name that it knows for each name of each file that it loads. One file
holds each name once, so the page's start is much quicker, and smaller too.
"""

import ast
import builtins
import symtable

from files import Files
from inputs import BuildError


def _file(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _gather(module: str, source: Files, texts: dict[str, str]) -> None:
    """Adds the module after those that it needs, without the lines that import them."""
    if module in texts:
        return
    lines = source[_file(module)].decode().split("\n")
    for node in ast.parse(source[_file(module)]).body:
        if isinstance(node, ast.ImportFrom) and node.module and _file(node.module) in source:
            if any(alias.asname for alias in node.names):
                raise BuildError(f"{module} is joined to others, so it cannot import with `as`.")
            _gather(node.module, source, texts)
            for line in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[line] = ""
    texts[module] = "\n".join(lines)


def _refuse_clashes(texts: dict[str, str]) -> None:
    owners = dict.fromkeys(dir(builtins), "Python")
    for module, text in texts.items():
        symbols = symtable.symtable(text, module, "exec").get_symbols()
        meanings = {each.get_name(): module for each in symbols if each.is_assigned()}
        for node in ast.parse(text).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                meanings |= {each.asname or each.name: origin + each.name for each in node.names}
        for name, owner in meanings.items():
            if owners.setdefault(name, owner) != owner:
                raise BuildError(
                    f"{owners[name]} and {owner} both define {name}, and the page loads them as "
                    "one module. Rename one."
                )


def joined(source: Files, top: str) -> Files:
    """Once `top` has been imported, each of its parts can be imported under its own name."""
    texts: dict[str, str] = {}
    _gather(top, source, texts)
    _refuse_clashes(texts)
    parts = " ".join(texts)
    aliases = (
        f"import sys\nsys.modules.update(dict.fromkeys({parts!r}.split(), sys.modules[{top!r}]))\n"
    )
    taken = set(map(_file, texts))
    rest = {name: code for name, code in source.items() if name not in taken}
    return rest | {_file(top): "\n".join([*texts.values(), aliases]).encode()}
