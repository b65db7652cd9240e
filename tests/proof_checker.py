"""An independent judge of explanations. It reads their sentences, and imports nothing of ours.

It starts from the bare position and accepts a step only if that follows from the steps before.
"""

import re

from checker import DIGITS

SQUARE = r"[a-z]+\d+"


class Proof:
    def __init__(self, rows, cols, holes, route, closed=False, end=None):
        self.rows, self.route, self.closed = rows, list(route), closed
        board = {(r, c) for r in range(rows) for c in range(cols)} - set(holes)
        self.total, self.head = len(board), self.route[-1]
        self.free = board - set(self.route)
        self.links, self.last = [], end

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

    def ways(self, square, gone):
        return {o for o in self.around(square, self.free | {self.head}) if not gone(square, o)}

    def cannot_be_last(self, square, why):
        if "must be last" in why:
            return [self.last] == self.squares(why) != [square]
        if "from the start" in why:
            return self.closed and not self.around(square, {self.route[0]})
        dark = (self.rows - self.route[0][0] + self.route[0][1] + self.total - 1) % 2
        return ("dark" in why) == dark != (self.rows - square[0] + square[1]) % 2

    def link(self, square, others):
        self.links += [{square, o} for o in others if {square, o} not in self.links]

    def take(self, sentence):
        """Check one step. True if it is a contradiction."""
        full, barred = [], []
        if said := re.match(r"[Ww]ith (.*?) full, ", sentence):
            full, sentence = self.squares(said[1]), sentence[said.end() :]
            assert all(self.room(square) <= 0 for square in full)
        while said := re.match(r"[Aa]s (\S+) would (close a loop|end the route early), ", sentence):
            a, b = self.squares(said[1])
            assert (self.is_loop if "loop" in said[2] else self.is_early)(a, b)
            barred.append({a, b})
            sentence = sentence[said.end() :]

        def gone(square, other):
            is_full = other in full and other not in self.linked(square)
            return is_full or {square, other} in barred

        return self._claim(sentence, self.squares(sentence), lambda s: self.ways(s, gone))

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
        if re.search("closes a loop|with others still free", text):
            is_so = self.is_loop if "loop" in text else self.is_early
            return set(named) in self.links and is_so(*named)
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


def check_loss(sentences, rows, cols, holes, route, closed=False, end=None):
    """The sentences prove that the route cannot be finished."""
    proof = Proof(rows, cols, holes, route, closed, end)
    if said := re.match(rf"After ({SQUARE}), ", sentences[0]):
        assert proof.squares(said[1]) == [route[-1]]
        sentences = [sentences[0][said.end() :], *sentences[1:]]
    assert [proof.take(each) for each in sentences] == [False] * (len(sentences) - 1) + [True]


def check_only_move(sentences, move, rows, cols, holes, route, closed=False, end=None):
    """The sentences prove that no other move can win."""
    proof = Proof(rows, cols, holes, route, closed, end)
    assert proof.squares(sentences[-1]) == [move]
    others = proof.around(proof.head, proof.free) - {move}
    if not sentences[0].startswith("After"):
        assert not any(proof.take(each) for each in sentences[:-1])
        assert not others or proof.linked(proof.head) == {move}
        return
    starts = [at for at, each in enumerate(sentences) if each.startswith("After")]
    for first, until in zip(starts, [*starts[1:], -1]):
        tried = proof.squares(sentences[first])[0]
        check_loss(sentences[first:until], rows, cols, holes, [*route, tried], closed, end)
        others.remove(tried)
    assert not others
