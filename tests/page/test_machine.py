"""Whatever a player does, in whatever order, in two tabs and with any solver."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from page.device import Device

import knightcore as kc
from knightcore.rules.board import neighbours
from web.page.model.opening import empty_game
from web.page.model.saving.saves import dumps, unsealed

NUMBERS = st.integers(0, 1000)
ADVICE = ("lost", "hint_stage", "best", "most_left")
LINKS = [
    "",
    "?level=5",
    "?daily=2027-03-09",
    "?daily=2027-03-01",
    "?daily=2027-03-08&kind=numbers",
    "?board=5x5&route=a1,b3",
    "?game=duel&board=4x4&against=here",
    "?game=jumps&level=7",
]


def is_tour(game):
    return game.kind in ("tour", "lesson", "copied")


def state_of(game, state):
    if game.kind == "numbers":
        return game.puzzle.blank, frozenset(state.written)
    if game.kind == "duel":
        return game.board, state
    if game.kind == "jumps":
        return state.drill.query(state.route)
    assert state.route.is_open()
    return state.route.blank, tuple(state.route.cells())


def route_of(game):
    return state_of(game, game.states[game.at])


def history_of(game):
    return {state_of(game, state) for state in game.states}


def without_advice(save):
    return {key: value for key, value in unsealed(save).items() if key not in ADVICE}


class Player(RuleBasedStateMachine):
    @initialize(solver=st.sampled_from(["ready", "slow", "failed"]), link=st.sampled_from(LINKS))
    def begin(self, solver, link):
        self.device = Device()
        self.tab = self.device.open(link, solver)
        self.help = {}

    def on_screen(self):
        picture = self.tab.game.picture()
        cells = picture.route.cells()[: picture.shown]
        return picture.route.blank, picture.written, cells, picture.knight

    def undoable(self, action):
        """If it is a step of the history, Undo returns to what was on the screen."""
        self.tab.do(self.tab.referee.pause)
        game, before = self.tab.game, self.on_screen()
        state = game.states[game.at]
        action()
        if self.tab.game is game and game.states[game.at] is not state and not self.is_consoled():
            after = self.on_screen()
            self.tab.press("undo")
            assert self.on_screen() == before
            self.tab.press("redo")
            assert self.on_screen() == after

    def is_consoled(self):
        return is_tour(self.tab.game) and self.tab.game.is_on_longest()

    def leaving(self, action):
        """An unfinished game stays on the shelf, or a game that went on from it does."""
        self.tab.do(self.tab.referee.pause)
        kept = [
            route_of(game) for game in [self.tab.game, *self.tab.shelf()] if game.is_unfinished()
        ]
        action()
        assert set(kept) <= {each for game in self.tab.shelf() for each in history_of(game)}

    @rule(choices=st.lists(NUMBERS, min_size=1, max_size=8))
    def move(self, choices):
        for choice in choices:
            game, board = self.tab.game, self.tab.scene.route.board
            squares = range(board.rows * board.cols)
            legal = [cell for cell in squares if not is_tour(game) or game.can_play(cell)]
            legal = legal if is_tour(game) else list(self.tab.scene.legal) or legal
            if legal:
                cell = legal[choice % len(legal)]
                self.undoable(lambda cell=cell: self.tab.do(self.tab.referee.tap, cell))

    @rule(cell=NUMBERS)
    def tap_anywhere(self, cell):
        board = self.tab.scene.route.board
        self.tab.do(self.tab.controller.view.tap, cell % (board.rows * board.cols))

    @rule(name=st.sampled_from(["undo", "redo", "stop", "hint", "hint", "solve"]))
    def press(self, name):
        self.tab.press(name)

    @rule(name=st.sampled_from(["solve", "restart"]))
    def press_and_undo(self, name):
        self.undoable(lambda: self.tab.press(name))

    @precondition(lambda self: self.tab.scene.strip)
    @rule(choice=NUMBERS, erases=st.booleans())
    def use_the_strip(self, choice, erases):
        strip = self.tab.scene.strip
        self.undoable(lambda: self.tab.pick("" if erases else strip[choice % len(strip)][0]))

    @precondition(lambda self: is_tour(self.tab.game))
    @rule()
    def undo_never_goes_forward_along_a_replay(self):
        self.tab.do(self.tab.referee.pause)
        was_paused, shown = self.tab.game.is_paused(), self.tab.game.shown
        self.tab.press("undo")
        assert not was_paused or self.tab.game.shown <= shown

    @precondition(lambda self: self.tab.score and self.tab.score.lasts)
    @rule(seconds=st.sampled_from([0, 0.2]))
    def no_tap_or_double_tap_on_solve_voids_a_puzzle(self, seconds):
        self.tab.press("stop")
        before = self.tab.score.is_given_away
        self.tab.press("solve")
        self.device.wait(seconds)
        self.tab.press("solve", "stop")
        assert self.tab.score.is_given_away == before

    @precondition(lambda self: self.tab.score and "rescue" in self.tab.offers)
    @rule()
    def one_mistake_costs_at_most_one_hint(self):
        before = self.tab.score.hints
        for name in ("why", "why", "rescue"):
            self.tab.do(self.tab.controller.press, name)
        assert self.tab.score.hints <= before + 1

    @precondition(lambda self: self.tab.scene.buttons["pencil"] != "hidden")
    @rule(cell=NUMBERS)
    def undo_takes_back_a_mark(self, cell):
        self.tab.do(self.tab.referee.pause)
        board, before = self.tab.game.route.board, (self.tab.game.marks, self.on_screen())
        cell %= board.rows * board.cols
        for other in neighbours(board, cell)[:1]:
            self.tab.do(self.tab.referee.pencil.link, cell, other)
        if self.tab.game.marks != before[0]:
            self.tab.press("undo")
            assert (self.tab.game.marks, self.on_screen()) == before

    @rule(place=st.sampled_from(["share", "home", "settings"]), seconds=st.sampled_from([1, 9]))
    def look_at_a_sheet(self, place, seconds):
        self.tab.do(self.tab.controller.open, place)
        self.a_clock_runs_just_while_its_puzzle_can_be_read()
        self.device.wait(seconds)
        self.tab.do(self.tab.controller.back)

    @precondition(lambda self: self.tab.offers)
    @rule(choice=NUMBERS)
    def take_an_offer(self, choice):
        self.tab.press(self.tab.offers[choice % len(self.tab.offers)])
        self.tab.do(self.tab.controller.navigation.go, [])

    @precondition(lambda self: self.tab.scene.has_replay)
    @rule(shown=st.integers(0, 36))
    def scrub(self, shown):
        self.tab.do(self.tab.referee.seek, shown)

    @rule(seconds=st.sampled_from([0.5, 3, 20]))
    def wait(self, seconds):
        self.device.wait(seconds)

    @rule(switch=st.sampled_from(["guard", "onward"]), on=st.booleans())
    def set_option(self, switch, on):
        self.tab.do(self.tab.services.settings.turn, switch, on)

    @rule()
    def solver_arrives(self):
        self.tab.arrive()

    @rule(is_held=st.booleans())
    def slow_replies(self, is_held):
        self.tab.is_held = is_held
        self.tab.settle()

    @rule()
    def reload(self):
        self.tab.front()
        self.tab.hide()
        before = dumps(self.tab.game)
        self.tab.is_held, self.tab.solver = True, "ready"
        self.tab.reload()
        after = self.tab.game
        # A game whose start cannot win may be told so again, and one press of Hint answered.
        assert without_advice(dumps(after)) == without_advice(before)
        self.tab.is_held = False
        self.tab.settle()

    @rule(link=st.sampled_from(LINKS))
    def follow_link(self, link):
        self.leaving(lambda: self.tab.go(link))

    @rule(side=st.integers(4, 6))
    def new_board(self, side):
        self.leaving(lambda: self.tab.do(self.tab.controller.start, empty_game(side, side)))

    @rule(choice=NUMBERS)
    def take_from_shelf(self, choice):
        if names := self.tab.controller.shelf.unfinished():
            self.leaving(
                lambda: self.tab.do(self.tab.controller.take_from_shelf, names[choice % len(names)])
            )

    @rule(link=st.sampled_from(LINKS), closes=st.booleans())
    def other_tab(self, link, closes):
        def switch():
            others = [tab for tab in self.device.tabs if tab is not self.tab]
            if closes:
                self.tab.close()
            self.tab = others[0] if others else self.device.open(link, self.tab.solver)
            self.tab.front()

        self.leaving(switch)

    @invariant()
    def the_route_is_legal_and_the_verdict_true(self):
        rules, written, cells, _ = self.on_screen()
        if written:
            clues = {step: divmod(cell, rules.board.cols) for cell, step in written.items()}
            rules = kc.Position(rules.board, clues=rules.clues | clues)
        route = [divmod(cell, rules.board.cols) for cell in cells]
        kc.Position(rules.board, route)
        if self.tab.verdict != "none" and not self.tab.referee.is_passing():
            assert kc.solve(rules, route).status == self.tab.verdict

    @invariant()
    def help_stays_counted(self):
        score = self.tab.score
        if score and score.lasts:
            before = self.help.get(score.key, (0, False))
            assert score.hints >= before[0] and score.is_given_away >= before[1]
            self.help[score.key] = (score.hints, score.is_given_away)

    @invariant()
    def a_clock_runs_just_while_its_puzzle_can_be_read(self):
        score, scene = self.tab.score, self.tab.scene
        if scene.clock and score.is_open() and scene.mode == "play":
            assert score.is_running() == scene.clock[1] != scene.is_covered

    @invariant()
    def the_shelf_has_only_games_to_go_on_with(self):
        for game in self.tab.shelf():
            has_clock = game.goal.score and game.goal.score.lasts
            assert game.can_restart() or game.goal.is_own or has_clock or game.marks


TestPlayer = Player.TestCase
TestPlayer.settings = settings(
    settings.get_profile("seeded"), max_examples=120, stateful_step_count=40
)
