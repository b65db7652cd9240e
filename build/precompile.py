"""Runs on Pyodide. Packs Python as bytecode, since only Pyodide can write its own.

With /numpy mounted it writes the runtime: the standard library and numpy, cut down to the
modules that load. With /source mounted it writes that folder.
"""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Beyond what Pyodide and numpy load: what PyScript, knightcore and segno import.
_WANTED = """
    array base64 binascii colorsys dataclasses decimal gzip html inspect json numbers pathlib
    pyodide.code pyodide.ffi pyodide.webloop asyncio
    random struct textwrap unicodedata urllib.parse xml.sax.saxutils zlib
    encodings.ascii encodings.cp1252 encodings.cp437 encodings.gb18030 encodings.latin_1
    encodings.shift_jis encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
"""

# numpy and segno import these, but nothing that we call uses them.
_ANY_NAME = "def __getattr__(name):\n if name[:2] == '__': raise AttributeError(name)\n"
_HOLLOW = dict.fromkeys(
    (
        "numpy._core._add_newdocs",
        "numpy._core._add_newdocs_scalars",
        "numpy.linalg._umath_linalg",
        "urllib.request",
    ),
    _ANY_NAME,
)

_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _bytecode(source: bytes | str, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


def _pack(target: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = name + "c", _bytecode(data, name)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def _sources(folder: Path, pattern: str) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob(pattern)}


def _runtime() -> dict[str, bytes]:
    sys.path.append("/numpy")
    files = {}
    for name, source in _HOLLOW.items():
        sys.modules[name] = type(sys)(name)
        exec(source, vars(sys.modules[name]))
        files[name.replace(".", "/") + ".py"] = source.encode()
    for name in ("numpy", "numpy.typing", *_WANTED.split()):
        importlib.import_module(name)
    stdlib_path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(stdlib_path) as stdlib:
        for module in list(sys.modules.values()):
            path = (isinstance(module, type(sys)) and vars(module).get("__file__")) or ""
            if path.startswith("/numpy/"):
                files[path.removeprefix("/numpy/")] = Path(path).read_bytes()
            elif (name := path.removeprefix(stdlib_path + "/")) in stdlib.NameToInfo:
                files[name] = stdlib.read(name)
    return files


if Path("/numpy").exists():
    _pack("/out/python_stdlib.zip", _runtime())
    _pack("/out/segno.zip", _sources(Path("/segno"), "segno/*.py"))
else:
    _pack("/out/solver.zip", _sources(Path("/source"), "**/*.py"))
