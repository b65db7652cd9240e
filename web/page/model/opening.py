"""Finds or makes the game for a link, a level, a day or a puzzle. Some of those take a moment."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from knightcore.rules.board import Board, hole_cells
from knightcore.rules.dates import early_seed, parse_date
from knightcore.rules.errors import InputError, LimitError, bad_input, excerpt
from knightcore.rules.limits import check_fits_page
from knightcore.rules.link import CHALLENGE, WATCH, Link
from knightcore.rules.position import Position
from knightcore.rules.query import readable_position
from knightcore.rules.reasons import phrase
from web.page.model.game import Game
from web.page.model.goals import GoalData, goal_of
from web.page.model.ports import Action, Content
from web.page.model.records import GIVEN_AWAY, PUZZLE_LEVELS, WON, decode
from web.page.model.route import Route, Track, route_of
from web.page.model.services import Services
from web.page.model.shelf import name_for
from web.page.model.words import page_error
from web.protocol import Coded

if TYPE_CHECKING:
    from knightcore.puzzles.catalogue import Level

_LONGEST_TIME = 1_000_000  # seconds


def empty_game(rows: int = 6, cols: int = 6, closed: bool = False) -> Game:
    return Game(route_of(Position(Board(rows, cols), closed=closed)))


def game_from_code(code: str) -> Game:
    """Raises InputError or LimitError."""
    link = Link(code, on_page=True)
    track = Track(code, link.length)
    track.load()
    route = Route(link.rules, track, link.length).as_received(bool(link.purpose & WATCH))
    if link.purpose & CHALLENGE:
        return Game(route, link.length, goal_of({"kind": "challenge"}))
    return Game(route)


def _rival(fields: dict[str, str]) -> list[int]:
    """The sender's hints and seconds, or nothing."""
    if "time" not in fields:
        return []
    numbers = []
    for name, least in (("hints", 0), ("time", 1)):
        text = fields.get(name, "0")
        if not (text and len(text) < 9 and not text.strip("0123456789")) or not (
            least <= int(text) < _LONGEST_TIME
        ):
            raise bad_input("link_result", name=name, text=excerpt(text))
        numbers.append(int(text))
    return numbers


class Opener:
    """`start` is given the game. Only the latest request counts."""

    def __init__(self, services: Services, start: Callable[[Game], None]) -> None:
        self._services, self._start = services, start
        self.levels: list[Level] = []
        self._content: dict[str, bytes] = {}
        self._wanted: object = None
        self._rival: list[int] = []

    def is_fetching(self) -> bool:
        return self._wanted is not None

    def is_making(self) -> bool:
        return self._services.solver.is_working("puzzle")

    def cancel(self) -> None:
        self._wanted, self._rival = None, []
        self._services.solver.cancel("puzzle")

    def _refusing(self, action: Action) -> None:
        try:
            action()
        except (InputError, LimitError) as error:
            self._services.tell(page_error(error), "bad_link")

    def _with_file(self, name: Content, action: Action) -> None:
        services = self._services

        def loaded(data: bytes) -> None:
            self._content[name] = data
            if name == "levels.json" and not self.levels:
                self.levels = json.loads(data)
            if self._wanted is action:
                self._wanted = None
                self._refusing(action)
            services.changed()

        def failed() -> None:
            self._wanted = None
            services.tell(phrase("download_failed"))
            services.changed()

        if name in self._content:
            self._refusing(action)
        else:
            self._wanted = action
            services.files.load(name, loaded, failed)

    def load_levels(self) -> None:
        self._with_file("levels.json", lambda: None)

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
            self._with_file("levels.json", lambda: self._level(fields["level"], False))
        elif "daily" in fields:
            self._day(parse_date(fields["daily"]))
        elif "t" in fields and "puzzle" in fields:
            game = game_from_code(fields["t"])
            board = game.route.board
            is_puzzle = game.route.length == 1 and max(board.rows, board.cols) <= 8
            if fields["puzzle"] not in PUZZLE_LEVELS or not is_puzzle:
                raise bad_input("link_damaged")
            self._puzzle(fields["puzzle"], game.route.position())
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
        if "of" in fields:
            board, real = game.route.board, Link(fields["of"], on_page=True).rules.board
            if (board.rows, board.cols) != (real.rows, real.cols) or not game.route.length:
                raise bad_input("link_damaged")
            black = sorted(hole_cells(board) - hole_cells(real))
            game.goal, game.fixed = goal_of({"kind": "copied", "black": black}), 1
        return game

    def _resume(self, game: Game, fields: dict[str, str]) -> None:
        """A position goes on where the player left it. A route to watch is always shown anew."""
        address = "&".join([f"{key}={fields[key]}" for key in sorted(fields) if key != "lang"])
        if not game.route.replay_from:
            saved = self._services.shelf.take(name_for(address))
            game = saved if saved and saved.is_unfinished() else game
            game.name = name_for(address)
        game.address = address
        self._start(game)

    def _scored(self, position: Position, data: GoalData, is_afresh: bool = False) -> None:
        """There is one game for each level, day and puzzle."""
        goal, services = goal_of(data), self._services
        assert goal.key
        game = None if is_afresh else services.shelf.take(name_for(str(goal.key)))
        if not game or (goal.kind == "level" and game.is_finished()):
            game = Game(route_of(position), len(position.route), goal)
        if goal.has_clock:
            flags, hints, seconds = services.records.entry(goal.key)
            data = game.goal.data
            data["hints"] = max(hints, data.get("hints", 0))
            data["is_given_away"] = bool(flags & GIVEN_AWAY or data.get("is_given_away"))
            if flags & WON and seconds:
                data["result"] = [hints, seconds]
        if self._rival:
            game.goal.data["rival"] = self._rival
        game.name = name_for(str(goal.key))
        game.address = "" if goal.kind == "puzzle" else goal.query()
        self._start(game)

    def level(self, number: int, is_afresh: bool = False) -> None:
        self.cancel()
        self._with_file("levels.json", lambda: self._level(str(number), is_afresh))

    def _level(self, text: str, is_afresh: bool) -> None:
        from knightcore.puzzles.catalogue import level_number, level_position

        number = level_number(text, self.levels)
        level = self.levels[number - 1]
        data: GoalData = {"kind": "level", "number": number, "chapter": level["chapter"]}
        data["name"] = level["name"]
        self._scored(level_position(level), data, is_afresh)

    def day(self, day: int) -> None:
        self.cancel()
        self._day(day)

    def _day(self, day: int) -> None:
        from knightcore.puzzles.catalogue import FIRST_LISTED, daily_position

        data: GoalData = {"kind": "daily", "number": day}

        def made(answer: Coded) -> None:
            self._scored(Link(answer["code"]).position(), data)

        def listed() -> None:
            self._scored(daily_position(day, self._content["daily.txt"]), data)

        if day < FIRST_LISTED:
            self._services.solver.puzzle("medium", early_seed(day), [], made)
        else:
            self._with_file("daily.txt", listed)

    def puzzle(self, level: str) -> None:
        """One that the player has not had."""
        self.cancel()
        services = self._services
        seen = [key[1] for key in services.records.entries() if 2 <= key[0] <= 4]
        seed = int(services.clock.now() * 1000) % 10**9
        services.solver.puzzle(
            level, seed, seen, lambda answer: self._puzzle(level, Link(answer["code"]).position())
        )

    def _puzzle(self, level: str, position: Position) -> None:
        from knightcore.puzzles.catalogue import fingerprint

        number = fingerprint(position)
        self._services.records.add_help((2 + PUZZLE_LEVELS.index(level), number), 0, False)
        self._scored(position, {"kind": "puzzle", "level": level, "number": number})
