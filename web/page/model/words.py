"""The page's text in the player's language. The library's messages are translated by key."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

from knightcore.rules.dates import date_of
from knightcore.rules.errors import InputError
from knightcore.rules.limits import PAGE_SQUARES
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import Phrase, sentence

if TYPE_CHECKING:
    from knightcore.rules.board import Board
    from knightcore.rules.errors import LimitError

# The key of a message, such as "undo", or "" for none. Give this type to a parameter, and
# build/mypy_names.py checks each call's key and values. (mypy forgets an alias of plain `str`.)
Key: TypeAlias = str | Literal[""]


class Phrases:
    """A language. Its file holds what the first board can say, and each bundle brings the rest."""

    def __init__(self, data: bytes, language: str = "en") -> None:
        self._known: dict[str, str] = json.loads(data)
        if not isinstance(self._known, dict) or not self._known:
            raise ValueError("not a language")
        self._language = language
        self._read: set[str] = set()

    def __getitem__(self, key: str) -> str:
        if key not in self._known:
            self._read_bundles()
        return self._known[key]

    def _read_bundles(self) -> None:
        for bundle in _bundles - self._read:
            self._read.add(bundle)
            with open(f"/page/phrases/{bundle}/{self._language}.json", "rb") as file:
                self._known.update(json.loads(file.read()))


def add_bundle(name: str) -> None:
    """A bundle such as "games/duel.bin" has been mounted, with its phrases."""
    _bundles.add(name.split("/")[-1].split(".")[0])


_bundles: set[str] = set()
_in_use: list[Phrases] = []  # none, until the first language has come


def use_phrases(phrases: Phrases) -> None:
    _in_use[:] = [phrases]


def has_words() -> bool:
    return bool(_in_use)


def t(key: Key, **values: object) -> str:
    return sentence(key, values, _in_use[0])


def told(said: Phrase) -> str:
    return sentence(said["key"], said["values"], _in_use[0])


def joined(sentences: list[str]) -> str:
    """Chinese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。").strip()


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


def day_text(day: int) -> str:
    _, month, date = date_of(day)
    return t("day", month=t("months").split()[month - 1], day=date)


def names_text(board: Board, cells: Iterable[int]) -> str:
    names = [cell_name(board, cell) for cell in cells]
    return ", ".join(names[:8]) + ("…" if len(names) > 8 else "")


def direction_text(down: int, right: int) -> str:
    vertical = t("down" if down > 0 else "up", n=abs(down))
    return t("direction", a=vertical, b=t("right" if right > 0 else "left", n=abs(right)))


def size_text(board: Board) -> str:
    return f"{board.rows}×{board.cols}"


def refusal(key: Key, **values: object) -> InputError:
    """Bad input, with a message that is the page's own and not the library's."""
    error = InputError(key)
    error.key, error.values = key, values
    return error


def page_error(error: InputError | LimitError) -> Phrase:
    """A board over the library's limit is over the page's lower one too."""
    values = dict(error.values)
    if error.key == "board_limit":
        values["limit"] = f"{PAGE_SQUARES:,}"
    return {"key": error.key, "values": values}
