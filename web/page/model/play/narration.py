"""Puts the game in play into words and marks."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.reasoning.steps import Point
from knightcore.rules.board import tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import last_of
from web.page.model.advice import Advice
from web.page.model.copied import tell_way_back
from web.page.model.goals import Goal, day_text, result_text
from web.page.model.records import Records
from web.page.model.scene import Scene
from web.page.model.words import in_language, joined, t, told
from web.protocol import Explained

_LONGEST_TAPPED = 22  # squares of a side; more may be too fine for a phone, until it zooms


def narrate(advice: Advice, records: Records, is_replaying: bool) -> Scene:
    game, loss = advice.game, advice.loss
    shown = game.shown
    if loss and advice.step is not None:
        shown = loss["about"]  # the board as it stood then
    scene = Scene(game.route, shown, game.goal.black)
    scene.pencilled = game.pencilled
    explained = loss or advice.hint
    if explained and advice.step is not None:
        _tell_step(scene, explained, advice.step)
        return scene
    scene.legal = () if is_replaying else game.route.legal(shown)
    scene.has_replay = game.is_paused() or game.route.replay_from > 0
    if scene.legal:
        scene.spoken = t("legal_moves", names=_names(scene, scene.legal))
    if is_replaying:
        scene.say(t("replaying"), t("replaying_detail"))
    elif advice.verdict == "impossible":
        _tell_loss(scene, advice)
    elif game.is_paused() and not advice.hint:
        _tell_replay(scene)
    elif game.route.is_won():
        _tell_win(scene, advice, records)
    elif game.goal.has_clock and game.goal.result and len(game.states) == 1 and not advice.hint:
        _tell_result(scene, game.goal, records)  # the game itself is no longer kept
    else:
        _tell_position(scene, advice)
    day = game.goal.data["number"] if game.goal.kind == "daily" else None
    if day is not None and day != records.today() and scene.tone != "bad" and not advice.hint:
        scene.offers.append(("today", t("daily")))
        if not scene.tone:
            scene.detail = t("other_day", date=day_text(day))
    return scene


def _names(scene: Scene, cells: Iterable[int]) -> str:
    names = [cell_name(scene.route.board, cell) for cell in cells]
    return ", ".join(names[:8]) + ("…" if len(names) > 8 else "")


def short_count(number: str) -> str:
    """To fit on a square. It is cut, not rounded, and the exact number is in the message."""
    if len(number) <= 6:
        return number
    for digits, suffix in ((6, "M"), (9, "G"), (12, "T")):
        if len(number) <= digits + 3:
            return f"{number[:-digits]}.{number[-digits]}{suffix}"
    return f"{number[0]}e{len(number) - 1}"


def direction_text(down: int, right: int) -> str:
    vertical = t("down" if down > 0 else "up", n=abs(down))
    return t("direction", a=vertical, b=t("right" if right > 0 else "left", n=abs(right)))


def _tell_replay(scene: Scene) -> None:
    route, shown, cols = scene.route, scene.shown, scene.route.board.cols
    head, target = route.cell(shown - 1), route.cell(shown)
    scene.winning = [target] if route.is_full() else []
    way = direction_text(target // cols - head // cols, target % cols - head % cols)
    lead, before = f"{_names(scene, [head])} → {_names(scene, [target])}", len(scene.black)
    step = t("step_of", step=f"{before + shown + 1:,}", total=f"{before + route.length:,}")
    scene.say(lead, f"{way} · {step}", "large" if len(lead) < 14 else "")


def _tell_win(scene: Scene, advice: Advice, records: Records) -> None:
    goal, total = advice.game.goal, scene.shown + len(scene.black)
    if scene.route.replay_from:
        detail = t("tour_complete_detail" if total > 1 else "won_one", total=f"{total:,}")
        is_uncounted = goal.key and not goal.result
        scene.say(t("tour_complete"), t("not_counted_shown") if is_uncounted else detail, "won")
        scene.offers = goal.afterwards(scene.route.board) if goal.key else []
        scene.has_replay = not scene.offers
        return
    _tell_result(scene, goal, records)


def _tell_result(scene: Scene, goal: Goal, records: Records) -> None:
    total = scene.shown + len(scene.black)
    plain = t("won_detail" if total > 1 else "won_one", total=f"{total:,}")
    lead = t("puzzle_won" if goal.has_clock else "won")
    scene.say(lead, "\n".join(goal.verdict(records)) or plain, "won")
    scene.offers = goal.afterwards(scene.route.board)


def _mark_numbers(scene: Scene, advice: Advice) -> str:
    """Returns what the numbers mean."""
    onward = scene.count_onward() if advice.option("onward") else {}
    if advice.option("ways") and advice.moves:
        scene.labels = {cell: short_count(advice.ways.get(cell, "✓")) for cell in advice.winners()}
        scene.badges = onward
        total = sum(int(ways) for ways in advice.ways.values())
        ways = t("ways_left", ways=f"{total:,}") if total else t("ways_unknown")
        return joined([ways, t("numbers_corner") if onward else ""])
    scene.labels = onward
    return t("numbers_onward") if onward else ""


def _tell_position(scene: Scene, advice: Advice) -> None:
    game, route, head = advice.game, scene.route, scene.head()
    goal, legend = game.goal, _mark_numbers(scene, advice)
    scene.cannot_win = advice.is_crossed if advice.has_crosses() else None
    is_new = scene.shown <= max(game.fixed, 1)
    if advice.verdict == "unknown" and advice.reason:
        scene.say(t("undecided"), told(advice.reason["said"]))
    elif advice.hint:
        _tell_hint(scene, advice.hint, game.hint_stage)
    elif advice.shows_winners:
        scene.winning = advice.winners() if scene.shown else []
        names = _names(scene, advice.winners())
        scene.say(t("rescued"), t("rescued_detail", names=names) if names else "")
    elif head is None:
        area = advice.moves or range(min(route.board.rows * route.board.cols, 40))
        has_cross = scene.cannot_win and any(advice.is_crossed(cell) for cell in area)
        is_fine = max(route.board.rows, route.board.cols) > _LONGEST_TAPPED
        detail = t("begin_crossed") if has_cross else goal.brief(route.rules)
        scene.say(t("begin"), t("begin_zoom") if is_fine else detail)
    else:
        left = tour_length(route.board) - scene.shown
        lead = t("standing", name=_names(scene, [head]), left=f"{left:,}")
        is_brief = goal.kind == "level" or (is_new and not legend)
        scene.say(lead, goal.brief(route.rules) if is_brief else legend or t("tap_marked"))
    if scene.shown == game.fixed and not advice.hint:
        rival = goal.data.get("rival")
        if goal.kind == "level":
            scene.lead = in_language(goal.data["name"])
        if rival:
            scene.lead = t("rival", result=result_text(rival[0], rival[1]))


def _mark(scene: Scene, step: Point, is_trouble: bool) -> None:
    scene.new_links = step["links"]
    if is_trouble:
        scene.trouble = step["cells"]
    else:
        scene.noticed = step["cells"]


def _tell_hint(scene: Scene, hint: Explained, stage: int) -> None:
    cell, notice, steps = hint["cell"], hint["notice"], hint["steps"]
    assert cell is not None
    name = _names(scene, [cell])
    if stage > 1:
        scene.winning = [cell]
        lead = t("hint_move" if scene.shown else "hint_start", name=name)
        scene.say(lead, t("hint_only") if len(steps) > 1 else told(steps[0]["said"]))
        if len(steps) > 1:
            scene.offers = [("why", t("why"))]
    elif notice:
        _mark(scene, notice, False)
        scene.say(t("hint_notice"), told(notice["said"]))
    elif scene.shown:
        scene.labels = scene.count_onward()
        is_habit = steps[0]["said"]["key"] == "fewest_wins"
        is_tied = list(scene.labels.values()).count(scene.labels[cell]) > 1
        key = "hint_no_habit" if not is_habit else "hint_tie" if is_tied else "hint_count"
        scene.say(t("hint_notice"), t(key))
    else:
        scene.say(t("hint_notice"), t("hint_first_square"))


def _tell_step(scene: Scene, explained: Explained, at: int) -> None:
    steps, is_loss = explained["steps"], explained["status"] == "impossible"
    # A hint refutes one move after another, and each refutation starts from the bare board.
    first = max([0] + [n for n in range(at + 1) if _supposes(steps[n])])
    is_end = at + 1 == len(steps)
    is_clash = (
        is_end
        if is_loss
        else not is_end
        and _supposes(steps[first])
        and (at + 2 == len(steps) or _supposes(steps[at + 1]))
    )
    if is_loss or not is_end:
        scene.links = [link for step in steps[first:at] for link in step["links"]]
    _mark(scene, steps[at], is_clash)
    lead = t("why_step", step=at + 1, total=len(steps))
    if len(steps) == 1:
        kept = explained["kept"]
        lead = t("lost") if kept is None else _blunder(scene, kept)
    scene.say(lead, told(steps[at]["said"]))
    scene.offers = [("why-on", t("why_done" if is_end else "why_on"))]
    if at:
        scene.offers.append(("why-back", t("why_back")))
    if is_loss and explained["kept"] is not None:
        scene.blunder = explained["cell"]
        scene.offers.append(("rescue", _rescue_label(explained["kept"] + len(scene.black))))


def _blunder(scene: Scene, kept: int) -> str:
    name = _names(scene, [scene.route.cell(kept)])
    return t("blunder", step=kept + len(scene.black) + 1, name=name)


def _supposes(step: Point) -> bool:
    return step["said"]["key"] == "after"


def _rescue_label(kept: int) -> str:
    return t("rescue_to", step=kept) if kept else t("rescue_start")


def _tell_loss(scene: Scene, advice: Advice) -> None:
    route, loss, game = scene.route, advice.loss, advice.game
    left, rules = tour_length(route.board) - scene.shown, route.rules
    if advice.is_over and left:
        is_at_flag = scene.head() == last_of(rules)
        lead = t("flag_early" if is_at_flag else "stuck_lead", left=f"{left:,}")
    elif advice.is_over:
        lead = t("wrong_finish")
    elif scene.shown and not advice.reason:
        lead = t("lost")
    else:
        lead = t(
            "no_tour_to_flag" if rules.end else "no_closed_tour" if rules.closed else "no_tour"
        )
    sentences = []
    if loss:
        steps, kept = loss["steps"], loss["kept"]
        if kept is not None:
            scene.blunder = loss["cell"]
            sentences.append(_blunder(scene, kept))
            scene.offers.append(("rescue", _rescue_label(kept + len(scene.black))))
        elif scene.shown > game.fixed >= loss["about"]:
            sentences.append(t("lost_before"))
        sentences.append(
            told(steps[0]["said"]) if len(steps) == 1 else t("loss_chain", n=len(steps))
        )
        if len(steps) == 1 and loss["about"] == scene.shown:
            _mark(scene, steps[0], True)
        else:
            scene.offers.append(("why", t("why")))
    elif advice.reason:
        scene.trouble = advice.reason["cells"]
        sentences.append(told(advice.reason["said"]))
    elif scene.shown > game.fixed:
        sentences.append(t("finding_mistake" if advice.is_blaming() else "ask_for_mistake"))
        scene.offers = [("rescue", t("rescue")), ("why", t("why"))]
    scene.say(lead, joined(sentences), "bad")
    if game.goal.black and scene.shown == game.fixed:
        tell_way_back(scene, advice)
