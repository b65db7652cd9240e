"""Work in slices. Every long job is a generator that yields wherever it can pause."""

import random
import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from knightcore.arrays import Cells

T = TypeVar("T")
Work = Generator[None, None, T]


class Progress:
    """What a search has done so far. The search writes it, and anyone may read it."""

    def __init__(self) -> None:
        self.attempts = 0
        self.best_depth = 0
        self.route: Callable[[], Cells] | None = None  # a call, as it may be dear to find
        self.one_by_one = False  # asks the batch methods for batches of one, to be watched


class Job(Generic[T]):
    """Runs work against a time limit that counts only the time spent in it."""

    def __init__(self, work: Work[T], time_limit: float) -> None:
        self._work = work
        self.time_limit = time_limit
        self.elapsed = 0.0
        self.done = False
        self.value: T | None = None  # stays None if time runs out

    def advance(self, seconds: float = float("inf")) -> bool:
        """Work for about this long, and for one step at least. True once it is over."""
        if self.done:
            return True
        clock = time.perf_counter
        began = clock()
        deadline = began + min(seconds, self.time_limit - self.elapsed)
        try:
            next(self._work)
            while clock() < deadline:
                next(self._work)
        except StopIteration as stop:
            self.value, self.done = stop.value, True
        self.elapsed += clock() - began
        if self.elapsed >= self.time_limit:
            self.stop()
        return self.done

    def stop(self) -> None:
        self._work.close()
        self.done = True


def finish(work: Work[T]) -> T:
    """Run work that is known to be short."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        value: T = stop.value
        return value


def chance(seed: int) -> Callable[[], float]:
    """A stream of floats in [0, 1). Python promises this one on every version and platform."""
    return random.Random(2 * seed if seed >= 0 else -2 * seed - 1).random
