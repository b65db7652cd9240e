"""Has the service worker keep the site, where the browser has one."""

from typing import Any

import js

from web.page.platform.dom import attempt, ignore, settle


def keep_offline(with_solver: bool) -> None:
    """It is asked on every visit, since anything else on the origin can clear the caches."""
    workers: Any = attempt(js.Reflect, "get", js.navigator, "serviceWorker").value
    if ignore(attempt(workers, "register", "sw.js")):
        message = "solver" if with_solver else "page"
        settle(workers.ready, lambda found: found.active.postMessage(message), lambda _: None)
