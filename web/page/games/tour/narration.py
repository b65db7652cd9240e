"""Puts the game in play into words and marks. Hints and losses are in `explaining`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from knightcore.rules.board import tour_length
from knightcore.rules.notation import cell_name
from knightcore.rules.ruleset import images
from web.page.games.tour.advice import Advice
from web.page.games.tour.pencil import run_ahead
from web.page.model.scene import MOST_LINED, Scene
from web.page.model.storage.records import Records
from web.page.model.words import direction_text, joined, names_text, t, told

ShowResult: TypeAlias = Callable[[Scene, str, str], None]

_LONGEST_TAPPED = 22  # squares of a side; more may be too fine for a phone, until it zooms
_LARGEST_NEXT = 400  # squares of a board after which a bigger one is not offered


class Narrator:
    def __init__(self, advice: Advice, records: Records, show_result: ShowResult) -> None:
        self._advice, self._records, self._show_result = advice, records, show_result
        self._game, self._goal = advice.game, advice.game.goal

    def scene(self, is_replaying: bool, wants_numbers: bool) -> Scene:
        advice, game, goal = self._advice, self._game, self._goal
        is_stepping = advice.step is not None
        shown = advice.loss["about"] if advice.loss and is_stepping else game.shown
        scene = game.scene_of(game.route, shown)
        scene.pencilled = game.marks
        if not is_stepping:
            scene.legal = () if is_replaying else game.route.legal(shown)
            scene.has_replay = game.is_paused() or game.route.replay_from > 0
        if scene.legal:
            scene.spoken = t("legal_moves", names=names_text(game.route.board, scene.legal))
        is_on_track = game.is_on_longest()
        if is_replaying:
            scene.say(t("replaying_longest" if is_on_track else "replaying"), t("replaying_detail"))
        elif is_on_track and not game.is_paused():
            self._tell_longest(scene)
        elif advice.has_reached_most() and not is_stepping:
            scene.say(t("most_reached"), t("longest_lead", n=scene.count, total=scene.total), "won")
        elif is_stepping or advice.hint or (advice.verdict == "impossible" and not is_on_track):
            self._tell_advice(scene)
            return scene
        elif game.is_paused():
            self._tell_replay(scene)
        elif game.route.is_won():
            self._tell_win(scene, wants_numbers)
        elif goal.is_puzzle and game.is_finished() and len(game.states) == 1:
            self._tell_result(scene)  # the game itself is no longer kept
        else:
            self._tell_position(scene)
        if goal.warning() and not (is_replaying or scene.tone):
            scene.detail = goal.warning() + "\n" + scene.detail * bool(scene.run)
        return scene

    def _tell_advice(self, scene: Scene) -> None:
        """What the solver has found is put into words by code that came with the solver."""
        advice, game = self._advice, self._game
        if advice.verdict == "impossible":
            scene.say(self._loss_lead(scene), "", "bad")
        if advice.loss or advice.hint:
            from web.page.games.tour.explaining import explain

            explain(scene, advice)
            if advice.hint and advice.option("ways") and advice.step is None:
                scene.badges = scene.labels  # the ways on must not pass for the ways to win
                scene.labels, has_counts = {}, bool(scene.badges)
                self._mark_numbers(scene)
                scene.detail = joined([scene.detail, t("ways_on_in_corner") * has_counts])
        elif advice.reason:
            scene.trouble, scene.detail = advice.reason["cells"], told(advice.reason["said"])
        elif scene.shown > game.fixed:
            scene.detail = t("finding_mistake" if advice.is_blaming() else "ask_for_mistake")
            scene.offers = [("rescue", t("rescue")), ("why", t("why"))]
        if advice.furthest and advice.step is None:
            from web.page.games.tour.prospects import offer_longest

            offer_longest(scene, advice)

    def _loss_lead(self, scene: Scene) -> str:
        advice, rules, left = self._advice, scene.route.rules, scene.total - scene.count
        has_pattern = rules.magic or rules.symmetry
        if advice.is_over and left:
            return t("flag_early" if scene.head() == rules.last else "stuck_lead", left=f"{left:,}")
        if advice.is_over:
            return t("wrong_pattern" if has_pattern else "wrong_finish")
        if scene.shown and not advice.reason:
            return t("lost")
        if has_pattern:
            return t("no_such_tour")
        if rules.last is not None:
            return t("no_tour_to_flag")
        return t("no_closed_tour" if rules.closed else "no_tour")

    def _tell_longest(self, scene: Scene) -> None:
        lead = t("longest_lead", n=scene.count, total=scene.total)
        kept, is_proved = scene.route.replay_from, self._game.best and self._game.best[1]
        most = t("longest_proved" if is_proved else "longest_found")
        if is_proved and kept > 1:  # other first moves might have won
            most = t("longest_after", n=kept + len(scene.black))
        scene.say(lead, joined([most, t("undo_returns") * self._game.undoes_to_own_game()]))

    def _tell_replay(self, scene: Scene) -> None:
        route, shown, board = scene.route, scene.shown, scene.route.board
        head, target, before = route.cell(shown - 1), route.cell(shown), len(scene.black)
        scene.winning = [target] if route.is_full() or self._game.is_on_longest() else []
        way = direction_text(
            target // board.cols - head // board.cols, target % board.cols - head % board.cols
        )
        lead = f"{names_text(board, [head])} → {names_text(board, [target])}"
        step = t("step_of", step=f"{before + shown + 1:,}", total=f"{before + route.length:,}")
        detail = f"{way} · {step}"
        self._mark_numbers(scene)
        scene.say(lead, detail, "large" if len(lead) < 14 else "")

    def _tell_win(self, scene: Scene, wants_numbers: bool) -> None:
        goal, marvels, rules = self._goal, self._advice.marvels, scene.route.rules
        total = scene.shown + len(scene.black)
        if not scene.route.replay_from:
            self._tell_result(scene)
        else:
            detail = t("tour_complete_detail" if total > 1 else "won_one", total=f"{total:,}")
            if goal.score and not goal.score.result:
                detail = t("not_counted_shown")
            elif not goal.score and self._game.undoes_to_own_moves():
                detail = joined([detail, t("undo_returns")])
            scene.say(t("tour_complete"), detail, "won")
            scene.offers = goal.afterwards(self._records)
            scene.has_replay = not scene.offers
            if (rules.symmetry or rules.magic) and self._game.at:
                scene.offers.append(("another", t("another")))
        has_line = 1 < total <= MOST_LINED and not scene.black
        scene.is_line = has_line and wants_numbers == rules.magic
        if scene.is_line and scene.route.replay_from:  # the player may want to copy it
            scene.detail = joined([scene.detail, t("tap_for_numbers")])
        if rules.magic and not scene.is_line:
            scene.show_sums()
        if marvels and not scene.black and not goal.score:
            said = marvels["marvels"] + [marvels["figures"]] * wants_numbers
            scene.detail = (scene.detail + "\n" + joined([told(each) for each in said])).strip()

    def _tell_result(self, scene: Scene) -> None:
        goal, total = self._goal, scene.shown + len(scene.black)
        plain = t("won_detail" if total > 1 else "won_one", total=f"{total:,}")
        self._show_result(scene, t("puzzle_won" if goal.is_puzzle else "won"), plain)
        board = scene.route.board
        if not goal.score and board.rows * board.cols < _LARGEST_NEXT:
            scene.offers = [("bigger", t("bigger_board"))]

    def _brief(self) -> str:
        """The rule of this game, in a sentence."""
        route = self._game.route
        rules = route.rules
        if self._goal.is_puzzle:
            return t("goal_puzzle")
        if rules.magic or rules.symmetry:
            return t("goal_magic" if rules.magic else "goal_symmetry")
        if rules.last is not None:
            return t("goal_end", name=cell_name(route.board, rules.last))
        return t("goal_closed" if rules.closed else "goal")

    def _mark_numbers(self, scene: Scene) -> str:
        """Returns what the numbers mean."""
        advice = self._advice
        if advice.option("ways") and set(advice.moves.values()) - {"impossible"}:
            from web.page.games.tour.prospects import mark_ways

            return mark_ways(scene, advice)
        if advice.option("onward") and scene.legal and not self._goal.is_puzzle:
            scene.labels = scene.count_onward()
            return t("numbers_onward")
        return ""

    def _tell_position(self, scene: Scene) -> None:
        advice, game, goal, route = self._advice, self._game, self._goal, scene.route
        legend, head = self._mark_numbers(scene), scene.head()
        if advice.has_crosses():  # the flag is no start, but a cross on it would say more
            scene.cannot_win = self._is_crossed
        self._mirror(scene)
        if head is None:
            self._tell_start(scene, legend)
        else:
            left = tour_length(route.board) - scene.shown
            lead = t("standing", name=names_text(route.board, [head]), left=f"{left:,}")
            is_new = scene.shown <= max(game.fixed, 1) and not legend
            scene.say(lead, self._brief() if is_new else legend or t("tap_marked"))
            self._tell_puzzle(scene, is_new)
        if scene.shown == game.fixed:
            scene.lead = goal.greeting(self._records) or scene.lead
        if advice.verdict == "unknown" and advice.reason:
            from web.page.games.tour.prospects import tell_undecided

            tell_undecided(scene, advice)
        elif advice.shows_winners:
            scene.winning, names = advice.winners(), names_text(route.board, advice.winners())
            detail = t("rescued_detail" if scene.shown else "rescued_starts", names=names)
            scene.say(t("rescued"), detail if names else "" if scene.shown else t("begin_crossed"))

    def _is_crossed(self, cell: int) -> bool:
        return cell != self._game.route.rules.last and self._advice.is_crossed(cell)

    def _tell_start(self, scene: Scene, legend: str) -> None:
        advice, route = self._advice, scene.route
        area = advice.moves or range(min(route.board.rows * route.board.cols, 40))
        has_cross = scene.cannot_win and any(map(self._is_crossed, area))
        is_fine = max(route.board.rows, route.board.cols) > _LONGEST_TAPPED
        detail = joined([self._brief(), t("begin_crossed")]) if has_cross else self._brief()
        scene.say(t("begin"), t("begin_zoom") if is_fine else legend or detail)

    def _tell_puzzle(self, scene: Scene, is_new: bool) -> None:
        run = run_ahead(self._game)
        if len(run) > 1:
            scene.run = run
            offer = t("run_ahead", name=names_text(scene.route.board, run[-1:]), n=len(run))
            scene.detail = joined([scene.detail, offer]) if is_new else offer

    def _mirror(self, scene: Scene) -> None:
        route, symmetry = scene.route, scene.route.rules.symmetry
        if symmetry and (symmetry == "half" or route.board.rows == route.board.cols):
            turned = [images(route.board, symmetry, route.cell(at)) for at in range(scene.shown)]
            scene.threads = [link for a, b in zip(turned, turned[1:]) for link in zip(a, b)]
