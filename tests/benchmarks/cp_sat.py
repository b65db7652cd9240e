"""The exact solvers' baseline: OR-Tools CP-SAT, with one worker."""

from functools import cache

from benchmarks.timings import timed
from checker import DIGITS, cases
from ortools.sat.python import cp_model

CASES = cases("positions") + cases("hard-positions")
PATIENCE = 10  # seconds; on a few narrow boards it runs for minutes, and is charged only this


def _model(case):
    """Node 0 is the knight's square, and a tour's last square leads back to it."""
    route = [tuple(square) for square in case["route"]]
    taken = {*route, *map(tuple, case["holes"])}
    squares = [(r, c) for r in range(case["rows"]) for c in range(case["cols"])]
    node = {s: n for n, s in enumerate([route[-1], *(s for s in squares if s not in taken)])}
    model, arcs = cp_model.CpModel(), []
    for (r, c), origin in node.items():
        around = [(r + down, c + right) for down, right in DIGITS]
        targets = [node[square] for square in around if node.get(square)]
        if origin and (route[0] in around or not case["closed"]) and case["end"] in (None, [r, c]):
            targets.append(0)
        arcs += [(origin, target, model.new_bool_var("")) for target in targets]
    model.add_circuit(arcs)
    return model


@cache
def cp_sat_times():
    """Only the solving is timed, not the building of the model."""
    times = []
    for case in CASES:
        seconds, status, _ = _solved(_model(case), PATIENCE)
        if status != cp_model.UNKNOWN:
            assert (status == cp_model.INFEASIBLE) == (case["status"] == "impossible"), case
        times.append(seconds)
    return times


def _solved(model, patience):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = patience
    seconds, status = timed(solver.solve, model)
    return min(seconds, patience), status, solver


def _around(case, taken=()):
    holes = {*map(tuple, case.get("holes", [])), *taken}
    squares = {(r, c) for r in range(case["rows"]) for c in range(case["cols"])} - holes
    return {
        (r, c): [s for down, right in DIGITS if (s := (r + down, c + right)) in squares]
        for r, c in sorted(squares)
    }


def _add_sums(model, at, case):
    total = case["rows"] * case["cols"]
    for axis, lines in enumerate((case["rows"], case["cols"])):
        for line in range(lines):
            terms = [
                (step + 1) * here for (square, step), here in at.items() if square[axis] == line
            ]
            model.add(sum(terms) == total * (total + 1) // 2 // lines)


def _add_turn(model, at, case):
    """For a square board, where the turn slides every step one way or the other along the tour."""
    last, total, is_forwards = case["rows"] - 1, case["rows"] ** 2, model.new_bool_var("")
    for ((row, col), step), here in at.items():
        if case["symmetry"] == "half":
            model.add(here == at[(last - row, last - col), (step + total // 2) % total])
            continue
        for way, by in ((is_forwards, total // 4), (~is_forwards, -(total // 4))):
            model.add_bool_or([~way, ~here, at[(col, last - row), (step + by) % total]])


def clues_time(case, patience=PATIENCE):
    """With a boolean for each square and step."""
    model, around = cp_model.CpModel(), _around(case)
    steps = range(len(around))
    at = {(square, step): model.new_bool_var("") for square in around for step in steps}
    for square in around:
        model.add_exactly_one(at[square, step] for step in steps)
    for step in steps:
        model.add_exactly_one(at[square, step] for square in around)
    for (square, step), is_here in at.items():
        for other in (step - 1, step + 1):
            if other in steps or case["closed"] or case.get("symmetry"):
                model.add_bool_or([~is_here, *(at[s, other % len(steps)] for s in around[square])])
    model.add_bool_and(at[(row, col), step - 1] for step, row, col in case["clues"])
    if case.get("magic"):
        _add_sums(model, at, case)
    if case.get("symmetry"):
        _add_turn(model, at, case)
    seconds, status, _ = _solved(model, patience)
    if status != cp_model.UNKNOWN:
        assert (status == cp_model.INFEASIBLE) == (case["status"] == "impossible"), case
    return seconds


def longest_time(case):
    """A circuit through node 0 and the knight, in which any other square may be left out."""
    route = [tuple(square) for square in case["route"]]
    model, around = cp_model.CpModel(), _around(case, route[:-1])
    node, arcs = {square: n for n, square in enumerate(around, 1)}, []
    skipped = [model.new_bool_var("") for _ in around]
    for square, n in node.items():
        arcs += [
            (n, other, model.new_bool_var("")) for other in (0, *map(node.get, around[square]))
        ]
        arcs.append((n, n, skipped[n - 1]))
        if route[-1:] in ([], [square]):
            arcs.append((0, n, model.new_bool_var("")))
    model.add_circuit(arcs)
    model.minimize(sum(skipped))
    seconds, status, solver = _solved(model, PATIENCE)
    if status == cp_model.OPTIMAL:
        assert len(route[:-1]) + len(around) - solver.objective_value == case["longest"], case
    return seconds
