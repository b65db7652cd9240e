"""The levels and the daily puzzles, from the files in this folder."""

import json
from functools import cache
from pathlib import Path

from knightcore.jobs.slices import finish
from knightcore.puzzles.catalogue import FIRST_LISTED, Kind, Level, daily_entry, listed_puzzle
from knightcore.puzzles.making import make_puzzle
from knightcore.rules.dates import early_seed
from knightcore.rules.position import Position


def shipped(name: str) -> bytes:
    # Through the loader, since on the page this package is inside a zip.
    data: bytes = __spec__.loader.get_data(str(Path(__file__).with_name(name)))  # type: ignore[union-attr]
    return data


@cache
def levels() -> list[Level]:
    found: list[Level] = json.loads(shipped("levels.json"))
    return found


def daily_puzzle(day: int, kind: Kind) -> Position:
    if kind == "shape" and day < FIRST_LISTED:
        return finish(make_puzzle("medium", early_seed(day)))[0]
    listing, line, way = daily_entry(day, kind)
    return listed_puzzle(shipped(listing + ".txt"), line, way)
