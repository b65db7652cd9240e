"""Puts the game in play into words and marks. Hints and losses are in `explaining`."""

from __future__ import annotations

from knightcore.rules.board import tour_length
from knightcore.rules.position import rules_of
from knightcore.rules.ruleset import images
from web.page.model.play.advice import Advice
from web.page.model.play.pencil import run_ahead, written
from web.page.model.scene import Scene
from web.page.model.storage.records import Records
from web.page.model.words import direction_text, joined, names_text, t, told

_LONGEST_TAPPED = 22  # squares of a side; more may be too fine for a phone, until it zooms
MOST_LINED = 2500  # squares of a tour that settles into a line


def short_count(number: str) -> str:
    """To fit on a square. It is cut, not rounded, and the exact number is in the message."""
    if len(number) <= 6:
        return number
    for digits, suffix in ((6, "M"), (9, "G"), (12, "T")):
        if len(number) <= digits + 3:
            return f"{number[:-digits]}.{number[-digits]}{suffix}"
    return f"{number[0]}e{len(number) - 1}"


class Narrator:
    def __init__(self, advice: Advice, records: Records) -> None:
        self._advice, self._game, self._goal, self._records = (
            advice,
            advice.game,
            advice.game.goal,
            records,
        )

    def scene(self, is_replaying: bool, wants_numbers: bool, is_only: bool | None) -> Scene:
        advice, game, goal = self._advice, self._game, self._goal
        is_stepping = advice.step is not None
        shown = advice.loss["about"] if advice.loss and is_stepping else game.shown
        scene = Scene(game.route, shown, goal.black)
        scene.pencilled = [mark for mark in game.marks if mark[1] >= 0]
        scene.written = written(game)
        if not is_stepping:
            scene.legal = () if is_replaying else game.route.legal(shown)
            scene.has_replay = game.is_paused() or game.route.replay_from > 0
        if scene.legal and not goal.is_blind:
            scene.spoken = t("legal_moves", names=names_text(game.route.board, scene.legal))
        is_on_track = game.is_on_longest()
        if is_replaying:
            scene.say(t("replaying"), t("replaying_detail"))
        elif is_on_track and not game.is_paused():
            self._tell_longest(scene)
        elif is_stepping or advice.hint or (advice.verdict == "impossible" and not is_on_track):
            from web.page.model.play.explaining import explain

            explain(scene, advice)
            return scene
        elif game.is_paused():
            self._tell_replay(scene)
        elif game.route.is_won():
            self._tell_win(scene, wants_numbers, is_only)
        elif goal.is_puzzle and game.is_finished() and len(game.states) == 1:
            self._tell_result(scene)  # the game itself is no longer kept
        else:
            self._tell_position(scene)
        if not is_replaying:
            goal.remark(scene, self._records)
        return scene

    def _tell_longest(self, scene: Scene) -> None:
        black = len(scene.black)
        lead = t(
            "longest_lead", n=scene.shown + black, total=tour_length(scene.route.board) + black
        )
        scene.say(
            lead, t("longest_proved" if self._game.best and self._game.best[1] else "longest_found")
        )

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
        if self._goal.is_led and shown + before == 1:
            refused, name = self._goal.start, names_text(board, [head])
            is_moved = refused is not None and refused != head
            first = (
                t("start_instead", refused=names_text(board, [refused or 0]), name=name)
                if is_moved
                else t("start_there", name=name)
            )
            detail = first + "\n" + detail
        self._mark_numbers(scene)
        scene.say(lead, detail, "large" if len(lead) < 14 else "")

    def _tell_win(self, scene: Scene, wants_numbers: bool, is_only: bool | None) -> None:
        goal, marvels, rules = self._goal, self._advice.marvels, rules_of(scene.route.rules)
        total = scene.shown + len(scene.black)
        if not scene.route.replay_from:
            self._tell_result(scene)
        else:
            detail = t("tour_complete_detail" if total > 1 else "won_one", total=f"{total:,}")
            if goal.score and not goal.score.result:
                detail = t("not_counted_shown")
            elif is_only is not None:
                detail = t("answer_only" if is_only else "answer_several")
            scene.say(t("tour_complete"), detail, "won")
            scene.offers = goal.afterwards(scene.route.board) if goal.score else []
            scene.has_replay = not scene.offers
            if (rules.symmetry or rules.magic) and self._game.at:
                scene.offers.append(("another", t("another")))
        has_line = 1 < total <= MOST_LINED and not scene.black
        # An answer that was asked for is there to be read.
        scene.is_line = has_line and wants_numbers == bool(rules.clues and scene.route.replay_from)
        if marvels and not scene.black and not goal.shows_clock:
            said = marvels["marvels"] + [marvels["figures"]] * wants_numbers
            scene.detail = (scene.detail + "\n" + joined([told(each) for each in said])).strip()

    def _tell_result(self, scene: Scene) -> None:
        goal, total = self._goal, scene.shown + len(scene.black)
        plain = t("won_detail" if total > 1 else "won_one", total=f"{total:,}")
        lead = t("puzzle_won" if goal.is_puzzle else "won")
        scene.say(lead, "\n".join(goal.verdict(self._records)) or plain, "won")
        scene.offers = goal.afterwards(scene.route.board)

    def _mark_numbers(self, scene: Scene) -> str:
        """Returns what the numbers mean."""
        advice = self._advice
        if advice.option("ways") and advice.winners():
            scene.labels = {
                cell: short_count(advice.ways.get(cell, "✓")) for cell in advice.winners()
            }
            total = sum(int(ways) for ways in advice.ways.values())
            return t("ways_left", ways=f"{total:,}") if total else t("ways_unknown")
        if advice.option("onward") and scene.legal and not self._game.has_pencil():
            scene.labels = scene.count_onward()
            return t("numbers_onward")
        return ""

    def _tell_position(self, scene: Scene) -> None:
        advice, game, goal, route = self._advice, self._game, self._goal, scene.route
        legend, head = self._mark_numbers(scene), scene.head()
        scene.cannot_win = advice.is_crossed if advice.has_crosses() else None
        scene.is_blind = goal.is_blind and not advice.shows_winners
        self._mirror(scene)
        if head is None:
            self._tell_start(scene, legend)
        else:
            left = tour_length(route.board) - scene.shown
            lead = t("standing", name=names_text(route.board, [head]), left=f"{left:,}")
            is_new = scene.shown <= max(game.fixed, 1) and not legend
            scene.say(lead, goal.brief(route.rules) if is_new else legend or t("tap_marked"))
            self._tell_puzzle(scene, is_new)
        if advice.lesson:
            self._teach(scene)
        if scene.shown == game.fixed:
            scene.lead = goal.greeting() or scene.lead
        if advice.verdict == "unknown" and advice.reason:
            scene.say(t("undecided"), told(advice.reason["said"]))
        elif advice.shows_winners:
            scene.winning, names = advice.winners(), names_text(route.board, advice.winners())
            detail = t("rescued_detail" if scene.shown else "rescued_starts", names=names)
            scene.say(t("rescued"), detail if names else "" if scene.shown else t("begin_crossed"))

    def _tell_start(self, scene: Scene, legend: str) -> None:
        advice, route, rules = self._advice, scene.route, rules_of(scene.route.rules)
        area = advice.moves or range(min(route.board.rows * route.board.cols, 40))
        has_cross = scene.cannot_win and any(advice.is_crossed(cell) for cell in area)
        is_fine = max(route.board.rows, route.board.cols) > _LONGEST_TAPPED
        detail = t("begin_crossed") if has_cross else self._goal.brief(route.rules)
        scene.say(
            t("begin_one" if 1 in rules.cell_at else "begin"),
            t("begin_zoom") if is_fine else legend or detail,
        )

    def _tell_puzzle(self, scene: Scene, is_new: bool) -> None:
        route, target = scene.route, scene.route.next_clue(scene.shown)
        if target:
            jumps = target - scene.shown
            scene.lead = t("next_clue" if jumps > 1 else "next_clue_one", step=target, n=jumps)
            scene.detail = scene.detail if is_new else t("tap_or_pencil")
        run = run_ahead(self._game)
        if len(run) > 1 and not self._advice.lesson:
            scene.run, offer = (
                run,
                t("run_ahead", name=names_text(route.board, run[-1:]), n=len(run)),
            )
            scene.detail = joined([scene.detail, offer]) if is_new else offer

    def _teach(self, scene: Scene) -> None:
        """The player is warned wherever doing as the lesson says might lose."""
        lesson, moves = self._advice.lesson, self._advice.moves
        assert lesson
        lesson.show(scene)
        verdicts = {moves.get(cell) for cell in lesson.picks(scene.route, scene.shown) or moves}
        scene.detail = (
            t("from_memory") if scene.is_blind else lesson.words(scene.route, scene.shown)
        )
        if "impossible" in verdicts and "solved" in moves.values():
            scene.detail = joined([scene.detail, t("look_ahead")])

    def _mirror(self, scene: Scene) -> None:
        route, symmetry = scene.route, scene.route.rules.symmetry
        if symmetry and (symmetry == "half" or route.board.rows == route.board.cols):
            turned = [images(route.board, symmetry, route.cell(at)) for at in range(scene.shown)]
            scene.echoes = [link for a, b in zip(turned, turned[1:]) for link in zip(a, b)]
