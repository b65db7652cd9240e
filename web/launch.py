"""Runs first on MicroPython: puts the page's modules on its disk, and starts the page.

They come as one JSON file, which the browser parses far faster than MicroPython would.
"""

import js
from _pyscript import interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _start(modules: "Any") -> None:
    for name in js.Object.keys(modules):
        interpreter.FS.mkdirTree("/" + name.rpartition("/")[0])
        interpreter.FS.writeFile(name, js.Reflect.get(modules, name))
    from web.page.main import main

    main()


_address = js.document.getElementById("app").dataset.modules
js.fetch(_address).then(lambda response: response.json()).then(_start)
