"""Seeded randomness."""

import random
import sys
from collections.abc import Callable


def chance(seed: int) -> Callable[[], float]:
    """A stream of floats in [0, 1). CPython promises this one on every version and platform."""
    seed = 2 * seed if seed >= 0 else -2 * seed - 1
    if sys.implementation.name == "micropython":  # it has only the module's own stream
        random.seed(seed)
        return random.random
    return random.Random(seed).random
