"""Random positions for property-based tests."""

from checker import DIGITS, brute_force
from hypothesis import strategies as st

import knightcore as kc


def _wander(rng, squares, length):
    route = [rng.choice(squares)]
    while len(route) < length:
        r, c = route[-1]
        legal = [s for a, b in DIGITS if (s := (r + a, c + b)) in squares and s not in route]
        if not legal:
            break
        route.append(rng.choice(legal))
    return route[:length]


@st.composite
def positions(draw, largest=12):
    """Any legal position."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    squares = [(r, c) for r in range(rows) for c in range(cols)]
    holes = rng.sample(squares, min(len(squares) - 1, rng.choice([0, 0, 1, 3, 20])))
    squares = [square for square in squares if square not in holes]
    route = _wander(rng, squares, rng.choice([0, 1, 2, 5, 200]))
    end = rng.choice([None, None, rng.choice(squares)])
    return kc.Position(kc.Board(rows, cols, holes), route, rng.random() < 0.3, end)


@st.composite
def positions_with_any_rules(draw):
    """Also with clues, which need not fit, a symmetry or magic."""
    plain, rng = draw(positions()), draw(st.randoms(use_true_random=True))
    board = plain.board
    squares = [(r, c) for r in range(board.rows) for c in range(board.cols)]
    squares = [square for square in squares if square not in board.holes]
    count = min(len(squares), rng.choice([0, 1, 3, 8, 200]))
    clues = dict(zip(rng.sample(range(1, len(squares) + 3), count), rng.sample(squares, count)))
    if clues and rng.random() < 0.1:
        clues[len(squares) + 3] = rng.choice(list(clues.values()))
    return kc.Position(
        board,
        rng.choice([plain.route, ()]),
        plain.closed,
        plain.end,
        clues=clues,
        symmetry=rng.choice([None, None, None, "half", "quarter"]),
        magic=rng.random() < 0.2,
    )


@st.composite
def small_games(draw):
    """A position small enough for brute force, often winnable, with all its tours."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = rng.choice([(3, 3), (3, 4), (4, 4), (4, 5), (5, 4), (5, 5), (3, 7), (2, 5)])
    frame = [(r, c) for r in range(rows) for c in range(cols)]
    path = _wander(rng, frame, rng.choice([1, 2, 4, 8, 12, 14, 16, 16]))
    squares = list(dict.fromkeys(path + rng.sample(frame, rng.choice([0, 0, 1, 2]))))
    holes = [square for square in frame if square not in squares]
    length = rng.choice([0, 0, 1, 2, 4, 16])
    route = rng.choice([path[:length], _wander(rng, squares, length)])
    closed, end = rng.random() < 0.3, rng.choice([None, None, path[-1], rng.choice(squares)])
    position = kc.Position(kc.Board(rows, cols, holes), route, closed, end)
    return position, list(brute_force(rows, cols, holes, route, closed, end))


def arguments(position):
    return position.board, position.route, position.closed, position.end


def case_arguments(case):
    board = kc.Board(case["rows"], case["cols"], case.get("holes", []))
    return board, case["route"], case["closed"], case.get("end")
