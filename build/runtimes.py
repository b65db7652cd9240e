"""The interpreters as the site ships them: trimmed and precompiled."""

import json

import bytecode
import inputs
from files import Files, read_files
from inputs import fetch


def page_runtime() -> Files:
    pyscript = read_files(fetch(inputs.PYSCRIPT) / "dist", "core.js", "core-*.js", "error-*.js")
    return pyscript | read_files(fetch(inputs.MICROPYTHON), "micropython.mjs", "micropython.wasm")


def solver_runtime() -> Files:
    home = fetch(inputs.PYODIDE)
    info = json.loads((home / "pyodide-lock.json").read_bytes())["info"]
    return {
        **read_files(home, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
        "library.bin": bytecode.pyodide_library(),
        "segno.zip": bytecode.for_pyodide(read_files(fetch(inputs.SEGNO), "segno/*.py")),
        "charset_normalizer.zip": bytecode.for_pyodide(
            read_files(fetch(inputs.CHARSET_NORMALIZER), "charset_normalizer/*.py")
        ),
        "reader.zip": bytecode.for_pyodide(
            read_files(inputs.ROOT / "knightcore/vision", "reader.bin")
        ),
        "pyodide-lock.json": json.dumps({"info": info, "packages": {}}).encode(),
    }
