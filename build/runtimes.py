"""The interpreters as the site ships them: trimmed, precompiled, and with their licences."""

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
        "pyodide-lock.json": json.dumps({"info": info, "packages": {}}).encode(),
    }


def licences() -> bytes:
    def standard(name: str) -> str:
        path = fetch(inputs.LICENCE_TEXTS) / f"licenses/{name}.json"
        return str(json.loads(path.read_bytes())["licenseText"])

    def shipped(pin: inputs.Pin, *patterns: str) -> str:
        return "\n\n".join(text.decode() for text in read_files(fetch(pin), *patterns).values())

    micropython = standard("MIT").replace(
        "<year> <copyright holders>", "Damien P. George and others"
    )
    sections = {
        inputs.PYSCRIPT.spec: shipped(inputs.PYSCRIPT, "LICENSE"),
        inputs.MICROPYTHON.spec: micropython,
        f"{inputs.PYODIDE.spec}, source at github.com/pyodide/pyodide": standard("MPL-2.0"),
        "CPython, within Pyodide, with its library cut down and compiled": standard("Python-2.0.1"),
        inputs.NUMPY.spec: shipped(inputs.NUMPY, "*.dist-info/licenses/**/*"),
        inputs.SEGNO.spec: shipped(inputs.SEGNO, "*.dist-info/**/LICENSE*"),
    }
    return "\n\n".join(f"==== {name} ====\n\n{text}" for name, text in sections.items()).encode()
