"""Runs every operation of the worker, on CPython or on Pyodide, and returns what each said."""

import json
import zlib

from knightcore.rules.link import encode
from knightcore.rules.position import parse_position
from web.solver.desk import OPERATIONS, Desk

LOST = "a6,c5,b3,a5,c4,e5,c6,b4,d3,c1,e2,c3,d5,e3,f5,d6,b5,a3,c2,e1,f3,d4,e6,f4"
GRID = "找到路径：\n1 4 7 10\n12 9 2 5\n3 6 11 8\n"


def wire(size, route="", holes="", end="", closed=False):
    position = parse_position(size, route, holes, end, closed)
    return [encode(position), len(position.route), []]


def requests(segno):
    yield "lost", "judge", {"wire": wire("6", LOST)}
    yield "blame", "blame", {"wire": wire("6", LOST)}
    yield "ways", "moves", {"wire": wire("6", "a6"), "count": True}
    yield "over 64 bits", "moves", {"wire": wire("3x48", "a1", closed=True), "count": True}
    for size, route, holes in (("8", "a1,b3", ""), ("201", "c3", ""), ("90", "a1,c2", "e5,e6")):
        yield size, "judge", {"wire": wire(size, route, holes), "whole": True}
    for level, seed in (("easy", 0), ("medium", 20261225), ("hard", 7)):
        yield level, "puzzle", {"level": level, "seed": seed}
    for method in ("auto", "table", "random", "backtrack", "warnsdorff"):
        for size in ("5", "9"):
            watch = {"wire": wire(size, "a1"), "method": method, "seed": 5, "fresh": True}
            yield method + size, "watch", watch | {"steps": 150}
    yield "tour", "tour", {"wire": wire("5", "a5"), "number": 304}
    yield "race", "race", {"wire": wire("3x4", "a1"), "seed": 1}
    yield "open", "open", {"wire": wire("6", LOST)}
    yield "code", "code", {"wire": wire("6", LOST), "purpose": 4}
    yield "picture", "picture", {"wire": wire("6", LOST), "shown": 9, "window": [0, 0, 6, 6, 1]}
    for kind in ("grid", "names", "digits", "csv", "json", "svg", "png"):
        yield kind, "export", {"wire": wire("6", LOST), "kind": kind}
    for encoding in ("utf-8", "utf-16", "utf-16-be", "utf-32", "gb18030"):
        yield encoding, "read", {"size": [6, 6], "blob": GRID.encode(encoding)}
    for text in (b"a1 \x96 b3", "x..\n...\n..x", "(1,1) (2,3)", "a1 a2", '{"rows": 1', "?"):
        yield repr(text), "read", {"size": [6, 6], "blob": text}
    yield "qr", "qr", {"text": "https://example.org/?t=" + wire("6", LOST)[0], "blob": segno}


def exercise(segno):
    desk, answers, used = Desk(), {}, set()
    for name, op, args in requests(segno):
        used.add(op)
        blob = args.pop("blob", "")
        request = {"channel": "main", "live": ["main"]}
        text, arrays = desk.handle(json.dumps(request | {"op": op, "args": args}), blob)
        while not json.loads(text)["done"]:
            text, arrays = desk.handle(json.dumps(request))
        data = json.loads(text)["data"]
        data |= {key: zlib.crc32(array.tobytes()) for key, array in arrays.items()}
        data.pop("seconds", None)
        # Deflate's bytes may differ between zlib builds, and a race's figures with the clock.
        if "cells" in data:
            del data["code"]
        if name == "png":
            data["file"] = arrays["file"][:24].tolist()
        if name == "race":
            data = {method: figures["status"] == "solved" for method, figures in data["lanes"]}
        answers[name] = data
    assert used == OPERATIONS.keys()
    return answers
