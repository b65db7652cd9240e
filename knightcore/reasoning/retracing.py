"""How far back a lost game must go, when only its black squares are known and not their order."""

from typing import TypeAlias, TypedDict

from knightcore.jobs.slices import Work
from knightcore.reasoning.losing_move import Judge
from knightcore.rules.board import Board, hole_cells, neighbours, with_holes
from knightcore.rules.position import Position, assembled
from knightcore.rules.reasons import Status, status_of
from knightcore.rules.ruleset import Rules

_MOST_MOMENTS = 250

_Moment: TypeAlias = tuple[frozenset[int], int]  # the squares before the knight's, and its own


class Retraced(TypedDict):
    """What is known of a copied game. It holds for every order of moves that fits the board."""

    fits: bool  # whether any order does
    least: int  # moves to undo; with fewer, the game stays lost
    enough: int | None  # moves after which it can be won
    landing: tuple[list[int], int] | None  # the moment after `enough`, if there is just one
    known: list[int]  # the squares before the knight's, going back, as far as they are certain
    choices: list[int]  # for the square before those
    first: int | None  # the game's start, if that is known and can win


def _standing(board: Board, taken: frozenset[int], head: int, last: int | None = None) -> Position:
    return assembled(with_holes(board, taken), Rules(last=last), [head])


def retrace(
    board: Board, now: _Moment, start: int | None, trail: list[int], judge: Judge
) -> Work[Retraced]:
    """`start` and `trail`, the squares before the knight's going back, are from the player."""
    whole = frozenset(range(board.rows * board.cols))

    def fits(moment: _Moment) -> Work[bool]:
        black, head = moment
        if not black or (start is not None and start not in black):
            return not black and start in (None, head)
        back = _standing(board, whole - black - {head}, head, start)
        return status_of((yield from judge(back))) != "impossible"

    def verdict(moment: _Moment) -> Work[Status]:
        onward = _standing(board, hole_cells(board) | moment[0], moment[1])
        return status_of((yield from judge(onward)))

    found: Retraced = {
        "fits": (yield from fits(now)),
        "least": 1,
        "enough": None,
        "landing": None,
        "known": [],
        "choices": [],
        "first": None,
    }
    moments, undone, allowance = [now] if found["fits"] else [], 0, _MOST_MOMENTS
    while moments and moments[0][0] and allowance > 0:
        earlier = {
            (black - {cell}, cell)
            for black, head in moments
            for cell in neighbours(board, head)
            if cell in black and trail[undone : undone + 1] in ([], [cell])
        }
        moments, verdicts = [], []
        for moment in earlier:
            if (yield from fits(moment)):
                moments.append(moment)
                verdicts.append((yield from verdict(moment)))
        undone, allowance = undone + 1, allowance - (len(earlier) if found["choices"] else 0)
        if len(moments) == 1 and not found["choices"]:
            found["known"].append(moments[0][1])
        elif not found["choices"]:
            found["choices"] = sorted(head for _, head in moments)
        if set(verdicts) == {"impossible"}:
            found["least"] = undone + 1
        elif set(verdicts) == {"solved"}:
            found["enough"] = undone
            if len(moments) == 1:
                found["landing"] = (sorted(moments[0][0]), moments[0][1])
            break
    if start is not None and (yield from verdict((frozenset(), start))) == "solved":
        found["first"] = start
    return found
