"""Takes the page's requests and works on them a slice at a time.

The page drives: it sends one message for each slice, so stopping a job is just not asking again.
What a first hint can do without is imported when it is needed.
"""

import json
import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, assert_never

import numpy as np

from knightcore.dispatch.strategy import auto
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, rules_of
from web.answers import Adviser
from web.slicing import run_slice
from web.worker.positions import Operation, Positions

if TYPE_CHECKING:
    from web.protocol import Channel, Request, Slice
    from web.worker.lab import Lab
    from web.worker.overview import Overview

_SLICE = 0.04  # seconds


def _solve(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    """A player is told at once when a magic game is past all known tours."""
    return auto(position, seed, progress, is_quick=True)


class Dispatcher:
    def __init__(self, provide: Callable[[str], None]) -> None:
        """`provide` makes a library importable, or raises NotFetchedError."""
        self._provide = provide
        self._jobs: dict[Channel, Operation] = {}
        self._positions = Positions()
        self._adviser = Adviser(_solve, self._positions.track, time.perf_counter)
        self._kept_lab: Lab | None = None
        self._kept_overview: Overview | None = None

    def handle(self, text: str, blob: str | bytes = "") -> tuple[str, dict[str, Any]]:
        """The reply as JSON, and beside it the arrays that are too large for JSON."""
        message: Slice = json.loads(text)
        channel = message["channel"]
        self._jobs = {name: job for name, job in self._jobs.items() if name in message["live"]}
        if message["request"]:
            self._jobs[channel] = self._operation(message["request"], blob)
        reply = run_slice(self._jobs[channel], _SLICE, time.perf_counter, traceback.print_exception)
        if reply["done"]:
            del self._jobs[channel]
        answer: Any = reply["answer"] or {}
        holder = answer.get("track", answer)
        arrays = {key: value for key, value in holder.items() if isinstance(value, np.ndarray)}
        for key in arrays:
            del holder[key]
        return json.dumps(reply), arrays

    def _lab(self) -> "Lab":
        from web.worker.lab import Lab

        self._kept_lab = self._kept_lab or Lab(self._positions)
        return self._kept_lab

    def _overview(self) -> "Overview":
        from web.worker.overview import Overview

        self._kept_overview = self._kept_overview or Overview(self._positions)
        return self._kept_overview

    def _operation(self, request: "Request", blob: str | bytes) -> Operation:
        work: Operation
        match request["op"]:
            case "explain":
                position = self._positions.position(request["wire"])
                explaining = work = self._adviser.explain(position, request["given"])
                if rules_of(position).magic:
                    from web.worker.magic import with_way_back

                    work = with_way_back(position, explaining)
            case "magic":
                from web.worker import magic

                work = magic.puzzle(request["seed"])
            case "judge" | "coach" | "weigh" | "retrace" | "longest":
                work = self._adviser.answer(request, self._positions.position(request["wire"]))
            case "count":
                from web.worker.counts import count_ways

                position = self._positions.position(request["wire"])
                work = count_ways(self._adviser, position, request["cells"])
            case "puzzle":
                from web.worker.puzzles import puzzle

                work = puzzle(request)
            case "worksheet":
                from web.worker.puzzles import worksheet

                self._provide("segno")
                work = worksheet(request)
            case "describe" | "code" | "open" | "export" | "qr":
                from web.worker.sharing import share

                if request["op"] == "qr":
                    self._provide("segno")
                work = share(self._positions, request)
            case "picture":
                work = self._overview().picture(request)
            case "read":
                from web.worker.intake import read

                if isinstance(blob, bytes):
                    self._provide("charset_normalizer")
                work = read(self._positions, request, blob)
            case "scan":
                from web.worker.intake import scan

                self._provide("reader")
                work = scan(request, blob)
            case "watch":
                work = self._lab().watch(request)
            case "tour":
                work = self._lab().tour(request)
            case "race":
                work = self._lab().race(request["trial"])
            case "effort":
                work = self._lab().effort(request["trial"])
            case _:
                assert_never(request)
        return (yield from work)
