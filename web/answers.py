"""Answers the questions about a position. The worker and the page's own interpreter both run it."""

from collections.abc import Callable, Sequence

from knightcore.clues.clashing import narrow_blame
from knightcore.clues.search import clued_tours, solve_clues
from knightcore.exact.finish import Outcome, Strategy, solve_exactly
from knightcore.jobs.slices import Progress, T, Work
from knightcore.reasoning.coaching import coach
from knightcore.reasoning.insight import Insight, explain, played, ranked_moves, why_lost
from knightcore.reasoning.retracing import Retraced, retrace
from knightcore.reasoning.steps import Point, point, point_of
from knightcore.rules.board import hole_cells, with_holes
from knightcore.rules.position import Position, cells_of, rules_of, with_cells
from knightcore.rules.reasons import Reason, Status, out_of_time, phrase, phrase_of, status_of
from knightcore.rules.ruleset import ENDINGS
from web.protocol import Answer, Explained, Furthest, Judged, Question, Retrace, TrackData, Weighed

_PATIENCE = 15.0  # seconds of work on one position
_MOVE_PATIENCE, _ONLY_PATIENCE = 2.0, 5.0


def solve_lightly(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    """Without numpy."""
    return (solve_clues if rules_of(position).clues else solve_exactly)(position, seed, progress)


class Adviser:
    def __init__(
        self, solver: Strategy, track: Callable[[Position], TrackData], now: Callable[[], float]
    ) -> None:
        self._solver, self._track, self._now = solver, track, now
        self._last: tuple[Position, Sequence[int]] | None = None

    def answer(self, question: Question, position: Position) -> Work[Answer]:
        if question["op"] == "judge":
            return self._verdict(position, question["whole"], question["seed"])
        if question["op"] == "explain":
            return self.explain(position, question["given"])
        if question["op"] == "coach":
            return coach(position, question["written"], question["favoured"], self._judge)
        if question["op"] == "weigh":
            return self._weigh(position)
        if question["op"] == "longest":
            return self._longest(position)
        return self._retrace(position, question)

    def within(self, seconds: float, work: Work[T]) -> Work[T | None]:
        """The work's answer, or None once it has had this long. Pauses do not count."""
        while seconds > 0:
            began = self._now()
            try:
                next(work)
            except StopIteration as stop:
                value: T = stop.value
                return value
            seconds -= self._now() - began
            yield
        return None

    def _judge(
        self, position: Position, seconds: float = _PATIENCE, seed: int = 0
    ) -> Work[Outcome]:
        """A player who follows the hints stays on the last tour, so each answer comes at once."""
        rules, route = with_cells(position, ()), cells_of(position)
        if (
            not seed
            and self._last
            and self._last[0] == rules
            and _begins_with(self._last[1], route)
        ):
            return self._last[1]
        outcome = yield from self.within(seconds, self._solver(position, seed, Progress()))
        if outcome is None:
            return out_of_time(position.board, seconds)
        if not isinstance(outcome, Reason):
            self._last = (rules, outcome)
        return outcome

    def _verdict(self, position: Position, whole: bool, seed: int) -> Work[Judged]:
        outcome = yield from self._judge(position, seed=seed)
        if isinstance(outcome, Reason):
            reason = yield from self._blamed(position, outcome)
            return {"status": status_of(outcome), "reason": reason}
        verdict: Judged = {"status": "solved", "reason": None}
        if whole:
            verdict["track"] = self._track(with_cells(position, outcome))
        if rules_of(position).clues and not rules_of(position).beyond(ENDINGS + ("clues",)):
            is_only = yield from self.within(_ONLY_PATIENCE, self._is_only(position, outcome))
            if is_only is not None:
                verdict["is_only"] = is_only
        return verdict

    def _blamed(self, position: Position, reason: Reason) -> Work[Point]:
        """Where only a search shows that no tour fits some clues, the few that clash."""
        rules = rules_of(position)
        is_plain = not (cells_of(position) or rules.beyond(ENDINGS + ("clues",)))
        if phrase_of(reason)["key"] != "exhausted_clues" or not is_plain:
            return point_of(reason)
        blamed = list(rules.clues)
        yield from self.within(_ONLY_PATIENCE, narrow_blame(position, blamed))
        numbers = ", ".join([str(step) for step, _ in blamed])
        return point(phrase("clues_clash", numbers=numbers), [cell for _, cell in blamed])

    def _is_only(self, position: Position, answer: Sequence[int]) -> Work[bool]:
        """With few clues, a fresh search finds another answer sooner than a complete one."""
        bare = with_cells(position, ())
        other = yield from self._solver(bare, 1, Progress())
        if isinstance(other, Reason) or list(other) != list(answer):
            return False
        for tour in clued_tours(bare, Progress()):
            if tour and list(tour) != list(answer):
                return False
            yield
        return True

    def _longest(self, position: Position) -> Work[Furthest]:
        from knightcore.exact.longest import Best, furthest

        best = Best(position)
        yield from self.within(_MOVE_PATIENCE, furthest(position, best, self._solver))
        return {"track": self._track(with_cells(position, best.cells)), "is_proved": best.is_proved}

    def explain(self, position: Position, given: int) -> Work[Explained]:
        found: Insight = yield from explain(position, self._judge)
        if given and found.status == "impossible" and (found.kept or 0) < given:
            handed = with_cells(position, cells_of(position)[:given])
            outcome = yield from self._judge(handed)
            if isinstance(outcome, Reason) and status_of(outcome) == "impossible":
                found = yield from why_lost(handed, outcome, is_by_last_move=False)
                found.about = given
        return {
            "status": found.status,
            "cell": found.cell,
            "kept": found.kept,
            "about": len(cells_of(position)) if found.about is None else found.about,
            "deduced": found.deduced,
            "steps": found.steps,
            "notice": found.notice,
        }

    def _weigh(self, position: Position) -> Work[Weighed]:
        moves: list[tuple[int, Status]] = []
        followed = self._last
        for _, cell in ranked_moves(position):
            outcome = yield from self._judge(played(position, cell), _MOVE_PATIENCE)
            moves.append((cell, status_of(outcome)))
            self._last = followed
        return {"moves": moves}

    def _retrace(self, position: Position, asked: Retrace) -> Work[Retraced]:
        board, black = position.board, frozenset(asked["black"])
        now = (black, cells_of(position)[0])
        whole = with_holes(board, hole_cells(board) - black)
        return retrace(whole, now, asked["start"], asked["trail"], self._judge)


def _begins_with(tour: Sequence[int], route: Sequence[int]) -> bool:
    beginning = tour[: len(route)]
    # The worker's long routes are compared as memory, without making a list.
    return beginning == (
        list(route) if isinstance(route, list) or isinstance(tour, list) else route
    )
