"""Runs every operation of the worker, on CPython or on Pyodide, and returns what each said."""

import json
import typing
import zlib

import numpy as np

from knightcore.rules.link import encode
from knightcore.rules.position import parse_position, with_rules
from web.protocol import Request
from web.worker.dispatch import Dispatcher

LOST = "a6,c5,b3,a5,c4,e5,c6,b4,d3,c1,e2,c3,d5,e3,f5,d6,b5,a3,c2,e1,f3,d4,e6,f4"
GRID = "找到路径：\n1 4 7 10\n12 9 2 5\n3 6 11 8\n"
METHODS = ("auto", "table", "random", "plain", "backtrack", "guided", "warnsdorff")


def wire(size, route="", holes="", end="", closed=False):
    position = parse_position(size, route, holes, end, closed)
    return [encode(position), len(position.route), []]


def trial(method, *position):
    return {"trial": {"wire": wire(*position), "method": method, "seed": 5, "order": "23456701"}}


def screenshot():
    pixels = np.full((400, 300, 4), 255, np.uint8)
    for cell in range(25):
        top, left = 60 + cell // 5 * 50, 25 + cell % 5 * 50
        pixels[top : top + 46, left : left + 46, :3] = 20 if cell in (0, 7, 14) else 190
    pixels[170:196, 235:261, :3] = (250, 200, 40)
    return pixels.tobytes()


def requests():
    yield "lost", "judge", {"wire": wire("6", LOST), "whole": False, "seed": 0}
    yield "blame", "explain", {"wire": wire("6", LOST), "given": 0}
    yield "far", "explain", {"wire": wire("300", "b3,d4,c2,e3"), "given": 0}
    yield "weigh", "weigh", {"wire": wire("6", LOST[:26])}
    back = {"wire": wire("6", "c2", "b3,d4"), "black": [19, 15], "start": None, "trail": []}
    yield "retrace", "retrace", back
    yield "ways", "count", {"wire": wire("6", "a6"), "cells": [8, 13]}
    clued = with_rules(parse_position("6", "a1", "", "", False), clues=[(18, 14), (36, 19)])
    yield "clued ways", "count", {"wire": [encode(clued), 1, []], "cells": [26]}
    yield "magic puzzle", "magic", {"seed": 1}
    yield "over 64 bits", "count", {"wire": wire("3x48", "a1", closed=True), "cells": [1, 50]}
    for size, route, holes in (("8", "a1,b3", ""), ("201", "c3", ""), ("90", "a1,c2", "e5,e6")):
        yield size, "judge", {"wire": wire(size, route, holes), "whole": True, "seed": 0}
    yield "narrow", "judge", {"wire": wire("3x2001", "a1", "", "bxy1"), "whole": True, "seed": 0}
    yield (
        "wall",
        "judge",
        {
            "wire": wire("150", "a1", ",".join(f"{f}{r}" for f in "kl" for r in range(1, 151))),
            "whole": True,
            "seed": 0,
        },
    )
    for level, seed in (("easy", 0), ("medium", 20261225), ("hard", 7)):
        yield (
            level,
            "puzzle",
            {"kind": "shape", "level": level, "seed": seed, "seen": [1] * (seed == 7)},
        )
    numbered = [encode(parse_position("12", clues="1:a1,40:f7,90:c4,144:l11")), 0, []]
    yield "clues", "judge", {"wire": numbered, "whole": False, "seed": 0}
    puzzle = [encode(parse_position("3x4", clues="1:a3,3:a1,6:b1,9:c1,12:d1")), 0, []]
    yield "coach", "coach", {"wire": puzzle, "written": [[2, 6]], "favoured": ""}
    for rule in ({"symmetry": "half"}, {"magic": True}):
        patterned = [encode(parse_position("8", **rule)), 0, []]
        yield str(rule), "judge", {"wire": patterned, "whole": True, "seed": 3}
    yield "longest", "longest", {"wire": wire("6", LOST[:35])}
    yield "describe", "describe", {"wire": wire("3x4", "a3,c2,a1,b3,d2,b1,c3,a2,c1,d3,b2,d1")}
    yield (
        "sheet",
        "worksheet",
        {"kind": "numbers", "level": "easy", "seed": 1, "site": "https://example.org/"},
    )
    for method in METHODS:
        for size in ("5", "9"):
            yield method + size, "watch", trial(method, size, "a1") | {"steps": 50, "fresh": True}
    yield "tour", "tour", {"wire": wire("5", "a5"), "number": 304}
    yield "race", "race", trial("auto", "3x4", "a1")
    yield "effort", "effort", trial("backtrack", "3x4")
    yield "open", "open", {"wire": wire("6", LOST)}
    yield "code", "code", {"wire": wire("6", LOST), "purpose": 4}
    yield "picture", "picture", {"wire": wire("6", LOST), "shown": 9, "window": [0, 0, 6, 6, 1]}
    for kind in ("grid", "names", "digits", "csv", "json", "svg", "png"):
        yield kind, "export", {"wire": wire("6", LOST), "kind": kind, "style": "line"}
    read = {"size": [6, 6], "settings": "", "pick": 0}
    for encoding in ("utf-8", "utf-16", "utf-16-be", "utf-32", "gb18030"):
        yield encoding, "read", read | {"blob": GRID.encode(encoding)}
    for text in (b"a1 \x96 b3", "x..\n...\n..x", "(1,1) (2,3)", "a1 a2", '{"rows": 1', "?"):
        yield repr(text), "read", read | {"blob": text}
    yield "qr", "qr", {"text": "https://example.org/?t=" + wire("6", LOST)[0]}
    yield "scan", "scan", {"width": 300, "height": 400, "grid": None, "blob": screenshot()}


def steady(value):
    """Without what depends on the clock, or on how floats are rounded."""
    if isinstance(value, dict):
        return {key: steady(each) for key, each in value.items() if key not in ("seconds", "frame")}
    return [steady(each) for each in value] if isinstance(value, list) else value


def exercise():
    dispatcher, answers, used = Dispatcher(lambda _: None), {}, set()
    for name, op, request in requests():
        used.add(op)
        blob = request.pop("blob", "")
        message = {"channel": "main", "live": ["main"], "request": request | {"op": op}}
        for _ in range(10_000):
            text, arrays = dispatcher.handle(json.dumps(message), blob)
            reply, message["request"] = json.loads(text), None
            if reply["done"]:
                break
        answer = steady(reply["error"] or reply["answer"])
        answer |= {key: zlib.crc32(array.tobytes()) for key, array in arrays.items()}
        if "cells" in arrays:  # deflate's bytes may differ between builds of zlib
            del answer["track"]["code"]
        if name == "png":
            answer["file"] = arrays["file"][:24].tolist()
        answers[name] = answer
    kinds = typing.get_args(Request)
    assert used == {typing.get_args(kind.__annotations__["op"])[0] for kind in kinds}
    return answers
