"""The searches for magic and symmetric tours drop what cannot be finished, and nothing else."""

from itertools import combinations

import pytest

import knightcore as kc
from knightcore.jobs.slices import Progress
from knightcore.patterns.known_magic import first_lines, known_beginning, listed_tours
from knightcore.patterns.magic import _Sums, magic_walks
from knightcore.patterns.symmetry import symmetric_tours
from knightcore.puzzles.shipped import shipped

EIGHT = kc.Board(8, 8)
LISTING = first_lines(shipped("magic.txt"), 1)


def squares(cells):
    return [divmod(cell, 8) for cell in cells]


@pytest.mark.parametrize("length", [0, 1, 2, 7, 30])
def test_how_far_a_known_magic_tour_shares_a_route(length):
    tours = listed_tours(LISTING)
    route = tours[0][:length]
    assert known_beginning(kc.Position(EIGHT, squares(route), magic=True), LISTING) == length
    known = {tour[length] for tour in tours if tour[:length] == route}
    moves = [r * 8 + c for r, c in EIGHT.moves(divmod(route[-1], 8))] if route else range(64)
    astray = min(set(moves) - known - set(route))
    assert known_beginning(kc.Position(EIGHT, squares([*route, astray])), LISTING) == length


@pytest.mark.parametrize("step", [0, 3, 6])
def test_a_line_can_balance_just_within_the_sums_that_later_steps_can_make(step):
    """Two steps in one line never follow each other."""
    sums = _Sums(kc.Position(kc.Board(4, 4)))
    made = [
        sum(later)
        for later in combinations(range(step + 1, 17), 3)
        if later[0] + 1 < later[1] < later[2] - 1
    ]
    for lack in range(60):
        sums._lack, sums._room = [0, lack], [0, 3]
        assert sums.can_balance(step) == (min(made) <= lack <= max(made))


def test_the_magic_search_gives_only_whole_tours_that_keep_the_other_rules():
    tour = listed_tours(LISTING)[0]
    for end in (tour[-1], tour[-3]):
        position = kc.Position(EIGHT, squares(tour[:50]), end=divmod(end, 8), magic=True)
        found = list(filter(None, magic_walks(position, Progress())))
        assert found == [tour] * (end == tour[-1])


def test_the_magic_search_gives_up_a_beginning_that_breaks_a_clue_at_once():
    tour, progress = listed_tours(LISTING)[0], Progress()
    clues = {3: divmod(tour[40], 8)}
    position = kc.Position(EIGHT, squares(tour[:30]), clues=clues, magic=True)
    assert list(magic_walks(position, progress)) == [None] * 3 and progress.attempts == 3


def test_symmetric_tours_keep_a_route_and_an_end():
    board, progress = kc.Board(6, 6), Progress()
    every = [tour.cells.tolist() for tour in kc.tours(board, ["c3"], symmetry="quarter")]
    for last in {tour[-1] for tour in every}:
        route = next(tour[:2] for tour in every if tour[-1] == last)
        given = [divmod(cell, 6) for cell in route]
        position = kc.Position(board, given, end=divmod(last, 6), symmetry="quarter")
        wanted = [tour for tour in every if (tour[:2], tour[-1]) == (route, last)]
        assert sorted(filter(None, symmetric_tours(position, progress))) == sorted(wanted)


def test_a_description_names_each_marvel_and_two_squares_are_no_circuit():
    tour = kc.solve(kc.Board(6, 6), symmetry="quarter").tour
    assert str(kc.describe(tour)).startswith("It is closed. A quarter turn leaves it the same.")
    pair = kc.Position(kc.Board(2, 3, [(0, 1), (0, 2), (1, 0), (1, 1)]), [(0, 0), (1, 2)])
    assert not kc.describe(pair).closed
