"""Takes the comments and the indentation out of our own scripts and styles."""

import re


def shrunk_script(text: str) -> str:
    """Every line keeps its number. A comment starts its line or follows a space, unlike the
    slashes of an address."""
    return re.sub(r"(?m)(^ *| )//( .*|$)|^ +", "", text)


def shrunk_style(text: str) -> str:
    text = re.sub(r"(?s)/\*.*?\*/", "", text)
    return re.sub(r"\s*([{};])\s*", r"\1", text).replace(";}", "}").strip()
