"""What every part of the model works with."""

from knightcore.rules.reasons import Phrase
from web.page.model.ports import Action, Clock, Cue, Files, Store, Transport
from web.page.model.records import Records
from web.page.model.settings import Settings
from web.page.model.shelf import Shelf
from web.page.model.solver import Solver


class Services:
    def __init__(
        self, transport: Transport, device: Store, tab: Store, clock: Clock, files: Files
    ) -> None:
        self.clock, self.files, self.tab = clock, files, tab
        self.settings = Settings(device)
        self.records = Records(device, clock)
        self.shelf = Shelf(device, tab, clock)
        self.solver = Solver(transport, clock, self.changed, self.tell)
        self.watchers: list[Action] = []
        self.notice: tuple[str, Phrase, bool] | None = None  # until the player's next action
        self.cues: list[tuple[Cue, int]] = []  # effects for the next scene, each with a cell

    def changed(self) -> None:
        """For whatever changes the model between two commands."""
        for watcher in self.watchers:
            watcher()

    def tell(self, said: Phrase, lead: str = "", is_bad: bool = True) -> None:
        """`lead` is the key of a heading."""
        self.notice = (lead, said, is_bad)

    def cue(self, cue: Cue, cell: int = 0) -> None:
        self.cues.append((cue, cell))
