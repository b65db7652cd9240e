"""What the hints and the way back rest on, against a brute force."""

import random
from functools import cache

from checker import DIGITS, brute_force

import knightcore as kc
from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress, finish
from knightcore.reasoning.insight import explain, ranked_moves, why_lost
from knightcore.reasoning.retracing import retrace

ROWS, COLS = 4, 5
BOARD = kc.Board(ROWS, COLS)


def judge(position):
    return solve_exactly(position, 0, Progress())


def around(cell):
    row, col = divmod(cell, COLS)
    squares = [(row + down, col + right) for down, right in DIGITS]
    return [r * COLS + c for r, c in squares if 0 <= r < ROWS and 0 <= c < COLS]


@cache
def winning_routes():
    """Every beginning of every tour."""
    tours = [tuple(r * COLS + c for r, c in tour) for tour in brute_force(ROWS, COLS)]
    return {tour[:length] for tour in tours for length in range(len(tour) + 1)}


def random_route(rng, length):
    route = [rng.randrange(ROWS * COLS)]
    while len(route) < length and (moves := [n for n in around(route[-1]) if n not in route]):
        route.append(rng.choice(moves))
    return tuple(route)


def position_of(route):
    return kc.Position(BOARD, [divmod(cell, COLS) for cell in route])


def orders(black, head):
    """Every route over the black squares that ends on the head."""
    if not black:
        return [(head,)]
    before = [cell for cell in around(head) if cell in black]
    return [(*route, head) for cell in before for route in orders(black - {cell}, cell)]


def test_the_way_back_holds_for_every_order_of_moves():
    rng, kinds = random.Random(3), set()
    for _ in range(150):
        route = random_route(rng, rng.randint(2, 13))
        if route in winning_routes():
            continue
        black, start = frozenset(route[:-1]), rng.choice([None, route[0]])
        trail = list(route[-2::-1][: rng.choice([0, 0, 1, 2])])
        routes = [each for each in orders(black, route[-1]) if start in (None, each[0])]
        routes = [each for each in routes if list(each[-2::-1][: len(trail)]) == trail]
        found = finish(retrace(BOARD, (black, route[-1]), start, trail, judge))
        wins = [
            {each[:-undone] in winning_routes() for each in routes} if undone else {False}
            for undone in range(len(route))
        ]
        enough = next((undone for undone, each in enumerate(wins) if each == {True}), None)
        assert found["fits"] and found["enough"] == enough
        assert found["least"] == wins.count({False})
        assert found["first"] == (start if (start,) in winning_routes() else None)
        backwards = [each[-2::-1][:enough] for each in routes]
        steps = [sorted(set(cells)) for cells in zip(*backwards)]
        fork = next((at for at, cells in enumerate(steps) if len(cells) > 1), len(steps))
        assert found["known"] == [cells[0] for cells in steps[:fork]]
        assert found["choices"] == (steps[fork] if fork < len(steps) else [])
        moments = {(tuple(sorted(r[: -enough - 1])), r[-enough - 1]) for r in routes if enough}
        landings = [(list(cells), head) for cells, head in moments]
        assert found["landing"] == (landings[0] if len(landings) == 1 else None)
        kinds.add((enough is None, bool(found["choices"]), bool(found["landing"])))
    assert len(kinds) >= 4


def test_black_squares_that_no_route_visits_do_not_fit():
    assert not finish(retrace(BOARD, (frozenset({0, 1}), 7), None, [], judge))["fits"]
    assert not finish(retrace(BOARD, (frozenset({0}), 7), 3, [], judge))["fits"]


def test_a_hint_is_the_winning_move_with_the_fewest_ways_on():
    keys = set()
    for route in random.Random(5).sample(sorted(winning_routes()), 300):
        if not 0 < len(route) < ROWS * COLS:
            continue
        moves = [cell for cell in around(route[-1]) if cell not in route]
        ranked = sorted((sum(n not in route for n in around(cell)), cell) for cell in moves)
        winning = [each for each in ranked if (*route, each[1]) in winning_routes()]
        assert ranked_moves(position_of(route)) == ranked
        hint = finish(explain(position_of(route), judge))
        (ways, cell), said = winning[0], hint.steps[-1]["said"]
        assert (hint.status, hint.cell, hint.steps[-1]["cells"]) == ("solved", cell, [cell])
        if len(moves) == 1:
            assert (said["key"], hint.deduced) == ("only_legal", True)
        elif hint.deduced:
            assert (said["key"], len(winning)) == ("only_move", 1)
        else:
            key = "fewest_wins" if ways == ranked[0][0] else "fewest_loses"
            assert (said["key"], said["values"]["n"]) == (key, ranked[0][0])
        if ways == 1 and len(moves) > 1:
            assert (hint.notice["said"]["key"], hint.notice["cells"]) == ("one_way_left", [cell])
        elif hint.deduced and len(moves) > 1:
            head, tried = hint.notice["links"][0]
            assert (hint.notice["said"]["key"], head) == ("suppose", route[-1])
            assert tried in set(moves) - {cell} and tried in hint.notice["cells"]
        else:
            assert hint.notice == (hint.steps[0] if hint.deduced else None)
        keys.add(said["key"])
    assert keys >= {"only_legal", "only_move", "fewest_wins"}


def test_a_loss_is_laid_on_the_first_move_that_no_tour_makes():
    rng = random.Random(8)
    for route in {random_route(rng, rng.randint(1, 19)) for _ in range(150)} - winning_routes():
        kept = max(n for n in range(len(route)) if route[:n] in winning_routes())
        why = finish(explain(position_of(route), judge))
        assert (why.status, why.kept, why.cell) == ("impossible", kept, route[kept])
        assert why.about == kept + 1
        for step in why.steps:
            assert all(b in around(a) for a, b in step["links"])
            assert not set(step["cells"]) & set(route[1:kept])


def test_a_square_with_one_way_in_is_drawn_with_that_way():
    rng, seen = random.Random(2), 0
    for route in {random_route(rng, rng.randint(3, 14)) for _ in range(200)} - winning_routes():
        reason = finish(judge(position_of(route)))
        steps = finish(why_lost(position_of(route), reason)).steps
        if reason.code == "two_ends":
            step = steps[-1]
            ways = {(a, b) for a in step["cells"] for b in around(a) if b not in route[:-1]}
            assert set(step["links"]) <= ways and bool(step["links"]) == bool(ways)
            seen += 1
    assert seen > 10
