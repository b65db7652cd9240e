"""Work in slices. Every long job is a generator that yields wherever it can pause."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]


class Progress:
    """What a search has done so far. The search writes it, and anyone may read it."""

    def __init__(self) -> None:
        self.attempts = 0
        self.best_depth = 0
        self.one_by_one = False  # asks for the smallest steps, to be watched
        self.is_pruned = False  # the last move was found hopeless, and will be taken back
        # Calls, as these may be dear to find.
        self.route: Callable[[], Sequence[int]] | None = None
        self.links: Callable[[], list[tuple[int, int]]] | None = None  # of the exact solver
        self.cover: Callable[[], list[tuple[int, ...]]] | None = None  # the same, by vertex
        self.loops = 0  # in a complete cover


def finish(work: Work[T]) -> T:
    """Run work that is known to be short."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        value: T = stop.value
        return value
