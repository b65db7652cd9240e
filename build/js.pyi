"""For mypy: the names of JavaScript's global object that the page and the worker use."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from web.page.platform.webapi import (
    Attempt,
    Bytes,
    Document,
    Element,
    MediaQuery,
    Path,
    Pixels,
    Promise,
    Target,
)
from web.page.platform.webapi import Blob as _Blob
from web.page.platform.webapi import File as _File

_T = TypeVar("_T")

class _Class(Generic[_T]):
    def new(self, *arguments: object) -> _T: ...

class _Address(Protocol):
    href: str
    origin: str
    pathname: str
    search: str
    def reload(self) -> None: ...

class _URL(_Class[_Address]):
    def createObjectURL(self, blob: _Blob, /) -> str: ...
    def revokeObjectURL(self, address: str, /) -> None: ...

class _Array(Protocol):
    def of(self, *items: object) -> object: ...

class _Console(Protocol):
    def warn(self, *things: object) -> None: ...

class _Styles(Protocol):
    def replaceSync(self, text: str, /) -> None: ...

class _Date(Protocol):
    def getTimezoneOffset(self) -> int: ...

class _Decoder(Protocol):
    def decode(self, content: Bytes, /) -> str: ...

class _History(Protocol):
    state: object

class _JSON(Protocol):
    def parse(self, text: str, /) -> object: ...
    def stringify(self, value: object, /) -> str: ...

class _Object(Protocol):
    fromEntries: object

class _Observer(Protocol):
    def observe(self, element: Element, /) -> None: ...

class _Reader(Protocol):
    onload: Callable[..., object]
    result: str
    def readAsDataURL(self, blob: _Blob, /) -> None: ...

class _Activation(Protocol):
    hasBeenActive: bool

class _Strings(Protocol):
    def join(self, separator: str, /) -> str: ...

class _Navigator(Protocol):
    language: str
    languages: _Strings
    maxTouchPoints: int
    userActivation: _Activation
    userAgent: str
    def share(self, message: object, /) -> Promise[None]: ...
    def vibrate(self, pattern: object, /) -> None: ...

class _Visit(Protocol):
    type: str

class _Visits(Protocol):
    length: int
    def at(self, place: int, /) -> _Visit: ...

class _Performance(Protocol):
    def getEntriesByType(self, kind: str, /) -> _Visits: ...
    def now(self) -> float: ...

class _Level(Protocol):
    value: float
    def exponentialRampToValueAtTime(self, value: float, when: float, /) -> None: ...
    def setValueAtTime(self, value: float, when: float, /) -> None: ...

class _Sound(Protocol):
    frequency: _Level
    gain: _Level
    def connect(self, onward: _Sound, /) -> _Sound: ...
    def start(self, when: float, /) -> None: ...
    def stop(self, when: float, /) -> None: ...

class Audio(Protocol):
    currentTime: float
    destination: _Sound
    def createGain(self) -> _Sound: ...
    def createOscillator(self) -> _Sound: ...

Array: _Array
AudioContext: _Class[Audio]
Blob: _Class[_Blob]
CSSStyleSheet: _Class[_Styles]
Date: _Class[_Date]
File: _Class[_File]
FileReader: _Class[_Reader]
Function: _Class[Callable[[str], str]]
Image: _Class[Element]
ImageData: _Class[Pixels]
JSON: _JSON
Object: _Object
Path2D: _Class[Path]
Reflect: object
ResizeObserver: _Class[_Observer]
TextDecoder: _Class[_Decoder]
URL: _URL
Uint8Array: _Class[Bytes]
Uint8ClampedArray: _Class[Bytes]
console: _Console
devicePixelRatio: float
document: Document
history: _History
location: _Address
navigator: _Navigator
performance: _Performance
window: Target

def clearTimeout(timer: int, /) -> None: ...
def encodeURIComponent(text: str, /) -> str: ...
def matchMedia(query: str, /) -> MediaQuery: ...
def requestAnimationFrame(draw: object, /) -> None: ...
def setTimeout(action: Callable[[], object], milliseconds: float = ..., /) -> int: ...

# These are from boot.js.
def attempt(target: object, method: str, /, *arguments: object) -> Attempt: ...
def fetchSiteFile(address: str, options: object, /) -> Promise[Bytes]: ...
def lookForRelease() -> None: ...

# These are from runtime.mjs.
def announceReady() -> None: ...
def fetchLibrary(name: str, done: Callable[[], object], /) -> None: ...
