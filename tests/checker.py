"""An independent judge of tours. It imports nothing from the project."""

import json
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent / "data"
DIGITS = [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)]


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def check_tour(cells, rows, cols, holes=(), route=(), closed=False, end=None):
    cells = np.asarray(cells).astype(np.int64)
    assert cells.ndim == 1
    assert cells.min() >= 0 and cells.max() < rows * cols, "off the board"
    wanted = np.ones(rows * cols, np.int64)
    wanted[[r * cols + c for r, c in holes]] = 0
    assert np.array_equal(np.bincount(cells, minlength=rows * cols), wanted), "not once each"
    r, c = cells // cols, cells % cols
    assert (np.diff(r) ** 2 + np.diff(c) ** 2 == 5).all(), "not a knight's move"
    assert cells[: len(route)].tolist() == [a * cols + b for a, b in route], "another beginning"
    assert not closed or (r[0] - r[-1]) ** 2 + (c[0] - c[-1]) ** 2 == 5, "not closed"
    assert end is None or (r[-1], c[-1]) == tuple(end), "another end"


def brute_force(rows, cols, holes=(), route=(), closed=False, end=None):
    """Every tour, in digit order, by plain recursion with no pruning."""
    squares = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in set(holes)]
    around = {(r, c): [(r + down, c + right) for down, right in DIGITS] for r, c in squares}
    around = {at: [square for square in near if square in around] for at, near in around.items()}

    def extend(path, free):
        if not free and (path[0] in around[path[-1]] or not closed) and end in (None, path[-1]):
            yield path[:]
        for square in around[path[-1]]:
            if square in free:
                free.remove(square)
                path.append(square)
                yield from extend(path, free)
                free.add(path.pop())

    for beginning in [list(route)] if route else [[square] for square in squares]:
        yield from extend(beginning, set(squares) - set(beginning))


def squares_of(names, rows):
    return [(rows - int(name[1:]), ord(name[0]) - 97) for name in names.split()]
