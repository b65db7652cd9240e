"""The files that the board can start without."""

from __future__ import annotations

import json
from binascii import a2b_base64
from collections.abc import Callable

import js
import uos
from jsffi import to_js

from web.page.model.ports import Action
from web.page.platform.dom import el, settle
from web.page.platform.webapi import Blob, Bytes


def address_of(folder: str, name: str = "") -> str:
    """index.html names the site's folders for us."""
    return str(js.URL.new(el("app").getAttribute("data-" + folder) + name, js.location.href).href)


def site_address() -> str:
    return str(js.location.origin + js.location.pathname)


def download(address: str, is_retry: bool, done: Callable[[Bytes], object], failed: Action) -> None:
    """See web/fetching.js. A retry passes every cache by, and so any request that hangs there."""

    def refused(_: object) -> None:
        js.lookForRelease()
        failed()

    options = to_js({"sources": ["reload"]} if is_retry else {})
    settle(js.fetchSiteFile(address, options), done, refused)


def as_data_address(blob: Blob, done: Callable[[str], object]) -> None:
    reader = js.FileReader.new()
    reader.onload = lambda *_: done(reader.result)
    reader.readAsDataURL(blob)


def bytes_of(data_address: str) -> bytes:
    """Base 64 is the one quick way from JavaScript's bytes to MicroPython's."""
    return bytes(a2b_base64(data_address.partition(",")[2]))


class SiteFiles:
    def __init__(self, mount: Callable[[bytes], object]) -> None:
        self._mount, self._early = mount, uos.listdir()

    def languages(self) -> dict[str, str]:
        names: dict[str, str] = json.loads(el("app").getAttribute("data-languages"))
        return names

    def load(
        self, name: str, is_retry: bool, done: Callable[[bytes], object], failed: Action
    ) -> None:
        def arrived(content: Bytes) -> None:
            blob = js.Blob.new(js.Array.of(content))
            as_data_address(blob, lambda address: done(bytes_of(address)))

        early = name.rpartition("/")[2]  # start.mjs puts some on the interpreter's disk
        if early in self._early and not is_retry:
            with open(early, "rb") as file:
                done(file.read(uos.stat(early)[6]))
        else:
            download(address_of("app", name), is_retry, arrived, failed)

    def mount(self, bundle: bytes) -> None:
        try:
            self._mount(bundle)
        except (OSError, EOFError):
            raise ValueError("not a whole bundle") from None
