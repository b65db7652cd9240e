"""Which part of the board is where on the screen. Lengths are CSS pixels."""

FINGER = 36  # a square that is comfortable to tap
TOO_FINE = 14  # below this, a tap zooms in and plays nothing

_LARGEST = 120
_MARGIN = 8
_FILE_GUTTER = 22


class Camera:
    def __init__(self) -> None:
        self.rows = self.cols = 1
        self.width = self.height = 1.0
        self.left = self.top = self.right = self.bottom = 0.0  # the window, inside the gutters
        self.x = self.y = 0.0  # the board's top left corner
        self.scale = self.fit_scale = 1.0  # pixels to a square

    def frame(self, rows: int, cols: int, width: float, height: float) -> None:
        """A new size of board is fitted. On a new size of screen, the middle stays the middle."""
        keep = (rows, cols) == (self.rows, self.cols) and self.is_zoomed()
        middle = self.locate((self.left + self.right) / 2, (self.top + self.bottom) / 2)
        self.rows, self.cols, self.width, self.height = rows, cols, width, height
        self.left, self.top = 19 + 7 * len(str(rows)), _MARGIN
        self.right = max(self.left + 1, width - _MARGIN - 6)
        self.bottom = max(self.top + 1, height - _FILE_GUTTER)
        across, down = (self.right - self.left) / cols, (self.bottom - self.top) / rows
        self.fit_scale = min(across, down, _LARGEST)
        self.scale = max(self.scale, self.fit_scale) if keep else self.fit_scale
        self.centre(middle[0], middle[1])

    def is_zoomed(self) -> bool:
        return self.scale > self.fit_scale * 1.001

    def can_zoom(self) -> bool:
        return self.is_zoomed() or (self.fit_scale < 26 and max(self.rows, self.cols) > 10)

    def fit(self) -> None:
        self.zoom(0, 0, 0)

    def pan(self, dx: float, dy: float) -> None:
        self.x = _placed(self.x + dx, self.cols * self.scale, self.left, self.right)
        self.y = _placed(self.y + dy, self.rows * self.scale, self.top, self.bottom)

    def zoom(self, factor: float, x: float, y: float) -> None:
        """The point under (x, y) stays there."""
        scale = min(max(self.scale * factor, self.fit_scale), max(self.fit_scale, _LARGEST * 0.6))
        change = 1 - scale / self.scale
        self.scale = scale
        self.pan((x - self.x) * change, (y - self.y) * change)

    def centre(self, row: float, col: float) -> None:
        self.x = (self.left + self.right) / 2 - col * self.scale
        self.y = (self.top + self.bottom) / 2 - row * self.scale
        self.pan(0, 0)

    def follow(self, cell: int) -> None:
        """Move just enough to show the square and every square that it can jump to."""
        x, y = self.point(cell)
        reach = 2.6 * self.scale
        self.pan(_nudge(x, reach, self.left, self.right), _nudge(y, reach, self.top, self.bottom))

    def point(self, cell: int) -> tuple[float, float]:
        row, col = divmod(cell, self.cols)
        return self.x + (col + 0.5) * self.scale, self.y + (row + 0.5) * self.scale

    def locate(self, x: float, y: float) -> tuple[float, float]:
        return (y - self.y) / self.scale, (x - self.x) / self.scale

    def cell_at(self, x: float, y: float) -> int | None:
        row, col = self.locate(x, y)
        in_window = self.left <= x <= self.right and self.top <= y <= self.bottom
        if in_window and 0 <= row < self.rows and 0 <= col < self.cols:
            return int(row) * self.cols + int(col)
        return None

    def shows(self, cell: int) -> bool:
        return self.cell_at(*self.point(cell)) is not None

    def visible(self, beyond: float = 0) -> tuple[int, int, int, int]:
        """(top, left, bottom, right) in squares, with `beyond` pixels more all round."""
        top, left = self.locate(self.left - beyond, self.top - beyond)
        bottom, right = self.locate(self.right + beyond, self.bottom + beyond)
        return (
            max(0, int(top)),
            max(0, int(left)),
            min(self.rows, int(bottom) + 1),
            min(self.cols, int(right) + 1),
        )


def _placed(start: float, size: float, low: float, high: float) -> float:
    if size <= high - low:
        return (low + high - size) / 2
    return min(low, max(high - size, start))


def _nudge(at: float, reach: float, low: float, high: float) -> float:
    reach = min(reach, (high - low) / 2)
    return max(0, low + reach - at) + min(0, high - reach - at)
