"""A complete search of a numbered puzzle, which branches where trouble has been."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from knightcore.clues.candidates import Candidates, Jumps, members, shifted
from knightcore.clues.misfits import misfit
from knightcore.exact.cover import Contradiction
from knightcore.exact.finish import Outcome, solve_exactly
from knightcore.exact.restarts import Restarts
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, cells_of, rules_of, with_rules
from knightcore.rules.reasons import Reason, status_of
from knightcore.rules.ruleset import ENDINGS
from knightcore.rules.theorems import refute

Guide: TypeAlias = Callable[[Candidates, int, Jumps, Callable[[], float]], Work[dict[int, float]]]
# For a layer and a place in it, every layer and place that stands or falls with it, itself too.
Twins: TypeAlias = Callable[[int, int], list[tuple[int, int]]]

_FIRST_PATIENCE, _GUIDED_PATIENCE = 100, 4  # dead ends before a restart
_SMALL, _SMALL_UNGUIDED = 64, 6  # a puzzle of up to 64 steps is tried 6 times with no guide
_RESTARTS_PER_GUESS = 3


class ClueSearch:
    def __init__(
        self, position: Position, seed: int, progress: Progress, twins: Twins | None = None
    ) -> None:
        rules_of(position).require("clue search", ENDINGS + ("clues",))
        self.grid = grid = Candidates(position)
        self._twins = twins
        self._before = list(cells_of(position)[:-1])
        self.draw, self._progress = chance(seed), progress
        self._blame = [1.0] * (grid.size + grid.steps)  # of each square, and then each step
        self.leaning: dict[int, float] = {}  # for each bit of the places
        self.root = (grid.start, [grid.whole] * 8)
        self.deepest: list[int] = []  # the layers at their most settled, in the last run
        self.is_complete = False

    def run(self, restarts: Restarts) -> Iterator[list[int] | None]:
        """Each tour, and None at each pause, until the search is complete or is due to restart."""
        grid, stack, fewest, before = self.grid, [self.root], self.grid.steps + 1, self.deepest
        while stack:
            self._progress.attempts += 1
            places, jumps = stack.pop()
            try:
                places, jumps = grid.narrowed(places, jumps)
            except Contradiction as contradiction:
                for each in contradiction.where:
                    self._blame[each] += 1 / len(contradiction.where)
                yield None
                if restarts.dead_end(stack, self.root):
                    return
                continue
            if not stack:
                self.root = (places, jumps)  # all that is known for certain, kept across restarts
            layers = grid.layers(places)
            unsettled = [
                (bin(layer).count("1") / self._blame[grid.size + at], at)
                for at, layer in enumerate(layers)
                if layer & layer - 1
            ]
            if unsettled:
                at = min(unsettled)[1]
                if len(unsettled) < fewest:
                    fewest, self.deepest = len(unsettled), layers
                layer, bit = layers[at], before[at] if before else 0
                if bit & bit - 1 or not bit & layer:  # what went well last time is kept
                    bit = 1 << self._likeliest(at, layer, jumps)
                stack += [(each, jumps) for each in self._branches(places, at, bit)]
                yield None
            else:
                yield self._before + [grid.cell(members(layer)[0]) for layer in layers]
        self.is_complete = True

    def _branches(self, places: int, at: int, bit: int) -> tuple[int, int]:
        """The places if layer `at` is not on that bit, and if it is."""
        grid, place = self.grid, members(bit)[0]
        refused = chosen = places
        for layer, twin in self._twins(at, place) if self._twins else [(at, place)]:
            refused &= ~(1 << twin + grid.size * layer)
            chosen &= ~((grid.whole & ~(1 << twin)) << grid.size * layer)
        return refused, chosen

    def probe(self) -> Work[None]:
        """Rules out each candidate that fails as soon as it is tried."""
        grid, (places, jumps) = self.grid, self.root
        for bit in members(places):
            try:
                if places >> bit & 1:
                    grid.narrowed(places & ~(grid.whole << bit - bit % grid.size) | 1 << bit, jumps)
            except Contradiction:
                try:
                    places, jumps = grid.narrowed(places ^ 1 << bit, jumps)
                except Contradiction:
                    return  # the search finds that at once
                self.root = (places, jumps)
            yield

    def _likeliest(self, at: int, layer: int, jumps: Jumps) -> int:
        """With no guide, the square that has few ways left and has been hard to cover."""
        grid, draw, blame = self.grid, self.draw, self._blame
        if self.leaning:
            return max(members(layer), key=lambda place: self.leaning[grid.size * at + place])
        links = [jumps[d] | shifted(jumps[d ^ 4], grid.offsets[d ^ 4]) for d in range(8)]
        return min(
            members(layer),
            key=lambda place: (sum([n >> place & 1 for n in links]) + 2 * draw()) / blame[place],
        )


def clued_tours(position: Position, progress: Progress) -> Iterator[Sequence[int] | None]:
    """Every tour, in no order, with None wherever the work can pause."""
    if not (misfit(position) or refute(position)):
        yield from ClueSearch(position, 0, progress).run(Restarts(float("inf"), 1))


def solve_clues(
    position: Position, seed: int, progress: Progress, guide: Guide | None = None
) -> Work[Outcome]:
    if reason := misfit(position) or refute(position):
        return reason
    search, restarts, runs = ClueSearch(position, seed, progress), Restarts(_FIRST_PATIENCE, 5), 0
    unguided = 0 if search.grid.steps > _SMALL else _SMALL_UNGUIDED
    while True:
        for tour in search.run(restarts):
            if tour:
                return tour
            yield
        if not runs:
            bare = yield from solve_exactly(with_rules(position, clues=()), seed, Progress())
            if status_of(bare) == "impossible":
                return bare
        if search.is_complete:
            clued = [cell for _, cell in rules_of(position).clues]
            return Reason("exhausted_clues", position.board, clued)
        guesses, since = divmod(runs - unguided, _RESTARTS_PER_GUESS)
        runs += 1
        if guide and guesses >= 0:
            # Every few guesses, one run is long enough to finish a proof.
            restarts.allow(_GUIDED_PATIENCE * (1 + (guesses % 4 == 3 and since == 1) * runs))
        if guide and guesses >= 0 and not since:
            if guesses == 1:
                yield from search.probe()
            search.deepest = []
            search.leaning = yield from guide(
                search.grid, search.root[0], search.root[1], search.draw
            )
