"""What a scene shows round the board: its buttons, the clock, and any news of the solver."""

from __future__ import annotations

from web.page.model.play.play import Play
from web.page.model.ports import ButtonState
from web.page.model.scene import Scene
from web.page.model.services import Services
from web.page.model.solving.jobs import AWAITED
from web.page.model.words import t, told


def _on(is_on: object, otherwise: ButtonState = "off") -> ButtonState:
    return "on" if is_on else otherwise


def show_news(scene: Scene, services: Services, is_making: bool, is_calm: bool) -> None:
    """`is_calm` is for a scene that has nothing more pressing to say."""
    solver, trouble = services.solver, services.downloads.trouble()
    if services.notice:
        lead, said, is_bad = services.notice
        scene.detail = told(said)
        if lead:
            scene.lead, scene.tone = t(lead), "bad" if is_bad else ""
    elif trouble:
        is_failed = trouble == "failed"
        scene.say(
            t("download_lead" if is_failed else "downloading"),
            t("download_failed") * is_failed,
            "bad" if is_failed else "",
        )
        scene.offers, scene.loading = [], None if is_failed else 0.5
    elif solver.needs_worker(*AWAITED):
        key = "solver_failed" if solver.state == "failed" else "loading"
        scene.say(t(key), t(key + "_detail"), "bad" if solver.state == "failed" else "")
        scene.loading = solver.loaded if solver.state == "loading" else None
    elif is_making:
        scene.say(t("making_puzzle"))
    elif is_calm and solver.can_retry and scene.verdict == "none":
        scene.detail = t("solver_missing")
    elif is_calm and services.shelf.is_failing and 1 < scene.shown < 4:
        scene.detail = t("not_saved")
    is_busy = solver.state == "ready" and solver.is_working(*AWAITED)
    scene.solver = "busy" if is_busy else solver.state
    can_retry = trouble in ("failed", "stalled") or (solver.can_retry and not scene.offers)
    scene.buttons["retry"] = _on(can_retry, "hidden")


def show_buttons(scene: Scene, services: Services, play: Play, can_stop: bool) -> None:
    game, goal = play.game, play.game.goal
    scene.buttons.update(
        {
            "undo": _on(game.can_undo()),
            "redo": _on(game.can_redo()),
            "restart": _on(game.route.length > game.fixed),
            "edit": _on(goal.can_be_edited(), "hidden"),
            "pencil": "pressed" if play.pencil.is_on else _on(game.has_pencil(), "hidden"),
            "stop": _on(can_stop, "hidden"),
            "resume": _on(not can_stop, "hidden"),
            "clock": _on(goal.shows_clock, "hidden"),
        }
    )
    if scene.has_replay and not [offer for offer, _ in scene.offers if offer != "another"]:
        scene.scrub = (max(1, game.fixed), game.route.length, game.shown)
    score = goal.score
    if score and goal.shows_clock and not services.settings.is_on("clockless"):
        passed = (
            1000 * score.result[1] if score.result else score.milliseconds(services.clock.ticks())
        )
        scene.buttons["clock"] = "pressed"
        scene.clock = (passed, score.is_running()) if score.result or score.is_open() else None
