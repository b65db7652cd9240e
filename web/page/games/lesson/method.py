"""The squares-and-diamonds method, which wins the 8x8 from any start.

Each quarter of the board holds four rings of four squares. A ring has a twin in each other
quarter, and the four twins make a chain, which has one colour on the screen.
"""

from __future__ import annotations

from knightcore.patterns.chains import CHESSBOARD, chain_of, ring_of
from knightcore.rules.board import neighbours
from web.page.games.lesson.lessons import Lesson
from web.page.model.route import Route
from web.page.model.scene import Scene
from web.page.model.words import names_text, t

_RINGS = 16


def _exits(cell: int, begun: set[int]) -> list[int]:
    """Into another ring of this chain or, after its fourth, into a chain of the other shape."""
    chain = chain_of(cell)
    is_whole = all(4 * chain + quarter in begun for quarter in range(4))
    cells = [other for other in neighbours(CHESSBOARD, cell) if ring_of(other) not in begun]
    return [
        c for c in cells if (chain_of(c) // 2 != chain // 2 if is_whole else chain_of(c) == chain)
    ]


def _stage(cells: list[int]) -> tuple[str, list[int]]:
    """What the method is doing after these moves, and the moves that it allows."""
    if not cells:
        return "start", []
    head, begun = cells[-1], {ring_of(cell) for cell in cells}
    near = neighbours(CHESSBOARD, head)
    round_it = [cell for cell in near if ring_of(cell) == ring_of(head) and cell not in cells]
    if len(begun) == _RINGS:
        return "last", round_it
    if len(round_it) == 2:  # setting out by one, the ring ends on the other
        ways = [a for a, b in (round_it, round_it[::-1]) if _exits(b, begun)]
        return "choose" if len(begun) % 4 else "switch_ahead", ways
    if round_it:
        return "ring", round_it
    return "chain" if len(begun) % 4 else "switch", _exits(head, begun)


class Method(Lesson):
    has_own_hints = True

    def __init__(self, chapter: str, place: int) -> None:
        super().__init__(chapter, place)
        self.is_blind, self.warns_at_once = place == 3, False
        self._followed: list[int] = []  # moves that are known to keep to the method

    def picks(self, route: Route, shown: int) -> list[int]:
        return _stage(route.cells()[:shown])[1]

    def _twin(self) -> str:
        return t("twin_coloured" if self._place <= 1 else "twin_bare")

    def words(self, route: Route, shown: int) -> str:
        if not shown:
            return t("lesson_chains" if self._place <= 1 else "lesson_chains_bare")
        return t("method_" + _stage(route.cells()[:shown])[0], twin=self._twin())

    def departure(self, route: Route, shown: int) -> tuple[int, str] | None:
        cells, known = route.cells()[:shown], len(self._followed)
        for kept in range(max(1, known) if cells[:known] == self._followed else 1, shown):
            stage, picks = _stage(cells[:kept])
            if cells[kept] not in picks:
                return kept, self._fault(stage, cells[kept - 1], cells[kept], picks)
        self._followed = cells
        return None

    def _fault(self, stage: str, head: int, cell: int, picks: list[int]) -> str:
        name = names_text(CHESSBOARD, [cell])
        if stage in ("chain", "switch"):
            return t("fault_" + stage, name=name, twin=self._twin())
        if ring_of(cell) != ring_of(head):
            return t("fault_ring", name=name)
        wanted = self._twin() if stage == "choose" else t("other_shape")
        return t("fault_way", name=name, end=names_text(CHESSBOARD, picks), wanted=wanted)

    def colour(self, scene: Scene) -> None:
        scene.is_quartered = True
        if self._place <= 1:
            scene.tints = {cell: chain_of(cell) for cell in range(64)}

    def show(self, scene: Scene) -> None:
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
