"""Each method of the lab as a few lines of Python, and which line a step of it has just run.

The solvers are these same searches, written for speed. tests/page/test_listings.py runs the
listings, and holds them to that.
"""

from __future__ import annotations

from web.protocol import Method

_BACKTRACKING = """def search(route):
    if len(route) == squares:
        return True
    for square in {moves}:
        route.append(square)
        if {test}search(route):
            return True
        route.pop()
    return False"""

_WALKING = """def walk(route):
    while moves(route):
        square = {choice}
        route.append(square)
    return len(route) == squares"""

_LISTINGS: dict[Method, str] = {
    "plain": _BACKTRACKING.format(moves="moves(route)", test=""),
    "backtrack": _BACKTRACKING.format(moves="moves(route)", test="not strands(route) and "),
    "guided": _BACKTRACKING.format(moves="sorted(moves(route), key=ways_on)", test=""),
    "warnsdorff": _WALKING.format(choice="min(moves(route), key=ways_on)"),
    "random": _WALKING.format(choice="choice(moves(route))")
    + "\n\nwhile not walk(route):\n    del route[given:]",
    "table": """digits = [0] * (squares - 1)
while (at := first_bad_move(digits)) is not None:
    while digits[at] == 7:
        at -= 1
    digits[at] += 1
    digits[at + 1 :] = [0] * len(digits[at + 1 :])
route = follow(digits)""",
    "auto": """while square := short_of_two_links():
    link(square, least_wanted(square))
    add_the_links_that_are_forced()
while len(pieces()) > 1:
    swap_two_links_to_join(pieces())
route = follow_the_links()""",
}


def listing(method: Method) -> list[str]:
    return _LISTINGS[method].split("\n")


def line_run(method: Method, status: str | None, growth: int, note: str) -> int:
    """From 0. `growth` is how much longer the step made the route, and `note` is the key of what
    was said about it."""
    if method in ("plain", "backtrack", "guided"):
        if status:
            return 2 if status == "solved" else 8
        return 7 if growth < 0 else 5 if note else 4
    if method in ("warnsdorff", "random"):
        return 4 if status else 7 if growth <= 0 and method == "random" else 3
    if status:
        return len(listing(method)) - 1
    return 4 if method == "table" or note in ("lab_loops", "lab_one_loop") else 1
