"""Bytes as letters and digits, numbers as bytes, and deflate on either interpreter."""

import io
import sys
from binascii import crc32

_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_VALUES = {ord(letter): value for value, letter in enumerate(_ALPHABET)}

# The characters that a group of 0 to 8 bytes takes.
_WIDTHS = (0, 2, 3, 5, 6, 7, 9, 10, 11)


def to_base62(data: bytes) -> str:
    groups = []
    for at in range(0, len(data), 8):
        group = data[at : at + 8]
        number, text = int.from_bytes(group, "big"), ""
        for _ in range(_WIDTHS[len(group)]):
            number, value = divmod(number, 62)
            text = _ALPHABET[value] + text
        groups.append(text)
    return "".join(groups)


def from_base62(text: str) -> bytes:
    """Raises ValueError unless `to_base62` could have written the text."""
    letters, groups = text.encode(), []
    for at in range(0, len(letters), 11):
        group = letters[at : at + 11]
        size, number = _WIDTHS.index(len(group)), 0
        for letter in group:
            if letter not in _VALUES:
                raise ValueError("not a letter or digit")
            number = number * 62 + _VALUES[letter]
        if number >> (8 * size):
            raise ValueError("group out of range")
        groups.append(number.to_bytes(size, "big"))
    return b"".join(groups)


def _checksum(version: str, body: bytes) -> bytes:
    return (crc32(version.encode() + body) & 0xFFFFFFFF).to_bytes(4, "big")


def sealed(version: str, body: bytes) -> str:
    """Letters and digits that a chat app leaves whole, and in which any damage shows."""
    return version + to_base62(body + _checksum(version, body))


def unsealed(version: str, code: str) -> bytes:
    """Raises ValueError unless `sealed` wrote the code."""
    data = from_base62(code[1:])
    if code[:1] != version or _checksum(version, data[:-4]) != data[-4:]:
        raise ValueError("wrong checksum")
    return data[:-4]


def write_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, lowest first; the top bit says that more follow."""
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)


def read_number(stream: io.BytesIO, longest: int = 5) -> int:
    number = 0
    for place in range(longest):
        byte = stream.read(1)
        if not byte:
            break
        number |= (byte[0] & 127) << (7 * place)
        if byte[0] < 128:
            return number
    raise ValueError("unfinished number")


def compress(data: bytes | memoryview) -> bytes:
    """Raw deflate. MicroPython's is slow, so the page leaves long routes to the worker."""
    if sys.implementation.name == "micropython":
        import deflate

        packed = io.BytesIO()
        with deflate.DeflateIO(packed, deflate.RAW, 11) as stream:
            stream.write(data)
        return packed.getvalue()
    import zlib

    return zlib.compress(data, 9, -15)


def expand(data: bytes, size: int) -> bytes:
    """Inflate to exactly `size` bytes, never allocating more, or raise ValueError."""
    try:
        if sys.implementation.name == "micropython":
            import deflate

            plain = bytes(deflate.DeflateIO(io.BytesIO(data), deflate.RAW, 15).read(size + 1))
        else:
            import zlib

            plain = zlib.decompressobj(-15).decompress(data, size + 1)
    except Exception:  # each interpreter has errors of its own for a bad stream
        raise ValueError("bad deflate stream") from None
    if len(plain) != size:
        raise ValueError("wrong length")
    return plain
