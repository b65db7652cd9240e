"""The solver's side of the page: runs on Pyodide in a worker, one slice for each message."""

import gc
import sys
from pathlib import Path
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import create_proxy, to_js


def _provide(library: str) -> None:
    path = Path(f"{library}.zip").absolute()
    if not path.exists():
        content = js.fetchAtOnce(path.name)
        if not content:
            raise ConnectionError(library)
        path.write_bytes(content.to_bytes())
        sys.path.append(str(path))


def _main() -> None:
    sys.path.append(str(Path("solver.zip").absolute()))
    from web.worker.dispatch import Dispatcher

    dispatcher = Dispatcher(_provide)
    gc.freeze()
    gc.enable()

    def on_message(event: Any) -> None:
        blob = event.data.blob
        if blob and not isinstance(blob, str):
            blob = blob.to_bytes()
        text, arrays = dispatcher.handle(event.data.json, blob or "")
        xworker.postMessage(to_js({"json": text, **arrays}, dict_converter=js.Object.fromEntries))

    xworker.onmessage = create_proxy(on_message)
    js.announceReady()


_main()
