"""A board as a small picture."""

from collections.abc import Iterable

from web.page.platform.dom import document
from web.page.platform.webapi import Element

_SVG = "http://www.w3.org/2000/svg"


def add_thumbnail(
    parent: Element, size: tuple[int, int], *layers: Iterable[tuple[int, int]], side: float = 0.86
) -> None:
    """The layers are the free squares, and then any black ones."""
    picture = document.createElementNS(_SVG, "svg")
    picture.setAttribute("viewBox", f"0 0 {size[1]} {size[0]}")
    picture.setAttribute("class", "thumbnail")
    square = f"h{side}v{side}h-{side}z"
    for layer in layers:
        path = document.createElementNS(_SVG, "path")
        path.setAttribute("d", "".join([f"M{col} {row}{square}" for row, col in layer]))
        picture.append(path)
    parent.prepend(picture)
