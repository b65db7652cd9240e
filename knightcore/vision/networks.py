"""Three small networks. build/train_reader.py runs these same functions on PyTorch's tensors."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Protocol
from zipimport import zipimporter

import numpy as np

Tensor = Any
FREE, VISITED, HOLE = range(3)
STATE, KNIGHT, NUMBERED, BOX = slice(3), 3, 4, slice(5, 8)  # the outputs for a square
NO_DIGIT = 10


class Operations(Protocol):
    """What a network is built from. Each layer has a name and `size` outputs, on the last axis."""

    def dense(self, name: str, values: Tensor, size: int) -> Tensor: ...
    def conv(self, name: str, values: Tensor, size: int, stride: int = 1) -> Tensor: ...
    def most(self, values: Tensor, axis: int) -> Tensor: ...


def _on(values: Tensor) -> Tensor:
    return values.clip(min=0)


def _level(values: Tensor) -> Tensor:
    return values / ((values * values).mean(-1)[..., None] + 0.1) ** 0.5


def insideness(net: Operations, signs: Tensor) -> Tensor:
    """For each square of each lattice, the log-odds that it is a square of the board."""
    seen = _on(net.dense("lattice", signs, 20))
    for depth in range(5):
        level = _level(seen)
        lines = sum(
            net.dense(f"lattice{depth}.{axis}", net.most(level, axis), 20) for axis in (1, 2)
        )
        seen = seen + _on(net.conv(f"lattice{depth}", level, 20) + lines)
    return net.dense("inside", seen, 1)[..., 0]


def squares(net: Operations, drawings: Tensor, facts: Tensor, company: Tensor) -> Tensor:
    """Scores each square from its own drawing, and then refines that six times from the others.

    `company` says which other squares each one draws on: for example, those of the same colour,
    or those a jump away. `looks.board_inputs` lists the six groups.
    """
    for depth, size in enumerate((16, 24, 32)):
        drawings = _on(net.conv(f"drawing{depth}", drawings, size, 2))
    seen = net.dense("drawing", drawings.reshape(len(facts), -1), 40) + net.dense(
        "facts", facts, 40
    )
    for depth in range(6):
        level = _level(seen)
        others = (
            (company @ net.dense(f"told{depth}", level, 24)).swapaxes(0, 1).reshape(len(facts), -1)
        )
        heard = net.dense(f"company{depth}", others, 56) + net.dense(f"own{depth}", level, 56)
        heard = heard + net.dense(f"most{depth}", net.most(level, 0), 56)
        seen = seen + net.dense(f"thought{depth}", _on(heard), 40)
    return net.dense("square", seen, 8)


def digits(net: Operations, ink: Tensor) -> Tensor:
    """For each patch, scores for its hundreds, tens and units: each digit, and then NO_DIGIT."""
    for depth, (size, stride) in enumerate(((16, 2), (24, 1), (32, 2), (40, 2))):
        ink = _on(net.conv(f"ink{depth}", ink, size, stride))
    seen = _on(net.dense("ink", ink.reshape(len(ink), -1), 48))
    return net.dense("digits", seen, 33).reshape(-1, 3, 11)


class Trained:
    """From a line of JSON with each array's name, shape and scale, and then a byte a weight."""

    def __init__(self, data: bytes) -> None:
        index, _, body = data.partition(b"\n")
        weights, self._arrays = np.frombuffer(body, np.int8), {}
        for name, shape, scale in json.loads(index):
            size = shape[0] * shape[1]
            self._arrays[name] = weights[:size].reshape(shape) * np.float32(scale)
            weights = weights[size:]

    def dense(self, name: str, values: Tensor, size: int) -> Tensor:
        # Without BLAS, as in the browser, the product is quickest with both operands' rows whole.
        weights = self._arrays[name]
        flat = np.ascontiguousarray(values.reshape(-1, values.shape[-1]))
        return (flat @ weights.T + self._arrays[name + "+"]).reshape(*values.shape[:-1], size)

    def conv(self, name: str, values: Tensor, size: int, stride: int = 1) -> Tensor:
        count, rows, cols, depth = values.shape
        padded = np.zeros((count, rows + 2, cols + 2, depth), np.float32)
        padded[:, 1:-1, 1:-1] = values
        shifts = [
            padded[:, a : a + rows : stride, b : b + cols : stride]
            for a in range(3)
            for b in range(3)
        ]
        return self.dense(name, np.concatenate(shifts, axis=3), size)

    def most(self, values: Tensor, axis: int) -> Tensor:
        return values.max(axis=axis, keepdims=True)


@cache
def trained() -> Trained:
    """On the page the weights come in a zip of their own, fetched with the first picture."""
    beside = Path(__file__).with_name("reader.bin")
    return Trained(
        beside.read_bytes() if beside.exists() else zipimporter("reader.zip").get_data(beside.name)
    )
