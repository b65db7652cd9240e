"""The library on CPython."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.cp_sat import CASES, PATIENCE, cp_sat_times
from benchmarks.timings import MILLIONS, build_times, median, peak_bytes, solve_times, starts, timed
from checker import DIGITS, cases
from strategies import case_arguments

import knightcore as kc

_SCRATCH = tempfile.TemporaryDirectory()


@cache
def _compiled(name):
    source = Path(__file__).with_name(name)
    program = Path(_SCRATCH.name, source.stem)
    subprocess.run(["c++", "-O2", "-std=c++17", source, "-o", program], check=True)
    return program


def cpp(*arguments, source="baselines.cpp"):
    answer, seconds = subprocess.check_output([_compiled(source), *map(str, arguments)]).split()
    return int(answer), float(seconds)


def report_exact(ours):
    theirs = cp_sat_times()
    for name, times in (("CP-SAT", theirs), ("knightcore", ours)):
        middle, worst = median(times) * 1e3, max(times) * 1e3
        print(f"{name}: total {sum(times):.2f} s, median {middle:.2f} ms, worst {worst:.0f} ms")
    print(f"{sum(theirs) / sum(ours):.1f} times faster in total, on {len(ours)} positions")
    both = [pair for pair in zip(theirs, ours) if pair[0] < PATIENCE]
    ratio = sum(seconds for seconds, _ in both) / sum(seconds for _, seconds in both)
    print(f"{ratio:.1f} times faster on the {len(both)} that CP-SAT decided within {PATIENCE} s")


def report_build(size, ours, runs):
    """`runs` are the baseline's (squares visited, seconds); it sometimes gets stuck."""
    first, usual, arange = ours
    baseline = median([seconds for _, seconds in runs])
    whole = sum(visited == size[0] * size[1] for visited, _ in runs)
    print(
        f"{size[0]}x{size[1]}: {usual * 1e3:.2f} ms (first call {first * 1e3:.1f} ms), "
        f"{usual / arange:.1f} x np.arange; Warnsdorff {baseline * 1e3:.1f} ms "
        f"({whole} of {len(runs)} finished), {baseline / usual:.0f} times faster"
    )


def exact():
    report_exact(solve_times(CASES))
    print(f"large-positions.jsonl: worst {max(solve_times(cases('large-positions'))) * 1e3:.0f} ms")


def construct():
    for size in MILLIONS:
        report_build(
            size, build_times(*size), [cpp("warnsdorff", *size, *s) for s in starts(*size, 11)]
        )
    for size in [(1000, 1000), (3162, 3162), (3, 333333), (4, 250000), (10_000, 10_000)]:
        _, usual, arange = build_times(*size, calls=11)
        peak = peak_bytes(kc.solve, kc.Board(*size), [(0, 2)], seed=1) / (size[0] * size[1])
        print(
            f"{size}: {usual * 1e3:.2f} ms, {usual / arange:.1f} x np.arange, {peak:.2f} B a square"
        )


def _usual_backtracking(side):
    """The recursive program that courses set, from the corner. Returns the moves made."""
    board, moves = [[-1] * side for _ in range(side)], 0

    def extend(row, col, step):
        nonlocal moves
        if step == side * side:
            return True
        for down, right in DIGITS:
            r, c = row + down, col + right
            if 0 <= r < side and 0 <= c < side and board[r][c] < 0:
                board[r][c] = step
                moves += 1
                if extend(r, c, step + 1):
                    return True
                board[r][c] = -1
        return False

    board[0][0] = 0
    extend(0, 0, 1)
    return moves


def plain():
    ours, usual = [], []
    for _ in range(3):
        usual.append(timed(_usual_backtracking, 8))
        seconds, result = timed(kc.solve, kc.Board(8, 8), [(0, 0)], method="plain", time_limit=None)
        ours.append(seconds)
    baseline, moves = median(usual)
    assert result.attempts == moves
    print(
        f"8x8, {moves:,} moves: {median(ours):.2f} s; recursive {baseline:.2f} s; "
        f"{baseline / median(ours):.1f} times faster"
    )


def random_walks():
    """Short turns, one after the other, so that both meet the same load on the machine."""
    # No tour can end on this square, so the walks never stop.
    search = kc.start(kc.Board(6, 6), [(0, 0)], end=(0, 2), method="random", time_limit=None)
    walks, seconds = 500_000, []
    for _ in range(10):
        seconds.append(cpp("random", walks)[1])
        search.advance(0.4)
    ours, baseline = search.attempts / search.elapsed, walks * len(seconds) / sum(seconds)
    print(f"6x6: {ours:,.0f} walks a second; C++ {baseline:,.0f}; {ours / baseline:.1f} times")


def count():
    answer, baseline = cpp("count")
    runs = [timed(kc.count, kc.Board(6, 6), [(0, 0)]) for _ in range(5)]
    assert {answer, *(found for _, found in runs)} == {524_486}
    ours = median(runs)[0]
    print(f"6x6 corner: {ours:.3f} s; C++ {baseline:.3f} s; {baseline / ours:.1f} times faster")
    total = 0
    for case in cases("counts"):
        seconds, found = timed(kc.count, *case_arguments(case))
        assert found == case["count"], case
        total += seconds
    print(f"all of counts.jsonl: {total:.1f} s")
    seconds, found = timed(kc.count, kc.Board(5, 14), closed=True)
    print(f"closed 5x14: {found:,} in {seconds:.1f} s")


def _split_and_convert(text):
    return [int(word) for word in text.split()]


def reading():
    """The baseline is the same for every format: `int` of each word of the grid."""
    tour = kc.solve(kc.Board(1000, 1000)).tour
    baseline = min(timed(_split_and_convert, kc.export(tour))[0] for _ in range(3))
    for kind in ("grid", "csv", "names", "digits", "json"):
        seconds = min(timed(kc.read, kc.export(tour, kind))[0] for _ in range(3))
        print(f"{kind}: 1000x1000 in {seconds:.2f} s, {seconds / baseline:.1f} times the baseline")
