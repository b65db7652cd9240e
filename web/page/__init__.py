"""The page, on MicroPython: a `model` with no browser in it, the `platform` below and the `ui`."""
