"""Which of a picture's doubtful squares the player has to be asked about."""

from __future__ import annotations

from web.page.model.solving.solver import Solver
from web.page.tools.sketch import Sketch
from web.protocol import Judged, Rival


class Questions:
    """A rival reading is asked about only if its verdict is not that of the reading on view."""

    def __init__(self, solver: Solver, rivals: list[Rival], doubts: list[int]) -> None:
        self._solver, self._rivals, self._doubts = solver, rivals, doubts
        self.asked: Rival | None = None
        self.is_weighing = bool(rivals)

    def cells(self) -> list[int]:
        return sorted(set(self._doubts) | {rival[0][0] for rival in self._rivals})

    def drop(self, cell: int) -> None:
        """The player has said what is on this square."""
        self._rivals = [each for each in self._rivals if cell not in [at for at, _ in each]]
        self._doubts = [each for each in self._doubts if each != cell]

    def pause(self, is_awaited: bool) -> None:
        """The reading has changed. `is_awaited` says whether a verdict on it is coming."""
        self.asked, self.is_weighing = None, is_awaited and bool(self._rivals)

    def weigh(self, sketch: Sketch, verdict: Judged, at: int = 0) -> None:
        if at >= len(self._rivals):
            self.is_weighing = False
            return
        rival, twin = self._rivals[at], sketch.copy()
        twin.take(rival)

        def hear(other: Judged) -> None:
            # A hole also changes which move lost a game that is lost either way.
            moves_blame = other["status"] == "impossible" and twin.holes != sketch.holes
            if other["status"] != verdict["status"] or moves_blame:
                self.asked, self.is_weighing = rival, False
            else:
                self.weigh(sketch, verdict, at + 1)

        self._solver.judge("verdict", twin.setup().route, False, hear)
