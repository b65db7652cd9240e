"""The colours of pictures, shared by the exports and the page."""

from __future__ import annotations

PAPER = (250, 246, 238)
LIGHT = (237, 216, 174)
DARK = (214, 179, 122)
INK = (24, 23, 28)
LINE = (232, 163, 61)

# Visiting order, from first to last. It gets steadily lighter, so it also reads without hue.
_STOPS = ((46, 38, 110), (32, 104, 160), (36, 160, 140), (150, 196, 84), (250, 214, 88))


def order_colour(share: float) -> tuple[int, ...]:
    """The colour at a share, from 0 to 1, of the way through a tour."""
    place = share * (len(_STOPS) - 1)
    at = min(int(place), len(_STOPS) - 2)
    return tuple(int(a + (b - a) * (place - at)) for a, b in zip(_STOPS[at], _STOPS[at + 1]))


def css(colour: tuple[int, ...]) -> str:
    return "#" + "".join(f"{part:02x}" for part in colour)
