"""Setting a drill: choose a thing from the strip, and tap the board to put it there."""

from __future__ import annotations

from knightcore.games.rings import MOST_STARS
from knightcore.rules.board import hole_cells, tour_length, with_holes
from knightcore.rules.reasons import phrase
from web.page.games.jumps.drill import Drill
from web.page.games.jumps.game import JumpsGame, first_walk
from web.page.games.kind import Referee, Shell
from web.page.model.goals.goal import ChallengeGoal
from web.page.model.ports import Action
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import names_text, t

_BRUSHES = ("knight", "star", "Q", "R", "B", "hole")


class Setter(Referee):
    game: JumpsGame

    def __init__(self, services: Services, game: JumpsGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._brush = "knight" if game.drill.start is None else "star"

    def commands(self) -> dict[str, Action]:
        own: dict[str, Action] = {"play-it": self._play, "print": self.shell.print}
        return dict(super().commands(), **own)

    def pick(self, value: str) -> None:
        drill = self.game.drill
        if value == "hide":
            parts = (drill.board, drill.start, drill.stars, drill.pieces, drill.is_ordered)
            self._change(Drill(*parts, not drill.is_hidden))
        else:
            self._brush = value

    def _change(self, drill: Drill) -> None:
        self.game.add_state(first_walk(drill))

    def tap(self, cell: int) -> None:
        """A square holds one thing. A tap on what the brush has put there takes it off."""
        drill, brush = self.game.drill, self._brush
        things = dict(drill.pieces)
        things.update(dict.fromkeys(drill.stars, "star"))
        things.update(dict.fromkeys(hole_cells(drill.board), "hole"))
        if drill.start is not None and (brush != "knight" or cell == drill.start):
            things[drill.start] = "knight"
        if things.pop(cell, "") != brush:
            things[cell] = brush

        def holding(thing: str) -> list[int]:
            return [each for each in things if things[each] == thing]

        stars = [each for each in drill.stars if things.get(each) == "star"]
        stars += [each for each in holding("star") if each not in stars]
        if len(stars) > MOST_STARS and not drill.is_ordered:
            self.services.tell(phrase("jumps.too_many", limit=MOST_STARS))
        elif brush != "hole" or things.get(cell) != "hole" or tour_length(drill.board) > 1:
            pieces = {each: thing for each, thing in things.items() if len(thing) == 1}
            board, start = with_holes(drill.board, holding("hole")), (holding("knight") + [-1])[0]
            knight = None if start < 0 else start
            self._change(Drill(board, knight, stars, pieces, drill.is_ordered, drill.is_hidden))
            self._brush = "star" if brush == "knight" and not stars else brush

    def _play(self) -> None:
        """The drill takes the draft's place on the shelf."""
        game = JumpsGame(first_walk(self.game.drill), ChallengeGoal(is_own=True))
        game.file_as(self.game.name)
        self.shell.start(game)

    def scene(self) -> Scene:
        game, drill = self.game, self.game.drill
        scene = game.picture()
        scene.buttons.update({"hint": "hidden", "solve": "hidden"})
        scene.strip = [(b, t("jumps.brush_" + b), b == self._brush) for b in _BRUSHES]
        if drill.pieces:
            scene.strip.append(("hide", t("jumps.brush_hide"), drill.is_hidden))
        scene.strip_name, scene.counter = t("brush"), f"★ {len(drill.stars)}"
        guide = t("jumps.guide")
        if drill.start is None or not drill.stars:
            scene.say(t("jumps.need_knight" if drill.start is None else "jumps.need_star"), guide)
        elif drill.start in drill.barred:
            scene.trouble = [drill.start]
            scene.say(
                t("jumps.not_safe", name=names_text(drill.board, [drill.start])), guide, "bad"
            )
        elif cut_off := drill.unreachable():
            scene.trouble = cut_off
            scene.say(t("jumps.no_way", name=names_text(drill.board, cut_off)), guide, "bad")
        else:
            scene.say(t("jumps.par", par=drill.par()))
            scene.offers = [("play-it", t("play_it")), ("send", t("share")), ("print", t("print"))]
        return scene
