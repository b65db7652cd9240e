"""Work against a time limit."""

import time
from collections.abc import Callable
from typing import Generic

from knightcore.jobs.slices import T, Work


class Job(Generic[T]):
    """The limit counts only the time spent working."""

    def __init__(self, begin: Callable[[], Work[T]], time_limit: float) -> None:
        self._begin, self._work = begin, begin()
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
        except BaseException:
            # Ctrl-C kills a generator, so a job that is resumed has to start again.
            self._work, self.elapsed = self._begin(), 0.0
            raise
        self.elapsed += clock() - began
        if self.elapsed >= self.time_limit:
            self.stop()
        return self.done

    def stop(self) -> None:
        self._work.close()
        self.done = True


def within(seconds: float, begin: Callable[[], Work[T]]) -> T | None:
    """The work's answer, or None if it takes longer than this."""
    job = Job(begin, seconds)
    job.advance()
    return job.value
