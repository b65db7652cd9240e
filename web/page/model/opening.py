"""Finds or makes the game for a link, a level, a day or a puzzle. Some of those take a moment."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from knightcore.rules.board import Board, cell_of, hole_cells
from knightcore.rules.dates import date_text, early_seed, parse_date
from knightcore.rules.errors import InputError, LimitError, bad_input, excerpt
from knightcore.rules.limits import check_fits_page
from knightcore.rules.link import CHALLENGE, WATCH, Link
from knightcore.rules.position import Position, with_cells
from knightcore.rules.query import readable_position
from knightcore.rules.reasons import phrase
from web.page.games.kind import FIRST, KINDS, Kind, fetch_kind, kind_for, kind_named
from web.page.model.downloads import MORE
from web.page.model.game import Game, Setup
from web.page.model.goals.goal import ChallengeGoal, Fields, Goal, ScoredGoal, query_of
from web.page.model.ports import Action
from web.page.model.route import Route, Track, route_of
from web.page.model.saving.shelf import Shelf, name_for
from web.page.model.services import Services
from web.page.model.storage.records import DIFFICULTIES, PUZZLE_TABLES, STARTS, WON, Result, decode
from web.page.model.words import page_error

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Level

_LONGEST_TIME = 1_000_000  # seconds


def empty_game(rows: int = 6, cols: int = 6) -> Game:
    return kind_named(FIRST).from_setup(Setup(route_of(Position(Board(rows, cols)))), Goal())


def _coded(code: str) -> tuple[Setup, Goal]:
    link = Link(code, on_page=True)
    track = Track(code, link.length)
    track.load()
    route = Route(link.blank, track, link.length).as_received(bool(link.purpose & WATCH))
    if link.purpose & CHALLENGE:
        return Setup(route, link.length), ChallengeGoal()
    return Setup(route), Goal()


def _linked(fields: Fields) -> tuple[Setup, Goal] | None:
    """The position that a link holds, if it holds one."""
    if "t" not in fields:
        position = readable_position(fields)
        if not position:
            return None
        check_fits_page(position.board.rows, position.board.cols, len(position.board.holes))
        return Setup(route_of(position).as_received()), Goal()
    setup, goal = _coded(fields["t"])
    if "of" not in fields:
        return setup, goal
    board, real = setup.route.board, Link(fields["of"], on_page=True).blank.board
    if (board.rows, board.cols) != (real.rows, real.cols) or not setup.route.length:
        raise bad_input("link_damaged")
    return Setup(setup.route, 1, hole_cells(board) - hole_cells(real)), Goal()


def _whole_number(text: str, least: int, most: int) -> int | None:
    is_number = 0 < len(text) < 9 and not text.strip("0123456789")
    return int(text) if is_number and least <= int(text) <= most else None


def _rival(fields: Fields) -> Result | None:
    """The sender's hints and seconds, or nothing."""
    if "time" not in fields:
        return None
    numbers = []
    for name, least in (("hints", 0), ("time", 1)):
        number = _whole_number(fields.get(name, "0"), least, _LONGEST_TIME - 1)
        if number is None:
            raise bad_input("link_result", name=name, text=excerpt(fields[name]))
        numbers.append(number)
    return numbers[0], numbers[1]


class Request:
    """A game that has been asked for, by a link's `fields` or by its `name` on the shelf."""

    def __init__(self, fields: Fields, name: str = "") -> None:
        self.fields, self.name = fields, name
        self.rival: Result | None = None
        self.is_shared = False  # it came from outside, so opening it again should resume it


class Opener:
    """`start` is given the game. Only the latest request counts."""

    def __init__(self, services: Services, shelf: Shelf, start: Callable[[Game], None]) -> None:
        self._services, self._shelf, self._start = services, shelf, start
        self.levels: list[Level] = []
        self.awaited: Request | None = None  # while it waits for a download
        self._request = Request({})
        self._waiter: Action | None = None
        self._listings: dict[str, bytes] = {}

    def is_making(self) -> bool:
        return self._services.solver.is_working("puzzle")

    def cancel(self) -> None:
        self.awaited, self._request = None, Request({})
        self._services.downloads.drop(self._waiter)
        self._services.solver.cancel("puzzle")

    def _refusing(self, action: Action) -> None:
        try:
            action()
        except (InputError, LimitError) as error:
            self._services.tell(page_error(error), "bad_link")

    def _later(self, action: Action) -> Action:
        """For a download to call. By then the player may have asked for something else."""
        request = self.awaited = self._request

        def arrived() -> None:
            if self.awaited is request:
                self.awaited = None
                self._refusing(action)

        self._waiter = arrived
        return arrived

    def _with_kind(self, name: str, action: Callable[[Kind], object]) -> None:
        fetch_kind(self._services.downloads, name, self._later(lambda: action(kind_named(name))))

    def _take_levels(self, data: bytes) -> None:
        self.levels = json.loads(data)

    def load_levels(self, then: Action = lambda: None) -> None:
        self._services.downloads.need("levels.json", then, self._take_levels)

    def saved(self, name: str, take: Callable[[str], object]) -> bool:
        """Calls `take` once the code for that game is here. False if there is no such game."""
        kind = self._shelf.kind_of(name)
        if kind:
            self.cancel()
            self._request = Request({}, name)
            self._with_kind(kind, lambda _: take(name))
        return bool(kind)

    def begin(self, setup: Setup, goal: Goal, then: Action = lambda: None) -> None:
        def start(kind: Kind) -> None:
            self._start(kind.from_setup(setup, goal))
            then()

        self.cancel()
        self._with_kind(kind_for(setup), start)

    def follow(self, fields: Fields, is_shared: bool = False) -> None:
        """A bad link is told, and changes nothing."""
        self.cancel()
        request = self._request = Request(fields)
        request.is_shared = is_shared

        def take_rival() -> None:
            request.rival = _rival(fields)

        self._refusing(take_rival)
        self._refusing(lambda: self._follow(fields))

    def today(self) -> None:
        self.follow({"daily": date_text(self._services.records.today()), "kind": "numbers"})

    def _follow(self, fields: Fields) -> None:
        name = fields.get("game", FIRST)
        if name not in KINDS:
            raise bad_input("link_newer")
        if name != FIRST:
            self._with_kind(name, lambda kind: self._of_kind(kind, fields))
        elif "progress" in fields:
            self._take_progress(fields)
        elif "level" in fields:
            self.load_levels(self._later(lambda: self._level(fields["level"])))
        elif "practice" in fields:
            self._practice(fields["practice"])
        elif "daily" in fields:
            self._day(parse_date(fields["daily"]), fields.get("kind", ""))
        elif "puzzle" in fields:
            self._puzzle(fields)
        elif linked := _linked(fields):
            setup, goal = linked
            setup.fields = fields
            self._with_kind(kind_for(setup), lambda kind: self.resume(kind.from_setup(setup, goal)))

    def _take_progress(self, fields: Fields) -> None:
        def take_games() -> None:
            from web.page.model.saving.carrying import adopt_games

            adopt_games(self._shelf, fields["games"])

        self._services.records.merge(decode(fields["progress"] or "?"))
        self._services.tell(phrase("carried_detail"), "carried", False)
        if "games" in fields:
            self._services.downloads.need(MORE, lambda: self._refusing(take_games))

    def _of_kind(self, kind: Kind, fields: Fields) -> None:
        if kind.course and "level" in fields:
            from web.page.model.goals.level import LevelGoal

            number = self._level_number(fields["level"], kind.course.count)
            goal = LevelGoal(kind.course, number, {})
            self._scored(goal, lambda: kind.from_level(number, goal))
        else:
            self.resume(kind.from_link(fields))

    def resume(self, game: Game) -> None:
        """A link goes on where the player left it. If they have left its position behind, their
        game is kept beside it."""
        shelf, address = self._shelf, query_of(self._request.fields) * self._request.is_shared
        identity = game.link_identity(address)
        name = name_for(identity) if identity else ""
        saved = shelf.take(name) if name else None
        if saved and saved.kind == game.kind:
            game = game.met(saved)
            if game is not saved and saved.is_unfinished():
                shelf.set_aside(saved)
        game.file_as(name, address)
        self._start(game)

    def _scored(self, goal: ScoredGoal, make: Callable[[], Game]) -> None:
        """There is one game for each level, day and puzzle."""
        name = name_for(goal.identity())
        game = self._shelf.take(name)
        if not game or (not goal.score.lasts and game.is_finished()):
            game = make()
        assert game.goal.score
        game.goal.score.take_up(self._services, not game.can_restart(), self._request.rival)
        game.file_as(name, goal.address())
        self._start(game)

    def _scored_position(self, position: Position, goal: ScoredGoal) -> None:
        route = route_of(position)
        setup = Setup(route, route.length)
        self._with_kind(
            kind_for(setup, bool(goal.level)),
            lambda kind: self._scored(goal, lambda: kind.from_setup(setup, goal)),
        )

    def _level_number(self, text: str, count: int) -> int:
        number = _whole_number(text, 1, count)
        if number is None:
            raise bad_input("link_level", text=excerpt(text), last=count)
        return number

    def _level(self, text: str) -> None:
        from knightcore.puzzles.catalogue import level_position
        from web.page.model.goals.level import MAIN_COURSE, LevelGoal

        number = self._level_number(text, len(self.levels))
        position = level_position(self.levels[number - 1])
        self._scored_position(position, LevelGoal(MAIN_COURSE, number, {}))

    def _practice(self, square: str) -> None:
        """The square "any" is one that has not yet been won."""
        from web.page.model.goals.level import PracticeGoal

        won, board = self._services.records.table(STARTS, WON), Board(8, 8)
        left = [cell for cell in range(64) if cell not in won] or list(range(64))
        start = left[self._services.seed() % len(left)] if square == "any" else None
        start = cell_of(board, square) if start is None else start
        self._scored_position(with_cells(Position(board), [start]), PracticeGoal(start, {}))

    def _day(self, day: int, form_text: str) -> None:
        from knightcore.puzzles import catalogue
        from web.page.model.goals.puzzle import DailyGoal

        form = catalogue.kind_of(form_text)
        goal = DailyGoal(form, day, {})
        if form == "shape" and day < catalogue.FIRST_LISTED:
            self._services.solver.puzzle(
                form,
                "medium",
                early_seed(day),
                [],
                lambda answer: self._scored_position(Link(answer["code"]).position(), goal),
            )
            return
        listing, line, way = catalogue.daily_entry(day, form)
        part, line = divmod(line, catalogue.PAGE_LINES)
        name = f"days/{listing}-{part}.txt"

        def take(data: bytes) -> None:
            if not data.endswith(catalogue.PAGE_END):
                raise ValueError(name)
            self._listings[name] = data

        def begin() -> None:
            self._scored_position(catalogue.listed_puzzle(self._listings[name], line, way), goal)

        self._services.downloads.need(name, self._later(begin), take)

    def _puzzle(self, fields: Fields) -> None:
        """The one in the link's code, or else one that the player has not had."""
        from knightcore.puzzles.catalogue import kind_of

        services, difficulty = self._services, fields["puzzle"]
        if difficulty not in DIFFICULTIES:
            raise bad_input("link_damaged")
        if "t" in fields:
            route = _coded(fields["t"])[0].route
            has_start = route.length == 1 or (not route.length and 1 in route.rules.cell_at)
            if not has_start or max(route.board.rows, route.board.cols) > 8:
                raise bad_input("link_damaged")
            self._open_puzzle(difficulty, route.position())
            return
        form = kind_of(fields.get("kind", ""))
        first = PUZZLE_TABLES[form]
        seen = [key[1] for key in services.records.entries() if first <= key[0] < first + 3]
        services.solver.puzzle(
            form,
            difficulty,
            services.seed(),
            seen,
            lambda answer: self._open_puzzle(difficulty, Link(answer["code"]).position()),
        )

    def _open_puzzle(self, difficulty: str, position: Position) -> None:
        from knightcore.puzzles.catalogue import fingerprint
        from web.page.model.goals.puzzle import PuzzleGoal

        form = "numbers" if position.clues else "shape"
        goal = PuzzleGoal(form, difficulty, fingerprint(position), {})
        self._services.records.add_help(goal.score.key, 0, False)
        self._scored_position(position, goal)
