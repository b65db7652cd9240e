"""The page's text in the player's language. The library's messages are translated by key."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from knightcore.rules.limits import PAGE_SQUARES
from knightcore.rules.messages import ENGLISH
from knightcore.rules.reasons import Phrase, sentence

if TYPE_CHECKING:
    from knightcore.rules.board import Board
    from knightcore.rules.errors import InputError, LimitError

LANGUAGES = {"en": "en", "zh": "zh-Hans"}  # ours, and the tag for <html lang>

_FOLDER = __file__.replace("\\", "/").rsplit("page/model/", 1)[0] + "locales/"
_phrases: dict[str, str] = {}


def use_language(language: str) -> None:
    _phrases.update(ENGLISH)
    with open(f"{_FOLDER}{language}.json", "rb") as file:
        _phrases.update(json.loads(file.read()))


def choose_language(wishes: list[str]) -> str | None:
    """The first that we have, from tags such as zh-CN."""
    found = [wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES]
    return found[0] if found else None


def t(key: str, **values: object) -> str:
    return sentence(key, values, _phrases)


def told(said: Phrase) -> str:
    return sentence(said["key"], said["values"], _phrases)


def joined(sentences: list[str]) -> str:
    """Chinese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。").strip()


def in_language(texts: Mapping[str, str]) -> str:
    return texts[_phrases["language_code"]]


def size_text(board: Board) -> str:
    return f"{board.rows}×{board.cols}"


def page_error(error: InputError | LimitError) -> Phrase:
    """A board over the library's limit is over the page's lower one too."""
    values = dict(error.values)
    if error.key == "board_limit":
        values["limit"] = f"{PAGE_SQUARES:,}"
    return {"key": error.key, "values": values}
