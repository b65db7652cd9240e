"""Unfinished games as part of a link, to move them to another browser."""

from __future__ import annotations

from knightcore.rules.errors import bad_input
from knightcore.rules.packing import compress, expand, sealed, unsealed
from web.page.model.saving.saves import unsealed as saved_in
from web.page.model.saving.shelf import Shelf

_VERSION = "1"


def packed_games(shelf: Shelf) -> str:
    """Such as "417z1…": the length of the text, a "z", and the code of the deflated text, which
    has a game's name, a space and its save on each line. Empty if there are none."""
    text = "\n".join([f"{name} {shelf.save_of(name)}" for name in shelf.unfinished()]).encode()
    return f"{len(text)}z{sealed(_VERSION, compress(text))}" if text else ""


def adopt_games(shelf: Shelf, code: str) -> None:
    """A game that is on this shelf already stays as it is here."""
    length, _, body = code.partition("z")
    try:
        lines = bytes(expand(unsealed(_VERSION, body), min(int(length), 5_000_000))).decode()
    except ValueError:
        raise bad_input("link_damaged") from None
    for line in reversed(lines.split("\n")):
        name, _, save = line.partition(" ")
        if name[1:].isdigit() and saved_in(save):
            shelf.adopt(name, save)
