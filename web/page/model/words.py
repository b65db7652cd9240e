"""The page's text in the player's language. The library's messages are translated by key."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from knightcore.rules.dates import date_of
from knightcore.rules.limits import PAGE_SQUARES
from knightcore.rules.messages import ENGLISH
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import Phrase, sentence

if TYPE_CHECKING:
    from knightcore.rules.board import Board
    from knightcore.rules.errors import InputError, LimitError

_phrases: dict[str, str] = {}


def use_phrases(phrases: dict[str, str]) -> None:
    _phrases.update(ENGLISH)
    _phrases.update(phrases)


def has_words() -> bool:
    return bool(_phrases)


def t(key: str, **values: object) -> str:
    return sentence(key, values, _phrases)


def told(said: Phrase) -> str:
    return sentence(said["key"], said["values"], _phrases)


def joined(sentences: list[str]) -> str:
    """Chinese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。").strip()


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


def result_text(hints: int, seconds: int) -> str:
    key = ("result_unaided", "result_one_hint", "result_hints")[min(hints, 2)]
    return t(key, time=clock_text(seconds), hints=hints)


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


def page_error(error: InputError | LimitError) -> Phrase:
    """A board over the library's limit is over the page's lower one too."""
    values = dict(error.values)
    if error.key == "board_limit":
        values["limit"] = f"{PAGE_SQUARES:,}"
    return {"key": error.key, "values": values}
