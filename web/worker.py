"""The solver's side of the page: runs on Pyodide in a worker, one slice for each message."""

import sys
import zipimport
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import create_proxy, to_js

# The build packs numpy with the standard library, but native code has to be loaded from a file.
_NATIVE = "numpy._core._multiarray_umath"


class _NativeFinder:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name != _NATIVE:
            return None
        library = zipimport.zipimporter(next(path for path in sys.path if path.endswith(".zip")))
        inside = name.replace(".", "/") + EXTENSION_SUFFIXES[0]
        target = Path(inside.rpartition("/")[2]).absolute()
        target.write_bytes(library.get_data(inside))
        return spec_from_file_location(name, target)


def _main() -> None:
    sys.meta_path.insert(0, _NativeFinder)
    sys.path.append(str(Path("solver.zip").absolute()))
    from web.solver.desk import Desk

    desk = Desk()

    def on_message(event: Any) -> None:
        blob = event.data.blob
        if blob and not isinstance(blob, str):
            blob = blob.to_bytes()
        text, arrays = desk.handle(event.data.json, blob or "")
        xworker.postMessage(to_js({"json": text, **arrays}, dict_converter=js.Object.fromEntries))

    xworker.onmessage = create_proxy(on_message)
    xworker.postMessage(to_js({"ready": True}, dict_converter=js.Object.fromEntries))


_main()
