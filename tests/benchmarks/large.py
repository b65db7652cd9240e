"""Large positions, each kind at two sizes ten times the squares apart."""

import random

from benchmarks.timings import peak_bytes, timed
from checker import cases
from large_boards import disc, scattered, wander

import knightcore as kc


def _trapped(side):
    return kc.Board(side, side), [(side - 3, 1), (side - 4, 3), (side - 2, 2)]


def _walled(side):
    return (kc.Board(side, side, [(r, side // 2 + c) for r in range(side) for c in (0, 1)]),)


def _half_a_tour(side):
    tour = kc.solve(kc.Board(side, side), [(side // 3, side // 3)], seed=8).tour
    return tour.board, tour.route[: len(tour) // 2]


def _own_moves(side):
    board, route = _half_a_tour(side)
    return board, wander(random.Random(1), board, len(route) + 3, route)


def _long_game(side):
    board = kc.Board(side, side)
    return board, wander(random.Random(4), board, 300, [(2, 3)])


def _far_end(rows, cols, route):
    return kc.Board(rows, cols), route, False, (rows - 1, cols - 1 - (rows + cols + 1) % 2)


# A name, the function, the arguments for a size, and the two sizes.
_KINDS = [
    ("b3 d4 c2", kc.solve, _trapped, (316, 1000)),
    ("rescue of a random game", kc.rescue, _long_game, (316, 1000)),
    ("a wall", kc.solve, _walled, (316, 1000)),
    ("half a tour", kc.solve, _half_a_tour, (316, 1000)),
    ("half a tour and three moves", kc.solve, _own_moves, (316, 1000)),
    ("3xN, far end", kc.solve, lambda n: _far_end(3, n, [(0, 0)]), (22_000, 220_000)),
    ("5xN, far end", kc.solve, lambda n: _far_end(5, n, [(0, 0)]), (200_000, 2_000_000)),
    ("3xN, one hole", kc.solve, lambda n: (kc.Board(3, n, [(1, 827)]),), (2000, 20_000)),
    ("a move, far end", kc.solve, lambda n: _far_end(n, n, [(0, 0), (1, 2)]), (3162, 10_000)),
    ("1% holes", kc.solve, lambda side: (scattered(side, 0.01),), (316, 1000)),
    ("0.1% holes", kc.solve, lambda side: (scattered(side, 0.001),), (316, 1000)),
    ("disc", kc.solve, lambda side: (disc(side),), (316, 1000)),
    ("ring", kc.solve, lambda side: (disc(side, 0.6),), (316, 1000)),
]


def _mean_time(call, arguments, runs):
    """Each tour is let go. If it were kept, only the larger size would be timed on new pages."""
    seconds, statuses = timed(
        lambda: {call(*arguments, time_limit=None).status for _ in range(runs)}
    )
    assert "unknown" not in statuses
    return seconds / runs


def growth():
    """The baseline of each kind is its own smaller size, run ten times so that it meets as much
    of the machine's load. The two take turns, and each time is the best of five."""
    for name, call, arguments_for, sizes in _KINDS:
        small, large = map(arguments_for, sizes)
        turns = [(_mean_time(call, small, 10), _mean_time(call, large, 1)) for _ in range(5)]
        times = [min(each) for each in zip(*turns)]
        peaks = [peak_bytes(call, *arguments, time_limit=None) for arguments in (small, large)]
        status = call(*large, time_limit=None).status
        print(
            f"{name} {sizes} {status}: {times[0]:.3f} s, {times[1]:.3f} s, "
            f"x{times[1] / times[0]:.1f}; {peaks[1] / 1e6:.1f} MB, x{peaks[1] / peaks[0]:.1f}",
            flush=True,
        )
    for case in cases("rooms"):
        seconds = timed(kc.solve, kc.Board(case["rows"], case["cols"], case["holes"]))[0]
        print(f"rooms {case['rows']}x{case['cols']}: {seconds:.2f} s")


def limits():
    board = kc.Board(10_000, 10_000)
    for name, arguments in (("empty 10000x10000", (board,)), ("long route", _half_a_tour(2000))):
        seconds = timed(kc.solve, *arguments, time_limit=0.1)[0]
        print(f"{name}: {seconds:.2f} s for a limit of 0.1 s")
    tour = kc.solve(board).tour
    for name, *call in (("digits", kc.export, tour, "digits"), ("link", kc.to_link, board, tour)):
        print(f"{name} of 10000x10000: peak {peak_bytes(*call) / tour.cells.nbytes:.2f} x the tour")
