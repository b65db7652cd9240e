"""The states of a game that is played by walking a route, and their place in a save."""

from __future__ import annotations

from typing import Any, TypeAlias

from knightcore.rules.link import Link, encode
from web.page.model.route import Route, Track

# Each is two cells that the player has linked in pencil, the lower first.
PencilMarks: TypeAlias = tuple[tuple[int, int], ...]


class RouteState:
    """A route, and how much of it is on the screen: less than all while it is being replayed."""

    def __init__(self, route: Route, shown: int | None = None, marks: PencilMarks = ()) -> None:
        self.route, self.marks = route, marks
        self.shown = route.length if shown is None else shown


def packed(states: list[RouteState], lost: Route | None) -> dict[str, Any]:
    """docs/formats.md says what each key holds."""
    tracks: list[Track] = []

    def route_entry(route: Route) -> list[object]:
        if route.track not in tracks:
            tracks.append(route.track)
        return [tracks.index(route.track), route.kept, route.more, route.replay_from]

    def entry(before: RouteState | None, state: RouteState) -> object:
        if before and state.route is before.route and state.shown == before.shown:
            return {"marks": state.marks}
        is_same = state.marks == (before.marks if before else ())
        if before and is_same and _is_one_move(before.route, state):
            return state.route.more[-1]
        return route_entry(state.route) + [state.shown] + ([] if is_same else [state.marks])

    entries = [entry(states[at - 1] if at else None, each) for at, each in enumerate(states)]
    lost_entry = lost and route_entry(lost)
    # An empty track's code is the same text, and is quicker than encoding it at every move.
    empty = [track.code for track in tracks if not track.length]
    return {
        "rules": empty[0] if empty else encode(states[0].route.blank),
        "tracks": [[track.code, track.length] for track in tracks],
        "states": entries,
        "lost": lost_entry,
    }


def _is_one_move(before: Route, state: RouteState) -> bool:
    after = state.route
    return (
        state.shown == after.length == before.length + 1
        and after.track is before.track
        and after.kept == before.kept
        and not after.replay_from
        and after.more[:-1] == before.more
    )


def unpacked(saved: dict[str, Any]) -> tuple[list[RouteState], Route | None]:
    """The states, and the beginning that is known to be lost."""
    blank = Link(saved["rules"]).blank
    tracks = [Track(code, length) for code, length in saved["tracks"]]

    def route(item: Any) -> Route:
        return Route(blank, tracks[item[0]], item[1], tuple(item[2]), item[3])

    states: list[RouteState] = []
    marks = _marks(saved.get("pencilled", ()))  # version 2 has one set for the whole history
    for item in saved["states"]:
        if isinstance(item, int):
            states.append(RouteState(states[-1].route.extend(item), None, marks))
        elif isinstance(item, dict):
            marks = _marks(item["marks"])
            states.append(RouteState(states[-1].route, states[-1].shown, marks))
        else:
            marks = _marks(item[5]) if item[5:] else marks
            states.append(RouteState(route(item), item[4] if item[4:] else None, marks))
    if "shown" in saved:  # version 1 has that for the current state alone
        states[saved["at"]].shown = saved["shown"]
    return states, route(saved["lost"]) if saved.get("lost") else None


def _marks(pairs: Any) -> PencilMarks:
    return tuple((a, b) for a, b in pairs)
