"""Someone holding the page: real taps at the places where things are drawn."""

from playwright.sync_api import expect

import knightcore as kc

LOST_GAME = "a6 c5 b3 a5 c4 e5 c6 b4 d3 c1 e2 c3 d5 e3 f5 d6 b5 a3 c2 e1 f3 d4 e6 f4"
TOUR_3X4 = "a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1"


def names(position):
    return " ".join(f"{chr(97 + c)}{position.board.rows - r}" for r, c in position.route)


class Player:
    def __init__(self, context, host):
        self.context, self.host = context, host
        self.page = context.new_page()
        self.errors, self.requests = [], []
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        context.on("request", lambda r: r.url.startswith("http") and self.requests.append(r.url))

    def open(self, query=""):
        self.page.goto(query if "://" in query else self.host.url + query)
        self.page.wait_for_selector("body[data-visited]")
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body[data-visited]")

    def spot(self, name):
        box = self.page.locator(f'[data-square="{name}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, squares):
        for name in squares.split():
            self.page.touchscreen.tap(*self.spot(name))

    def press(self, *ids):
        for name in ids:
            self.page.tap("#" + name)

    def touch(self, *frames, hold=0):
        """A gesture: for each moment, the (x, y) of each finger."""
        session = self.context.new_cdp_session(self.page)
        kinds = ["touchStart"] + ["touchMove"] * (len(frames) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            if hold:
                self.page.wait_for_timeout(hold)
        session.detach()

    def has(self, **state):
        for name, value in state.items():
            expect(self.page.locator("body")).to_have_attribute("data-" + name, str(value))

    def says(self, words, where="status"):
        expect(self.page.locator("#" + where)).to_contain_text(words)

    def link(self, kind=None):
        self.press("share", *(["share-" + kind] if kind else []))
        expect(self.page.locator("#share-link")).not_to_have_value("")
        link = self.page.input_value("#share-link")
        self.page.keyboard.press("Escape")
        return link

    def position(self):
        return kc.read(self.link())

    def colour_at(self, x, y):
        """The canvas's (r, g, b) under a point of the screen, after the next frame."""
        return self.page.evaluate(
            """async ([x, y]) => {
              await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
              const box = board.getBoundingClientRect(), ratio = board.width / box.width;
              const at = [(x - box.left) * ratio, (y - box.top) * ratio];
              return [...board.getContext("2d").getImageData(...at, 1, 1).data.slice(0, 3)];
            }""",
            [x, y],
        )
