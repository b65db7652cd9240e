"""Runs on Pyodide, since only Pyodide can write its own bytecode.

With /source mounted, it packs that folder. Without, it packs the library that it is running on,
cut down to the modules that load.
"""

import importlib
import io
import marshal
import sys
import zipimport
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Beyond what Pyodide loads: what PyScript's worker, knightcore and segno import.
_WANTED = """
    array base64 binascii colorsys dataclasses decimal gzip json numpy numpy.typing pathlib
    random struct textwrap unicodedata urllib.parse xml.sax.saxutils zlib
    encodings.ascii encodings.cp1252 encodings.cp437 encodings.gb18030 encodings.latin_1
    encodings.shift_jis encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
"""

_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _pack(files: dict[str, bytes], is_deflated: bool) -> bytes:
    import zipfile  # only now, or it would be among the modules that load

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                name, data = name + "c", MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)
            method = zipfile.ZIP_DEFLATED if is_deflated else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, method, 9)
    return packed.getvalue()


def _library() -> dict[str, bytes]:
    for name in _WANTED.split():
        importlib.import_module(name)
    library = zipimport.zipimporter(next(path for path in sys.path if path.endswith(".zip")))
    inside = library.archive + "/"
    modules = [module for module in sys.modules.values() if type(module) is type(sys)]
    paths = [vars(module).get("__file__") or "" for module in modules]
    names = [path.removeprefix(inside) for path in paths if path.startswith(inside)]
    return {name: library.get_data(name) for name in [*names, "numpy/_core/_multiarray_umath.so"]}


source = Path("/source")
if source.exists():
    sources = {str(p.relative_to(source)): p.read_bytes() for p in source.rglob("*.*")}
    Path("/out/packed.zip").write_bytes(_pack(sources, is_deflated=True))
else:
    Path("/out/packed.zip").write_bytes(_pack(_library(), is_deflated=False))
