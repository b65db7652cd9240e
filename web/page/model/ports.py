"""What the model needs from the world, and the names that it shares with the UI. Only types."""

from collections.abc import Callable, Mapping
from typing import Literal, Protocol, TypeAlias

SheetName: TypeAlias = Literal[
    "hub",
    "levels",
    "daily",
    "puzzles",
    "size",
    "shelf",
    "menu",
    "share",
    "import",
    "carry",
    "compass",
    "worksheet",
]
ViewName: TypeAlias = Literal["editor", "framing", "preview", "lab"]
Place: TypeAlias = SheetName | ViewName
Switch: TypeAlias = Literal["onward", "ways", "guard", "sound", "clockless"]
Tone: TypeAlias = Literal["", "bad", "won", "large"]
Cue: TypeAlias = Literal["move", "refuse", "win", "show", "fit"]
GoalKind: TypeAlias = Literal["free", "level", "daily", "puzzle", "challenge", "copied"]
Brush: TypeAlias = Literal["black", "hole", "knight", "start", "end", "number"]
LabMode: TypeAlias = Literal["watch", "race", "map"]
Speed: TypeAlias = Literal["slow", "medium", "fast", "full"]

# The buttons that can stand under the message.
Offer: TypeAlias = Literal[
    "rescue",
    "why",
    "why-back",
    "why-on",
    "habit",
    "onward",
    "again",
    "send",
    "today",
    "learn",
    "go-on",
    "bring",
    "whole",
    "step-back-there",
    "ask-again",
    "send-result",
    "solve-anyway",
    "keep-trying",
    "longest",
    "another",
    "check-reading",
]

# The buttons that are always in their places. Each is also the id of its element.
Button: TypeAlias = Literal[
    "undo", "redo", "hint", "solve", "share", "restart", "size", "menu", "leave", "edit", "pencil",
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
