"""The solver's side of the page: runs on Pyodide in a worker, one slice for each message."""

import gc
import sys
from pathlib import Path
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import create_once_callable, create_proxy, to_js


def _main() -> None:
    sys.path.append(str(Path("solver.zip").absolute()))  # runtime.mjs has put it there
    from web.slicing import NotFetchedError
    from web.worker.dispatch import Dispatcher

    missing: list[str] = []

    def provide(library: str) -> None:
        path = Path(f"{library}.zip").absolute()
        if not path.exists():
            missing.append(path.name)
            raise NotFetchedError(library)
        if str(path) not in sys.path:
            sys.path.append(str(path))

    dispatcher = Dispatcher(provide)
    gc.freeze()
    gc.enable()

    def answer(request: str, blob: str | bytes, may_fetch: bool) -> None:
        """A job that lacks a library is started again once that has been fetched."""
        missing.clear()
        text, arrays = dispatcher.handle(request, blob)
        if missing and may_fetch:
            js.fetchLibrary(missing[0], create_once_callable(lambda: answer(request, blob, False)))
        else:
            reply = to_js({"json": text, **arrays}, dict_converter=js.Object.fromEntries)
            xworker.postMessage(reply)

    def on_message(event: Any) -> None:
        blob = event.data.blob
        if blob and not isinstance(blob, str):
            blob = blob.to_bytes()
        answer(event.data.json, blob or "", True)

    xworker.onmessage = create_proxy(on_message)
    js.announceReady()


_main()
