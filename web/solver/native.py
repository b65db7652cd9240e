"""The build packs numpy with the standard library, but native code must be loaded from a file."""

import sys
import zipimport
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

_NATIVE = "numpy._core._multiarray_umath"


class _NativeFinder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != _NATIVE:
            return None
        library = zipimport.zipimporter(next(path for path in sys.path if path.endswith(".zip")))
        inside = name.replace(".", "/") + EXTENSION_SUFFIXES[0]
        target = Path(inside.rpartition("/")[2]).absolute()
        target.write_bytes(library.get_data(inside))
        return spec_from_file_location(name, target)


def unpack_numpy() -> None:
    """Call before numpy is imported."""
    sys.meta_path.insert(0, _NativeFinder())
