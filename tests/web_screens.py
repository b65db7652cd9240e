"""Imaginary games as HTML and CSS, photographed in Chromium, since that is what real games are.

The looks and fonts of `is_held_out` are never trained on.
"""

import colorsys
import io
import random

import numpy as np
from PIL import Image
from screens import Game

FONTS = [
    *("Roboto", "Open Sans", "Inter", "URW Gothic", "Liberation Sans", "Liberation Serif"),
    *("Liberation Mono", "DejaVu Sans", "DejaVu Sans Mono", "DejaVu Serif", "Noto Sans CJK SC"),
    *("FreeSans", "FreeSerif", "Comic Neue", "Quicksand", "Noto Serif CJK SC"),
]
HELD_OUT_FONTS = ["Lato", "Fira Code", "FreeMono"]
_WORDS = "Knight Tour moves left Undo Reset Hint level score time 0:26 best 12 / 64 visit every square 马踏棋盘 8×8".split()
_HORSE = "M20 88h62v-9h-8c4-40-8-60-30-63l-4-9-7 13-18 28 9 9 22-10c-3 12-16 16-17 32h-9z"
_MEASURE = """(html) => {
  document.body.innerHTML = html;
  const board = document.querySelector("#grid");
  board.scrollIntoView({ block: board.dataset.block });
  scrollBy(0, +board.dataset.by);
  const box = (e) => { const b = e.getBoundingClientRect(); return [b.x, b.y, b.width, b.height]; };
  return [box(board.firstChild), box(board.children[board.dataset.last]),
    [...board.querySelectorAll("b")].map((e) => [...box(e), ...box(e.closest("div"))])];
}"""


def _css(colour, alpha=1):
    return f"rgba({colour[0]},{colour[1]},{colour[2]},{alpha})"


def _mix(a, b, share):
    return tuple(int(x + (y - x) * share) for x, y in zip(a, b))


def _light(colour):
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


class WebScreen:
    """`pixels` shows `game`. `frame` is the board's place, and `numbers` those that it prints."""

    def __init__(self, seed, is_held_out=False):
        rng = self.rng = random.Random(seed)
        self.is_held_out, self.game = is_held_out, Game(rng)
        while self.game.holes and rng.random() < 0.5:
            self.game = Game(rng)
        if rng.random() < 0.3:
            self._play_on(
                *rng.choice([(8, 8)] * 5 + [(5, 5), (10, 10), (10, 10), (12, 12), (3, 4), (4, 7)])
            )
        self.is_desktop, self.is_puzzle = rng.random() < 0.15, rng.random() < 0.07
        self.font = rng.choice(HELD_OUT_FONTS if is_held_out else FONTS)
        self.numbers, self.knight = {}, None if self.is_puzzle else self.game.route[-1]
        self._choose_colours()
        self._choose_marks()
        self.html = self._page()
        self.route = self.game.route if self.numbers and not self.is_puzzle else None

    def _play_on(self, rows, cols):
        game, rng = self.game, self.rng
        game.rows, game.cols, game.holes, game.route = rows, cols, set(), []
        game.free = {(r, c) for r in range(rows) for c in range(cols)}
        options, care = sorted(game.free), rng.choice([0, 0, 9])
        for _ in range(rng.randint(1, rows * cols - 1)):
            if options:
                game.route.append(
                    min(options, key=lambda s: care * len(game.moves(s)) + rng.random())
                )
                game.free.remove(game.route[-1])
                options = game.moves(game.route[-1])

    def _colour(self, low=0.0, high=1.0, vivid=None, unlike=(), by=45):
        rng = self.rng
        for _ in range(100):
            saturation = (
                rng.uniform(*vivid) if vivid else rng.choice([0, rng.random(), rng.random()])
            )
            rgb = colorsys.hls_to_rgb(rng.random(), min(1, rng.uniform(low, high)), saturation)
            colour = tuple(int(255 * each) for each in rgb)
            if all(max(abs(a - b) for a, b in zip(colour, other)) >= by for other in unlike):
                break
        return colour

    def _ink(self, *grounds):
        """A colour that can be read on these."""
        plain = (255, 255, 255) if sum(map(_light, grounds)) < 0.58 * len(grounds) else (20, 20, 25)
        for _ in range(30 * (self.rng.random() < 0.35)):
            colour = self._colour()
            if all(abs(_light(colour) - _light(each)) > 0.22 for each in grounds):
                return colour
        return plain

    def _some(self, **weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def _choose_colours(self):
        rng, pick = self.rng, self._colour
        is_dark = rng.random() < 0.4
        self.page = (
            pick(0.02, 0.22) if is_dark else pick(0.85, 1.08) if rng.random() < 0.85 else pick()
        )
        tone = self._some(pale=6, dim=3 * is_dark + 0.3, any=1.5)
        light = pick(*{"pale": (0.72, 1.1), "dim": (0.04, 0.35), "any": (0.2, 0.9)}[tone])
        check = self._some(plain=4, faint=1.2, strong=3, other=1.6)
        dark = {
            "plain": light,
            "faint": _mix(light, (128, 128, 150), rng.uniform(0.08, 0.2)),
            "strong": _mix(light, pick(0.1, 0.45, unlike=[light]), rng.uniform(0.35, 1)),
            "other": pick(0.03, 0.8, unlike=[light]),
        }[check]
        self.free = rng.sample([light, dark], 2)
        self.under = self.page if rng.random() < 0.45 else pick(unlike=self.free, by=20)
        is_ruled = rng.random() < (0.45 if check == "plain" else 0.3)
        self.rule = _mix(light, self._ink(light), rng.uniform(0.08, 1)) if is_ruled else None
        has_gap = rng.random() < 0.4 or (check == "plain" and not is_ruled)
        self.gap = rng.choice([rng.uniform(0.015, 0.05), rng.uniform(0.03, 0.14)]) * has_gap
        is_lost = max(abs(a - b) for a, b in zip(light, self.under)) < 10
        if is_lost and check == "plain" and not is_ruled and rng.random() < 0.8:
            self.under = pick(unlike=self.free, by=20)
        shade = rng.choice([(0.02, 0.2), (0.2, 0.85), (0.3, 0.7), (0.3, 0.7)])
        self.visited = pick(*shade, unlike=[*self.free, self.under], by=rng.choice([30, 60]))
        self.later = pick(*shade, unlike=self.free)
        self.current = pick(0.25, 0.85, unlike=[*self.free, self.visited])
        self.legal = pick(0.3, 0.9, (0.4, 1), [*self.free, self.visited, self.current])
        holes = [self.under] * 4 + [pick(0, 0.6, unlike=[*self.free, self.visited], by=30)]
        self.hole = rng.choice(holes)

    def _choose_marks(self):
        rng, some = self.rng, self._some
        self.fill = some(solid=9, tint=2.2, none=3.5, vanish=1.6, fade=0.8, ramp=0.5)
        self.mark = some(number=10, nothing=5, sign=2.5, horse=2.5)
        if self.is_puzzle:
            self.mark, self.fill = "number", some(none=3, solid=1, tint=1)
        if self.game.holes and self.fill in ("vanish", "fade"):
            self.fill = "solid"
        if self.fill in ("none", "fade") and self.mark == "nothing":
            self.mark = some(number=3, sign=2, horse=1)
        self.piece = some(glyph=6, outline=1.5, emoji=1.5, drawn=3, disc=1.2, none=3.5)
        self.stands = some(own=5, visited=3.5, free=2)
        self.is_ringed = rng.random() < (0.7 if self.mark == "horse" else 0.25)
        if (self.piece == "none" and self.mark != "number") or self.mark == "horse":
            self.stands = "own" if not self.is_ringed or rng.random() < 0.4 else self.stands
        if self.piece == "none" and self.mark == "number" and self.stands == "free":
            self.stands = "visited"
        self.moves = some(none=3.5, solid=2.5, tint=2, outline=2.2, dot=2.5, ring=1, count=0.5)
        self.alpha, self.weight = rng.uniform(0.3, 0.8), rng.choice([400, 400, 600, 700, 900])
        self.size = rng.choice(
            [rng.uniform(0.14, 0.3), rng.uniform(0.25, 0.5), rng.uniform(0.3, 0.62)]
        )
        self.corner = rng.choice(
            ["top:4%;left:7%", "top:4%;right:7%", "bottom:4%;right:7%"] + [""] * 26
        )
        self.size = min(self.size, 0.3 if self.corner else 0.48 if len(self.game.route) > 99 else 1)
        self.names = some(none=12, corner=1.3, middle=0.8)
        self.first = int(rng.random() > 0.06 or self.is_puzzle)

    def _glyph(self, text, size, colour, style=""):
        return (
            f'<i style="font-size:{size * self.side:.1f}px;color:{_css(colour)};{style}">{text}</i>'
        )

    def _horse(self, kind, colour, size):
        if kind == "drawn":
            edge = _css(self._ink(colour))
            return f'<svg viewBox="0 0 100 100" width="{size * self.side}"><path d="{_HORSE}" fill="{_css(colour)}" stroke="{edge}" stroke-width="{self.rng.choice([0, 3, 5])}"/></svg>'
        if kind == "disc":
            disc = f"background:{_css(colour)};border-radius:50%;width:{100 * size:.0f}%;height:{100 * size:.0f}%;display:grid;place-items:center"
            return self._glyph(
                self.rng.choice(["马", "♞", "N", "K", ""]), size * 0.6, self._ink(colour), disc
            )
        text = {"glyph": "♞", "outline": "♘", "emoji": self.rng.choice("🐴🐎🦄🏇")}[kind]
        family = self.rng.choice(["DejaVu Sans", "FreeSerif", "Symbola", "Noto Sans CJK SC"])
        return self._glyph(text, size, colour, "" if kind == "emoji" else f"font-family:{family}")

    def _ground(self, square, step):
        free = self.free[sum(square) % 2]
        if not step or (square == self.knight and self.stands == "free"):
            return free
        if square == self.knight and self.stands == "own":
            return self.current
        return {
            "solid": self.visited,
            "tint": _mix(free, self.visited, max(0.45, self.alpha)),
            "none": free,
            "vanish": self.under,
            "fade": _mix(free, self.under, 0.6),
            "ramp": _mix(self.visited, self.later, 0.6 * step / len(self.game.route)),
        }[self.fill]

    def _squares(self):
        game, rng, side = self.game, self.rng, self.side
        steps = {square: n for n, square in enumerate(game.route, 1)}
        if self.is_puzzle:
            total = game.rows * game.cols - len(game.holes)
            squares = sorted(game.free | set(game.route))
            count = rng.randint(3, max(4, total // 3))
            steps = dict(zip(rng.sample(squares, count), rng.sample(range(1, total + 1), count)))
        legal = [] if self.is_puzzle else game.moves(self.knight)
        grounds = (
            [self._ground((0, c), 1) for c in (0, 1)]
            if self.knight not in ((0, 0), (0, 1))
            else [self._ground((1, c), 1) for c in (0, 1)]
        )
        ink, adapts = self._ink(*grounds), abs(_light(grounds[0]) - _light(grounds[1])) > 0.35
        kind = rng.choice(["glyph", "drawn", "outline"]) if self.piece == "none" else self.piece
        size = rng.uniform(0.45, 0.95)
        trail = self._horse(kind, self._colour(unlike=grounds, by=90), size)
        mark = {
            "sign": self._glyph(rng.choice("✗✕×●•✓✔■★○"), rng.uniform(0.3, 0.8), ink),
            "horse": f'<u style="opacity:{rng.choice([1, 1, 0.4])}">{trail}</u>',
        }.get(self.mark, "")
        piece = trail if self.mark == "horse" and rng.random() < 0.5 else ""
        if self.piece != "none" and not piece:
            piece = self._horse(
                kind,
                self._ink(self._ground(self.knight or (0, 0), 1))
                if rng.random() < 0.6
                else self._colour(0.3, 0.9, unlike=[self._ground(self.knight or (0, 0), 1)]),
                size,
            )
        ring = f"outline:{max(1.5, side * rng.uniform(0.03, 0.09)):.1f}px {{}} {{}};outline-offset:-{side * rng.uniform(0.04, 0.1):.1f}px;"
        dash, dot = rng.choice(["solid", "solid", "dashed"]), rng.uniform(0.14, 0.42)
        is_lit, is_named_over = rng.random() < 0.3, rng.random() < 0.5
        keeps_number = self.piece == "none" or (self.corner and rng.random() < 0.7)
        start = (
            self._colour(unlike=self.free)
            if rng.random() < 0.06 and self.mark == "number"
            else None
        )
        for square in [(r, c) for r in range(game.rows) for c in range(game.cols)]:
            step, style, content = steps.get(square), "", ""
            ground = self.hole if square in game.holes else self._ground(square, step)
            ground = start if start and step == 1 and square != self.knight else ground
            if square == self.knight:
                content = piece or (mark if self.mark == "horse" else "")
                style += (
                    ring.format("solid", _css(self.current if ground != self.current else ink))
                    * self.is_ringed
                )
            elif step:
                content = mark
            elif square in legal:
                share = {"solid": 1, "tint": self.alpha, "count": self.alpha}.get(
                    self.moves, 0.2 * is_lit * (self.moves != "none")
                )
                ground = _mix(ground, self.legal, share)
                style += ring.format(dash, _css(self.legal)) * (self.moves == "outline")
                shape = {
                    "dot": f"background:{_css(self.legal)}",
                    "ring": f"border:{max(1.5, side / 20)}px solid {_css(self.legal)};padding:{side / 10}px",
                }
                if self.moves in shape:
                    content = f'<i style="{shape[self.moves]};box-sizing:content-box;border-radius:50%;width:{dot * side}px;height:{dot * side}px"></i>'
                elif self.moves == "count":
                    content = self._glyph(
                        len(game.moves(square)), 0.26, _mix(ground, self._ink(ground), 0.7)
                    )
            if step and self.mark == "number" and (square != self.knight or keeps_number):
                self.numbers[square] = step - 1 + self.first
                colour = (
                    self._ink(ground) if adapts or abs(_light(ground) - _light(ink)) < 0.2 else ink
                )
                content += (
                    f'<b style="color:{_css(colour)};{self.corner}">{self.numbers[square]}</b>'
                )
            if (
                self.names != "none"
                and square not in game.holes
                and (not content or (is_named_over and self.names == "corner"))
            ):
                name = (
                    f"{chr(97 + square[1])}{game.rows - square[0]}"
                    if side % 1 < 0.75
                    else f"{square[0]},{square[1]}"
                )
                place = "bottom:3%;left:5%" if self.names == "corner" else ""
                content += self._glyph(
                    name,
                    0.17 if place else 0.22,
                    _mix(
                        ground,
                        (128, 128, 128) if abs(_light(ground) - 0.5) > 0.2 else (0, 0, 0),
                        0.6,
                    ),
                    place,
                )
            if square in game.holes or (step and self.fill == "vanish" and ground == self.under):
                style += "border-color:transparent;box-shadow:none;" * (dot < 0.35)
            paint = "transparent" if ground == self.under else _css(ground)
            yield f'<div style="background-color:{paint};{style}">{content}</div>'

    def _tile_style(self):
        rng, side = self.rng, self.side
        style = f"border-radius:{side * rng.choice([0, rng.uniform(0.03, 0.22)]) * (self.gap > 0 or rng.random() < 0.15):.1f}px;"
        if self.rule:
            style += f"border:{rng.choice([0.5, 1, 1, 2])}px solid {_css(self.rule)};"
        if self.is_held_out:
            return style + rng.choice(
                [
                    f"box-shadow:inset {side / 18}px {side / 18}px #fff5,inset -{side / 18}px -{side / 18}px #0004",
                    "background-image:repeating-linear-gradient(80deg,#0001 0 2px,#0000 2px 7px)",
                    f"box-shadow:inset 0 0 {side / 5}px {_css(self.current, 0.35)}",
                ]
            )
        shadows = [
            f"box-shadow:0 {side / 25}px {side / 20}px #0005",
            f"box-shadow:inset 0 -{side / 14}px #0003",
        ]
        shines = [
            "background-image:linear-gradient(135deg,#fff2,#0002)",
            "background-image:radial-gradient(#fff2,#0001)",
        ]
        return style + rng.choice([*shadows, *shines, *[""] * 11])

    def _path(self, pitch, tall):
        if self.is_puzzle or self.rng.random() > 0.17:
            return ""
        points = " ".join(
            f"{c * pitch + self.side / 2},{r * (pitch + tall - self.side) + tall / 2}"
            for r, c in self.game.route
        )
        colour = _css(self._colour(0.3, 0.7, (0.5, 1)), self.rng.uniform(0.5, 1))
        width, layer = self.side * self.rng.uniform(0.02, 0.07), self.rng.choice([1, 3])
        return f'<svg style="position:absolute;inset:0;width:100%;height:100%;z-index:{layer}"><polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/></svg>'

    def _furniture(self, width):
        """Titles, buttons, panels and prose, some of which look like more of the board."""
        rng, parts = self.rng, []
        for _ in range(rng.randint(0, 4)):
            ground = rng.choice([self._colour(), self.visited, self.free[0], self.under])
            box = f"background:{_css(ground)};color:{_css(self._ink(ground))};border-radius:{rng.choice([0, 4, 12, 30])}px;padding:{rng.randint(5, 22)}px;border:{rng.choice([0, 0, 1, 3])}px solid #8888;overflow:hidden"
            kind = self._some(title=2, prose=2, buttons=3, panel=2)
            words = " ".join(
                rng.choices(_WORDS, k=rng.randint(8, 40) if kind == "prose" else rng.randint(1, 4))
            )
            if kind == "buttons":
                count = rng.choice([1, 2, 3, 4, 5, self.game.cols])
                words = "".join(
                    f'<span style="{box};flex:{rng.choice([1, 1, 1, 2])};white-space:nowrap">{word}</span>'
                    for word in rng.choices(_WORDS, k=count)
                )
            style = {
                "title": f"font-size:{rng.randint(20, 44)}px;font-weight:700",
                "prose": "",
                "panel": box,
            }.get(kind, f"display:flex;justify-content:center;gap:{rng.randint(2, 14)}px")
            parts.append(
                f'<section style="width:{rng.choice([width, width, 360])}px;margin:{rng.choice([2, 8, 20, 40])}px auto;{style}">{words}</section>'
            )
        return "".join(parts)

    def _page(self):
        game, rng = self.game, self.rng
        room = (640, 640) if self.is_desktop else (384, 600)
        pitch = min(room[0] / (game.cols + 0.3), room[1] / (game.rows + 0.3)) * min(
            1, rng.uniform(0.6, 1.12)
        )
        self.side = side = pitch * (1 - self.gap)
        self.size = max(self.size, 7 / side)
        tall = side * (rng.uniform(0.88, 1.12) if rng.random() < 0.08 else 1)
        edge = min(
            rng.choice([0, 0, pitch - side, pitch * rng.uniform(0.03, 0.3)]),
            (room[0] - pitch * game.cols) / 2,
        )
        border = f"{rng.choice([0, 0, 1, 2, 4])}px solid {_css(self._colour())}"
        wash = f"linear-gradient({rng.randrange(360)}deg,{_css(self.page)},{_css(_mix(self.page, self._colour(), rng.choice([0, 0, 0.1, 0.5])))})"
        under = "none" if self.under == self.page else _css(self.under)
        labels = ""
        if rng.random() < 0.2:
            labels = "".join(
                f'<i style="left:{c * pitch + side * 0.4}px;bottom:-{edge + 20}px">{chr(97 + c)}</i>'
                for c in range(game.cols)
            )
            labels += "".join(
                f'<i style="top:{r * pitch + side * 0.3}px;left:-{edge + 13}px">{game.rows - r}</i>'
                for r in range(game.rows)
            )
        block, by = rng.choice(
            [("nearest", 0), ("center", 0), ("center", rng.randint(-30, 30)), ("start", -edge - 8)]
        )
        return f"""<style>
          body {{ margin:0; min-height:100vh; background:{wash}; color:{_css(self._ink(self.page))}; font:15px "{self.font}"; text-align:center }}
          * {{ box-sizing:border-box }} ::-webkit-scrollbar {{ display:none }} i, b, u {{ font-style:normal; line-height:1; text-decoration:none }}
          #grid {{ position:relative; display:grid; gap:{pitch - side}px; grid-template:repeat({game.rows},{tall}px)/repeat({game.cols},{side}px) }}
          #grid div, u {{ display:flex; align-items:center; justify-content:center; position:relative }} u {{ width:100%; height:100% }}
          #grid div {{ {self._tile_style()} }} #grid i, b {{ position:absolute; z-index:2 }}
          b {{ font-size:{self.size * side}px; font-weight:{self.weight} }}
        </style><p style="margin:0;height:{rng.choice([0, 20, 60, 150])}px"></p>{self._furniture(pitch * game.cols)}
        <main style="width:fit-content;margin:{rng.choice([0, 6, 25])}px {rng.choice(["auto"] * 5 + ["4px"])};padding:{edge}px;background:{under};outline:{border};border-radius:{rng.choice([0, 0, 8])}px;box-shadow:0 4px 16px #000{rng.choice("0004")}"
        ><article id="grid" data-last="{game.rows * game.cols - 1}" data-block="{block}" data-by="{by}">{"".join(self._squares())}{self._path(pitch, tall)}{labels}</article></main>{self._furniture(pitch * game.cols)}"""

    def photograph(self, pages):
        """Perhaps as a chat app passes it on. `pages` are from `cameras`."""
        page, rng = pages[self.is_desktop], self.rng
        first, last, numbers = page.evaluate(_MEASURE, self.html)
        picture = Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95))).convert("RGB")
        if rng.random() < 0.55:
            share, file = rng.uniform(0.68, 0.95), io.BytesIO()
            size = (int(picture.width * share), int(picture.height * share))
            picture.resize(size, Image.LANCZOS).save(file, "JPEG", quality=rng.randint(55, 88))
            picture = Image.open(file)
        self.pixels, scale = np.asarray(picture), picture.width / page.viewport_size["width"]
        half = self.side / (1 - self.gap) * self.gap / 2
        corners = (
            first[0] - half,
            first[1] - half,
            last[0] + last[2] + half,
            last[1] + last[3] + half,
        )
        self.frame = [each * scale for each in corners]
        places = [
            ((x + w / 2 - a - c / 2) / c, (y + h / 2 - b - d / 2) / d)
            for x, y, w, h, a, b, c, d in numbers
        ]
        # The numbers' offset from the middle, and their height, as shares of a square with its gap.
        self.box = np.array([*np.median(places or [(0, 0)], axis=0), 0.72 * self.size]) * (
            1 - self.gap
        )
        return self

    def is_read(self, seen):
        """Whether the size, the free squares and the knight, or else the clues, are exactly right."""
        game = self.game
        if (seen.rows, seen.cols) != (game.rows, game.cols):
            return False
        if self.is_puzzle:
            return seen.clues == {step: square for square, step in self.numbers.items()}
        return (seen.visited, seen.holes, seen.knight) == (set(game.route), game.holes, self.knight)


def cameras(browser):
    """A phone's page and a desktop's."""
    sizes = (({"width": 390, "height": 800}, 1.8), ({"width": 1280, "height": 720}, 1))
    return [browser.new_page(viewport=size, device_scale_factor=scale) for size, scale in sizes]
