"""Each chapter's idea: the moves that it picks, its words, and how it is drawn on the board.

A chapter's first level draws the idea and rings its picks, the second only rings them, and the
rest leave them to the player.
"""

from __future__ import annotations

from knightcore.rules.board import hole_cells, is_dark, neighbours
from knightcore.rules.position import last_of
from web.page.model.route import Route
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t


class Lesson:
    """This one is the first chapter's. `picks` is empty where an idea has nothing to say."""

    has_own_hints = False
    is_blind = False  # no dots and no trail
    is_about_judgement = False  # the words are not enough to win

    def __init__(self, chapter: str, place: int) -> None:
        self._chapter, self._place = chapter, place
        self.warns_at_once = place == 0

    def picks(self, route: Route, shown: int) -> list[int]:
        return []

    def words(self, route: Route, shown: int) -> str:
        return t("lesson_" + self._chapter)

    def slip(self, route: Route, kept: int) -> str:
        """What was wrong with the move after `kept` squares, if it went against the idea."""
        picks = self.picks(route, kept)
        if not picks or route.cell(kept) in picks:
            return ""
        return t("slip_" + self._slip_key(route, kept), name=names_text(route.board, picks[:2]))

    def _slip_key(self, route: Route, kept: int) -> str:
        return self._chapter

    def departure(self, route: Route, shown: int) -> tuple[int, str] | None:
        """For a method: the squares played before the first move that left it, and what to say."""
        return None

    def colour(self, scene: Scene) -> None:
        """Marks that belong to the board, and stay through a hint or a loss."""

    def show(self, scene: Scene) -> None:
        picks = self.picks(scene.route, scene.shown)
        if self._place <= 1:
            scene.noticed = picks
        if self._place == 0:
            self.draw(scene, picks)

    def draw(self, scene: Scene, picks: list[int]) -> None:
        head = scene.head()
        scene.elbows = [] if head is None else [(head, cell) for cell in scene.legal]


def _ways(route: Route, shown: int, cell: int) -> list[int]:
    return route.moves_from(cell, shown)


def _fewest(route: Route, shown: int, cells: list[int]) -> list[int]:
    counts = [len(_ways(route, shown, cell)) for cell in cells]
    return [cell for cell, count in zip(cells, counts) if count == min(counts)]


def _tight(route: Route, shown: int) -> list[int]:
    return [cell for cell in route.legal(shown) if len(_ways(route, shown, cell)) == 1]


def _draw_doors(scene: Scene, cells: list[int]) -> None:
    head, route = scene.head(), scene.route
    for cell in cells:
        doors = _ways(route, scene.shown, cell) + (
            [head] if head is not None and cell in scene.legal else []
        )
        scene.new_links = list(scene.new_links) + [(cell, door) for door in doors]


class Doors(Lesson):
    def picks(self, route: Route, shown: int) -> list[int]:
        return [cell for cell in route.legal(shown) if len(neighbours(route.board, cell)) == 2]

    def draw(self, scene: Scene, picks: list[int]) -> None:
        _draw_doors(scene, picks)


class Strand(Lesson):
    def picks(self, route: Route, shown: int) -> list[int]:
        return _tight(route, shown)

    def words(self, route: Route, shown: int) -> str:
        is_calm = self._place == 0 and not self.picks(route, shown)
        return t("lesson_strand_none" if is_calm else "lesson_strand")

    def draw(self, scene: Scene, picks: list[int]) -> None:
        """Where no square is in danger, each move's ways out show that."""
        _draw_doors(scene, picks)
        if not picks:
            route, shown = scene.route, scene.shown
            scene.links = [(cell, way) for cell in scene.legal for way in _ways(route, shown, cell)]


class Fewest(Lesson):
    def picks(self, route: Route, shown: int) -> list[int]:
        return _fewest(route, shown, route.legal(shown))

    def show(self, scene: Scene) -> None:
        super().show(scene)
        scene.labels = scene.count_onward()  # the sentence speaks of them

    def draw(self, scene: Scene, picks: list[int]) -> None:
        _draw_doors(scene, picks[:1])


class Edges(Lesson):
    def picks(self, route: Route, shown: int) -> list[int]:
        board = route.board
        squares = [
            divmod(c, board.cols)
            for c in range(board.rows * board.cols)
            if c not in hole_cells(board)
        ]
        count, rows, cols = len(squares), sum([s[0] for s in squares]), sum([s[1] for s in squares])
        cells = _tight(route, shown) or route.legal(shown)
        far = [
            (count * (c // board.cols) - rows) ** 2 + (count * (c % board.cols) - cols) ** 2
            for c in cells
        ]
        return [cell for cell, each in zip(cells, far) if each == max(far)]

    def _slip_key(self, route: Route, kept: int) -> str:
        return "strand" if _tight(route, kept) else "edges"

    def draw(self, scene: Scene, picks: list[int]) -> None:
        _draw_doors(scene, [cell for cell in picks if cell in _tight(scene.route, scene.shown)])


class Colour(Fewest):
    def _shades(self, route: Route) -> tuple[list[int], list[int]]:
        board = route.board
        cells = [cell for cell in range(board.rows * board.cols) if cell not in hole_cells(board)]
        return [c for c in cells if not is_dark(board, c)], [c for c in cells if is_dark(board, c)]

    def picks(self, route: Route, shown: int) -> list[int]:
        return super().picks(route, shown) if shown else max(self._shades(route), key=len)

    def words(self, route: Route, shown: int) -> str:
        light, dark = self._shades(route)
        counted = t("colours_counted", light=len(light), dark=len(dark)) if self._place <= 1 else ""
        return t("lesson_fewest") if shown else joined([counted, t("lesson_colour")])

    def _slip_key(self, route: Route, kept: int) -> str:
        return "fewest" if kept else "colour"

    def draw(self, scene: Scene, picks: list[int]) -> None:
        if not scene.shown:
            for cells in self._shades(scene.route):
                scene.badges.update({cell: str(n) for n, cell in enumerate(cells, 1)})


class Home(Fewest):
    """The flag, or the start of a closed tour."""

    def _doors(self, route: Route, shown: int) -> tuple[int, list[int]]:
        last = last_of(route.blank)
        goal = route.cell(0) if last is None else last
        return goal, _ways(route, shown, goal)

    def picks(self, route: Route, shown: int) -> list[int]:
        goal, doors = self._doors(route, shown)
        saved = [goal] + (doors if len(doors) == 1 else [])
        legal = route.legal(shown)
        others = [cell for cell in legal if cell not in saved] or [c for c in legal if c != goal]
        return _fewest(route, shown, others or legal)

    def _slip_key(self, route: Route, kept: int) -> str:
        goal, doors = self._doors(route, kept)
        return (
            self._chapter if route.cell(kept) == goal or doors == [route.cell(kept)] else "fewest"
        )

    def draw(self, scene: Scene, picks: list[int]) -> None:
        goal, doors = self._doors(scene.route, scene.shown)
        scene.links = [(goal, door) for door in doors]


class Beyond(Lesson):
    is_about_judgement = True

    def draw(self, scene: Scene, picks: list[int]) -> None:
        scene.labels = scene.count_onward()
