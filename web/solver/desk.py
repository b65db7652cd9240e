"""Takes the page's requests and works on them a slice at a time.

The page drives: it sends one message for each slice, so stopping a job is just not asking
again. Each channel has at most one job. An operation is a generator that yields None where it
can pause, or a dict for news on the way, and returns a dict.
"""

import importlib
import json
import time
from typing import Any

import numpy as np

from knightcore.rules.errors import InputError, LimitError
from web.solver.wire import Data, Operation, Shelf, error_data

_SLICE = 0.04  # seconds

# Each operation is a method of the class in one module, which is loaded when first needed.
OPERATIONS = {
    **dict.fromkeys(("judge", "blame", "moves", "puzzle"), "coach"),
    **dict.fromkeys(("watch", "tour", "race"), "lab"),
    **dict.fromkeys(("open", "picture", "code", "export", "read", "qr"), "transfer"),
}


class Desk:
    def __init__(self) -> None:
        self._jobs: dict[str, Operation] = {}
        self._shelf = Shelf()
        self._helpers: dict[str, object] = {}
        self._helper("coach")  # "ready" has to mean that a hint comes at once

    def _helper(self, name: str) -> object:
        if name not in self._helpers:
            module = importlib.import_module(f"web.solver.{name}")
            self._helpers[name] = getattr(module, name.capitalize())(self._shelf)
        return self._helpers[name]

    def handle(self, message: str, blob: str | bytes = "") -> tuple[str, dict[str, Any]]:
        """The reply as JSON, and beside it the arrays that are too large for JSON."""
        request = json.loads(message)
        channel = request["channel"]
        self._jobs = {name: job for name, job in self._jobs.items() if name in request["live"]}
        if "op" in request:
            arguments = request["args"] | ({"blob": blob} if blob else {})
            helper = self._helper(OPERATIONS[request["op"]])
            self._jobs[channel] = getattr(helper, request["op"])(**arguments)
        done, data = self._slice(self._jobs[channel])
        if done:
            del self._jobs[channel]
        arrays = {key: value for key, value in data.items() if isinstance(value, np.ndarray)}
        plain = {key: value for key, value in data.items() if key not in arrays}
        return json.dumps({"done": done, "data": plain}), arrays

    @staticmethod
    def _slice(job: Operation) -> tuple[bool, Data]:
        deadline = time.perf_counter() + _SLICE
        try:
            while (news := next(job)) is None and time.perf_counter() < deadline:
                pass
        except StopIteration as stop:
            return True, stop.value
        except (InputError, LimitError) as error:
            return True, error_data(error)
        except MemoryError:
            return True, {"error": {"key": "out_of_memory", "values": {}}}
        return False, news or {}
