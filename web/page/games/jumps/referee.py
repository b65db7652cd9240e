"""A drill in play: its jumps, the rings of a hint, and the result against par."""

from __future__ import annotations

from knightcore.rules.board import is_move
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import phrase
from web.page.games.jumps.game import JumpsGame, Walk, first_walk
from web.page.games.jumps.search import Search
from web.page.games.kind import Referee, Shell, why_not
from web.page.model.goals.goal import ChallengeGoal
from web.page.model.ports import Action
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import joined, names_text, t

_RING_PAUSE = 0.55  # seconds between two rings of a hint, or two steps of the search
_LAST_WITH_ELBOWS = 2  # the first levels draw each jump as an L


class JumpsReferee(Referee):
    game: JumpsGame

    def __init__(self, services: Services, game: JumpsGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._star: int | None = None  # from which a hint's rings spread
        self._rings = 0  # that are on view
        self._search: Search | None = None
        self._walk: Walk | None = None
        self._cancel: Action | None = None

    def commands(self) -> dict[str, Action]:
        game = self.game
        own: dict[str, Action] = {
            "try-par": self.stepping(game.restart),
            "another": self._another,
            "study": self.show_search,
            "step-back": lambda: self.seek(self._search.step - 1 if self._search else 0),
            "step-on": lambda: self.seek(self._search.step + 1 if self._search else 0),
            "resume": self._run_search,
            "edit": self._correct,
            "print": self.shell.print,
        }
        return dict(super().commands(), **own)

    def settle(self) -> None:
        """A hint stays for as long as the knight is on its way to that star."""
        walk, before = self.game.walk, self._walk
        if walk is not before:
            self._walk, self._search = walk, None
            is_onward = before and walk.route[:-1] == before.route
            if not is_onward or self._star not in self.game.stars_left():
                self._star = None

    def _after(self, action: Action) -> None:
        def due() -> None:
            self._cancel = None
            action()
            self.services.changed()

        self._cancel = self.services.clock.after(_RING_PAUSE, due)

    def pause(self) -> None:
        super().pause()
        if self._cancel:
            self._cancel()
        self._cancel, self._rings = None, 99

    def leave(self) -> None:
        self.pause()

    def is_working(self) -> bool:
        return bool(self._cancel and self._search)

    def tap(self, cell: int) -> None:
        game, drill = self.game, self.game.drill
        head, name = game.walk.route[-1], cell_name(drill.board, cell)
        self.pause()
        if self._search or game.is_over():
            self._search = None
        elif is_move(drill.board, head, cell) and cell not in drill.barred:
            self._jump(cell)
        else:
            self.services.cue("refuse", cell)
            if cell in drill.attacker and is_move(drill.board, head, cell):
                piece = t("jumps.figure_" + drill.pieces[drill.attacker[cell]])
                at = cell_name(drill.board, drill.attacker[cell])
                self.services.tell(phrase("jumps.attacked", name=name, piece=piece, at=at))
            elif cell in drill.pieces:
                self.services.tell(phrase("jumps.occupied", name=name))
            else:
                self.services.tell(why_not(game.picture(), cell))

    def _jump(self, cell: int) -> None:
        game, left = self.game, len(self.game.stars_left())
        game.add_state(Walk(game.drill, game.walk.route + (cell,)))
        if game.is_over():
            self.win(is_best=len(game.walk.route) - 1 == game.drill.par())
        else:
            self.services.cue("write" if len(game.stars_left()) < left else "move", cell)

    def _next_star(self) -> int:
        star = self.game.drill.order_from(self.game.walk.route)[0]
        self.charge(star)
        return star

    def hint(self) -> None:
        def spread() -> None:
            self._rings += 1
            if self._rings < self.game.drill.to(star)[self.game.walk.route[-1]] - 1:
                self._after(spread)

        if not self.game.is_over():
            self._search, self._rings = None, 0
            self._star = star = self._next_star()
            spread()

    def show_search(self) -> bool:
        game = self.game
        self.pause()
        if not game.is_over():
            self._search = Search(game.drill, self._next_star(), game.walk.route[-1])
        return not game.is_over()

    def seek(self, place: int) -> None:
        self.pause()
        if self._search:
            self._search.step = min(max(place, 0), self._search.last)

    def _run_search(self) -> None:
        if search := self._search:
            self.seek(search.step + 1 if search.step < search.last else 0)
            if search.step < search.last:
                self._after(self._run_search)

    def show_answer(self) -> None:
        """The best way from the start, since that is the one that makes par."""
        game = self.game
        if not game.walk.is_shown:
            self.give_away()
            game.add_state(Walk(game.drill, game.drill.best_finish(game.walk.route[:1]), True))

    def _another(self) -> None:
        seed = str(self.services.seed())
        self.shell.follow({"game": "jumps", "grade": self.game.grade or "medium", "seed": seed})

    def _correct(self) -> None:
        game = self.game
        draft = JumpsGame(first_walk(game.drill), ChallengeGoal(is_draft=True))
        draft.file_as(game.name if game.goal.is_own else "")
        self.shell.start(draft)

    def scene(self) -> Scene:
        game = self.game
        scene = game.picture()
        scene.buttons["edit"] = "hidden" if game.goal.score else "on"
        if game.is_over():
            scene.buttons["hint"] = "off"
            self._tell_end(scene)
        elif self._search:
            self._search.show(scene)
        else:
            self._tell_position(scene)
        return scene

    def _tell_position(self, scene: Scene) -> None:
        game, drill, goal = self.game, self.game.drill, self.game.goal
        head, jumps = game.walk.route[-1], len(game.walk.route) - 1
        # Where the attacks are hidden, the dots must not give them away.
        barred = drill.barred - set(drill.attacker) if drill.is_hidden else drill.barred
        scene.legal = [cell for cell in drill.around(head) if cell not in barred]
        scene.spoken = t("legal_moves", names=names_text(drill.board, scene.legal))
        if 0 < goal.level <= _LAST_WITH_ELBOWS:
            scene.elbows = [(head, cell) for cell in scene.legal if cell in drill.stars]
        rules = [t("jumps.rules_one" if len(drill.stars) == 1 else "jumps.rules")]
        if drill.pieces:
            rules.append(t("jumps.rules_hidden" if drill.is_hidden else "jumps.rules_pieces"))
        tip = t("jumps.tips").split("|")[goal.level - 1] if goal.level else ""
        lead = t("jumps.so_far", n=jumps, par=drill.par())
        scene.say(lead, goal.warning() or tip or joined(rules))
        if not jumps:
            name = goal.greeting(self.services.records)
            scene.lead = " · ".join([name] * bool(name) + [t("jumps.par", par=drill.par())])
        if self._star is not None:
            self._show_rings(scene, self._star)

    def _show_rings(self, scene: Scene, star: int) -> None:
        drill, head = self.game.drill, self.game.walk.route[-1]
        jumps = drill.to(star)
        most = min(self._rings, jumps[head] - 1)
        scene.labels = {cell: str(n) for cell, n in jumps.items() if 0 < n <= most}
        scene.heat = {cell: 0 if cell in scene.legal else -1 for cell in scene.labels}
        scene.legal, scene.noticed = (
            [c for c in scene.legal if c in scene.labels or c == star],
            [star],
        )
        name = cell_name(drill.board, star)
        if jumps[head] == 1:
            scene.detail = t("jumps.hint_there", name=name)
        else:
            scene.detail = t("jumps.hint_rings", name=name, n=jumps[head] - 1)
        if len(drill.best_finish(self.game.walk.route)) - 1 > drill.par():
            scene.detail = joined([scene.detail, t("jumps.undo_for", par=drill.par())])
        scene.offers, scene.main_offer = [("study", t("jumps.study"))], ""

    def _tell_end(self, scene: Scene) -> None:
        game, goal, par = self.game, self.game.goal, self.game.drill.par()
        route = game.walk.route
        scene.threads, scene.links = (), scene.threads if len(route) < 30 else ()
        scene.badges = {cell: str(n) for n, cell in enumerate(route[:-1]) if len(route) < 30}
        onward = goal.afterwards(self.services.records) or [("another", t("jumps.another"))]
        if game.walk.is_shown:
            way = " ".join([cell_name(game.drill.board, cell) for cell in route[:30]])
            scene.say(t("jumps.best_way", par=par), way + "…" * (len(route) > 30))
            scene.offers = [("again" if goal.score else "try-par", t("jumps.try_it"))] + onward[:1]
        elif len(route) - 1 == par:
            self.show_result(scene, t("jumps.at_par", par=par), t("jumps.at_par_detail"))
            scene.offers = onward
        else:
            scene.say(t("jumps.collected"), t("jumps.over_par", n=len(route) - 1, par=par), "won")
            retry = ("again" if goal.score else "try-par", t("jumps.try_par", par=par))
            scene.offers = [retry] + onward[:1]
