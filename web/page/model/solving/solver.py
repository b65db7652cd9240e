"""The page's side of the solver: one typed method an operation."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from knightcore.jobs.slices import Work
from knightcore.rules.link import encode
from knightcore.rules.position import Position, cells_of
from web.page.model.route import Route
from web.page.model.solving.jobs import Job, Jobs
from web.protocol import (
    Answer,
    Channel,
    Coded,
    Counted,
    Described,
    Drawn,
    Explained,
    Exported,
    Format,
    Frame,
    Furthest,
    Judged,
    Mapped,
    Opened,
    Printed,
    Qr,
    Question,
    Raced,
    Request,
    Scanned,
    Snapshot,
    TrackData,
    Trial,
    WasRead,
    Weighed,
)

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Kind
    from knightcore.reasoning.coaching import Coached
    from knightcore.reasoning.retracing import Retraced
    from web.answers import Adviser
    from web.page.model.solving.jobs import Failed

_LARGEST_HERE = 256  # squares of a board that the page solves by itself


def _short_track(position: Position) -> TrackData:
    cells = cells_of(position)
    return {"code": encode(position), "length": len(cells), "cells": cells}


class Solver(Jobs):
    _adviser: Adviser | None = None

    def judge(
        self,
        channel: Channel,
        route: Route,
        whole: bool,
        done: Callable[[Judged], object],
        seed: int = 0,
    ) -> None:
        question: Question = {"op": "judge", "wire": route.wire(), "whole": whole, "seed": seed}
        self._consult(channel, route, question, done)

    def longest(self, route: Route, done: Callable[[Furthest], object]) -> None:
        self._consult("longest", route, {"op": "longest", "wire": route.wire()}, done)

    def describe(self, route: Route, done: Callable[[Described], object]) -> None:
        self._ask("moves", {"op": "describe", "wire": route.wire()}, done)

    def worksheet(
        self, kind: Kind, level: str, seed: int, site: str, done: Callable[[Printed], object]
    ) -> None:
        request: Request = {
            "op": "worksheet",
            "kind": kind,
            "level": level,
            "seed": seed,
            "site": site,
        }
        self._ask("sheet", request, done)

    def explain(
        self, channel: Channel, route: Route, given: int, done: Callable[[Explained], object]
    ) -> None:
        self._consult(channel, route, {"op": "explain", "wire": route.wire(), "given": given}, done)

    def coach(
        self,
        channel: Channel,
        puzzle: Route,
        written: list[tuple[int, int]],
        favoured: str,
        done: Callable[[Coached], object],
    ) -> None:
        wire = puzzle.wire()
        question: Question = {"op": "coach", "wire": wire, "written": written, "favoured": favoured}
        self._consult(channel, puzzle, question, done)

    def weigh(self, route: Route, done: Callable[[Weighed], object]) -> None:
        self._consult("moves", route, {"op": "weigh", "wire": route.wire()}, done)

    def retrace(
        self,
        route: Route,
        black: list[int],
        start: int | None,
        trail: list[int],
        done: Callable[[Retraced], object],
    ) -> None:
        wire = route.wire()
        self._consult(
            "moves",
            route,
            {"op": "retrace", "wire": wire, "black": black, "start": start, "trail": trail},
            done,
        )

    def count(self, route: Route, cells: list[int], done: Callable[[Counted], object]) -> None:
        self._ask("moves", {"op": "count", "wire": route.wire(), "cells": cells}, done)

    def puzzle(
        self, kind: Kind, level: str, seed: int, seen: list[int], done: Callable[[Coded], object]
    ) -> None:
        request: Request = {
            "op": "puzzle",
            "kind": kind,
            "level": level,
            "seed": seed,
            "seen": seen,
        }
        self._ask("puzzle", request, done)

    def magic_puzzle(self, seed: int, done: Callable[[Coded], object]) -> None:
        self._ask("puzzle", {"op": "magic", "seed": seed}, done)

    def code(self, route: Route, purpose: int, done: Callable[[Coded], object]) -> None:
        self._ask("link", {"op": "code", "wire": route.wire(), "purpose": purpose}, done)

    def open(self, route: Route, done: Callable[[Opened], object], failed: Failed) -> None:
        track = route.track
        self._ask("main", {"op": "open", "wire": (track.code, track.length, [])}, done, failed)

    def export(
        self,
        route: Route,
        kind: Format,
        style: str,
        done: Callable[[Exported], object],
        failed: Failed,
    ) -> None:
        request: Request = {"op": "export", "wire": route.wire(), "kind": kind, "style": style}
        self._ask("sheet", request, done, failed)

    def picture(
        self,
        channel: Channel,
        route: Route,
        shown: int,
        window: list[int],
        done: Callable[[Drawn], object],
    ) -> None:
        wire = route.wire()
        self._ask(channel, {"op": "picture", "wire": wire, "shown": shown, "window": window}, done)

    def read(
        self,
        content: object,
        size: tuple[int, int],
        settings: str,
        pick: int,
        done: Callable[[WasRead], object],
        failed: Failed,
    ) -> None:
        request: Request = {"op": "read", "size": size, "settings": settings, "pick": pick}
        self._ask("sheet", request, done, failed, content)

    def qr(self, text: str, done: Callable[[Qr], object]) -> None:
        self._ask("sheet", {"op": "qr", "text": text}, done)

    def scan(
        self,
        pixels: object,
        size: tuple[int, int],
        grid: tuple[Frame, int, int] | None,
        done: Callable[[Scanned], object],
        failed: Failed,
    ) -> None:
        request: Request = {"op": "scan", "width": size[0], "height": size[1], "grid": grid}
        self._ask("sheet", request, done, failed, pixels)

    def watch(
        self, trial: Trial, steps: int, fresh: bool, done: Callable[[Snapshot], object]
    ) -> None:
        self._ask("main", {"op": "watch", "trial": trial, "steps": steps, "fresh": fresh}, done)

    def tour(self, route: Route, number: int, done: Callable[[Snapshot], object]) -> None:
        self._ask("main", {"op": "tour", "wire": route.wire(), "number": number}, done)

    def race(self, trial: Trial, news: Callable[[Raced], object]) -> None:
        self._ask("main", {"op": "race", "trial": trial}, news).news = news

    def effort(self, trial: Trial, news: Callable[[Mapped], object]) -> None:
        self._ask("main", {"op": "effort", "trial": trial}, news).news = news

    def _consult(
        self, channel: Channel, route: Route, question: Question, done: Callable[[Any], object]
    ) -> None:
        job = Job(channel, question, done, self._failed)
        is_small = route.board.rows * route.board.cols <= _LARGEST_HERE
        if is_small and not route.rules.beyond(("closed", "end", "clues")):
            job.here = self._work_here(question, route)
        self._add(job)

    def _work_here(self, question: Question, route: Route) -> Work[Answer]:
        if not self._adviser:
            import knightcore.exact.finish  # noqa: F401

            yield  # loading the solver is a slice's work on a slow phone
            from web.answers import Adviser, solve_lightly

            self._adviser = Adviser(solve_lightly, _short_track, self._clock.ticks)
            yield
        return (yield from self._adviser.answer(question, route.position()))
