"""The page, on MicroPython. `model` knows no DOM; the rest draws it and feeds it input."""
