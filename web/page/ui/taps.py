"""Taps that the browser would deliver wrongly, or not at all."""

from web.page.platform.dom import document, listen
from web.page.platform.webapi import Element, Event

_MILLISECONDS, _PIXELS = 260, 16


def stop_flings(element: Element) -> None:
    """Chrome takes any quick drag for a fling, and spends the next tap on stopping it."""
    listen(element, "touchmove", lambda event: event.cancelable and event.preventDefault())


def stop_mouse_echo(element: Element) -> None:
    """After a touch the browser acts out a mouse's click, which holds up the move's frame. That
    click is wanted only to take the focus, and so the keyboard, from a field."""

    def lifted(event: Event) -> None:
        if event.cancelable and not document.querySelector("input:focus"):
            event.preventDefault()

    listen(element, "touchend", lifted)


def ignore_stray_second_taps() -> None:
    """The second tap of a double tap must not land on whatever the first has uncovered."""
    last: list[tuple[Element, Event]] = []  # the button that was last clicked, and that click
    is_stray = [False]

    def pressed(event: Event) -> None:
        is_stray[0] = False
        for button, click in last:
            if event.timeStamp - click.timeStamp < _MILLISECONDS:
                distance = max(
                    abs(event.clientX - click.clientX), abs(event.clientY - click.clientY)
                )
                is_stray[0] = distance < _PIXELS and not button.contains(event.target)
        if is_stray[0]:
            event.stopPropagation()

    def clicked(event: Event) -> None:
        button = event.target.closest("button:not([data-square])")
        if is_stray[0] and event.detail:
            event.stopPropagation()
            event.preventDefault()
        else:
            last[:] = [(button, event)] if button and event.detail else []

    listen(document, "pointerdown", pressed, is_first=True)
    listen(document, "input", lambda _: last.clear())
    listen(document, "click", clicked, is_first=True)
