"""The page's text in the player's language. The library's messages are translated by key."""

import json

from knightcore.rules.limits import PAGE_SQUARES
from knightcore.rules.messages import ENGLISH
from knightcore.rules.reasons import sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from knightcore.rules.board import Board
    from knightcore.rules.errors import InputError, LimitError

LANGUAGES = {"en": "en", "zh": "zh-Hans"}  # ours, and the tag for <html lang>

_FOLDER = __file__.replace("\\", "/").rsplit("page/model/", 1)[0] + "locales/"
_phrases: "dict[str, str]" = {}


def use_language(language: str) -> None:
    _phrases.update(ENGLISH)
    with open(f"{_FOLDER}{language}.json", "rb") as file:
        _phrases.update(json.loads(file.read()))


def choose_language(wishes: "list[object]") -> str:
    """The first that we have, from tags such as zh-CN."""
    for wish in wishes:
        if isinstance(wish, str) and wish[:2].lower() in LANGUAGES:
            return wish[:2].lower()
    return "en"


def t(key: str, **values: object) -> str:
    return sentence(key, values, _phrases)


def size_text(board: "Board") -> str:
    return f"{board.rows}×{board.cols}"


def told(data: "dict[str, Any]") -> str:
    """A reason or an error, as the worker sends it."""
    return sentence(data["key"], data["values"], _phrases)


def page_error(error: "InputError | LimitError") -> "dict[str, Any]":
    """An error for `told`. A board over the library's limit is over the page's lower one too."""
    values = dict(error.values)
    if error.key == "board_limit":
        values["limit"] = f"{PAGE_SQUARES:,}"
    return {"key": error.key, "values": values}
