"""What to tell someone who is filling in a numbered puzzle: a wrong number, or the next step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypedDict

from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Work
from knightcore.reasoning.numbers import ANY_TIER, NumberLogic
from knightcore.reasoning.steps import Point, point, point_of
from knightcore.rules.board import Board, neighbours
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, rules_of, with_rules
from knightcore.rules.reasons import Reason, phrase, status_of

_LONGEST_DRAWN, _MOST_DRAWN = 6, 6  # the jumps of a way, and the ways of one deduction


class Coached(TypedDict):
    """The point of a "wrong" number holds that number. That of a "fact" or a "search" holds the
    numbers to write. For "impossible" and "unknown" it is the solver's reason."""

    about: Literal["wrong", "fact", "search", "impossible", "unknown"]
    point: Point
    between: tuple[int, int]  # the known numbers below and above the first to write, or 0


def coach(
    puzzle: Position,
    written: list[tuple[int, int]],
    favoured: str,
    judge: Callable[[Position], Work[Outcome]],
) -> Work[Coached]:
    """`written` holds steps and their cells, in the order of writing. `favoured` is the key of a
    deduction, such as "doors_two", to give before an easier one."""
    known = dict(rules_of(puzzle).cell_at)
    answer = yield from judge(puzzle)
    for step, cell in written:
        if isinstance(answer, Reason):
            break
        known[step] = cell
        if answer[step - 1] != cell:  # the puzzle may have another answer
            answer = yield from judge(with_rules(puzzle, clues=list(known.items())))
            if status_of(answer) == "impossible":
                wrong = point(_placing(puzzle.board, step, cell), [cell], (), [(step, cell)])
                return {"about": "wrong", "point": wrong, "between": (0, 0)}
    if isinstance(answer, Reason):
        about: Any = status_of(answer)
        return {"about": about, "point": point_of(answer), "between": (0, 0)}
    near = written[-1][0] if written else 1
    fact = yield from _easiest(puzzle.board, known, near, favoured)
    found = fact or _from_answer(puzzle.board, known, answer)
    step = found["numbers"][0][0]
    below = max([n for n in known if n < step] or [0])
    above = min([n for n in known if n > step] or [0])
    if fact and not fact["links"]:
        found = point(fact["said"], fact["cells"], _drawn(puzzle.board, known, fact, below, above))
        found["numbers"] = fact["numbers"]
    return {"about": "fact" if fact else "search", "point": found, "between": (below, above)}


def _placing(board: Board, step: int, cell: int) -> Any:
    return phrase("number_given", step=step, name=cell_name(board, cell))


def _easiest(board: Board, known: dict[int, int], near: int, favoured: str) -> Work[Point | None]:
    """Among equally easy facts, the one nearest to the number that was last written."""
    logic, easiest = NumberLogic(board), None
    for tier in range(1, ANY_TIER + 1):
        facts = sorted(
            [fact for fact in logic.facts(known, tier) if fact["numbers"]],
            key=lambda fact: (min([abs(n - near) for n, _ in fact["numbers"]]), fact["cells"]),
        )
        for fact in facts:
            if not favoured or fact["said"]["key"] == favoured:
                return fact
            easiest = easiest or fact
        yield
    return easiest


def _from_answer(board: Board, known: dict[int, int], answer: Sequence[int]) -> Point:
    missing = [step for step in range(1, len(answer) + 1) if step not in known]
    step = next((n for n in missing if n - 1 in known or n + 1 in known), missing[0])
    cell = int(answer[step - 1])
    return point(_placing(board, step, cell), [cell], (), [(step, cell)])


def _ways(
    board: Board, way: list[int], end: int, jumps: int, taken: set[int]
) -> Iterator[list[int]]:
    for cell in neighbours(board, way[-1]):
        if jumps == 1 and cell == end:
            yield way + [cell]
        elif jumps > 1 and cell != end and cell not in taken and cell not in way:
            yield from _ways(board, way + [cell], end, jumps - 1, taken)


def _drawn(
    board: Board, known: dict[int, int], fact: Point, below: int, above: int
) -> list[tuple[int, int]]:
    """The ways that a fact speaks of: those across a gap, or one from its nearer end."""
    (step, cell), taken = fact["numbers"][0], set(known.values())
    if fact["said"]["key"] == "gap_agrees" and below and above and above - below <= _LONGEST_DRAWN:
        start, end, jumps, most = known[below], known[above], above - below, _MOST_DRAWN
    else:
        jumps, anchor = min([(abs(step - n), n) for n in (below, above) if n])
        start, end, most = known[anchor], cell, int(jumps <= _LONGEST_DRAWN)
    ways = [way for _, way in zip(range(most), _ways(board, [start], end, jumps, taken))]
    return sorted({link for way in ways for link in zip(way, way[1:])})
