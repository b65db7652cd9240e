"""The deductions about links miss nothing that their rules give, and say it briefly."""

import random
import re

import pytest
from checker import squares_of
from proof_checker import Proof, check_loss, name_of

import knightcore as kc
from knightcore.exact.finish import solve_exactly
from knightcore.jobs.slices import Progress, finish
from knightcore.reasoning import insight, retracing
from knightcore.reasoning.links import Deduction, facts_in
from knightcore.reasoning.steps import Step, point_of
from knightcore.rules.reasons import Reason


def judge(position):
    return solve_exactly(position, 0, Progress())


def games(count, sizes=((5, 5), (5, 6), (4, 5), (3, 7), (3, 4))):
    """A tour's beginning, and then perhaps a move that it did not make."""
    rng = random.Random(count)
    for _ in range(count):
        board = kc.Board(*rng.choice(sizes))
        is_closed = board.cols == 6 and rng.random() < 0.5
        tour = list(kc.solve(board, closed=is_closed, seed=rng.randrange(50)).tour)
        route = tour[: rng.randint(1, len(tour) - 2)]
        if rng.random() < 0.8:
            route.append(rng.choice(sorted(set(board.moves(route[-1])) - set(route))))
        yield kc.Position(board, route, is_closed, rng.choice([None, None, tour[-1]]))


def pencilled(position):
    """The links that a player finds, one at a time, or None once they clash."""
    board, route = position.board, position.route
    proof = Proof(board.rows, board.cols, (), route, position.closed, position.end)
    squares = proof.free | {proof.head}

    def can_link(a, b):
        return proof.room(a) and proof.room(b) and not (proof.is_loop(a, b) or proof.is_early(a, b))

    def can_be_last(square):
        is_home = not position.closed or proof.around(square, route[:1])
        is_right = proof.colour(square) == proof.colour(route[0], proof.total - 1)
        return proof.last is None and is_home and is_right

    if proof.last in route:
        return None
    for _ in range(2 * len(squares)):
        before = len(proof.links)
        for square in squares:
            if not (room := proof.room(square)):
                continue
            unlinked = proof.around(square, squares) - proof.linked(square)
            ways = [other for other in unlinked if can_link(square, other)]
            is_inner = square not in (proof.head, proof.last)
            if is_inner and can_be_last(square):
                if len(ways) >= room:
                    continue
                proof.last = square
                if proof.linked(square) and proof.is_early(square, square):
                    return None
            if len(ways) < proof.room(square):
                return None
            if len(ways) == proof.room(square):
                for other in ways:
                    if not can_link(square, other):
                        return None
                    proof.link(square, [other])
        if len(proof.links) == before:
            break
    return proof


def test_every_clash_and_every_forced_move_is_found():
    keys = set()
    for position in games(150):
        board, proof = position.board, pencilled(position)
        size, rules = (board.rows, board.cols, ()), (position.closed, position.end)
        shortest, plainest = (finish(Deduction(position).refutation(way)) for way in (False, True))
        assert (shortest is None) == (plainest is None) == (proof is not None), position
        if proof:
            steps = finish(Deduction(position).forced_move())
            assert bool(steps) == bool(proof.linked(proof.head)), position
        else:
            steps = insight._with_colours(position, shortest)
            check_loss([str(Step(board, s)) for s in steps], *size, position.route, *rules)
            assert facts_in(shortest) <= facts_in(plainest)
        for step in steps or []:
            names = {name_of(divmod(cell, board.cols), board.rows) for cell in step["cells"]}
            key, said = step["said"]["key"], str(Step(board, step))
            assert key == "colours_alternate" or all(name in said for name in names), said
            keys.add(key)
    assert len(keys) >= 11


@pytest.mark.parametrize("size", [(3, 80), (80, 3), (15, 16)])
def test_on_a_large_board_no_square_is_overlooked(size, monkeypatch):
    rows, cols = size
    middle = (rows // 2, cols // 2)
    position = kc.Position(
        kc.Board(*size), [middle], end=(middle[0] + 1, middle[1] + 2 * (cols > 3))
    )

    def links():
        deduction = Deduction(position)
        deduction._round()
        return set(deduction._links)

    found = links()
    monkeypatch.setattr(Deduction, "_first_suspects", lambda _: {*range(rows * cols)})
    assert found == links() >= {0, cols - 1, rows * cols - cols, rows * cols - 1}


@pytest.mark.parametrize(
    ("size", "names", "end", "words"),
    [
        ((3, 4), "a3 c2", "c2", "c2 has to be last, but it has been visited already."),
        ((3, 4), "a3 c2", "a3", "a3 has to be last, but it has been visited already."),
        ((3, 3), "b2", None, "The knight on b2 has no move."),
        ((3, 3), "a1", "c3", "b2 has no way in."),
    ],
)
def test_the_plainest_losses(size, names, end, words):
    position = kc.Position(kc.Board(*size), squares_of(names, size[0]), end=end)
    steps = finish(Deduction(position).refutation(True))
    assert [str(Step(position.board, step)) for step in steps] == [words]


def test_a_newcomer_is_spared_colours_and_loops_where_a_longer_proof_does_without():
    def is_plain(steps):
        said = " ".join(str(Step(position.board, step)) for step in steps)
        return not any(word in said for word in ("ends on", "loop", "early", "still free"))

    spared = 0
    for position in games(300, [(5, 5), (5, 6), (6, 5)]):
        shortest, plainest = (finish(Deduction(position).refutation(way)) for way in (False, True))
        if shortest != plainest:
            assert is_plain(plainest) and not is_plain(shortest)
            told = finish(insight.why_lost(position, Reason("exhausted", position.board), False))
            assert told.steps == plainest
            spared += 1
    assert spared


def test_a_first_hint_shows_the_losing_move_that_is_easiest_to_see_through():
    seen = set()
    for position in games(120, [(5, 5), (5, 6)]):
        hint, cols = finish(insight.explain(position, judge)), position.board.cols
        if hint.status != "solved":
            continue
        head = position.route[-1][0] * cols + position.route[-1][1]
        moves = {cell: ways for ways, cell in insight.ranked_moves(position)}
        proofs = {
            cell: finish(Deduction(insight.played(position, cell)).refutation(False))
            for cell in moves
            if cell != hint.cell
        }
        assert hint.deduced == all(proofs.values())
        key = hint.notice and hint.notice["said"]["key"]
        assert (key == "one_way_left") == (moves[hint.cell] == 1 and len(moves) > 1)
        if key == "suppose":
            tried = min(proofs, key=lambda cell: (len(proofs[cell]), cell))
            last, is_long = proofs[tried][-1], len(proofs[tried]) > 1
            said = hint.notice["said"]["values"]["said"]
            assert hint.notice["links"][0] == (head, tried)
            marked = last["cells"][:1] if is_long else last["cells"]
            if is_long and marked[0] in moves:
                assert said["key"] == "trouble_ahead"
                marked = []
            else:
                assert said["key"] == "trouble_at" if is_long else said == last["said"]
            assert set(hint.notice["cells"]) == {*marked, tried}
            seen.add(is_long)
        if hint.deduced and proofs:
            direct = finish(Deduction(position).forced_move())
            is_direct = bool(direct) and facts_in(direct) <= sum(map(facts_in, proofs.values()))
            assert is_direct == all(step["said"]["key"] != "suppose" for step in hint.steps)
    assert seen == {False, True}


def test_a_proofs_length_leaves_out_what_only_rules_out_a_way():
    assert (
        facts_in(
            [{"said": {"key": key, "values": {}}} for key in ("no_loop", "both_ways", "no_move")]
        )
        == 2
    )


def test_where_deduction_is_not_tried_the_solvers_reason_is_drawn(monkeypatch):
    monkeypatch.setattr(insight, "MOST_TAKEN", 0)
    seen = set()
    for position in games(200):
        reason, board = finish(judge(position)), position.board
        if not isinstance(reason, Reason):
            continue
        step = finish(insight.why_lost(position, reason, False)).steps[-1]
        key, marked = step["said"]["key"], [divmod(cell, board.cols) for cell in step["cells"]]
        drawn = {(divmod(a, board.cols), divmod(b, board.cols)) for a, b in step["links"]}
        ways = {(a, b) for a in marked[:2] for b in board.moves(a) if b not in position.route[:-1]}
        if key == "two_ends":
            assert drawn == ways and len(ways) == 2
        elif key == "wrong_end":
            assert marked[1:] == [position.end] * ("must be last" in str(Step(board, step)))
        elif key == "only_search":
            assert (marked, drawn) == ([position.route[-1]], set())
        seen.add(key)
    assert seen >= {"two_ends", "wrong_end", "only_search"}


def test_a_start_that_a_theorem_or_its_colour_rules_out_is_told_so():
    for size, start, words in (((5, 5), "b1", "corners' colour"), ((4, 9), "e2", "inner")):
        position = kc.Position(kc.Board(*size), [start])
        steps = finish(insight.why_lost(position, finish(judge(position)))).steps
        assert words in str(Step(position.board, steps[-1]))


@pytest.mark.parametrize(("most", "is_deduced"), [(3, True), (2, False)])
def test_holes_count_towards_the_limit_of_deduction(monkeypatch, most, is_deduced):
    monkeypatch.setattr(insight, "MOST_TAKEN", most)
    assert kc.explain(kc.Board(3, 3, ["b2"]), ["a1", "b3"]).deduced == is_deduced


def test_a_board_with_no_tour_is_explained_with_no_square_kept():
    why = finish(insight.explain(kc.Position(kc.Board(4, 4), ["a1", "b3"]), judge))
    assert (why.status, why.about, why.cell) == ("impossible", 0, None)


@pytest.mark.parametrize(("code", "most"), [("exhausted", 3), ("cut_off", 4)])
def test_a_search_marks_its_squares_only_if_they_are_few(code, most):
    for count in (3, 4):
        reason = Reason(code, kc.Board(5, 5), list(range(count)))
        assert len(point_of(reason)["cells"]) == (count if count <= most else 0)


def test_steps_are_equal_if_they_say_the_same():
    first, again, other = (kc.explain(kc.Board(5, 5), [at]).steps[-1] for at in ("a1", "a1", "c3"))
    assert first == again != other and first != str(first)


def test_the_way_back_stops_at_its_allowance_once_there_are_choices(monkeypatch):
    route = [r * 5 + c for r, c in kc.solve(kc.Board(5, 5)).tour]
    now = (frozenset(route[:20]), route[20])

    def never(_):
        yield
        return Reason("time", kc.Board(5, 5), seconds=0)

    def questions(allowance):
        monkeypatch.setattr(retracing, "_MOST_MOMENTS", allowance)
        return len(list(retracing.retrace(kc.Board(5, 5), now, None, [], never)))

    first = len(set(kc.Board(5, 5).moves(divmod(route[20], 5))) & {divmod(c, 5) for c in now[0]})
    assert questions(0) == 1 and 1 + 2 * first < questions(1) < questions(50) < 1000


@pytest.mark.parametrize(
    ("size", "names", "end", "words"),
    [
        ((3, 8), "a3 c2", "f1", "The knight must jump from c2"),
        ((3, 8), "a3 c2", "f1", "f1, the last square, is entered"),
        ((5, 5), "a5 c4 e5 d3 c5 b3", "e1", "e1, the last square, can be reached only"),
        ((3, 8), "a3 b1 c3 d1 b2 d3 c1", "a2", "would end the route early"),
        ((5, 6), "a5 c4 b2 d3", "b3", r"the way (\w+–){6}b3 "),
        ((5, 6), "a5 b3 a1 c2 b4 a2 c1 e2 f4 d5 c3 b1 d2", "c4", r"way (\w+–){3}…(–\w+){3} "),
    ],
)
def test_the_rarer_steps(size, names, end, words):
    position = kc.Position(kc.Board(*size), names.split(), end=end)
    proof = insight._with_colours(position, finish(Deduction(position).refutation(False)))
    steps = [Step(position.board, step) for step in proof]
    check_loss(list(map(str, steps)), *size, (), position.route, False, position.end)
    step = next(step for step in steps if re.search(words, str(step)))
    assert {name_of(each, size[0]) for each in step.squares} == {*re.findall(r"[a-h]\d", str(step))}
