"""The page's model with no browser: dicts for storage, a hand-turned clock, the real solver."""

import datetime
import json
import re

import assemble

import knightcore as kc
from knightcore.rules.board import cell_of
from knightcore.rules.notation import cell_name, parse_square
from web.page.games.kind import KINDS, fetch_kind
from web.page.model.controller import Controller
from web.page.model.services import Services
from web.worker.dispatch import Dispatcher

CONTENT = assemble.content_files()


class Store(dict):
    is_full = is_protected = False

    def get(self, key):
        return super().get(key, "")

    def put(self, key, value):
        if not self.is_full:
            self[key] = value
        return not self.is_full

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)

    def protect(self):
        self.is_protected = True


class Device:
    def __init__(self, when="2027-03-09T10:00+00:00"):
        self.store, self.tabs, self.ticks = Store(), [], 0.0
        self.files = CONTENT
        self.faults = {}  # for a file: "fails", "hangs", or the bytes that come in its place
        self.set_time(when)

    def set_time(self, when):
        moment = datetime.datetime.fromisoformat(when)
        self.now, self.zone = moment.timestamp(), int(moment.utcoffset().total_seconds() // 60)

    def open(self, query="", solver="ready"):
        """In a new tab. The solver may be "ready", "slow" (it never comes) or "failed"."""
        for tab in self.tabs:
            tab.hide()
        self.tabs.append(Tab(self, query, solver))
        return self.tabs[-1]

    def wait(self, seconds):
        end = self.ticks + seconds
        for _ in range(100_000):
            due = [(timer[0], at) for at, tab in enumerate(self.tabs) for timer in tab.timers]
            moment = min([when for when, _ in due if when <= end], default=end)
            self.now, self.ticks = self.now + moment - self.ticks, moment
            for tab in self.tabs:
                tab.settle()
            if moment == end:
                return
        raise AssertionError("the timers never stop")


class Tab:
    """It is also the model's clock, transport and files."""

    def __init__(self, device, query, solver):
        self.device, self.solver, self.store = device, solver, Store()
        self.is_held = False  # the worker's replies wait
        self._load(query, None)

    def _load(self, query, bookmark):
        self.timers, self._inbox, self._listener, self.scene = [], [], None, None
        self.services = Services(self, self.device.store, self.store, self, self)
        self.controller = Controller(self.services)
        self.controller.viewers.append(lambda scene: setattr(self, "scene", scene))
        self.controller.begin(query, ["en"], bookmark)
        self.services.solver.wake()
        self.settle()

    def now(self):
        return self.device.now

    def zone(self):
        return self.device.zone

    def ticks(self):
        return self.device.ticks

    def after(self, seconds, action):
        timer = [self.device.ticks + seconds, action, object()]
        self.timers.append(timer)
        return lambda: timer in self.timers and self.timers.remove(timer)

    def languages(self):
        return {name[8:-5]: name for name in self.device.files if name.startswith("locales/")}

    def load(self, name, _is_retry, done, failed):
        fault, data = self.device.faults.get(name), self.device.files.get(name, b"code")
        if fault != "hangs":
            self.after(0, failed if fault == "fails" else lambda: done(fault or data))

    def mount(self, bundle):
        if bundle != b"code":
            raise ValueError(bundle)

    def start(self, listener):
        self._listener, self._worker = listener, Dispatcher(lambda _: None)
        if self.solver != "slow":
            self._inbox.append(listener.on_ready if self.solver == "ready" else listener.on_failed)

    def arrive(self):
        """The slow solver has loaded at last."""
        self.solver = "ready"
        self.services.solver.start()
        self.settle()

    def send(self, text, blob):
        self._inbox.append(lambda: self._listener.on_reply(*self._worker.handle(text, blob or "")))

    def stop(self):
        self._inbox.clear()

    def settle(self):
        """Until nothing is due."""
        for _ in range(100_000):
            due = [timer for timer in self.timers if timer[0] <= self.device.ticks]
            if due:
                self.timers.remove(due[0])
                due[0][1]()
            elif self._inbox and not self.is_held:
                self._inbox.pop(0)()
            else:
                return
        raise AssertionError("the model never comes to rest")

    def do(self, command, *arguments):
        before = dict(self.device.store)
        self.controller.do(lambda: command(*arguments))
        self.settle()
        for other in self.device.tabs:
            if other is not self and self.device.store != before:
                other.controller.notice_other_tab()

    def press(self, *names):
        """A button of the game, or an offer that is on view."""
        for name in names:
            is_on_view = name in self.offers or name in (
                "hint",
                "solve",
                "share",
                "stop",
                "undo",
                "redo",
                "restart",
            )
            assert is_on_view or self.scene.buttons.get(name) in ("on", "pressed"), (
                name,
                self.offers,
            )
            self.do(self.controller.press, name)

    def cell(self, name):
        board = self.scene.route.board
        return cell_of(board, parse_square(board, name))

    def tap(self, names):
        for name in names.split():
            self.tap_cell(self.cell(name))

    def tap_cell(self, cell):
        """As on the page, the view is found only once the tab has caught up with the others."""
        self.do(lambda: self.controller.view.tap(cell))

    def win(self):
        """By tapping the squares in order, which serves a tour and a numbered puzzle alike."""
        position = self.position()
        tour = kc.solve(position).tour
        for cell in tour.cells[len(position.route) :].tolist():
            if "won" not in self.scene.data:
                self.do(self.referee.tap, cell)

    def position(self):
        picture = self.game.picture()
        return picture.route.prefix(picture.shown).position()

    def open_puzzle(self, kind, difficulty):
        self.do(self.controller.follow, {"puzzle": difficulty, "kind": kind})

    def type(self, text):
        """Such as "c3=17"."""
        for each in text.split():
            self.do(self.controller.view.typed, self.cell(each[:2]), each[2:])

    def pick(self, value):
        self.do(lambda: self.controller.view.pick(str(value)))

    def hide(self):
        self.controller.set_in_sight(False)

    def front(self):
        for other in self.device.tabs:
            if other is not self:
                other.hide()
        self.controller.set_in_sight(True)
        self.settle()

    def reload(self):
        self.hide()
        self._load(self.controller.query(), json.loads(json.dumps(self.controller.bookmark())))

    def go(self, query):
        """Follow a link in this tab."""
        self.hide()
        self._load(query, None)

    def close(self):
        self.hide()
        self.device.tabs.remove(self)

    def share(self, is_watch=None):
        self.do(self.controller.open, "share")
        if is_watch is not None:
            self.do(self.tools.sharing.choose, is_watch)
        self.do(self.controller.back)
        return "?" + self.tools.sharing.query

    def says(self, pattern):
        big = self.scene.trophy["big"] + " | " if self.scene.trophy else ""
        said = f"{self.scene.lead} | {big}{self.scene.detail}"
        assert re.search(pattern, said, re.S), said

    @property
    def score(self):
        return self.game.goal.score

    @property
    def places(self):
        return self.controller.navigation.places

    @property
    def referee(self):
        return self.controller.referee

    @property
    def game(self):
        return self.controller.game

    @property
    def tools(self):
        return self.controller.tools

    @property
    def offers(self):
        return [offer for offer, _ in self.scene.offers]

    @property
    def verdict(self):
        return self.referee.verdict()

    @property
    def seen(self):
        """The squares on the screen, by name."""
        route = self.scene.route
        return " ".join(cell_name(route.board, route.cell(at)) for at in range(self.scene.shown))

    def shelf(self):
        for kind in KINDS:
            fetch_kind(self.services.downloads, kind)
        self.settle()
        return [self.controller.shelf.peek(name) for name in self.controller.shelf.unfinished()]
