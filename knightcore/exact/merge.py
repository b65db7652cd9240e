"""Join the cycles of a cover by swapping a pair of their edges for a pair between them."""

from knightcore.exact.cover import Cover, without
from knightcore.jobs.slices import Progress, Work


def merge_cycles(cover: Cover, progress: Progress) -> Work[list[list[int]]]:
    """Merge until no swap is left. Returns each remaining cycle's vertices, in no order."""
    groups = cover.cycles()
    owner = [0] * len(cover.live)
    for label, group in enumerate(groups):
        for vertex in group:
            owner[vertex] = label
    left = progress.loops = len(groups)
    yield
    merged = True
    while merged and left > 1:
        merged = False
        # Any swap involves a cycle other than the largest, so that one needs no scan.
        for label in sorted(range(len(groups)), key=lambda label: len(groups[label]))[:-1]:
            other = _swap_out(cover, groups[label], owner)
            if other is None:
                continue
            small, large = (
                (label, other) if len(groups[label]) <= len(groups[other]) else (other, label)
            )
            for vertex in groups[small]:
                owner[vertex] = large
            groups[large] += groups[small]
            groups[small] = []
            left = progress.loops = left - 1
            merged = True
            if progress.one_by_one:
                yield
    return [group for group in groups if group]


def _swap_out(cover: Cover, group: list[int], owner: list[int]) -> int | None:
    """Swap a-b and c-d for a-c and b-d, where c is in another cycle. Returns that cycle."""
    live, mates = cover.live, cover.mates
    for a in group:
        label = owner[a]
        for c in live[a]:
            if owner[c] == label:
                continue
            for b in mates[a]:
                for d in mates[c]:
                    if d in live[b]:
                        for vertex, old, new in ((a, b, c), (b, a, d), (c, d, a), (d, c, b)):
                            mates[vertex] = without(mates[vertex], old) + (new,)
                        return owner[c]
    return None
