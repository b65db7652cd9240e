"""How computers solve it: watch a method at work on the position in play, or race them all."""

import math

import js

from web.page.dom import add, el, later, on, set_options, show, text
from web.page.model.route import Route, track_from
from web.page.model.scene import Scene
from web.page.model.words import t, told
from web.page.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web.page.app import App

_METHODS = ("backtrack", "table", "random", "warnsdorff", "auto")

# Steps to a request (0 is as many as fit in a slice), and milliseconds between requests.
_SPEEDS = {"slow": (1, 450), "medium": (1, 50), "fast": (25, 0), "full": (0, 0)}


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


class Lab(Mode):
    name, title = "lab", "lab"
    label_delay = 300  # longer than a brisk step, so that a running search is not labelled

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._seed = 0
        self._frame = self._timer = 0
        self._is_running = False
        on("lab-method", app.act, self._reset, kind="change")
        on("lab-run", app.act, lambda: self.stop() if self._is_running else self._run())
        on("lab-step", app.act, self._step)
        on("lab-next", app.act, self._next_tour)
        on("lab-race", app.act, self._race)

    def open(self) -> None:
        """On the position on the screen; for a finished tour, from where it was taken over."""
        game = self.app.play.game
        start = game.seen() if self.app.play.is_open() else game.route.prefix(0)
        self._start = start.prefix(max(1, start.replay_from)) if start.is_won() else start
        set_options(
            "lab-method",
            [(m, t("method_" + m)) for m in _METHODS],
            el("lab-method").value or _METHODS[0],
        )
        speeds = [(speed, t("speed_" + speed)) for speed in ("slow", "medium", "fast", "full")]
        set_options("lab-speed", speeds, el("lab-speed").value or "medium")
        self._reset()
        self.app.enter(self)

    def _reset(self) -> None:
        self.stop()
        self._route = self._start
        self._figures: dict[str, Any] = {}
        self._lanes: list[Any] = []
        self._tour_number = 0
        self._is_last_tour = False

    def stop(self) -> None:
        js.cancelAnimationFrame(self._frame)
        js.clearTimeout(self._timer)
        self.app.solver.cancel("main")
        self._is_running = False

    def leave(self) -> None:
        self.stop()

    def _run(self) -> None:
        self._is_running = True
        self._advance(_SPEEDS[el("lab-speed").value][0])

    def _step(self) -> None:
        if self._is_running:
            self.stop()
        self._advance(1)

    def _advance(self, steps: int) -> None:
        fresh = not self._figures or bool(self._figures.get("status") or self._figures.get("error"))
        if fresh:
            self._seed += 1
            self._lanes, self._tour_number, self._is_last_tour = [], 0, False
        self.app.solver.ask(
            "main",
            "watch",
            self._watched,
            wire=self._start.wire(),
            method=el("lab-method").value,
            seed=self._seed,
            steps=steps,
            fresh=fresh,
        )

    def _show(self, data: "dict[str, Any]") -> None:
        self._figures.update(data)
        if data.get("status") == "solved":
            self.app.play.game.about["solved_for"] = True  # so a puzzle sets no record
        if "code" in data:
            self._route = Route(self._start.rules, track_from(data), data["length"])

    def _watched(self, data: "dict[str, Any]") -> None:
        self._figures = {}
        self._show(data)
        if data.get("status") or "error" in data:
            self._is_running = False
            self._tour_number = int(
                data.get("status") == "solved" and el("lab-method").value == "table"
            )
        elif self._is_running:
            # After the frame, so that drawing and searching never fight over a phone's cores.
            self._frame = js.requestAnimationFrame(self._pause)

    def _pause(self, _: float) -> None:
        self._timer = later(_SPEEDS[el("lab-speed").value][1], self._run)

    def _next_tour(self) -> None:
        def found(data: "dict[str, Any]") -> None:
            self._is_running, self._is_last_tour = False, "code" not in data
            self._tour_number += "code" in data
            self._show(data)

        self._is_running = True
        number = self._tour_number + 1
        self.app.solver.ask("main", "tour", found, wire=self._start.wire(), number=number)

    def _race(self) -> None:
        def finished(data: "dict[str, Any]") -> None:
            self._is_running = False
            self._chart(data)

        self._reset()
        self._seed += 1
        self._is_running = True
        self.app.solver.ask(
            "main", "race", finished, self._chart, wire=self._start.wire(), seed=self._seed
        )

    def _chart(self, data: "dict[str, Any]") -> None:
        self._lanes = data.get("lanes", [])
        chart = el("lab-chart")
        chart.replaceChildren()
        for method, figures in self._lanes:
            status, seconds = figures["status"] or "running", figures["seconds"]
            add(chart, "span", t("method_" + method))
            # On a log scale, from a tenth of a millisecond to three seconds.
            share = math.log(max(seconds, 0.00012) / 0.0001) / math.log(30_000)
            add(chart, "i", "", status).style.width = f"{min(100, 100 * share):.0f}%"
            add(chart, "span", f"{t('status_' + status)} · {_duration(seconds)}")

    def render(self) -> Scene:
        figures, method = self._figures, el("lab-method").value
        scene = Scene(self._route, self._route.length)
        scene.black_holes = bool(self.app.play.game.about.get("painted"))
        is_searching = self._is_running and bool(figures) and not figures.get("status")
        scene.is_fleeting = is_searching and el("lab-speed").value in ("fast", "full")
        reason = figures.get("reason") or figures.get("error")
        if self._lanes:
            scene.say("", t("race_about"))
        elif reason:
            scene.say(t("status_" + figures.get("status", "unknown")), told(reason), "bad")
        elif self._tour_number:
            key = "last_tour" if self._is_last_tour else "tour_number"
            scene.say(t(key, n=self._tour_number), t("tour_order"))
        elif figures.get("status"):
            scene.say(t("status_solved"), t("solved_after", attempts=figures["attempts"]))
        else:
            scene.say("", t("about_" + method))
        show("lab-watch", not self._lanes)
        show("lab-chart", self._lanes)
        show("lab-next", self._tour_number and not self._is_last_tour)
        text("lab-run", t("stop" if self._is_running else "run"))
        text("lab-attempts", figures.get("attempts", "0"))
        text("lab-depth", str(figures.get("depth", self._start.length)))
        text("lab-time", _duration(figures.get("seconds", 0)))
        text("lab-digits", figures.get("digits") or "–")
        return scene
