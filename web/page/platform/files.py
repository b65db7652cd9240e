"""The files that the board can start without."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js
from ubinascii import a2b_base64  # the one in `binascii` is Python, and slow

from web.page.model.ports import Action, Content
from web.page.platform.dom import el, settle


def address_of(folder: str, name: str = "") -> str:
    """index.html names the site's folders for us."""
    return str(js.URL.new(el("app").getAttribute("data-" + folder) + name, js.location.href).href)


def download(address: str, kind: str, done: Callable[[Any], object], failed: Action) -> None:
    """`kind` is the method of a Response that gives the content."""

    def fetched(response: Any) -> None:
        if response.ok:
            settle(js.attempt(response, kind).value, done, lambda _: failed())
        else:
            failed()

    settle(js.fetch(address), fetched, lambda _: failed())


def as_data_address(blob: Any, done: Callable[[str], object]) -> None:
    reader = js.FileReader.new()
    reader.onload = lambda *_: done(reader.result)
    reader.readAsDataURL(blob)


def bytes_of(data_address: str) -> bytes:
    """Base 64 is the one quick way from JavaScript's bytes to MicroPython's."""
    return bytes(a2b_base64(data_address[data_address.index(",") + 1 :]))


class SiteFiles:
    def __init__(self, mount: Callable[[bytes], object]) -> None:
        self._mount = mount
        self._has_code = False
        self._waiting: list[tuple[Action, Action]] = []

    def load(self, name: Content, done: Callable[[bytes], object], failed: Action) -> None:
        download(address_of("app", name), "text", lambda text: done(text.encode()), failed)

    def load_code(self, done: Action, failed: Action) -> None:
        if self._has_code:
            done()
            return
        self._waiting.append((done, failed))
        if len(self._waiting) == 1:
            address = address_of("app", "more.bin")
            download(address, "blob", lambda blob: as_data_address(blob, self._take), self._tell)

    def _take(self, data_address: str) -> None:
        self._mount(bytes_of(data_address))
        self._has_code = True
        self._tell()

    def _tell(self) -> None:
        waiting, self._waiting = self._waiting, []
        for done, failed in waiting:
            (done if self._has_code else failed)()
