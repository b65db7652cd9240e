"""The few things that every view does to the DOM."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

import js
from jsffi import create_proxy, to_js

from web.page.model.words import t
from web.page.platform.webapi import (
    Attempt,
    Document,
    Element,
    Error,
    Event,
    MediaQuery,
    Promise,
    Target,
)

Attribute: TypeAlias = Literal[
    "aria-label", "aria-pressed", "className", "data-covered", "data-mode", "data-tone", "disabled",
    "hidden", "max", "min", "tabIndex", "textContent", "value",
]  # fmt: skip

T = TypeVar("T")

document = js.document

_LISTENING = [to_js({"passive": False, "capture": is_first}) for is_first in (False, True)]
_elements: dict[str, Element] = {}
_written: dict[tuple[str, str], object] = {}


def el(name: str) -> Element:
    if name not in _elements:
        found = document.getElementById(name)
        assert found
        _elements[name] = found
    return _elements[name]


def put(name: str, attribute: Attribute, value: object) -> None:
    """Set a property if it has changed. Rewriting a live region would announce it again."""
    if _written.get((name, attribute)) != value:
        _written[name, attribute] = value
        if "-" in attribute:
            el(name).setAttribute(attribute, value)
        else:
            setattr(el(name), attribute, value)


def text(name: str, value: str) -> None:
    put(name, "textContent", value)


def show(name: str, visible: object) -> None:
    put(name, "hidden", not visible)


def enable(name: str, enabled: object) -> None:
    put(name, "disabled", not enabled)


def press(name: str, pressed: bool) -> None:
    put(name, "aria-pressed", "true" if pressed else "false")


def listen(
    target: Target, kind: str, handler: Callable[[Event], object], is_first: bool = False
) -> None:
    target.addEventListener(kind, create_proxy(handler), _LISTENING[is_first])


def on(name: str, action: Callable[..., object], *arguments: object, kind: str = "click") -> None:
    def handler(event: Event) -> None:
        if kind == "submit":
            event.preventDefault()
        action(*arguments)

    listen(el(name), kind, handler)


def add(parent: Element, tag: str, content: str = "", style: str = "") -> Element:
    """A new child. Its content is always text, never markup."""
    child = document.createElement(tag)
    child.textContent, child.className = content, style
    parent.append(child)
    return child


def set_options(name: str, options: Sequence[tuple[str, str]], chosen: str) -> None:
    el(name).replaceChildren()
    for value, label in options:
        add(el(name), "option", label).value = value
    el(name).value = chosen


def select_all(root: Element | Document, selector: str) -> list[Element]:
    found = root.querySelectorAll(selector)
    return [found.item(index) for index in range(found.length)]


def translate(within: str) -> None:
    """`within` is a list of selectors."""
    for element in select_all(document, f":is({within}) [data-t]"):
        element.textContent = t(element.getAttribute("data-t"))
    for element in select_all(document, f":is({within}) [data-label]"):
        label = t(element.getAttribute("data-label"))
        element.setAttribute("aria-label", label)
        if element.tagName == "BUTTON":
            element.title = label


def attempt(target: object, method: str, *arguments: object) -> Attempt:
    """Call JavaScript that may throw. The answer has `.ok` and `.value`."""
    return js.attempt(target, method, *arguments)


def settle(
    promise: Promise[T], done: Callable[[T], object], failed: Callable[[Error], object]
) -> None:
    def kept(value: Any = None) -> None:  # JavaScript's `undefined` arrives as no argument
        done(value)

    def broken(error: Any = None) -> None:
        failed(error)

    promise.then(kept, broken)


def try_promise(
    attempted: Attempt, done: Callable[[object], object], failed: Callable[[object], object]
) -> None:
    """For an attempt at a call that returns a promise. It can fail at once, or later."""
    if attempted.ok:
        promise: Any = attempted.value
        settle(promise, done, failed)
    else:
        failed(None)


def ignore(attempted: Attempt) -> bool:
    """For an attempt at a promise whose outcome does not matter. True if it was made."""
    try_promise(attempted, lambda _: None, lambda _: None)
    return bool(attempted.ok)


def later(milliseconds: float, action: Callable[[], object]) -> int:
    return js.setTimeout(action, milliseconds)


def prefers(feature: str) -> MediaQuery:
    return js.matchMedia(f"(prefers-{feature})")


def vibrate(pattern: list[int]) -> None:
    navigator = js.navigator
    if hasattr(navigator, "vibrate") and hasattr(navigator, "userActivation"):
        if navigator.userActivation.hasBeenActive:
            navigator.vibrate(to_js(pattern))
