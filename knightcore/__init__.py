"""Knight's tours: solve any position or prove it lost, count, read, write and share.

The names in `__all__` are the public interface. Every module inside the package is private.
"""

__version__ = "1.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from knightcore.api import (
        count,
        daily,
        describe,
        explain,
        export,
        longest,
        puzzle,
        read,
        read_all,
        rescue,
        scan,
        solve,
        start,
        to_link,
        tours,
    )
    from knightcore.dispatch.methods import Search
    from knightcore.games.answers import Duel, distances, duel, shortest
    from knightcore.patterns.describing import Description
    from knightcore.reasoning.steps import Step
    from knightcore.results import Explanation, Longest, Rescue, Result, Tour
    from knightcore.rules.board import Board
    from knightcore.rules.errors import InputError, LimitError
    from knightcore.rules.position import Position
    from knightcore.rules.reasons import Reason
    from knightcore.vision.scanning import Scan

__all__ = [
    "Board",
    "Description",
    "Duel",
    "Explanation",
    "InputError",
    "LimitError",
    "Longest",
    "Position",
    "Reason",
    "Rescue",
    "Result",
    "Scan",
    "Search",
    "Step",
    "Tour",
    "count",
    "daily",
    "describe",
    "distances",
    "duel",
    "explain",
    "export",
    "longest",
    "puzzle",
    "read",
    "read_all",
    "rescue",
    "scan",
    "shortest",
    "solve",
    "start",
    "to_link",
    "tours",
]

if not TYPE_CHECKING:
    # Loaded on first use, so that the page can import `knightcore.rules` without numpy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'knightcore' has no attribute '{name}'")
        from knightcore import api

        value = globals()[name] = getattr(api, name)
        return value

    def __dir__() -> "list[str]":
        return __all__
