"""The way out of a lost game that was copied from another app."""

from __future__ import annotations

from knightcore.rules.board import Board, hole_cells, with_holes
from knightcore.rules.position import Position, with_cells
from web.page.model.goals.copied import CopiedGoal
from web.page.model.play.advice import Advice
from web.page.model.play.game import Game
from web.page.model.play.route import route_of
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t


def _real_board(game: Game) -> Board:
    return with_holes(game.route.board, hole_cells(game.route.board) - game.goal.black)


def copied_game(real: Board, route: list[int], goal: CopiedGoal) -> Game:
    """To the solver, black squares are holes. Without any, the route is the whole game so far."""
    board = with_holes(real, hole_cells(real) | goal.black)
    return Game(
        route_of(with_cells(Position(board), route)), 1 if goal.black and route else 0, goal
    )


def after_undoing(advice: Advice) -> Game:
    game, landing = advice.game, advice.way_back and advice.way_back["landing"]
    black, route = frozenset(landing[0] if landing else ()), [landing[1]] if landing else []
    if not landing and advice.loss:
        route = [game.route.cell(at) for at in range(advice.loss["kept"] or 0)]
    return copied_game(_real_board(game), route, CopiedGoal(black, game.goal.start, is_own=True))


def from_the_beginning(advice: Advice) -> Game:
    """From the player's own start, if that is known to win."""
    game, marked = advice.game, advice.game.goal.start
    if game.goal.black:
        first = advice.way_back["first"] if advice.way_back else None
        marked = marked if advice.way_back else None
    else:
        marked = game.route.cell(0) if game.route.length else None
        first = marked if advice.loss and advice.loss["kept"] else None
    goal = CopiedGoal(frozenset(), marked, is_own=True)
    return copied_game(_real_board(game), [] if first is None else [first], goal)


def _offer_undoing(scene: Scene, moves: int, landing: int) -> str:
    scene.offers.insert(0, ("step-back-there", t("undo_and_go_on", n=moves)))
    scene.noticed = [landing]
    return t("order_undo_one" if moves == 1 else "order_undo", n=moves)


def tell_way_back(scene: Scene, advice: Advice) -> None:
    """Adds to the reason for the loss, which the scene has already."""
    found, goal, loss = advice.way_back, advice.game.goal, advice.loss
    scene.offers = [offer for offer in scene.offers if offer[0] != "rescue"]
    if scene.shown:
        scene.offers.insert(0, ("whole", t("whole_route")))
    if not scene.shown or (found and not found["fits"]):
        scene.offers.insert(0, ("check-reading", t("check_reading")))
    if not goal.black and loss and loss["kept"]:
        kept = loss["kept"]
        advised = _offer_undoing(scene, scene.shown - kept, scene.route.cell(kept - 1))
        blunder = t(
            "blunder", step=kept + 1, name=names_text(scene.route.board, [scene.route.cell(kept)])
        )
        scene.detail = joined([blunder, advised])
    if not found:
        return
    if loss and len(loss["steps"]) > 1:
        scene.detail = ""
    scene.legal = ()
    least, enough, known = found["least"], found["enough"], found["known"]
    if not found["fits"]:
        advised = t("order_none")
    elif found["landing"] and enough:
        advised = _offer_undoing(scene, enough, found["landing"][1])
    elif least > len(goal.black) or not found["choices"]:
        advised = t("order_restart")
    else:
        key = "order_enough" if enough else "order_least"
        latest = names_text(scene.route.board, (known or [scene.route.cell(0)])[-1:])
        advised = joined([t(key, n=enough or least), t("order_ask", name=latest)])
        scene.noticed = found["choices"]
        scene.labels = dict.fromkeys(found["choices"], "?")
    if goal.trail:
        scene.detail = ""  # the reason has been read by now
        scene.offers.append(("ask-again", t("ask_again")))
    path = [scene.route.cell(0)] + known
    scene.links = list(zip(path, path[1:]))
    scene.detail = joined([scene.detail, advised])
    scene.offers = scene.offers[:3]
