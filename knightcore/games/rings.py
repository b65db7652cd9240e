"""The fewest jumps on a small board, to one square or to several. The page runs this too."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence

MOST_STARS = 8  # that can be taken in any order; the work doubles with each


def rings(
    around: Callable[[int], list[int]], source: int, barred: Container[int]
) -> dict[int, int]:
    """The jumps from `source` to each cell that it can reach, by a breadth-first search."""
    jumps, queue = {source: 0}, [source]
    for cell in queue:
        for other in around(cell):
            if other not in jumps and other not in barred:
                jumps[other] = jumps[cell] + 1
                queue.append(other)
    return jumps


def way_down(around: Callable[[int], list[int]], jumps: dict[int, int], cell: int) -> list[int]:
    """The cells after this one on a shortest way to the source of the rings."""
    way = []
    while jumps[cell]:
        cell = next(other for other in around(cell) if jumps.get(other) == jumps[cell] - 1)
        way.append(cell)
    return way


def best_order(start: int, stars: Sequence[int], to: dict[int, dict[int, int]]) -> list[int]:
    """The order that collects the stars in the fewest jumps. `to[star]` holds that star's rings.

    For each set of stars and each last one of them, only the best order is kept (Held and Karp).
    """
    best = {(1 << at, star): (to[star][start], [star]) for at, star in enumerate(stars)}
    for _ in stars[1:]:
        longer: dict[tuple[int, int], tuple[int, list[int]]] = {}
        for (taken, last), (jumps, order) in best.items():
            for at, star in enumerate(stars):
                key, total = (taken | 1 << at, star), jumps + to[star][last]
                if key[0] != taken and (key not in longer or total < longer[key][0]):
                    longer[key] = (total, order + [star])
        best = longer
    return min(best.values())[1] if best else []
