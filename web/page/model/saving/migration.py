"""Saves of versions 1 to 3, in which every game was a route and none named its kind."""

from __future__ import annotations

from typing import Any

from knightcore.puzzles.catalogue import fingerprint
from knightcore.rules.board import hole_cells
from web.page.games.kind import kind_for
from web.page.model.game import Setup
from web.page.model.route import Route
from web.page.model.route_states import unpacked


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """The states keep their form. A kind that has another form of its own now reads both."""
    route = unpacked(saved)[0][saved["at"]].route
    if "about" in saved:
        saved["goal"] = _goal_of_version_1(saved["about"], route, saved["fixed"])
    goal, black = saved.setdefault("goal", {}), None
    if goal.get("kind") == "copied":
        goal["kind"], black = "free", frozenset(goal.get("black", ()))
        saved.update({"black": sorted(black), "start": goal.get("start")})
        saved["trail"] = goal.get("trail", [])
    saved["kind"] = kind_for(Setup(route, black=black), goal.get("kind") == "level")
    return saved


def _goal_of_version_1(about: dict[str, Any], route: Route, fixed: int) -> dict[str, Any]:
    goal = dict(about, is_own="painted" in about, is_given_away=about.get("solved_for"))
    goal["kind"] = "challenge" if fixed or "painted" in about else "free"
    if "level" in about:
        start, goal["kind"] = route.prefix(1), "daily" if "day" in about else "puzzle"
        goal["number"] = about.get("day") or (start.is_open() and fingerprint(start.position()))
    elif about.get("painted"):
        goal["kind"], goal["black"] = "copied", sorted(hole_cells(route.board))
    return goal
