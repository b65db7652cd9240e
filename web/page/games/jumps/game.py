"""A drill's history. Its state is a walk, on which squares may be used again."""

from __future__ import annotations

from typing import Any

from knightcore.rules.board import with_holes
from knightcore.rules.position import Position
from web.page.games.jumps.drill import Drill
from web.page.model.game import Exercise, Game, Parcel
from web.page.model.goals.goal import Goal
from web.page.model.route import route_of
from web.page.model.scene import Figure, Scene
from web.page.model.words import names_text, t

_BASE = "M26 76H74V86H26Z"
_SHAPES = {
    "star": "M50 14L60 39L87 41L66 58L73 84L50 70L27 84L34 58L13 41L40 39Z",
    "Q": "M30 72L18 30L35 48L39 20L50 44L61 20L65 48L82 30L70 72Z" + _BASE,
    "R": "M34 72L37 40L29 34V18H39V26H45V18H55V26H61V18H71V34L63 40L66 72Z" + _BASE,
    "B": "M37 72C24 54 36 36 47 26A6 6 0 1 1 53 26L57 30L49 46L53 48L62 35C72 47 73 60 63 72Z"
    + _BASE,
    "K": "M32 72L24 42H46V32H38V24H46V14H54V24H62V32H54V42H76L68 72Z" + _BASE,
    "N": "M32 72L48 46L26 54L20 46L38 22L40 12L48 19C68 22 74 44 70 72Z" + _BASE,
}
_TRAIL = 4  # jumps that stay drawn


class Walk:
    """`is_shown` means that the solver finished it. While a drill is being set, it changes too."""

    def __init__(self, drill: Drill, route: tuple[int, ...], is_shown: bool = False) -> None:
        self.drill, self.route, self.is_shown = drill, route, is_shown


def first_walk(drill: Drill) -> Walk:
    return Walk(drill, () if drill.start is None else (drill.start,))


def _figure(name: str) -> Figure:
    return _SHAPES[name], "gold" if name == "star" else "enemy", t("jumps.figure_" + name)


class JumpsGame(Game):
    """`grade` is that of an endless drill, or nothing."""

    kind = "jumps"
    states: list[Walk]

    def __init__(self, first: Walk, goal: Goal, grade: str = "") -> None:
        super().__init__(first, goal)
        self.grade = grade
        self._blank = route_of(Position(first.drill.board))

    @property
    def walk(self) -> Walk:
        return self.states[self.at]

    @property
    def drill(self) -> Drill:
        return self.walk.drill

    def stars_left(self) -> list[int]:
        return self.drill.left_after(self.walk.route)

    def is_over(self) -> bool:
        return not (self.goal.is_draft or self.stars_left())

    def is_under_way(self) -> bool:
        return len(self.states) > 1 and self.can_restart()

    def is_unfinished(self) -> bool:
        """A drill that the player has set is kept after it is played, to be sent or printed."""
        return self.goal.is_own or super().is_unfinished()

    def follows(self, later: Walk, earlier: Walk) -> bool:
        is_same = later.drill is earlier.drill or later.drill.query(()) == earlier.drill.query(())
        return is_same and later.route[: len(earlier.route)] == earlier.route

    def can_restart(self) -> bool:
        drill = self.drill
        is_set = drill.stars or drill.pieces or drill.board.holes or self.walk.route
        return bool(is_set) if self.goal.is_draft else len(self.walk.route) > 1

    def restart(self) -> None:
        if self.can_restart() and self.goal.is_draft:
            self.add_state(first_walk(Drill(with_holes(self.drill.board, ()), None, (), {})))
        elif self.can_restart():
            self.add_state(first_walk(self.drill))

    def saved(self) -> dict[str, Any]:
        """A walk is the one before plus a cell, or else a query and whether it was shown."""
        walks: list[object] = []
        for at, walk in enumerate(self.states):
            before = self.states[at - 1]
            is_one_more = at and walk.drill is before.drill and walk.route[:-1] == before.route
            if is_one_more and walk.route and not walk.is_shown:
                walks.append(walk.route[-1])
            else:
                walks.append([walk.drill.query(walk.route), walk.is_shown])
        return {"walks": walks, "grade": self.grade}

    def played_for(self) -> str:
        return "jumps"

    def own_title(self) -> str:
        return t("jumps.setting" if self.goal.is_draft else "jumps.title")

    def needs_editor(self) -> bool:
        return False

    def picture_of(self, walk: Walk) -> Scene:
        drill, route = walk.drill, walk.route
        if self._blank.board != drill.board:
            self._blank = route_of(Position(drill.board))
        scene, left = Scene(self._blank, 0), drill.left_after(route)
        scene.knight, scene.count = route[-1] if route else None, len(drill.stars) - len(left)
        scene.figures = {cell: _figure(piece) for cell, piece in drill.pieces.items()}
        scene.figures.update(
            {cell: _figure("star") for cell in left[: 1 if drill.is_ordered else 99]}
        )
        if not drill.is_hidden or not left or self.goal.is_draft:
            scene.barred = sorted(drill.attacker)
        links = list(zip(route, route[1:]))
        scene.threads = links if not left else links[-_TRAIL:]
        scene.total, scene.data = len(drill.stars), {"visited": len(route)}
        scene.counter = f"★ {scene.count} / {scene.total}"
        scene.on_paper = t("jumps.paper_rule")
        return scene

    def picture(self) -> Scene:
        scene = self.picture_of(self.walk)
        if self.is_over():
            scene.data["won"] = "yes"
        return scene

    def is_playable(self) -> bool:
        drill = self.drill
        return drill.start is not None and bool(drill.stars) and not drill.unreachable()

    def can_be_watched(self) -> bool:
        return len(self.walk.route) > 1

    def parcel(self, is_watch: bool) -> Parcel:
        walk, drill = self.walk if is_watch else first_walk(self.drill), self.drill
        message = t("jumps.invite", par=drill.par()) if self.is_playable() else t("jumps.setting")
        about = t("jumps.shares_walk" if is_watch else "shares_puzzle")
        parcel = Parcel(self.picture_of(walk), message, about, None, drill.query(walk.route))
        parcel.is_a_message = True
        return parcel

    def exercise(self) -> Exercise | None:
        if not self.is_playable():
            return None
        drill = self.drill
        puzzle, answer = (self.picture_of(first_walk(drill)) for _ in range(2))
        best = drill.best_finish((drill.start or 0,))
        answer.links = list(zip(best, best[1:]))
        way = " ".join([names_text(drill.board, [cell]) for cell in best])
        return Exercise(puzzle, answer, t("jumps.par", par=drill.par()), way)
