"""Starts the service worker, where the browser has one."""

import js

from web.page.dom import attempt, settle


def keep_offline() -> None:
    workers = attempt(js.Reflect, "get", js.navigator, "serviceWorker").value
    registering = attempt(workers, "register", "sw.js")
    if registering.ok:
        settle(registering.value, lambda _: None, lambda _: None)
