"""Runs first on MicroPython: mounts the page's modules, and starts the page.

They come in gzipped bundles: each file's name and size on a line of JSON, then its contents, and
at the end `null`.
They stay in memory, because each call to the interpreter's own disk is slow.
"""

import sys

import deflate
import js
import uio as io
import ujson as json
import uos
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FOLDER, _FILE = (0x4000,) + (0,) * 9, (0x8000,) + (0,) * 9
_NO_SUCH_FILE = 2
_GZIP = b"\x1f\x8b"


class _Bundles:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._folders: set[str] = set()

    def add(self, bundle: bytes) -> None:
        if bundle.startswith(_GZIP):  # start.mjs has inflated those that it fetched
            bundle = deflate.DeflateIO(io.BytesIO(bundle), deflate.GZIP).read()
        data = io.BytesIO(bundle)
        while entry := json.loads(data.readline()):
            path, size = entry
            self._files["/" + path] = data.read(size)
            if len(self._files["/" + path]) < size:
                raise EOFError(path)
            self._folders.add(("/" + path).rpartition("/")[0])

    def mount(self, *_: object) -> None:
        """MicroPython calls this, and there is nothing to prepare."""

    def stat(self, path: str) -> "tuple[int, ...]":
        """An import of x asks for a folder x, a file x.py and a file x.mpy, in turn. An error is
        slow here, so the first two are turned down by being of the other kind."""
        if path in self._folders or path.endswith(".py"):
            return _FOLDER
        if path in self._files or path + ".mpy" in self._files:
            return _FILE
        raise OSError(_NO_SUCH_FILE)

    def open(self, path: str, _mode: str) -> io.BytesIO:
        if path not in self._files:
            raise OSError(_NO_SUCH_FILE)
        return io.BytesIO(self._files[path])


def mounted() -> _Bundles:
    bundles = _Bundles()
    with open("page.bin", "rb") as first:  # as start.mjs leaves it
        bundles.add(first.read(uos.stat("page.bin")[6]))  # or it reads by 256 bytes
    vfs.mount(bundles, "/page")
    sys.path[:] = ["/page", ".frozen"]
    # Without the u, each import of one of these is a search, and may find a slow one in Python.
    for name in ("array", "binascii", "io", "json", "random", "time"):
        sys.modules[name] = __import__("u" + name)
    return bundles


def _start() -> "Iterator[None]":
    """The browser has a turn at each yield."""
    bundles = mounted()
    from web.page.main import main

    yield
    main(bundles.add)


def _run(steps: "Iterator[None]") -> None:
    for _ in steps:
        js.setTimeout(lambda: _run(steps))
        break


if __name__ == "__main__":
    _run(_start())
