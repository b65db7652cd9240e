"""Turns a route into a link code, a file, a QR code or a description, and a code into a route."""

import importlib

import numpy as np

from knightcore.formats.links import link_code
from knightcore.formats.writing import write
from knightcore.jobs.slices import Work
from knightcore.patterns.describing import description, figures, marvels
from web.protocol import (
    Coded,
    Describe,
    Described,
    Encode,
    Export,
    Exported,
    MakeQr,
    Open,
    Opened,
    Qr,
)
from web.worker.positions import Operation, Positions


def share(positions: Positions, asked: Describe | Open | Encode | Export | MakeQr) -> Operation:
    match asked["op"]:
        case "describe":
            return describe(positions, asked)
        case "open":
            return open_code(positions, asked)
        case "code":
            return code(positions, asked)
        case "export":
            return export(positions, asked)
        case "qr":
            return qr(asked)


def describe(positions: Positions, asked: Describe) -> Work[Described]:
    facts = description(positions.position(asked["wire"]))
    yield
    return {"marvels": marvels(facts), "figures": figures(facts)}


def open_code(positions: Positions, asked: Open) -> Work[Opened]:
    position = positions.position(asked["wire"])
    yield
    return {"track": positions.track(position, asked["wire"][0])}


def code(positions: Positions, asked: Encode) -> Work[Coded]:
    position = positions.position(asked["wire"])
    yield
    return {"code": link_code(position, asked["purpose"])}


def export(positions: Positions, asked: Export) -> Work[Exported]:
    position = positions.position(asked["wire"])
    yield
    is_picture = asked["kind"] in ("svg", "png")
    data = write(position, asked["kind"], asked["style"] if is_picture else "numbers")
    return {"file": np.frombuffer(data.encode() if isinstance(data, str) else data, np.uint8)}


def qr(asked: MakeQr) -> Work[Qr]:
    segno = importlib.import_module("segno")
    yield
    try:
        made = segno.make(asked["text"], micro=False)
    except segno.DataOverflowError:
        return {"rows": None}
    return {"rows": ["".join(map(str, row)) for row in made.matrix]}
