"""The solver's library as source: Pyodide's and numpy's, with stand-ins for what we never use.

Importing is most of the solver's start-up, and both import far more than knightcore calls.
"""

import zipfile

import inputs
from files import Files, read_files
from inputs import ROOT, BuildError, fetch

_ANY_NAME = """
__all__ = ()
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    from sitecustomize import Trimmed
    return Trimmed(f"{__name__}.{name}")
"""

# In these, every name can be imported, but raises TrimmedError when it is used.
_HOLLOW = """
    asyncio.graph asyncio.queues asyncio.selector_events asyncio.sslproto asyncio.staggered
    asyncio.streams asyncio.subprocess asyncio.taskgroups asyncio.threads asyncio.trsock
    ntpath pickle platform signal socket ssl subprocess urllib.request
    numpy._core._add_newdocs numpy._core._add_newdocs_scalars
    numpy.lib._arraypad_impl numpy.lib._histograms_impl numpy.lib._nanfunctions_impl
    numpy.lib._polynomial_impl numpy.lib._utils_impl numpy.lib.format numpy.lib.scimath
    numpy.linalg
"""

_STAND_INS = dict.fromkeys(_HOLLOW.split(), _ANY_NAME) | {
    # Tracebacks still work, without colours.
    "_colorize": """
class _Plain:
    def __getattr__(self, name):
        return self if name == "traceback" else ""
can_colorize = lambda **_: False
get_theme = lambda **_: _Plain()
""",
    # Pyodide brings an event loop of its own, and needs only a policy to derive from.
    "asyncio.unix_events": """
__all__ = ()
from .events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy
""",
    "concurrent.futures": """
FIRST_COMPLETED = FIRST_EXCEPTION = ALL_COMPLETED = Executor = Future = None
""",
    "ctypes": "raise ImportError",  # numpy does without
    # asyncio logs the errors that nobody awaited, and charset_normalizer what it is trying.
    "logging": """
import sys
DEBUG, INFO = 10, 20
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return lambda *_, **__: getLogger()
class getLogger(str):
    __getattr__ = lambda *_: lambda *_, **__: None
    error = warning = lambda _, message, *__, **___: print(message, file=sys.stderr)
""",
    "numpy.lib._npyio_impl": _ANY_NAME + "from numpy._core.multiarray import packbits",
    "numpy.typing": "from numpy import ndarray as NDArray",
    # No package is ever installed.
    "pyodide._package_loader": """
import pathlib
SITE_PACKAGES = DSO_DIR = pathlib.PurePosixPath("/lib")
init_loaded_packages = lambda: None
""",
    # Pyodide looks through a script's tokens only for a final semicolon.
    "tokenize": _ANY_NAME + "generate_tokens = lambda _: ()\nfrom io import open",
}


def library_source() -> Files:
    with zipfile.ZipFile(fetch(inputs.PYODIDE) / "python_stdlib.zip") as stdlib:
        files = {name: stdlib.read(name) for name in stdlib.namelist() if name.endswith(".py")}
    numpy = fetch(inputs.NUMPY)
    (native,) = numpy.glob("numpy/_core/_multiarray_umath.*.so")
    files |= read_files(numpy, "numpy/**/*.py")
    files["numpy/_core/_multiarray_umath.so"] = native.read_bytes()
    files["sitecustomize.py"] = (ROOT / "web/prelude.py").read_bytes()
    for module, code in _STAND_INS.items():
        path = module.replace(".", "/")
        replaced = files.keys() & {path + "/__init__.py", path + ".py"}
        if not replaced:
            raise BuildError(f"{module} has a stand-in in build/trimming.py, but no longer exists.")
        files[replaced.pop()] = code.encode()
    return files
