"""One slice of a job. The page and the worker both run their jobs through this."""

from __future__ import annotations

from collections.abc import Callable, Generator

from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.reasons import phrase
from web.protocol import Answer, Reply


class NotFetchedError(Exception):
    """A job needs a library that did not download."""


def run_slice(
    job: Generator[Answer | None, None, Answer],
    seconds: float,
    ticks: Callable[[], float],
    report: Callable[[Exception], object],
) -> Reply:
    """Works until the job ends, has news, or has used its time.

    An exception ends only this job, as its error. `report` hears of one that is our own fault."""
    deadline = ticks() + seconds
    try:
        news = next(job)
        while news is None and ticks() < deadline:
            news = next(job)
        return {"done": False, "answer": news, "error": None}
    except StopIteration as stop:
        return {"done": True, "answer": stop.value, "error": None}
    except (InputError, LimitError) as refusal:
        error = phrase(refusal.key, **refusal.values)
    except NotFetchedError:
        error = phrase("download_failed")
    except MemoryError:
        error = phrase("out_of_memory")
    except Exception as fault:
        report(fault)
        error = phrase("job_failed", name=type(fault).__name__)
    return {"done": True, "answer": None, "error": error}
