"""Takes the types out of Python, since MicroPython has no `typing`.

MicroPython skips annotations by itself. What is left to erase are the imports and definitions
that only annotations use, since a phone would still load and run them. Every line keeps its
number.
"""

import ast
from collections.abc import Iterator

TYPE_MODULES = {
    "__future__",
    "typing",
    "collections.abc",
    "web.protocol",
    "web.page.model.ports",
    "web.page.platform.webapi",
}


def _stand_in(node: ast.stmt) -> str | None:
    """What replaces a statement that is only about types. None for any other."""
    match node:
        case ast.ImportFrom(module) if module in TYPE_MODULES:
            return ""
        case ast.If(ast.Name("TYPE_CHECKING"), _, []):
            return ""
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("TypeVar"))):
            return f"{name} = None"
        case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias")):
            return f"{name} = None"
        case ast.ClassDef(name, [ast.Name("TypedDict" | "Protocol")]):
            return f"{name} = None"
    return None


def _names_in_use(node: ast.AST) -> Iterator[str]:
    """The names that the code uses when it runs, and not only in annotations."""
    if isinstance(node, ast.Name):
        yield node.id
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _names_in_use(child)


def _trimmed_import(node: ast.stmt, in_use: set[str]) -> str | None:
    """The import of only those names that are in use. None if the statement needs no change."""
    if not isinstance(node, ast.ImportFrom):
        return None
    names = [alias for alias in node.names if (alias.asname or alias.name) in in_use]
    if len(names) == len(node.names):
        return None
    return ast.unparse(ast.ImportFrom(node.module, names, node.level)) if names else ""


def without_types(source: bytes) -> bytes:
    lines, body = source.splitlines(), ast.parse(source).body
    in_use = {name for node in body if _stand_in(node) is None for name in _names_in_use(node)}
    for node in body:
        stand_in = _stand_in(node)
        if stand_in is None:
            stand_in = _trimmed_import(node, in_use)
        if stand_in is not None and node.end_lineno:
            blanks = [b""] * (node.end_lineno - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = [stand_in.encode(), *blanks]
    return b"\n".join([*lines, b""])
