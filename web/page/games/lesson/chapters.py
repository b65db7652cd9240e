"""Which lesson each level teaches."""

from __future__ import annotations

from web.page.games.lesson.lessons import Beyond, Colour, Doors, Edges, Fewest, Home, Lesson, Strand
from web.page.games.lesson.method import Method

# Each chapter's first level. A released level keeps its number, so new chapters go at the end.
# Levels 46 to 50 are numbered puzzles, which have lessons of their own.
CHAPTERS: dict[int, tuple[str, type[Lesson]]] = {
    1: ("jump", Lesson),
    5: ("corners", Doors),
    9: ("strand", Strand),
    14: ("fewest", Fewest),
    19: ("edges", Edges),
    25: ("colour", Colour),
    30: ("flag", Home),
    36: ("closed", Home),
    41: ("beyond", Beyond),
    51: ("chains", Method),
}
FIRST_ON_COUNTING, FIRST_ON_COLOUR = 14, 25


def lesson_of(level: int) -> Lesson:
    first = max([number for number in CHAPTERS if number <= level])
    chapter, lesson = CHAPTERS[first]
    return lesson(chapter, level - first)
