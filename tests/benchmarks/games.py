"""The fewest jumps beside scipy and a queue in C++."""

import tempfile
from pathlib import Path

import numpy as np
from benchmarks.native import cpp
from benchmarks.timings import median, timed
from checker import DIGITS

import knightcore as kc

SIDE, RUNS = 1000, 5


def board_with(side, share):
    is_hole = np.random.default_rng(5).random((side, side)) < share
    is_hole[:3, :3] = False
    return is_hole, kc.Board(side, side, [tuple(each) for each in np.argwhere(is_hole).tolist()])


def graph_of(is_hole):
    from scipy.sparse import csr_array

    cells = np.where(is_hole, -1, np.arange(is_hole.size, dtype=np.int32).reshape(is_hole.shape))
    padded, (rows, cols) = np.pad(cells, 2, constant_values=-1), is_hole.shape
    ends = np.stack([padded[2 + a : 2 + a + rows, 2 + b : 2 + b + cols] for a, b in DIGITS], -1)
    is_edge = (ends >= 0) & ~is_hole[..., None]
    starts = np.append(0, is_edge.sum(-1).cumsum()).astype(np.int32)
    return csr_array((np.ones(starts[-1]), ends[is_edge], starts), (is_hole.size,) * 2)


def by_scipy(is_hole):
    from scipy.sparse.csgraph import dijkstra

    found = dijkstra(graph_of(is_hole), indices=0, unweighted=True)
    return np.where(np.isinf(found), -1, found).reshape(is_hole.shape)


def distances():
    for share in (0, 0.1, 0.4):
        is_hole, board = board_with(SIDE, share)
        ours, theirs, queue = [], [], []
        with tempfile.TemporaryDirectory() as folder:
            is_hole.tofile(Path(folder, "holes"))
            for _ in range(RUNS):
                ours.append(timed(kc.distances, board, (0, 0)))
                theirs.append(timed(by_scipy, is_hole))
                total, seconds = cpp(SIDE, SIDE, Path(folder, "holes"), source="spreading.cpp")
                queue.append(seconds)
        assert np.array_equal(ours[0][1], theirs[0][1]) and ours[0][1].sum() == total
        a, b, c = median([t for t, _ in ours]), median([t for t, _ in theirs]), median(queue)
        print(
            f"{share:.0%} holes: {a * 1e3:.1f} ms; scipy {b * 1e3:.0f} ms, {b / a:.0f} times ours;",
            end=" ",
        )
        print(f"C++ {c * 1e3:.1f} ms, ours {a / c:.1f} times it")
