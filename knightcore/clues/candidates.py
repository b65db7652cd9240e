"""Where each step may still be, and which jumps may still be made, as a few large integers.

A layer has a bit for each square, with a margin that no jump can cross. `places` stacks one layer
for each step, so that a single shift moves every step's candidates at once.
"""

from typing import TypeAlias

from knightcore.clues.misfits import known_steps
from knightcore.exact.cover import Contradiction
from knightcore.rules.board import STEPS, Board, hole_cells, is_dark, tour_length
from knightcore.rules.position import Position, cells_of

Jumps: TypeAlias = list[int]  # for each move digit, the layer of squares that it may leave


def shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


def members(bits: int) -> list[int]:
    digits, found, at = bin(bits), [], 0
    while (at := digits.find("1", at + 1)) > 0:
        found.append(len(digits) - 1 - at)
    return found


def _tally(layers: list[int]) -> tuple[int, int, int]:
    """The bits that are set at least once, twice and three times."""
    once = twice = thrice = 0
    for layer in layers:
        thrice |= twice & layer
        twice |= once & layer
        once |= layer
    return once, twice, thrice


class BitBoard:
    """Which bit of a layer stands for which square, and how a jump shifts it."""

    def __init__(self, board: Board) -> None:
        self._cols, self._width = board.cols, board.cols + 2
        self.size = ((board.rows + 2) * self._width + 9) // 8 * 8
        self.offsets = [down * self._width + right for down, right in STEPS]
        self.cells = [c for c in range(board.rows * board.cols) if c not in hole_cells(board)]
        self.whole = sum(self.bit(cell) for cell in self.cells)

    def bit(self, cell: int) -> int:
        return 1 << cell // self._cols * self._width + cell % self._cols

    def cell(self, place: int) -> int:
        return place // self._width * self._cols + place % self._width

    def around(self, layer: int) -> int:
        found = 0
        for offset in self.offsets:
            found |= shifted(layer, offset)
        return found & self.whole


class Candidates(BitBoard):
    """A route is left out but for its head, so `first` is the step of the lowest layer."""

    def __init__(self, position: Position) -> None:
        board, route = position.board, cells_of(position)
        super().__init__(board)
        self.first = max(1, len(route))
        self.steps = tour_length(board) - self.first + 1
        self.whole -= sum(self.bit(cell) for cell in route[:-1])
        size, known = self.size, known_steps(position)
        self._top = size * (self.steps - 1)
        self.each = sum(1 << size * at for at in range(self.steps))  # times a layer repeats it
        self._guards = self.each << size - 1
        self._folds: list[tuple[int, int]] = []
        count = self.steps
        while count > 1:
            count = (count + 1) // 2
            self._folds.append((size * count, (1 << size * count) - 1))
        self._repeated: dict[int, int] = {}
        dark = sum(self.bit(cell) for cell in self.cells if is_dark(board, cell))
        step, cell = min(known.items())
        shades = (self.whole & ~dark, self.whole & dark)
        layers = [
            self.bit(known[at]) if at in known else shades[(at - step + is_dark(board, cell)) % 2]
            for at in range(self.first, self.first + self.steps)
        ]
        self._must_close = position.closed and not route
        if position.closed and route:
            layers[-1] &= self.around(self.bit(route[0]))
        self.start = sum(layer << size * at for at, layer in enumerate(layers))

    def layers(self, places: int) -> list[int]:
        length = self.size // 8
        data = places.to_bytes(length * self.steps, "little")
        return [
            int.from_bytes(data[at : at + length], "little") for at in range(0, len(data), length)
        ]

    def _repeat(self, layer: int) -> int:
        if layer not in self._repeated:
            if len(self._repeated) > 300:
                self._repeated.clear()
            self._repeated[layer] = layer * self.each
        return self._repeated[layer]

    def _anywhere(self, places: int) -> int:
        for shift, low in self._folds:
            places = places & low | places >> shift
        return places

    def narrowed(self, places: int, jumps: Jumps) -> tuple[int, Jumps]:
        """All that follows. A Contradiction names its squares, and its steps after `size`."""
        while True:
            places, leaving = self._supported(places, jumps)
            jumps = [self._anywhere(each) for each in leaving]
            fewer = self._linked(places, jumps)
            if fewer == jumps:
                return places, jumps
            jumps = fewer

    def _supported(self, places: int, jumps: Jumps) -> tuple[int, list[int]]:
        """Each step needs a way in and a way out."""
        ways = [(self._repeat(layer), self.size + by) for layer, by in zip(jumps, self.offsets)]
        first, last, before = self.whole, self.whole << self._top, 0
        while True:
            places = self._singles(places)
            leaving = [places & may & places >> shift for may, shift in ways]
            left, entered = last, first
            for layer, (_, shift) in zip(leaving, ways):
                left |= layer
                entered |= layer << shift
            before, places = places, places & left & entered
            if self._must_close:
                ends = self.around(places >> self._top) | self.around(places & first) << self._top
                places &= ~(first | last) | ends
            if places == before:
                return places, leaving

    def _singles(self, places: int) -> int:
        """A step with one square takes it from the others, and so does a square with one step."""
        each, guards, top = self.each, self._guards, self.size - 1
        lowered = (places | guards) - each
        if lowered & guards != guards:
            empty = members(guards & ~lowered)
            raise Contradiction(self.size + bit // self.size for bit in empty)
        several = ((places & lowered | guards) - each) & guards
        settled = places & ~(several - (several >> top))
        once, twice = places, 0
        for shift, low in self._folds:
            lower, upper = once & low, once >> shift
            once, twice = lower | upper, twice & low | twice >> shift | lower & upper
        if once != self.whole:
            raise Contradiction(members(self.whole ^ once))
        taken = self._anywhere(settled)
        if taken & twice:
            places = places & ~(taken * each) | settled
        if lone := once & ~twice & ~taken:
            needed = places & lone * each
            lowered = (needed | guards) - each
            if needed & lowered:
                raise Contradiction(members(self._anywhere(needed & lowered)))
            held = lowered & guards
            places = places & ~(held - (held >> top)) | needed
        return places

    def _linked(self, places: int, jumps: Jumps) -> Jumps:
        """A square with one way out, one way in or just two neighbours must use them."""
        offsets, first, last = self.offsets, places & self.whole, places >> self._top
        entering = [shifted(layer, by) for layer, by in zip(jumps, offsets)]
        links = [jumps[digit] | entering[digit ^ 4] for digit in range(8)]
        _, two_outs, _ = _tally(jumps)
        _, two_ins, _ = _tally(entering)
        _, two, three = _tally(links)
        inner = self.whole & ~first & ~last
        ends = sum(end for end in (first, last) if not end & end - 1)
        dead_ends = self.whole & ~two
        if dead_ends & inner:
            raise Contradiction(members(dead_ends & inner))
        tight = inner & ~three | dead_ends
        forced = [links[digit] & (tight | shifted(tight, -by)) for digit, by in enumerate(offsets)]
        one, full, crowded = _tally(forced)
        if crowded := crowded | full & ends:
            raise Contradiction(members(crowded))
        full |= one & ends
        sure = [
            layer & (~two_outs & ~last | shifted(self.whole & ~two_ins & ~first, -by))
            for layer, by in zip(jumps, offsets)
        ]
        arriving = [shifted(layer, by) for layer, by in zip(sure, offsets)]
        (left, left_twice, _), (entered, entered_twice, _) = _tally(sure), _tally(arriving)
        if left_twice | entered_twice:
            raise Contradiction(members(left_twice | entered_twice))
        return [
            jumps[digit]
            & (forced[digit] | ~(full | shifted(full, -by)))
            & (sure[digit] | ~(left | shifted(entered, -by)))
            & ~arriving[digit ^ 4]
            for digit, by in enumerate(offsets)
        ]
