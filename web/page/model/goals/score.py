"""The one keeper of a scored game's clock, help and result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from web.page.model.storage.records import GIVEN_AWAY, WON, Key, Result
from web.page.model.words import result_text, t

if TYPE_CHECKING:
    from web.page.model.services import Services


class Score:
    """Help that `lasts` is kept in the records. Other help is forgotten with the sitting."""

    def __init__(self, key: Key, lasts: bool, saved: dict[str, Any]) -> None:
        self.key, self.lasts = key, lasts
        self._ms: int = saved.get("ms", 0)
        self.hints: int = saved.get("hints", 0)
        self.is_given_away = bool(saved.get("is_given_away"))
        self.result, self.rival = _result(saved.get("result")), _result(saved.get("rival"))
        self.begun: int = saved.get("begun", 0)  # the day
        self._charged: list[int] = saved.get("charged", [])
        self._since: float | None = None

    def saved(self) -> dict[str, Any]:
        saved = {"ms": self._ms, "hints": self.hints, "is_given_away": self.is_given_away}
        more = (
            ("result", self.result),
            ("rival", self.rival),
            ("begun", self.begun),
            ("charged", self._charged),
        )
        return dict(
            list(saved.items())
            + [(k, list(v) if isinstance(v, tuple) else v) for k, v in more if v]
        )

    def take_up(self, services: Services, is_at_start: bool, rival: Result | None) -> None:
        """Whenever its game is opened. Help stays counted though the game itself is gone."""
        self.rival, self.begun = rival or self.rival, self.begun or services.records.today()
        if self.lasts:
            flags, hints, seconds = services.records.entry(self.key)
            self.hints = max(hints, self.hints)
            self.is_given_away = self.is_given_away or bool(flags & GIVEN_AWAY)
            self.result = (hints, seconds) if flags & WON and seconds else self.result
        elif is_at_start:
            hints_text, _, given = services.tab.get(self._sitting()).partition(" ")
            self.hints, self.is_given_away = (
                int(hints_text) if hints_text.isdigit() else 0,
                bool(given),
            )
            self._charged = self._charged[: self.hints]

    def _sitting(self) -> str:
        return f"help.{self.key[0]}.{self.key[1]}"

    def is_open(self) -> bool:
        """Whether a win would still count."""
        return not (self.result or self.is_given_away)

    def is_running(self) -> bool:
        return self._since is not None

    def run(self, now: float, is_running: bool) -> None:
        self._ms = self.milliseconds(now)
        self._since = now if is_running and self.is_open() else None

    def milliseconds(self, now: float) -> int:
        return self._ms + (0 if self._since is None else int(1000 * (now - self._since)))

    def charge(self, services: Services, about: int) -> None:
        """One hint for one thing told, however often and in whatever way it is asked for."""
        if not self.result and about not in self._charged:
            self.hints, self._charged = self.hints + 1, self._charged + [about]
            self._note_help(services)

    def give_away(self, services: Services) -> None:
        if not self.result:
            self.run(services.clock.ticks(), False)
            self.is_given_away = True
            self._note_help(services)

    def _note_help(self, services: Services) -> None:
        if self.lasts:
            services.records.add_help(self.key, self.hints, self.is_given_away)
        else:
            services.tab.put(self._sitting(), f"{self.hints} " + "solve" * self.is_given_away)

    def finish(self, services: Services) -> None:
        """Only the first win counts, and not one that the solver has given away."""
        if self.is_open():
            self.run(services.clock.ticks(), False)
            self.result = (self.hints, max(1, self._ms // 1000))
            services.records.add_win(self.key, self.result, self.begun)
        self.end_sitting(services)

    def end_sitting(self, services: Services) -> None:
        services.tab.remove(self._sitting())

    def told(self) -> list[str]:
        """The sentences under a win by the player's own hand."""
        result, rival = self.result, self.rival
        if not result:
            return [t("not_counted_shown")]
        if not rival:
            return [result_text(*result)]
        key = (
            "rival_beaten" if result < rival else "rival_ahead" if result > rival else "rival_level"
        )
        return [result_text(*result), t(key, result=result_text(*rival))]

    def query(self) -> str:
        """For a link, to be beaten."""
        return f"&time={self.result[1]}&hints={self.result[0]}" if self.result else ""


def _result(pair: Any) -> Result | None:
    return (pair[0], pair[1]) if pair else None
