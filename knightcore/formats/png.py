"""The PNG container."""

import struct
import zlib

from knightcore.formats.links import link_code
from knightcore.formats.raster import draw, draw_line
from knightcore.rules.position import Position


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def as_png(position: Position, as_line: bool = False) -> bytes:
    """The link code goes in a comment, so that the file reads back."""
    image = draw_line(position) if as_line else draw(position)
    height, width, _ = image.shape
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
            _chunk(b"tEXt", f"Comment\0?t={link_code(position)} ".encode()),
            _chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in image))),
            _chunk(b"IEND", b""),
        ]
    )
