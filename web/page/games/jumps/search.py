"""The breadth-first search behind a hint, one step at a time, with its queue."""

from __future__ import annotations

from web.page.games.jumps.drill import Drill
from web.page.model.scene import Scene
from web.page.model.words import joined, names_text, t


class Search:
    """It spreads from the star until it meets the knight. Step n takes the nth square queued."""

    def __init__(self, drill: Drill, star: int, knight: int) -> None:
        self._drill, self._knight = drill, knight
        self._queued, self._lengths = [star], [1]  # every square in turn, and how many by each step
        while knight not in self._queued:
            around = drill.around(self._queued[len(self._lengths) - 1])
            self._queued += [c for c in around if c not in self._queued and c not in drill.barred]
            self._lengths.append(len(self._queued))
        self.last, self.step = len(self._lengths) - 1, 0

    def show(self, scene: Scene) -> None:
        board, step, jumps = self._drill.board, self.step, self._drill.to(self._queued[0])
        found = self._queued[: self._lengths[step]]
        waiting = found[step:]
        scene.labels = {cell: str(jumps[cell]) for cell in found[1:] if cell != self._knight}
        scene.heat = dict.fromkeys(found[:step], -1)  # those that have left the queue are grey
        scene.legal, scene.threads, scene.scrub = (), (), (0, self.last, step)
        queue = t("jumps.queue", names=names_text(board, waiting))
        if not step:
            scene.say(t("jumps.search"), joined([t("jumps.search_start"), queue]))
            return
        cell, new = found[step - 1], found[self._lengths[step - 1] :]
        scene.noticed, scene.new_links = [cell], [(cell, other) for other in new]
        lead = t("jumps.search_take", name=names_text(board, [cell]))
        if step == self.last:
            scene.say(lead, t("jumps.search_met", n=jumps[self._knight]))
        else:
            added = t("jumps.search_add", n=jumps[cell] + 1) if new else t("jumps.search_none")
            scene.say(lead, added + "\n" + queue)
