"""The exact solver's baseline: OR-Tools CP-SAT, one worker, one circuit constraint."""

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
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = PATIENCE
        seconds, status = timed(solver.solve, _model(case))
        if status == cp_model.UNKNOWN:
            seconds = PATIENCE
        else:
            assert (status == cp_model.INFEASIBLE) == (case["status"] == "impossible"), case
        times.append(seconds)
    return times
