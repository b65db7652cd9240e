"""From a saved game's data to its goal. Only the code for that goal is loaded."""

from __future__ import annotations

from typing import Any

from web.page.model.goals.goal import ChallengeGoal, Course, Goal


def goal_of(saved: dict[str, Any], course: Course | None) -> Goal:
    """`course` is that of the game's kind, if it has one of its own."""
    name, form = saved.get("kind"), saved.get("form", "shape")
    if name == "level":
        from web.page.model.goals.level import MAIN_COURSE, LevelGoal, PracticeGoal

        if "practice" in saved:
            return PracticeGoal(saved["practice"], saved)
        return LevelGoal(course or MAIN_COURSE, saved["number"], saved)
    if name in ("daily", "puzzle"):
        from web.page.model.goals.puzzle import DailyGoal, PuzzleGoal

        if name == "daily":
            return DailyGoal(form, saved["number"], saved)
        return PuzzleGoal(form, saved["level"], saved["number"], saved)
    plain = ChallengeGoal if name == "challenge" else Goal
    return plain(bool(saved.get("is_own")), bool(saved.get("is_draft")))
