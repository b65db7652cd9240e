"""An independent judge of explanations. It reads their sentences, and imports nothing of ours.

It starts from the bare position and accepts a step only if that follows from the steps before.
"""

import re
from itertools import pairwise

from checker import DIGITS

COLOURS = re.compile(
    r"Every jump changes colour. The next square, number (\d+), is (\w+), "
    r"so square (\d+), the last, is (\w+)"
)
SUPPOSE = "If you jump to"
SQUARE = r"[a-z]+\d+"


class Proof:
    def __init__(self, rows, cols, holes, route, closed=False, end=None):
        self.rows, self.route, self.closed = rows, list(route), closed
        board = {(r, c) for r in range(rows) for c in range(cols)} - set(holes)
        self.total, self.head = len(board), self.route[-1]
        self.free = board - set(self.route)
        self.links, self.last, self.last_colour = [], end, None
        self.used_up, self.barred = [], []

    def squares(self, text):
        names = re.findall(r"\b([a-z])(\d+)", text)
        return [(self.rows - int(rank), ord(file) - 97) for file, rank in names]

    def around(self, square, among):
        return {
            s for down, right in DIGITS if (s := (square[0] + down, square[1] + right)) in among
        }

    def linked(self, square):
        return {other for link in self.links if square in link for other in link - {square}}

    def room(self, square):
        return (1 if square in (self.head, self.last) else 2) - len(self.linked(square))

    def joined(self, *squares, without=None):
        found, links = set(squares), [link for link in self.links if link != without]
        for _ in links:
            found = found.union(*(link for link in links if link & found))
        return found

    def is_loop(self, a, b):
        return b in self.joined(a, without={a, b})

    def is_early(self, a, b):
        chain = self.joined(a, b)
        return {self.head, self.last} <= chain and len(chain) <= len(self.free)

    def ways(self, square):
        near = self.around(square, self.free | {self.head})
        used_up = set(self.used_up) - self.linked(square)
        return {other for other in near - used_up if {square, other} not in self.barred}

    def cannot_be_last(self, square, why):
        if "must be last" in why:
            return [self.last] == self.squares(why) != [square]
        if "cannot jump to the start" in why:
            return self.closed and not self.around(square, {self.route[0]})
        return f"ends on a {self.last_colour}" in why and self.colour(square) != self.last_colour

    def colour(self, square, jumps=0):
        return ("light", "dark")[(self.rows - square[0] + square[1] + jumps) % 2]

    def learn_colour(self, step, shade, total, last):
        """Until this has been said, no step may lean on the last square's colour."""
        start = self.route[0]
        assert (shade, int(total), last) == (
            self.colour(start, int(step) - 1),
            self.total,
            self.colour(start, self.total - 1),
        )
        self.last_colour = last

    def link(self, square, others):
        self.links += [{square, o} for o in others if {square, o} not in self.links]

    def take(self, sentence):
        """Check one step. True if it is a contradiction."""
        if said := COLOURS.match(sentence):
            self.learn_colour(*said.groups())
            return False
        named = self.squares(sentence)
        if re.search("no other square can use it|can jump nowhere else", sentence):
            assert set(named[1:]) <= self.linked(named[0]) and self.room(named[0]) <= 0
            assert ("The knight" in sentence) == (named[0] == self.head)
            assert "the last square" not in sentence or named[0] == self.last
            self.used_up.append(named[0])
            return False
        if "is ruled out" in sentence:
            assert "loop" in sentence or named[2:] == [self.last]
            assert (self.is_loop if "loop" in sentence else self.is_early)(*named[:2])
            self.barred.append(set(named[:2]))
            return False
        return self._claim(sentence, named, self.ways)

    def _claim(self, text, named, ways):
        first = named[0] if named else None
        if why := re.search(r"cannot be last \((.*)\), so it needs both", text):
            assert self.cannot_be_last(first, why[1]) and ways(first) == set(named[-2:])
            self.link(first, named[-2:])
        elif re.search("so it must be last|the last square, can be reached|can go only to", text):
            assert ways(first) == {named[1]}
            if "must be last" in text:
                assert first != self.head and self.last is None
                self.last = first
            assert first == (self.head if "can go" in text else self.last)
            self.link(first, named[1:])
        else:
            assert self._is_contradiction(text, named, ways), text
            return True
        return False

    def _is_contradiction(self, text, named, ways):
        if "only one can be last" in text:
            return self.head not in named and [len(ways(s)) for s in set(named)] == [1, 1]
        if why := re.search("would have to be last, but (.*)", text):
            return len(ways(named[0])) == 1 and self.cannot_be_last(named[0], why[1])
        if "has no way out" in text:
            return ways(named[0]) == {self.head} and len(self.free) > 1
        if re.search("has no way in|has no move", text):
            return not ways(named[0])
        if re.search("needs links to|must jump to both", text):
            return set(named[1:]) <= self.linked(named[0]) and self.room(named[0]) < 0
        if "closes a loop" in text:
            return set(named) in self.links and self.is_loop(*named)
        if "with others still free" in text:
            link, way = named[:2], named[2:-1]
            is_drawn = "…" in text or all({a, b} in self.links for a, b in pairwise(way))
            is_named = (way[0], way[-1], named[-1]) == (self.head, self.last, self.last)
            return set(link) in self.links and self.is_early(*link) and is_drawn and is_named
        if "can no longer be reached" in text:
            reached = {self.head}
            for _ in self.free:
                reached = reached.union(*(self.around(s, self.free) for s in reached))
            return named and not reached & set(named)
        if "has to be last, but it has been visited" in text:
            return named == [self.last] and self.last not in self.free
        if "get back to its start" in text:
            return self.closed and not self.around(self.route[0], self.free)
        if "not one move from the start" in text:
            return (
                self.closed and named == [self.last] and not self.around(self.last, self.route[:1])
            )
        return "colour" in text and self._colours_fail()

    def _colours_fail(self):
        same = sum((sum(square) - sum(self.head)) % 2 == 0 for square in self.free)
        ends_right = not self.last or (sum(self.last) - sum(self.head) + len(self.free)) % 2 == 0
        return same != len(self.free) // 2 or not ends_right or (self.closed and self.total % 2)


def name_of(square, rows):
    return f"{chr(97 + square[1])}{rows - square[0]}"


def check_readable(steps, rows):
    """Each step is short, and marks every square that it names."""
    for step in steps:
        marked = {name_of(square, rows) for square in step.squares}
        assert len(str(step).split()) <= 26 and "full" not in str(step), step
        assert set(re.findall(rf"\b{SQUARE}\b", str(step))) <= marked, step
        assert len(marked) == len(step.squares), step


def check_loss(sentences, rows, cols, holes, route, closed=False, end=None, opening="After"):
    """The sentences prove that the route cannot be finished."""
    proof = Proof(rows, cols, holes, route, closed, end)
    sentences = [each.removeprefix(f"{opening} {name_of(route[-1], rows)}, ") for each in sentences]
    assert [proof.take(each) for each in sentences] == [False] * (len(sentences) - 1) + [True]


def check_only_move(sentences, move, rows, cols, holes, route, closed=False, end=None):
    """The sentences prove that no other move can win."""
    proof = Proof(rows, cols, holes, route, closed, end)
    assert proof.squares(sentences[-1]) == [move]
    others = proof.around(proof.head, proof.free) - {move}
    colours = sentences[: bool(COLOURS.match(sentences[0]))]
    if not sentences[len(colours)].startswith(SUPPOSE):
        assert not any(proof.take(each) for each in sentences[:-1])
        assert not others or proof.linked(proof.head) == {move}
        return
    starts = [at for at, each in enumerate(sentences) if each.startswith(SUPPOSE)]
    for first, until in zip(starts, [*starts[1:], -1]):
        tried = proof.squares(sentences[first])[0]
        steps = colours + sentences[first:until]
        check_loss(steps, rows, cols, holes, [*route, tried], closed, end, SUPPOSE)
        others.remove(tried)
    assert not others


class Numbers:
    """The same for a numbered puzzle. It finds every way across a gap by plain recursion."""

    def __init__(self, rows, cols, holes, route, clues):
        self.rows, self.board = (
            rows,
            {(r, c) for r in range(rows) for c in range(cols)} - set(holes),
        )
        self.known = dict(clues) | dict(enumerate(route, 1))

    def around(self, square):
        return {s for a, b in DIGITS if (s := (square[0] + a, square[1] + b)) in self.board}

    def empty(self):
        return self.board - set(self.known.values())

    def ways(self, a, b):
        """Each as a dict from step to square."""
        assert not any(a < step < b for step in self.known)
        steps = [n for n in range(a, b + 1) if n not in self.known]
        steps = steps if a in self.known else steps[::-1]
        first, far = (a, b) if a in self.known else (b, a)
        ways, empty = [[self.known[first]]], self.empty()
        for _ in steps:
            ways = [[*w, s] for w in ways for s in self.around(w[-1]) & empty if s not in w]
        ends = [w for w in ways if far not in self.known or self.known[far] in self.around(w[-1])]
        return [dict(zip(steps, way[1:])) for way in ends]

    def steps_for(self, square):
        edges = sorted({1, len(self.board), *self.known})
        ways = [way for a, b in pairwise(edges) for way in self.ways(a, b)]
        return {step for way in ways for step, each in way.items() if each == square}

    def doors(self, square):
        assert {1, len(self.board)} <= self.known.keys() and square in self.empty()
        missing = set(range(1, len(self.board))) - self.known.keys()
        lacks = {s: {n - 1, n + 1} & missing for n, s in self.known.items()}
        return {door: lacks.get(door) for door in self.around(square) if lacks.get(door, True)}

    def take(self, text):
        """Check one step. True if it is a contradiction."""
        squares = [
            (self.rows - int(r), ord(f) - 97) for f, r in re.findall(r"\b([a-z])(\d+)", text)
        ]
        numbers = [int(each) for each in re.findall(r"\b\d+", text)]
        placed = {}
        if "only one way, by" in text:
            [placed] = self.ways(*numbers)
            assert [placed[step] for step in sorted(placed)] == squares
        elif re.search("[Ee]very way from", text):
            placed = {numbers[2]: squares[0]}
            assert all(placed.items() <= way.items() for way in self.ways(*numbers[:2]))
        elif "empty square is a jump from" in text:
            assert abs(numbers[0] - numbers[1]) == 1 and numbers[1] not in self.known
            assert self.around(self.known[numbers[0]]) & self.empty() == set(squares)
            placed = dict(zip(numbers[1:], squares))
        elif "One is" in text:
            doors = self.doors(squares[0])
            assert set(doors) == set(squares[1:3]) and doors[self.known[numbers[0]]] == {numbers[1]}
            placed = {numbers[1]: squares[0]}
        elif "no two squares can still link" in text:
            assert len(self.doors(squares[0])) < 2
        elif "missing numbers" in text:
            assert squares[0] in self.empty() and self.steps_for(squares[0]) <= set(numbers)
            placed = dict(zip(numbers, squares))
        elif "is given" in text:
            placed = {numbers[0]: self.known[numbers[0]]}
            assert [self.known[numbers[0]]] == squares
        elif "no way from" in text:
            assert not self.ways(*numbers)
        elif said := re.search(r"is an (\w+) number of jumps, but .* an (\w+) number", text):
            assert [self.known[number] for number in numbers] == squares
            parities = [(numbers[1] - numbers[0]) % 2, sum(map(sum, squares)) % 2]
            assert [("even", "odd")[each] for each in parities] == list(said.groups())
            assert said[1] != said[2]
        else:
            assert re.search("too far|has to be|colour", text), text
            assert "too far" not in text or not self.ways(*numbers)
        self.known |= placed
        return not placed


def check_numbers(sentences, move, rows, cols, holes, route, clues):
    """The sentences prove that `move` comes next or, with no move, that the route is lost."""
    proof = Numbers(rows, cols, holes, route, clues)
    clashes = [proof.take(re.sub(rf"^After {SQUARE}, ", "", each)) for each in sentences]
    assert clashes == [False] * (len(sentences) - 1) + [move is None]
    assert move is None or proof.known[len(route) + 1] == move
