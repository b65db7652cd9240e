"""Deduction as a player does it: find the links that the rest of the route is forced to use.

Every free square needs two links, a way in and a way out. The knight's square and the last
square need one. A square that has all its links is no way for its other neighbours.
Each fact remembers the facts that it rests on, so a proof keeps only the steps that it needs.
"""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.exact.ends import why_not_last
from knightcore.jobs.slices import Work
from knightcore.reasoning.steps import Point, point
from knightcore.rules.board import hole_cells, jumps, tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.position import Position, cells_of, last_of, rules_of
from knightcore.rules.reasons import Phrase, leans_on, names_of, phrase
from knightcore.rules.ruleset import ENDINGS

MOST_TAKEN = 3000  # holes and visited squares; beyond them, deduction is not tried


# A new player has been taught ways in and out, but perhaps not the facts with these keys.
_LATER_IDEAS = (
    "why_ends_dark",
    "why_ends_light",
    "no_loop",
    "no_early",
    "links_loop",
    "links_early",
)


_RULING_OUT = ("used_up", "used_up_head", "used_up_last", "no_loop", "no_early")


def facts_in(steps: list[Point]) -> int:
    """A proof's length, without the steps that only rule out a way."""
    return len([step for step in steps if not leans_on(step["said"], _RULING_OUT)])


def including(cells: list[int], more: Iterable[int]) -> list[int]:
    return cells + [cell for cell in more if cell not in cells]


class _Fact:
    """`rests_on` holds every earlier fact that it needs, however indirectly. `lead_in` holds the
    steps that rule out the other ways of its squares."""

    def __init__(self, made: Point, causes: Iterable[_Fact], lead_in: Iterable[Point] = ()) -> None:
        self.point, self.lead_in = made, list(lead_in)
        self.number = 0  # in order of acceptance
        self.is_advanced = any(
            leans_on(each["said"], _LATER_IDEAS) for each in self.lead_in + [made]
        )
        self.rests_on: set[_Fact] = set()
        for cause in causes:
            self.is_advanced |= cause.is_advanced
            self.rests_on.add(cause)
            self.rests_on.update(cause.rests_on)

    def weight(self) -> tuple[int, list[int], str]:
        """Lighter facts are tried first. No two tie, so every interpreter gives the same proof."""
        return len(self.rests_on), self.point["cells"], self.point["said"]["key"]

    def proof(self) -> list[Point]:
        """A way that several facts need to be ruled out is ruled out once."""
        steps: list[Point] = []
        for fact in sorted(self.rests_on, key=lambda fact: fact.number) + [self]:
            for step in fact.lead_in:
                if step not in steps:
                    steps.append(step)
            steps.append(fact.point)
        return steps


class _Ways:
    """A square's usable neighbours, and what took its others away."""

    def __init__(self) -> None:
        self.cells: list[int] = []
        self.used_up: list[int] = []  # neighbours that have all their links
        self.barred: list[tuple[str, int, int]] = []  # links, each with the phrase that says why
        self.causes: list[_Fact] = []


class Deduction:
    """For a position with a route and a free square."""

    def __init__(self, position: Position) -> None:
        rules_of(position).require("deduction", ENDINGS)
        board, route = position.board, cells_of(position)
        self._position, self._board, self._around = position, board, jumps(board)
        self._head = route[-1]
        self._left = tour_length(board) - len(route)
        self._gone = set(route[:-1]) | set(hole_cells(board))
        self._last = last_of(position)
        self._last_fact: list[_Fact] = []  # none where the rules name the last square
        self._links: dict[int, list[tuple[int, _Fact]]] = {}
        self._chains: dict[int, tuple[int, int, list[_Fact]]] = {}  # far end, squares, facts
        self._accepted = 0
        self._clashes: list[_Fact] = []
        self._watched = self._first_suspects()

    def _first_suspects(self) -> set[int]:
        """On a large board, only squares near a corner or a taken square can be short of ways."""
        rows, cols = self._board.rows, self._board.cols
        if rows * cols <= 8 * len(self._gone) + 150:
            return set(range(rows * cols)) - self._gone
        near = {other for cell in self._gone for other in self._around(cell)}
        for row in (0, 1, rows - 2, rows - 1):
            near.update(row * cols + col for col in (0, 1, cols - 2, cols - 1))
        return {cell for cell in near | {self._head} if 0 <= cell < rows * cols} - self._gone

    def refutation(self, is_for_newcomer: bool) -> Work[list[Point] | None]:
        """A proof that the position is lost, if these rules give one: the shortest, or for a
        newcomer the shortest that needs only ways in and out."""
        if self._last is not None and (self._last in self._gone or self._last == self._head):
            return [point(phrase("end_taken", names=self._name(self._last)), [self._last])]
        while self._round() and not self._clashes:
            yield
        plain = [clash for clash in self._clashes if is_for_newcomer and not clash.is_advanced]
        return min(plain or self._clashes, key=_Fact.weight).proof() if self._clashes else None

    def forced_move(self) -> Work[list[Point] | None]:
        """A proof that the knight has only one move, for a position that can be won."""
        while self._head not in self._links and self._round():
            yield
        return self._links[self._head][0][1].proof() if self._head in self._links else None

    def _name(self, cell: int) -> str:
        return cell_name(self._board, cell)

    def _room(self, cell: int) -> int:
        return (1 if cell in (self._head, self._last) else 2) - len(self._links.get(cell, ()))

    def _filling(self, cell: int) -> list[_Fact]:
        facts = [fact for _, fact in self._links.get(cell, ())]
        return facts + self._last_fact if cell == self._last else facts

    def _chain(self, cell: int) -> tuple[int, int, list[_Fact]]:
        return self._chains.get(cell) or (cell, 1, [])

    def _barred(self, a: int, b: int) -> tuple[str, list[_Fact]] | None:
        """Why two squares that both have room cannot be linked."""
        (far_a, size_a, facts_a), (far_b, size_b, facts_b) = self._chain(a), self._chain(b)
        if far_a == b:
            return "loop", facts_a
        ends = (self._head, self._last)
        if far_a in ends and far_b in ends and size_a + size_b <= self._left:
            return "early", facts_a + facts_b + self._last_fact
        return None

    def _ways(self, cell: int) -> _Ways:
        ways, linked = _Ways(), [other for other, _ in self._links.get(cell, ())]
        for other in self._around(cell):
            if other in self._gone:
                continue
            if other in linked:
                ways.cells.append(other)
            elif self._room(other) <= 0:
                ways.used_up.append(other)
                ways.causes += self._filling(other)
            elif barred := self._barred(cell, other):
                ways.barred.append(("no_" + barred[0], cell, other))
                ways.causes += barred[1]
            else:
                ways.cells.append(other)
        return ways

    def _fact(
        self,
        said: Phrase,
        cells: list[int],
        seen: list[_Ways],
        links: Iterable[tuple[int, int]] = (),
        more: Iterable[_Fact] = (),
    ) -> _Fact:
        """`cells` are the squares that the sentence names, apart from one in its clause."""
        causes, lead_in = list(more), []
        for ways in seen:
            causes += ways.causes
            lead_in += [self._used_up(cell) for cell in sorted(ways.used_up)]
            lead_in += [self._ruled_out(key, min(a, b), max(a, b)) for key, a, b in ways.barred]
        if self._last is not None and leans_on(said, ("why_other_last",)):
            cells = including(cells, [self._last])
        return _Fact(point(said, cells, links), causes, lead_in)

    def _used_up(self, cell: int) -> Point:
        others = [other for other, _ in self._links[cell]]
        name, a = self._name(cell), self._name(others[0])
        if len(others) == 2:
            said = phrase("used_up", name=name, a=a, b=self._name(others[1]))
        else:
            said = phrase("used_up_head" if cell == self._head else "used_up_last", name=name, a=a)
        return point(said, [cell] + others, [(cell, other) for other in others])

    def _ruled_out(self, key: str, a: int, b: int) -> Point:
        x, y = self._name(a), self._name(b)
        if key == "no_loop":
            return point(phrase(key, a=x, b=y), [a, b])
        assert self._last is not None
        return point(
            phrase(key, a=x, b=y, last=self._name(self._last)), including([a, b], [self._last])
        )

    def _why_not_last(self, cell: int) -> tuple[Phrase | None, list[_Fact]]:
        why = why_not_last(self._position, cell)
        if why or self._last in (None, cell):
            return why, []
        assert self._last is not None
        return phrase("why_other_last", last=self._name(self._last)), self._last_fact

    def _round(self) -> bool:
        """Accept all that follows directly from what is known. False if that is nothing."""
        found: list[_Fact] = []
        dead_ends: list[tuple[int, _Ways]] = []
        watched, self._watched = sorted(self._watched), set()
        gone, links = self._gone, self._links
        for cell in watched:
            sure = [o for o in self._around(cell) if o not in gone and o not in links]
            if self._room(cell) <= 0 or (len(sure) > 3 + (self._head in sure)):
                continue
            self._watched.add(cell)
            ways = self._ways(cell)
            if len(ways.cells) == 1 and cell not in (self._head, self._last):
                dead_ends.append((cell, ways))
            elif len(ways.cells) < 3 and (fact := self._look_at(cell, ways)):
                (found if ways.cells else self._clashes).append(fact)
        if dead_ends:
            self._settle_last(dead_ends)
        for fact in sorted(found, key=_Fact.weight):
            self._accept(fact)
        return bool(found or dead_ends)

    def _look_at(self, cell: int, ways: _Ways) -> _Fact | None:
        name, others = self._name(cell), ways.cells
        links = [(cell, other) for other in others]
        if not others:
            key = "no_move" if cell == self._head else "no_way_in"
            return self._fact(phrase(key, name=name), [cell], [ways])
        if cell in (self._head, self._last):
            if len(others) > 1:
                return None
            key, more = (
                ("one_move", []) if cell == self._head else ("one_way_last", self._last_fact)
            )
            said = phrase(key, name=name, a=self._name(others[0]))
            return self._fact(said, [cell] + others, [ways], links, more)
        why, more = self._why_not_last(cell)
        if not why:
            return None
        said = phrase(
            "both_ways", name=name, why=why, a=self._name(others[0]), b=self._name(others[1])
        )
        return self._fact(said, [cell] + others, [ways], links, more)

    def _settle_last(self, dead_ends: list[tuple[int, _Ways]]) -> None:
        """Each of these squares has one way in, so it has to be the last."""
        dead_ends.sort(key=lambda end: (len(set(end[1].causes)), end[0]))
        for cell, ways in dead_ends:
            why, more = self._why_not_last(cell)
            if ways.cells[0] == self._head and self._left > 1:
                said = phrase("trapped", names=self._name(cell))
                self._clashes.append(self._fact(said, [cell], [ways], [(cell, self._head)]))
            elif why:
                said = phrase("wrong_end", names=self._name(cell), why=why)
                self._clashes.append(
                    self._fact(said, [cell], [ways], [(cell, ways.cells[0])], more)
                )
        cell, ways = dead_ends[0]
        link = [(cell, ways.cells[0])]
        if len(dead_ends) > 1:
            other, others = dead_ends[1]
            said = phrase("two_lasts", a=self._name(cell), b=self._name(other))
            link.append((other, others.cells[0]))
            self._clashes.append(self._fact(said, [cell, other], [ways, others], link))
        elif not self._clashes:
            said = phrase("must_be_last", name=self._name(cell), a=self._name(ways.cells[0]))
            fact = self._fact(said, [cell] + ways.cells, [ways], link)
            self._last, self._last_fact = cell, [fact]
            self._accept(fact)

    def _accept(self, fact: _Fact) -> None:
        self._accepted += 1
        fact.number = self._accepted
        for a, b in fact.point["links"]:
            if all(other != b for other, _ in self._links.get(a, ())):
                clash = self._clash(a, b, fact)
                if clash:
                    self._clashes.append(clash)
                else:
                    self._link(a, b, fact)

    def _clash(self, a: int, b: int, fact: _Fact) -> _Fact | None:
        for cell, other in ((a, b), (b, a)):
            if self._room(cell) <= 0:
                others = [each for each, _ in self._links[cell]] + [other]
                key = {self._last: "crowded_last", self._head: "crowded_head"}.get(cell, "crowded")
                said = phrase(key, name=self._name(cell), names=names_of(self._board, others))
                return _Fact(point(said, [cell] + others), self._filling(cell) + [fact])
        if barred := self._barred(a, b):
            x, y = self._name(a), self._name(b)
            if barred[0] == "loop":
                return _Fact(point(phrase("links_loop", a=x, b=y), [a, b]), barred[1] + [fact])
            way = self._way_through(a, b)
            names = [self._name(cell) for cell in way]
            shown = "–".join(names if len(names) <= 7 else names[:3] + ["…"] + names[-3:])
            said = phrase("links_early", a=x, b=y, way=shown, last=names[-1])
            named = including([a, b], way if len(way) <= 7 else way[:3] + way[-3:])
            return _Fact(point(said, named, zip(way, way[1:])), barred[1] + [fact])
        return None

    def _way_through(self, a: int, b: int) -> list[int]:
        """From the knight to the last square, if `a` and `b` were linked."""
        way = [self._head]
        while way[-1] != self._last:
            onward = [cell for cell, _ in self._links.get(way[-1], ()) if cell not in way]
            way.append(onward[0] if onward else a + b - way[-1])
        return way

    def _link(self, a: int, b: int, fact: _Fact) -> None:
        (far_a, size_a, facts_a), (far_b, size_b, facts_b) = self._chain(a), self._chain(b)
        size, facts = size_a + size_b, facts_a + facts_b + [fact]
        self._chains[far_a], self._chains[far_b] = (far_b, size, facts), (far_a, size, facts)
        for cell, other in ((a, b), (b, a)):
            self._links.setdefault(cell, []).append((other, fact))
        for cell in (a, b, far_a, far_b):
            self._watched.add(cell)
            self._watched.update(o for o in self._around(cell) if o not in self._gone)
