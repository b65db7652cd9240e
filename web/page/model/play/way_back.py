"""The way out of a lost game that was copied from another app."""

from knightcore.rules.board import Board, hole_cells
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, with_cells
from web.page.model.advice import Advice
from web.page.model.game import Game
from web.page.model.goals import goal_of
from web.page.model.route import route_of
from web.page.model.scene import Scene
from web.page.model.words import joined, t


def with_holes(board: Board, cells: frozenset[int]) -> Board:
    return Board(board.rows, board.cols, [divmod(cell, board.cols) for cell in cells])


def real_board(game: Game) -> Board:
    board = game.route.board
    return with_holes(board, hole_cells(board) - game.goal.black)


def copied_game(real: Board, black: frozenset[int], knight: int | None, start: int | None) -> Game:
    """To the solver, the squares before the knight's are holes."""
    rules = Position(with_holes(real, hole_cells(real) | black))
    route = route_of(with_cells(rules, [] if knight is None else [knight]))
    goal = goal_of({"kind": "copied", "black": sorted(black), "start": start, "is_own": True})
    return Game(route, route.length, goal)


def after_undoing(advice: Advice) -> Game | None:
    landing = advice.way_back and advice.way_back["landing"]
    if not landing:
        return None
    game = advice.game
    return copied_game(
        real_board(game), frozenset(landing[0]), landing[1], game.goal.data.get("start")
    )


def from_the_beginning(advice: Advice) -> Game:
    start = advice.way_back["first"] if advice.way_back else advice.game.goal.data.get("start")
    return copied_game(real_board(advice.game), frozenset(), start, None)


def tell_way_back(scene: Scene, advice: Advice) -> None:
    """Adds to the reason for the loss, which the scene has already."""
    found, goal, loss = advice.way_back, advice.game.goal, advice.loss
    scene.offers.insert(0, ("whole", t("whole_route")))
    if not found:
        return
    if loss and len(loss["steps"]) > 1:
        scene.detail = ""
    scene.legal = ()
    least, enough, known = found["least"], found["enough"], found["known"]
    if not found["fits"]:
        advised = t("order_none")
    elif found["landing"] and enough:
        advised = t("order_undo_one" if enough == 1 else "order_undo", n=enough)
        scene.offers.insert(0, ("step-back-there", t("undo_and_go_on", n=enough)))
        scene.noticed = [found["landing"][1]]
    elif least > len(goal.black) or not found["choices"]:
        advised = t("order_restart")
    else:
        key = "order_enough" if enough else "order_least"
        latest = cell_name(scene.route.board, (known or [scene.route.cell(0)])[-1])
        advised = joined([t(key, n=enough or least), t("order_ask", name=latest)])
        scene.noticed = found["choices"]
        scene.labels = dict.fromkeys(found["choices"], "?")
    if goal.data.get("trail"):
        scene.detail = ""  # the reason has been read by now
        scene.offers.append(("ask-again", t("ask_again")))
    path = [scene.route.cell(0)] + known
    scene.links = list(zip(path, path[1:]))
    scene.detail = joined([scene.detail, advised])
    scene.offers = scene.offers[:3]
