"""Runs first on MicroPython: mounts the page's modules, and starts the page.

They come in gzipped bundles: each file's path and size on a line, then its contents, and at the end
`end 0`. They stay in memory, because each call to the interpreter's own disk is slow.
"""

import gc
import sys

import deflate
import js
import uio as io
import uos
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FOLDER, _FILE = (0x4000,) + (0,) * 9, (0x8000,) + (0,) * 9
_NO_SUCH_FILE = 2
_GZIP = b"\x1f\x8b"
# Bytes. With MicroPython's own 16 KB, every tap would end in a collection before it could be drawn.
_MOST_GARBAGE = 4_000_000


class _Bundles:
    def __init__(self) -> None:
        self._files: dict[bytes, bytes] = {}  # a path is bytes, since making a str is slow here
        self._folders: set[bytes] = set()

    def add(self, bundle: bytes) -> None:
        if bundle.startswith(_GZIP):  # start.mjs has inflated those that it fetched
            bundle = deflate.DeflateIO(io.BytesIO(bundle), deflate.GZIP).read()
        data = io.BytesIO(bundle)
        while (line := data.readline()) != b"end 0":
            path, size = line.split()  # this raises ValueError if the bundle ends early
            content = data.read(int(size))
            if len(content) < int(size):
                raise EOFError(path)
            self._files[path] = content
            self._folders.add(path.rpartition(b"/")[0])

    def mount(self, *_: object) -> None:
        """MicroPython calls this, and there is nothing to prepare."""

    def stat(self, path: str) -> "tuple[int, ...]":
        """An import of x asks for a folder x, a file x.py and a file x.mpy, in turn. An error is
        slow here, so the first two are turned down by being of the other kind."""
        name = path.encode()
        if name in self._folders or name.endswith(b".py"):
            return _FOLDER
        if name in self._files or name + b".mpy" in self._files:
            return _FILE
        raise OSError(_NO_SUCH_FILE)

    def open(self, path: str, _mode: str) -> io.BytesIO:
        if path.encode() not in self._files:
            raise OSError(_NO_SUCH_FILE)
        return io.BytesIO(self._files[path.encode()])


def mounted() -> _Bundles:
    gc.threshold(_MOST_GARBAGE)  # type: ignore[attr-defined]  # only MicroPython has this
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
