"""The one keeper of a scored game's clock, help and result."""

from __future__ import annotations

from typing import Any

from web.page.model.goals.results import help_text, result_text
from web.page.model.services import Services
from web.page.model.storage.records import GIVEN_AWAY, SHORT_OF_BEST, WON, Key, Result
from web.page.model.words import t

_PATTERN = "🟩🟨🟦"  # right first time, corrected, hinted
_PARTS = 10  # of a game, each with one of those
_STUDIED = 15_000  # milliseconds of looking at a puzzle, after which it counts as begun


class Score:
    """Help that `lasts` is kept in the records. Other help is forgotten with the sitting."""

    def __init__(self, key: Key, lasts: bool, saved: dict[str, Any]) -> None:
        self.key, self.lasts = key, lasts
        self._ms: int = saved.get("ms", 0)
        self.hints: int = saved.get("hints", 0)
        self.corrections: int = saved.get("corrections", 0)
        self._parts: list[int] = saved.get("parts", [])  # empty until something has gone wrong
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
            ("corrections", self.corrections),
            ("parts", self._parts),
        )
        return dict(
            list(saved.items())
            + [(k, list(v) if isinstance(v, tuple) else v) for k, v in more if v]
        )

    def take_up(self, services: Services, is_at_start: bool, rival: Result | None) -> None:
        """Whenever its game is opened. Help stays counted though the game itself is gone."""
        self.begun = self.begun or services.records.today()
        if self.lasts:
            flags, hints, seconds, corrections, _ = services.records.entry(self.key)
            self.hints = max(hints, self.hints)
            self.corrections = corrections if flags & WON else self.corrections
            self.is_given_away = self.is_given_away or bool(flags & GIVEN_AWAY)
            self.result = (hints, seconds) if flags & WON and seconds else self.result
        elif is_at_start:
            hints_text, _, given = services.tab.get(self._sitting()).partition(" ")
            self.hints, self.is_given_away = (
                int(hints_text) if hints_text.isdigit() else 0,
                bool(given),
            )
            self._charged = self._charged[: self.hints]
        if rival and rival != services.records.entry(self.key)[1:3]:  # or the link is our own
            self.rival = rival

    def _sitting(self) -> str:
        return f"help.{self.key[0]}.{self.key[1]}"

    def is_open(self) -> bool:
        """Whether a win would still count."""
        return not (self.result or self.is_given_away)

    def has_been_studied(self) -> bool:
        return self._ms >= _STUDIED

    def is_running(self) -> bool:
        return self._since is not None

    def run(self, now: float, is_running: bool) -> None:
        """The time that is saved changes only when the clock stops. An idle tab then has nothing
        to write, and so cannot write over a move that another tab is making."""
        if not (is_running and self.is_open()):
            self._ms, self._since = self.milliseconds(now), None
        elif self._since is None:
            self._since = now

    def milliseconds(self, now: float) -> int:
        return self._ms + (0 if self._since is None else int(1000 * (now - self._since)))

    def charge(self, services: Services, about: int, share: float) -> None:
        """One hint for one thing told, however often and in whatever way it is asked for.
        `share` is how much of the game is done, from 0 to 1."""
        if not self.result and about not in self._charged:
            self.hints, self._charged = self.hints + 1, self._charged + [about]
            self._colour(share, 2)
            self._note_help(services)

    def would_charge(self, about: int) -> bool:
        return self.is_open() and about not in self._charged

    def note_correction(self, share: float) -> None:
        if self.is_open():
            self.corrections += 1
            self._colour(share, 1)

    def _colour(self, share: float, colour: int) -> None:
        self._parts, at = list(self._parts or [0] * _PARTS), min(int(share * _PARTS), _PARTS - 1)
        self._parts[at] = max(self._parts[at], colour)

    def pattern(self) -> str:
        """How the game went from its first tenth to its last, which gives none of it away.
        Empty if only the result is known."""
        is_clean = self.result and not (self.result[0] or self.corrections)
        return "".join([_PATTERN[each] for each in self._parts or [0] * _PARTS * bool(is_clean)])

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

    def finish(self, services: Services, is_best: bool) -> None:
        """Only the first win counts, and not one that the solver has given away."""
        if self.is_open():
            self.run(services.clock.ticks(), False)
            self.result = (self.hints, max(1, self._ms // 1000))
            services.records.add_win(
                self.key, self.result, self.begun, self.corrections, SHORT_OF_BEST * (not is_best)
            )
        self.end_sitting(services)

    def end_sitting(self, services: Services) -> None:
        services.tab.remove(self._sitting())

    def summary(self) -> str:
        """Such as "1:18, no hints, 2 corrections"."""
        assert self.result
        return result_text(self.result[0], self.result[1], self.corrections)

    def told(self) -> list[str]:
        """The sentences under a win by the player's own hand. The time stands above them."""
        result, rival = self.result, self.rival
        if not result:
            return [t("not_counted_shown")]
        told = help_text(result[0], self.corrections)
        told = told[:1].upper() + told[1:]
        if not rival:
            return [told]
        key = (
            "rival_beaten" if result < rival else "rival_ahead" if result > rival else "rival_level"
        )
        return [told, t(key, result=result_text(*rival))]

    def query(self) -> str:
        """For a link, to be beaten."""
        return f"&time={self.result[1]}&hints={self.result[0]}" if self.result else ""


def _result(pair: Any) -> Result | None:
    return (pair[0], pair[1]) if pair else None
