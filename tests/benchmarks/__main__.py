"""Every figure in docs/benchmarks.md, each beside its baseline in the same run."""

import sys

from benchmarks import in_browser, native, startup

BENCHMARKS = {
    "exact": native.exact,
    "construct": native.construct,
    "random": native.random_walks,
    "count": native.count,
    "read": native.reading,
    "browser": in_browser.solver,
    "startup": startup.start_up,
    "throttled": startup.throttled,
    "frames": startup.frames,
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    BENCHMARKS[name]()
