"""Someone holding the page: real taps at the places where things are drawn."""

import time

from browser.engines import until
from playwright.sync_api import expect

import knightcore as kc

LOST_GAME = "a6 c5 b3 a5 c4 e5 c6 b4 d3 c1 e2 c3 d5 e3 f5 d6 b5 a3 c2 e1 f3 d4 e6 f4"
TOUR_3X4 = "a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1"
SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"

IS_LAID_OUT = """() => {
  const box = stage.getBoundingClientRect();
  return Math.abs(board.width - box.width * devicePixelRatio) < 1 &&
    Math.abs(board.height - box.height * devicePixelRatio) < 1;
}"""

# The squares move in the frame that fits the canvas to a stage of a new size, so it waits for that.
_MIDDLE = """async (selector) => {
  for (let frames = 0; frames < 900; frames++) {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    if (box?.width && (IS_LAID_OUT)()) return [box.x + box.width / 2, box.y + box.height / 2];
    await new Promise(requestAnimationFrame);
  }
  throw new Error(`${selector} is not on the screen`);
}""".replace("IS_LAID_OUT", IS_LAID_OUT)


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
        """In one call: a locator takes several, and there are hundreds of taps."""
        return self.page.evaluate(_MIDDLE, f'[data-square="{name}"]')

    def tap(self, squares):
        self._forget_last_tap()
        for name in squares.split():
            self.page.touchscreen.tap(*self.spot(name))

    def press(self, *ids):
        """Each is an id, and may go on as a selector."""
        for name in ids:
            self._forget_last_tap()
            self.page.tap("#" + name)

    def _forget_last_tap(self):
        """A test taps faster than a person can move a finger, which would pass for a double tap."""
        self.page.evaluate("document.dispatchEvent(new Event('input'))")

    def double_tap(self, selector):
        self.page.locator(selector).tap(trial=True)  # waits for it to stand still
        box = self.page.locator(selector).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session, now = self.context.new_cdp_session(self.page), time.time()
        for at, points in enumerate(([point], [], [point], [])):
            kind = "touchStart" if points else "touchEnd"
            event = {"type": kind, "touchPoints": points, "timestamp": now + 0.05 * at}
            session.send("Input.dispatchTouchEvent", event)
            self.page.evaluate("new Promise(requestAnimationFrame)")
        session.detach()

    def win(self):
        position = self.position()
        tour = kc.solve(position).tour
        self.tap(" ".join(names(tour).split()[len(position.route) :]))

    def is_in(self, place):
        """A sheet or a view."""
        self.page.wait_for_function(
            """(place) => (document.querySelector("dialog[open]")?.id ?? app.dataset.mode)
              .replace("-sheet", "") == place""",
            arg=place,
        )

    def touch(self, *frames, hold=0):
        """A gesture: for each moment, the (x, y) of each finger."""
        session = self.context.new_cdp_session(self.page)
        kinds = ["touchStart"] + ["touchMove"] * (len(frames) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            if hold:  # milliseconds that a finger stays down, for the benchmarks
                self.page.wait_for_timeout(hold)
        session.detach()

    def has(self, **state):
        for name, value in state.items():
            expect(self.page.locator("body")).to_have_attribute("data-" + name, str(value))

    def says(self, words, where="status"):
        expect(self.page.locator("#" + where)).to_contain_text(words)

    def link(self, kind=None):
        self.press("share", *(["share-" + kind] if kind else []))
        link = self.shown_link()
        self.page.keyboard.press("Escape")
        return link

    def shown_link(self):
        """The link in the share sheet, once that has opened."""
        expect(self.page.locator("#share-link")).to_be_visible()
        expect(self.page.locator("#share-link")).not_to_have_value("")
        return self.page.input_value("#share-link")

    def close_sheets(self):
        self.page.wait_for_selector("dialog[open]")
        while self.page.locator("dialog[open]").count():
            self.page.keyboard.press("Escape")

    def escape(self):
        """Closes a sheet. Its code may still be on its way, so this waits for it to open."""
        self.page.wait_for_selector("dialog[open]")
        self.page.keyboard.press("Escape")

    def laid_out(self):
        """Waits until the canvas has been drawn at the size of its stage."""
        self.page.wait_for_function(IS_LAID_OUT)

    def sees(self, square, is_right, across=0, down=0):
        """Waits until `is_right` accepts the (r, g, b) at these pixels from a square's middle."""

        def look():
            x, y = self.spot(square)
            colour = self._colour_at(x + across, y + down)
            return colour if colour and is_right(colour) else None

        return until(look)

    def position(self):
        return kc.read(self.link())

    def _colour_at(self, x, y):
        """The canvas's (r, g, b) under a point of the screen, or None if nothing is drawn there."""
        return self.page.evaluate(
            """([x, y]) => {
              const box = board.getBoundingClientRect(), ratio = board.width / box.width;
              const at = [(x - box.left) * ratio, (y - box.top) * ratio];
              const [r, g, b, alpha] = board.getContext("2d").getImageData(...at, 1, 1).data;
              return alpha ? [r, g, b] : null;
            }""",
            [x, y],
        )
