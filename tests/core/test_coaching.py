"""A numbered puzzle's facts and its coach, against a player who tries every way across a gap."""

import random
from functools import cache
from itertools import pairwise

from checker import DIGITS, brute_force

import knightcore as kc
from knightcore.jobs.slices import finish
from knightcore.reasoning.coaching import coach
from knightcore.reasoning.numbers import ANY_TIER, NumberLogic
from knightcore.rules.reasons import Reason

ROWS, COLS, TOTAL = 4, 5, 20
BOARD = kc.Board(ROWS, COLS)
AROUND = [
    [(r + a) * COLS + c + b for a, b in DIGITS if 0 <= r + a < ROWS and 0 <= c + b < COLS]
    for r in range(ROWS)
    for c in range(COLS)
]
TIER_OF_GAP = {2: 1, 3: 1, 4: 2, 5: 3, 6: 3}


@cache
def tours():
    return [[r * COLS + c for r, c in tour] for tour in brute_force(ROWS, COLS)]


def fitting(known):
    return [tour for tour in tours() if all(tour[n - 1] == cell for n, cell in known.items())]


def judge(position):
    yield
    found = fitting({step: r * COLS + c for step, (r, c) in position.clues.items()})
    return found[0] if found else Reason("exhausted_clues", BOARD)


def puzzle_of(known):
    return kc.Position(BOARD, clues={step: divmod(cell, COLS) for step, cell in known.items()})


def cut(rng, least, most):
    tour = rng.choice(tours())
    return {n: tour[n - 1] for n in rng.sample(range(1, TOTAL + 1), rng.randint(least, most))}


def gaps(known):
    """Step 0 and the step after the last are the open ends."""
    return [(a, b) for a, b in pairwise([0, *sorted(known), TOTAL + 1]) if b - a > 1]


def ways(known, a, b):
    """Each way to place the steps between `a` and `b`."""
    empty = set(range(TOTAL)) - set(known.values())
    found = [[cell] for cell in empty if a not in known or cell in AROUND[known[a]]]
    for _ in range(b - a - 2):
        found = [[*way, n] for way in found for n in AROUND[way[-1]] if n in empty - set(way)]
    return [way for way in found if b not in known or known[b] in AROUND[way[-1]]]


def gap_facts(known, a, b, tier):
    found, ends = ways(known, a, b), [known[n] for n in (a, b) if n in known]
    span = {"a": max(a, 1), "b": min(b, TOTAL)}
    agreed = [(n, cells[0]) for n, cells in enumerate(zip(*found), a + 1) if len(set(cells)) == 1]
    if not found:
        yield "gap_no_way", span, ends, [], []
    elif len(found) == 1:
        whole = [cell for n, cell in sorted((known | dict(agreed)).items()) if a <= n <= b]
        yield "gap_one_way", span, ends + found[0], list(pairwise(whole)), agreed
    elif span["b"] - span["a"] > 3 or tier == ANY_TIER:
        for step, cell in agreed:
            yield "gap_agrees", span, [*ends, cell], [], [(step, cell)]


def neighbour_facts(known, step, onward):
    free = [cell for cell in AROUND[known[step]] if cell not in known.values()]
    if not free:
        yield "number_stuck", {"a": step}, [known[step]], [], []
    elif len(free) == 1:
        link = (known[step], free[0])
        yield "number_one_way", {"a": step}, list(link), [link], [(onward, free[0])]


def door_facts(known, cell):
    step_on = {square: step for step, square in known.items()}

    def lacks(door):
        return {step_on[door] - 1, step_on[door] + 1} - {0, TOTAL + 1, *known}

    doors = [door for door in AROUND[cell] if door not in step_on or lacks(door)]
    links = [(cell, door) for door in doors]
    if len(doors) < 2:
        yield "doors_too_few", {}, [cell], links, []
    for door in doors:
        if len(doors) == 2 and door in step_on and len(lacks(door)) == 1:
            [step] = lacks(door)
            if all(known[n] in doors for n in (step - 1, step + 1) if n in known):
                yield "doors_two", {"a": step_on[door]}, [cell, *doors], links, [(step, cell)]


def square_facts(known, cell):
    steps = {
        a + 1 + way.index(cell) for a, b in gaps(known) for way in ways(known, a, b) if cell in way
    }
    if len(steps) < 2:
        key = "square_one_number" if steps else "square_no_number"
        yield key, {}, [cell], [], [(step, cell) for step in steps]


def every_fact(known, tier):
    """For gaps of at most six jumps."""
    for a, b in gaps(known):
        if tier in (TIER_OF_GAP[b - a], ANY_TIER):
            yield from gap_facts(known, a, b, tier)
        for step, onward in ((a, a + 1), (b, b - 1)):
            if tier == 1 and step in known:
                yield from neighbour_facts(known, step, onward)
    for cell in set(range(TOTAL)) - set(known.values()):
        if tier == 2 and 1 in known and TOTAL in known:
            yield from door_facts(known, cell)
        if tier == 3:
            yield from square_facts(known, cell)


def test_each_tier_has_just_the_facts_that_a_player_can_find():
    rng, logic, keys = random.Random(1), NumberLogic(BOARD), set()
    for _ in range(250):
        known = cut(rng, 5, 12)
        if rng.random() < 0.3:
            known[rng.choice(list(known))] = rng.choice(list({*range(TOTAL)} - {*known.values()}))
        # Of two missing numbers at an end, the inner one is not checked for a way on.
        if max(b - a for a, b in gaps(known)) > 6 or min(known) == 3 or max(known) == TOTAL - 2:
            continue
        for tier in range(1, ANY_TIER + 1):
            found = [
                (
                    fact["said"]["key"],
                    {name: n for name, n in fact["said"]["values"].items() if name in ("a", "b")},
                    fact["cells"],
                    fact["links"],
                    fact["numbers"],
                )
                for fact in logic.facts(known, tier)
            ]
            assert sorted(found, key=str) == sorted(every_fact(known, tier), key=str), known
            keys |= {fact[0] for fact in found}
    assert len(keys) >= 8


def distance(fact, step):
    return min((abs(n - step) for n, _ in fact["numbers"]), default=-1)


def test_a_chain_takes_the_easiest_and_nearest_fact_and_keeps_no_spare_one():
    rng, logic, dropped = random.Random(2), NumberLogic(BOARD), 0

    def follows(fact, placed):
        return any(fact in logic.facts(placed, tier) for tier in range(1, ANY_TIER + 1))

    def placed(facts):
        return known | {step: cell for fact in facts for step, cell in fact["numbers"]}

    for _ in range(80):
        known = cut(rng, 3, 7)
        wanted = rng.choice([step for step in range(1, TOTAL + 1) if step not in known])
        chain = finish(logic.chain(known, wanted, ANY_TIER))
        for at, fact in enumerate(chain or []):
            tiers = (list(logic.facts(placed(chain[:at]), tier)) for tier in range(1, ANY_TIER + 1))
            easiest = next(filter(None, tiers))
            assert fact in easiest
            assert distance(fact, wanted) == min(distance(each, wanted) for each in easiest)
        kept = finish(logic.needed(known, chain)) if chain else []
        assert all(follows(fact, placed(kept[:at])) for at, fact in enumerate(kept))
        for at in range(len(kept) - 1):
            fewer = kept[:at] + kept[at + 1 :]
            assert not all(follows(fact, placed(fewer[:n])) for n, fact in enumerate(fewer))
        dropped += len(chain or []) - len(kept)
    assert dropped > 10


def check_drawing(found, known, below, above):
    """Ways across a short gap that all agree, or else one way from the nearer known number."""
    (step, cell), links = found["numbers"][0], set(found["links"])
    if found["said"]["key"] == "gap_agrees" and below and above and above - below <= 6:
        across = [[known[below], *way, known[above]] for way in ways(known, below, above)]
        every = {link for way in across for link in pairwise(way)}
        assert links == every if len(across) <= 6 else links <= every and links
        return
    anchor = min((n for n in (below, above) if n), key=lambda n: abs(step - n))
    if abs(step - anchor) > 6:
        assert not links
        return
    way, onward = [known[anchor]], dict(links)
    while way[-1] in onward:
        way.append(onward.pop(way[-1]))
    assert (way[-1], len(way), onward) == (cell, abs(step - anchor) + 1, {})
    assert all(b in AROUND[a] and b not in known.values() for a, b in links)


def test_the_coach_gives_the_easiest_fact_near_the_last_number_and_draws_it():
    rng, logic, seen = random.Random(3), NumberLogic(BOARD), set()
    for _ in range(400):
        known = cut(rng, 1, 8)
        written = list(known.items())[1 : rng.choice([1, 3])]
        given = {step: cell for step, cell in known.items() if (step, cell) not in written}
        favoured = rng.choice(["", "gap_agrees", "square_one_number", "doors_two"])
        told = finish(coach(puzzle_of(given), written, favoured, judge))
        found, (step, cell) = told["point"], told["point"]["numbers"][0]
        [(below, above)] = [(a, b % (TOTAL + 1)) for a, b in gaps(known) if a < step < b]
        assert told["between"] == (below, above)
        tiers = [list(logic.facts(known, tier)) for tier in range(1, ANY_TIER + 1)]
        liked = [[fact for fact in facts if fact["said"]["key"] == favoured] for facts in tiers]
        choices = next(filter(None, liked + tiers), [])
        assert told["about"] == ("fact" if choices else "search")
        if choices:
            near = written[-1][0] if written else 1
            assert distance(found, near) == min(distance(fact, near) for fact in choices)
            [links] = {tuple(f["links"]) for f in choices if f | {"links": found["links"]} == found}
            if not links:
                check_drawing(found, known, below, above)
        else:
            assert step == min({n + by for n in known for by in (-1, 1)} - {0, *known})
            assert fitting(known | {step: cell}) and found["cells"] == [cell]
        seen.add(found["said"]["key"])
    assert len(seen) == 6


def test_the_coach_names_the_first_number_that_no_answer_has():
    rng, seen = random.Random(4), set()
    for _ in range(60):
        (step, cell), *written = cut(rng, 4, 4).items()
        known = {step: cell}
        written[1] = (
            written[1][0],
            rng.choice(list({*range(TOTAL)} - {cell, *dict(written).values()})),
        )
        told = finish(coach(puzzle_of(known), written, "", judge))
        wrong = [written[n - 1] for n in (1, 2, 3) if not fitting(known | dict(written[:n]))][:1]
        assert (told["about"] == "wrong") == bool(wrong)
        if wrong:
            assert (told["point"]["numbers"], told["between"]) == (wrong, (0, 0))
            seen.add(written.index(wrong[0]))
    assert seen == {1, 2}
    told = finish(coach(puzzle_of({1: 0, 2: 1}), [(3, 2)], "", judge))
    assert (told["about"], told["between"]) == ("impossible", (0, 0))
