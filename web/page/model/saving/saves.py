"""A game as text. docs/formats.md gives the layout of each version."""

from __future__ import annotations

import json
from binascii import crc32
from typing import Any

from web.page.games.kind import KINDS, kind_named
from web.page.model.game import Game
from web.page.model.goals.restoring import goal_of

_SAVE_VERSION = "4"
_DAMAGE = (ValueError, KeyError, IndexError, TypeError)


def checksum(text: str) -> str:
    return str(crc32(text.encode()) & 0xFFFFFFFF)


def sealed(saved: dict[str, Any]) -> str:
    body = json.dumps(saved)
    return f"{_SAVE_VERSION}:{checksum(body)}:{body}"


def dumps(game: Game) -> str:
    shell = {"kind": game.kind, "at": game.at, "goal": game.goal.saved(), "address": game.address}
    return sealed(dict(game.saved(), **shell))


def unsealed(text: str) -> dict[str, Any] | None:
    """The save's data, in today's version. None for anything that no release so far can have
    written, or that has changed since. This needs none of its kind's code."""
    parts = text.split(":", 2)
    if len(parts) < 3 or parts[0] not in ("1", "2", "3", "4") or parts[1] != checksum(parts[2]):
        return None
    try:
        saved: dict[str, Any] = json.loads(parts[2])
        if parts[0] != _SAVE_VERSION:
            from web.page.model.saving.migration import migrated

            saved = migrated(saved)
        return saved if saved["kind"] in KINDS else None
    except _DAMAGE:
        return None


def game_of(saved: dict[str, Any]) -> Game | None:
    """Its kind's code must be here."""
    try:
        kind = kind_named(saved["kind"])
        game = kind.from_save(saved, goal_of(saved["goal"], kind.course))
        game.go_to(range(len(game.states))[saved["at"]])
        game.file_as("", saved.get("address", ""))
    except _DAMAGE:
        return None
    return game


def loads(text: str) -> Game | None:
    saved = unsealed(text)
    return game_of(saved) if saved else None
