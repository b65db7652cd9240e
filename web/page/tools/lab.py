"""How computers solve it: watch a method at work, race them all, or map one from every start."""

from __future__ import annotations

import math
from collections.abc import Callable

from knightcore.rules.board import DIGIT_OF, DIGIT_ORDER, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import with_cells
from knightcore.rules.reasons import phrase
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import Goal
from web.page.model.opening import empty_game
from web.page.model.ports import Action, LabMode, Speed
from web.page.model.route import route_from, route_of
from web.page.model.scene import Scene, View
from web.page.model.services import Services
from web.page.model.words import joined, t, told
from web.page.tools.listings import line_run
from web.protocol import Figures, Mapped, Method, Raced, Snapshot, Trial

METHODS: tuple[Method, ...] = (
    "plain",
    "backtrack",
    "guided",
    "warnsdorff",
    "table",
    "random",
    "auto",
)
ORDERED = METHODS[:3]  # they take a move order, and go back
SPEEDS: tuple[Speed, ...] = ("slow", "medium", "fast", "full")

# Steps to a request (0 is as many as fit in a slice), and seconds between requests.
_PACES: dict[Speed, tuple[int, float]] = {
    "slow": (1, 0.6),
    "medium": (1, 0.07),
    "fast": (25, 0.03),
    "full": (0, 0.03),
}
_MOST_REMEMBERED = 200  # steps that can be taken back
_MOST_STACKED = 20  # squares that are named
_MOST_MAPPED = 144  # squares


class Lab(View):
    def __init__(self, services: Services, begin: Callable[[Setup, Goal], None]) -> None:
        self._services, self._begin = services, begin
        self.mode: LabMode = "watch"
        self.method: Method = "backtrack"
        self.speed: Speed = "medium"
        self.order = DIGIT_ORDER
        self._start = empty_game().picture().route
        self._cancel_timer: Action | None = None
        self._seed = 0
        self._source = Setup(self._start)  # of the game that was brought here
        method, _, order = services.tab.get("lab").partition(" ")
        self.method = next((each for each in METHODS if each == method), self.method)
        self.order = order if sorted(order) == list(DIGIT_ORDER) else self.order
        self._reset()

    def open(self, game: Game) -> None:
        """On the position on the screen. A game with a score is left out, so none is spoilt."""
        is_unspoilt = bool(game.goal.score and not game.goal.score.result)
        start, plain = None if is_unspoilt else game.route_to_finish(), empty_game().picture().route
        self._is_instead, self._start, self.mode = not start, start or plain, "watch"
        self._source = (start and game.setup()) or Setup(plain)
        self._reset()

    def _reset(self, is_new_seed: bool = True) -> None:
        self.stop()
        self._seed += is_new_seed
        self._services.tab.put("lab", f"{self.method} {self.order}")
        self._steps: list[Snapshot] = []
        self._back = self._tour_number = 0
        self._is_last_tour = False
        self.lanes: list[tuple[Method, Figures]] = []
        self._map: Mapped | None = None

    def stop(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._services.solver.cancel("main")
        self._cancel_timer, self.is_running = None, False

    def leave(self) -> None:
        self.stop()

    def show(self, mode: LabMode) -> None:
        self.mode = mode
        self._reset()
        if mode != "watch":
            self.run()

    def choose(self, method: Method) -> None:
        self.method = method
        self.show(self.mode)

    def set_speed(self, speed: Speed) -> None:
        self.speed = speed

    def set_order(self, order: str) -> None:
        self.order = order
        self.show(self.mode)

    def put_first(self, digit: str) -> None:
        self.set_order(digit + self.order.replace(digit, ""))

    def tap(self, cell: int) -> None:
        """Start from there, unless a game has been brought here. From the map, it is the very run
        that the map shows."""
        is_mapped = self.mode == "map"
        if self._start.is_free(cell, 0) and (
            is_mapped or (self._start.length <= 1 and not self._source.black)
        ):
            self._start, self.mode = route_of(with_cells(self._start.blank, [cell])), "watch"
            self._reset(is_new_seed=not is_mapped)

    def _trial(self) -> Trial:
        wire = self._start.wire()
        return {"wire": wire, "method": self.method, "seed": self._seed, "order": self.order}

    @property
    def snapshot(self) -> Snapshot | None:
        return self._steps[-1 - self._back] if self._steps else None

    def _status(self) -> str | None:
        return self.snapshot["figures"]["status"] if self.snapshot else None

    def run(self) -> None:
        solver = self._services.solver
        if self.mode != "watch" or self._status():
            self._reset()
        self.is_running, self._cancel_timer = True, lambda: None
        if self.mode == "watch":
            self._advance(_PACES[self.speed][0])
        elif self.mode == "race":
            solver.race(self._trial(), self._raced)
        elif tour_length(self._start.board) <= _MOST_MAPPED:
            solver.effort(self._trial(), self._mapped)
        else:
            self.stop()
            self._services.tell(phrase("map_limit", limit=_MOST_MAPPED))

    def _raced(self, raced: Raced) -> None:
        self.lanes = raced["lanes"]

    def _mapped(self, mapped: Mapped) -> None:
        self._map = mapped

    def settle(self) -> None:
        if self.mode != "watch" and not self._services.solver.is_working("main"):
            self.stop()

    def step(self) -> None:
        if self.is_running:
            self._pause()
        if self._status():
            self._reset()
        self._cancel_timer = lambda: None
        if not self._services.solver.is_working("main"):
            self._advance(1)

    def _pause(self) -> None:
        """A step that is under way is still shown, so that none is skipped."""
        if self._cancel_timer:
            self._cancel_timer()
        self.is_running = False

    def toggle(self) -> None:
        if not self.is_running:
            self.run()
        elif self.mode == "watch":
            self._pause()
        else:
            self.stop()

    def can_step_back(self) -> bool:
        return self._back + 1 < len(self._steps) and not self._tour_number > 1

    def step_back(self) -> None:
        self._pause()
        self._back += self.can_step_back()

    def _advance(self, steps: int) -> None:
        if self._back:
            self._back -= 1
            self._go_on()
        else:
            self._services.solver.watch(self._trial(), steps, not self._steps, self._watched)

    def _watched(self, snapshot: Snapshot) -> None:
        kept = _MOST_REMEMBERED if snapshot["track"]["length"] <= 1000 else 1
        self._steps = self._steps[-kept:] + [snapshot]
        self._back += bool(self._back)
        self._go_on()

    def _go_on(self) -> None:
        def due() -> None:
            self._advance(_PACES[self.speed][0])
            self._services.changed()

        if self._status():
            self.is_running = False
        elif self.is_running:
            self._cancel_timer = self._services.clock.after(_PACES[self.speed][1], due)

    def is_solved(self) -> bool:
        return self._status() == "solved"

    def has_next_tour(self) -> bool:
        return self.is_solved() and self.method == "table" and not self._is_last_tour

    def next_tour(self) -> None:
        number = max(1, self._tour_number) + 1

        def found(snapshot: Snapshot) -> None:
            self._is_last_tour = snapshot["figures"]["status"] != "solved"
            self._tour_number = number - self._is_last_tour
            if not self._is_last_tour:
                self._steps = [snapshot]

        self._cancel_timer = lambda: None
        self._services.solver.tour(self._start, number, found)

    def keep(self) -> None:
        """As a game, which can be replayed and shared."""
        if self.snapshot and self.is_solved():
            track, taken_over = self.snapshot["track"], max(1, self._start.length)
            route, source = route_from(self._start.blank, track, taken_over), self._source
            self._begin(Setup(route, 0, source.black, source.start), Goal())

    def line(self) -> int | None:
        """Of the method's listing, the line that the last step ran."""
        snapshot, at = self.snapshot, len(self._steps) - 1 - self._back
        if not snapshot:
            return None
        before = self._steps[at - 1]["track"]["length"] if at else self._start.length
        note = snapshot["note"]["said"]["key"] if snapshot["note"] else ""
        return line_run(self.method, self._status(), snapshot["track"]["length"] - before, note)

    def stack(self) -> str:
        """The last squares of the route, by name."""
        track, board = self.snapshot and self.snapshot["track"], self._start.board
        route = route_from(self._start.blank, track) if track else self._start
        last = range(max(0, route.length - _MOST_STACKED), route.length)
        return " ".join([cell_name(board, route.cell(at)) for at in last])

    def most_squares(self, figures: Figures) -> int:
        """The search does not count a copied game's black squares, but the board shows them."""
        return figures["depth"] + len(self._source.black or ())

    def scene(self) -> Scene:
        snapshot = self.snapshot
        route = route_from(self._start.blank, snapshot["track"]) if snapshot else self._start
        if self.mode == "map":
            route = route_of(route.blank)
        scene = Scene(route, route.length, self._source.black)
        scene.title = t("lab_title")
        if self.mode == "race":
            scene.say("", t("race_about", order=self.order))
        elif self.mode == "map":
            self._show_map(scene)
        else:
            self._show_search(scene, snapshot)
        return scene

    def _show_map(self, scene: Scene) -> None:
        if not self._map:
            return
        starts, limit = self._map["starts"], self._map["limit"]
        scene.say("", t("map_about", unit=t("unit_" + self.method), limit=f"{limit:,}"))
        for cell, status, attempts in starts:
            figure = str(attempts) if attempts < 1000 else f"{attempts // 1000}k"
            scene.labels[cell] = {"solved": figure, "impossible": "×"}.get(status, "?")
            scene.heat[cell] = (
                math.log(1 + attempts) / math.log(1 + limit) if status == "solved" else -1
            )

    def _show_search(self, scene: Scene, snapshot: Snapshot | None) -> None:
        status, note = self._status(), snapshot["note"] if snapshot else None
        scene.is_fleeting = bool(snapshot) and self.is_running and self.speed in ("fast", "full")
        if self.method != "auto" and not status and not scene.is_fleeting:
            self._show_candidates(scene)
        if snapshot:
            scene.links = snapshot["links"]
        if self._tour_number and status:
            key = "last_tour" if self._is_last_tour else "tour_number"
            scene.say(t(key, n=self._tour_number), t("tour_order"))
        elif status:
            detail = told(note["said"]) if note else t("lab_keep_about")
            scene.say(t("status_" + status), detail, "bad" if note else "")
        elif note and not (self.is_running and self.speed != "slow"):
            scene.trouble = note["cells"]
            scene.say(t("lab_dropped") if self.method == "backtrack" else "", told(note["said"]))
        elif self._is_instead and not snapshot:
            scene.say("", t("lab_instead"))
        else:
            can_move_start = not snapshot and self._start.length <= 1 and not self._source.black
            legend = t("lab_two_numbers" if scene.labels else "lab_digit") if scene.badges else ""
            about = t("about_" + self.method)
            scene.say("", joined([about, t("lab_tap") * can_move_start, legend]))

    def _show_candidates(self, scene: Scene) -> None:
        head, cols = scene.head(), scene.route.board.cols
        if head is not None:
            scene.legal = scene.route.legal(scene.shown)
            scene.badges = {
                cell: str(DIGIT_OF[cell // cols - head // cols, cell % cols - head % cols])
                for cell in scene.legal
            }
            if self.method in ("warnsdorff", "guided"):
                scene.labels = scene.count_onward()
