"""The page's side of the worker: loads it, hands it slices of work, and notices if it dies."""

import json

import js
from jsffi import to_js
from pyscript import PyWorker

from web.page.dom import el, later, listen, settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[dict[str, Any]], object]

_ARRAYS = ("cells", "steps", "pixels", "file")

# Seconds of silence after which the worker is taken for dead. A few jobs have one long step.
_PATIENCE, _LONG_PATIENCE = 8, 90
_LONG_STEPS = ("read", "export", "open", "code", "picture")


class _Job:
    def __init__(
        self, op: str, args: "dict[str, Any]", done: "Handler", news: "Handler | None"
    ) -> None:
        self.op, self.args, self.done, self.news = op, args, done, news
        self.blob = args.pop("blob", None)
        self.started = False


def address_of(name: str) -> str:
    """One of the site's files that index.html names for us."""
    return str(js.URL.new(el("app").getAttribute("data-" + name), js.location.href).href)


class Solver:
    """One job to a channel. A new job replaces the old, whose answer is then dropped."""

    def __init__(self, changed: "Callable[[], None]", downloaded: "Callable[[], None]") -> None:
        """`downloaded` is called once the worker is ready and has stored its large files."""
        self.state = "loading"  # or "ready", or "failed"
        self.loaded = 0.0  # the share of the download
        self.has_large_board = False
        self._changed, self._downloaded = changed, downloaded
        self._generation = 0  # of workers
        self._worker: Any = None
        self._jobs: list[tuple[str, _Job]] = []
        self._in_flight: tuple[str, _Job] | None = None
        self._watchdog: Any = 0

    def start(self) -> None:
        self.state, self.loaded = "loading", 0.0
        self._generation += 1
        generation = self._generation
        config = {"sync_main_only": True, "files": {address_of("library"): "./solver.zip"}}
        loader = address_of("loader") + "?home=" + js.encodeURIComponent(address_of("runtime"))
        self._worker = PyWorker(address_of("worker"), type="pyodide", version=loader, config=config)

        def on_message(event: "Any") -> None:
            if generation == self._generation:
                self._receive(event.data)

        def on_error(event: "Any") -> None:
            if generation == self._generation:
                js.console.warn("The solver stopped:", getattr(event, "error", event))
                self._fail()

        listen(self._worker, "message", on_message)
        listen(self._worker, "error", on_error)
        self._worker.onerror = on_error
        settle(self._worker.ready, lambda _: None, on_error)
        self._expect(_LONG_PATIENCE)

    def ask(
        self, channel: str, op: str, done: "Handler", news: "Handler | None" = None, **args: "Any"
    ) -> None:
        """The job waits for the worker if it has to, even through a failure and a retry."""
        self.cancel(channel)
        self._jobs.insert(0, (channel, _Job(op, args, done, news)))
        self._pump()

    def cancel(self, *channels: str) -> None:
        self._jobs = [entry for entry in self._jobs if entry[0] not in channels]

    def is_working(self, channel: str) -> bool:
        return any(entry[0] == channel for entry in self._jobs)

    def _expect(self, seconds: int) -> None:
        js.clearTimeout(self._watchdog)
        if seconds:
            # In two parts, so that a phone that slept gives the worker a moment to wake too.
            self._watchdog = later(1000 * seconds - 1500, self._last_call)

    def _last_call(self) -> None:
        self._watchdog = later(1500, self._fail)

    def _fail(self) -> None:
        self._expect(0)
        self._worker.terminate()
        self._generation += 1
        self.state, self._in_flight = "failed", None
        for _, job in self._jobs:
            job.started = False
        self._changed()

    def _pump(self) -> None:
        if self.state != "ready" or self._in_flight or not self._jobs:
            return
        channel, job = self._in_flight = self._jobs.pop(0)
        self._jobs.append(self._in_flight)  # to the back of the queue, for its next slice
        request: dict[str, object] = {"channel": channel, "live": [e[0] for e in self._jobs]}
        if not job.started:
            request.update({"op": job.op, "args": job.args})
        message = {"json": json.dumps(request), "blob": None if job.started else job.blob}
        job.started = True
        self._worker.postMessage(to_js(message))
        is_long = job.op in _LONG_STEPS or self.has_large_board
        self._expect(_LONG_PATIENCE if is_long else _PATIENCE)

    def _receive(self, message: "Any") -> None:
        if hasattr(message, "json"):
            self._answer(message)
        elif hasattr(message, "failed"):
            self._fail()
        elif hasattr(message, "ready"):
            self._expect(0)
            self.state = "ready"
            self._pump()
            self._changed()
        elif hasattr(message, "kept"):
            self._downloaded()
        elif hasattr(message, "received") and self.state == "loading":
            self.loaded = min(1, message.received / int(el("app").dataset.runtimeBytes))
            self._expect(_LONG_PATIENCE)
            self._changed()

    def _answer(self, message: "Any") -> None:
        self._expect(0)
        entry, self._in_flight = self._in_flight, None
        if entry and entry in self._jobs:
            job, reply = entry[1], json.loads(message.json)
            data = reply["data"]
            for name in _ARRAYS:
                if hasattr(message, name):
                    data[name] = getattr(message, name)
            if reply["done"]:
                self._jobs.remove(entry)
                job.done(data)
                self._changed()
            elif data and job.news:
                job.news(data)
                self._changed()
        self._pump()
