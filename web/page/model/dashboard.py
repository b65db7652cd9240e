"""What a scene shows round the board: its buttons, the clock, and any news."""

from __future__ import annotations

from web.page.model.game import Game
from web.page.model.ports import Button, ButtonState
from web.page.model.saving.shelf import Shelf
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.solving.jobs import AWAITED
from web.page.model.words import t, told


def _on(is_on: object, otherwise: ButtonState = "off") -> ButtonState:
    return "on" if is_on else otherwise


def show_news(scene: Scene, services: Services, shelf: Shelf, is_making: bool) -> None:
    """A notice answers what the player has just done, so it takes the message's place. News of
    downloads and storage has a line of its own, and only while it matters to the player."""
    solver, trouble = services.solver, services.downloads.trouble()
    if services.notice:
        lead, said, is_bad = services.notice
        scene.detail = told(said)
        if lead:
            scene.lead, scene.tone = t(lead), "bad" if is_bad else ""
    can_retry = False
    if services.downloads.is_outdated():
        scene.news, can_retry = t("new_release"), True
    elif trouble:
        is_failed, can_retry = trouble == "failed", trouble != "slow"
        scene.news = t("download_failed" if is_failed else "downloading")
        scene.loading = None if is_failed else 0.5
    elif solver.needs_worker(*AWAITED):
        is_failed, can_retry = solver.state == "failed", solver.can_retry
        scene.news = t("solver_failed" if is_failed else "loading")
        scene.loading = None if is_failed else solver.loaded
    elif is_making:
        scene.news = t("making_puzzle")
    elif shelf.is_failing and scene.count:
        scene.news = t("not_saved")
    elif solver.can_retry and not (scene.offers or scene.tone or scene.strip):
        scene.news, can_retry = t("solver_missing"), True
    is_busy = solver.state == "ready" and solver.is_working(*AWAITED)
    scene.data["solver"] = "busy" if is_busy else solver.state
    scene.buttons["retry"] = _on(can_retry, "hidden")


def show_buttons(scene: Scene, services: Services, game: Game, can_stop: bool) -> None:
    """A button that the game's referee has set stays as it is."""
    goal = game.goal
    buttons: dict[Button, ButtonState] = {
        "undo": _on(game.can_undo()),
        "redo": _on(game.can_redo()),
        "restart": _on(game.can_restart()),
        "hint": "on",
        "solve": "on",
        "edit": "hidden",
        "pencil": "hidden",
        "stop": _on(can_stop, "hidden"),
        "resume": _on(not can_stop, "hidden"),
        "clock": _on(goal.is_puzzle, "hidden"),
    }
    buttons.update(scene.buttons)
    scene.buttons, score = buttons, goal.score
    if score and goal.is_puzzle and not services.settings.is_on("clockless"):
        now = services.clock.ticks()
        passed = 1000 * score.result[1] if score.result else score.milliseconds(now)
        scene.buttons["clock"] = "pressed"
        scene.clock = (passed, score.is_running()) if score.result or score.is_open() else None
