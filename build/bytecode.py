"""Compiles Python for the two interpreters, under Node. Each result is cached by its inputs."""

import gzip
import io
import zipfile
from collections.abc import Callable
from pathlib import Path

import inputs
from files import Files, digest, read_files, write_files
from inputs import CACHE, ROOT, fetch
from trimming import library_source

_RECIPE = ("build/bytecode.py", "build/in*", "build/pack_on_pyodide.py")


def pyodide_command(home: Path, script: Path, **mounts: Path) -> list[str]:
    folders = [f"{name}={folder}" for name, folder in mounts.items()]
    runner = ROOT / "build/in_pyodide.mjs"
    return [inputs.tool("node"), str(runner), str(home), str(script), *folders]


def _cached(kind: str, source: Files, make: Callable[[Path], Files]) -> Files:
    """`make` is given an empty folder to work in."""
    target = CACHE / f"{kind}-{digest(source | read_files(ROOT, *_RECIPE))}"
    if not target.exists():
        with inputs.scratch() as name:
            write_files(Path(name, "made"), make(Path(name)))
            inputs.publish(Path(name, "made"), target)
    return read_files(target, "**/*")


def _packed(home: Path, out: Path, **mounts: Path) -> bytes:
    inputs.run(pyodide_command(home, ROOT / "build/pack_on_pyodide.py", out=out, **mounts))
    return (out / "packed.zip").read_bytes()


def for_pyodide(source: Files) -> bytes:
    """A zip to put on `sys.path`."""

    def make(folder: Path) -> Files:
        write_files(folder / "source", source)
        return {"zip": _packed(fetch(inputs.PYODIDE), folder, source=folder / "source")}

    return _cached("pyodide", source, make)["zip"]


def pyodide_library() -> bytes:
    """A plain zip, gzipped whole: that is smaller, and the browser inflates it, not Pyodide."""

    def make(folder: Path) -> Files:
        library = io.BytesIO()
        with zipfile.ZipFile(library, "w") as archive:
            for name, data in library_source().items():
                archive.writestr(zipfile.ZipInfo(name), data)
        runtime = read_files(fetch(inputs.PYODIDE), "pyodide*")
        write_files(folder, runtime | {"python_stdlib.zip": library.getvalue()})
        return {"gzip": gzip.compress(_packed(folder, folder), 9, mtime=0)}

    return _cached("library", read_files(ROOT, "build/trimming.py", "web/prelude.py"), make)["gzip"]


def for_micropython(source: Files, with_lines: bool = False) -> Files:
    level = "-O2" if with_lines else "-O3"  # the two differ only in line numbers

    def make(folder: Path) -> Files:
        write_files(folder, source)
        runner, compiler = ROOT / "build/in_mpy_cross.cjs", fetch(inputs.MPY_CROSS)
        inputs.run([inputs.tool("node"), str(runner), str(compiler), level, *source], folder)
        return read_files(folder, "**/*.mpy")

    return _cached("micropython" + level, source, make)
