"""Runs first on MicroPython: mounts the page's modules, and starts the page.

They come in gzipped bundles: a line of JSON with each name and size, and then the contents.
They stay in memory, because each call to the interpreter's own disk is slow.
"""

import io
import json
import sys

import deflate
import js
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FOLDER, _FILE = 0x4000, 0x8000
_NO_SUCH_FILE = 2


class _Bundles:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._folders: set[str] = set()

    def add(self, packed: bytes) -> None:
        data = io.BytesIO(deflate.DeflateIO(io.BytesIO(packed), deflate.GZIP).read())
        for path, size in json.loads(data.readline()):
            self._files["/" + path] = data.read(size)
            if len(self._files["/" + path]) < size:
                raise EOFError(path)
            self._folders.add(("/" + path).rpartition("/")[0])

    def mount(self, *_: object) -> None:
        """MicroPython calls this, and there is nothing to prepare."""

    def stat(self, path: str) -> "tuple[int, ...]":
        if path not in self._files and path not in self._folders:
            raise OSError(_NO_SUCH_FILE)
        return (_FILE if path in self._files else _FOLDER,) + (0,) * 9

    def open(self, path: str, _mode: str) -> io.BytesIO:
        return io.BytesIO(self._files[path])


def mounted() -> _Bundles:
    bundles = _Bundles()
    with open("page.bin", "rb") as first:
        bundles.add(first.read())
    vfs.mount(bundles, "/page")
    sys.path.insert(0, "/page")
    return bundles


def _start() -> "Iterator[None]":
    """The browser has a turn at each yield."""
    yield
    bundles = mounted()
    yield
    import web.page.model.controller  # noqa: F401

    yield
    from web.page.main import main

    yield
    main(bundles.add)


def _run(steps: "Iterator[None]") -> None:
    for _ in steps:
        js.setTimeout(lambda: _run(steps))
        break


if __name__ == "__main__":
    _run(_start())
