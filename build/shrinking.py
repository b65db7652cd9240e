"""Takes the comments and the indentation out of our own scripts, styles and markup."""

import ast
import re


def shrunk_script(text: str) -> str:
    """Every line keeps its number. A comment starts its line or follows a space, unlike the
    slashes of an address."""
    return re.sub(r"(?m)(^ *| )//( .*|$)|^ +", "", text)


def shrunk_python(source: str) -> str:
    """For the script that a phone must compile itself, before the board can be shown."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if ast.get_docstring(node):
                node.body[0] = ast.Pass()
    return ast.unparse(tree)


def shrunk_markup(text: str) -> str:
    return re.sub(r"(?m)^ +|<!--.*-->", "", text)


def shrunk_style(text: str) -> str:
    text = re.sub(r"(?s)/\*.*?\*/", "", text)
    return re.sub(r"\s*([{};])\s*", r"\1", text).replace(";}", "}").strip()
