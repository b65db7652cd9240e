"""The browser's clocks."""

import time

import js

from web.page.model.ports import Action
from web.page.platform.dom import later


class BrowserClock:
    def now(self) -> float:
        return time.time()  # a number from JavaScript would be cut to 32 bits

    def zone(self) -> int:
        return -int(js.Date.new().getTimezoneOffset())

    def ticks(self) -> float:
        return float(js.performance.now()) / 1000

    def after(self, seconds: float, action: Action) -> Action:
        timer = later(1000 * seconds, action)
        return lambda: js.clearTimeout(timer)
