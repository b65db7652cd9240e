"""The move that a player should see in a position, and why."""

from collections.abc import Sequence

from knightcore.clues.misfits import known_steps, misfit
from knightcore.exact.ends import shades, why_not_last
from knightcore.jobs.slices import Work
from knightcore.reasoning.links import MOST_TAKEN, Deduction, facts_in, including
from knightcore.reasoning.losing_move import Judge, find_loss
from knightcore.reasoning.numbers import ANY_TIER, NumberLogic
from knightcore.reasoning.steps import Point, point, point_of
from knightcore.rules.board import hole_cells, is_dark, is_move, neighbours, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, is_won, last_of, rules_of, with_cells
from knightcore.rules.reasons import Reason, Status, leans_on, phrase, status_of
from knightcore.rules.ruleset import ENDINGS

_MOST_COMPARED = 2500  # free squares; with more, the solver's own next move is taken
_SELF_EVIDENT = (
    "colour",
    "cut_off",
    "two_ends",
    "end",
    "clue",
)  # reasons that need no further steps


class Insight:
    """`cell` is a winning move or, in a lost game, the one that lost it, after `kept` squares."""

    def __init__(self, status: Status, steps: list[Point], deduced: bool = False) -> None:
        self.status, self.steps, self.deduced = status, steps, deduced
        self.cell: int | None = None
        self.kept: int | None = None
        self.about: int | None = None  # the squares that the steps speak of, if not all
        self.notice: Point | None = None  # what to look at, short of the winning move itself


def explain(position: Position, judge: Judge) -> Work[Insight]:
    if is_won(position):
        return Insight("solved", [])
    outcome = yield from judge(position)
    if not isinstance(outcome, Reason) and rules_of(position).clues:
        return (yield from _next_number(position, outcome))
    if not isinstance(outcome, Reason):
        return (yield from _winning_move(position, outcome, judge))
    if status_of(outcome) == "unknown":
        return Insight("unknown", [point_of(outcome)])
    kept, best, loss = yield from find_loss(position, outcome, judge)
    if isinstance(best, Reason):  # no start can win, or the losing move is not known
        reason = outcome if kept is None else best
        insight = Insight("impossible", [point_of(reason)], _is_self_evident(reason))
        insight.about = kept
        return insight
    assert kept is not None and isinstance(loss, Reason)
    route = cells_of(position)
    insight = yield from why_lost(with_cells(position, route[: kept + 1]), loss)
    insight.cell, insight.kept, insight.about = route[kept], kept, kept + 1
    return insight


def _is_self_evident(reason: Reason) -> bool:
    return reason.code in _SELF_EVIDENT and point_of(reason)["said"]["key"] != "end_never"


def _can_deduce(position: Position) -> bool:
    is_plain = not rules_of(position).beyond(ENDINGS)
    return is_plain and 0 < len(cells_of(position)) <= MOST_TAKEN - len(position.board.holes)


def _with_colours(position: Position, steps: list[Point]) -> list[Point]:
    """Steps that use the last square's colour begin by showing it. They count from the knight's
    moves, because a visited square no longer shows its colour."""
    if not any(leans_on(step["said"], ("why_ends_dark", "why_ends_light")) for step in steps):
        return steps
    board, route = position.board, cells_of(position)
    said = phrase(
        "colours_alternate",
        step=len(route) + 1,
        next=phrase("light" if is_dark(board, route[-1]) else "dark"),
        total=tour_length(board),
        last=shades(position)[1],
    )
    return [point(said, sorted(cell for _, cell in ranked_moves(position)))] + steps


def _pencilled(position: Position, wanted: int) -> Work[list[Point] | None]:
    """The facts of a numbered puzzle that lead to this step, or to a clash on the way."""
    logic, known = NumberLogic(position.board), known_steps(position)
    facts = yield from logic.chain(known, wanted, ANY_TIER)
    return (yield from logic.needed(known, facts)) if facts else None


def _next_number(position: Position, tour: Sequence[int]) -> Work[Insight]:
    step = len(cells_of(position)) + 1
    move, name = tour[step - 1], cell_name(position.board, tour[step - 1])
    if step in known_steps(position):
        steps: list[Point] | None = [point(phrase("number_given", step=step, name=name), [move])]
    else:
        steps = yield from _pencilled(position, step)
    guess = [point(phrase("search_wins", name=name), [move])]
    insight = Insight("solved", steps or guess, bool(steps))
    insight.cell, insight.notice = move, steps[0] if steps else None
    return insight


def _after(position: Position, steps: list[Point], is_played: bool = True) -> list[Point]:
    """The same steps, opening with the move that they follow from. A move that is only supposed
    is drawn, since the board does not show it."""
    route, first = cells_of(position), steps[0]
    name = cell_name(position.board, route[-1])
    said = phrase("after" if is_played else "suppose", name=name, said=first["said"])
    links = first["links"] if is_played else [(route[-2], route[-1])] + first["links"]
    return [point(said, including(first["cells"], route[-1:]), links, first["numbers"])] + steps[1:]


def _deduced(position: Position, is_for_newcomer: bool = False) -> Work[list[Point] | None]:
    if rules_of(position).clues:
        return None if misfit(position) else (yield from _pencilled(position, 0))
    if not _can_deduce(position) or len(cells_of(position)) == tour_length(position.board):
        return None
    return (yield from Deduction(position).refutation(is_for_newcomer))


def why_lost(position: Position, reason: Reason, is_by_last_move: bool = True) -> Work[Insight]:
    """For a position with a route, which the solver has found lost for this reason."""
    steps = yield from _deduced(position, is_for_newcomer=True)
    is_evident = _is_self_evident(reason)
    if steps and (len(steps) == 1 or not is_evident):
        steps = _after(position, steps) if is_by_last_move else steps
        return Insight("impossible", _with_colours(position, steps), True)
    told = point_of(reason)
    if reason.code == "two_ends":  # each has one way in
        gone, board = set(cells_of(position)[:-1]), position.board
        told["links"] = [
            (a, b) for a in told["cells"] for b in neighbours(board, a) if b not in gone
        ]
    if told["said"]["key"] == "wrong_end":
        _split_off_why(position, told)
    if reason.code == "theorem" or told["said"]["key"] == "colour_start":
        return Insight("impossible", [told], is_evident)
    if not is_evident:
        told = point(phrase("only_search"), cells_of(position)[-1:])
    steps = _after(position, [told]) if is_by_last_move else [told]
    return Insight("impossible", _with_colours(position, steps), is_evident)


def _split_off_why(position: Position, told: Point) -> None:
    """The solver's sentence holds the whole colour rule, which is a step of its own here."""
    why, last = why_not_last(position, told["cells"][0]), last_of(position)
    told["said"] = phrase("wrong_end", names=told["said"]["values"]["names"], why=why)
    if last is not None and leans_on(told["said"], ("why_other_last",)):
        told["cells"] = including(told["cells"], [last])


def ranked_moves(position: Position) -> list[tuple[int, int]]:
    """Each legal move or start after its number of ways on, fewest first."""
    board, route = position.board, cells_of(position)
    taken = set(route) | set(hole_cells(board))
    moves = neighbours(board, route[-1]) if route else range(board.rows * board.cols)
    return sorted(
        (sum(other not in taken for other in neighbours(board, cell)), cell)
        for cell in moves
        if cell not in taken
    )


def played(position: Position, cell: int) -> Position:
    return with_cells(position, list(cells_of(position)) + [cell])


def _winning_move(position: Position, tour: Sequence[int], judge: Judge) -> Work[Insight]:
    """Chooses a winning move, and says why it wins.

    With few squares left, the move depends only on the position, and not on the `tour` that
    happened to be found. So the page and the library give the same hint.
    """
    board, route = position.board, cells_of(position)
    move = tour[len(route)]
    is_plain = not rules_of(position).beyond(ENDINGS)
    is_compared = is_plain and tour_length(board) - len(route) <= _MOST_COMPARED
    if not (_can_deduce(position) or (is_compared and not route)):
        insight = Insight(
            "solved", [point(phrase("search_wins", name=cell_name(board, move)), [move])]
        )
        insight.cell = move
        return insight
    ranked = ranked_moves(position)
    losers: dict[int, list[Point]] = {}
    if route:
        for _, cell in ranked:
            if cell != move and (steps := (yield from _deduced(played(position, cell)))):
                losers[cell] = steps
            yield
    lost = set(losers)
    if is_compared:
        for _, cell in ranked:
            if cell == move:
                break
            status = (
                "impossible"
                if cell in lost
                else status_of((yield from judge(played(position, cell))))
            )
            if status == "solved":
                move = cell
                break
            lost.update([cell] * (status == "impossible"))
    name, onward = cell_name(board, move), next(ways for ways, cell in ranked if cell == move)
    if route and len(losers) == len(ranked) - 1:
        steps = yield from _only_move(position, move, losers)
        insight = Insight("solved", _with_colours(position, steps), True)
        insight.notice = _warning(position, losers) if losers else steps[0]
    else:
        fewest = ranked[0][0]
        all_lose = all(cell in lost for ways, cell in ranked if ways == fewest)
        key = "fewest_wins" if onward == fewest else "fewest_loses" if all_lose else "search_wins"
        insight = Insight("solved", [point(phrase(key, name=name, n=fewest), [move])])
    if route and onward == 1 and len(ranked) > 1:
        insight.notice = point(phrase("one_way_left", name=name), [move])
    insight.cell = move
    return insight


def _easiest_first(losers: dict[int, list[Point]]) -> list[int]:
    return sorted(losers, key=lambda cell: (len(losers[cell]), cell))


def _warning(position: Position, losers: dict[int, list[Point]]) -> Point:
    """A first hint at an only move: the losing move that is easiest to see through."""
    cell = _easiest_first(losers)[0]
    steps = losers[cell]
    if len(steps) > 1:
        spot = steps[-1]["cells"][0]
        if is_move(position.board, cells_of(position)[-1], spot):
            # The knight can jump there now, and the player would take it for a second bad move.
            steps = [point(phrase("trouble_ahead"), [])]
        else:
            steps = [point(phrase("trouble_at", name=cell_name(position.board, spot)), [spot])]
    return _after(played(position, cell), steps, is_played=False)[0]


def _only_move(position: Position, move: int, losers: dict[int, list[Point]]) -> Work[list[Point]]:
    """Either the links force the move, or each of the others is refuted: whichever is shorter."""
    name = cell_name(position.board, move)
    if not losers:
        return [point(phrase("only_legal", name=name), [move])]
    steps: list[Point] = []
    for cell in _easiest_first(losers):
        steps += _after(played(position, cell), losers[cell], is_played=False)
    direct = yield from Deduction(position).forced_move()
    if direct and facts_in(direct) <= facts_in(steps):
        steps = direct
    return steps + [point(phrase("only_move", name=name), [move])]
