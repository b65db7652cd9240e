"""Clues, symmetry and the longest route."""

import random

from benchmarks.cp_sat import clues_time, longest_time
from benchmarks.timings import timed
from checker import cases

import knightcore as kc
from knightcore.puzzles.numbered import random_tour


def _compare(title, ours, theirs):
    print(
        f"{title}, {len(ours)} cases: {sum(ours):.2f} s, worst {max(ours):.2f} s; "
        f"CP-SAT {sum(theirs):.1f} s; {sum(theirs) / sum(ours):.1f} times faster"
    )


def clues():
    times = {False: ([], []), True: ([], [])}
    for case in cases("clues"):
        board = kc.Board(case["rows"], case["cols"], case["holes"])
        given = {step: (row, col) for step, row, col in case["clues"]}
        seconds, result = timed(kc.solve, board, closed=case["closed"], clues=given)
        assert result.status == case["status"], case
        ours, theirs = times[board.rows * board.cols > 64]
        ours.append(seconds)
        theirs.append(clues_time(case))
    _compare("up to 8x8", *times[False])
    _compare("larger", *times[True])
    board, runs = kc.Board(12, 12), []
    for rng in map(random.Random, range(100, 120)):  # the search was tuned on lower seeds
        tour = random_tour(board, rng.random)
        given = {at + 1: divmod(tour[at], 12) for at in rng.sample(range(144), 30)}
        runs.append(timed(kc.solve, board, clues=given))
    print(f"new 12x12 with 30 clues: {sum(bool(r.tour) for _, r in runs)} of {len(runs)} solved")


def longest():
    ours = []
    for case in cases("longest"):
        seconds, best = timed(kc.longest, kc.Board(case["rows"], case["cols"]), case["route"])
        assert best.proved and len(best.route) == case["longest"], case
        ours.append(seconds)
    _compare("longest", ours, [longest_time(case) for case in cases("longest")])


def symmetry():
    for turn in ("half", "quarter"):
        runs = [
            timed(kc.solve, kc.Board(side, side), symmetry=turn, seed=seed)
            for side in range(6, 31)
            for seed in range(3)
        ]
        assert all(result.status != "unknown" for _, result in runs)
        print(f"{turn}, 6x6 to 30x30: worst {max(seconds for seconds, _ in runs):.2f} s")
