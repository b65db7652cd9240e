"""A route behaves as the list of its cells, however it is split between a track and own moves."""

import json
from array import array
from itertools import product

import pytest

import knightcore as kc
from knightcore.rules.link import encode
from web.page.model import route as routes
from web.page.model.game import MOST_STATES, Game
from web.page.model.goals.goal import Goal
from web.page.model.route import Route, Track, route_of
from web.page.model.route_states import RouteState, packed, unpacked
from web.page.model.scene import Scene

BLANK = kc.Position(kc.Board(3, 4))
TOURS = [[0, 6, 8, 1, 7, 9, 2, 4, 10, 3, 5, 11], [0, 6, 8, 1, 7, 9, 2, 11, 5, 3, 10, 4]]


def track_of(cells):
    return Track(encode(kc.Position(BLANK.board, [divmod(c, 4) for c in cells])), len(cells))


def splits():
    """Each route, with its cells."""
    for cells, kept, length in product(TOURS, (0, 1, 5, 9, 12), (0, 1, 5, 7, 8, 12)):
        if kept <= length:
            route = Route(BLANK, track_of(cells), kept, tuple(cells[kept:length]))
            assert route.is_open()
            yield route, cells[:length]


def test_steps_and_prefixes():
    for route, cells in splits():
        assert (route.cells(), route.is_won()) == (cells, len(cells) == 12)
        steps = [cells.index(cell) + 1 if cell in cells else 0 for cell in range(12)]
        assert [route.step_of(cell) for cell in range(12)] == steps
        assert all(route.prefix(n).cells() == cells[:n] for n in range(len(cells)))


def test_one_route_begins_with_another_just_when_its_cells_do():
    for (route, cells), (other, others) in product(splits(), repeat=2):
        assert route.begins_with(other) == (cells[: len(others)] == others)


def test_long_tracks_are_compared_without_being_opened(monkeypatch):
    monkeypatch.setattr(routes, "LONGEST_OPENED_HERE", 11)
    monkeypatch.setattr(routes, "_LONGEST_COMPARED", 2)
    closed = Route(BLANK, track_of(TOURS[0]), 5)
    assert not closed.is_open() and track_of(TOURS[0][:11]).load()
    assert closed.extend(9).begins_with(closed) and closed.extend(9).begins_with(closed.extend(9))
    own = route_of(kc.Position(BLANK.board, ["a3", "c2"]))
    assert not closed.begins_with(own)
    assert own.begins_with(own) and not own.extend(8).begins_with(own.extend(8))


def test_only_a_track_in_the_workers_arrays_is_unloaded():
    short, long = track_of(TOURS[0]), track_of(TOURS[0])
    short.load()
    long.fill(TOURS[0], array("i", [TOURS[0].index(cell) + 1 for cell in range(12)]))
    assert long.load() and long.typed_steps and long.step_of(6) == 2
    short.unload()
    long.unload()
    assert (list(short.cells), long.cells) == (TOURS[0], None)


def test_a_received_route_is_replayed_if_it_is_whole_or_sent_to_be_watched():
    whole = Route(BLANK, track_of(TOURS[0]), 12)
    for length, to_watch in product((1, 2, 12), (False, True)):
        is_replayed = length == 12 or (length == 2 and to_watch)
        assert whole.prefix(length).as_received(to_watch).replay_from == is_replayed


def test_every_history_comes_back_from_its_save():
    track, other = track_of(TOURS[0]), track_of(TOURS[1])
    start = Route(BLANK, track, 2, (8,))
    kinds = [start, start.extend(1), Route(BLANK, track, 3, (1,)), Route(BLANK, other, 2, (8, 1))]
    kinds += [Route(BLANK, track, 2, (8, 1), 2), Route(BLANK, track, 2, (3, 5))]
    states = [RouteState(*each) for each in product(kinds, (None, 2), ((), ((0, 6),)))]

    def facts(state):
        return state.route.wire(), state.route.replay_from, state.shown, state.marks

    for history in product(states, repeat=2):
        back, _ = unpacked(json.loads(json.dumps(packed(history, None))))
        assert list(map(facts, back)) == list(map(facts, history))


def test_a_move_is_saved_as_its_cell_and_a_mark_as_the_marks():
    first = route_of(BLANK).extend(0)
    second = first.extend(6)
    saved = packed([RouteState(first), RouteState(second), RouteState(second, 2, ((1, 7),))], None)
    assert saved["states"][1:] == [6, {"marks": ((1, 7),)}]
    assert saved["tracks"] == [[encode(BLANK), 0]]


def test_a_history_keeps_its_latest_states_and_has_two_ends():
    game = Game(0, Goal())
    assert not (game.can_undo() or game.can_redo())
    for state in range(1, MOST_STATES + 5):
        game.add_state(state)
    assert game.states == list(range(5, MOST_STATES + 5)) and not game.can_redo()
    game.undo()
    assert game.can_redo() and game.states[game.at] == MOST_STATES + 3


@pytest.mark.parametrize(
    ("size", "black", "words"),
    [((3, 4), 2, "3 / 12"), ((99, 101), 0, "1 / 9999"), ((100, 100), 9998, "99%")],
)
def test_the_count_has_the_black_squares_and_is_a_share_on_a_large_board(size, black, words):
    cells = range(2, 2 + black)
    board = kc.Board(*size, [divmod(cell, size[1]) for cell in cells])
    scene = Scene(route_of(kc.Position(board, [(0, 0)])), 1, frozenset(cells))
    assert scene.counted() == words
    scene.counter = "3 stars"
    assert scene.counted() == "3 stars"
