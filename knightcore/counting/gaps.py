"""Fills the gaps of a numbered puzzle one step at a time, for many partial tours at once.

A gap is the steps between two known ones, or before the first or after the last. Only the
squares with no number yet have a bit, in one 32-bit word for each colour. A partial tour is three
words: its free squares of each colour, and the `choices` of squares for its next step.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from knightcore.clues.candidates import Candidates, members
from knightcore.rules.board import is_dark, neighbours
from knightcore.rules.position import Position, cells_of

Words = NDArray[np.uint32]
Indices = NDArray[np.intp]

_WORD = 32
MOST_EMPTY = 2 * _WORD  # squares
_WIDEST_PIECE = 14  # a word is looked up in pieces of at most this many bits
_MOST_SLACK = 8  # counting more weak squares than this costs more than it prunes


def places_of(position: Position) -> dict[int, list[int]]:
    """The cells that each step may be on, from the route's head on. May raise Contradiction."""
    grid = Candidates(position)
    before, places, jumps = 0, grid.start, [grid.whole] * 8
    # One pass can settle a step and still leave its square among another step's candidates.
    while places != before:
        before, (places, jumps) = places, grid.narrowed(places, jumps)
    layers = enumerate(grid.layers(places), grid.first)
    return {step: [grid.cell(place) for place in members(layer)] for step, layer in layers}


@dataclass
class Partials:
    free: list[Words]  # the light squares, then the dark
    choices: Words

    def __len__(self) -> int:
        return len(self.choices)

    def __getitem__(self, rows: slice) -> "Partials":
        return Partials([words[rows] for words in self.free], self.choices[rows])

    def take(self, rows: Indices) -> "Partials":
        return Partials([words.take(rows) for words in self.free], self.choices.take(rows))


@dataclass
class Filling:
    """How to place one step."""

    step: int
    colour: int
    reach: Words  # for each square of the step placed before, those that this one may take
    # A door is a free neighbour. These are the squares that a later step could take with no
    # door, with one and with two: a step that lies beside a known number needs one fewer.
    needs: list[int]
    slack: int  # how many later steps of this colour need fewer than two doors
    doors: list[int]  # for each square of the other colour, those that it can be a door of

    @cached_property
    def _tables(self) -> tuple[int, Words, Words]:
        """A piece's width, and for each piece the squares with one door or more, and with two."""
        pieces = max(1, -(-len(self.doors) // _WIDEST_PIECE))
        width = -(-len(self.doors) // pieces)
        doors = np.array(self.doors + [0] * (pieces * width - len(self.doors)), np.uint32)
        once, twice = np.zeros((2, pieces, 1 << width), np.uint32)
        for bit in range(width):
            low, added = 1 << bit, doors[bit::width, None]
            once[:, low : 2 * low] = once[:, :low] | added
            twice[:, low : 2 * low] = twice[:, :low] | once[:, :low] & added
        return width, once, twice

    def choices(self, free: list[Words], heads: Indices) -> Words:
        """The squares that the step can take without stranding another of its colour."""
        own, other = free[self.colour], free[1 - self.colour]
        width, ones, twos = self._tables
        piece = (other & (1 << width) - 1).astype(np.intp)
        once, twice = ones[0].take(piece), twos[0].take(piece)
        for at in range(1, len(ones)):
            piece = (other >> at * width & (1 << width) - 1).astype(np.intp)
            more = ones[at].take(piece)
            twice |= twos[at].take(piece) | once & more
            once |= more
        none, one, two = self.needs
        weak = own & ~(twice & two)
        choices = self.reach.take(heads) & own & _urgent(weak & ~(once & one | none), 0)
        if 0 < self.slack <= _MOST_SLACK:
            choices &= _urgent(weak, self.slack)
        return choices

    def extend(
        self, partials: Partials, then: "Filling | None"
    ) -> tuple[Partials, Indices, Indices]:
        """Every way to place the step that leaves a choice for the step `then`.

        With each comes the row of `partials` that it extends, and the square that it took.
        """
        choices, rows = partials.choices, np.arange(len(partials))
        parents, bits = [], []
        while len(rows):
            rest = choices & choices - 1
            parents.append(rows)
            bits.append(choices ^ rest)
            more = (rest != 0).nonzero()[0]
            rows, choices = rows.take(more), rest.take(more)
        parent, bit = np.concatenate(parents), np.concatenate(bits)
        free = [words.take(parent) for words in partials.free]
        free[self.colour] ^= bit
        # The exponent of a power of two, as a float, is the number of its bit.
        heads = ((bit.astype(np.float32).view(np.int32) >> 23) - 127).astype(np.intp)
        if then is None:
            return Partials(free, np.zeros_like(bit)), parent, heads
        choices = then.choices(free, heads)
        keep = (choices != 0).nonzero()[0]
        return Partials(free, choices).take(keep), parent.take(keep), heads.take(keep)


def _urgent(squares: Words, slack: int) -> Words:
    """What may be chosen now, if at most `slack` of these squares can be left for later."""
    beyond = squares
    for _ in range(slack):
        beyond = beyond & beyond - 1
    is_savable = beyond & beyond - 1 == 0
    allowed: Words = squares * is_savable | np.uint32(2**_WORD - 1) * (beyond == 0)
    return allowed


class Gaps:
    """The squares with no number, and the gaps that they must fill."""

    def __init__(self, position: Position, places: dict[int, list[int]]) -> None:
        self.board, self.places = position.board, places
        self.known = {step: cells[0] for step, cells in places.items() if len(cells) == 1}
        self.known.update(enumerate(cells_of(position), 1))
        empty = sorted({cell for cells in places.values() if len(cells) > 1 for cell in cells})
        self.cells = [[c for c in empty if is_dark(self.board, c) == dark] for dark in (0, 1)]
        self.fits = max(map(len, self.cells)) <= _WORD
        self._bit = {cell: 1 << at for cells in self.cells for at, cell in enumerate(cells)}
        self._around = {cell: neighbours(self.board, cell) for cell in empty}
        steps = sorted(self.known.keys() | places.keys())
        if position.closed:  # the gaps before the first number and after the last are then one
            at = steps.index(min(self.known))
            steps = steps[at:] + steps[:at]
        self._loose_ends = set() if position.closed else {steps[0], steps[-1]} - set(self.known)
        runs = groupby(steps, self.known.__contains__)
        gaps = [list(run) for is_known, run in runs if not is_known]
        # Each gap is filled from a known number outwards.
        self.gaps = [gap[::-1] if gap[0] in self._loose_ends else gap for gap in gaps]

    def start(self, fillings: list[Filling]) -> Partials:
        """The partial tour with no gap filled, unless it is already stuck."""
        free = [np.array([2 ** len(cells) - 1], np.uint32) for cells in self.cells]
        if not fillings:
            return Partials(free, np.zeros(1, np.uint32))
        choices = fillings[0].choices(free, np.zeros(1, np.intp))
        return Partials(free, choices).take(choices.nonzero()[0])

    def backwards(self, gap: list[int]) -> list[int]:
        """The gap from its other end, if that end has a known number to start from."""
        return gap if gap[-1] in self._loose_ends else gap[::-1]

    def narrowest_first(self) -> list[list[int]]:
        """The gaps with the fewest ways come first, as every way multiplies the later work."""
        return sorted(self.gaps, key=self._walks)

    def _walks(self, gap: list[int]) -> int:
        """The ways across the gap, if a square could be used twice."""
        ways = dict.fromkeys(self.places[gap[0]], 1)
        for step in gap[1:]:
            ways = {
                cell: sum([ways.get(near, 0) for near in self._around[cell]])
                for cell in self.places[step]
            }
        return sum(ways.values())

    def _word(self, cells: list[int]) -> int:
        return sum(self._bit.get(cell, 0) for cell in cells)

    def fillings(self, gaps: list[list[int]]) -> list[Filling]:
        """One for each step. It works from the last backwards, to gather what later steps need."""
        around = {cell: self._word(near) for cell, near in self._around.items()}
        needs, slack, doors = [[0] * 3, [0] * 3], [0, 0], dict.fromkeys(self._bit, 0)
        found = []
        for gap in reversed(gaps):
            before = {step: earlier for earlier, step in pairwise(gap)}
            for step in reversed(gap):
                cells = self.places[step]
                colour, allowed = int(is_dark(self.board, cells[0])), self._word(cells)
                others = self.cells[1 - colour]
                reach = [around[c] & allowed for c in others] if step in before else [allowed] * 32
                found.append(
                    Filling(
                        step,
                        colour,
                        np.array(reach, np.uint32),
                        needs[colour][:],
                        slack[colour],
                        [doors[cell] for cell in others],
                    )
                )
                need = (step != gap[0]) + (step != gap[-1])
                needs[colour][need] |= allowed
                slack[colour] += need < 2
                if step in before:
                    earlier = self.places[before[step]]
                    for side, facing in ((earlier, allowed), (cells, self._word(earlier))):
                        for cell in side:
                            doors[cell] |= around[cell] & facing
        return found[::-1]
