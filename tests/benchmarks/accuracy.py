"""How often a picture is read rightly, and a loss explained."""

import io
import json
import os
import random
from collections import Counter
from pathlib import Path

import numpy as np
from benchmarks.timings import median
from hosting import launch_chromium
from large_boards import wander
from photographs import Photograph, Printed
from PIL import Image
from playwright.sync_api import sync_playwright
from screens import Screen
from web_screens import WebScreen, cameras

import knightcore as kc

_UNSEEN = range(1000, 1200)  # the reader learns from the seeds from 10,000 on


class Labelled:
    """A picture with its line of a truth.jsonl. It is perhaps halved, as a chat app would."""

    def __init__(self, folder, truth, is_halved):
        picture, self.name = Image.open(folder / truth["file"]).convert("RGB"), truth["file"]
        if is_halved:
            file = io.BytesIO()
            picture.reduce(2).save(file, "JPEG", quality=70)
            picture = Image.open(file)
        self.pixels, self.truth = np.asarray(picture), truth
        self.route = [tuple(square) for square in truth.get("route") or []]

    def is_read(self, seen):
        truth = self.truth
        visited, holes = ({tuple(each) for each in truth.get(k, [])} for k in ("visited", "holes"))
        knight = truth["knight"] and tuple(truth["knight"])
        clues = {int(step): tuple(square) for step, square in truth.get("clues", {}).items()}
        right = (truth["rows"], truth["cols"], visited, holes, knight, clues)
        return (seen.rows, seen.cols, seen.visited, seen.holes, seen.knight, seen.clues) == right


def _report(title, screens):
    tally, routes, missed = Counter(), [], []
    for screen in screens:
        try:
            seen = kc.scan(screen.pixels)
        except kc.InputError:
            seen = None
        is_right = bool(seen and screen.is_read(seen))
        tally[("wrong", "right")[is_right] + (", unsure", ", sure")[bool(seen and seen.sure)]] += 1
        if route := getattr(screen, "route", None):
            routes.append(bool(seen and seen.route == route))
        if not is_right and hasattr(screen, "name"):
            missed.append(screen.name)
    print(f"{title}: {dict(sorted(tally.items()))}; routes {sum(routes)} of {len(routes)}", *missed)


def screenshots():
    """KNIGHT_SCREENS may list folders of further pictures, each with a truth.jsonl."""
    for folder in map(Path, filter(None, os.environ.get("KNIGHT_SCREENS", "").split(os.pathsep))):
        truths = list(map(json.loads, (folder / "truth.jsonl").read_text("utf-8").splitlines()))
        for title, is_halved in ((folder.name, False), (f"{folder.name}, halved", True)):
            _report(title, (Labelled(folder, truth, is_halved) for truth in truths))
    _report("painted", map(Screen, _UNSEEN))
    for title, kind in (("photographed puzzles", Printed), ("photographed screens", Screen)):
        _report(title, (Photograph(kind(seed), seed) for seed in _UNSEEN[:100]))
    with sync_playwright() as playwright:
        pages = cameras(launch_chromium(playwright))
        for title, is_held_out in (("HTML, familiar looks", False), ("HTML, held-out looks", True)):
            _report(title, (WebScreen(seed, is_held_out).photograph(pages) for seed in _UNSEEN))


def losses():
    rng, boards = random.Random(0), [kc.Board(side, side) for side in (5, 6, 7, 8)] * 500
    found = [kc.explain(board, wander(rng, board, 64)) for board in boards]
    lost = [why for why in found if why.status == "impossible"]
    steps = [len(why.steps) for why in lost if why.deduced]
    print(f"{len(steps)} of {len(lost)} deduced; steps: median {median(steps)}, most {max(steps)}")
