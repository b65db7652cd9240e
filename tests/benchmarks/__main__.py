"""Every figure in docs/benchmarks.md, each beside its baseline in the same run."""

import sys

from benchmarks import accuracy, combined, floor, games, in_browser, large, native, rules, startup

BENCHMARKS = {
    "exact": native.exact,
    "clues": rules.clues,
    "longest": rules.longest,
    "symmetry": rules.symmetry,
    "clued-counts": combined.clued_counts,
    "magic": combined.magic,
    "magic-cp-sat": combined.magic_beside_cp_sat,
    "clued-symmetry": combined.clued_symmetry,
    "distances": games.distances,
    "seven": combined.seven,
    "eight": combined.eight,
    "construct": native.construct,
    "large": large.growth,
    "limits": large.limits,
    "plain": native.plain,
    "random": native.random_walks,
    "count": native.count,
    "read": native.reading,
    "explain": accuracy.losses,
    "scan": accuracy.screenshots,
    "browser": in_browser.solver,
    "startup": startup.start_up,
    "throttled": startup.throttled,
    "floor": floor.beside_bare_pyscript,
    "picture": startup.picture,
    "frames": startup.frames,
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    BENCHMARKS[name]()
