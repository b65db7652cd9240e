"""Runs on Pyodide. Packs Python as bytecode, since only Pyodide can write its own.

With /numpy mounted it writes the runtime: the standard library and numpy, cut down to the
modules that load. With /source mounted it writes that folder.
"""

import gzip
import importlib
import marshal
import sys
import zipfile
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType

# Beyond what Pyodide and numpy load: what knightcore and segno import.
_WANTED = """
    array base64 binascii colorsys dataclasses decimal gzip inspect json numbers pathlib
    pyodide.code pyodide.ffi pyodide.webloop asyncio
    random struct textwrap unicodedata urllib.parse xml.sax.saxutils zlib
    encodings.ascii encodings.cp1252 encodings.cp437 encodings.gb18030 encodings.latin_1
    encodings.shift_jis encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
"""

# Pyodide, numpy and segno import these, but nothing that we call uses them.
_ANY_NAME = (
    "__all__ = ()\ndef __getattr__(name):\n if name[:2] == '__': raise AttributeError(name)\n"
)
_HOLLOW = (
    "asyncio.queues",
    "asyncio.selector_events",
    "asyncio.sslproto",
    "asyncio.streams",
    "asyncio.subprocess",
    "asyncio.taskgroups",
    "asyncio.trsock",
    "ssl",
    "subprocess",
    "numpy._core._add_newdocs",
    "numpy._core._add_newdocs_scalars",
    "numpy.lib._arraypad_impl",
    "numpy.lib._histograms_impl",
    "numpy.lib._nanfunctions_impl",
    "numpy.lib._polynomial_impl",
    "numpy.lib.format",
    "numpy.lib.scimath",
    "numpy.linalg",
    "urllib.request",
)

_STAND_INS = dict.fromkeys(_HOLLOW, _ANY_NAME) | {
    # Pyodide brings an event loop of its own, and needs only a policy to derive from.
    "asyncio.unix_events": "__all__ = ()\n"
    "from .events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy\n",
    "numpy.lib._npyio_impl": _ANY_NAME + "from numpy._core.multiarray import packbits",
    "ctypes": "raise ImportError",  # numpy does without
    "numpy.typing": "from numpy import ndarray as NDArray",
}

_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _bytecode(source: bytes | str, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


def _pack(target: str, files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = name + "c", _bytecode(data, name)
            archive.writestr(zipfile.ZipInfo(name), data, method, 9)


def _sources(folder: Path, pattern: str) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob(pattern)}


class _StandInFinder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _STAND_INS else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(_STAND_INS[module.__name__], vars(module))


def _runtime() -> dict[str, bytes]:
    sys.path.append("/numpy")
    sys.meta_path.insert(0, _StandInFinder())
    files = {}
    for name in ("numpy", *_WANTED.split()):
        importlib.import_module(name)
    stdlib_path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(stdlib_path) as stdlib:
        for module in list(sys.modules.values()):
            path = (isinstance(module, ModuleType) and vars(module).get("__file__")) or ""
            if path.startswith("/numpy/"):
                files[path.removeprefix("/numpy/")] = Path(path).read_bytes()
            elif (name := path.removeprefix(stdlib_path + "/")) in stdlib.NameToInfo:
                files[name] = stdlib.read(name)
    return files | {
        name.replace(".", "/") + ".py": code.encode() for name, code in _STAND_INS.items()
    }


if Path("/numpy").exists():
    # Stored, then gzipped whole: that is smaller, and the browser inflates it, not Pyodide.
    _pack("python_stdlib.zip", _runtime(), zipfile.ZIP_STORED)
    library = gzip.compress(Path("python_stdlib.zip").read_bytes(), 9, mtime=0)
    Path("/out/library.bin").write_bytes(library)
    _pack("/out/segno.zip", _sources(Path("/segno"), "segno/*.py"))
else:
    _pack("/out/solver.zip", _sources(Path("/source"), "**/*.py"))
