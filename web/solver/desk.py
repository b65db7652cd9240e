"""Takes the page's requests and works on them a slice at a time.

The page drives: it sends one message for each slice, so stopping a job is just not asking
again. Each channel has at most one job. An operation is a generator that yields None where it
can pause, or a dict for news on the way, and returns a dict.
"""

import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from knightcore.rules.errors import InputError, LimitError
from web.solver import coach, lab, transfer
from web.solver.wire import Data, Operation, Shelf, error_data

_SLICE = 0.04  # seconds


class Desk:
    def __init__(self) -> None:
        self._jobs: dict[str, Operation] = {}
        shelf = Shelf()
        advisor, bench, port = coach.Coach(shelf), lab.Lab(shelf), transfer.Transfer(shelf)
        self.operations: dict[str, Callable[..., Operation]] = {
            "judge": advisor.judge,
            "blame": advisor.blame,
            "moves": advisor.moves,
            "puzzle": coach.puzzle,
            "watch": bench.watch,
            "tour": bench.tour,
            "race": bench.race,
            "open": port.open,
            "picture": port.picture,
            "code": port.code,
            "export": port.export,
            "read": port.read,
            "qr": transfer.qr,
        }

    def handle(self, message: str, blob: str | bytes = "") -> tuple[str, dict[str, Any]]:
        """The reply as JSON, and beside it the arrays that are too large for JSON."""
        request = json.loads(message)
        channel = request["channel"]
        self._jobs = {name: job for name, job in self._jobs.items() if name in request["live"]}
        if "op" in request:
            arguments = request["args"] | ({"blob": blob} if blob else {})
            self._jobs[channel] = self.operations[request["op"]](**arguments)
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
