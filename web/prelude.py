"""The first Python that Pyodide runs: the build ships it as the library's `sitecustomize`."""

import gc
import sys
import zipimport
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

_NATIVE = "numpy._core._multiarray_umath"


class TrimmedError(NotImplementedError):
    """The solver's code has used something that build/trimming.py leaves out."""


class Trimmed:
    """Stands for one name of a module that was left out."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: object, **__: object) -> None:
        raise TrimmedError(f"{self._name} is not shipped: see build/trimming.py")

    def __getattr__(self, name: str) -> "Trimmed":
        if name.startswith("__"):
            raise AttributeError(name)
        return Trimmed(f"{self._name}.{name}")


class _NativeFinder:
    """numpy is packed with the standard library, but native code must be loaded from a file."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != _NATIVE:
            return None
        from pathlib import Path  # not at the top, where the collector is still on

        library = zipimport.zipimporter(str(Path(__file__).parent))
        target = Path("_multiarray_umath.so").absolute()
        target.write_bytes(library.get_data(name.replace(".", "/") + ".so"))
        return spec_from_file_location(name, target)


gc.disable()  # starting up makes no garbage; worker/entry.py turns the collector back on
sys.meta_path.insert(0, _NativeFinder())

# The worker does not use the `pyscript` package, which would be compiled on every start.
sys.modules["pyscript"] = type(sys)("pyscript")
