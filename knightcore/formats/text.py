"""Write a position as text. Each form reads back as the same position."""

import json

from knightcore.arrays import digit_text, route_array, step_numbers
from knightcore.rules.board import hole_cells, size_name
from knightcore.rules.notation import cell_name, file_name
from knightcore.rules.position import Position, cells_of, rules_of
from knightcore.rules.ruleset import ENDINGS

_LARGEST_PRINTED = 10_000  # squares


def header_line(position: Position, holes: bool = True, clues: bool = True) -> str:
    board, rules = position.board, rules_of(position)
    words = [size_name(board), *["closed"] * rules.closed, *["magic"] * rules.magic]
    if rules.symmetry:
        words.append(f"symmetry={rules.symmetry}")
    if rules.last is not None:
        words.append(f"end={cell_name(board, rules.last)}")
    if holes and board.holes:
        words.append("holes=" + ",".join(cell_name(board, c) for c in sorted(hole_cells(board))))
    if clues and rules.clues:
        words.append("clues=" + ",".join(f"{n}:{cell_name(board, c)}" for n, c in rules.clues))
    return " ".join(words)


def _shows_clues(position: Position) -> bool:
    """A puzzle that has not been begun is written as a newspaper prints it."""
    rules = rules_of(position)
    return not cells_of(position) and 0 < len(rules.clues) == len(rules.step_on)


def _cell_texts(position: Position) -> list[list[str]]:
    steps = step_numbers(position)
    if _shows_clues(position):
        for step, cell in rules_of(position).clues:
            steps[cell] = step
    rows = steps.reshape(position.board.rows, -1).tolist()
    return [[str(step) if step > 0 else "#" if step else "." for step in row] for row in rows]


def _width(position: Position) -> int:
    return len(str(max([len(cells_of(position)), *position.clues])))


def _title(position: Position) -> list[str]:
    """Left out where the grid says it all, so that other programs get a plain grid."""
    if _shows_clues(position):
        return [header_line(position, holes=False, clues=False) + " clues"]
    board = position.board
    plain = not rules_of(position).beyond() and min(board.rows, board.cols) > 2
    return [] if plain else [header_line(position, holes=False)]


def is_printable(position: Position) -> bool:
    return position.board.rows * position.board.cols <= _LARGEST_PRINTED


def printed(position: Position) -> str | None:
    """What `print` shows. None where that would flood the screen."""
    return as_grid(position).rstrip("\n") if is_printable(position) else None


def as_grid(position: Position) -> str:
    width = _width(position)
    rows = [" ".join(text.rjust(width) for text in row) for row in _cell_texts(position)]
    return "\n".join(_title(position) + rows) + "\n"


def as_labelled_grid(position: Position) -> str:
    """With ranks and files, for people at a terminal."""
    board = position.board
    width = max(_width(position), len(file_name(board.cols - 1)))
    margin = len(str(board.rows))
    lines = [
        f"{board.rows - at:>{margin}} | " + " ".join(text.rjust(width) for text in row)
        for at, row in enumerate(_cell_texts(position))
    ]
    files = " ".join(file_name(col).rjust(width) for col in range(board.cols))
    return "\n".join([*lines, " " * (margin + 3) + files]) + "\n"


def as_csv(position: Position) -> str:
    """The header is a comment, which `np.loadtxt` skips, and is as wide as the other rows."""
    padding = "," * (position.board.cols - 1)
    title = [f"# {line.replace(',', ';')}{padding}" for line in _title(position)]
    return "\n".join(title + [",".join(row) for row in _cell_texts(position)]) + "\n"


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
    } | {rule: _as_json_value(position, rule) for rule in rules_of(position).beyond(ENDINGS)}


def _as_json_value(position: Position, rule: str) -> object:
    clues = [(step, *square) for step, square in position.clues.items()]
    return clues if rule == "clues" else getattr(position, rule)


def as_json(position: Position) -> str:
    return json.dumps(as_data(position), separators=(",", ":")) + "\n"
