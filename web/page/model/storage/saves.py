"""A game as text. docs/formats.md gives the layout of each version."""

import json
from binascii import crc32
from typing import Any

from knightcore.rules.link import Link, encode
from web.page.model.game import Game, State
from web.page.model.goals import GoalData, goal_of
from web.page.model.route import Route, Track

_VERSION = "2"


def checksum(text: str) -> str:
    return str(crc32(text.encode()) & 0xFFFFFFFF)


def dumps(game: Game) -> str:
    tracks: list[Track] = []

    def packed(route: Route) -> list[object]:
        if route.track not in tracks:
            tracks.append(route.track)
        return [tracks.index(route.track), route.kept, route.more, route.replay_from]

    states = [
        state.route.more[-1]
        if at and _is_one_move(game.states[at - 1].route, state)
        else packed(state.route) + [state.shown]
        for at, state in enumerate(game.states)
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
            "goal": game.goal.data,
            "address": game.address,
            "lost": lost,
            "hint_stage": game.hint_stage,
            "pencilled": game.pencilled,
        }
    )
    return f"{_VERSION}:{checksum(body)}:{body}"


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
    if len(parts) < 3 or parts[0] not in ("1", _VERSION) or parts[1] != checksum(parts[2]):
        return None
    try:
        data = json.loads(parts[2])
        return _from_version_1(data) if parts[0] == "1" else _game(data)
    except (ValueError, KeyError, IndexError, TypeError):
        return None


def _game(data: Any) -> Game:
    rules = Link(data["rules"]).rules
    tracks = [Track(code, length) for code, length in data["tracks"]]

    def unpacked(item: Any) -> Route:
        return Route(rules, tracks[item[0]], item[1], tuple(item[2]), item[3])

    states: list[State] = []
    for item in data["states"]:
        if isinstance(item, int):
            states.append(State(states[-1].route.extend(item)))
        else:
            states.append(State(unpacked(item), *item[4:]))
    game = Game(
        states[data["at"]].route, data["fixed"], goal_of(data.get("goal", {"kind": "free"}))
    )
    game.states, game.at = states, data["at"]
    game.address, game.hint_stage = data.get("address", ""), data.get("hint_stage", 0)
    game.lost = unpacked(data["lost"]) if data.get("lost") else None
    game.pencilled = [(a, b) for a, b in data.get("pencilled", ())]
    return game


def _from_version_1(data: Any) -> Game:
    from knightcore.puzzles.catalogue import fingerprint
    from knightcore.rules.board import hole_cells

    game, about = _game(data), data["about"]
    game.states[game.at].shown = data["shown"]
    goal: GoalData = {"kind": "challenge" if game.fixed or "painted" in about else "free"}
    if "level" in about:
        goal = {"kind": "daily" if "day" in about else "puzzle", "level": about["level"]}
        start = game.route.prefix(1)
        goal["number"] = about.get("day") or (start.is_open() and fingerprint(start.position()))
        goal["ms"], goal["hints"] = about["ms"], about["hints"]
        goal["is_given_away"] = bool(about.get("solved_for"))
        if "result" in about:
            goal["result"] = about["result"]
    elif about.get("painted"):
        goal = {"kind": "copied", "black": sorted(hole_cells(game.route.board))}
    goal["is_own"] = "painted" in about
    game.goal = goal_of(goal)
    return game
