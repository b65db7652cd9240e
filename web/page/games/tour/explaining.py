"""Puts a hint, a loss and the steps that prove them into words and marks."""

from __future__ import annotations

from knightcore.reasoning.steps import Point
from knightcore.rules.reasons import leans_on
from web.page.games.tour.advice import Advice
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t, told
from web.protocol import Explained

_MOST_TRIED = 400  # squares of a board on which a try is drawn


def explain(scene: Scene, advice: Advice) -> None:
    explained = advice.loss or advice.hint
    if explained and advice.step is not None:
        _tell_step(scene, explained, advice.step)
    elif advice.loss:
        _tell_loss(scene, advice, advice.loss)
    elif advice.hint:
        _tell_hint(scene, advice.hint, advice.game.hint_stage)


def _mark(scene: Scene, step: Point, is_trouble: bool) -> None:
    scene.new_links = step["links"]
    if is_trouble:
        scene.trouble = step["cells"]
    else:
        scene.noticed = step["cells"]


def _tell_hint(scene: Scene, hint: Explained, stage: int) -> None:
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
    elif notice:
        _mark(scene, notice, False)
        scene.say(t("hint_notice"), told(notice["said"]))
    elif scene.shown:
        scene.noticed, words = _habit_hint(scene, cell, steps[0]["said"]["key"])
        scene.say(t("hint_notice"), words)
    else:
        is_habit = steps[0]["said"]["key"] == "fewest_wins"
        scene.say(t("begin"), t("hint_first_square" if is_habit else "hint_search_start"))


def _habit_hint(scene: Scene, cell: int, proved: str) -> tuple[list[int], str]:
    """The moves to look at, and what counting their ways on is proved to do here."""
    board, moves = scene.route.board, sorted(scene.legal)
    if proved == "search_wins":
        return moves, t("hint_search", names=names_text(board, moves))
    scene.labels = scene.count_onward()
    least = min(scene.labels.values())
    fewest = [move for move in moves if scene.labels[move] == least]
    if proved == "fewest_loses":
        return fewest, t("hint_no_habit", names=names_text(board, fewest))
    if fewest == [cell]:
        return moves, t("hint_count", names=names_text(board, moves))
    key = "hint_all_tied" if fewest == moves else "hint_tie"
    return fewest, t(key, names=names_text(board, fewest))


def _supposes(step: Point) -> bool:
    return step["said"]["key"] == "suppose"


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
    if is_loss or not is_end:
        scene.links = [link for step in steps[first:at] for link in step["links"]]
    _mark(scene, steps[at], is_end if is_loss else ends_refutation)
    kept, lead = explained["kept"], t("why_step", step=at + 1, total=len(steps))
    if len(steps) == 1:
        lead = t("lost") if kept is None else _blunder(scene, kept)
    is_try = is_loss and _is_search(steps[at]) and scene.shown and scene.total <= _MOST_TRIED
    scene.say(lead, _show_a_try(scene) if is_try else told(steps[at]["said"]))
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


def _tell_loss(scene: Scene, advice: Advice, loss: Explained) -> None:
    """The scene has its heading already."""
    steps, kept, sentences = loss["steps"], loss["kept"], []
    if kept is not None:
        scene.blunder = loss["cell"]
        sentences.append(_blunder(scene, kept))
        scene.offers.append(("rescue", _rescue_label(kept + len(scene.black))))
    elif scene.shown > advice.game.fixed >= loss["about"]:
        sentences.append(t("lost_before"))
    is_one_fact = len(steps) == 1 and not _is_search(steps[0])
    if len(steps) > 1:
        sentences.append(t("loss_chain", n=len(steps)))
    elif is_one_fact:
        sentences.append(told(steps[0]["said"]))
    if is_one_fact and loss["about"] == scene.shown:
        _mark(scene, steps[0], True)
    else:
        scene.offers.append(("why", t("why")))
        if is_one_fact:  # it is about an earlier position, so its links are left to Why
            scene.noticed = steps[0]["cells"]
    scene.detail = joined(sentences)


def _is_search(step: Point) -> bool:
    said = step["said"]
    return said["key"].startswith("exhausted") or leans_on(said, ("only_search",))


def _show_a_try(scene: Scene) -> str:
    """Where only a search shows the loss, one good try is drawn as far as its dead end."""
    route = scene.route.prefix(scene.shown)
    while route.head() != route.rules.last and (moves := route.legal(route.length)):
        moves = [cell for cell in moves if cell != route.rules.last] or moves
        ways = [(len(route.moves_from(cell, route.length)), cell) for cell in moves]
        route = route.extend(min(ways)[1])
    cells, board = route.cells()[scene.shown - 1 :], route.board
    left = [cell for cell in range(board.rows * board.cols) if route.is_free(cell, route.length)]
    scene.links, scene.new_links = list(zip(cells, cells[1:])), ()
    scene.noticed, scene.trouble, name = cells[-1:], left, names_text(board, cells[-1:])
    return t("try_stuck", name=name, left=len(left)) if left else t("try_ends_wrongly", name=name)
