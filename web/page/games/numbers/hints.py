"""Puts a deduction into words and marks, in three stages: where to look, why, and the number."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from knightcore.rules.notation import cell_name
from web.page.games.numbers.game import NumbersGame
from web.page.model.scene import Scene
from web.page.model.words import t

if TYPE_CHECKING:
    from knightcore.reasoning.coaching import Coached

LOOK, REASON, NUMBER = 1, 2, 3

# The deduction that each numbered level teaches, by the key of its fact.
LESSONS = {
    46: "number_one_way",
    47: "gap_one_way",
    48: "doors_two",
    49: "gap_agrees",
    50: "square_one_number",
}


def unwritten(game: NumbersGame, hint: Coached) -> list[tuple[int, int]]:
    """The hint's steps, with their cells, that are not on the grid."""
    return [(n, cell) for n, cell in hint["point"]["numbers"] if game.steps().get(cell) != n]


def _words(hint: Coached, name: str) -> tuple[str, str]:
    """Where to look, and the reason."""
    said, (below, above) = hint["point"]["said"], hint["between"]
    key, step = said["key"], hint["point"]["numbers"][0][0]
    values: Any = said["values"]
    if key == "number_one_way":
        a = values["a"]
        return t("numbers.look_around", a=a, step=step), t("numbers.why_around", a=a, step=step)
    if key == "doors_two":
        why = t("numbers.why_doors", name=name, x=values["x"], y=values["y"], a=values["a"])
        return t("numbers.look_doors", name=name), why
    if key == "square_one_number":
        jumps, a = min([(abs(step - n), n) for n in (below, above) if n])
        why = t("numbers.why_square", name=name, a=a, n=jumps, step=step)
        return t("numbers.look_square", name=name), why
    a, b = values["a"], values["b"]
    look = t("numbers.look_gap", a=a, b=b, n=b - a)
    if key == "gap_agrees":
        return look, t("numbers.why_agrees", a=a, b=b, step=step)
    return look, t("numbers.why_gap", a=a, b=b)


def show_hint(scene: Scene, game: NumbersGame, hint: Coached, stage: int) -> None:
    """The heading is the deduction's name, so that it can be learnt."""
    fact, (step, cell) = hint["point"], unwritten(game, hint)[0]
    name, key = cell_name(game.board, cell), fact["said"]["key"]
    if stage == NUMBER:
        scene.legal, scene.ghosts, scene.deduced = (), {}, {cell: step}
        scene.noticed, scene.new_links = [cell], fact["links"]
        why = _words(hint, name)[1] if hint["about"] == "fact" else t("numbers.why_search")
        scene.say(t("numbers.tap_to_write", name=name, step=step), why)
        return
    is_about_square = key in ("doors_two", "square_one_number")
    anchors = [each for each in fact["cells"] if not game.is_empty(each)]
    scene.noticed = [cell] if is_about_square else anchors
    if stage == REASON:
        scene.noticed, scene.new_links = fact["cells"], fact["links"]
    scene.say(t("numbers.name_" + key), _words(hint, name)[stage - 1])
