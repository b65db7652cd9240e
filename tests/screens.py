"""Screenshots of imaginary games, each in a look of its own, drawn from a seed."""

import colorsys
import io
import random

import numpy as np
from checker import DIGITS
from PIL import Image, ImageDraw, ImageFont

_HORSE = [(-30, 38), (32, 38), (30, 5), (18, -25), (0, -32), (-6, -42), (-12, -30), (-34, -2),
          (-26, 8), (-6, -4), (-22, 26)]  # fmt: skip


def _colour(rng, light, vivid=(0.1, 0.8)):
    rgb = colorsys.hls_to_rgb(rng.random(), rng.uniform(*light), rng.uniform(*vivid))
    return tuple(int(255 * each) for each in rgb)


def _mix(a, b, share):
    return tuple(int(x + (y - x) * share) for x, y in zip(a, b))


def _unlike(rng, others, light, by=45):
    for _ in range(200):
        colour = _colour(rng, light)
        if all(max(abs(a - b) for a, b in zip(colour, other)) >= by for other in others):
            break
    return colour


class Game:
    def __init__(self, rng):
        self.rows, self.cols = rng.choice(
            [(6, 6)] * 4 + [(5, 5), (8, 8), (8, 8), (7, 7), (5, 6), (8, 6), (4, 5), (10, 9), (9, 5)]
        )
        squares = [(r, c) for r in range(self.rows) for c in range(self.cols)]
        self.holes = set(rng.sample(squares, rng.randint(1, 4)) if rng.random() < 0.25 else ())
        self.free = set(squares) - self.holes
        self.route = []
        options, is_careful = sorted(self.free), rng.random() < 0.5
        for _ in range(rng.randint(2, len(self.free) - 1)):
            if options:
                rng.shuffle(options)
                if is_careful and self.route:
                    options.sort(key=lambda square: len(self.moves(square)))
                self.route.append(options[0])
                self.free.remove(options[0])
                options = self.moves(options[0])

    def moves(self, square):
        return [s for a, b in DIGITS if (s := (square[0] + a, square[1] + b)) in self.free]


class Screen:
    """`pixels` shows `game`, and `look` says how. It has the labels that a WebScreen has."""

    is_puzzle, box = False, np.array([0, 0, 0.29])

    def __init__(self, seed, size=None):
        rng = self._rng = random.Random(seed)
        self.game = Game(rng)
        self.knight, self.numbers = self.game.route[-1], {}
        self.look = {
            "tile": rng.choice(["flush", "lines", "lines", "gaps", "rounded", "rounded", "discs"]),
            "checkered": rng.random() < 0.5,
            "visited": rng.choice(
                ["black"] * 3 + ["colour"] * 3 + ["tint", "marker", "number", "heat"]
            ),
            "on_visited": rng.choice(["", "", "number", "number", "dot", "cross"]),
            "knight": rng.choice(["piece", "piece", "disc", "lit piece", "lit", "fresh piece"]),
            "hints": rng.choice(["", "", "dot", "ring", "colour", "count"]),
            "line": rng.random() < 0.3,
            "framed": rng.random() < 0.6,
            "labels": rng.random() < 0.25,
            "cropped": rng.random() < 0.2,
            "quality": rng.choice([0, 45, 60, 75, 85]),
        }
        self.look["checkered"] |= self.look["tile"] == "flush"  # or there are no squares to see
        width, height = size or rng.choice([(750, 1334), (1080, 1920), (1170, 2532), (1600, 1000)])
        self._image = Image.new("RGB", (width, height))
        self._draw = ImageDraw.Draw(self._image)
        side = min(
            width / self.game.cols, height * (0.6 if height > width else 0.8) / self.game.rows
        )
        self._pitch = side * rng.uniform(0.72, 0.95)
        self._left = (width - self._pitch * self.game.cols) / 2
        self._top = (height - self._pitch * self.game.rows) * rng.uniform(0.4, 0.6)
        self._choose_colours()
        self._surround()
        self._board()
        self.pixels = self._sent(keep_size=bool(size))
        self.route = self.game.route if len(self.numbers) > 1 else None

    def _choose_colours(self):
        rng, look = self._rng, self.look
        is_night = rng.random() < 0.4
        self._paper = _colour(rng, (0.05, 0.2) if is_night else (0.88, 0.98))
        light = _unlike(
            rng, [self._paper], (0.25, 0.4) if is_night and rng.random() < 0.3 else (0.65, 0.92), 22
        )
        self._shades = [
            light,
            _mix(light, _colour(rng, (0.2, 0.45)), 0.35) if look["checkered"] else light,
        ]
        known = [self._paper, *self._shades]
        self._black = (
            (rng.randint(0, 40),) * 3
            if look["visited"] == "black"
            else _unlike(rng, known, (0.2, 0.6))
        )
        self._frame = (
            _unlike(rng, [*known, self._black], (0.2, 0.6), 30) if look["framed"] else None
        )
        known += [self._black, self._frame or self._paper]
        self._lit = _unlike(rng, known, (0.4, 0.7))
        self._hint = _unlike(rng, [*known, self._lit], (0.35, 0.6), 60)

    def _text(self, x, y, words, size, colour):
        self._draw.text((x, y), words, colour, ImageFont.load_default(int(size)), "mm")

    def _surround(self):
        rng, draw, (width, height) = self._rng, self._draw, self._image.size
        far = _mix(self._paper, _colour(rng, (0.3, 0.7)), rng.choice([0, 0.15]))
        for y in range(0, height, 4):
            draw.rectangle((0, y, width, y + 4), _mix(self._paper, far, y / height))
        ink, unit = (20, 20, 20) if sum(self._paper) > 380 else (240, 240, 240), min(width, height)
        if rng.random() < 0.5:
            draw.rectangle(
                (0, 0, width, min(0.09 * height, self._top - 0.6 * self._pitch)), self._lit
            )
        self._text(width / 2, self._top * 0.45, "Horse Puzzle 12 / 36", unit / 18, ink)
        below = self._top + self._pitch * self.game.rows
        top, count = below + (height - below) * rng.uniform(0.3, 0.5), rng.randint(2, 5)
        for at in range(count):
            box = (width * (at + 0.1) / count, top, width * (at + 0.9) / count, top + unit / 10)
            draw.rounded_rectangle(box, unit / 50, self._hint)
            self._text((box[0] + box[2]) / 2, top + unit / 20, "Undo", unit / 28, (255, 255, 255))
        if self.look["labels"]:
            for col in range(self.game.cols):
                x, y = self._centre((self.game.rows - 0.2, col))
                self._text(x, y, chr(97 + col), self._pitch / 4, ink)

    def _centre(self, square):
        return self._left + (square[1] + 0.5) * self._pitch, self._top + (
            square[0] + 0.5
        ) * self._pitch

    def _box(self, square, radius):
        (x, y), reach = self._centre(square), radius * self._pitch
        return x - reach, y - reach, x + reach, y + reach

    def _ground(self, square):
        game, look, shade = self.game, self.look, self._shades[sum(square) % 2]
        if square == game.route[-1] and look["knight"] != "piece" and look["knight"] != "disc":
            return shade if look["knight"] == "fresh piece" else self._lit
        if square in game.free:
            is_lit = look["hints"] == "colour" and square in game.moves(game.route[-1])
            return _mix(shade, self._hint, 0.7) if is_lit else shade
        share = game.route.index(square) / len(game.route)
        return {
            "tint": _mix(shade, self._black, 0.75),
            "heat": _mix(self._black, (0, 0, 0), 0.7 * share),
            "marker": shade,
            "number": shade,
        }.get(look["visited"], self._black)

    def _board(self):
        rng, draw, game, look, pitch = self._rng, self._draw, self.game, self.look, self._pitch
        gap = {"flush": 0, "lines": rng.uniform(0.015, 0.03)}.get(
            look["tile"], rng.uniform(0.04, 0.14)
        )
        if self._frame:
            out = 0.5 + rng.uniform(0.03, 0.14)
            corners = (
                self._box((0, 0), out)[:2] + self._box((game.rows - 1, game.cols - 1), out)[2:]
            )
            draw.rounded_rectangle(corners, pitch / 10, self._frame)
        round_by = {"rounded": rng.uniform(0.08, 0.22), "discs": 0.36}.get(look["tile"], 0)
        for square in [*game.free, *game.route]:
            draw.rounded_rectangle(
                self._box(square, 0.5 - gap / 2), round_by * pitch, self._ground(square)
            )
        if look["line"]:
            draw.line(
                [self._centre(s) for s in game.route],
                self._lit,
                int(pitch * rng.uniform(0.02, 0.06)) + 1,
            )
        for step, square in enumerate(game.route[:-1], 1):
            self._mark_visited(square, step)
        for square in game.moves(game.route[-1]):
            if look["hints"] == "dot":
                draw.ellipse(self._box(square, 0.12), self._hint)
            elif look["hints"] == "ring":
                draw.ellipse(self._box(square, 0.3), None, self._hint, int(pitch / 20) + 1)
            elif look["hints"] == "count":
                self._text(
                    *self._centre(square), str(len(game.moves(square))), pitch / 3, self._hint
                )
        self._knight(game.route[-1])

    def _mark_visited(self, square, step):
        look, draw = self.look, self._draw
        is_marker = look["visited"] == "marker"
        if is_marker:
            draw.ellipse(self._box(square, 0.3), self._black)
        ink = (
            (255, 255, 255)
            if sum(self._black if is_marker else self._ground(square)) < 420
            else (0, 0, 0)
        )
        kind = "number" if look["visited"] == "number" else look["on_visited"]
        if kind == "number":
            self.numbers[square] = step
            self._text(*self._centre(square), str(step), self._pitch * 0.4, ink)
        elif kind == "dot":
            draw.ellipse(self._box(square, 0.09), ink)
        elif kind == "cross":
            left, top, right, bottom = self._box(square, 0.18)
            for ends in ((left, top, right, bottom), (left, bottom, right, top)):
                draw.line(ends, ink, int(self._pitch / 18) + 1)

    def _knight(self, square):
        kind, (x, y), unit = self.look["knight"], self._centre(square), self._pitch / 110
        if kind == "disc":
            self._draw.ellipse(
                self._box(square, 0.36), (250, 225, 170), (170, 40, 30), int(3 * unit) + 1
            )
            self._text(x, y, "M", 45 * unit, (170, 40, 30))
        elif kind == "lit":
            self.numbers[square] = len(self.game.route)
            self._text(x, y, str(len(self.game.route)), 44 * unit, (255, 255, 255))
        else:
            is_on_dark = sum(self._ground(square)) < 400
            fill = (
                self._rng.choice([(255, 255, 255), (255, 200, 60)]) if is_on_dark else (30, 25, 25)
            )
            self._draw.polygon(
                [(x + a * unit, y + b * unit) for a, b in _HORSE], fill, (90, 90, 90)
            )

    def _sent(self, keep_size):
        """Through a crop and a chat app."""
        rng, image, game = self._rng, self._image, self.game
        corner, scale = (0, 0), 1
        if self.look["cropped"] and not keep_size:
            out = [0.5 + rng.uniform(-0.02, 0.4) for _ in range(2)]
            box = (
                self._box((0, 0), out[0])[:2]
                + self._box((game.rows - 1, game.cols - 1), out[1])[2:]
            )
            corner = max(0, box[0]), max(0, box[1])
            image = image.crop((*corner, min(image.width, box[2]), min(image.height, box[3])))
        if self.look["quality"]:
            scale = 1 if keep_size else rng.uniform(0.5, 0.8)
            image = image.resize(
                (int(image.width * scale), int(image.height * scale)), Image.LANCZOS
            )
            file = io.BytesIO()
            image.save(file, "JPEG", quality=self.look["quality"])
            image = Image.open(file)
        edges = self._box((0, 0), 0.5)[:2] + self._box((game.rows - 1, game.cols - 1), 0.5)[2:]
        self.frame = [(edge - corner[at % 2]) * scale for at, edge in enumerate(edges)]
        return np.asarray(image)

    def is_read(self, seen):
        """Whether the size, the free squares and the knight are exactly right."""
        game = self.game
        squares = {(r, c) for r in range(seen.rows) for c in range(seen.cols)}
        found = (seen.rows, seen.cols, squares - seen.visited - seen.holes, seen.knight)
        return found == (game.rows, game.cols, game.free, game.route[-1])
