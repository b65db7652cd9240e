"""Takes the types out of Python, since MicroPython has no `typing`.

MicroPython skips annotations by itself. What is left to erase are the imports and definitions
that only annotations use. Every line keeps its number.
"""

import ast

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


def without_types(source: bytes) -> bytes:
    lines = source.splitlines()
    for node in ast.parse(source).body:
        if (stand_in := _stand_in(node)) is not None and node.end_lineno:
            blanks = [b""] * (node.end_lineno - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = [stand_in.encode(), *blanks]
    return b"\n".join([*lines, b""])
