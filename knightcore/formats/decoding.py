"""From bytes or pasted text to plain text, with look-alike characters folded to ASCII."""

import codecs
import re

from knightcore.rules.errors import bad_input, over_limit
from knightcore.rules.limits import MAX_LINES, MAX_TEXT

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


def plain_text(source: str | bytes) -> str:
    if len(source) > MAX_TEXT:
        raise over_limit("text_limit", limit=f"{MAX_TEXT:,}")
    text = source if isinstance(source, str) else _decode(source)
    text = text.replace("\r\n", "\n").translate(_FOLDED)
    if text.count("\n") > MAX_LINES:
        raise over_limit("text_lines", limit=f"{MAX_LINES:,}")
    return text


def _decode(data: bytes) -> str:
    if data.startswith(b"\x89PNG"):
        if link := re.search(rb"tEXtComment\0(\?t=[0-9A-Za-z]+) ", data):
            return link[1].decode()
        raise bad_input("text_encoding")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:  # UTF-16 with no mark: digits have their zero byte on one side
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "gb18030", "cp1252"]
        # In Windows' Western encoding, a lone high byte before ASCII is a dash or a space.
        if not re.search(rb"[\x81-\xfe]{2}|[\x81-\xfe][0-9][\x81-\xfe][0-9][\x81-\xfe]", data):
            encodings = ["utf-8", "cp1252", "gb18030"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise bad_input("text_encoding")
