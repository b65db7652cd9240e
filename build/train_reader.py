"""Writes knightcore/vision/reader.bin: python build/make.py content train_reader

It learns only from tests/screens.py and tests/web_screens.py, whose fonts must be installed.
A run takes about an hour, and goes on from the weights of the last. The reader has had two.
"""

import json
import pickle
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from inputs import CACHE, ROOT
from torch.nn import functional

from knightcore.vision import networks
from knightcore.vision.looks import board_inputs
from knightcore.vision.networks import BOX, KNIGHT, NO_DIGIT, NUMBERED, STATE, Tensor

SAMPLES = CACHE / "reader-samples"
_BATCHES = range(100, 190)  # tests and benchmarks use the seeds below these
_rng = random.Random(0)


class Learning:
    """Makes each layer when it is first called."""

    def __init__(self, file: Path) -> None:
        known = pickle.loads(file.read_bytes()) if file.exists() else {}
        self.weights = {name: torch.tensor(each).requires_grad_() for name, each in known.items()}

    def _layer(self, name: str, size: int, inputs: int) -> tuple[Tensor, Tensor]:
        if name not in self.weights:
            self.weights[name] = (torch.randn(size, inputs) * 0.8 / inputs**0.5).requires_grad_()
            self.weights[name + "+"] = torch.zeros(1, size).requires_grad_()
        return self.weights[name], self.weights[name + "+"][0]

    def dense(self, name: str, values: Tensor, size: int) -> Tensor:
        return functional.linear(values, *self._layer(name, size, values.shape[-1]))

    def conv(self, name: str, values: Tensor, size: int, stride: int = 1) -> Tensor:
        weights, bias = self._layer(name, size, 9 * values.shape[-1])
        kernel = weights.reshape(size, 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(values.permute(0, 3, 1, 2), kernel, bias, stride, 1).permute(
            0, 2, 3, 1
        )

    def most(self, values: Tensor, axis: int) -> Tensor:
        return values.amax(axis, keepdim=True)


def _tensor(values: Any) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(values, np.float32))


def lattice_loss(net: Learning, sample: dict[str, Any]) -> Tensor:
    right = [each for each in sample["lattices"] if each[1].any()]
    wrong = sorted(
        [each for each in sample["lattices"] if not each[1].any()],
        key=lambda e: e[1].size * _rng.random(),
    )
    losses = []
    for signs, inside in [*_rng.sample(right, min(1, len(right))), *wrong[:2]]:
        odds = networks.insideness(net, _tensor(signs)[None])[0]
        losses.append(
            functional.binary_cross_entropy_with_logits(odds, _tensor(inside), reduction="sum")
            / (30 + inside.size / 4)
        )
    return sum(losses)


def squares_loss(net: Learning, sample: dict[str, Any]) -> Tensor:
    """In other colours, and with the squares laid out another way round."""
    patches, around = sample["patches"].astype(np.float32), sample["around"]
    order = np.arange(len(sample["states"])).reshape(patches.shape[:2])[
        :: _rng.choice((1, -1)), :: _rng.choice((1, -1))
    ]
    order = order.T if _rng.random() < 0.5 else order
    channels, contrast = (
        _rng.sample(range(3), 3),
        _rng.uniform(0.7, 1.05) * _rng.choice((1,) * 7 + (-1,)),
    )
    patches, around = (128 + contrast * (each[..., channels] - 128) for each in (patches, around))
    patches = patches.reshape(-1, *patches.shape[2:])[order]
    seen = networks.squares(net, *map(_tensor, board_inputs(patches, around)))
    states, knight, numbers = (
        sample[key][order.ravel()] for key in ("states", "knight", "numbers")
    )
    odds = torch.cat([seen[:, KNIGHT], torch.zeros(1)])  # the last stands for no knight
    loss = functional.cross_entropy(seen[:, STATE], torch.from_numpy(states), reduction="sum") / 16
    loss = loss + 0.5 * functional.cross_entropy(
        odds, torch.tensor(int(np.append(knight, True).argmax()))
    )
    loss = loss + 2 * functional.binary_cross_entropy_with_logits(
        seen[:, NUMBERED], _tensor(numbers >= 0)
    )
    if (numbers >= 0).any():
        x, y, height = sample["box"]
        wanted = _tensor([4 * x, 4 * y, np.log(height / 0.25)])
        loss = loss + (seen[torch.from_numpy(numbers >= 0), BOX] - wanted).abs().mean() * 2
    return loss


def digits_loss(net: Learning, batch: Sequence[tuple[Any, int]]) -> Tensor:
    ink = np.array([each * _rng.choice((1, -1)) for each, _ in batch])
    ink = np.roll(ink, (_rng.choice((-1, 0, 0, 1)), _rng.choice((-1, 0, 0, 1))), (1, 2))
    texts = [(str(number) if number >= 0 else "").rjust(3) for _, number in batch]
    wanted = torch.tensor([NO_DIGIT if c == " " else int(c) for text in texts for c in text])
    return functional.cross_entropy(
        networks.digits(net, _tensor(ink)).reshape(-1, 11), wanted, label_smoothing=0.01
    )


def train(
    net: Learning,
    loss_of: Callable[[Learning, Any], Tensor],
    draw: Callable[[], Any],
    steps: int,
    together: int,
) -> None:
    loss_of(net, draw())
    optimiser = torch.optim.AdamW(net.weights.values(), weight_decay=0.08)
    schedule, recent = (
        torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1),
        0.0,
    )
    for step in range(1, steps + 1):
        loss: Tensor = sum(loss_of(net, draw()) for _ in range(together)) / together
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.weights.values(), 1.0)
        optimiser.step()
        schedule.step()
        recent += float(loss.detach())
        if step % 500 == 0:
            print(loss_of.__name__, step, f"{recent / 500:.4f}", flush=True)
            recent = 0


def learn(name: str, samples: list[dict[str, Any]]) -> None:
    """Leaves one network's weights beside the samples."""
    torch.manual_seed(0)
    net = Learning(file := SAMPLES / f"{name}.weights")
    if name == "lattice":
        pool = [each for each in samples if each["lattices"]]
        train(net, lattice_loss, lambda: _rng.choice(pool), 6000, 4)
    elif name == "squares":
        train(net, squares_loss, lambda: _rng.choice(samples), 14000, 6)
    else:
        inks = [
            pair
            for each in samples
            for patches, numbers in each["inks"]
            for pair in zip(patches, numbers)
        ]
        train(net, digits_loss, lambda: _rng.choices(inks, k=128), 14000, 1)
    weights = {key: value.detach().numpy() for key, value in net.weights.items()}
    file.write_bytes(pickle.dumps(weights))


def load_samples() -> list[dict[str, Any]]:
    return [
        each
        for file in sorted(SAMPLES.glob("*.pickle"))
        for each in pickle.loads(file.read_bytes())
    ]


def pack(target: Path) -> None:
    """As `networks.Trained` reads it."""
    index, body = [], b""
    for file in sorted(SAMPLES.glob("*.weights")):
        for name, values in pickle.loads(file.read_bytes()).items():
            scale = float(f"{np.abs(values).max() / 126:.4g}") or 1
            index.append([name, values.shape, scale])
            body += (values / scale).round().astype(np.int8).tobytes()
    target.write_bytes(json.dumps(index, separators=(",", ":")).encode() + b"\n" + body)


def main() -> None:
    from reader_samples import draw

    SAMPLES.mkdir(parents=True, exist_ok=True)
    draw(SAMPLES, _BATCHES)
    samples = load_samples()
    for name in ("lattice", "digits", "squares"):
        learn(name, samples)
    pack(ROOT / "knightcore/vision/reader.bin")


if __name__ == "__main__":
    main()
