import struct
import zlib
from xml.etree import ElementTree

import numpy as np

import knightcore as kc

POSITION = kc.Position(kc.Board(4, 5, [(3, 4)]), [(0, 0), (1, 2)])


def test_svg_holds_the_route_and_shows_in_notebooks():
    result = kc.solve(kc.Board(5, 5))
    picture = ElementTree.fromstring(kc.export(result.tour, "svg"))
    numbers = [text.text for text in picture.iterfind(".//{*}text")]
    assert numbers == [str(step) for step in range(1, 26)]
    points = picture.find(".//{*}polyline").get("points").split()
    assert points == [f"{col},{row}" for row, col in result.tour.route]
    assert result._repr_svg_() == kc.export(result.tour, "svg", style="line")
    assert kc.solve(kc.Board(1000, 1000)).tour._repr_svg_() is None


def test_png_is_black_where_visited():
    data, chunks, at = kc.export(POSITION, "png"), {}, 8
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        chunk = data[at + 4 : at + 8 + size]
        assert struct.unpack_from(">I", data, at + 8 + size) == (zlib.crc32(chunk),)
        chunks[chunk[:4]], at = chunk[4:], at + size + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    lines = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8).reshape(height, -1)
    scale = width // 5
    corners = lines[:, 1:].reshape(height, width, 3)[5::scale, 5::scale].mean(axis=2)
    assert np.argwhere(corners < 60).tolist() == [[0, 0], [1, 2]]
    assert np.argwhere(corners > 240).tolist() == [[3, 4]]
