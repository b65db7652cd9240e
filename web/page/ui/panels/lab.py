"""The lab's controls, figures and chart, and the compass of move digits."""

import math

from knightcore.rules.board import DIGIT_ORDER, STEPS
from web.page.model.ports import LabMode
from web.page.model.words import direction_text, t
from web.page.platform.dom import add, el, enable, press, set_options, show, text
from web.page.tools.lab import METHODS, ORDERED, SPEEDS
from web.page.tools.listings import listing
from web.page.ui.part import Part
from web.page.ui.sheets.sheet import Sheet

_MODES: tuple[LabMode, ...] = ("watch", "race", "map")
_LINE_HEIGHT = 16  # pixels, as in lab.css


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


class LabPanel(Part):
    def wire(self) -> None:
        lab = self._lab = self.controller.tools.lab
        self._charted: object = None
        self._listed = ""
        self._lit: int | None = None
        self.choice(["lab-" + mode for mode in _MODES], lambda at: lab.show(_MODES[at]))
        self.on("lab-method", lambda: lab.choose(METHODS[el("lab-method").selectedIndex]), "change")
        self.on("lab-speed", lambda: lab.set_speed(SPEEDS[el("lab-speed").selectedIndex]), "change")
        self.on("lab-order", lambda: self.controller.open("compass"))
        self.on("lab-run", lab.toggle)
        self.on("lab-step", lab.step)
        self.on("lab-back", lab.step_back)
        self.on("lab-next", lab.next_tour)
        self.on("lab-keep", lab.keep)

    def enter(self) -> None:
        set_options("lab-method", [(m, t("method_" + m)) for m in METHODS], self._lab.method)
        set_options("lab-speed", [(s, t("speed_" + s)) for s in SPEEDS], self._lab.speed)

    def show(self) -> None:
        lab = self._lab
        is_watch, is_race = lab.mode == "watch", lab.mode == "race"
        for mode in _MODES:
            press("lab-" + mode, mode == lab.mode)
        for name in ("lab-numbers", "lab-code", "lab-speed", "lab-back"):
            show(name, is_watch)
        show("lab-step", is_watch and not lab.is_solved())
        show("lab-choices", not is_race)
        show("lab-chart", is_race)
        show("lab-next", lab.has_next_tour())
        show("lab-keep", lab.is_solved())
        enable("lab-order", lab.method in ORDERED)
        enable("lab-back", lab.can_step_back())
        text("lab-run", t("stop" if lab.is_running else "run"))
        self._show_figures()
        self._show_listing()
        if is_race and self._charted != (lab.lanes, lab.is_running):
            self._charted = (lab.lanes, lab.is_running)
            self._chart()

    def _show_figures(self) -> None:
        lab, snapshot = self._lab, self._lab.snapshot
        figures = snapshot["figures"] if snapshot else None
        text("lab-unit", t("unit_" + lab.method))
        text("lab-attempts", figures["attempts"] if figures else "0")
        text(
            "lab-retreats",
            (figures["retreats"] if figures else "0" * (lab.method in ORDERED)) or "–",
        )
        text("lab-depth", str(lab.most_squares(figures)) if figures else "–")
        is_table = lab.method == "table"
        text("lab-digits-name", t("digits" if is_table else "stack"))
        digits = snapshot["digits"] if snapshot else ""
        text("lab-digits", (digits if is_table else lab.stack()) or "–")

    def _show_listing(self) -> None:
        """A phone has room for three lines, so the one that is lit is scrolled to the middle."""
        lab, code = self._lab, el("lab-code")
        if self._listed != lab.method:
            self._listed, self._lit = lab.method, None
            code.replaceChildren()
            for source in listing(lab.method):
                add(code, "div", source or " ")
        line = lab.line()
        if line != self._lit:
            if self._lit is not None:
                code.children.item(self._lit).removeAttribute("aria-current")
            if line is not None:
                code.children.item(line).setAttribute("aria-current", "step")
                code.scrollTop = (line - 1) * _LINE_HEIGHT
            self._lit = line

    def _chart(self) -> None:
        chart = el("lab-chart")
        chart.replaceChildren()
        for method, figures in self._lab.lanes:
            status = figures["status"] or ("running" if self._lab.is_running else "stopped")
            add(chart, "span", t("method_" + method))
            # On a log scale, from a tenth of a millisecond to two seconds.
            share = math.log(max(figures["seconds"], 0.00012) / 0.0001) / math.log(20_000)
            add(chart, "i", "", status).style.width = f"{min(100, 100 * share):.0f}%"
            add(chart, "span", f"{t('status_' + status)} · {_duration(figures['seconds'])}")
            add(chart, "span", figures["attempts"]).title = t("unit_" + method)


class Compass(Sheet):
    name = "compass"

    def wire(self) -> None:
        lab = self._lab = self.controller.tools.lab
        self.on("compass-reset", lambda: lab.set_order(DIGIT_ORDER))
        for digit in DIGIT_ORDER:
            self._add_jump(digit)

    def _add_jump(self, digit: str) -> None:
        down, right = STEPS[int(digit)]
        button = self.button(el("compass"), digit, lambda: self._lab.put_first(digit), "strong")
        button.id, button.style.gridArea = "jump-" + digit, f"{down + 3} / {right + 3}"

    def show(self) -> None:
        text("compass-order", t("order_is", order=" ".join(self._lab.order)))
        for digit, (down, right) in enumerate(STEPS):
            el(f"jump-{digit}").setAttribute(
                "aria-label", f"{digit}: {direction_text(down, right)}"
            )
