"""The squares-and-diamonds method, which wins the 8x8 from any start."""

from __future__ import annotations

from knightcore.patterns.chains import CHESSBOARD, chain_of, ring_of
from knightcore.rules.board import neighbours
from web.page.model.goals.lessons import Lesson
from web.page.model.play.route import Route
from web.page.model.scene import Scene
from web.page.model.words import t


def _exits(cell: int, begun: set[int]) -> list[int]:
    """Into another ring of this chain or, after its fourth, into a chain of the other shape."""
    chain = chain_of(cell)
    is_whole = all(4 * chain + quarter in begun for quarter in range(4))
    cells = [other for other in neighbours(CHESSBOARD, cell) if ring_of(other) not in begun]
    return [
        c for c in cells if (chain_of(c) // 2 != chain // 2 if is_whole else chain_of(c) == chain)
    ]


class Method(Lesson):
    has_own_hints = True

    def _stage(self, route: Route, shown: int) -> tuple[str, list[int]]:
        cells = [route.cell(at) for at in range(shown)]
        if not cells:
            return "start", []
        head, begun = cells[-1], {ring_of(cell) for cell in cells}
        round_it = [cell for cell in route.legal(shown) if ring_of(cell) == ring_of(head)]
        if len(round_it) == 2:  # setting out by one, the ring ends on the other
            ways = [
                a for a, b in (round_it, round_it[::-1]) if _exits(b, begun) or len(begun) == 16
            ]
            return "switch_ahead" if len(begun) % 4 == 0 and len(begun) < 16 else "choose", ways
        if round_it:
            return "ring", round_it
        return "chain" if len(begun) % 4 else "switch", _exits(head, begun)

    def picks(self, route: Route, shown: int) -> list[int]:
        return self._stage(route, shown)[1]

    def words(self, route: Route, shown: int) -> str:
        stage, picks = self._stage(route, shown)
        if not shown:
            return t("lesson_chains" if self._place <= 1 else "lesson_chains_bare")
        return t("method_" + stage) if picks else t("method_left")

    def show(self, scene: Scene) -> None:
        if self._place <= 1:
            scene.tints = {cell: chain_of(cell) for cell in range(64)}
        if self._place == 0:
            self.draw(scene, self.picks(scene.route, scene.shown))

    def draw(self, scene: Scene, picks: list[int]) -> None:
        head = scene.head()
        # Before a start is chosen, each quarter shows one of the four shapes.
        shown = (0, 5, 10, 15) if head is None else (ring_of(head),)
        ring = [cell for cell in range(64) if ring_of(cell) in shown]
        scene.noticed = picks
        scene.links = [
            (a, b)
            for a in ring
            for b in neighbours(CHESSBOARD, a)
            if a < b and ring_of(a) == ring_of(b)
        ]
