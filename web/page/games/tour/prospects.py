"""Words and marks for what the solver says can still be had: ways to win, and most squares.

They are needed only once the solver has answered, so they are loaded with it.
"""

from __future__ import annotations

from web.page.games.tour.advice import Advice
from web.page.model.scene import Scene
from web.page.model.words import joined, t, told


def short_count(number: str) -> str:
    """To fit on a square. It is cut, not rounded, and the exact number is in the message."""
    if len(number) <= 6:
        return number
    for digits, suffix in ((6, "M"), (9, "G"), (12, "T")):
        if len(number) <= digits + 3:
            return f"{number[:-digits]}.{number[-digits]}{suffix}"
    return f"{number[0]}e{len(number) - 1}"


def mark_ways(scene: Scene, advice: Advice) -> str:
    """Writes each move's ways to win on it, and returns what the numbers mean."""
    undecided = [cell for cell, status in advice.moves.items() if status == "unknown"]
    scene.labels = dict.fromkeys(undecided, "?")
    for cell in advice.winners():
        scene.labels[cell] = short_count(advice.ways.get(cell, "✓"))
    counts = [int(ways) for ways in advice.ways.values()]
    is_whole = counts and len(counts) == len(scene.labels)
    legend = t("ways_left", ways=f"{sum(counts):,}") if is_whole else t("ways_unknown")
    legend = t("ways_some") if counts and not is_whole else legend
    return joined([legend * bool(advice.winners()), t("ways_undecided") * bool(undecided)])


def offer_longest(scene: Scene, advice: Advice) -> None:
    assert advice.furthest
    most, total = advice.furthest["track"]["length"] + len(scene.black), scene.total
    if not advice.is_over and (scene.shown or not advice.reason):
        scene.lead = t("longest_offer", n=most, total=total)
    scene.offers.append(("longest", t("longest_button", n=most, total=total)))


def tell_undecided(scene: Scene, advice: Advice) -> None:
    assert advice.reason
    scene.say(t("undecided"), told(advice.reason["said"]))
    if advice.known is not None and advice.known >= advice.game.fixed:
        scene.offers = [("known", t("back_to_known"))]
