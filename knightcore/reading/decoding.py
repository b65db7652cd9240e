"""From bytes or pasted text to plain text, without the dress that programs put on numbers."""

import re
from collections.abc import Callable, Iterable, Iterator

from knightcore.formats.png import is_picture, link_in
from knightcore.rules.errors import over_limit
from knightcore.rules.limits import MAX_LINES, MAX_TEXT

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]

_FOLDED: dict[int, str] = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
for _characters, _plain in (
    ("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    ("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0f\x1a", ""),
    ("‐‑‒–—―−", "-"),
    ("→⇒➜➔⟶➡", ">"),
    ("│┃║¦", "|"),
    ("。·•∙⋅・", "."),
    ("、", ","),
    ("×✕✖", "x"),
    ("【〔", "["),
    ("】〕", "]"),
    ("“”", '"'),
    ("‘’", "'"),
    ("♘♞", "N"),
    ("\r\x0b\x0c\x85\u2028\u2029", "\n"),
):
    _FOLDED.update(dict.fromkeys(map(ord, _characters), _plain))


def plain_texts(source: str | bytes) -> Iterator[str]:
    """The likeliest first: a few bytes can be text in more than one encoding."""
    if len(source) > MAX_TEXT:
        raise over_limit("text_limit", limit=f"{MAX_TEXT:,}")
    for decoded in [source] if isinstance(source, str) else _decodings(source):
        text = decoded.replace("\r\n", "\n").translate(_FOLDED)
        if text.count("\n") > MAX_LINES:
            raise over_limit("text_lines", limit=f"{MAX_LINES:,}")
        yield text


def _decodings(data: bytes) -> Iterable[str]:
    if is_picture(data):
        return filter(None, [link_in(data)])
    from charset_normalizer import from_bytes

    # Grids look like noise to it, so nothing is ruled out for that.
    return map(str, from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9))


def _whole(number: re.Match[str]) -> str:
    value = float(number[0])
    return str(int(value)) if value.is_integer() else number[0]


def _knight_of_fen(fen: re.Match[str]) -> str:
    squares = re.sub("[1-8]", lambda run: "." * int(run[0]), fen[1]).replace("/", "").lower()
    row, col = divmod(squares.find("n"), 8)
    return f"N{'abcdefgh'[col]}{8 - row}" if squares.count("n") == 1 else ""


_UNDRESSING: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\x1b\[[0-9;]{0,20}[A-Za-z]", ""),  # a terminal's colours
    (r"\b(?:np|numpy)\.\w{1,12}\((-?[0-9.]{1,20})\)", r"\1"),
    (r"(?<![\w.])[0-9]{1,9}(?:(?:\.[0-9]{1,20})?[Ee]\+0[0-8]|\.0{1,20})(?![\w.])", _whole),
    (r"(?i)<td\b[^<>\n]{0,200}>(?: |&nbsp;){0,9}</td>", " . "),
    (r"(?i)<tr\b[^<>\n]{0,200}>", "["),
    (r"(?i)</tr>", "]"),
    (r"(?i)<table\b[^<>\n]{0,200}>", "["),
    (r"(?i)</table>", "]"),
    (r"(?i)</?(?:t[dh]|tbody|thead|b|br|p|pre|span|div|font)\b[^<>\n]{0,200}>", " "),
    (r"\([0-9]{1,4}\) (?=\[)", ""),  # a browser's console gives an array's length
    (r"\b(?:Vector|List|Array|Some)(?=\(|\n *\()|\[[0-9]{1,4}\] => ", ""),  # Scala and PHP
    (r"(?m)\\(?:\\|[a-z]{1,12}|$)", " "),  # LaTeX, and a line that is continued
    (r'\[FEN "([1-8Nn/]{15,71}) [^\]\n]{0,30}\]', _knight_of_fen),
)


def undressed(text: str) -> str:
    """Every line keeps its number."""
    for pattern, plain in _UNDRESSING:
        text = re.sub(pattern, plain, text)
    return text
