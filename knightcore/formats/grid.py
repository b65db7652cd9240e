"""Read a grid of step numbers, or a map of holes."""

import re
from itertools import pairwise

from knightcore.formats.cells import Row
from knightcore.formats.header import WORD, Header, Line, Reading, stray
from knightcore.rules.board import Board, hole_cells, is_move
from knightcore.rules.errors import RouteError, bad_input, bad_route
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, walk, with_cells

_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_UNVISITED = {"", ".", "-", "_", "?", "o", "□", "⬜", "-1", "-1.0", "null", "none", "nan"}
_SOLID = {"#", "■", "█", "⬛"}
_CROSSES = {"x", "*"}
_KNIGHTS = {"s", "k", "n", "@", "马"}
_SYMBOLS = {" "} | _UNVISITED | _SOLID | _CROSSES | _KNIGHTS
_MAP_LINE = re.compile(r"[-._?o□⬜#■█⬛x*01skn@马 ]+", re.I)


def _symbol(cell: str) -> str:
    """`..` and `##` are as wide as a number, and mean the same as one character."""
    cell = cell.lower()
    return cell[0] if cell and not cell.strip(cell[0]) else cell


def map_rows(lines: list[Line]) -> list[Row] | None:
    """The rows of a map drawn one character to a square, with nothing between them."""
    lines = [line for line in lines if _MAP_LINE.fullmatch(line.text) or not WORD.search(line.text)]
    drawn = [line for line in lines if _MAP_LINE.fullmatch(line.text)]
    if len(drawn) < 2 or drawn != lines:
        return None
    words = [line.text.split() for line in drawn]
    if all(len(row) == len(words[0]) > 1 for row in words):
        widths = {len(word) for row in words for word in row if word != "-1"}
        if len(widths) <= 1:
            return None  # cells with spaces between them
    if all(len(word) == 1 for row in words for word in row):
        return None
    margin = min(len(line.text) - len(line.text.lstrip()) for line in drawn)
    width = max(len(line.text.rstrip()) for line in drawn)
    return [Row(number, list(text.rstrip().ljust(width)[margin:])) for number, text in drawn]


def read_grid(rows: list[Row], header: Header) -> Reading:
    width = len(rows[0].cells)
    numbers: list[tuple[int, int]] = []
    symbols: dict[str, list[int]] = {}
    for at, (line, cells) in enumerate(rows):
        for cell, text in enumerate(cells, at * width):
            if number := _NUMBER.fullmatch(text):
                numbers.append((int(number[1]), cell))
                continue
            symbol = _symbol(text)
            if symbol not in _SYMBOLS:
                raise stray(line, text)
            symbols.setdefault(symbol, []).append(cell)
    numbers.sort()
    zeros = [cell for number, cell in numbers if number == 0]
    if numbers and numbers[-1][0] == 1 and len(numbers) - len(zeros) > 1:
        symbols["1"] = [cell for number, cell in numbers if number]  # a map in ones and zeros
        numbers = numbers[: len(zeros)]
    if zeros and ("1" in symbols or _zero_is_blank(len(rows), width, numbers, zeros, symbols)):
        symbols["0"], numbers = zeros, numbers[len(zeros) :]
    knights = [cell for knight in sorted(_KNIGHTS) for cell in symbols.pop(knight, [])]
    if knights:  # it stands at the head of the route
        numbers += [(numbers[-1][0] + 1 if numbers else 1, cell) for cell in knights]
    holes, flip = _hole_symbols(set(symbols), len(numbers) > 1, header)
    squares = [divmod(cell, width) for symbol in holes for cell in symbols.get(symbol, [])]
    rules = header.rules(len(rows), width, squares)
    return Reading(_follow_numbers(rules, numbers), flip and f"hole={flip}")


def _zero_is_blank(
    rows: int,
    cols: int,
    numbers: list[tuple[int, int]],
    zeros: list[int],
    symbols: dict[str, list[int]],
) -> bool:
    """A lone 0 is the start if it can be; otherwise it is the one square left."""
    if len(zeros) > 1:
        return True
    if len(numbers) < 2 or _UNVISITED & set(symbols):
        return False
    return not is_move(Board(rows, cols), zeros[0], numbers[1][1])


def _hole_symbols(used: set[str], has_route: bool, header: Header) -> tuple[set[str], str | None]:
    """Which symbols are holes, and the one that would be in the other reading."""
    words = {" ": "space", "": "none"}
    first, second = (
        [*sorted(used, key=lambda s: (s not in _SOLID, s != " ", s not in _CROSSES, s)), "", ""]
    )[:2]
    if header.hole:
        chosen = {"space": " ", "none": "\n"}.get(header.hole.lower(), header.hole.lower())
        other = second if chosen == first else first
        return {chosen}, words.get(other, other)
    plain = used - _SOLID <= _UNVISITED | {"0"} and len(used - _SOLID) <= 1
    if has_route or plain or len(used) < 2:
        holes = used & (_SOLID | _CROSSES) if has_route or len(used) > 1 else used & _SOLID
        return holes, words.get(second, second) if holes else None
    raise bad_input("text_map", first=words.get(first, first), second=words.get(second, second))


def _follow_numbers(rules: Position, numbers: list[tuple[int, int]]) -> Position:
    """`numbers` is sorted. Faults are named by the numbers that the grid uses."""
    board = rules.board
    base = 0 if numbers and numbers[0][0] == 0 else 1
    cells: list[int] = []
    for at, (number, cell) in enumerate(numbers):
        if cell in hole_cells(board):
            return walk(rules, (divmod(each, board.cols) for each in [*cells, cell]))
        twin = (
            numbers[at + 1][1] if at + 1 < len(numbers) and numbers[at + 1][0] == number else None
        )
        if number == at + base and twin is None and (not cells or is_move(board, cells[-1], cell)):
            cells.append(cell)
            continue
        good, name = with_cells(rules, cells), cell_name(board, cell)
        if number != at + base:
            raise _missing(good, numbers[at:], at + base)
        if twin is not None:
            other = cell_name(board, twin)
            raise bad_route(
                "grid_repeat", good, [cell, twin], number=number, before=name, name=other
            )
        before = cell_name(board, cells[-1])
        raise bad_route(
            "grid_illegal",
            good,
            [cell],
            number=number,
            name=name,
            previous=number - 1,
            before=before,
        )
    return with_cells(rules, cells)


def _missing(good: Position, later: list[tuple[int, int]], number: int) -> RouteError:
    """A number is often missing because another was written twice, so name that one too."""
    for (twice, cell), (following, twin) in pairwise(later):
        if twice == following:
            return bad_route("grid_replaced", good, [cell, twin], number=number, twice=twice)
    return bad_route("grid_missing", good, [later[0][1]], number=number)
