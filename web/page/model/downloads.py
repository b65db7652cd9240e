"""The files that the page fetches after it starts. Each is checked, kept, and can be retried."""

from __future__ import annotations

from collections.abc import Callable

from web.page.model.ports import Action, Clock, Files
from web.page.model.words import add_bundle

ADVICE, MORE = "advice.bin", "more.bin"  # the page's own solver, and the sheets and views
RETRY_AFTER, MOST_RETRIES = 10, 6  # seconds more each time, and a count; for the solver too
_SLOW, _STALLED = 0.4, 4  # seconds


class _Download:
    def __init__(self, take: Callable[[bytes], object]) -> None:
        self.take = take
        self.waiting: list[Action] = []
        self.tries = 0
        self.state = "asked"  # then "slow", "stalled" or "failed", and at last "here"


class Downloads:
    def __init__(self, files: Files, clock: Clock, changed: Action) -> None:
        self._files, self._clock, self._changed = files, clock, changed
        self._all: dict[str, _Download] = {}
        self._reload: Action | None = None

    def notice_release(self, reload: Action) -> None:
        """The host has a newer release, and no longer this one's files. Retry will `reload`."""
        self._reload = reload
        self._changed()

    def is_outdated(self) -> bool:
        return self._reload is not None

    def has(self, name: str) -> bool:
        return name in self._all and self._all[name].state == "here"

    def need(
        self, name: str, then: Action | None = None, take: Callable[[bytes], object] | None = None
    ) -> None:
        """`take` is given the file once, and raises ValueError if it is damaged. With no `take`,
        the file is a bundle of code. Nobody is kept waiting for one that has no `then`."""
        is_new = name not in self._all
        download = self._all.setdefault(name, _Download(take or self._files.mount))
        if download.state == "here":
            if then:
                then()
            return
        download.waiting += [then] if then else []
        if is_new or (then and download.state == "failed"):
            self._fetch(name)

    def drop(self, then: Action | None) -> None:
        """Whoever gave this to `need` has stopped waiting."""
        for download in self._all.values():
            download.waiting = [each for each in download.waiting if each is not then]

    def _fetch(self, name: str) -> None:
        download = self._all[name]
        download.tries, download.state = download.tries + 1, "asked"
        attempt = download.tries

        def become(state: str, *before: str) -> bool:
            is_due = download.tries == attempt and download.state in before
            if is_due:
                download.state = state
                self._changed()
            return is_due

        def try_again() -> None:
            if become("asked", "failed"):
                self._fetch(name)

        def failed() -> None:
            if become("failed", "asked", "slow", "stalled") and attempt <= MOST_RETRIES:
                self._clock.after(RETRY_AFTER * attempt, try_again)

        def arrived(data: bytes) -> None:
            if download.state == "here":
                return
            try:
                download.take(data)
            except ValueError:
                failed()
                return
            if name.endswith(".bin"):
                add_bundle(name)
            waiting, download.waiting, download.state = download.waiting, [], "here"
            for action in waiting:
                action()
            self._changed()

        self._clock.after(_SLOW, lambda: become("slow", "asked"))
        self._clock.after(_STALLED, lambda: become("stalled", "asked", "slow"))
        self._files.load(name, attempt > 1, arrived, failed)

    def trouble(self) -> str:
        """The worst state of a file that somebody waits for, if that is worth telling."""
        states = [each.state for each in self._all.values() if each.waiting]
        return next((state for state in ("failed", "stalled", "slow") if state in states), "")

    def retry(self) -> None:
        if self._reload:
            self._reload()
            return
        for name, download in list(self._all.items()):
            if download.state in ("failed", "stalled"):
                self._fetch(name)
        self._changed()
