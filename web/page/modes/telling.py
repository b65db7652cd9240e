"""Puts the game in play into words and marks."""

from knightcore.rules.board import tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import last_of
from knightcore.rules.theorems import why_not_from
from web.page.model.game import Game
from web.page.model.records import clock
from web.page.model.scene import Scene
from web.page.model.words import t, told
from web.page.modes.coach import Coach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def _names(scene: Scene, cells: "Iterable[int]") -> str:
    names = [cell_name(scene.route.board, cell) for cell in cells]
    return ", ".join(names[:8]) + ("…" if len(names) > 8 else "")


def _direction(scene: Scene, origin: int, target: int) -> str:
    cols = scene.route.board.cols
    down, right = target // cols - origin // cols, target % cols - origin % cols
    vertical = t("down" if down > 0 else "up", n=abs(down))
    return t("direction", a=vertical, b=t("right" if right > 0 else "left", n=abs(right)))


def short_count(number: str) -> str:
    """To fit on a square. It is cut, not rounded, and the exact number is in the message."""
    if len(number) <= 6:
        return number
    for digits, suffix in ((6, "M"), (9, "G"), (12, "T")):
        if len(number) <= digits + 3:
            return f"{number[:-digits]}.{number[-digits]}{suffix}"
    return f"{number[0]}e{len(number) - 1}"


def mark_moves(scene: Scene, coach: Coach, onward: bool, ways: bool) -> None:
    route, shown = scene.route, scene.shown
    board = route.board
    if not shown and not board.holes and not coach.moves and coach.verdict != "impossible":
        scene.cannot_win = lambda cell: why_not_from(board, cell)
    elif coach.moves and (ways or coach.shows_winners or not shown):
        scene.cannot_win = lambda cell: coach.moves.get(cell) == "impossible"
    if onward:
        scene.labels = {cell: str(len(route.moves_from(cell, shown))) for cell in scene.legal}
    if ways and coach.moves:
        scene.labels = {cell: short_count(coach.ways.get(cell, "✓")) for cell in coach.winners()}


def tell_replay(scene: Scene, is_playing: bool) -> None:
    route, shown = scene.route, scene.shown
    if is_playing:
        scene.legal = ()
        scene.say(t("replaying"), t("replaying_detail"))
        return
    head, target = route.cell(shown - 1), route.cell(shown)
    scene.winning = [target] if route.length == tour_length(route.board) else []
    lead = f"{_names(scene, [head])} → {_names(scene, [target])}"
    step = t("step_of", step=f"{shown + 1:,}", total=f"{route.length:,}")
    scene.say(
        lead, f"{_direction(scene, head, target)} · {step}", "large" if len(lead) < 14 else ""
    )


def tell_position(scene: Scene, game: Game, coach: Coach) -> None:
    route, head = scene.route, scene.head()
    left = tour_length(route.board) - scene.shown
    if scene.legal:
        scene.spoken = t("legal_moves", names=_names(scene, scene.legal))
    if route.is_won():
        _tell_win(scene, game)
    elif coach.verdict == "impossible":
        _tell_loss(scene, coach, left)
    elif coach.verdict == "unknown" and coach.reason:
        scene.say(t("undecided"), told(coach.reason))
    elif coach.hint is not None:
        scene.winning = [coach.hint]
        key = "hint_start" if head is None else "hint_move"
        scene.say(t(key, name=_names(scene, [coach.hint])), t("hint_detail"))
    elif coach.shows_winners:
        scene.winning = coach.winners() if scene.shown else []
        names = _names(scene, coach.winners())
        scene.say(t("rescued"), t("rescued_detail", names=names) if names else "")
    elif head is None:
        area = range(min(route.board.rows * route.board.cols, 40))
        crossed = scene.cannot_win and any(scene.cannot_win(cell) for cell in coach.moves or area)
        scene.say(t("begin"), t("begin_crossed") if crossed else _goal(scene, game))
    else:
        lead = t("standing", name=_names(scene, [head]), left=f"{left:,}")
        total = sum(int(ways) for ways in coach.ways.values())
        is_new = scene.shown <= max(game.fixed, 1)
        detail = (
            t("ways_left", ways=f"{total:,}") if total else _goal(scene, game) if is_new else ""
        )
        scene.say(lead, detail or t("tap_marked"))


def _goal(scene: Scene, game: Game) -> str:
    rules = scene.route.rules
    last = last_of(rules)
    if last is not None:
        return t("goal_end", name=_names(scene, [last]))
    return t("goal_closed" if rules.closed else "goal_puzzle" if game.is_puzzle() else "goal")


def _tell_win(scene: Scene, game: Game) -> None:
    total, about = f"{scene.shown:,}", game.about
    if scene.route.replay_from:
        scene.say(t("tour_complete"), t("tour_complete_detail", total=total), "won")
    elif "result" in about:
        hints, seconds = about["result"]
        scene.say(t("puzzle_won"), t("result", time=clock(seconds), hints=hints), "won")
    else:
        scene.say(t("won"), t("won_detail", total=total), "won")


def _tell_loss(scene: Scene, coach: Coach, left: int) -> None:
    route = scene.route
    if not scene.shown:
        lead = t("no_tour")
    elif coach.is_stuck:
        lead = t("stuck_lead", left=f"{left:,}") if left else t("wrong_finish")
    else:
        lead = t("lost")
    sentences = []
    if coach.kept is not None:
        scene.blunder = route.cell(coach.kept)
        sentences.append(t("blunder", step=coach.kept + 1, name=_names(scene, [scene.blunder])))
    if coach.reason:
        scene.point_out(coach.reason)
        sentences.append(told(coach.reason))
    scene.say(lead, " ".join(sentences), "bad")
