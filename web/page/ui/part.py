"""What sheets and panels have in common."""

from collections.abc import Callable, Sequence

from web.page.model.controller import Controller
from web.page.model.ports import Action
from web.page.platform.dom import add, listen, on
from web.page.platform.webapi import Element


def _bound(choose: Callable[[int], object], at: int) -> Action:
    return lambda: choose(at)


class Part:
    def __init__(self, controller: Controller) -> None:
        self.controller, self.services = controller, controller.services
        self.wire()

    def choice(self, names: Sequence[str], choose: Callable[[int], object]) -> None:
        """A button for each of a few options. `choose` is given its place among them."""
        for at, name in enumerate(names):
            on(name, self.controller.do, _bound(choose, at))

    def wire(self) -> None:
        """Once, to connect its controls."""

    def enter(self) -> None:
        """It has come into view."""

    def show(self) -> None:
        """After every change, while it is in view."""

    def leave(self) -> None:
        """It has gone out of view."""

    def on(self, name: str, command: Action, kind: str = "click") -> None:
        on(name, self.controller.do, command, kind=kind)

    def button(self, parent: Element, label: str, command: Action, style: str = "") -> Element:
        made = add(parent, "button", label, style)
        listen(made, "click", lambda _: self.controller.do(command))
        return made
