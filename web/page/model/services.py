"""What the shell and every kind of game work with."""

from knightcore.rules.reasons import Phrase
from web.page.model.downloads import Downloads
from web.page.model.ports import Action, Clock, Cue, Files, Store, Transport
from web.page.model.solving.solver import Solver
from web.page.model.storage.records import Records
from web.page.model.storage.settings import Settings
from web.page.model.words import Key


class Services:
    def __init__(
        self, transport: Transport, device: Store, tab: Store, clock: Clock, files: Files
    ) -> None:
        self.watchers: list[Action] = []
        self.clock, self.device, self.tab = clock, device, tab
        self.downloads = Downloads(files, clock, self.changed)
        self.settings = Settings(device, files, self.downloads)
        self.records = Records(device, clock)
        self.solver = Solver(transport, clock, self.downloads, self.changed, self.tell)
        self.notice: tuple[str, Phrase, bool] | None = None  # until the player's next action
        self._cues: list[tuple[Cue, int]] = []  # effects for the next scene, each with a cell

    def changed(self) -> None:
        """For whatever changes the model between two commands."""
        for watcher in self.watchers:
            watcher()

    def tell(self, said: Phrase, lead: Key = "", is_bad: bool = True) -> None:
        """`lead` is the key of a heading."""
        self.notice = (lead, said, is_bad)

    def seed(self) -> int:
        """For whatever should differ from one time to the next."""
        return int(self.clock.now() * 1000) % 10**9

    def cue(self, cue: Cue, cell: int = 0) -> None:
        self._cues.append((cue, cell))

    def take_cues(self) -> list[tuple[Cue, int]]:
        cues, self._cues = self._cues, []
        return cues

    def dismiss(self) -> None:
        self.notice = None

    def can_retry(self) -> bool:
        """Whether a download has failed or stalled."""
        return self.downloads.trouble() not in ("", "slow") or self.solver.can_retry

    def retry(self) -> None:
        self.downloads.retry()
        self.solver.retry()
