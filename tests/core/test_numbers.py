"""Each deduction in a numbered puzzle holds in every solution, as a brute force finds them."""

import random
from collections import Counter
from functools import cache

import pytest
from checker import brute_force

import knightcore as kc
from knightcore.jobs.slices import finish
from knightcore.puzzles.numbered import is_finished_by
from knightcore.reasoning.numbers import ANY_TIER, NumberLogic
from knightcore.rules.board import is_move

BOARDS = [(3, 4, ()), (3, 7, ()), (4, 5, ()), (4, 4, ((0, 0),))]
PLACING = {"gap_one_way", "gap_agrees", "number_one_way", "doors_two", "square_one_number"}
CLASHING = {"gap_no_way", "number_stuck", "doors_too_few", "square_no_number"}
TIERS = {"number_one_way": [1], "number_stuck": [1], "doors_two": [2], "doors_too_few": [2]}
TIERS |= {"square_one_number": [3], "square_no_number": [3], "gap_agrees": [2, 3, 4]}


@cache
def all_tours(rows, cols, holes):
    return [[r * cols + c for r, c in tour] for tour in brute_force(rows, cols, holes)]


def part_filled(rng, tours):
    """Some steps of a tour, with or without its ends. One in three has a number misplaced."""
    tour = rng.choice(tours)
    total = len(tour)
    steps = rng.sample(range(1, total + 1), rng.randint(1, total - 2))
    steps += rng.choice([[], [1], [total], [1, total], [1, total]])
    known = {step: tour[step - 1] for step in steps}
    free = sorted(set(tour) - set(known.values()))
    if free and rng.random() < 1 / 3:
        known[rng.choice(steps)] = rng.choice(free)
    return known


def test_every_fact_holds_in_every_solution():
    rng, seen = random.Random(0), Counter()
    for rows, cols, holes in BOARDS:
        board = kc.Board(rows, cols, holes)
        tours, logic = all_tours(rows, cols, holes), NumberLogic(board)
        for _ in range(300):
            known = part_filled(rng, tours)
            solutions = [t for t in tours if all(t[n - 1] == cell for n, cell in known.items())]
            for tier in range(1, ANY_TIER + 1):
                for fact in logic.facts(known, tier):
                    key = fact["said"]["key"]
                    assert key in (PLACING if fact["numbers"] else CLASHING)
                    assert tier in TIERS.get(key, (1, 2, 3, 4))
                    assert fact["numbers"] or not solutions, (known, fact)
                    for step, cell in fact["numbers"]:
                        assert step not in known and cell not in known.values()
                        assert all(tour[step - 1] == cell for tour in solutions), (known, fact)
                    for a, b in fact["links"]:
                        assert (a // cols - b // cols) ** 2 + (a % cols - b % cols) ** 2 == 5
                    for step, cell in fact["numbers"] * (key == "doors_two"):
                        beside = [known[n] for n in (step - 1, step + 1) if n in known]
                        assert all(is_move(board, cell, other) for other in beside)
                    seen[key] += bool(solutions) or not fact["numbers"]
    assert {key for key, count in seen.items() if count >= 10} == PLACING | CLASHING


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_facts_that_are_kept_are_enough_and_in_order(level):
    puzzle = kc.puzzle(level, 1, kind="numbers")
    cols, logic = puzzle.board.cols, NumberLogic(puzzle.board)
    known = {step: row * cols + col for step, (row, col) in puzzle.clues.items()}
    for wanted in [step for step in range(1, 12) if step not in known]:
        kept = finish(logic.needed(known, finish(logic.chain(known, wanted, ANY_TIER))))
        placed = dict(known)
        for fact in kept:
            assert any(fact in logic.facts(placed, tier) for tier in range(1, ANY_TIER + 1))
            placed.update(fact["numbers"])
        assert wanted in dict(kept[-1]["numbers"])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_puzzle_needs_just_the_reasoning_of_its_level(level):
    puzzle, tier = kc.puzzle(level, 0, kind="numbers"), ["easy", "medium", "hard"].index(level) + 1
    cols, logic = puzzle.board.cols, NumberLogic(puzzle.board)
    known = {step: row * cols + col for step, (row, col) in puzzle.clues.items()}
    total = puzzle.board.rows * cols
    finishes = [finish(is_finished_by(logic, known, total, each)) for each in (tier - 1, tier)]
    assert finishes == [False, True]


def test_each_hint_of_a_puzzle_ends_on_its_next_number():
    puzzle = kc.puzzle("medium", 2, kind="numbers")
    tour = list(kc.solve(puzzle).tour)
    for length, square in enumerate(tour):
        why = kc.explain(puzzle, tour[:length])
        assert (why.status, why.square, why.deduced) == ("solved", square, True)
        assert square in why.steps[-1].squares
        assert f"{'abcdef'[square[1]]}{puzzle.board.rows - square[0]}" in str(why.steps[-1])
        assert ("is given" in str(why)) == (length + 1 in puzzle.clues)
    loose = kc.explain(kc.Board(6, 6), ["a1"], clues={36: "b1"})
    assert not loose.deduced and "search shows" in str(loose)
