"""A numbered puzzle as a player works it: each fact places a number or two, with no guess.

A gap is the missing numbers between two known ones, or before the first or after the last.
Each fact has a tier: 1 is seen at a glance, and 3 takes some looking.
"""

from __future__ import annotations

from collections.abc import Iterator

from knightcore.clues.candidates import BitBoard, members
from knightcore.jobs.slices import Work
from knightcore.reasoning.steps import Point, point
from knightcore.rules.board import Board, neighbours, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.reasons import phrase

ANY_TIER = 4
_LONGEST_TRACED = 6  # jumps of a gap whose ways are followed one by one; longer ones may cross
_TIER_OF_GAP = {2: 1, 3: 1, 4: 2, 5: 3, 6: 3}


class NumberLogic:
    """`known` maps steps to cells. A fact that places no number is a contradiction."""

    def __init__(self, board: Board) -> None:
        self._board, self._layers, self._total = board, BitBoard(board), tour_length(board)
        self._around = {cell: neighbours(board, cell) for cell in self._layers.cells}
        self._bit = {cell: self._layers.bit(cell) for cell in self._layers.cells}
        self._traced: dict[tuple[int, ...], list[int]] = {}

    def chain(self, known: dict[int, int], wanted: int, tier: int) -> Work[list[Point] | None]:
        """The easiest facts, until step `wanted` is placed or something clashes."""
        known, facts = dict(known), []
        while wanted not in known:
            fact = self._easiest(known, wanted, tier)
            if not fact:
                return None
            facts.append(fact)
            if not fact["numbers"]:
                break
            known.update(dict(fact["numbers"]))
            yield
        return facts

    def _easiest(self, known: dict[int, int], near: int, most: int) -> Point | None:
        def rank(fact: Point) -> tuple[int, list[int]]:
            gaps = [abs(step - near) for step, _ in fact["numbers"]]
            return min(gaps or [-1]), fact["cells"]

        for tier in range(1, most + 1):
            if found := list(self.facts(known, tier)):
                return min(found, key=rank)
        return None

    def needed(self, known: dict[int, int], facts: list[Point]) -> Work[list[Point]]:
        """The last fact, and only those that it rests on."""
        kept = {len(facts) - 1}
        for at in range(len(facts) - 1, 0, -1):
            if at not in kept:
                continue
            held = list(range(at))
            for other in range(at - 1, -1, -1):
                fewer = [each for each in held if each != other]
                if other not in kept:
                    if self._follows(facts[at], known, [facts[each] for each in fewer]):
                        held = fewer
                    yield
            kept.update(held)
        return [facts[at] for at in sorted(kept)]

    def _follows(self, fact: Point, known: dict[int, int], earlier: list[Point]) -> bool:
        known = dict(known)
        for each in earlier:
            known.update(dict(each["numbers"]))
        return any(fact in self.facts(known, tier) for tier in range(1, ANY_TIER + 1))

    def facts(self, known: dict[int, int], tier: int) -> Iterator[Point]:
        """Everything of this tier that follows directly from the known numbers."""
        steps = sorted(known)
        edges = [0] + steps + [self._total + 1]
        gaps = [(a, b) for a, b in zip(edges, edges[1:]) if b - a > 1]
        empty = self._layers.whole - sum([self._bit[cell] for cell in known.values()])
        for a, b in gaps:
            if tier in (_TIER_OF_GAP.get(b - a), ANY_TIER):
                yield from self._of_gap(known, a, b, self._candidates(known, a, b, empty), tier)
            if tier == 1:
                for step, onward in ((a, a + 1), (b, b - 1)):
                    if step in known and (
                        fact := self._of_neighbour(known[step], step, onward, empty)
                    ):
                        yield fact
        # An end of the tour needs only one door, so the door rule waits until both are placed.
        if tier == 2 and steps[0] == 1 and steps[-1] == self._total:
            yield from self._of_doors(known, empty)
        if tier == 3:
            yield from self._of_squares(known, gaps, empty)

    def _name(self, cell: int) -> str:
        return cell_name(self._board, cell)

    def _cells(self, layer: int) -> list[int]:
        return sorted(self._layers.cell(place) for place in members(layer))

    def _candidates(self, known: dict[int, int], a: int, b: int, empty: int) -> list[int]:
        """For each step of the gap, the squares that lie on some way across it."""
        first, last = (self._bit[known[step]] if step in known else 0 for step in (a, b))
        key = (b - a, first, last, empty)
        if key not in self._traced:
            if len(self._traced) > 4000:
                self._traced.clear()
            layers, around = [empty] * (b - a - 1), self._layers.around
            for layer, order in (
                (first, range(len(layers))),
                (last, range(len(layers) - 1, -1, -1)),
            ):
                if layer:
                    for at in order:
                        layer = layers[at] = layers[at] & around(layer)
            self._traced[key] = self._uncrossed(layers) if b - a <= _LONGEST_TRACED else layers
        return self._traced[key]

    def _uncrossed(self, layers: list[int]) -> list[int]:
        """Without the squares that only a way with a repeated square could use."""
        if len(layers) < 3:
            return layers
        bit, ways = self._bit, [[cell] for cell in self._cells(layers[0])]
        for layer in layers[1:]:
            ways = [
                way + [cell]
                for way in ways
                for cell in self._around[way[-1]]
                if bit[cell] & layer and cell not in way
            ]
        return [sum({bit[way[at]] for way in ways}) for at in range(len(layers))]

    def _of_gap(
        self, known: dict[int, int], a: int, b: int, layers: list[int], tier: int
    ) -> Iterator[Point]:
        a, b, first = max(a, 1), min(b, self._total), a + 1
        ends = [known[step] for step in (a, b) if step in known]
        placed = [
            (s, self._cells(n)[0]) for s, n in enumerate(layers, first) if n and not n & n - 1
        ]
        cells = [cell for _, cell in placed]
        if not all(layers) or len(set(cells)) < len(cells):
            yield point(phrase("gap_no_way", a=a, b=b), ends)
        elif len(placed) == len(layers):
            way = [dict(placed).get(step, known.get(step, 0)) for step in range(a, b + 1)]
            said = phrase("gap_one_way", a=a, b=b, names=", ".join(map(self._name, cells)))
            yield point(said, ends + cells, zip(way, way[1:]), placed)
        elif b - a > 3 or tier == ANY_TIER:
            # A player leaves a shorter gap with two ways for later, and so does this.
            for step, cell in placed:
                said = phrase("gap_agrees", a=a, b=b, step=step, name=self._name(cell))
                yield point(said, ends + [cell], (), [(step, cell)])

    def _of_neighbour(self, cell: int, step: int, onward: int, empty: int) -> Point | None:
        ways = [other for other in self._around[cell] if self._bit[other] & empty]
        if not ways:
            return point(phrase("number_stuck", a=step, step=onward), [cell])
        if len(ways) > 1:
            return None
        said = phrase("number_one_way", a=step, step=onward, name=self._name(ways[0]))
        return point(said, [cell, ways[0]], [(cell, ways[0])], [(onward, ways[0])])

    def _of_doors(self, known: dict[int, int], empty: int) -> Iterator[Point]:
        """A door is an empty neighbour, or a number that lacks the one before or after it."""
        lacks = {
            cell: [
                (step, n) for n in (step - 1, step + 1) if 1 < n < self._total and n not in known
            ]
            for step, cell in known.items()
        }
        for cell in self._cells(empty):
            doors = [each for each in self._around[cell] if each not in lacks or lacks[each]]
            name, links = self._name(cell), [(cell, door) for door in doors]
            if len(doors) < 2:
                yield point(phrase("doors_too_few", name=name), [cell], links)
            if len(doors) != 2:
                continue
            for door in doors:
                if len(lacks.get(door, ())) == 1:
                    number, step = lacks[door][0]
                    x, y = map(self._name, doors)
                    said = phrase("doors_two", name=name, x=x, y=y, a=number, step=step)
                    if self._fits(known, step, cell):
                        yield point(said, [cell] + doors, links, [(step, cell)])

    def _fits(self, known: dict[int, int], step: int, cell: int) -> bool:
        return all(known[n] in self._around[cell] for n in (step - 1, step + 1) if n in known)

    def _of_squares(
        self, known: dict[int, int], gaps: list[tuple[int, int]], empty: int
    ) -> Iterator[Point]:
        once = twice = 0
        steps: list[tuple[int, int]] = []
        for a, b in gaps:
            for step, layer in enumerate(self._candidates(known, a, b, empty), a + 1):
                once, twice = once | layer, twice | once & layer
                steps.append((step, layer))
        for cell in self._cells(empty & ~once):
            yield point(phrase("square_no_number", name=self._name(cell)), [cell])
        for step, layer in steps:
            for cell in self._cells(layer & ~twice):
                said = phrase("square_one_number", name=self._name(cell), step=step)
                yield point(said, [cell], (), [(step, cell)])
