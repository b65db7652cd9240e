"""The way to the Pyodide worker."""

from __future__ import annotations

from typing import Any

import js
from jsffi import to_js
from polyscript import XWorker

from web.page.model.ports import Action, Listener
from web.page.platform.dom import el, listen, settle
from web.page.platform.files import address_of, download
from web.page.platform.webapi import Event

_ARRAYS = ("cells", "steps", "pixels", "file")


class WorkerTransport:
    def __init__(self, stored: Action) -> None:
        """`stored` is called once the worker is ready and has kept its large files."""
        self._stored = stored
        self._worker: Any = None
        self._generation = 0

    def start(self, listener: Listener) -> None:
        generation = self._generation

        def launch(_: object) -> None:
            if generation == self._generation:
                self._launch(listener)

        def failed() -> None:
            if generation == self._generation:
                listener.on_failed()

        # PyScript says nothing if a worker's first files do not come, so one is tried here.
        address = address_of("runtime", "pyodide-lock.json")
        download(address, generation > 1, launch, failed)

    def _launch(self, listener: Listener) -> None:
        config = {
            "sync_main_only": True,
            "files": {address_of("app", "solver.zip"): "./solver.zip"},
        }
        loader = address_of("app", "runtime.mjs?home=") + js.encodeURIComponent(
            address_of("runtime")
        )
        # A worker cannot see the touch points, by which Pyodide knows an iPad.
        loader += f"&touch={js.navigator.maxTouchPoints}" + "&retry" * (self._generation > 1)
        script, generation = address_of("app", "worker.py"), self._generation
        options = {"type": "pyodide", "version": loader, "config": config}
        self._worker = XWorker(script, to_js(options))

        def on_message(event: Event) -> None:
            if generation == self._generation:
                self._receive(listener, event.data)

        def on_error(event: object) -> None:
            if generation == self._generation:
                js.console.warn("The solver stopped:", getattr(event, "error", event))
                listener.on_failed()

        listen(self._worker, "message", on_message)
        listen(self._worker, "error", on_error)
        self._worker.onerror = on_error
        settle(self._worker.ready, lambda _: None, on_error)

    def _receive(self, listener: Listener, message: Any) -> None:
        if hasattr(message, "json"):
            arrays = {name: getattr(message, name) for name in _ARRAYS if hasattr(message, name)}
            listener.on_reply(message.json, arrays)
        elif hasattr(message, "failed"):
            listener.on_failed()
        elif hasattr(message, "ready"):
            listener.on_ready()
        elif hasattr(message, "kept"):
            self._stored()
        elif hasattr(message, "received"):
            listener.on_progress(
                min(1, message.received / int(el("app").getAttribute("data-runtime-bytes")))
            )

    def send(self, text: str, blob: object) -> None:
        self._worker.postMessage(to_js({"json": text, "blob": blob}))

    def stop(self) -> None:
        self._generation += 1
        if self._worker:
            self._worker.terminate()
            self._worker = None
