"""From a saved game's data to its goal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.board import hole_cells
from web.page.model.goals.goal import ChallengeGoal, Goal

if TYPE_CHECKING:
    from web.page.model.play.route import Route


def goal_of(saved: dict[str, Any]) -> Goal:
    """Only the code for this kind is loaded."""
    kind, form = saved.get("kind"), saved.get("form", "shape")
    is_own, is_draft = bool(saved.get("is_own")), bool(saved.get("is_draft"))
    if kind == "level":
        from web.page.model.goals.level import LevelGoal, PracticeGoal

        is_practice = "practice" in saved
        return (
            PracticeGoal(saved["practice"], saved)
            if is_practice
            else LevelGoal(saved["number"], saved)
        )
    if kind in ("daily", "puzzle"):
        from web.page.model.goals.puzzle import DailyGoal, PuzzleGoal

        if kind == "daily":
            return DailyGoal(form, saved["number"], saved)
        return PuzzleGoal(form, saved["level"], saved["number"], saved)
    if kind == "copied":
        from web.page.model.goals.copied import CopiedGoal

        black, trail = frozenset(saved.get("black", ())), tuple(saved.get("trail", ()))
        return CopiedGoal(black, saved.get("start"), trail, is_own, is_draft)
    return (ChallengeGoal if kind == "challenge" else Goal)(is_own, is_draft)


def goal_of_version_1(about: dict[str, Any], route: Route, fixed: int) -> Goal:
    from knightcore.puzzles.catalogue import fingerprint

    saved = dict(about, is_own="painted" in about, is_given_away=about.get("solved_for"))
    saved["kind"] = "challenge" if fixed or "painted" in about else "free"
    if "level" in about:
        start, saved["kind"] = route.prefix(1), "daily" if "day" in about else "puzzle"
        saved["number"] = about.get("day") or (start.is_open() and fingerprint(start.position()))
    elif about.get("painted"):
        saved["kind"], saved["black"] = "copied", hole_cells(route.board)
    return goal_of(saved)
