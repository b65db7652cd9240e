"""The interpreters as the site ships them: trimmed, precompiled, and with their licences."""

import hashlib
import json
from pathlib import Path

import inputs
from inputs import CACHE, ROOT, fetch

Files = dict[str, bytes]


def digest(files: Files) -> str:
    total = hashlib.sha256()
    for name, data in sorted(files.items()):
        total.update(name.encode() + b"\0" + hashlib.sha256(data).digest())
    return total.hexdigest()[:12]


def read_files(folder: Path, *patterns: str) -> Files:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def pyodide_command(home: Path, script: Path, **mounts: Path) -> list[str]:
    folders = [f"{name}={folder}" for name, folder in mounts.items()]
    return [
        inputs.tool("node"),
        str(ROOT / "build/in_pyodide.mjs"),
        str(home),
        str(script),
        *folders,
    ]


def _precompiled(source: Files, **pins: inputs.Pin) -> Files:
    script = ROOT / "build/precompile.py"
    hashes = "".join(pin.sha256 for pin in (inputs.PYODIDE, *pins.values()))
    target = CACHE / ("compiled-" + digest({**source, hashes: script.read_bytes()}))
    if not target.exists():
        mounts = {name: fetch(pin) for name, pin in pins.items()}
        with inputs.scratch() as name:
            mounts["out"] = Path(name, "out")
            mounts["out"].mkdir()
            if source:
                mounts["source"] = Path(name, "source")
                write_files(mounts["source"], source)
            inputs.run(pyodide_command(fetch(inputs.PYODIDE), script, **mounts))
            inputs.publish(mounts["out"], target)
    return read_files(target, "*")


def solver_bytecode(source: Files) -> Files:
    return _precompiled(source)


def page_runtime() -> Files:
    pyscript = read_files(fetch(inputs.PYSCRIPT) / "dist", "core.js", "core-*.js", "error-*.js")
    return pyscript | read_files(fetch(inputs.MICROPYTHON), "micropython.mjs", "micropython.wasm")


def solver_runtime() -> Files:
    home = fetch(inputs.PYODIDE)
    info = json.loads((home / "pyodide-lock.json").read_bytes())["info"]
    return {
        **read_files(home, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
        **_precompiled({}, numpy=inputs.NUMPY, segno=inputs.SEGNO),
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
