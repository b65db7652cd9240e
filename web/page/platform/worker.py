"""The way to the Pyodide worker."""

from __future__ import annotations

from typing import Any

import js
from jsffi import to_js
from polyscript import XWorker

from web.page.model.ports import Action, Listener
from web.page.platform.dom import listen, settle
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

        # A worker cannot see the touch points, by which Pyodide knows an iPad.
        query = f"?touch={js.navigator.maxTouchPoints}" + "&retry" * (generation > 1)
        script, loader = address_of("app", "worker.py"), address_of("app", "runtime.mjs" + query)
        arrived: list[object] = []

        def launch(content: object) -> None:
            arrived.append(content)
            if generation == self._generation and len(arrived) == 2:
                self._launch(listener, script, loader)

        def failed() -> None:
            if generation == self._generation:
                listener.on_failed()

        # PyScript loads these unchecked, and says nothing if they do not come.
        for address in (script, loader):
            download(address, generation > 1, launch, failed)

    def _launch(self, listener: Listener, script: str, loader: str) -> None:
        generation = self._generation
        options = {"type": "pyodide", "version": loader, "config": {"sync_main_only": True}}
        self._worker = XWorker(script, to_js(options))

        def on_message(event: Event) -> None:
            if generation == self._generation:
                self._receive(listener, event.data)

        def on_error(event: object) -> None:
            if generation == self._generation:
                js.console.warn("The solver stopped:", getattr(event, "error", event))
                js.lookForRelease()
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
            js.lookForRelease()
            listener.on_failed()
        elif hasattr(message, "ready"):
            listener.on_ready()
        elif hasattr(message, "kept"):
            self._stored()
        elif hasattr(message, "missed"):
            js.lookForRelease()
        elif hasattr(message, "share"):
            listener.on_progress(message.share)

    def send(self, text: str, blob: object) -> None:
        self._worker.postMessage(to_js({"json": text, "blob": blob}))

    def stop(self) -> None:
        self._generation += 1
        if self._worker:
            self._worker.terminate()
            self._worker = None
