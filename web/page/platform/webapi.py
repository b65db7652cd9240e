"""The browser's objects, with only the members that the page uses. These are only types.

build/js.pyi gives the global names their types from here. Add a member when you first use it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Attempt(Protocol):
    """What `dom.attempt` returns. `value` is None if the call threw."""

    ok: bool
    value: object


class Promise(Protocol[T_co]):
    def then(
        self, done: Callable[[T_co], T], failed: Callable[[Error], object] = ..., /
    ) -> Promise[T]: ...


class Error(Protocol):
    name: str


class Items(Protocol[T_co]):
    """A list of nodes or of files."""

    length: int

    def item(self, at: int, /) -> T_co: ...


class Target(Protocol):
    def addEventListener(self, kind: str, handler: object, options: object, /) -> None: ...


class MediaQuery(Target, Protocol):
    matches: bool


class Bytes(Protocol):
    """A typed array."""

    buffer: object
    length: int


class Blob(Protocol):
    size: int
    type: str

    def arrayBuffer(self) -> Promise[object]: ...
    def slice(self, start: int, end: int = ..., /) -> Blob: ...
    def text(self) -> Promise[str]: ...


class File(Blob, Protocol):
    name: str


class Transfer(Protocol):
    files: Items[File]


class Box(Protocol):
    left: float
    top: float
    right: float
    bottom: float
    width: float
    height: float


class Style(Protocol):
    cssText: str
    gridArea: str
    width: str


class Animation(Protocol):
    def cancel(self) -> None: ...


class Element(Target, Protocol):
    """Any kind of element. build/mypy_names.py checks the ids."""

    alt: str
    checked: bool
    children: Items[Element]
    className: str
    disabled: bool
    download: str
    files: Items[File]
    height: int
    href: str
    id: str
    innerHTML: str
    lang: str
    naturalHeight: int
    naturalWidth: int
    offsetLeft: int
    offsetTop: int
    offsetHeight: int
    offsetWidth: int
    offsetParent: Element | None
    open: bool
    scrollLeft: int
    scrollTop: int
    selectedIndex: int
    src: str
    style: Style
    tabIndex: int
    tagName: str
    textContent: str
    textLength: int
    title: str
    value: str
    width: int

    def animate(self, frames: object, timing: object, /) -> Animation: ...
    def append(self, child: Element, /) -> None: ...
    def click(self) -> None: ...
    def close(self) -> None: ...
    def closest(self, selector: str, /) -> Element | None: ...
    def contains(self, other: Element, /) -> bool: ...
    def focus(self) -> None: ...
    def getAttribute(self, name: str, /) -> str: ...
    def getBoundingClientRect(self) -> Box: ...
    def getContext(self, kind: Literal["2d"], options: object = ..., /) -> Context: ...
    def insertAdjacentHTML(self, where: Literal["beforeend"], markup: str, /) -> None: ...
    def insertBefore(self, child: Element, before: Element | None, /) -> None: ...
    def isSameNode(self, other: Element | None, /) -> bool: ...
    def matches(self, selector: str, /) -> bool: ...
    def prepend(self, child: Element, /) -> None: ...
    def querySelectorAll(self, selector: str, /) -> Items[Element]: ...
    def remove(self) -> None: ...
    def removeAttribute(self, name: str, /) -> None: ...
    def replaceChildren(self, *children: Element) -> None: ...
    def scrollIntoView(self, options: object, /) -> None: ...
    def select(self) -> None: ...
    def setAttribute(self, name: str, value: object, /) -> None: ...
    def showModal(self) -> None: ...
    def toDataURL(self) -> str: ...
    def toBlob(self, done: Callable[[Blob], object], /) -> None: ...


class Document(Target, Protocol):
    activeElement: Element | None
    adoptedStyleSheets: object
    body: Element
    documentElement: Element
    hidden: bool
    title: str

    def createElement(self, tag: str, /) -> Element: ...
    def createElementNS(self, space: str, tag: str, /) -> Element: ...
    def getElementById(self, name: str, /) -> Element | None: ...
    def querySelector(self, selector: str, /) -> Element | None: ...
    def querySelectorAll(self, selector: str, /) -> Items[Element]: ...


class Event(Protocol):
    """Any kind of event. Each kind has only some of these."""

    altKey: bool
    button: int
    buttons: int
    cancelable: bool
    clientX: float
    clientY: float
    clipboardData: Transfer
    ctrlKey: bool
    data: object
    dataTransfer: Transfer
    deltaMode: int
    deltaY: float
    detail: int
    isPrimary: bool
    key: str
    metaKey: bool
    persisted: bool
    pointerId: int
    shiftKey: bool
    target: Element
    timeStamp: float
    type: str

    def preventDefault(self) -> object: ...
    def stopPropagation(self) -> None: ...


class Path:
    """A Path2D, which is only made and drawn."""


class Pixels(Protocol):
    data: Bytes


class Measure(Protocol):
    width: float


class Context(Protocol):
    """A canvas's 2D context."""

    fillStyle: str
    font: str
    globalAlpha: float
    imageSmoothingEnabled: bool
    imageSmoothingQuality: str
    lineCap: str
    lineJoin: str
    lineWidth: float
    strokeStyle: str
    textAlign: str
    textBaseline: str

    def arc(self, x: float, y: float, radius: float, start: float, end: float, /) -> None: ...
    def beginPath(self) -> None: ...
    def clearRect(self, x: float, y: float, width: float, height: float, /) -> None: ...
    def clip(self) -> None: ...
    def drawImage(self, image: Element, /, *place: float) -> None: ...
    def fill(self, path: Path = ..., /) -> None: ...
    def fillRect(self, x: float, y: float, width: float, height: float, /) -> None: ...
    def fillText(self, text: str, x: float, y: float, /) -> None: ...
    def getImageData(self, x: int, y: int, width: int, height: int, /) -> Pixels: ...
    def lineTo(self, x: float, y: float, /) -> None: ...
    def measureText(self, text: str, /) -> Measure: ...
    def moveTo(self, x: float, y: float, /) -> None: ...
    def putImageData(self, pixels: Pixels, x: int, y: int, /) -> None: ...
    def rect(self, x: float, y: float, width: float, height: float, /) -> None: ...
    def restore(self) -> None: ...
    def roundRect(self, x: float, y: float, w: float, h: float, radius: float, /) -> None: ...
    def save(self) -> None: ...
    def scale(self, x: float, y: float, /) -> None: ...
    def setLineDash(self, lengths: object, /) -> None: ...
    def setTransform(self, *matrix: float) -> None: ...
    def stroke(self, path: Path = ..., /) -> None: ...
    def strokeText(self, text: str, x: float, y: float, /) -> None: ...
    def translate(self, x: float, y: float, /) -> None: ...
