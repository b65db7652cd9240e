"""Puts the way out of a lost copied game into words and marks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from web.page.games.copied.game import CopiedGame
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t
from web.protocol import Explained

if TYPE_CHECKING:
    from knightcore.reasoning.retracing import Retraced


def _offer_undoing(scene: Scene, moves: int, landing: int) -> str:
    scene.offers.insert(0, ("step-back-there", t("undo_and_go_on", n=moves)))
    scene.noticed, scene.lead = [landing], t("order_found")
    return t("order_undo_one" if moves == 1 else "order_undo", n=moves)


def tell_way_back(
    scene: Scene, game: CopiedGame, loss: Explained | None, found: Retraced | None
) -> None:
    """Adds to the reason for the loss, which the scene has already."""
    longest = [offer for offer in scene.offers if offer[0] == "longest"]
    scene.offers = [offer for offer in scene.offers if offer[0] not in ("rescue", "longest")]
    if scene.shown:
        scene.offers.insert(0, ("whole", t("whole_route")))
    if not scene.shown or (found and not found["fits"]):
        scene.offers.insert(0, ("check-reading", t("check_reading")))
    if not game.black and loss and loss["kept"]:
        kept = loss["kept"]
        advised = _offer_undoing(scene, scene.shown - kept, scene.route.cell(kept - 1))
        blunder = t(
            "blunder", step=kept + 1, name=names_text(scene.route.board, [scene.route.cell(kept)])
        )
        scene.detail = joined([blunder, advised])
    if found:
        _tell_retracing(scene, game, loss, found)
    elif scene.shown and (game.black or not loss):
        scene.detail = joined([scene.detail, t("order_wait")])
    scene.offers += longest


def _tell_retracing(
    scene: Scene, game: CopiedGame, loss: Explained | None, found: Retraced
) -> None:
    if loss and len(loss["steps"]) > 1:
        scene.detail = ""
    scene.legal = ()
    least, enough, known = found["least"], found["enough"], found["known"]
    if not found["fits"]:
        advised = t("order_none")
    elif found["landing"] and enough:
        advised = _offer_undoing(scene, enough, found["landing"][1])
    elif least > len(game.black) or not found["choices"]:
        advised = t("order_restart")
    else:
        key = "order_enough" if enough else "order_least"
        latest = names_text(scene.route.board, (known or [scene.route.cell(0)])[-1:])
        advised = joined([t(key, n=enough or least), t("order_ask")])
        scene.lead, scene.main_offer = t("order_question", name=latest), ""
        scene.noticed = found["choices"]
        scene.labels = dict.fromkeys(found["choices"], "?")
    if game.trail:
        scene.detail = ""  # the reason has been read by now
        scene.offers.append(("ask-again", t("ask_again")))
    path = [scene.route.cell(0)] + known
    scene.links = list(zip(path, path[1:]))
    scene.detail = joined([scene.detail, advised])
    scene.offers = scene.offers[:3]
