"""A duel in play: whose turn it is, the computer's move, and the look back at a lost game."""

from __future__ import annotations

from knightcore.games.pairing import Pairing, chances
from knightcore.rules.reasons import phrase
from web.page.games.duel.computer import good_moves
from web.page.games.duel.game import DuelGame, Match, Moves
from web.page.games.duel.lessons import teach
from web.page.games.kind import Referee, Shell, why_not
from web.page.model.goals.goal import Goal
from web.page.model.ports import Action
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.words import joined, names_text, t

_PAUSE = 0.5  # seconds before the computer moves, so that each jump can be seen


class DuelReferee(Referee):
    game: DuelGame

    def __init__(self, services: Services, game: DuelGame, shell: Shell) -> None:
        super().__init__(services, game, shell)
        self._paired: tuple[Moves, Pairing] | None = None
        self._whole = Pairing(game.board, ()) if game.goal.level else None
        self._advised: Moves | None = None
        self._showing = ""  # or "hint", or "secret"
        self._cancel: Action | None = None  # the computer's move
        self._sent: Moves | None = None  # the route whose link has gone to the share sheet

    def commands(self) -> dict[str, Action]:
        own: dict[str, Action] = {
            "look-back": self.hint,
            "secret": lambda: self._show("secret"),
            "got-it": lambda: self._show(""),
            "rescue": self._go_back,
            "rematch": self._rematch,
            "send-move": self._send,
            "try-again": self.game.restart,
        }
        return dict(super().commands(), **own)

    def _send(self) -> None:
        self._sent = self.game.moves
        self.shell.send()

    def _pairing(self, moves: Moves) -> Pairing:
        if not self._paired or self._paired[0] != moves:
            self._paired = (
                moves,
                Pairing(self.game.board, moves, self._paired and self._paired[1]),
            )
        return self._paired[1]

    def _winning(self, moves: Moves) -> list[int]:
        return self._pairing(moves).winning_moves(moves[-1] if moves else None)

    def settle(self) -> None:
        game = self.game
        if self._advised != game.moves:
            self.leave()
            self._advised, self._showing = game.moves, ""
            if game.match.against == "computer" and game.is_theirs() and not game.is_over():
                self._cancel = self.services.clock.after(_PAUSE, self._answer)

    def leave(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = self._advised = None

    def _answer(self) -> None:
        game = self.game
        moves = good_moves(game.route, game.legal(), game.match.strength, self._pairing(game.moves))
        self._play(moves[self.services.seed() // 7 % len(moves)])
        self.services.changed()

    def _play(self, cell: int) -> None:
        game = self.game
        game.play(cell)
        if not game.is_over():
            self.services.cue("move", cell)
        elif game.match.against == "here" or game.is_theirs():
            self.win()
        else:
            self.services.cue("stuck", cell)

    def tap(self, cell: int) -> None:
        game = self.game
        if self._showing == "secret" or game.is_over():
            self._showing = ""
        elif game.is_theirs() and not game.is_own_link:
            if game.match.against == "link" and self._sent == game.moves:
                self.services.tell(phrase("duel.not_your_turn"))
        elif cell in game.legal():
            self._play(cell)
        else:
            self.services.cue("refuse", cell)
            self.services.tell(why_not(game.picture(), cell))

    def _show(self, what: str) -> None:
        self._showing = what

    def hint(self) -> None:
        game = self.game
        if game.is_theirs() and not game.is_over():
            self.services.tell(phrase("duel.not_your_turn"))
            return
        self._showing = "hint"
        if not game.is_over():
            self.charge(game.route.checksum(len(game.moves)))

    def _thrown_away(self) -> int | None:
        """The moves made before the last slip of the player who is now losing, if they made one."""
        won = chances(self.game.board, self.game.moves)
        return next((at for at in range(len(won) - 3, -1, -2) if won[at]), None)

    def _go_back(self) -> None:
        game, kept = self.game, self._thrown_away()
        if kept is not None:
            self.charge(game.route.checksum(len(game.moves)))
            self.correcting(lambda: game.add_state(game.moves[:kept]))
            self.settle()
            self._showing = "hint"

    def _rematch(self) -> None:
        """Both players of a duel by link get the same number for it, whoever asks first."""
        game, old = self.game, self.game.match
        match = Match(old.against, 1 - old.side, old.strength, old.number + 1)
        self.shell.resume(DuelGame(game.board, match, (), 0, Goal()))

    def scene(self) -> Scene:
        game = self.game
        scene = game.picture()
        scene.buttons["solve"] = "hidden"
        if self._showing == "secret":
            return self._secret(scene)
        if game.is_over():
            self._tell_end(scene)
        else:
            self._tell_turn(scene)
        if self._showing == "hint":
            self._tell_hint(scene)
        return scene

    def _player(self, side: int) -> str:
        return t("duel.player", n=side + 1)

    def _tell_turn(self, scene: Scene) -> None:
        game, against = self.game, self.game.match.against
        last = names_text(game.board, game.moves[-1:])
        if game.moves and not game.is_theirs():
            scene.legal = game.legal()
            scene.spoken = t("legal_moves", names=names_text(game.board, scene.legal))
        rules = t("duel.rules") if len(game.moves) < 4 else ""
        if not game.is_theirs():
            who = self._player(game.turn())
            lead = t("duel.turn_of", who=who) if against == "here" else t("duel.your_turn")
            news = t("duel.moved_" + against, name=last) if game.moves else t("duel.place")
            scene.say(lead, joined([news, rules]))
        elif against == "computer":
            scene.say(t("duel.computers_turn"), rules)
        elif game.is_own_link:
            scene.say(t("duel.friends_turn"), t("duel.own_link"))
        elif self._sent == game.moves:
            scene.say(t("duel.friends_turn"), t("duel.wait"))
            scene.offers, scene.main_offer = [("send-move", t("duel.send_again"))], ""
        else:
            detail = t("duel.send_it" if game.moves else "duel.send_start")
            scene.say(t("duel.send_lead"), detail)
            scene.offers = [("send-move", t("duel.send_move" if game.moves else "duel.send_game"))]
        if self._whole:
            teach(scene, game, self._whole)

    def _tell_end(self, scene: Scene) -> None:
        game, against = self.game, self.game.match.against
        stuck = t("duel.stuck", name=names_text(game.board, game.moves[-1:]))
        offers = [("rematch", t("duel.rematch")), ("look-back", t("duel.look_back"))]
        if against == "here":
            scene.say(t("duel.wins", who=self._player(1 - game.turn())), stuck, "won")
        elif game.is_theirs() and game.goal.score:
            self.show_result(scene, t("duel.you_win"))
            return
        elif game.is_theirs():
            scene.say(t("duel.you_win"), stuck, "won")
            offers = [("send-move", t("duel.send_move"))] * (against == "link") + offers
        else:
            scene.say(t("duel.lost_to_" + against), stuck, "bad")
        if game.goal.score:
            offers[0] = ("try-again", t("duel.try_again"))
        scene.offers = offers

    def _tell_hint(self, scene: Scene) -> None:
        """It is about the player who has to move, who at the end is the loser."""
        game, board = self.game, self.game.board
        scene.trophy, scene.offers = None, [("secret", t("duel.secret"))]
        if winning := self._winning(game.moves):
            scene.winning = winning
            scene.say(t("duel.can_win"), t("rescued_detail", names=names_text(board, winning)))
            return
        kept = self._thrown_away()
        if kept is None:
            scene.say(t("duel.never_had"), t("duel.never_had_detail"))
        else:
            scene.blunder = game.moves[kept]
            scene.noticed = self._winning(game.moves[:kept])[:3]
            better = names_text(board, scene.noticed)
            lead = t("duel.threw", step=kept + 1, name=names_text(board, [game.moves[kept]]))
            scene.say(lead, t("duel.better", names=better))
            if game.match.against != "link":
                label = t("rescue_to", step=kept) if kept else t("rescue_start")
                about = game.route.checksum(len(game.moves))
                scene.offers.append(("rescue", self.priced(label, about)))
        if game.is_over() and not game.goal.score:
            scene.offers.append(("rematch", t("duel.rematch")))

    def _secret(self, scene: Scene) -> Scene:
        """The pairs, just after a winning move: the one that can be made now, the one that was
        missed, or else the other side's."""
        game, moves = self.game, self.game.moves
        kept = len(moves) if self._winning(moves) else self._thrown_away()
        if kept is None:
            moves = moves[: len(moves) % 2]
        else:
            moves = moves[:kept] + (self._winning(moves[:kept])[0],)
        shown = Scene(game.route_of(moves), len(moves))
        shown.data, shown.buttons = scene.data, scene.buttons
        shown.counter = t("duel.moves", n=len(moves))
        shown.links = Pairing(game.board, moves).pairs()
        name = names_text(game.board, moves[-1:])
        detail = t("duel.secret_after", name=name) if moves else t("duel.secret_whole")
        shown.say(t("duel.secret_lead"), detail)
        shown.offers = [("got-it", t("why_done"))]
        return shown
