"""A game as text. docs/formats.md gives the layout of each version."""

import json
from binascii import crc32
from typing import Any

from knightcore.rules.link import Link, encode
from web.page.model.goals.kinds import goal_of, goal_of_version_1
from web.page.model.play.game import Game, PencilMarks, State
from web.page.model.play.route import Route, Track

_SAVE_VERSION = "3"


def checksum(text: str) -> str:
    return str(crc32(text.encode()) & 0xFFFFFFFF)


def dumps(game: Game) -> str:
    tracks: list[Track] = []

    def packed(route: Route) -> list[object]:
        if route.track not in tracks:
            tracks.append(route.track)
        return [tracks.index(route.track), route.kept, route.more, route.replay_from]

    def entry(before: State | None, state: State) -> object:
        if before and state.route is before.route and state.shown == before.shown:
            return {"marks": state.marks}
        is_same = state.marks == (before.marks if before else ())
        if before and is_same and _is_one_move(before.route, state):
            return state.route.more[-1]
        return packed(state.route) + [state.shown] + ([] if is_same else [state.marks])

    states = [
        entry(game.states[at - 1] if at else None, each) for at, each in enumerate(game.states)
    ]
    lost = game.lost and packed(game.lost)
    empty = [track.code for track in tracks if not track.length]
    body = json.dumps(
        {
            "rules": empty[0] if empty else encode(game.route.rules),
            "tracks": [[track.code, track.length] for track in tracks],
            "states": states,
            "at": game.at,
            "fixed": game.fixed,
            "goal": game.goal.saved(),
            "address": game.address,
            "lost": lost,
            "hint_stage": game.hint_stage,
            "best": game.best,
        }
    )
    return f"{_SAVE_VERSION}:{checksum(body)}:{body}"


def _is_one_move(before: Route, state: State) -> bool:
    after = state.route
    return (
        state.shown == after.length == before.length + 1
        and after.track is before.track
        and after.kept == before.kept
        and not after.replay_from
        and after.more[:-1] == before.more
    )


def loads(text: str) -> Game | None:
    """None for anything that no release so far can have written, or that has changed since."""
    parts = text.split(":", 2)
    if (
        len(parts) < 3
        or parts[0] not in ("1", "2", _SAVE_VERSION)
        or parts[1] != checksum(parts[2])
    ):
        return None
    try:
        data = json.loads(parts[2])
        return _game_of_version_1(data) if parts[0] == "1" else _game(data)
    except (ValueError, KeyError, IndexError, TypeError):
        return None


def _game(data: Any) -> Game:
    rules = Link(data["rules"]).rules
    tracks = [Track(code, length) for code, length in data["tracks"]]

    def unpacked(item: Any) -> Route:
        return Route(rules, tracks[item[0]], item[1], tuple(item[2]), item[3])

    states: list[State] = []
    marks = _marks(data.get("pencilled", ()))  # version 2 has one set for the whole history
    for item in data["states"]:
        if isinstance(item, int):
            states.append(State(states[-1].route.extend(item), None, marks))
        elif isinstance(item, dict):
            marks = _marks(item["marks"])
            states.append(State(states[-1].route, states[-1].shown, marks))
        else:
            marks = _marks(item[5]) if item[5:] else marks
            states.append(State(unpacked(item), item[4] if item[4:] else None, marks))
    game = Game(states[data["at"]].route, data["fixed"], goal_of(data.get("goal", {})))
    game.states, game.at = states, data["at"]
    game.address, game.hint_stage = data.get("address", ""), data.get("hint_stage", 0)
    game.lost = unpacked(data["lost"]) if data.get("lost") else None
    game.best = tuple(data["best"]) if data.get("best") else None
    return game


def _marks(pairs: Any) -> PencilMarks:
    return tuple((a, b) for a, b in pairs)


def _game_of_version_1(data: Any) -> Game:
    game = _game(data)
    game.states[game.at].shown = data["shown"]
    game.goal = goal_of_version_1(data["about"], game.route, game.fixed)
    return game
