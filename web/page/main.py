"""Start the page: the board first, and all else behind it."""

# ruff: noqa: F401

from collections.abc import Callable

import js

from web.page.model.controller import Controller
from web.page.model.downloads import ADVICE, MORE
from web.page.model.services import Services
from web.page.platform.clock import BrowserClock
from web.page.platform.dom import document, later, listen, prefers
from web.page.platform.files import SiteFiles
from web.page.platform.history import History
from web.page.platform.offline import keep_offline
from web.page.platform.storage import BrowserStore
from web.page.platform.worker import WorkerTransport
from web.page.ui.screen import Screen

# The build puts what this file imports at module level into page.bin. Functions import these
# modules on first use without waiting for a download, so they are named here but not run.
_NEVER = False
if _NEVER:
    import knightcore.puzzles.catalogue
    import web.page.games.tour
    import web.page.model.goals.level
    import web.page.model.goals.puzzle
    import web.page.model.saving.migration

_HEAD_START = 400  # milliseconds in which a first tap has a slow phone to itself


def main(mount: Callable[[bytes], object]) -> None:
    """`mount` makes the modules of another bundle importable."""
    device, tab = BrowserStore("localStorage"), BrowserStore("sessionStorage")
    transport = WorkerTransport(lambda: keep_offline(True))
    services = Services(transport, device, tab, BrowserClock(), SiteFiles(mount))
    controller = Controller(services)
    history = History(lambda places: controller.do(lambda: controller.go(places)))
    screen = Screen(controller)
    controller.viewers += [
        screen.show,
        lambda _: history.keep(controller.bookmark(), controller.query()),
    ]
    calm = prefers("reduced-motion: reduce")

    def notice_calm(_: object = None) -> None:
        services.settings.set_calm(bool(calm.matches))

    def load_the_rest() -> None:
        services.downloads.need(MORE)
        keep_offline(False)
        if not getattr(getattr(js.navigator, "connection", None), "saveData", False):
            services.solver.wake()

    def reload() -> None:
        js.location.reload()

    def back_online(_: object) -> None:
        if not services.downloads.is_outdated():  # only the player's own Retry may reload the page
            services.retry()

    notice_calm()
    listen(calm, "change", notice_calm)
    listen(document, "visibilitychange", lambda _: controller.set_in_sight(not document.hidden))
    listen(js.window, "pagehide", lambda _: controller.set_in_sight(False))
    listen(
        js.window,
        "pageshow",
        lambda event: controller.set_in_sight(True) if event.persisted else None,
    )
    listen(js.window, "storage", lambda _: controller.notice_other_tab())
    listen(js.window, "online", back_online)
    listen(js.window, "newrelease", lambda _: services.downloads.notice_release(reload))
    spoken = js.navigator.languages.join(",").split(",") + [js.navigator.language]

    def once_playable(_: object) -> None:
        controller.viewers.remove(once_playable)
        later(0, lambda: services.downloads.need(ADVICE))
        later(_HEAD_START, load_the_rest)

    controller.viewers.append(once_playable)
    controller.begin(js.location.search, spoken, history.bookmark)
