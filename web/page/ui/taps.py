"""Taps that the browser would deliver wrongly, or not at all."""

from typing import Any

from web.page.platform.dom import document, listen

_MILLISECONDS, _PIXELS = 260, 16


def stop_flings(element: Any) -> None:
    """Chrome takes any quick drag for a fling, and spends the next tap on stopping it."""
    listen(element, "touchmove", lambda event: event.cancelable and event.preventDefault())


def ignore_stray_second_taps() -> None:
    """The second tap of a double tap must not land on whatever the first has uncovered."""
    last: list[Any] = []  # the button that was clicked, with the time and the place
    is_stray = [False]

    def pressed(event: Any) -> None:
        is_stray[0] = False
        if (
            last
            and event.timeStamp - last[1] < _MILLISECONDS
            and not last[0].contains(event.target)
        ):
            is_stray[0] = max(abs(event.clientX - last[2]), abs(event.clientY - last[3])) < _PIXELS
        if is_stray[0]:
            event.stopPropagation()

    def clicked(event: Any) -> None:
        button = event.target.closest("button:not([data-square])")
        if is_stray[0] and event.detail:
            event.stopPropagation()
            event.preventDefault()
        else:
            last[:] = (
                [button, event.timeStamp, event.clientX, event.clientY]
                if button and event.detail
                else []
            )

    listen(document, "pointerdown", pressed, is_first=True)
    listen(document, "input", lambda _: last.clear())
    listen(document, "click", clicked, is_first=True)
