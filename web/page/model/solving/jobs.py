"""The jobs that wait for an answer, and the life of the worker that they go to a slice at a time.

Until the worker is ready, a job that can be done here runs in slices on the page.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from knightcore.jobs.slices import Work
from knightcore.rules.reasons import Phrase
from web.page.model.downloads import ADVICE, MOST_RETRIES, RETRY_AFTER, Downloads
from web.page.model.ports import Action, Clock, Transport
from web.protocol import (
    Answer,
    Channel,
    Reply,
    Request,
    Slice,
)
from web.slicing import run_slice

if TYPE_CHECKING:
    Failed = Callable[[Phrase], object]

AWAITED: tuple[Channel, ...] = ("main", "sheet", "link", "puzzle")  # by the player
_SLICE = 0.025

# Seconds of silence: Retry is offered, a download is given up, and a worker is taken for dead.
_STALL, _DOWNLOAD_PATIENCE, _PATIENCE, _LONG_PATIENCE = 4, 30, 8, 90
_LONG_STEPS = ("read", "export", "open", "code", "picture", "scan", "qr", "worksheet")


class Job:
    def __init__(
        self, channel: Channel, request: Request, done: Callable[[Any], object], failed: Failed
    ) -> None:
        self.channel, self.request, self.done, self.failed = channel, request, done, failed
        self.news: Callable[[Any], object] | None = None
        self.blob: object = None
        self.is_sent = False
        self.here: Work[Answer] | None = None


def _nothing() -> None:
    """Stands for a timer that is not set."""


def _report(fault: Exception) -> None:
    """MicroPython has no `traceback`, and prints one through `sys`."""
    getattr(sys, "print_exception", print)(fault)


class Jobs:
    def __init__(
        self,
        transport: Transport,
        clock: Clock,
        downloads: Downloads,
        changed: Action,
        failed: Failed,
    ) -> None:
        """`changed` is called after every answer, and `failed` for an error that has no handler."""
        self.state: Literal["loading", "ready", "failed"] = "loading"
        self.loaded = 0.0  # the share of the download
        self.can_retry = False
        self._has_large_board = False
        self._transport, self._clock, self._changed, self._failed = (
            transport,
            clock,
            changed,
            failed,
        )
        self._downloads = downloads
        self._is_started = False
        self._retries = 0
        self._jobs: list[Job] = []
        self._in_flight: Job | None = None
        self._is_slice_due = False
        self._cancel_timer: Action = _nothing

    def expect_board(self, area: int) -> None:
        """A large board's slices are longer."""
        self._has_large_board = area > 10_000

    def cancel(self, *channels: Channel) -> None:
        self._jobs = [job for job in self._jobs if job.channel not in channels]

    def is_working(self, *channels: Channel) -> bool:
        return any(job.channel in channels for job in self._jobs)

    def needs_worker(self, *channels: Channel) -> bool:
        """Whether a job has to wait for a worker that is not there."""
        waiting = [job for job in self._jobs if job.channel in channels and not job.here]
        return self.state != "ready" and bool(waiting)

    def _ask(
        self,
        channel: Channel,
        request: Request,
        done: Callable[[Any], object],
        failed: Failed | None = None,
        blob: object = None,
    ) -> Job:
        job = Job(channel, request, done, failed or self._failed)
        job.blob = blob
        self._add(job)
        return job

    def _add(self, job: Job) -> None:
        """The job waits for the worker if it has to, even through a failure and a retry."""
        self.cancel(job.channel)
        self._jobs.insert(0, job)
        is_asked_for = job.channel in AWAITED
        if not self._downloads.has(ADVICE):
            self._downloads.need(ADVICE, self._pump)
        is_for_worker = not job.here or self.state == "ready"
        if is_for_worker and (not self._is_started or (self.state == "failed" and is_asked_for)):
            self.start()
        self._pump()

    def start(self) -> None:
        """Load the worker, or load it again."""
        self._transport.stop()
        self.state, self.loaded, self._is_started, self.can_retry = "loading", 0.0, True, False
        self._listen_for_progress()
        self._transport.start(self)

    def wake(self) -> None:
        if not self._is_started:
            self.start()

    def retry(self) -> None:
        if self.can_retry:
            self.start()
            self._changed()

    def _set_timer(self, seconds: float, action: Action) -> None:
        self._cancel_timer()
        self._cancel_timer = self._clock.after(seconds, action)

    def _expect(self, seconds: float) -> None:
        """In two parts, so that a phone that slept gives the worker a moment to wake too."""
        self._set_timer(seconds - 1.5, lambda: self._set_timer(1.5, self.on_failed))

    def _listen_for_progress(self) -> None:
        def stalled() -> None:
            self.can_retry = True
            self._expect(_DOWNLOAD_PATIENCE)
            self._changed()

        if self.loaded < 1:
            self._set_timer(_STALL, stalled)
        else:
            self._expect(_LONG_PATIENCE)

    def on_progress(self, share: float) -> None:
        if self.state == "loading":
            had_retry, self.loaded, self.can_retry = self.can_retry, share, False
            self._listen_for_progress()
            if had_retry or self.needs_worker(*AWAITED):
                self._changed()

    def on_ready(self) -> None:
        self._cancel_timer()
        self.state, self.can_retry, self._retries = "ready", False, 0
        self._pump()
        self._changed()

    def on_failed(self) -> None:
        self._cancel_timer()
        self._transport.stop()
        if self.state == "loading" and self._retries < MOST_RETRIES:
            self._retries += 1
            self._set_timer(RETRY_AFTER * self._retries, self.retry)
        self.state, self.can_retry, self._in_flight = "failed", True, None
        for job in self._jobs:
            job.is_sent = False
        self._pump()
        self._changed()

    def _pump(self) -> None:
        if not self._downloads.has(ADVICE):
            return  # it also holds the words for every answer, the worker's too
        if self.state != "ready":
            if any(job.here for job in self._jobs) and not self._is_slice_due:
                self._is_slice_due = True
                self._clock.after(0, self._slice_here)
        elif self._jobs and not self._in_flight:
            job = self._in_flight = self._jobs.pop(0)
            self._jobs.append(job)  # to the back of the queue, for its next slice
            message: Slice = {
                "channel": job.channel,
                "live": [each.channel for each in self._jobs],
                "request": None if job.is_sent else job.request,
            }
            self._transport.send(json.dumps(message), None if job.is_sent else job.blob)
            job.is_sent = True
            is_long = job.request["op"] in _LONG_STEPS or self._has_large_board
            self._expect(_LONG_PATIENCE if is_long else _PATIENCE)

    def _slice_here(self) -> None:
        self._is_slice_due = False
        job = next((job for job in self._jobs if job.here), None)
        try:
            if job and job.here and self.state != "ready":
                self._finish(job, run_slice(job.here, _SLICE, self._clock.ticks, _report))
        finally:
            self._pump()

    def on_reply(self, text: str, arrays: Mapping[str, object]) -> None:
        self._cancel_timer()
        job, self._in_flight = self._in_flight, None
        try:
            if job and job in self._jobs:
                data = json.loads(text)
                if arrays:
                    data["answer"].get("track", data["answer"]).update(arrays)
                self._finish(job, data)
        finally:
            self._pump()

    def _finish(self, job: Job, reply: Reply) -> None:
        if reply["done"]:
            self._jobs.remove(job)
        elif not (reply["answer"] and job.news):
            return
        try:
            if reply["error"]:
                job.failed(reply["error"])
            elif reply["done"]:
                job.done(reply["answer"])
            elif job.news:
                job.news(reply["answer"])
        finally:
            self._changed()  # or a fault in a callback would leave "Thinking…" on the screen
