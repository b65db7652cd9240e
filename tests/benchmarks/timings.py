"""Timed work that runs unchanged on CPython and on Pyodide."""

import time

import numpy as np

import knightcore as kc

MILLIONS = [(1000, 1000), (999, 1001), (998, 1003)]


def timed(call, *arguments, **options):
    began = time.perf_counter()
    answer = call(*arguments, **options)
    return time.perf_counter() - began, answer


def peak_bytes(call, *arguments, **options):
    import tracemalloc  # the shipped Pyodide lacks it

    tracemalloc.start()
    call(*arguments, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def median(values):
    return sorted(values)[len(values) // 2]


def solve_times(cases):
    times = []
    for case in cases:
        board = kc.Board(case["rows"], case["cols"], case["holes"])
        seconds, result = timed(kc.solve, board, case["route"], case["closed"], case["end"])
        assert result.status == case["status"]
        times.append(seconds)
    return times


def starts(rows, cols, count):
    """Different squares that start a tour: of the corners' colour, and on 4xN in the top row."""
    return [
        (n * 7919 % (rows // 2) * 2 * (rows != 4), n * 104729 % (cols // 2) * 2)
        for n in range(1, count + 1)
    ]


def build_times(rows, cols, calls=41):
    """The first call, then the median of the rest and of np.arange between them."""
    ours, arange = [], []
    for start in starts(rows, cols, calls):
        ours.append(timed(kc.solve, kc.Board(rows, cols), [start])[0])
        arange.append(timed(np.arange, rows * cols, dtype=np.int32)[0])
    return ours[0], median(ours[1:]), median(arange)


def puzzle_times(seeds):
    levels = ("easy", "medium", "hard")
    return {
        f"{level} {kind}": sorted(timed(kc.puzzle, level, s, kind=kind)[0] for s in range(seeds))
        for kind in ("shape", "numbers")
        for level in levels
    }
