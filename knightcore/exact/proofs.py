"""Short proofs that a player can follow, for a position that is not won."""

from knightcore.exact.ends import possible_lasts, shades, why_not_last
from knightcore.exact.survey import Survey
from knightcore.rules.board import dark_squares, is_dark, is_move, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import cells_of, last_of
from knightcore.rules.reasons import MOST_MARKED, Reason, phrase


def short_proof(survey: Survey) -> Reason | None:
    return (
        _broken_rule(survey)
        or _dead_ends(survey)
        or _cut_off(survey)
        or _colours(survey)
        or _trapped(survey)
    )


def stranding(survey: Survey) -> Reason | None:
    """Only the proofs that the pruning searches use."""
    return _broken_rule(survey) or _dead_ends(survey) or _colours(survey)


def _broken_rule(survey: Survey) -> Reason | None:
    position, free = survey.position, survey.free
    board, route, last = position.board, cells_of(position), last_of(position)
    if not route:
        return None
    if last is not None and position.closed and not is_move(board, route[0], last):
        return Reason("end_far", board, [last])
    if last is not None and not free[last]:
        return Reason("end_taken", board, [last])
    if position.closed and not any(free[cell] for cell in survey.around(route[0])):
        return Reason("cut_off_home", board, [route[0]])
    if not any(free[cell] for cell in survey.around(route[-1])):
        return Reason("stuck", board, survey.cells(MOST_MARKED), head=cell_name(board, route[-1]))
    return None


def _dead_ends(survey: Survey) -> Reason | None:
    """Squares with no way in, and squares with one, which have to be an end of the tour."""
    position, around = survey.position, survey.around
    board, route = position.board, cells_of(position)
    free, head = survey.free, route[-1] if route else -1
    shut: list[int] = []
    ends: list[int] = []
    for cell in survey.suspects():
        ways = 0
        for other in around(cell):
            ways += free[other] or other == head
            if ways == 2:
                break
        else:
            (ends if ways else shut).append(cell)
    if shut and tour_length(board) > 1:
        return Reason("cut_off" if route else "cut_off_apart", board, shut[:MOST_MARKED])
    if not route:
        return Reason("three_ends", board, ends[:3]) if len(ends) > 2 else None
    if len(ends) > 1:
        return Reason("two_ends", board, ends[:2])
    if ends and (why := why_not_last(position, ends[0])):
        if why["key"].startswith("why_ends"):
            first, last = shades(position)
            why = phrase("why_colours", first=first, last=last)
        return _colours(survey) or Reason("wrong_end", board, ends, why=why)
    return None


def _trapped(survey: Survey) -> Reason | None:
    """A square whose only way in is from the knight: it is next, and nothing can follow it."""
    route, free = cells_of(survey.position), survey.free
    if not route or survey.left <= 1:
        return None
    for cell in survey.around(route[-1]):
        if free[cell] and not any(free[other] for other in survey.around(cell)):
            return Reason("trapped", survey.position.board, [cell])
    return None


def _cut_off(survey: Survey) -> Reason | None:
    route = cells_of(survey.position)
    beyond = survey.unreached(route[-1] if route else survey.cells(1)[0])
    key = "cut_off" if route else "cut_off_apart"
    return Reason(key, survey.position.board, beyond) if beyond else None


def _colours(survey: Survey) -> Reason | None:
    position = survey.position
    board, route, last = position.board, cells_of(position), last_of(position)
    dark = dark_squares(board)
    if position.closed and tour_length(board) % 2:
        return Reason("colour_closed", board, light=tour_length(board) - dark, dark=dark)
    if route:
        dark -= (len(route) + is_dark(board, route[0])) // 2
    light = survey.left - dark
    # The next square is of the other colour than the head, so that colour may lead by one.
    leads = (-1, 0, 1) if not route else (-1, 0) if is_dark(board, route[-1]) else (0, 1)
    if dark - light not in leads:
        dark_short = dark - light < leads[0]
        scarce = (cell for cell in survey.cells(MOST_MARKED) if is_dark(board, cell) == dark_short)
        short = phrase("dark" if dark_short else "light")
        return Reason("colour", board, scarce, light=light, dark=dark, short=short)
    if route and last is not None and not possible_lasts(position, [last]):
        return Reason("colour_end", board, [last])
    return None
