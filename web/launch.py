"""Runs first on MicroPython: mounts the page's modules, and starts the page.

They come in one gzipped file: a line of JSON with each name and size, and then the contents.
They stay in memory, because each call to the interpreter's own disk is slow.
"""

import io
import json
import sys

import deflate
import vfs

_FOLDER, _FILE = 0x4000, 0x8000
_NO_SUCH_FILE = 2


class _Bundle:
    def __init__(self, name: str) -> None:
        with open(name, "rb") as file:
            packed = io.BytesIO(file.read())
        data = io.BytesIO(deflate.DeflateIO(packed, deflate.GZIP).read())
        self._files = {"/" + path: data.read(size) for path, size in json.loads(data.readline())}
        self._folders = {path.rpartition("/")[0] for path in self._files}

    def mount(self, *_: object) -> None:
        """MicroPython calls this, and there is nothing to prepare."""

    def stat(self, path: str) -> "tuple[int, ...]":
        if path not in self._files and path not in self._folders:
            raise OSError(_NO_SUCH_FILE)
        return (_FILE if path in self._files else _FOLDER,) + (0,) * 9

    def open(self, path: str, _mode: str) -> io.BytesIO:
        return io.BytesIO(self._files[path])


vfs.mount(_Bundle("page.bin"), "/page")
sys.path.insert(0, "/page")

if __name__ == "__main__":
    from web.page.main import main

    main()
