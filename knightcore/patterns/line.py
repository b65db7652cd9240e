"""A route as one unbroken line on a quiet board: the one description that every picture draws.

Lengths are in squares, from the board's top left corner. The page runs this too.
"""

from knightcore.rules.board import Board, hole_cells, is_dark, is_move, tour_length

PAPER = (255, 253, 248)
LIGHT, DARK = (250, 245, 234), (241, 232, 213)
INK = (22, 72, 84)
ENDS = (214, 92, 36)
MOST_LINED = 10_000  # squares; beyond them a line is only a grey blur


class Line:
    def __init__(self, board: Board, cells: list[int]) -> None:
        self.board, cols = board, board.cols
        is_whole = len(cells) == tour_length(board) > 2
        self.is_closed = is_whole and is_move(board, cells[0], cells[-1])
        self.points = [(cell % cols + 0.5, cell // cols + 0.5) for cell in cells]
        side = max(board.rows, cols)
        self.width = min(0.16, 0.05 + side / 500)
        self.dot = 1.25 * self.width if side <= 16 else 0  # the radius of one on every square
        self.is_chequered = side <= 24  # on a larger board the squares would fight the line
        self.ends = [] if self.is_closed else self.points[:1] + self.points[-1:]
        self.end_radius = 0.09 + self.width

    def squares(self, shade: bool) -> list[int]:
        """The cells to fill with DARK, or with LIGHT."""
        board = self.board
        cells = [cell for cell in range(board.rows * board.cols) if cell not in hole_cells(board)]
        return [cell for cell in cells if (self.is_chequered and is_dark(board, cell)) == shade]

    def paths(self) -> list[tuple[str, tuple[int, int, int], float]]:
        """In SVG's notation, bottom first: each with a colour, and a width unless it is filled."""
        cols = self.board.cols

        def outline(shade: bool) -> str:
            return "".join([f"M{c % cols} {c // cols}h1v1h-1z" for c in self.squares(shade)])

        def dots(points: list[tuple[float, float]]) -> str:
            return "".join([f"M{x} {y}h.001" for x, y in points])

        line = "L".join([f"{x} {y}" for x, y in self.points]) + "Z" * self.is_closed
        paths = [
            (outline(False), LIGHT, 0.0),
            (outline(True), DARK, 0.0),
            (line and "M" + line, INK, self.width),
            (dots(self.points if self.dot else []), INK, 2 * self.dot),
            (dots(self.ends), ENDS, 2 * self.end_radius),
        ]
        return [each for each in paths if each[0]]
