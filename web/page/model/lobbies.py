"""A kind's lobby as data: rows of buttons that set a choice or open a game."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from web.page.model.goals.goal import Course, Fields


class Item(TypedDict):
    """A button of a lobby. It `opens` a game, or else it `sets` one of the lobby's choices."""

    name: str
    label: str
    about: NotRequired[str]
    opens: NotRequired[Fields]
    sets: NotRequired[tuple[str, str]]
    is_on: NotRequired[bool]
    level: NotRequired[int]  # its mark comes from the records


class Row(TypedDict):
    heading: str
    style: str  # "tabs", "sizes", "cards", "levels" or "start"
    items: list[Item]


def tabs(
    choices: dict[str, str], name: str, heading: str, options: list[tuple[str, str]], usual: str
) -> Row:
    """A row that sets `choices[name]` to one of the options, each a value and its label."""
    if choices.get(name) not in dict(options):
        choices[name] = usual
    items: list[Item] = [
        {
            "name": f"{name}-{at}",
            "label": label,
            "sets": (name, value),
            "is_on": value == choices[name],
        }
        for at, (value, label) in enumerate(options)
    ]
    return {"heading": heading, "style": "tabs" if len(options) < 6 else "sizes", "items": items}


def level_row(course: Course, heading: str) -> Row:
    items: list[Item] = [
        {
            "name": f"level-{n}",
            "label": str(n),
            "about": course.name(n),
            "opens": course.link(n),
            "level": n,
        }
        for n in range(1, course.count + 1)
    ]
    return {"heading": heading, "style": "levels", "items": items}


def start_row(label: str, opens: Fields) -> Row:
    return {
        "heading": "",
        "style": "start",
        "items": [{"name": "start", "label": label, "opens": opens}],
    }
