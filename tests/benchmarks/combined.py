"""Where rules meet: counts, magic and symmetry with clues, and the counts of whole boards.

The fresh cases are cut here, from other tours than those of hard-rules.jsonl.
"""

import random
import resource
from statistics import mean, stdev

from benchmarks.cp_sat import clues_time
from benchmarks.native import cpp
from benchmarks.timings import timed
from checker import cases, check_tour

import knightcore as kc
from knightcore.arrays import free_mask
from knightcore.counting.frontier import Sweep, slots_short
from knightcore.counting.plan import cost_of, paths_from_anywhere
from knightcore.counting.splitting import split
from knightcore.counting.total import MAX_STATES, best_order
from knightcore.dispatch.magic import known_magic, magic_tours
from knightcore.jobs.slices import Progress, finish
from knightcore.jobs.timed import within
from knightcore.puzzles.numbered import random_tour

LIMIT = 4  # seconds for each magic or symmetric case
FIRST_SEED = 1000  # the solvers were tuned on lower seeds


def _shared(key):
    return [case for case in cases("hard-rules") if key in case]


def _cut(rows, cols, tour, steps, **rules):
    clues = [[step, *divmod(int(tour[step - 1]), cols)] for step in sorted(steps)]
    return {"rows": rows, "cols": cols, "clues": clues, **rules}


def _position(case):
    return kc.Position(
        kc.Board(case["rows"], case["cols"]),
        clues={step: (row, col) for step, row, col in case["clues"]},
        symmetry=case.get("symmetry"),
        magic=case.get("magic", False),
    )


def _depth_first(mode, case, seconds):
    clues = [n for step, row, col in case["clues"] for n in (step, row * case["cols"] + col)]
    return cpp(mode, case["rows"], case["cols"], seconds, *clues, source="clued.cpp")


def fresh_counts(first_seed=FIRST_SEED):
    sizes = [(6, 6, 2), (6, 6, 3), (6, 7, 4), (7, 7, 6), (7, 7, 7), (8, 8, 12), (8, 8, 14)] * 2
    for seed, (rows, cols, given) in enumerate(sizes, first_seed):
        rng = random.Random(seed)
        tour = random_tour(kc.Board(rows, cols), rng.random)
        yield _cut(rows, cols, tour, [1, *rng.sample(range(2, rows * cols + 1), given - 1)])


def fresh_magic(first_seed=FIRST_SEED):
    tours = known_magic(kc.Position(kc.Board(8, 8), magic=True))
    for seed, given in enumerate([10, 12, 14, 17, 20] * 4, first_seed):
        rng = random.Random(seed)
        yield _cut(8, 8, rng.choice(tours), rng.sample(range(1, 65), given), magic=True)


def fresh_symmetric(first_seed=FIRST_SEED):
    kinds = [(6, 6, "quarter"), (7, 8, "half"), (8, 8, "half"), (10, 10, "half")]
    kinds += [(10, 10, "quarter")]
    plans = [(*kind, given) for kind in kinds for given in (2, 3, 4, 5, 6, 8, 10, 14)]
    for seed, (rows, cols, turn, given) in enumerate(plans, first_seed):
        rng, total = random.Random(seed), rows * cols
        tour = kc.solve(kc.Board(rows, cols), symmetry=turn, seed=seed).tour.cells.tolist()
        at = rng.randrange(total)
        steps = rng.sample(range(1, total + 1), given)
        yield _cut(rows, cols, tour[at:] + tour[:at], steps, symmetry=turn)


def clued_counts():
    for title, group in (("shared", _shared("count")), ("fresh", list(fresh_counts()))):
        ours, theirs, stopped = [], [], 0
        for case in group:
            seconds, count = timed(kc.count, _position(case))
            found, baseline = _depth_first("count", case, 10)
            assert found in (count, -1) and case.get("count", count) == count, case
            ours.append(seconds)
            theirs.append(baseline)
            stopped += found < 0
        print(
            f"{title}, {len(ours)} cases: {sum(ours):.2f} s, worst {max(ours):.2f} s; "
            f"C++ {sum(theirs):.2f} s ({stopped} stopped); "
            f"{sum(theirs) / sum(ours):.1f} times faster"
        )


def _searched(position):
    """The search alone, without the list of known tours."""
    for tour in magic_tours(position, Progress()):
        if tour:
            return tour
        yield


def _solved(position):
    tour = kc.solve(position, time_limit=LIMIT).tour
    return tour and tour.cells.tolist()


def _tally(title, group, solver):
    """Each case is charged at most the limit."""
    runs = [timed(solver, case) for case in group]
    times = [min(seconds, LIMIT) for seconds, _ in runs]
    solved = sum(bool(tour) for _, tour in runs)
    print(f"{title}: {solved} of {len(runs)}, {sum(times):.2f} s, worst {max(times):.2f} s")
    return [tour for _, tour in runs]


def _ours(title, group, solver):
    for case, tour in zip(group, _tally(title, group, lambda case: solver(_position(case)))):
        if tour:
            rows, cols = case["rows"], case["cols"]
            check_tour(tour, rows, cols, closed="symmetry" in case)
            assert all(tour[step - 1] == row * cols + col for step, row, col in case["clues"])


def _cp_sat(title, group):
    plain = {"status": "solved", "closed": False}
    times = [clues_time(plain | case, LIMIT) for case in group]
    solved = sum(seconds < LIMIT for seconds in times)
    print(f"{title}: {solved} of {len(times)}, {sum(times):.2f} s, worst {max(times):.2f} s")


def magic():
    for title, group in (("shared", _shared("magic")), ("fresh", list(fresh_magic()))):
        _ours(f"{title}, solve", group, _solved)
        _ours(f"{title}, search alone", group, lambda each: within(LIMIT, lambda: _searched(each)))
        _tally(f"{title}, C++", group, lambda case: _depth_first("magic", case, LIMIT)[0] > 0)


def magic_beside_cp_sat():
    for title, group in (("shared", _shared("magic")), ("fresh", list(fresh_magic())[:10])):
        _ours(f"{title}, search alone", group, lambda each: within(LIMIT, lambda: _searched(each)))
        _cp_sat(f"{title}, CP-SAT", group)


def clued_symmetry():
    fresh = list(fresh_symmetric())
    _ours("shared", _shared("symmetry"), _solved)
    _cp_sat("shared, CP-SAT", _shared("symmetry"))
    _ours("fresh", fresh, _solved)


def seven():
    seconds, count = timed(kc.count, kc.Board(7, 7), time_limit=None)
    assert count == 165_575_218_320
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"the empty 7x7: {count:,} in {seconds:.1f} s; the process's peak {peak:.0f} MB")


def eight(samples=10):
    """Knuth's estimate: go down the splits at random, and scale up by the choices passed over."""
    position, rng = kc.Position(kc.Board(8, 8), closed=True), random.Random(0)
    whole, counts, hours = paths_from_anywhere(position, free_mask(position)), [], []
    for _ in range(samples):
        paths, scale, spent = whole, 1, 0.0
        while True:
            seconds, order = timed(finish, best_order(paths, 8))
            spent += seconds * scale
            if slots_short(paths, order) <= 0 and cost_of(paths.edges, order) < 1e8:
                break
            parts = split(paths, position.board)
            paths, scale = rng.choice(parts), scale * len(parts)
        seconds, count = timed(finish, Sweep(paths, order, MAX_STATES).run())
        counts.append(count * scale)
        hours.append((spent + seconds * scale) / 3600)
    for name, values in (("closed tours of the 8x8", counts), ("hours on one core", hours)):
        print(f"{name}: about {mean(values):.3g}, give or take {stdev(values) / samples**0.5:.2g}")
