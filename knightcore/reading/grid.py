"""Read a grid of step numbers, or a map of holes."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from knightcore.puzzles.catalogue import turned
from knightcore.reading.candidates import Reading
from knightcore.reading.cells import NUMBER, Row
from knightcore.reading.header import Header, stray
from knightcore.rules.board import Board, hole_cells, is_move, with_holes
from knightcore.rules.errors import RouteError, bad_input, bad_route
from knightcore.rules.limits import MAX_CLUED
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, rules_of, walk, with_cells, with_rules
from knightcore.rules.reasons import Phrase, phrase

Numbers = list[tuple[int, int]]  # each with its cell, in order
Symbols = dict[str, list[int]]

_UNVISITED = {"", ".", "-", "_", "?", "o", "□", "⬜", "-1", "-1."}
_SOLID = {"#", "■", "█", "⬛"}
_CROSSES = {"x", "*"}
_KNIGHTS = {"s", "k", "n", "@", "马", "start", "end", "finish", "stop", "last"}
_SYMBOLS = {" "} | _UNVISITED | _SOLID | _CROSSES | _KNIGHTS


def _symbol(cell: str) -> str:
    """`..` and `##` are as wide as a number, and mean the same as one character."""
    cell = cell.lower()
    return cell[0] if cell and not cell.strip(cell[0]) else cell


def numbered_cells(rows: list[Row]) -> tuple[Numbers, Symbols]:
    width = max(len(row.cells) for row in rows)
    numbers: Numbers = []
    symbols: Symbols = {}
    for at, row in enumerate(rows):
        for cell, text in enumerate(row.cells, at * width):
            if number := NUMBER.fullmatch(text):
                numbers.append((int(number[1]), cell))
            else:
                symbols.setdefault(_symbol(text), []).append(cell)
    return sorted(numbers), symbols


def _check_shape(rows: list[Row], symbols: Symbols, has_route: bool, header: Header) -> None:
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) == 1 < width:
            raise bad_input("grid_ragged_one", line=row.line, wanted=width)
        if len(row.cells) != width:
            raise bad_input("grid_ragged", line=row.line, found=len(row.cells), wanted=width)
    for symbol, cells in symbols.items():
        is_sign = (len(symbol) == 1 and not symbol.isalnum()) or _is_marker(symbol, cells)
        is_known = symbol in _SYMBOLS or (has_route and is_sign)
        if header.has_clue_grid() and (symbol in _KNIGHTS or _is_marker(symbol, cells)):
            is_known = False  # a puzzle gives its numbers as numbers
        if not (is_known or symbol == header.hole.lower()):
            row = rows[cells[0] // width]
            raise stray(row.line, row.cells[cells[0] % width])


def read_grid(rows: list[Row], numbers: Numbers, symbols: Symbols, header: Header) -> Reading:
    width, symbols = len(rows[0].cells), dict(symbols)
    _check_shape(rows, symbols, len(numbers) > 8, header)
    zeros = [cell for number, cell in numbers if number == 0]
    if numbers and numbers[-1][0] == 1 and (len(numbers) - len(zeros) > 1 or header.hole == "1"):
        symbols["1"] = [cell for number, cell in numbers if number]  # a map in ones and zeros
        numbers = numbers[: len(zeros)]
    if zeros and (
        "1" in symbols
        or header.has_clue_grid()
        or (header.given and zeros[0] in hole_cells(header.given))
        or _zero_is_blank(len(rows), width, numbers, zeros, symbols)
    ):
        symbols["0"], numbers = zeros, numbers[len(zeros) :]
    frame = Board(len(rows), width)
    if header.has_clue_grid():
        return _as_clues(frame, numbers, symbols, header)
    numbers = _with_markers(frame, numbers, symbols)
    holes, flip = _hole_symbols(set(symbols), len(numbers) > 1, header)
    assumed: tuple[Phrase, ...] = ()
    if len(numbers) > 1 and not header.hole:
        holes, flip, assumed = _weigh_signs(frame, numbers, symbols, holes, flip)
    squares = [divmod(cell, width) for symbol in holes for cell in symbols.get(symbol, [])]
    try:
        position = _follow_numbers(header.rules(len(rows), width, squares), numbers)
    except RouteError as fault:
        may_be_puzzle = fault.key == "grid_missing" and symbols and len(rows) * width <= MAX_CLUED
        return Reading(fault.good, fault, flip="clues" if may_be_puzzle else None)
    return Reading(position, None, assumed, flip and f"hole={flip}")


def is_scattered(numbers: Numbers, symbols: Symbols, area: int) -> bool:
    """Whether these are a puzzle's clues, such as 4, 12 and 16, and not a route with a slip.

    A route fills most of its board, or else it has nearly all the numbers from 1 to its length.
    """
    written = [number for number, _ in numbers if number]
    steps = {number for number in written if number <= area}
    holes = sum(len(cells) for sign, cells in symbols.items() if sign in _SOLID)
    if not steps or 4 * len(written) > 3 * (area - holes) or symbols.keys() & _KNIGHTS:
        return False
    if len(written) - len(set(written)) > 2:  # a map in ones, or several grids
        return False
    missing = sum(step not in steps for step in range(1, len(steps) + 1))
    if max(steps) - len(steps) <= 2:
        return 2 * missing > len(steps)
    return missing > 2 or 8 * missing > len(steps)


def _weigh_signs(
    frame: Board, numbers: Numbers, symbols: Symbols, holes: set[str], flip: str | None
) -> tuple[set[str], str | None, tuple[Phrase, ...]]:
    """A sign such as `x` or `*` in a route's grid may be a hole or not. This says which it took."""
    head = numbers[-1][1]
    if len(symbols) == 1:
        [(sign, cells)] = symbols.items()
        is_stuck = not any(is_move(frame, head, cell) for cell in cells)
        if sign == "*" and is_stuck and not _looks_drawn(frame, cells):
            holes = set()
        if not holes:
            could_be_holes = sign in ("-", "_", "*") or (
                sign == "." and len(numbers) > len(cells) > 1
            )
            notes = (phrase("assumed_free", symbol=sign),) if could_be_holes else ()
            return holes, sign if len(sign) == 1 else None, notes
    assumed = []
    for sign in sorted(holes - _SOLID):
        if len(symbols) > 1 and all(is_move(frame, head, cell) for cell in symbols[sign]):
            holes, flip = holes - {sign}, sign
            assumed.append(phrase("assumed_next_moves", symbol=sign))
        else:
            flip = "none"
            assumed.append(phrase("assumed_holes", symbol=sign))
    return holes, flip, tuple(assumed)


def _looks_drawn(frame: Board, cells: list[int]) -> bool:
    """Whether the cells are symmetric, as holes mostly are and a dead end's leftovers are not."""
    holed = Position(with_holes(frame, cells))
    return any(turned(holed, way) == holed for way in range(1, 8))


def _as_clues(frame: Board, numbers: Numbers, symbols: Symbols, header: Header) -> Reading:
    """`x` is a hole only if another sign marks the empty squares. A repeated number is left out."""
    crosses = symbols.keys() & _CROSSES if symbols.keys() - _CROSSES else set()
    holes = {header.hole.lower()} if header.hole else _SOLID | crosses
    squares = [divmod(cell, frame.cols) for sign in holes for cell in symbols.get(sign, [])]
    repeats = list(_repeated(numbers))
    clues = {number: divmod(cell, frame.cols) for number, cell in numbers}
    for number, _, _ in repeats:
        clues.pop(number, None)
    rules = header.rules(frame.rows, frame.cols, squares)
    given = Position(rules.board, clues=rules.clues | clues)
    position = with_rules(rules, clues=rules_of(given).clues)
    fault = None
    if repeats:
        number, cell, twin = repeats[0]
        names = {"before": cell_name(frame, cell), "name": cell_name(frame, twin)}
        fault = bad_route("grid_repeat", position, [cell, twin], number=number, **names)
    notes = [phrase("assumed_holes", symbol=sign) for sign in sorted(crosses) if not header.hole]
    return Reading(position, fault, tuple(notes))


def _is_marker(symbol: str, cells: list[int]) -> bool:
    """A letter or a word in place of the first number or the last."""
    return symbol.isalpha() and symbol not in _SYMBOLS and len(cells) == 1


def _with_markers(board: Board, numbers: Numbers, symbols: Symbols) -> Numbers:
    """Gives each marker such as `S` or `N` its number, and takes it out of `symbols`.

    A marker is the route's last square if it can be, and otherwise its first.
    """
    marked = [s for s in sorted(symbols) if s in _KNIGHTS or _is_marker(s, symbols[s])]
    cells = [cell for symbol in marked for cell in symbols.pop(symbol)]
    if not numbers:
        return [(1, cell) for cell in cells]
    (low, first), (high, last) = numbers[0], numbers[-1]
    starts = [cell for cell in cells if low in (1, 2) and is_move(board, cell, first)]
    starts.sort(key=lambda cell: is_move(board, cell, last))
    if starts and (low == 2 or len(cells) > 1 or not is_move(board, starts[0], last)):
        cells.remove(starts[0])
        numbers = [(low - 1, starts[0]), *numbers]
    return numbers + [(high + 1, cell) for cell in cells]


def _zero_is_blank(
    rows: int, cols: int, numbers: Numbers, zeros: list[int], symbols: Symbols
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
    by_solidity = sorted(used, key=lambda s: (s not in _SOLID, s != " ", s not in _CROSSES, s))
    first, second = [*by_solidity, "", ""][:2]
    if header.hole:
        chosen = {"space": " ", "none": "\n"}.get(header.hole.lower(), header.hole.lower())
        other = second if chosen == first else first
        return {chosen}, words.get(other, other)
    plain = used - _SOLID <= _UNVISITED | {"0"} and len(used - _SOLID) <= 1
    if has_route or plain or len(used) < 2:
        holes = used - _UNVISITED - {"0", "1", " "} if has_route or len(used) > 1 else used & _SOLID
        return holes, words.get(second, second) if holes else None
    raise bad_input("text_map", first=words.get(first, first), second=words.get(second, second))


def _follow_numbers(rules: Position, numbers: Numbers) -> Position:
    board = rules.board
    base = 0 if numbers and numbers[0][0] == 0 else 1
    cells: list[int] = []
    for at, (number, cell) in enumerate(numbers):
        if cell in hole_cells(board):
            return walk(rules, (divmod(each, board.cols) for each in [*cells, cell]))
        is_twice = at + 1 < len(numbers) and numbers[at + 1][0] == number
        if number != at + base or is_twice or (cells and not is_move(board, cells[-1], cell)):
            raise _fault(with_cells(rules, cells), numbers[at:], at + base)
        cells.append(cell)
    return with_cells(rules, cells)


def _fault(good: Position, rest: Numbers, wanted: int) -> RouteError:
    """Named by the grid's own numbers. One is often missing because another is written twice."""
    (number, cell), name = rest[0], partial(cell_name, good.board)
    for twice, one, twin in _repeated(rest):
        if number != wanted:
            return bad_route("grid_replaced", good, [one, twin], number=wanted, twice=twice)
        if twice == number:
            names = {"before": name(one), "name": name(twin)}
            return bad_route("grid_repeat", good, [one, twin], number=number, **names)
    if number != wanted:
        return bad_route("grid_missing", good, [cell], number=wanted)
    names = {"before": name(cells_of(good)[-1]), "name": name(cell)}
    return bad_route("grid_illegal", good, [cell], number=number, previous=number - 1, **names)


def _repeated(numbers: Numbers) -> Iterator[tuple[int, int, int]]:
    """Each number that stands twice, and both its cells."""
    return ((a, cell, twin) for (a, cell), (b, twin) in pairwise(numbers) if a == b)
