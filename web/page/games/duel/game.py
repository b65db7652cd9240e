"""A duel's history. Its state is the route so far, as a tuple of cells."""

from __future__ import annotations

from typing import Any, TypeAlias

from knightcore.rules.board import Board, tour_length
from knightcore.rules.position import Position, with_cells
from web.page.model.game import Game, Parcel, board_fields, names_field
from web.page.model.goals.goal import Goal
from web.page.model.route import Route, route_of
from web.page.model.scene import Scene
from web.page.model.words import names_text, size_text, t

OPPONENTS = ("computer", "here", "link")

Moves: TypeAlias = tuple[int, ...]


class Match:
    """Who is playing. `side` is 0 if the player at this device places the knight, or else 1.
    `number` tells one duel by link from another."""

    def __init__(self, against: str, side: int, strength: str, number: int) -> None:
        self.against, self.side, self.strength, self.number = against, side, strength, number


class DuelGame(Game):
    """The first `fixed` moves have come by link, and cannot be undone."""

    kind = "duel"
    states: list[Moves]

    def __init__(self, board: Board, match: Match, moves: Moves, fixed: int, goal: Goal) -> None:
        super().__init__(moves, goal)
        self.board, self.match, self.fixed = board, match, fixed
        self.states, self.at = [moves[:n] for n in range(fixed, len(moves) + 1)], len(moves) - fixed
        self.is_own_link = False  # the player has opened the link that they sent
        self._blank = route_of(Position(board))
        self._drawn: tuple[Moves, Route] = ((), self._blank)

    @property
    def moves(self) -> Moves:
        return self.states[self.at]

    @property
    def route(self) -> Route:
        if self._drawn[0] != self.moves:
            self._drawn = (self.moves, self.route_of(self.moves))
        return self._drawn[1]

    def route_of(self, moves: Moves) -> Route:
        return route_of(with_cells(self._blank.blank, moves))

    def legal(self) -> list[int]:
        if self.moves:
            return self.route.legal(len(self.moves))
        cells = range(self.board.rows * self.board.cols)
        return [cell for cell in cells if self.route.is_free(cell, 0)]

    def turn(self) -> int:
        return len(self.moves) % 2

    def is_theirs(self) -> bool:
        """Whether the next move is for the computer or a friend elsewhere."""
        return self.match.against != "here" and self.turn() != self.match.side

    def play(self, cell: int) -> None:
        self.is_own_link = False
        self.add_state(self.moves + (cell,))

    def is_over(self) -> bool:
        return not self.legal()

    def is_finished(self) -> bool:
        return self.is_over()

    def is_under_way(self) -> bool:
        """A duel by link is under way as soon as it can be sent."""
        own = len(self.moves) > self.match.side * (self.match.against == "computer")
        return own or self.match.against == "link"

    def follows(self, later: Moves, earlier: Moves) -> bool:
        return later[: len(earlier)] == earlier

    def _step_to(self, places: range) -> int | None:
        """Undo and Redo pass over the computer's turn."""
        for at in places:
            is_own_turn = len(self.states[at]) % 2 == self.match.side
            if self.match.against != "computer" or is_own_turn or at == len(self.states) - 1:
                return at
        return None

    def can_undo(self) -> bool:
        return self._step_to(range(self.at - 1, -1, -1)) is not None

    def undo(self) -> None:
        if (at := self._step_to(range(self.at - 1, -1, -1))) is not None:
            self.go_to(at)

    def redo(self) -> None:
        if (at := self._step_to(range(self.at + 1, len(self.states)))) is not None:
            self.go_to(at)

    def can_restart(self) -> bool:
        return self.match.against != "link" and self.is_under_way()

    def restart(self) -> None:
        if self.can_restart():
            self.add_state(())

    def saved(self) -> dict[str, Any]:
        """Each route is the number of moves that it shares with the one before, then the rest."""
        routes, before, match = [], self.moves[:0], self.match
        for moves in self.states:
            shared = len(before) if self.follows(moves, before) else 0
            routes.append([shared] + list(moves[shared:]))
            before = moves
        played = [match.against, match.side, match.strength, match.number]
        code = self._blank.track.code
        return {"rules": code, "routes": routes, "fixed": self.fixed, "match": played}

    def restore(self, routes: list[list[int]], fixed: int) -> None:
        self.states, self.fixed, before = [], fixed, self.moves[:0]
        for route in routes:
            before = before[: route[0]] + tuple(route[1:])
            self.states.append(before)

    def played_for(self) -> str:
        return "duel"

    def own_title(self) -> str:
        return t("duel.title", size=size_text(self.board))

    def picture(self) -> Scene:
        scene = Scene(self.route, len(self.moves))
        scene.data = {"visited": len(self.moves)}
        scene.counter = t("duel.moves", n=len(self.moves))
        if self.is_over():
            scene.data["winner"] = ("second", "first")[self.turn()]
            if self.match.against == "computer" and self.is_theirs():
                scene.data["won"] = "yes"
        return scene

    def link_identity(self, address: str) -> str:
        if self.match.against != "link":
            return address
        return f"duel {self._blank.track.code} {self.match.number}"

    def met(self, saved: Game) -> Game:
        """A friend's reply is added to the saved game, and an older link changes nothing."""
        if not isinstance(saved, DuelGame) or self.match.against != "link":
            return super().met(saved)
        if self.follows(saved.moves, self.moves):
            saved.is_own_link = saved.moves == self.moves and saved.is_theirs()
            return saved
        if not self.follows(self.moves, saved.moves[: saved.fixed]):
            return self
        saved.states, saved.at, saved.fixed = [self.moves], 0, len(self.moves)
        saved.is_own_link = saved.is_theirs()
        return saved

    def _message(self) -> str:
        size, last = size_text(self.board), names_text(self.board, self.moves[-1:])
        if self.match.against != "link":
            return t("duel.invite_position", size=size)
        if self.is_over():
            return t("duel.sent_win" if self.is_theirs() else "duel.sent_loss", name=last)
        if len(self.moves) > 1:
            return t("duel.sent_move", name=last)
        return t("duel.invite", size=size)

    def parcel(self, is_watch: bool) -> Parcel:
        match, fields = self.match, ["game=duel", board_fields(self.board)]
        if self.moves:
            fields.append("route=" + names_field(self.board, self.moves))
        about = t("shares_position", shown=len(self.moves), total=tour_length(self.board))
        if match.against == "link":
            fields.append(f"against=link&id={match.number}")
            is_early = not self.is_theirs() and not self.is_over()
            about = t("duel.shares_early" if is_early else "duel.shares_reply")
            about = t("duel.shares_end") if self.is_over() else about
        elif match.against == "computer":
            side = ("first", "second")[match.side]
            fields.append(f"against=computer&strength={match.strength}&side={side}")
        picture = Scene(self._blank, 0) if self.goal.score else self.picture()
        parcel = Parcel(picture, self._message(), about, None, "&".join(fields))
        parcel.is_a_message = True
        return parcel
