"""The exact solver's way in: from a position to a tour or a proof."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from knightcore.exact.cover import Contradiction
from knightcore.exact.cycle import GaveUp, find_cycle
from knightcore.exact.graph import Graph
from knightcore.exact.proofs import short_proof
from knightcore.exact.survey import Survey
from knightcore.jobs.chance import chance
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.board import hole_cells
from knightcore.rules.position import (
    Position,
    cells_of,
    is_won,
    last_of,
    rules_of,
    with_cells,
    with_rules,
)
from knightcore.rules.reasons import Reason, cells_in, phrase_of, status_of
from knightcore.rules.ruleset import ENDINGS
from knightcore.rules.theorems import refute

Outcome: TypeAlias = Sequence[int] | Reason  # a tour's cells, or why there is none
Strategy: TypeAlias = Callable[[Position, int, Progress], Work[Outcome]]

MAX_VERTICES = 65_536

# These proofs speak of the knight and the last square, which are swapped when going backwards.
_TOLD_FORWARDS = ("colour", "cut_off", "two_ends")


def solve_exactly(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    """Any position, without numpy. It is quick up to a few thousand free squares."""
    return decide(position, seed, progress, _prove_or_finish, Survey)


def decide(
    position: Position,
    seed: int,
    progress: Progress,
    solver: Strategy,
    survey: Callable[[Position], Survey],
) -> Work[Outcome]:
    """Settles what a theorem can, and gives the rest to `solver`.

    A closed tour, or one with only its last square set, is first given a start to work from.
    """
    rules_of(position).require("exact", ENDINGS)
    board, last = position.board, last_of(position)
    if is_won(position):
        return cells_of(position)
    if reason := refute(position):
        return reason
    if cells_of(position) or (last is None and not position.closed):
        return (yield from solver(position, seed, progress))
    if board.holes and (reason := short_proof(survey(position))):
        return reason
    # Go backwards from the last square. A closed tour passes every square, so any will do.
    first = last
    if first is None:
        first = next(cell for cell in range(len(board.holes) + 1) if cell not in hole_cells(board))
    turned = with_cells(with_rules(position, last=None), [first])
    outcome = yield from decide(turned, seed, progress, solver, survey)
    if last is None or status_of(outcome) == "unknown":
        return outcome
    if isinstance(outcome, Reason) and outcome.code not in _TOLD_FORWARDS:
        is_of_this_end = phrase_of(outcome)["key"] == "exhausted"
        return Reason("exhausted_ending", board, cells_in(outcome)) if is_of_this_end else outcome
    if isinstance(outcome, Reason):
        return Reason("colour_end" if outcome.code == "colour" else "end_never", board, [last])
    return outcome[::-1]


def _prove_or_finish(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    survey = Survey(position)
    if reason := short_proof(survey):
        return reason
    yield
    rest = yield from finish_exactly(position, survey.cells(), seed, progress)
    return rest if isinstance(rest, Reason) else list(cells_of(position)) + rest


def finish_exactly(
    position: Position, free: list[int], seed: int, progress: Progress
) -> Work[list[int] | Reason]:
    """The free cells in visiting order, for a position that `short_proof` let pass."""
    if len(free) == 1:
        return free
    draw = chance(seed)
    graph = Graph(position, free)
    yield from graph.build(draw)
    progress.links = lambda: graph.links(progress.cover() if progress.cover else [])
    try:
        cycle = yield from find_cycle(graph.cover(), draw, progress)
    except GaveUp:
        return Reason("too_big", position.board)
    if cycle is None:
        starved = yield from _starved_cells(position, graph)
        key = "exhausted_ending" if rules_of(position).beyond() else "exhausted"
        return Reason("starved" if starved else key, position.board, starved or free)
    return [graph.cells[vertex] for vertex in graph.path(cycle)[-len(free) :]]


def _starved_cells(position: Position, graph: Graph) -> Work[list[int]]:
    """A set of squares whose neighbours cannot give each a way in and a way out, if any."""
    found = []
    for colour in (0, 1):
        cover = graph.cover()
        try:
            yield from cover.complete(v for v, side in enumerate(cover.side) if side == colour)
        except Contradiction as stuck:
            cells = [graph.cells[v] for v in stuck.where if v < len(graph.cells)]
            # A dummy in the set is the way home, which competes for the same neighbours.
            has_dummy = len(cells) < len(stuck.where)
            if has_dummy and position.closed:
                cells.append(cells_of(position)[0])
            if cells:
                found.append((has_dummy, len(cells), sorted(set(cells))))
    return min(found)[2] if found else []
