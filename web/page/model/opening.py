"""Finds or makes the game for a link, a level, a day or a puzzle. Some of those take a moment."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from knightcore.rules.board import Board, cell_of, hole_cells
from knightcore.rules.dates import early_seed, parse_date
from knightcore.rules.errors import InputError, LimitError, bad_input, excerpt
from knightcore.rules.limits import check_fits_page
from knightcore.rules.link import CHALLENGE, WATCH, Link
from knightcore.rules.position import Position, rules_of, with_cells
from knightcore.rules.query import readable_position
from knightcore.rules.reasons import phrase
from web.page.model.goals.goal import ChallengeGoal, ScoredGoal
from web.page.model.play.game import Game
from web.page.model.play.route import Route, Track, route_of
from web.page.model.ports import Action
from web.page.model.services import Services
from web.page.model.storage.records import DIFFICULTIES, PUZZLE_TABLES, STARTS, WON, Result, decode
from web.page.model.storage.shelf import name_for
from web.page.model.words import page_error

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Kind, Level
    from web.page.model.goals.score import Score

_LONGEST_TIME = 1_000_000  # seconds


def empty_game(rows: int = 6, cols: int = 6) -> Game:
    return Game(route_of(Position(Board(rows, cols))))


def game_from_code(code: str) -> Game:
    """Raises InputError or LimitError."""
    link = Link(code, on_page=True)
    track = Track(code, link.length)
    track.load()
    route = Route(link.rules, track, link.length).as_received(bool(link.purpose & WATCH))
    if link.purpose & CHALLENGE:
        return Game(route, link.length, ChallengeGoal())
    return Game(route)


def _rival(fields: dict[str, str]) -> Result | None:
    """The sender's hints and seconds, or nothing."""
    if "time" not in fields:
        return None
    numbers = []
    for name, least in (("hints", 0), ("time", 1)):
        text = fields.get(name, "0")
        if not (text and len(text) < 9 and not text.strip("0123456789")) or not (
            least <= int(text) < _LONGEST_TIME
        ):
            raise bad_input("link_result", name=name, text=excerpt(text))
        numbers.append(int(text))
    return numbers[0], numbers[1]


class Opener:
    """`start` is given the game. Only the latest request counts."""

    def __init__(self, services: Services, start: Callable[[Game], None]) -> None:
        self._services, self._start = services, start
        self.levels: list[Level] = []
        self.awaited = ""  # the query of what waits for a download
        self._listings: dict[str, bytes] = {}
        self._rival: Result | None = None

    def is_making(self) -> bool:
        return self._services.solver.is_working("puzzle")

    def cancel(self) -> None:
        self.awaited, self._rival = "", None
        self._services.solver.cancel("puzzle")

    def _refusing(self, action: Action) -> None:
        try:
            action()
        except (InputError, LimitError) as error:
            self._services.tell(page_error(error), "bad_link")

    def _with_file(
        self, name: str, take: Callable[[bytes], object], query: str, action: Action
    ) -> None:
        def arrived() -> None:
            if self.awaited == query:
                self.awaited = ""
                self._refusing(action)

        if self._rival:
            query += f"&time={self._rival[1]}&hints={self._rival[0]}"
        self.awaited = query
        self._services.downloads.need(name, arrived, take)

    def _take_levels(self, data: bytes) -> None:
        self.levels = json.loads(data)

    def load_levels(self) -> None:
        self._services.downloads.need("levels.json", lambda: None, self._take_levels)

    def link(self, fields: dict[str, str]) -> None:
        """A bad link is told, and changes nothing."""
        self.cancel()

        def take_rival() -> None:
            self._rival = _rival(fields)

        self._refusing(take_rival)
        self._refusing(lambda: self._follow(fields))

    def _follow(self, fields: dict[str, str]) -> None:
        if "progress" in fields:
            self._services.records.merge(decode(fields["progress"] or "?"))
            self._services.tell(phrase("carried_detail"), "carried", False)
        elif "level" in fields:
            self._level(fields["level"])
        elif "practice" in fields:
            self._practice(cell_of(Board(8, 8), fields["practice"]))
        elif "daily" in fields:
            from knightcore.puzzles.catalogue import kind_of

            self._day(parse_date(fields["daily"]), kind_of(fields.get("kind", "")))
        elif "t" in fields and "puzzle" in fields:
            route = game_from_code(fields["t"]).route
            has_start = route.length == 1 or (not route.length and 1 in route.rules.clues)
            if (
                fields["puzzle"] not in DIFFICULTIES
                or not has_start
                or max(route.board.rows, route.board.cols) > 8
            ):
                raise bad_input("link_damaged")
            self._puzzle(fields["puzzle"], route.position())
        elif linked := self._position(fields):
            self._resume(linked, fields)

    def _position(self, fields: dict[str, str]) -> Game | None:
        if "t" not in fields:
            position = readable_position(fields)
            if not position:
                return None
            check_fits_page(position.board.rows, position.board.cols, len(position.board.holes))
            return Game(route_of(position).as_received())
        game = game_from_code(fields["t"])
        if "of" not in fields:
            return game
        from web.page.model.goals.copied import CopiedGoal

        board, real = game.route.board, Link(fields["of"], on_page=True).rules.board
        if (board.rows, board.cols) != (real.rows, real.cols) or not game.route.length:
            raise bad_input("link_damaged")
        return Game(game.route, 1, CopiedGoal(hole_cells(board) - hole_cells(real)))

    def _resume(self, game: Game, fields: dict[str, str]) -> None:
        """A position goes on where the player left it, unless they have left it behind: then their
        game is kept beside it. A route to watch is always shown anew."""
        address = "&".join([f"{key}={fields[key]}" for key in sorted(fields) if key != "lang"])
        name, shelf = "" if game.route.replay_from else name_for(address), self._services.shelf
        saved = shelf.take(name) if name else None
        if saved and saved.is_unfinished():
            if saved.route.begins_with(game.route):
                game = saved
            else:
                shelf.set_aside(saved)
        game.file_as(name, address)
        self._start(game)

    def board(self, rules: Position) -> None:
        self._start(Game(route_of(rules)))

    def _scored(self, position: Position, goal: ScoredGoal) -> None:
        """There is one game for each level, day and puzzle. A numbered one stands on its 1."""
        services, name = self._services, name_for(goal.identity())
        game = services.shelf.take(name)
        if not game or (not goal.score.lasts and game.is_finished()):
            first = rules_of(position).cell_at.get(1)
            route = route_of(position if first is None else with_cells(position, [first]))
            game = Game(route, route.length, goal)
        assert game.goal.score
        game.goal.score.take_up(services, game.shown <= game.fixed, self._rival)
        game.file_as(name, goal.address())
        self._start(game)

    def afresh(self, score: Score, number: int) -> None:
        score.end_sitting(self._services)
        self.level(number)

    def level(self, number: int | None = None) -> None:
        """By default, the next to be won."""
        from web.page.model.goals.level import next_level

        self.cancel()
        self._level(str(number or next_level(self._services.records)))

    def _level(self, text: str) -> None:
        from knightcore.puzzles.catalogue import level_number, level_position
        from web.page.model.goals.level import LevelGoal

        def begin() -> None:
            number = level_number(text, self.levels)
            self._scored(level_position(self.levels[number - 1]), LevelGoal(number, {}))

        self._with_file("levels.json", self._take_levels, "level=" + text, begin)

    def practice(self, start: int | None = None) -> None:
        """By default, from a square that has not yet been won."""
        won = self._services.records.table(STARTS, WON)
        left = [cell for cell in range(64) if cell not in won] or list(range(64))
        self.cancel()
        self._practice(left[self._seed() % len(left)] if start is None else start)

    def _practice(self, start: int) -> None:
        from web.page.model.goals.level import PracticeGoal

        self._scored(with_cells(Position(Board(8, 8)), [start]), PracticeGoal(start, {}))

    def day(self, day: int, kind: Kind) -> None:
        self.cancel()
        self._day(day, kind)

    def _day(self, day: int, kind: Kind) -> None:
        from knightcore.puzzles import catalogue
        from web.page.model.goals.puzzle import DailyGoal

        goal = DailyGoal(kind, day, {})
        if kind == "shape" and day < catalogue.FIRST_LISTED:
            self._services.solver.puzzle(
                kind,
                "medium",
                early_seed(day),
                [],
                lambda answer: self._scored(Link(answer["code"]).position(), goal),
            )
            return
        listing, line, way = catalogue.daily_entry(day, kind)
        part, line = divmod(line, catalogue.PAGE_LINES)
        name = f"days/{listing}-{part}.txt"

        def take(data: bytes) -> None:
            if not data.endswith(catalogue.PAGE_END):
                raise ValueError(name)
            self._listings[name] = data

        def begin() -> None:
            self._scored(catalogue.listed_puzzle(self._listings[name], line, way), goal)

        self._with_file(name, take, goal.address(), begin)

    def _seed(self) -> int:
        return int(self._services.clock.now() * 1000) % 10**9

    def puzzle(self, kind: Kind, difficulty: str) -> None:
        """One that the player has not had."""
        self.cancel()
        services, first = self._services, PUZZLE_TABLES[kind]
        seen = [key[1] for key in services.records.entries() if first <= key[0] < first + 3]
        services.solver.puzzle(
            kind,
            difficulty,
            self._seed(),
            seen,
            lambda answer: self._puzzle(difficulty, Link(answer["code"]).position()),
        )

    def _puzzle(self, difficulty: str, position: Position) -> None:
        from knightcore.puzzles.catalogue import fingerprint
        from web.page.model.goals.puzzle import PuzzleGoal

        goal = PuzzleGoal(
            "numbers" if position.clues else "shape", difficulty, fingerprint(position), {}
        )
        self._services.records.add_help(goal.score.key, 0, False)
        self._scored(position, goal)
