"""Puts a hint, a loss and the steps that prove them into words and marks."""

from __future__ import annotations

from knightcore.reasoning.steps import Point
from knightcore.rules.board import tour_length
from knightcore.rules.position import rules_of
from web.page.model.play.advice import Advice
from web.page.model.play.pencil import written
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t, told
from web.protocol import Explained


def explain(scene: Scene, advice: Advice) -> None:
    explained = advice.loss or advice.hint
    if explained and advice.step is not None:
        _tell_step(scene, explained, advice.step)
    elif advice.verdict == "impossible":
        _tell_loss(scene, advice)
    elif advice.hint and not _tell_method(scene, advice):
        _tell_hint(scene, advice.hint, advice.game.hint_stage, written(advice.game))


def _mark(scene: Scene, step: Point, is_trouble: bool) -> None:
    scene.new_links = step["links"]
    scene.deduced.update({cell: number for number, cell in step["numbers"]})
    if is_trouble:
        scene.trouble = step["cells"]
    else:
        scene.noticed = step["cells"]


def _tell_method(scene: Scene, advice: Advice) -> bool:
    """A chapter with a method gives that as its hint, wherever it is proved to win."""
    lesson = advice.lesson
    picks = lesson.picks(scene.route, scene.shown) if lesson and lesson.has_own_hints else []
    picks = [cell for cell in picks if cell in advice.winners()]
    if lesson and picks:
        lesson.draw(scene, [])
        scene.winning = picks[: advice.game.hint_stage - 1]
        lead = (
            t("hint_move", name=names_text(scene.route.board, picks[:1]))
            if scene.winning
            else t("hint_notice")
        )
        scene.say(lead, lesson.words(scene.route, scene.shown))
    return bool(picks)


def _tell_hint(scene: Scene, hint: Explained, stage: int, pencilled: dict[int, int]) -> None:
    cell, notice, steps = hint["cell"], hint["notice"], hint["steps"]
    assert cell is not None
    if stage > 1:
        scene.winning = [cell]
        lead = t(
            "hint_move" if scene.shown else "hint_start", name=names_text(scene.route.board, [cell])
        )
        scene.say(lead, t("hint_only") if len(steps) > 1 else told(steps[0]["said"]))
        scene.new_links = steps[0]["links"] if len(steps) == 1 else ()
        scene.offers = [("why", t("why"))] if len(steps) > 1 else []
    elif notice and notice["numbers"]:
        known = [(number, at) for at, number in pencilled.items()]
        left = [s for s in steps if [1 for n, at in s["numbers"] if (n, at) not in known]] or steps[
            -1:
        ]
        _mark(scene, left[0], False)
        scene.say(
            t("hint_notice"), joined([told(left[0]["said"]), t("hint_pencil") * (len(left) > 1)])
        )
    elif notice:
        _mark(scene, notice, False)
        scene.say(t("hint_notice"), told(notice["said"]))
    else:
        scene.say(t("hint_notice"), t(_habit_hint(scene, cell, steps[0]["said"]["key"])))


def _habit_hint(scene: Scene, cell: int, proved: str) -> str:
    """What counting the ways on is proved to do here, and no more."""
    if proved == "search_wins":
        return "hint_search"
    if not scene.shown:
        return "hint_first_square" if proved == "fewest_wins" else "hint_search"
    scene.labels = scene.count_onward()
    tied = list(scene.labels.values()).count(scene.labels[cell])
    if proved == "fewest_loses":
        return "hint_no_habit"
    return (
        "hint_count" if tied == 1 else "hint_all_tied" if tied == len(scene.labels) else "hint_tie"
    )


def _supposes(step: Point) -> bool:
    return step["said"]["key"] == "after"


def _tell_step(scene: Scene, explained: Explained, at: int) -> None:
    steps, is_loss = explained["steps"], explained["status"] == "impossible"
    # A hint refutes one move after another, and each refutation starts from the bare board.
    first = max([0] + [n for n in range(at + 1) if _supposes(steps[n])])
    is_end = at + 1 == len(steps)
    ends_refutation = (
        not is_end
        and _supposes(steps[first])
        and (at + 2 == len(steps) or _supposes(steps[at + 1]))
    )
    if is_loss or not is_end or steps[at]["numbers"]:
        scene.links = [link for step in steps[first:at] for link in step["links"]]
    scene.written = {}
    scene.deduced = {cell: number for step in steps[:at] for number, cell in step["numbers"]}
    _mark(scene, steps[at], is_end if is_loss else ends_refutation)
    kept, lead = explained["kept"], t("why_step", step=at + 1, total=len(steps))
    if len(steps) == 1:
        lead = t("lost") if kept is None else _blunder(scene, kept)
    scene.say(lead, told(steps[at]["said"]))
    scene.offers = [("why-back", t("why_back"))] if len(steps) > 1 else []
    scene.offers.append(("why-on", t("why_done" if is_end else "why_on")))
    scene.main_offer = "why-on"
    if is_loss and kept is not None:
        scene.blunder = explained["cell"]
        scene.offers.append(("rescue", _rescue_label(kept + len(scene.black))))


def _blunder(scene: Scene, kept: int) -> str:
    name = names_text(scene.route.board, [scene.route.cell(kept)])
    return t("blunder", step=kept + len(scene.black) + 1, name=name)


def _rescue_label(kept: int) -> str:
    return t("rescue_to", step=kept) if kept else t("rescue_start")


def _loss_lead(scene: Scene, advice: Advice) -> str:
    route, rules = scene.route, rules_of(scene.route.rules)
    left = tour_length(route.board) - scene.shown
    if advice.is_over and scene.shown + 1 in rules.cell_at:
        return t("clue_unreached", step=scene.shown + 1)
    if advice.is_over and left:
        return t("flag_early" if scene.head() == rules.last else "stuck_lead", left=f"{left:,}")
    if advice.is_over:
        return t("wrong_pattern" if rules.beyond(("closed", "end")) else "wrong_finish")
    if scene.shown and not advice.reason:
        return t("lost")
    if rules.beyond(("closed", "end")):
        return t("no_such_tour")
    return t(
        "no_tour_to_flag"
        if rules.last is not None
        else "no_closed_tour"
        if rules.closed
        else "no_tour"
    )


def _tell_loss(scene: Scene, advice: Advice) -> None:
    loss, game, sentences = advice.loss, advice.game, []
    if loss:
        steps, kept = loss["steps"], loss["kept"]
        slip = advice.lesson.slip(scene.route, kept) if advice.lesson and kept is not None else ""
        if kept is not None:
            scene.blunder = loss["cell"]
            sentences.append(_blunder(scene, kept))
            scene.offers.append(("rescue", _rescue_label(kept + len(scene.black))))
        elif scene.shown > game.fixed >= loss["about"]:
            sentences.append(t("lost_before"))
        sentences.append(
            slip or (told(steps[0]["said"]) if len(steps) == 1 else t("loss_chain", n=len(steps)))
        )
        if len(steps) == 1 and loss["about"] == scene.shown and not slip:
            _mark(scene, steps[0], True)
        else:
            scene.offers.append(("why", t("why")))
    elif advice.reason:
        scene.trouble = advice.reason["cells"]
        sentences.append(told(advice.reason["said"]))
    elif scene.shown > game.fixed:
        sentences.append(t("finding_mistake" if advice.is_blaming() else "ask_for_mistake"))
        scene.offers = [("rescue", t("rescue")), ("why", t("why"))]
    scene.say(_loss_lead(scene, advice), joined(sentences), "bad")
    if game.goal.is_led and len(game.states) == 1:
        from web.page.model.play.way_back import tell_way_back

        tell_way_back(scene, advice)
    if advice.furthest:
        black = len(scene.black)
        most, total = (
            advice.furthest["track"]["length"] + black,
            tour_length(scene.route.board) + black,
        )
        if not advice.is_over and (scene.shown or not advice.reason):
            scene.lead = t("longest_offer", n=most, total=total)
        scene.offers.append(("longest", t("longest_button", n=most, total=total)))
