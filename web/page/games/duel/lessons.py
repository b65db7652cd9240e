"""Four levels that teach the pairs, each with less drawn than the one before."""

from __future__ import annotations

from knightcore.games.pairing import Pairing
from web.page.games.duel.game import DuelGame
from web.page.model.scene import Scene
from web.page.model.words import t

LEVELS = ((4, 4, 1), (5, 5, 0), (4, 8, 1), (8, 8, 1))  # rows, columns, and the player's side


def teach(scene: Scene, game: DuelGame, whole: Pairing) -> None:
    """`whole` pairs off the empty board. It serves for as long as the player keeps to it."""
    level, moves, cols, side = game.goal.level, game.moves, game.board.cols, game.match.side
    own = [(moves[at - 1] if at else None, moves[at]) for at in range(side, len(moves), 2)]
    if any(whole.partner.get(cell) != before for before, cell in own):
        scene.detail = t("duel.off_the_pairs")
        return
    head = scene.head()
    if level <= 3:
        pairs = [pair for pair in whole.pairs() if not set(pair) & set(moves[:-1])]
        in_first_block = [
            pair for pair in whole.pairs() if pair[1] < 2 * cols and pair[1] % cols < 4
        ]
        scene.threads = pairs if level <= 2 else in_first_block
    if level == 3:
        scene.tints = {cell: 1 + (cell // cols // 2 + cell % cols // 4) % 2 for cell in whole.free}
    if level <= 2 and not game.is_theirs():
        lone = [cell for cell in whole.free if cell not in whole.partner]
        scene.noticed = lone if head is None else [whole.partner[head]]
        scene.links = [] if head is None else [(head, whole.partner[head])]
    scene.detail = t("duel.lesson_start") if not moves and not side else t(f"duel.lesson_{level}")
