"""What the model needs from the world, and the names that it shares with the UI. Only types."""

from collections.abc import Callable, Mapping
from typing import Literal, Protocol, TypeAlias

SheetName: TypeAlias = Literal[
    "home",
    "levels",
    "daily",
    "puzzles",
    "size",
    "shelf",
    "settings",
    "share",
    "import",
    "carry",
    "compass",
    "worksheet",
    "lobby",
]
ViewName: TypeAlias = Literal["editor", "framing", "preview", "lab"]
Place: TypeAlias = SheetName | ViewName
Switch: TypeAlias = Literal["onward", "ways", "guard", "sound", "clockless"]
Tone: TypeAlias = Literal["", "bad", "won", "large"]
Cue: TypeAlias = Literal["move", "write", "stuck", "refuse", "win", "show", "fit"]
GoalName: TypeAlias = Literal["free", "level", "daily", "puzzle", "challenge"]
Brush: TypeAlias = Literal["black", "hole", "knight", "start", "end", "number"]
LabMode: TypeAlias = Literal["watch", "race", "map"]
Speed: TypeAlias = Literal["slow", "medium", "fast", "full"]

# A button under the message, such as "rescue". It is also the id of its element.
Offer: TypeAlias = str

# The buttons that are always in their places. Each is also the id of its element.
Button: TypeAlias = Literal[
    "undo", "redo", "hint", "solve", "share", "restart", "home", "leave", "edit", "pencil",
    "clock", "stop", "resume", "step-back", "step-on", "retry",
]  # fmt: skip
ButtonState: TypeAlias = Literal["on", "off", "hidden", "pressed"]
Action: TypeAlias = Callable[[], object]


class Store(Protocol):
    """It may be blocked, full or corrupt at any time."""

    def get(self, key: str) -> str: ...
    def put(self, key: str, value: str) -> bool: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...
    def protect(self) -> None:
        """There is now something worth keeping."""


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970, which the player can set."""

    def zone(self) -> int:
        """Minutes east of Greenwich."""

    def ticks(self) -> float:
        """Seconds that never run backwards."""

    def after(self, seconds: float, action: Action) -> Action:
        """Returns the call that cancels it."""


class Listener(Protocol):
    def on_progress(self, share: float) -> None: ...
    def on_ready(self) -> None: ...
    def on_failed(self) -> None: ...
    def on_reply(self, text: str, arrays: Mapping[str, object]) -> None: ...


class Transport(Protocol):
    """The way to the worker. After `stop`, the listener hears nothing more."""

    def start(self, listener: Listener) -> None: ...
    def send(self, text: str, blob: object) -> None: ...
    def stop(self) -> None: ...


class Files(Protocol):
    def languages(self) -> dict[str, str]:
        """The name of each language that the site has, by its code."""

    def load(
        self, name: str, is_retry: bool, done: Callable[[bytes], object], failed: Action
    ) -> None:
        """A retry passes every cache by."""

    def mount(self, bundle: bytes) -> None:
        """Makes its modules importable, or raises ValueError."""
