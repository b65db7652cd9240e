"""How often a screenshot is read rightly, and a loss explained."""

import random
from collections import Counter

from benchmarks.timings import median
from large_boards import wander
from screens import Screen

import knightcore as kc

_UNSEEN = range(1000, 1400)  # the reader was tuned on the seeds below 400


def screenshots():
    tally = Counter()
    for screen in map(Screen, _UNSEEN):
        try:
            seen = kc.scan(screen.pixels)
        except kc.InputError:
            tally["no board"] += 1
        else:
            tally[("wrong", "right")[screen.is_read(seen)] + (", unsure", ", sure")[seen.sure]] += 1
    print(f"of {len(_UNSEEN)}: {dict(sorted(tally.items()))}")


def losses():
    rng, boards = random.Random(0), [kc.Board(side, side) for side in (5, 6, 7, 8)] * 500
    found = [kc.explain(board, wander(rng, board, 64)) for board in boards]
    lost = [why for why in found if why.status == "impossible"]
    steps = [len(why.steps) for why in lost if why.deduced]
    print(f"{len(steps)} of {len(lost)} deduced; steps: median {median(steps)}, most {max(steps)}")
