"""Write a position as text. Each form reads back as the same position."""

import json

from knightcore.arrays import digit_text, route_array, step_numbers
from knightcore.rules.board import hole_cells, size_name
from knightcore.rules.notation import cell_name, file_name
from knightcore.rules.position import Position, cells_of, last_of


def header_line(position: Position, holes: bool = True) -> str:
    board, last = position.board, last_of(position)
    words = [size_name(board)]
    if position.closed:
        words.append("closed")
    if last is not None:
        words.append(f"end={cell_name(board, last)}")
    if holes and board.holes:
        words.append("holes=" + ",".join(cell_name(board, c) for c in sorted(hole_cells(board))))
    return " ".join(words)


def _cell_texts(position: Position) -> list[list[str]]:
    steps = step_numbers(position).reshape(position.board.rows, -1).tolist()
    return [[str(step) if step > 0 else "#" if step else "." for step in row] for row in steps]


def _title(position: Position) -> list[str]:
    """Left out where the grid says it all, so that other programs get a plain grid."""
    board = position.board
    plain = not position.closed and position.end is None and min(board.rows, board.cols) > 2
    return [] if plain else [header_line(position, holes=False)]


def as_grid(position: Position) -> str:
    width = len(str(len(cells_of(position))))
    rows = [" ".join(text.rjust(width) for text in row) for row in _cell_texts(position)]
    return "\n".join(_title(position) + rows) + "\n"


def as_labelled_grid(position: Position) -> str:
    """With ranks and files, for people at a terminal."""
    board = position.board
    width = max(len(str(len(cells_of(position)))), len(file_name(board.cols - 1)))
    margin = len(str(board.rows))
    lines = [
        f"{board.rows - at:>{margin}} | " + " ".join(text.rjust(width) for text in row)
        for at, row in enumerate(_cell_texts(position))
    ]
    files = " ".join(file_name(col).rjust(width) for col in range(board.cols))
    return "\n".join([*lines, " " * (margin + 3) + files]) + "\n"


def as_csv(position: Position) -> str:
    return "\n".join(_title(position) + [",".join(row) for row in _cell_texts(position)]) + "\n"


def as_names(position: Position) -> str:
    names = " ".join(cell_name(position.board, cell) for cell in cells_of(position))
    return f"{header_line(position)}\n{names}\n"


def as_digits(position: Position) -> str:
    board, cells = position.board, route_array(position)
    start = cell_name(board, int(cells[0])) if len(cells) else ""
    return f"{header_line(position)}\n" + f"{start} {digit_text(cells, board.cols)}".strip() + "\n"


def as_data(position: Position) -> dict[str, object]:
    board = position.board
    return {
        "rows": board.rows,
        "cols": board.cols,
        "holes": sorted(board.holes),
        "closed": position.closed,
        "end": position.end,
        "route": position.route,
    }


def as_json(position: Position) -> str:
    return json.dumps(as_data(position), separators=(",", ":")) + "\n"
