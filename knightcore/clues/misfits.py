"""Clues that plainly cannot fit, each with a reason that names them."""

from knightcore.rules.board import Board, is_dark, neighbours, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, rules_of
from knightcore.rules.reasons import Reason


def known_steps(position: Position) -> dict[int, int]:
    """The cell of each step that the route or a rule gives."""
    rules = rules_of(position)
    known = {} if rules.last is None else {tour_length(position.board): rules.last}
    known.update(rules.cell_at)
    known.update(dict(enumerate(cells_of(position), 1)))
    return known


def misfit(position: Position) -> Reason | None:
    board, rules, route = position.board, rules_of(position), cells_of(position)
    total, given = tour_length(board), list(rules.clues)
    for step, cell in given:
        if step > total:
            return Reason("clue_past", board, [cell], step=step, total=total)
    if rules.last is not None:
        given.append((total, rules.last))
    if reason := _clash(board, given):
        return reason
    for step, cell in given:
        if step <= len(route) and route[step - 1] != cell:
            taken = cell_name(board, route[step - 1])
            return Reason("clue_missed", board, [cell], step=step, taken=taken)
        if step > len(route) and cell in route:
            return Reason("clue_taken", board, [cell], step=step, by=list(route).index(cell) + 1)
    ahead = [each for each in given if each[0] > len(route)]
    return _clash(board, [(len(route), route[-1])] + ahead[:1]) if route else None


def _clash(board: Board, given: list[tuple[int, int]]) -> Reason | None:
    step_on: dict[int, int] = {}
    for step, cell in given:
        if step_on.setdefault(cell, step) != step:
            return Reason("clue_shared", board, [cell], a=step_on[cell], b=step)
    for (a, first), (b, second) in zip(given, given[1:]):
        key = None
        if (is_dark(board, first) != is_dark(board, second)) != (b - a) % 2:
            key = "clue_colour_other" if (b - a) % 2 else "clue_colour_same"
        elif not _is_within(board, first, second, b - a):
            key = "clue_far"
        if key:
            x, y = cell_name(board, first), cell_name(board, second)
            return Reason(key, board, [first, second], a=a, b=b, x=x, y=y)
    return None


def _is_within(board: Board, first: int, second: int, jumps: int) -> bool:
    reached, rim = {first}, {first}
    for _ in range(jumps):
        if second in reached:
            break
        rim = {other for cell in rim for other in neighbours(board, cell)} - reached
        reached |= rim
    return second in reached
